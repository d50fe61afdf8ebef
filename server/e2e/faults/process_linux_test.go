package faults

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"fastbrowser/server/internal/rig"
)

// A machine is a home and a temporary folder, in which servers launch their own browsers.
type machine struct {
	t          *testing.T
	home, temp string
	launcher   string
	site       *rig.Site
}

func newMachine(t *testing.T) *machine {
	m := &machine{t: t, home: rig.ScratchDir(t), temp: rig.ScratchDir(t)}
	m.launcher = rig.Launcher(t, m.home)
	m.site = rig.Serve(t, rig.Pages{"/": `<button onclick="fetch('/saved'); out.append('Saved')">Save</button><p id=out>`})
	return m
}

func (m *machine) start(options ...rig.Option) *rig.Server {
	return rig.Start(m.t, append(options, rig.Env("HOME="+m.home, "TMPDIR="+m.temp), rig.Flags("--browser", m.launcher, "--start-url", m.site.Origin))...)
}

// startInMidPlan returns once a click has arrived whose outcome never will.
func (m *machine) startInMidPlan(server *rig.Server) (wait func() (rig.Result, error)) {
	before := len(m.site.Requests("/saved"))
	wait = inBackground(m.t.Context(), server, planOf(click("Save", "Never"), click("Save", "Saved")))
	rig.Until(m.t, "the click has arrived", func() bool { return len(m.site.Requests("/saved")) > before })
	return wait
}

func (m *machine) launcherNote(name string) string {
	text, err := os.ReadFile(filepath.Join(m.home, name))
	if err != nil {
		m.t.Error(err)
	}
	return strings.TrimSpace(string(text))
}

// signalBrowser reaches the one that was launched last.
func (m *machine) signalBrowser(signal syscall.Signal) {
	pid, err := strconv.Atoi(m.launcherNote("pid"))
	if err == nil {
		err = syscall.Kill(pid, signal)
	}
	if err != nil {
		m.t.Error(err)
	}
}

// processes counts those whose command line names one of the machine's folders, as all of a browser's do.
func (m *machine) processes() (n int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(m.home+"/")) || bytes.Contains(line, []byte(m.temp+"/")) {
			n++
		}
	}
	return n
}

func (m *machine) temporary(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(m.temp, pattern))
	return paths
}

func (m *machine) wantProfiles(want int) {
	m.t.Helper()
	if got := m.temporary("fast-browser-profile-*"); len(got) != want {
		m.t.Errorf("the temporary profiles are %q, want %d", got, want)
	}
}

func (m *machine) wantNothingLeft() {
	m.t.Helper()
	rig.Until(m.t, "the browser's processes have ended", func() bool { return m.processes() == 0 })
	if left := m.temporary("*"); len(left) > 0 {
		m.t.Errorf("left behind: %q", left)
	}
}

func TestLaunchedBrowserIsKilled(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	server := m.start(rig.Flags("--isolated"), rig.Answer(func(n int, _ string) string {
		if n == 1 {
			m.signalBrowser(syscall.SIGKILL)
			rig.Until(t, "the server has tidied up", func() bool { return len(m.temporary("fast-browser-profile-*")) == 0 })
		}
		return "once"
	}))

	t.Log("during approval")
	server.Run(click("Save", "Saved")).WantFailed("browser_unavailable", "not_attempted")

	t.Log("in mid-plan")
	wait := m.startInMidPlan(server)
	m.signalBrowser(syscall.SIGKILL)
	result, _ := wait()
	result.WantFailed("browser_unavailable", "unverified")

	server.Run(click("Save", "Saved")).WantCompleted()
	rig.Until(t, "the last click is recorded", func() bool { return len(m.site.Requests("/saved")) >= 2 })
	m.wantProfiles(1)
	if err := server.Stop(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	m.wantNothingLeft()
	if got := len(m.site.Requests("/saved")); got != 2 {
		t.Errorf("the page had %d clicks, want 2", got)
	}
}

func TestServerEndsInMidPlan(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*machine, *rig.Server) error{
		"stdin closed": func(_ *machine, server *rig.Server) error { return server.Client.Close() },
		"SIGTERM":      func(_ *machine, server *rig.Server) error { return server.Process.Signal(syscall.SIGTERM) },
		"stdin closed while the browser is frozen": func(m *machine, server *rig.Server) error {
			m.signalBrowser(syscall.SIGSTOP)
			return server.Client.Close()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			server := m.start(rig.Flags("--isolated"))
			m.startInMidPlan(server)
			if m.wantProfiles(1); m.processes() == 0 {
				t.Fatal("the browser's processes cannot be seen")
			}
			if err := end(m, server); err != nil {
				t.Fatal(err)
			}
			if err := server.Wait(); err != nil {
				t.Errorf("the server ended with %v", err)
			}
			m.wantNothingLeft()
		})
	}
}

func TestKilledServersProfileIsSweptAtTheNextStart(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	killed := m.start(rig.Flags("--isolated"))
	m.startInMidPlan(killed)
	sweep := func() {
		if err := m.start().Stop(); err != nil {
			t.Error(err)
		}
	}
	sweep()
	m.wantProfiles(1) // it is in use

	if err := killed.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	rig.Until(t, "the browser has followed its server", func() bool { return m.processes() == 0 })
	m.wantProfiles(1)
	sweep()
	m.wantNothingLeft()
}

func TestSecondServerOnOneProfileGetsATemporaryOne(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	first := m.start(rig.Env("TYPESAFE_API_KEY=MARK", "FAST_BROWSER_TOKEN=MARK", "SHOP_PASSWORD=MARK", "TZ=Europe/Oslo"))
	first.Run(click("Save", "Saved")).WantCompleted()
	m.wantProfiles(0)
	if env := m.launcherNote("env"); strings.Contains(env, "MARK") || !strings.Contains(env, "TZ=Europe/Oslo") {
		t.Errorf("the browser must get its own variables and no others, and got:\n%s", env)
	}

	second := m.start()
	if result := second.Run(click("Save", "Saved")).WantCompleted(); !strings.Contains(result.Content, "temporary profile") {
		t.Errorf("the second server does not say why it has no sign-ins:\n%s", result.Content)
	}
	m.wantProfiles(1)
	_ = second.Stop()
	first.Run(navigate("reload"), click("Save", "Saved")).WantCompleted()
	_ = first.Stop()
	m.wantNothingLeft()
}

func TestRestartKeepsTheProfileAndItsSessionCookiesButNoTab(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.site.Page("/signin", `<script>document.cookie = "session=ada"</script>Welcome`)
	first, second := m.start(), m.start()
	first.Run(navigate(m.site.Origin + "/signin")).WantCompleted()
	if err := first.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	result := second.Run(navigate(m.site.Origin + "/account")).WantCompleted()
	if got := m.site.Requests("/account")[0].Header.Get("Cookie"); got != "session=ada" || strings.Contains(result.Content, "temporary") {
		t.Errorf("after the restart the cookies are %q:\n%s", got, result.Content)
	}
	if tabs := second.Observe(nil).Tabs; len(m.site.Requests("/signin")) != 1 || len(tabs) > 1 {
		t.Errorf("the last session's page was loaded again; the tabs are %v", tabs)
	}
	if !strings.Contains(result.Content, "no display") {
		t.Errorf("the result does not say why there is no window:\n%s", result.Content)
	}
}

func TestSuspendedServerWithAQuestionOpenHoldsUpNoTab(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/{$}": `<a href="{{cross}}/away">Leave</a>`, "/mail": "Mail"})
	chrome := rig.StartChrome(t, site.Origin)
	var server *rig.Server
	server = rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(func(int, string) string {
		// A server that still reads has sent all that it queued before it asked.
		other := chrome.NewTab(site.CrossSite + "/mail")
		_ = server.Process.Signal(syscall.SIGSTOP)
		defer func() { _ = server.Process.Signal(syscall.SIGCONT) }()
		other.Go(site.CrossSite + "/mail?again")
		return "once"
	}))
	server.Run(click("Leave", "Never")).WantFailed("origin_not_allowed", "unverified")
	if len(site.Requests("/away")) > 0 {
		t.Error("the gate was not raised again after the question")
	}

	t.Log("nor in a wait step")
	wait := inBackground(t.Context(), server, planOf(rig.M{"action": "wait", "expect": rig.M{"text": "Ready"}, "timeoutMs": 30_000}, click("Leave", "Never")))
	other := chrome.NewTab(site.CrossSite + "/mail")
	_ = server.Process.Signal(syscall.SIGSTOP)
	other.Go(site.CrossSite + "/mail?later")
	_ = server.Process.Signal(syscall.SIGCONT)
	chrome.Eval(`document.body.append(" Ready")`)
	result, _ := wait()
	if result.WantFailed("origin_not_allowed", "unverified"); len(site.Requests("/away")) > 0 {
		t.Error("the gate was not raised again after the wait")
	}
}
