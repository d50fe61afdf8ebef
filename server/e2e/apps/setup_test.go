//go:build apps

// Package apps gives fast-browser whole tasks in real applications, in plans
// such as an agent would write. Each is judged by the application's own data.
package apps

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fastbrowser/examples/apps"
	"fastbrowser/server/internal/rig"
)

type M = rig.M

// A session is an application, and a server whose browser shows it.
type session struct {
	*apps.App
	*rig.Server
	chrome *rig.Chrome
}

// A task shares the application with the others, so it must not depend on data that they change.
type task struct {
	name string
	run  func(*testing.T, session)
}

// runTasks starts the application, and gives each task a browser of its own, signed in with these steps.
func runTasks(t *testing.T, start func(context.Context) (*apps.App, error), signIn []M, tasks []task) {
	app, err := start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	})
	config := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(config, fmt.Appendf(nil, "[secrets.password]\nenv = 'APP_PASSWORD'\norigins = [%q]\n", app.Origin), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, task := range tasks {
		t.Run(task.name, func(t *testing.T) {
			chrome := rig.StartChrome(t, app.SignIn)
			s := session{app, rig.Start(t, rig.Attach(chrome, app.Origin), rig.Flags("--config", config), rig.Env("APP_PASSWORD="+apps.Password)), chrome}
			s.do(signIn...)
			task.run(t, s)
		})
	}
}

// do runs a plan that must complete. Its steps get longer than usual, since the
// application shares the machine with the browser.
func (s session) do(steps ...M) {
	for _, step := range steps {
		step["timeoutMs"] = 20_000
	}
	s.Run(steps...).WantCompleted()
}

func (s session) open(path string) M { return M{"action": "navigate", "value": s.Origin + path} }

func fill(target, value string) M { return M{"action": "fill", "target": target, "value": value} }

func click(target string, expect M) M {
	return M{"action": "click", "target": target, "expect": expect}
}

// wantRows compares the application's database with rows, as [apps.App.Query] writes them.
func (s session) wantRows(t *testing.T, sql, rows string) {
	t.Helper()
	if got, err := s.Query(t.Context(), sql); err != nil || got != rows {
		t.Errorf("%s\ngave %q, %v\nwant %q", sql, got, err, rows)
	}
}
