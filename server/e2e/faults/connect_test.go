package faults

import (
	"net"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAutoSkipsAStalePortFileAndShakesHandsOnce(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.server = rig.Start(t, rig.Flags("--cdp-url", "auto", "--allow-origin", "*"))
	if result := s.server.Observe(nil).WantFailed("browser_unavailable", ""); !strings.Contains(result.Content, "chrome://inspect") {
		t.Errorf("the refusal does not say how to turn debugging on: %s", result.Content)
	}

	endpoint, _ := url.Parse(s.proxy.url)
	// The near end of a connection is a port of ours on which nothing can listen.
	holder, err := net.Dial("tcp", endpoint.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer holder.Close()
	_, deadPort, _ := net.SplitHostPort(holder.LocalAddr().String())
	stale, live := ".config/google-chrome", ".config/chromium"
	if runtime.GOOS == "darwin" {
		stale, live = "Library/Application Support/Google/Chrome", "Library/Application Support/Chromium"
	}
	writeFile(t, filepath.Join(s.server.Home, stale, "DevToolsActivePort"), deadPort+"\n/devtools/browser/gone")
	writeFile(t, filepath.Join(s.server.Home, live, "DevToolsActivePort"), endpoint.Port()+"\r\n"+endpoint.Path)

	s.ping().WantCompleted()
	s.server.Run(navigate("http://localhost:"+endpoint.Port())).WantFailed("origin_not_allowed", "not_attempted")
	if got := s.proxy.connections(); len(got) != 1 || got[0].URL.Path != endpoint.Path {
		t.Errorf("the browser had %d requests, and prompts the person for each; want one, for %s", len(got), endpoint.Path)
	}
}

func TestRemoteBrowserGetsItsHeadersAndNobodyElseDoes(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.proxy.url += "?token=MARK"
	config := writeFile(t, filepath.Join(t.TempDir(), "config.toml"), "[cdp_headers]\nX-Team = \"blue\"\nAuthorization = { env = \"GRID\" }\n")
	s.startServer(rig.Flags("--config", config, "--log-level", "debug"), rig.Env("GRID=Bearer MARK"))
	said := s.server.Run(navigate(s.site.Origin + "/next")).WantCompleted().Content
	if got := s.proxy.connections()[0]; got.Header.Get("X-Team") != "blue" || got.Header.Get("Authorization") != "Bearer MARK" || got.URL.RawQuery != "token=MARK" {
		t.Errorf("the handshake was %s with %v", got.URL, got.Header)
	}
	if got := s.site.Requests("/next")[0].Header; got.Get("X-Team")+got.Get("Authorization") != "" {
		t.Errorf("the site got %v", got)
	}

	if err := s.chrome.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	rig.Until(t, "the loss is reported", func() bool { return s.server.Observe(nil).Error.Code == "browser_unavailable" })
	said += s.server.Observe(nil).WantFailed("browser_unavailable", "").Content + s.server.Log()
	if endpoint, _ := url.Parse(s.proxy.url); strings.Contains(said, "MARK") || strings.Contains(said, endpoint.Host) {
		t.Errorf("the browser's address or token got out:\n%s", said)
	}
}

// A network that drops everything gives no error: only silence shows it.
func TestSilentConnectionIsReplaced(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.ping().WantCompleted()
	s.proxy.settle(t)
	s.proxy.current().hold()
	s.server.Observe(nil).WantFailed("browser_unavailable", "")
	s.ping().WantCompleted()
}

func TestKilledServerLeavesThePageToThePerson(t *testing.T) {
	t.Parallel()
	s := openStage(t)
	s.proxy.watch(func(_ int, c command) verdict {
		if !c.isInput() {
			return deliver
		}
		_ = s.server.Process.Kill() // its guard is armed, and its gate is up
		return reject
	})
	inBackground(t.Context(), s.server, planOf(click("Save", "Saved")))
	if err := s.server.Wait(); err == nil {
		t.Fatal("the server was not killed")
	}

	rig.Until(t, "a person's click arrives", func() bool {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			s.chrome.Send("Input.dispatchMouseEvent", rig.M{"type": kind, "x": 20, "y": 18, "button": "left", "clickCount": 1})
		}
		return s.chrome.Eval("pong.textContent") != ""
	})
	s.chrome.Go(s.site.CrossSite)
	s.chrome.Want("location.origin", s.site.CrossSite)
	if len(s.chrome.Tabs()) != 1 {
		t.Errorf("the tabs are now %v", s.chrome.Tabs())
	}
}

func TestATabIsFoundInMidNavigation(t *testing.T) {
	t.Parallel()
	site := rig.Serve(t, rig.Pages{"/{$}": "Ready", "/restless": `<button>Go</button><script>setTimeout(() => location = "?" + Date.now(), 30)</script>`})
	chrome := rig.StartChrome(t, site.Origin)
	chrome.Send("Page.navigate", rig.M{"url": site.Origin + "/restless"})
	for range 10 {
		server := rig.Start(t, rig.Attach(chrome, site.Origin))
		if seen := server.Observe(nil); seen.Error.Code == "no_tab" {
			t.Error(seen.Content)
		}
		_ = server.Stop()
	}
}
