package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

const (
	gitea  = "gitea"
	django = "django"
)

// scripted is shown beside the others, and is no contender: it is sent code.
const scripted = "playwright-script"

// An application is one of package apps, running.
type application struct {
	origin, signIn, user, password string
	database
}

type database interface {
	Query(ctx context.Context, sql string) (string, error)
	Close() error
}

// contenders are the chosen servers, each in its best setting.
func (b *bench) contenders() (chosen []server) {
	for _, s := range servers {
		if slices.Contains(b.servers, s.name) && (s.name == ours || strings.HasSuffix(s.name, "-tuned")) {
			chosen = append(chosen, s)
		}
	}
	return chosen
}

func (b *bench) raceChores(ctx context.Context, out *report) error {
	chosen := slices.DeleteFunc(slices.Clone(chores), func(c chore) bool { return !slices.Contains(b.tasks, c.name) })
	if len(chosen) == 0 {
		return nil
	}
	b.apps = map[string]application{}
	defer func() { b.apps = nil }()
	for _, c := range chosen {
		if _, running := b.apps[c.app]; !running {
			app, err := startApplication(ctx, c.app)
			if err != nil {
				return err
			}
			defer app.Close()
			b.apps[c.app] = app
		}
	}
	var runners []*runner
	for _, s := range withScriptTool(b.contenders()) {
		r, err := b.warmRunner(ctx, s)
		if err != nil {
			return err
		}
		defer r.close()
		for _, app := range b.apps {
			if err := r.signIn(ctx, app); err != nil {
				return fmt.Errorf("signing in at %s: %w", app.signIn, err)
			}
		}
		runners = append(runners, r)
	}
	var heats []heat
	runs := 0
	for _, c := range chosen {
		heats = append(heats, heat{c.title, "", b.interleave(ctx, c.name, runners, func(r *runner) (sample, error) {
			runs++
			return r.do(ctx, c, b.apps[c.app], fmt.Sprintf("run%03d", runs))
		})})
	}
	out.heats = append(append(out.heats, heats...), together(heats))
	return ctx.Err()
}

func withScriptTool(all []server) []server {
	if i := slices.IndexFunc(all, func(s server) bool { return s.name == "playwright-tuned" }); i >= 0 {
		s := all[i]
		s.name, s.drive = scripted, func(s *session, _ *browser) driver { return playwrightScript{playwright{s}} }
		return append(all, s)
	}
	return all
}

// signIn is done behind the server's back, and not timed.
func (r *runner) signIn(ctx context.Context, app application) error {
	home := r.chrome.Home
	if err := load(ctx, home, app.signIn); err != nil {
		return err
	}
	var ignored any
	script := fmt.Sprintf(`{ const { form } = document.querySelector("[type=password]"); form.querySelector("[type=text]").value = %q; form.querySelector("[type=password]").value = %q; form.submit(); 0 }`, app.user, app.password)
	if err := home.Eval(ctx, script, &ignored); err != nil {
		return err
	}
	if err := home.Await(ctx, 50*time.Millisecond, `document.readyState === "complete" && !document.querySelector("[type=password]")`); err != nil {
		return err
	}
	return r.rest(ctx)
}

func (r *runner) do(ctx context.Context, c chore, app application, mark string) (sample, error) {
	var returned string
	s, err := r.measure(ctx, func(ctx context.Context) (err error) {
		if d, isOurs := r.driver.(fastBrowser); isOurs && c.start != "" {
			if _, err := d.work(ctx, object{"observe": false, "steps": []object{{"action": "navigate", "value": app.origin + c.start}}}, nil); err != nil {
				return err
			}
		}
		returned, err = r.driver.(worker).work(ctx, c.plan(app.origin, mark), c.moves(app.origin, mark))
		return err
	})
	if err == nil {
		err = c.judge(ctx, app, mark, returned)
	}
	return s, cmp.Or(err, r.rest(ctx))
}

// together adds up each server's medians.
func together(heats []heat) heat {
	sum := heat{title: "The real tasks together", remark: "Every call is scripted, with no model and no failed guess. The peers that take selectors are given them, and the addresses of later pages. " +
		scripted + " is Playwright MCP's tool that runs code."}
	for i, first := range heats[0].series {
		total := &series{server: first.server, samples: make([]sample, 1)}
		for _, h := range heats {
			typical, all := h.series[i].typical(), &total.samples[0]
			all.took, all.calls, all.bytes = all.took+typical.took, all.calls+typical.calls, all.bytes+typical.bytes
			total.failure = cmp.Or(total.failure, h.series[i].failure)
		}
		if total.failure != nil {
			total.samples = nil
		}
		sum.series = append(sum.series, total)
	}
	return sum
}
