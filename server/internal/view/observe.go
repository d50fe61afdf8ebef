package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

const longestDigest = 2_000

// Observe answers fast_browser_observe, with a picture if that is the view.
func (v *Viewer) Observe(ctx context.Context, request step.Observe) (o result.Observation, picture []byte, err error) {
	from, err := v.Memory.resume(request)
	if err == nil {
		err = v.Begin(ctx, from.request.Tab)
	}
	switch view := from.request.View; {
	case err != nil:
	case view == "text", view == "table":
		o, err = v.readContent(ctx, from)
	case view == "screenshot":
		o, picture, err = v.screenshot(ctx, from)
	default:
		o, err = v.listControls(ctx, from)
	}
	if why := fault.Code(err); why == code.TabAmbiguous || why == code.NoTab || why == code.OriginNotAllowed {
		o.Tabs = v.tabs(1)
	}
	return o, picture, err
}

func (v *Viewer) screenshot(ctx context.Context, from cursor) (result.Observation, []byte, error) {
	picture, err := v.Turn.Screenshot(ctx, func(text string) bool { return v.Secrets.Text(text) != text })
	if err != nil {
		return result.Observation{}, nil, err
	} else if !from.request.Labels {
		return v.frame(bridge.Page{URL: v.Turn.URL()}), picture, nil
	}
	o, err := v.listControls(ctx, from)
	if err != nil {
		return o, nil, err
	}
	var controls []bridge.Control
	var refs []string
	for _, listed := range o.Controls {
		if control, current := v.Memory.Ref(listed.Ref); current {
			controls, refs = append(controls, control), append(refs, listed.Ref)
		}
	}
	picture, err = v.Turn.Label(ctx, picture, controls, refs)
	return o, picture, err
}

func (v *Viewer) listControls(ctx context.Context, from cursor) (result.Observation, error) {
	p, err := v.Turn.Observe(ctx, bridge.View{Find: from.request.Find, Within: from.request.Within, From: from.position, Passwords: v.hasSecretFor})
	if err != nil {
		return result.Observation{}, err
	}
	o := v.frame(p)
	o.Total, o.Text, o.Controls = &p.Total, result.Clip(strings.Join(v.linesOf(p.Digest), "\n"), longestDigest), []result.Control{}
	v.list(&o, p, from, "", result.ObservationBudget)
	return o, nil
}

func (v *Viewer) hasSecretFor(origin string) bool {
	return len(v.Secrets.NamesFor(origin)) > 0 || v.Secrets.TakesPasswordsOn(origin)
}

// list gives refs to as many of the page's controls as fit.
func (v *Viewer) list(o *result.Observation, p bridge.Page, from cursor, appeared string, budget int) {
	whole := from.position == nil && from.request.Find+from.request.Within == ""
	p.Controls = slices.DeleteFunc(p.Controls, func(control bridge.Control) bool {
		return slices.ContainsFunc(from.given, func(given seen) bool { return given.known && given.Same(control) })
	})
	fitting := v.fitting(p.Controls, o.Room(budget))
	controls := p.Controls[:fitting]
	if from.position = p.After(fitting); from.position != nil {
		v.cutAt(o, from)
	} else if fitting == p.Total {
		controls = p.InPageOrder()
	}
	if shown := v.show(o, controls); whole {
		v.see(p, append(shown, unknown(p.Controls[fitting:])...), appeared)
	} else {
		v.glimpse(shown)
	}
}

// show puts the controls in the observation, each with a new ref.
func (v *Viewer) show(o *result.Observation, controls []bridge.Control) []seen {
	all := make([]seen, 0, len(controls))
	o.Controls = slices.Grow(o.Controls, len(controls))
	for _, control := range controls {
		shown := v.Control(control)
		shown.Ref = v.Memory.newRef(control)
		o.Controls, all = append(o.Controls, shown), append(all, seen{control, shown.Ref, true})
		if shown.Alike > 0 && o.Advice == "" {
			o.Advice = "To list each of those that are alike, observe with find."
		}
	}
	return all
}

func unknown(controls []bridge.Control) (all []seen) {
	for _, control := range controls {
		all = append(all, seen{Control: control})
	}
	return all
}

// cutAt gives the observation its cursor.
func (v *Viewer) cutAt(o *result.Observation, next cursor) {
	next.request.Tab, next.call = v.Turn.Tab(), v.call()
	o.Cursor = v.Memory.keepCursor(next)
	o.Advice = fmt.Sprintf("There is more: observe with cursor %q, or narrow with find or within.", o.Cursor)
}

func (v *Viewer) fitting(controls []bridge.Control, room int) int {
	return result.Fitting(len(controls), room, func(i int) int {
		shown := v.Control(controls[i])
		shown.Ref = refPrefix + "1234567"
		return max(result.JSONLength(shown), shown.TextLength()) + 1
	})
}
