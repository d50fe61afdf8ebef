package faults

import (
	"context"
	"encoding/json"
	"testing"

	"go.uber.org/goleak"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/server/internal/controller"
	"fastbrowser/server/internal/plan"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rig"
)

// The other tests run the binary, whose goroutines cannot be seen. This one is
// not parallel, so that every new goroutine is its own.
func TestNoGoroutineOutlivesTheBrowser(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())

	t.Run("launched", func(t *testing.T) {
		site := serveStage(t)
		run := inProcess(t, bridge.Options{ExecPath: rig.Launcher(t, t.TempDir()), Headless: true, StartURL: site.Origin})
		run(t.Context(), "", fill("Name", "Ada"), click("Next", "Arrived"))
	})

	t.Run("attached", func(t *testing.T) {
		s := &stage{t: t, site: serveStage(t)}
		s.chrome = rig.StartChrome(t, s.site.Origin)
		s.proxy = startProxy(t, s.chrome)
		run := inProcess(t, bridge.Options{CDPURL: s.proxy.url, AllowOrigins: []string{s.site.Origin}})
		s.during(pressed, s.proxy.cut)
		run(t.Context(), "browser_unavailable", click("Save", "Saved"))

		// The gate stays up for a navigation that is still pending as the browser is closed.
		s.chrome.Eval(`next.href = "/endless"`)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		s.during("Fetch.continueRequest", cancel)
		run(ctx, "interrupted", click("Next", "Arrived"))
	})
}

func inProcess(t *testing.T, options bridge.Options) (run func(ctx context.Context, wantCode string, steps ...rig.M)) {
	browser, err := bridge.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(browser.Close)
	tools := controller.New(controller.Options{Browser: browser, Means: plan.Means{Gate: approval.NewGate(approval.ModeOff)}})
	return func(ctx context.Context, wantCode string, steps ...rig.M) {
		t.Helper()
		args, _ := json.Marshal(planOf(steps...))
		reply := tools.Run(ctx, controller.Caller{}, args)
		if failure := reply.Structured.(result.Result).Error; failure == nil && wantCode != "" || failure != nil && failure.Code != wantCode {
			t.Errorf("got %s\nwant the code %q", reply.Text, wantCode)
		}
	}
}
