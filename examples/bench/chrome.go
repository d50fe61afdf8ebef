package main

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"fastbrowser/examples/oracle"
)

// An object is a JSON object.
type object = map[string]any

// A browser is one server's Chromium. Servers do not share one, because each
// slows every tab that it can see.
type browser struct{ *oracle.Chrome }

// openBehind loads url in a new tab, and leaves the home tab in front.
func (b *browser) openBehind(ctx context.Context, url string) (*oracle.Tab, error) {
	var created struct{ TargetID string }
	if err := b.Home.Send(ctx, "Target.createTarget", object{"url": url, "background": true}, &created); err != nil {
		return nil, err
	}
	t, err := b.Attach(ctx, created.TargetID)
	if err != nil {
		return nil, err
	}
	return t, t.Await(ctx, 10*time.Millisecond, `window.received && document.readyState === "complete"`)
}

// discard closes a tab and waits until it is gone.
func (b *browser) discard(ctx context.Context, t *oracle.Tab) error {
	t.Close()
	if err := b.Home.Send(ctx, "Target.closeTarget", object{"targetId": t.ID}, nil); err != nil {
		return err
	}
	return oracle.Until(ctx, 10*time.Millisecond, func() (bool, error) {
		return b.Home.Send(ctx, "Target.getTargetInfo", object{"targetId": t.ID}, nil) != nil, nil
	})
}

// load shows url as a new document, so that no server has seen it, and waits
// until it is painted and idle, so that no server pays for its layout.
func load(ctx context.Context, t *oracle.Tab, url string) error {
	if err := errors.Join(
		t.Send(ctx, "Page.bringToFront", object{}, nil),
		t.Eval(ctx, "window.stale = true", nil),
		t.Send(ctx, "Page.navigate", object{"url": url}, nil),
	); err != nil {
		return err
	}
	if err := t.Await(ctx, 10*time.Millisecond, `!window.stale && document.readyState === "complete"`); err != nil {
		return err
	}
	return t.Eval(ctx, "new Promise(done => requestAnimationFrame(() => requestIdleCallback(() => done(), {timeout: 500})))", nil)
}

// targets maps the URLs of the browser's targets of one kind to their ids.
func targets(ctx context.Context, t *oracle.Tab, kind string) (map[string]string, error) {
	var listed struct {
		TargetInfos []struct{ TargetID, Type, URL string }
	}
	err := t.Send(ctx, "Target.getTargets", object{}, &listed)
	ids := map[string]string{}
	for _, info := range listed.TargetInfos {
		if info.Type == kind {
			ids[info.URL] = info.TargetID
		}
	}
	return ids, err
}

// reap waits for a process that was asked to exit, and kills it if it does not.
func reap(cmd *exec.Cmd) {
	defer time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // how it ended is not measured
}
