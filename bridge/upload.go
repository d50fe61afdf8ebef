package bridge

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"fastbrowser/bridge/internal/input"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

func (a *attempt) upload(ctx context.Context, g *armed) error {
	c := a.Control
	d := c.document
	a.own = a.outcome(proof.Own{})
	for _, path := range a.Values {
		a.own.Files = append(a.own.Files, filepath.Base(path))
	}
	defer d.ReleaseScratch()
	if g.ready.Method != "set" {
		return a.uploadThrough(ctx, g)
	}
	field, err := d.ElementOf(ctx, c.handle)
	if err != nil {
		return err
	}
	return a.setFiles(ctx, g, field)
}

func (a *attempt) setFiles(ctx context.Context, g *armed, field script.Element) (err error) {
	c := a.Control
	d := c.document
	if why, err := d.AwaitFiles(ctx, field, len(a.Values)); err != nil {
		return err
	} else if why.Kind != "" {
		return c.refusal(why)
	}
	// The files go to that very element, so having checked it is all that arming takes.
	if g, err = a.arm(ctx, *g); err != nil {
		return err
	}
	return g.deliver(ctx, a, func(s wire.Session) []input.Sent {
		return []input.Sent{wire.Send(s, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: a.Values, ObjectID: runtime.RemoteObjectID(field)})}
	})
}

// uploadThrough is for a control that stands in for a file input: a button that opens one, or a drop zone.
func (a *attempt) uploadThrough(ctx context.Context, g *armed) error {
	d := a.Control.document
	s := d.Session()
	defer wire.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	intercepting := wire.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	drops, err := d.TakesDrops(ctx, a.Control.handle)
	if err == nil {
		_, err = tabs.Result(ctx, a.tab, intercepting)
	}
	if err != nil {
		return err
	}
	if drops == script.OnlyDrops {
		return a.dropFiles(ctx, g)
	}
	if err := a.click(ctx, g); err != nil {
		return err
	}
	if err := a.confirmLanding(ctx, a.Control); err != nil {
		return err
	}
	deadline := a.deadline
	if drops != "" {
		deadline = time.Now().Add(proof.Patience) // a zone that takes drops may open no file input at all
	}
	field, err := a.awaitChooser(ctx, deadline)
	if refusal.Is(err, code.NotMet) && drops != "" {
		return a.dropFiles(ctx, g)
	} else if err != nil {
		return err
	}
	return a.setFiles(ctx, g, field)
}

// awaitChooser returns the file input that a click has opened.
func (a *attempt) awaitChooser(ctx context.Context, deadline time.Time) (field script.Element, err error) {
	c := a.Control
	err = a.until(ctx, deadline, func() (done bool, err error) {
		switch opened := a.tab.State().Chooser; {
		case opened == nil || opened.Frame != c.document.Frame.ID:
		case opened.Input == 0:
			return true, refusal.New(code.NotMet, "The %s asks for its file with showOpenFilePicker, which only a person can answer. Look for a drop zone, or ask the person to choose the file.", c.title())
		default:
			if field, err = c.document.Resolve(ctx, opened.Input); !errors.Is(err, refusal.ErrGone) {
				return true, err
			}
		}
		return false, refusal.New(code.NotMet, "The %s was clicked but opened no file input. Read the page as it is now, and name the control that asks for the file.", c.title())
	})
	return field, err
}

// dropFiles lets the files fall on the control, as if from the desktop.
func (a *attempt) dropFiles(ctx context.Context, g *armed) error {
	c := a.Control
	d := c.document
	defer d.EndDrop()
	ready, err := d.AwaitDrop(ctx, c.handle, a.nextGuard(d))
	if err == nil && ready.Problem.Kind == "" {
		ready.Point, ready.Problem, err = d.Surface(ctx, ready.Point)
	}
	if err != nil {
		return err
	} else if ready.Problem.Kind != "" {
		return c.refusal(ready.Problem)
	}
	if g, err = a.arm(ctx, *g); err != nil {
		return err
	}
	s, err := g.spend(ctx, a)
	if err != nil {
		return err
	}
	a.aimed, a.evidence = true, proof.EvidenceDropped
	if err = a.sendDrag(ctx, input.Mouse{Session: s}, ready.Point, input.Files(a.Values), input.DragEnter, input.DragOver, input.Drop); err != nil {
		tabs.CancelDrag(s)
	}
	return err
}
