package bridge

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

func (a *attempt) upload(ctx context.Context, g *armed) (err error) {
	c := a.Control
	d := c.document
	a.own = &script.Outcome{Handle: c.handle}
	for _, path := range a.Values {
		a.own.Files = append(a.own.Files, filepath.Base(path))
	}
	defer d.ReleaseScratch()
	var field script.Element
	if g.ready.Method == "set" {
		field, err = d.ElementOf(ctx, c.handle)
	} else {
		field, err = a.openChooser(ctx, g)
	}
	if err != nil {
		return err
	}
	if why, err := d.AwaitFiles(ctx, field, len(a.Values)); err != nil {
		return err
	} else if why.Kind != "" {
		return c.refusal(why)
	}
	// The files go to that very element, so having checked it is all that arming takes.
	if g, err = a.arm(ctx, *g); err != nil {
		return err
	}
	return g.deliver(ctx, a, func(s wire.Session) []sentInput {
		return []sentInput{wire.Send(s, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: a.Values, ObjectID: runtime.RemoteObjectID(field)})}
	})
}

// openChooser clicks a button that stands in for a file input, and returns the input that it opens.
func (a *attempt) openChooser(ctx context.Context, g *armed) (field script.Element, err error) {
	c := a.Control
	s := c.document.Session()
	defer wire.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	intercepting := wire.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	if _, err := tabs.Result(ctx, a.tab, intercepting); err != nil {
		return "", err
	}
	if err := a.click(ctx, g); err != nil {
		return "", err
	}
	if err := a.confirmLanding(ctx, c); err != nil {
		return "", err
	}
	err = a.until(ctx, a.deadline, func() (done bool, err error) {
		if opened := a.tab.State().Chooser; opened != nil && opened.Frame == c.document.Frame.ID {
			if field, err = c.document.Resolve(ctx, opened.Input); !errors.Is(err, tabs.ErrGone) {
				return true, err
			}
		}
		return false, refuse(code.NotMet, "The %s was clicked but opened no file input. Read the page as it is now, and name the control that asks for the file.", c.title())
	})
	return field, err
}
