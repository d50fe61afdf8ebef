package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// patience bounds anything that could hang: a launch, a page load, a run.
const patience = 3 * time.Minute

// An object is a JSON object.
type object = map[string]any

// A browser is one server's Chromium. Servers do not share one, because each
// slows every tab that it can see.
type browser struct {
	port string
	home *tab // the tab that it started with
	stop func()
}

func launch(ctx context.Context, path, profile string) (*browser, error) {
	cmd := exec.Command(path,
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--use-mock-keychain",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1", "--window-size=1280,900",
		"--remote-debugging-port=0", "--remote-debugging-pipe", "--user-data-dir="+profile, "about:blank")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	// Chromium exits when its unused debugging pipe closes, so even a killed
	// benchmark leaves no browser.
	commands, tether, err1 := os.Pipe()
	unread, replies, err2 := os.Pipe()
	cmd.Env, cmd.ExtraFiles = cleanEnv(profile), []*os.File{commands, replies}
	if err := errors.Join(err1, err2, os.Mkdir(profile, 0o700), cmd.Start(), commands.Close(), replies.Close()); err != nil {
		return nil, fmt.Errorf("starting Chromium: %w", err)
	}
	b := &browser{stop: func() {
		tether.Close()
		reap(cmd)
		unread.Close()
	}}
	err := until(ctx, 20*time.Millisecond, func() (ready bool, err error) {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		port, path, _ := strings.Cut(string(text), "\n")
		if path == "" {
			return false, nil
		}
		b.port = port
		b.home, err = b.firstTab(ctx, path)
		return b.home != nil, err
	})
	if err != nil {
		b.stop()
		return nil, fmt.Errorf("connecting to Chromium: %w", err)
	}
	return b, nil
}

func (b *browser) firstTab(ctx context.Context, path string) (*tab, error) {
	whole, err := b.dial(ctx, path)
	if err != nil {
		return nil, err
	}
	defer whole.close()
	ids, err := whole.targets(ctx, "page")
	if ids["about:blank"] == "" {
		return nil, err
	}
	return b.attach(ctx, ids["about:blank"])
}

func (b *browser) endpoint() string { return "http://127.0.0.1:" + b.port }

func (b *browser) close() {
	b.home.close()
	b.stop()
}

func (b *browser) attach(ctx context.Context, id string) (*tab, error) {
	return b.dial(ctx, "/devtools/page/"+id)
}

func (b *browser) dial(ctx context.Context, path string) (*tab, error) {
	conn, _, err := websocket.Dial(ctx, b.endpoint()+path, nil) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	return &tab{id: path[strings.LastIndex(path, "/")+1:], conn: conn}, nil
}

// openBehind loads url in a new tab, and leaves the home tab in front.
func (b *browser) openBehind(ctx context.Context, url string) (*tab, error) {
	var created struct{ TargetID string }
	if err := b.home.send(ctx, "Target.createTarget", object{"url": url, "background": true}, &created); err != nil {
		return nil, err
	}
	t, err := b.attach(ctx, created.TargetID)
	if err != nil {
		return nil, err
	}
	return t, t.await(ctx, 10*time.Millisecond, `window.received && document.readyState === "complete"`)
}

// discard closes a tab and waits until it is gone.
func (b *browser) discard(ctx context.Context, t *tab) error {
	t.close()
	if err := b.home.send(ctx, "Target.closeTarget", object{"targetId": t.id}, nil); err != nil {
		return err
	}
	return until(ctx, 10*time.Millisecond, func() (bool, error) {
		return b.home.send(ctx, "Target.getTargetInfo", object{"targetId": t.id}, nil) != nil, nil
	})
}

// A tab is a DevTools connection with no domain enabled, for one goroutine.
type tab struct {
	id   string
	conn *websocket.Conn
	sent int
}

func (t *tab) close() { _ = t.conn.CloseNow() }

// A refusal is Chrome's answer to a command that it did not carry out.
type refusal struct{ Message string }

func (r *refusal) Error() string { return r.Message }

// send runs a command and decodes its result, unless result is nil.
func (t *tab) send(ctx context.Context, method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	t.sent++
	if err := wsjson.Write(ctx, t.conn, object{"id": t.sent, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var reply struct {
			ID     int
			Result json.RawMessage
			Error  *refusal
		}
		switch err := wsjson.Read(ctx, t.conn, &reply); {
		case err != nil:
			return err
		case reply.ID != t.sent:
		case reply.Error != nil:
			return fmt.Errorf("%s: %w", method, reply.Error)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

// eval awaits a script, and decodes its value unless value is nil.
func (t *tab) eval(ctx context.Context, script string, value any) error {
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	switch err := t.send(ctx, "Runtime.evaluate", object{"expression": script, "returnByValue": true, "awaitPromise": true}, &reply); {
	case err != nil:
		return err
	case reply.ExceptionDetails != nil:
		return errors.New(reply.ExceptionDetails.Exception.Description)
	case value == nil:
		return nil
	}
	return json.Unmarshal(reply.Result.Value, value)
}

// await polls until a condition holds, across navigations.
func (t *tab) await(ctx context.Context, interval time.Duration, condition string) error {
	return until(ctx, interval, func() (holds bool, err error) {
		err = t.eval(ctx, "Boolean("+condition+")", &holds)
		if _, betweenDocuments := errors.AsType[*refusal](err); betweenDocuments {
			return false, nil
		}
		return holds, err
	})
}

// load shows url as a new document, so that no server has seen it, and waits
// until it is painted and idle, so that no server pays for its layout.
func (t *tab) load(ctx context.Context, url string) error {
	if err := errors.Join(
		t.send(ctx, "Page.bringToFront", object{}, nil),
		t.eval(ctx, "window.stale = true", nil),
		t.send(ctx, "Page.navigate", object{"url": url}, nil),
	); err != nil {
		return err
	}
	if err := t.await(ctx, 10*time.Millisecond, `!window.stale && document.readyState === "complete"`); err != nil {
		return err
	}
	return t.eval(ctx, "new Promise(done => requestAnimationFrame(() => requestIdleCallback(() => done(), {timeout: 500})))", nil)
}

// targets maps the URLs of the browser's targets of one kind to their ids.
func (t *tab) targets(ctx context.Context, kind string) (map[string]string, error) {
	var listed struct {
		TargetInfos []struct{ TargetID, Type, URL string }
	}
	err := t.send(ctx, "Target.getTargets", object{}, &listed)
	ids := map[string]string{}
	for _, info := range listed.TargetInfos {
		if info.Type == kind {
			ids[info.URL] = info.TargetID
		}
	}
	return ids, err
}

func until(ctx context.Context, interval time.Duration, condition func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		if holds, err := condition(); holds || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(interval):
		}
	}
}

// reap waits for a process that was asked to exit, and kills it if it does not.
func reap(cmd *exec.Cmd) {
	defer time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // how it ended is not measured
}
