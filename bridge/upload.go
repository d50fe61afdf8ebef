package bridge

import (
	"context"
	"path/filepath"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/wire"
)

func (a *attempt) upload(ctx context.Context) error {
	c := a.Control
	d := c.document
	ready, err := a.prepare(ctx, c, preparation{Intent: a.intent(), Gesture: "click"})
	if err != nil {
		return err
	}
	defer d.releaseScratch()
	var field element
	if ready.Method == "set" {
		field, err = a.elementOf(ctx, c)
	} else {
		field, err = a.openChooser(ctx, ready.Point)
	}
	if err != nil {
		return err
	}
	if why, err := call[problem](ctx, a.Turn, d, "awaitFiles", field, len(a.Values)); err != nil {
		return err
	} else if why.Kind != "" {
		return why.refusal(c)
	}
	if err := a.beginInput(ctx); err != nil {
		return err
	}
	if err := a.delivered(ctx, wire.Send(d.frame.session, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: a.Values, ObjectID: runtime.RemoteObjectID(field)})); err != nil {
		return err
	}
	names := make([]string, len(a.Values))
	for i, path := range a.Values {
		names[i] = filepath.Base(path)
	}
	a.evidence = evidenceFiles
	return a.prove(ctx, &outcome{Handle: c.handle, Files: names})
}

// openChooser clicks a button that stands in for a file input, and returns the input that it opens.
func (a *attempt) openChooser(ctx context.Context, at point) (element, error) {
	c := a.Control
	s := c.document.frame.session
	defer wire.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
	intercepting := wire.Send(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	if _, err := result(ctx, a.Turn, intercepting); err != nil {
		return "", err
	}
	if err := a.clickAt(ctx, c.document, at, "click"); err != nil {
		return "", err
	}
	if err := a.confirmLanding(ctx, c); err != nil {
		return "", err
	}
	var field element
	err := a.until(ctx, a.deadline, func() (bool, error) {
		if opened := read(a.tab, func() *chooser { return a.tab.seen.chooser }); opened != nil && opened.frame == c.document.frame.id {
			elements, err := a.resolve(ctx, c.document, opened.input)
			if len(elements) == 1 {
				field = elements[0].(element)
			}
			if err != nil || field != "" {
				return true, err
			}
		}
		return false, refuse(codeNotMet, "The %s was clicked but opened no file input. Read the page as it is now, and name the control that asks for the file.", c.title())
	})
	return field, err
}
