package faults

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"fastbrowser/server/internal/rig"
)

// brief is the timeoutMs of a step that is meant to run out of time.
const brief = 300

// crash has a connection of its own, because Page.crash is never answered.
func (s *stage) crash() {
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, s.chrome.Endpoint+"/devtools/page/"+s.chrome.Tabs()[0].ID, nil) //nolint:bodyclose // Dial closes it
	if err == nil {
		defer func() { _ = socket.CloseNow() }()
		err = wsjson.Write(ctx, socket, rig.M{"id": 1, "method": "Page.crash"})
	}
	for event := (command{}); err == nil && event.Method != "Inspector.targetCrashed"; {
		err = wsjson.Read(ctx, socket, &event)
	}
	if err != nil {
		s.t.Errorf("crashing the page: %v", err)
	}
}

// spin hangs the page behind the server's back.
func (s *stage) spin(schedule string) {
	s.t.Helper()
	before := len(s.site.Requests("/spinning"))
	s.chrome.Eval(schedule + "(spinning, 50)")
	rig.Until(s.t, "the page spins", func() bool { return len(s.site.Requests("/spinning")) > before })
}

// recover does what each fault's message advises, and checks that the tab works again.
func (s *stage) recover(to string) {
	s.t.Helper()
	s.server.Run(navigate(to)).WantCompleted()
	s.ping().WantCompleted()
}

func (s *stage) wantLog(want ...string) {
	s.t.Helper()
	if got := s.log(); !slices.Equal(got, want) {
		s.t.Errorf("the page received %q, want %q", got, want)
	}
}

// during does something as the first command of this name passes the proxy.
func (s *stage) during(name string, do func()) {
	done := false
	s.proxy.watch(func(_ int, c command) verdict {
		if !done && c.String() == name {
			done = true
			do()
		}
		return deliver
	})
}

const pressed = "Input.dispatchMouseEvent mousePressed"

// approveAfter is a person who approves everything, but first calls and clears *pending if it is set.
func approveAfter(pending *func()) rig.Option {
	return rig.Answer(func(int, string) string {
		if *pending != nil {
			(*pending)()
			*pending = nil
		}
		return "once"
	})
}

func TestCrashedRenderer(t *testing.T) {
	t.Parallel()
	var whileAsking func()
	s := openStage(t, approveAfter(&whileAsking))
	s.ping().WantCompleted()

	t.Log("between calls")
	s.crash()
	rig.Until(t, "the crash is reported", func() bool { return s.server.Observe(nil).Error.Code == "page_crashed" })
	s.server.Run(click("Save", "Saved")).WantFailed("page_crashed", "not_attempted")
	s.recover("reload")

	t.Log("during approval")
	whileAsking = s.crash
	if result := s.server.Run(click("Save", "Never")); result.Error.Code != "page_crashed" {
		t.Errorf("got %s", result.Content)
	}
	s.recover(s.site.Origin)

	t.Log("while the outcome is awaited")
	s.reset()
	wait := inBackground(t.Context(), s.server, planOf(click("Save", "Never"), fill("Name", "Ada")))
	s.chrome.Until(said("Saved"))
	s.crash()
	result, _ := wait()
	result.WantFailed("page_crashed", "unverified")
	s.recover(s.site.Origin)

	t.Log("before the server attached")
	s.disconnect()
	s.crash()
	s.server.Observe(nil).WantFailed("page_crashed", "")
	s.recover(s.site.Origin)
}

func TestEndlessLoopInAClick(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.server.Run(with(click("Spin", "Never"), "timeoutMs", 2000), fill("Name", "Ada")).WantFailed("page_unresponsive", "unverified")
	s.recover("reload")
	s.wantLog("pointerdown:spin", "click:spin")
}

func TestNavigateAloneRecoversAHungPage(t *testing.T) {
	t.Parallel()
	s := openStageIn(t, rig.StartWholeChrome)
	s.ping().WantCompleted()
	t.Log("a loop")
	s.spin("setTimeout")
	s.recover(s.site.Origin)
	t.Log("a loop that starts again when it is stopped")
	s.spin("setInterval")
	s.recover("reload")
}

func TestPageHungBeforeTheServerAttached(t *testing.T) {
	t.Parallel()
	s := openStageIn(t, rig.StartWholeChrome)
	s.spin("setTimeout")
	s.server.Observe(nil).WantFailed("page_unresponsive", "")
	s.recover(s.site.Origin)
}

func TestDialogOpenBeforeTheServerAttached(t *testing.T) {
	t.Parallel()
	s := openStageIn(t, rig.StartWholeChrome)
	s.chrome.Send("Page.enable", nil) // else a headless browser dismisses it
	s.chrome.Eval(`setTimeout(() => { navigator.sendBeacon("/asking"); note("answer:" + confirm("Delete?")) }, 50)`)
	rig.Until(t, "the page asks", func() bool { return len(s.site.Requests("/asking")) > 0 })
	s.server.Run(with(click("Save", "Saved"), "timeoutMs", brief)).WantFailed("page_unresponsive", "not_attempted")
	s.recover(s.site.Origin)
	if log := s.log(); slices.Contains(log, "answer:true") || slices.Contains(log, "click:save") {
		t.Errorf("the page received %q", log)
	}
}

// The page is busy as the click is sent, and takes it after the step has given up.
func TestLateClickArrivesOnceAndIsNotDenied(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.ping().WantCompleted()
	s.during(pressed, func() { s.spin("setTimeout") })
	s.server.Run(with(click("Save", "Saved"), "timeoutMs", 2000)).WantFailed("page_unresponsive", "unverified")
	s.chrome.Send("Runtime.terminateExecution", nil)
	s.chrome.Until(said("Saved"))
	s.ping().WantCompleted()
	s.wantLog("pointerdown:save", "click:save")
}

func TestNavigationThatNeverEnds(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.ping().WantCompleted()

	t.Log("begun by a navigate step")
	s.server.Run(with(navigate(s.site.Origin+"/endless"), "timeoutMs", 2000)).WantFailed("navigation_failed", "unverified")
	s.ping().WantCompleted()

	t.Log("begun by a click")
	s.chrome.Eval(`next.href = "/endless?link"`)
	s.server.Run(with(click("Next", "Arrived"), "timeoutMs", 2000)).WantFailed("postcondition_not_met", "unverified")
	s.recover(s.site.Origin)
	s.proxy.settle(t)
	if got := len(s.site.Requests("/endless")); got > 2 {
		t.Errorf("the site had %d requests from two steps", got)
	}
}

func TestClosedTab(t *testing.T) {
	t.Parallel()
	var whileAsking func()
	s := openStage(t, approveAfter(&whileAsking))
	s.chrome.Go("about:blank")
	var tab *rig.Tab
	closeTab := func() {
		s.chrome.Send("Target.closeTarget", rig.M{"targetId": tab.ID})
		rig.Until(t, "the tab has closed", func() bool { return len(s.chrome.Tabs()) == 1 })
	}

	t.Log("during approval")
	tab, whileAsking = s.chrome.NewTab(s.site.Origin), closeTab
	s.server.Run(click("Save", "Saved")).WantFailed("no_tab", "not_attempted")

	t.Log("in mid-plan")
	tab = s.chrome.NewTab(s.site.Origin)
	left := s.server.Observe(nil).WantFailed("no_tab", "").Tabs
	wait := inBackground(t.Context(), s.server, with(planOf(click("Save", "Never"), fill("Name", "Ada")), "tab", left[0].Tab))
	tab.Until(said("Saved"))
	closeTab()
	result, _ := wait()
	result.WantFailed("no_tab", "unverified")

	s.server.Observe(nil).WantFailed("no_tab", "")
	s.server.RunWith(with(planOf(navigate(s.site.Origin), click("Save", "Saved")), "tab", "new")).WantCompleted()

	t.Log("a new tab whose call is cancelled is closed again")
	ctx, cancel := context.WithCancel(t.Context())
	opening := make(chan struct{})
	s.during("Target.createTarget", func() {
		cancel()
		<-opening
	})
	_, _ = inBackground(ctx, s.server, with(planOf(navigate(s.site.Origin)), "tab", "new"))()
	close(opening)
	rig.Until(t, "the tab is closed again", func() bool {
		return slices.ContainsFunc(s.proxy.seen(), func(c command) bool { return c.Method == "Target.closeTarget" }) && len(s.chrome.Tabs()) == 2
	})
}

// Chrome discards background tabs to save memory. Its own page for testing that stands in for the pressure.
func TestDiscardedTab(t *testing.T) {
	t.Parallel()
	s := openStageIn(t, rig.StartWholeChrome)
	s.ping().WantCompleted()
	front := s.chrome.NewTab("chrome://chrome-urls")
	const enable = `document.body.firstElementChild.shadowRoot.querySelector("cr-button")`
	front.Until(enable)
	front.Eval(enable + ".click()")
	front.Until(enable + `.innerText.includes("Disable")`)
	front.Go("chrome://discards")
	front.Eval(`import("./discards.js").then(async ({ getOrCreateDetailsProvider }) => {
		const chrome = getOrCreateDetailsProvider(), { infos } = await chrome.getTabDiscardsInfo()
		await chrome.discardById(infos.find((tab) => tab.tabUrl.startsWith("http")).id, 0)
	})`)

	// Chrome puts another tab in its place, which cannot be told from one of the person's and so must be named.
	rig.Until(t, "the loss is reported", func() bool {
		seen := s.server.Observe(nil)
		if seen.Error.Code == "no_tab" && len(seen.Tabs) == 1 {
			seen = s.server.Observe(rig.M{"tab": seen.Tabs[0].Tab})
		}
		return seen.Error.Code == "page_crashed"
	})
	s.server.Run(click("Save", "Saved")).WantFailed("page_crashed", "not_attempted")
	s.server.Run(navigate("reload"), click("Save", "Saved")).WantCompleted()
	s.chrome.FindTab(func(tab rig.TabInfo) bool { return tab.URL == s.site.Origin+"/" }).Want("out.textContent", "Saved")
}

func TestCancellationThatCrossesItsResultIsReported(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	const id = "crossed"
	line := s.server.Client.GetTransport()
	_, err := line.SendRequest(t.Context(), transport.JSONRPCRequest{
		JSONRPC: mcp.JSONRPC_VERSION, ID: mcp.NewRequestId(id), Method: "tools/call",
		Params: rig.M{"name": "fast_browser_run", "arguments": planOf(click("Save", "Saved"))},
	})
	if err != nil {
		t.Fatal(err)
	}
	s.server.Cancel(id)
	retry := s.server.Run(click("Save", "SavedSaved")).WantFailed("interrupted", "not_attempted")
	if lost := retry.Interrupted; lost == nil || lost.CompletedSteps != 1 || lost.MutationState != "verified" {
		t.Errorf("the retry is not told of the click: %s", retry.JSON)
	}
	s.ping().WantCompleted()
	s.wantLog("pointerdown:save", "click:save")
}

// Chromium 156 crashed on every third of these pages, when asked for their listeners from an isolated world.
func TestObservingCrashesNoPage(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/": `<input aria-label=Token id=token type=password><input aria-label=Name id=who>
		<select id=size aria-label=Size><option>Small</select><button onclick="out.append('Saved')">Save</button><p id=out></p>
		<a href=/next><img width=20 height=20></a><div><template shadowrootmode=open><input type=password value=hunter2></template></div>
		<div><template shadowrootmode=closed><input aria-label=Inner></template></div>
		<iframe sandbox=allow-same-origin srcdoc="<button>Scriptless</button>"></iframe>
		<script>who.oninput = () => { size.add(new Option("Large")); out.append(document.createElement("button")) }</script>`})
	chrome := rig.StartChrome(t, site.Origin)
	server := rig.Start(t, rig.Attach(chrome, site.Origin))
	for n := range 9 {
		server.Run(navigate(fmt.Sprint(site.Origin, "/", n))).WantCompleted()
		server.Run(fill("Name", "Ada"), fill("Inner", "Ada")).WantCompleted()
		for range 4 {
			if seen := server.Observe(nil); seen.Control("Scriptless").Ref == "" {
				t.Fatalf("on page %d: %s", n, seen.Content)
			}
		}
	}
}

func TestEndlessLoopInARowOfFills(t *testing.T) {
	t.Parallel()
	s := openStage(t, rig.Flags("--approval", "off"))
	s.chrome.Eval(`city.oninput = spinning`)
	result := s.server.Run(with(fill("Name", "Ada"), "timeoutMs", 2000), with(fill("City", "Leeds"), "timeoutMs", 2000), fill("Postcode", "LS1")).WantFailed("page_unresponsive", "unverified")
	if result.CompletedSteps != 1 || len(result.Steps) != 2 {
		t.Errorf("want one fill verified and one begun:\n%s", result.Content)
	}
	s.chrome.Send("Runtime.terminateExecution", nil)
	s.ping().WantCompleted()
	s.wantLog("input:who", "input:city")
}

func TestCancellingStopsARowOfFills(t *testing.T) {
	t.Parallel()
	s := openStage(t, rig.Flags("--approval", "off"))
	// The second field's listener keeps the page busy until the run has been cancelled.
	cancel := make(chan func(), 1)
	site := rig.Serve(t, rig.Pages{"/": func(w http.ResponseWriter, _ *http.Request) {
		(<-cancel)()
		w.Header().Set("Access-Control-Allow-Origin", "*")
	}})
	s.chrome.Eval(`city.oninput = () => { const wait = new XMLHttpRequest(); wait.open("GET", "` + site.Origin + `", false); wait.send() }`)
	result, _ := s.runCancellably(planOf(fill("Name", "Ada"), fill("City", "Leeds"), fill("Postcode", "LS1")), func(cancelRun func()) { cancel <- cancelRun })
	// The second is verified unless the page was kept busy for too long.
	if told := fmt.Sprint(result.CompletedSteps, " ", result.MutationState); told != "2 verified" && told != "1 unverified" {
		t.Errorf("want to be told of two fills:\n%s", result.Content)
	}
	s.ping().WantCompleted()
	s.wantLog("input:who", "input:city")
}
