package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"fastbrowser/examples/oracle"
)

// A runner is a server at work, in a browser of its own.
type runner struct {
	server
	driver
	origin  string
	chrome  *browser
	session *session // nil for raw CDP
}

func (b *bench) newRunner(ctx context.Context, s server) (_ *runner, err error) {
	home, err := os.MkdirTemp(b.scratch, "")
	if err != nil {
		return nil, err
	}
	r, profile := &runner{server: s, origin: b.site.URL, chrome: &browser{}}, filepath.Join(home, "chrome")
	if r.chrome.Chrome, err = oracle.Launch(ctx, b.chromium, profile, cleanEnv(profile)); err != nil {
		return nil, err
	}
	reached := r.chrome
	if err = r.rest(ctx); err == nil && s.distant {
		reached, err = r.chrome.atDistance()
	}
	if err == nil && s.command != nil {
		r.session, err = connect(ctx, s.command(b, reached, home), b.trace)
	}
	if err != nil {
		r.close()
		return nil, fmt.Errorf("starting %s: %w", s.name, err)
	}
	r.driver = s.drive(r.session, r.chrome)
	return r, nil
}

func (r *runner) close() {
	if r.session != nil {
		r.session.close()
		if r.daemon {
			stopDaemon(r.session.cmd)
		}
	}
	r.chrome.Home.Close()
	r.chrome.Stop()
}

// memory is that of the server and its daemon, without the browser.
func (r *runner) memory(measure string) int {
	pids := []int{r.session.cmd.Process.Pid}
	if r.daemon {
		pids = append(pids, daemonOf(r.session.cmd))
	}
	return memoryOf(measure, pids)
}

// rest shows an empty page, so that this browser takes nothing from the next one's turn.
func (r *runner) rest(ctx context.Context) error { return load(ctx, r.chrome.Home, r.origin+"/idle") }

// attempt sets a task's stage, has the work done and judged, and clears up.
func (r *runner) attempt(ctx context.Context, t task) (s sample, err error) {
	if err := load(ctx, r.chrome.Home, r.origin+t.path); err != nil {
		return s, fmt.Errorf("loading the page: %w", err)
	}
	defer func() { err = cmp.Or(err, r.rest(ctx)) }()
	if t.behind == 0 {
		return r.perform(ctx, t, nil, r.chrome.Home)
	}
	if d, isOurs := r.driver.(fastBrowser); isOurs {
		defer func() { err = cmp.Or(err, d.comeHome(ctx)) }()
	}
	var urls []string
	var tabs []*oracle.Tab
	for i := range t.behind {
		url := fmt.Sprintf("%s/voucher/Desk-%c", r.origin, 'A'+i)
		opened, failure := r.chrome.openBehind(ctx, url)
		if opened != nil {
			defer func() { err = cmp.Or(err, r.chrome.discard(ctx, opened)) }()
		}
		if failure != nil {
			return s, fmt.Errorf("opening a tab: %w", failure)
		}
		urls, tabs = append(urls, url), append(tabs, opened)
	}
	return r.perform(ctx, t, urls, tabs...)
}

// perform times the work on pages that are ready, and then has them judge it.
func (r *runner) perform(ctx context.Context, t task, behind []string, judges ...*oracle.Tab) (s sample, err error) {
	s, err = r.measure(ctx, func(ctx context.Context) error { return t.work(ctx, r, behind) })
	for _, page := range judges {
		if err == nil {
			err = t.judge(ctx, page)
		}
	}
	return s, err
}

func (r *runner) measure(ctx context.Context, work func(context.Context) error) (s sample, err error) {
	ctx, cancel := context.WithTimeout(ctx, oracle.Patience)
	defer cancel()
	if r.session != nil {
		r.session.calls.Store(0)
		r.session.bytes.Store(0)
	}
	began := time.Now()
	err = work(ctx)
	s.took = time.Since(began)
	if r.session != nil {
		s.calls, s.bytes = int(r.session.calls.Load()), int(r.session.bytes.Load())
	}
	return s, err
}
