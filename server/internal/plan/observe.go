package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
)

const mostTabs = 12

type observeRequest struct {
	Find   string `json:"find"`
	Within string `json:"within"`
	View   string `json:"view"`
	Labels bool   `json:"labels"`
	Cursor string `json:"cursor"`
	Tab    string `json:"tab"`
}

// Observe describes the page. It needs no approval and changes nothing.
func (c *Controller) Observe(ctx context.Context, caller Caller, args json.RawMessage) Reply {
	call := c.newCall(caller)
	defer call.end()
	o, picture, err := call.observe(ctx, args)
	if o.Status = "ok"; err != nil {
		o = Observation{Status: failed, Error: call.publicError(err)}
		if why := codeOf(err); why == code.TabAmbiguous || why == code.NoTab || why == code.OriginNotAllowed {
			o.Tabs = call.tabs(1)
		}
	}
	o.Interrupted = call.memory.takeInterrupted(ctx)
	call.tell(ctx, o.Interrupted)
	o.Flows = call.flowsHere()
	o = hidden(call.secrets, o)
	return Reply{Structured: o, Text: o.text(), Failed: err != nil, JPEG: picture}
}

func (c *call) observe(ctx context.Context, args json.RawMessage) (o Observation, picture []byte, err error) {
	from, err := c.readObserve(args)
	if err != nil {
		return o, nil, err
	}
	if err := c.begin(ctx, from.request.Tab); err != nil {
		return o, nil, err
	}
	switch from.request.View {
	case "text":
		o, err = c.readText(ctx, from)
	case "table":
		o, err = c.tableView(ctx, from)
	case "screenshot":
		picture, err = c.turn.Screenshot(ctx, func(text string) bool { return c.secrets.redact(text) != text })
		if err == nil && from.request.Labels {
			return c.labelledScreenshot(ctx, from, picture)
		}
		o = c.frame(bridge.Page{URL: c.turn.URL()})
	default:
		o, err = c.listControls(ctx, from)
	}
	return o, picture, err
}

// readObserve returns the request as a cursor: the one given, or one at the start.
func (c *call) readObserve(args json.RawMessage) (cursor, error) {
	var request observeRequest
	err := cmp.Or(decode(args, "the arguments", &request), checkWords("find", request.Find, longestName),
		checkWords("within", request.Within, longestName), checkLength("tab", request.Tab, longestName))
	switch views := []string{"controls", "text", "table", "screenshot"}; {
	case err != nil:
		return cursor{}, invalid(err)
	case request.View != "" && !slices.Contains(views, request.View):
		return cursor{}, invalid(fmt.Errorf("there is no view %q: %s", clip(request.View, 40), suggest(request.View, views)))
	case request.Tab == "new":
		return cursor{}, invalid(errors.New(`only a run opens a tab: use fast_browser_run with tab "new" and a navigate step`))
	case request.View == "screenshot" && !c.AllowScreenshots:
		return cursor{}, refuse(code.NotEnabled, "Screenshots are off. Use the text view, or have the operator pass --allow-screenshots.")
	case request.Cursor == "":
		return cursor{request: request}, nil
	}
	from, known := c.memory.cursor(request.Cursor)
	if !known {
		return cursor{}, invalid(errors.New("that cursor is not one of your latest: observe again without it"))
	}
	return from, nil
}

// frame is an observation with everything but its content.
func (c *call) frame(p bridge.Page) Observation {
	o := Observation{
		Untrusted: untrusted, URL: clip(c.secrets.redactURL(p.URL), 1000), Title: clip(c.secrets.redact(p.Title), 200),
		Tabs: c.tabs(2),
	}
	for _, note := range c.turn.Notes() {
		if scope, standing := p.Standing[note]; !standing || c.isNews(note, scope) {
			o.Notes = append(o.Notes, c.secrets.redact(note))
		}
	}
	if p.HasDialog {
		o.Dialog = new(c.secrets.redact(p.Dialog))
	}
	if names := c.secrets.namesFor(p.URL); len(names) > 0 {
		if note := clip(fmt.Sprintf("Secrets that fill can use here: %s.", strings.Join(names, ", ")), 300); c.isNews(note, c.turn.Origin()) {
			o.Notes = append(o.Notes, note)
		}
	}
	return o
}

func (c *call) notes() []string { return c.secrets.redactAll(c.turn.Notes()) }

// tabs lists the allowed tabs, if there are at least so many. Of too many it keeps the newest.
func (c *call) tabs(atLeast int) []Tab {
	all := c.Browser.Tabs()
	if len(all) < atLeast {
		return nil
	}
	var tabs []Tab
	for _, tab := range all[max(0, len(all)-mostTabs):] {
		tabs = append(tabs, Tab{
			Tab: tab.Handle, URL: clip(c.secrets.redactURL(tab.URL), 150), Title: clip(c.secrets.redact(tab.Title), 60),
			Current: c.turn != nil && c.turn.Tab() == tab.Handle,
		})
	}
	return tabs
}

func (c *call) listControls(ctx context.Context, from cursor) (Observation, error) {
	p, err := c.turn.Observe(ctx, bridge.View{Find: from.request.Find, Within: from.request.Within, From: from.position, Passwords: c.hasSecretFor})
	if err != nil {
		return Observation{}, err
	}
	o := c.frame(p)
	o.Total, o.Text, o.Controls = &p.Total, clip(strings.Join(c.linesOf(p.Digest), "\n"), longestDigest), []Control{}
	c.list(&o, p, from, "")
	return o, nil
}

func (c *call) hasSecretFor(origin string) bool {
	return len(c.secrets.namesFor(origin)) > 0 || c.PasswordOrigins != nil && c.PasswordOrigins.Covers(origin)
}

// list gives refs to as many of the page's controls as fit.
func (c *call) list(o *Observation, p bridge.Page, from cursor, appeared string) {
	whole := from.position == nil && from.request.Find+from.request.Within == ""
	p.Controls = slices.DeleteFunc(p.Controls, func(control bridge.Control) bool {
		return slices.ContainsFunc(from.given, func(given seen) bool { return given.known && given.Same(control) })
	})
	fitting := c.fitting(p.Controls, roomIn(o, budget))
	controls := p.Controls[:fitting]
	if from.position = p.After(fitting); from.position != nil {
		c.cutAt(o, from)
	} else if fitting == p.Total {
		controls = p.InPageOrder()
	}
	if shown := c.show(o, controls); whole {
		c.see(p, append(shown, unknown(p.Controls[fitting:])...), appeared)
	} else {
		c.glimpse(shown)
	}
}

// show puts the controls in the observation, each with a new ref.
func (c *call) show(o *Observation, controls []bridge.Control) []seen {
	all := make([]seen, 0, len(controls))
	o.Controls = slices.Grow(o.Controls, len(controls))
	for _, control := range controls {
		shown := c.publicControl(control)
		shown.Ref = c.newRef()
		c.memory.keepRef(shown.Ref, control)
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
func (c *call) cutAt(o *Observation, next cursor) {
	next.request.Tab = c.turn.Tab()
	o.Cursor = c.memory.keepCursor(next)
	o.Advice = fmt.Sprintf("There is more: observe with cursor %q, or narrow with find or within.", o.Cursor)
}

// readText gives one page of the text view.
func (c *call) readText(ctx context.Context, from cursor) (Observation, error) {
	text, err := c.textFor(ctx, from)
	if err != nil {
		return Observation{}, err
	}
	if from.line > 0 && from.url != text.page.URL {
		return Observation{}, refuse(code.Stale, "The tab has left the page that this cursor is for. Observe again without it.")
	}
	o := c.frame(text.page)
	if len(text.passages) == 0 && from.request.Find+from.request.Within != "" {
		o.Notes = append(o.Notes, "No text matches. Try fewer words, or leave out find and within.")
	}
	room := roomIn(&o, budget)
	start := min(from.line, len(text.passages))
	for from.line = start; from.line < len(text.passages); from.line++ {
		if room -= jsonLength(text.passages[from.line]); room < 0 && from.line > start {
			from.url, from.reading = text.page.URL, c.memory.keepReading(text)
			c.cutAt(&o, from)
			break
		}
	}
	o.Text = strings.TrimSuffix(strings.Join(text.passages[start:from.line], ""), "\n")
	return o, nil
}

// textFor reads the page, unless the cursor goes on in a reading that is still kept.
func (c *call) textFor(ctx context.Context, from cursor) (*reading, error) {
	if kept := c.memory.reading(from.reading); kept != nil && kept.page.URL == c.turn.URL() {
		return kept, nil
	}
	p, lines, err := c.turn.Read(ctx, from.request.Within)
	if err != nil {
		return nil, err
	}
	// Redacted before it is searched, so that find cannot spell a secret out.
	for i, line := range lines {
		lines[i] = redactSpaced(line, c.secrets.redact)
	}
	return &reading{page: p, passages: passages(lines, from.request.Find), made: time.Now()}, nil
}
