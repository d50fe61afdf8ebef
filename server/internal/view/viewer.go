// Package view shows a page to a caller, and remembers what that caller has seen:
// its refs, its cursors, and the last view of each tab, from which a run's result
// gives only the difference. It sends no input.
package view

import (
	"context"
	"fmt"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
)

const mostTabs = 12

// A Viewer is one call's window on the browser.
type Viewer struct {
	// PartialFile is set once a table that was being read into a file has been cut short.
	PartialFile string

	Browser *bridge.Browser
	Secrets *secret.Set
	Memory  *Memory
	// Dropped, if set, reports whether the client has cancelled the call, even after it returned.
	Dropped func() bool
	// Turn is set from Begin to End.
	Turn *bridge.Turn

	id int64
}

// call tells this call's cursors from earlier ones.
func (v *Viewer) call() int64 {
	if v.id == 0 {
		v.id = lastCall.Add(1)
	}
	return v.id
}

// Begin takes the tab that the caller named, or else the one that it used last.
func (v *Viewer) Begin(ctx context.Context, tab string) (err error) {
	choice := bridge.TabChoice{Handle: tab, Usual: v.Memory.usualTab()}
	if tab == "new" {
		choice = bridge.TabChoice{New: true, Usual: choice.Usual}
	}
	v.Turn, err = v.Browser.Begin(ctx, choice)
	return err
}

// End gives up the tab, if one was taken.
func (v *Viewer) End() {
	if v.Turn != nil {
		v.Memory.StayWith(v.Turn.Tab())
		v.Turn.End()
		v.Turn = nil
	}
}

// Control is a control as the agent may see it, without a ref.
func (v *Viewer) Control(control bridge.Control) result.Control {
	shown := result.Control{
		Role: control.Role, Name: control.Name, Context: control.Context, Hint: control.Hint,
		NameFrom: control.NameFrom, Nth: control.Nth, Alike: control.Alike,
		Value: control.Value, State: control.State, Options: control.Options, Href: control.Href,
	}
	// The other types are plain from the role.
	switch control.InputType {
	case "date", "time", "datetime-local", "month", "week", "color", "file":
		shown.Type = control.InputType
	}
	if control.Password {
		shown.Type = "password"
	}
	return secret.Hidden(v.Secrets, shown) // now, since it is measured against the budget
}

// Error gives each of a refusal's candidates a ref.
func (v *Viewer) Error(err error) *result.Error {
	refusal := fault.Of(err)
	public := &result.Error{Code: refusal.Code, Message: refusal.Message, Options: refusal.Options}
	for _, candidate := range bridge.CandidatesOf(refusal) {
		shown := v.Control(candidate)
		shown.Ref, shown.Options = v.Memory.newRef(candidate), nil
		public.Candidates = append(public.Candidates, shown)
	}
	return public
}

// frame is an observation with everything but its content.
func (v *Viewer) frame(p bridge.Page) result.Observation {
	o := result.Observation{
		Untrusted: result.Untrusted, URL: result.Clip(v.Secrets.URL(p.URL), 1000), Title: result.Clip(v.Secrets.Text(p.Title), 200),
		Tabs: v.tabs(2),
	}
	for _, note := range v.Turn.Notes() {
		if scope, standing := p.Standing[note]; !standing || v.isNews(note, scope) {
			o.Notes = append(o.Notes, v.Secrets.Text(note))
		}
	}
	if p.HasDialog {
		o.Dialog = new(v.Secrets.Text(p.Dialog))
	}
	if names := v.Secrets.NamesFor(p.URL); len(names) > 0 {
		if note := result.Clip(fmt.Sprintf("Secrets that fill can use here: %s.", strings.Join(names, ", ")), 300); v.isNews(note, v.Turn.Origin()) {
			o.Notes = append(o.Notes, note)
		}
	}
	return o
}

// tabs lists the allowed tabs, if there are at least so many. Of too many it keeps the newest.
func (v *Viewer) tabs(atLeast int) (tabs []result.Tab) {
	all := v.Browser.Tabs()
	if len(all) < atLeast {
		return nil
	}
	for _, tab := range all[max(0, len(all)-mostTabs):] {
		tabs = append(tabs, result.Tab{
			Tab: tab.Handle, URL: result.Clip(v.Secrets.URL(tab.URL), 150), Title: result.Clip(v.Secrets.Text(tab.Title), 60),
			Current: v.Turn != nil && v.Turn.Tab() == tab.Handle,
		})
	}
	return tabs
}
