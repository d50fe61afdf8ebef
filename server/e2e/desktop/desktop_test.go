//go:build dialog

package desktop

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

const shop = `<title>Shop</title><body style="margin:0;height:100vh" onkeydown="fetch('/key?' + event.key)">
	<input aria-label=Note oninput="out.append('Typed ' + value + '. ')"> <button onclick="fetch('/pay'); out.append('Paid. ')">Pay</button>
	<button onclick="if (confirm('Really?')) fetch('/erase')">Erase</button> <a href=/confirm>Next</a> <p id=out>`

// A screen is an X display with Openbox, and a window that stands for the MCP client.
type screen struct {
	t   *testing.T
	env []string
}

func (s *screen) start(name string, args ...string) *bufio.Reader {
	cmd := exec.Command(name, args...)
	cmd.Env = s.env
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		s.t.Fatalf("starting %s, which \"make dialog\" installs: %v", name, err)
	}
	s.t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	return bufio.NewReader(stdout)
}

func openScreen(t *testing.T, xvfbArgs ...string) *screen {
	s := &screen{t, rig.CleanEnv(rig.ScratchDir(t))}
	number, err := s.start("Xvfb", append(xvfbArgs, "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x900x24")...).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(number))
	return s
}

func (s *screen) display() rig.Option { return rig.Env(s.env[len(s.env)-1]) }

func (s *screen) xdotool(args ...string) string {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = s.env
	output, _ := cmd.Output() // a window that is not there yet gives none
	return strings.TrimSpace(string(output))
}

func (s *screen) isActive(title string) bool {
	return strings.HasPrefix(s.xdotool("getactivewindow", "getwindowname"), title)
}

func (s *screen) activate(title string) {
	rig.Until(s.t, title+" is the active window", func() bool {
		s.xdotool("search", "--onlyvisible", "--name", "^"+title, "windowactivate")
		return s.isActive(title)
	})
}

func click(target, text string) rig.M {
	return rig.M{"action": "click", "target": target, "expect": rig.M{"text": text}}
}

func TestSharedDesktop(t *testing.T) {
	s := openScreen(t)
	s.start("openbox")
	rig.Until(t, "Openbox manages the screen", func() bool { return s.xdotool("get_num_desktops") != "" })
	s.start("zenity", "--text-info", "--editable", "--title=Client")
	site := rig.Serve(t, rig.Pages{"/{$}": shop, "/confirm": `<title>Shop</title><body style="margin:0;height:100vh" onkeydown="fetch('/key?' + event.key)">
		<button autofocus onclick="fetch('/pay')">Order</button>`})
	meanwhile := make(chan func(), 4)
	server := rig.Start(t, s.display(), rig.Flags("--browser", rig.Launcher(t, rig.ScratchDir(t))), rig.Answer(func(int, string) string {
		select {
		case do := <-meanwhile:
			do()
		default:
		}
		return "once"
	}))
	wantRequests := func(prefix string, want int) {
		t.Helper()
		if got := site.Requests(prefix); len(got) != want {
			t.Fatalf("the site had %d requests for %s, want %d", len(got), prefix, want)
		}
	}
	// The person's click ends the hold, and their next key then shows that the earlier ones have been handled.
	strayKeysThenOwn := func(own string) {
		s.activate("Shop")
		s.xdotool("key", "Return", "space", "x")
		s.xdotool("getactivewindow", "mousemove", "--window", "%1", "400", "500", "click", "1", "key", own)
		rig.Until(t, "the person's own key arrives", func() bool { return len(site.Requests("/key?"+own)) > 0 })
	}
	server.Run(rig.M{"action": "navigate", "value": site.Origin}).WantCompleted()
	s.activate("Shop")

	t.Log("a click gives the keyboard back before the next question, and at the end")
	meanwhile <- func() { s.activate("Client") }
	meanwhile <- func() { rig.Until(t, "the client has the keyboard again", func() bool { return s.isActive("Client") }) }
	server.Run(click("Pay", "Paid"), rig.M{"action": "fill", "target": "Note", "value": "a"}, rig.M{"action": "press", "value": "b", "expect": rig.M{"text": "Typed ab"}}, click("Pay", "ab. Paid")).WantCompleted()
	rig.Until(t, "the client has the keyboard at the end", func() bool { return s.isActive("Client") })

	t.Log("keys that reach the browser all the same do nothing until the person clicks")
	strayKeysThenOwn("1")
	wantRequests("/pay", 2)
	wantRequests("/key", 2)

	t.Log("nor in the page that a click led to")
	server.Run(click("Next", "Order")).WantCompleted()
	strayKeysThenOwn("2")
	wantRequests("/pay", 2)
	wantRequests("/key", 3)

	t.Log("a page's dialog does not keep the keyboard")
	server.Run(rig.M{"action": "navigate", "value": site.Origin}).WantCompleted()
	s.activate("Client")
	cancel := rig.M{"action": "click", "target": "Cancel", "expect": rig.M{"textGone": "Really"}}
	server.Run(click("Erase", "Really")).WantCompleted()
	// Chrome may ask for the keyboard after it was given back. Here that is sure to happen, right before a key.
	s.xdotool("search", "--onlyvisible", "--name", "^Shop", "windowactivate", "windowfocus", "key", "Return")
	s.xdotool("key", "--delay", "30", "Return", "space", "Return", "space", "Return", "space", "Return", "space")
	rig.Until(t, "the client has the keyboard beside the dialog", func() bool { return s.isActive("Client") })
	server.Run(cancel).WantCompleted()
	wantRequests("/erase", 0)

	t.Log("the person can still answer it, and the agent is told")
	server.Run(click("Erase", "Really")).WantCompleted()
	rig.Until(t, "the person's answer arrives", func() bool {
		s.activate("Shop")
		s.xdotool("key", "Return")
		return len(site.Requests("/erase")) > 0
	})
	if result := server.Run(cancel).WantFailed("stale_target", "not_attempted"); !strings.Contains(result.Content, `"Really?" was answered with OK by someone else`) {
		t.Errorf("the result is %s", result.Content)
	}

	t.Log("a hand-over takes the person's keys at once, but not to the button that was clicked")
	meanwhile <- func() {}
	meanwhile <- func() {
		rig.Until(t, "the browser has come forward", func() bool { return s.isActive("Shop") })
		s.xdotool("key", "Return", "Tab", "shift+Tab", "shift+Tab", "z")
	}
	server.Run(click("Pay", "Paid"), rig.M{"action": "handover", "value": "Type a note", "expect": rig.M{"text": "Typed z"}}).WantCompleted()
	wantRequests("/pay", 3)

	t.Log("a closed window is reported as such")
	s.activate("Shop")
	s.xdotool("key", "alt+F4")
	rig.Until(t, "the browser has ended", func() bool {
		_, err := os.Lstat(filepath.Join(server.Home, ".config/fast-browser/profile/SingletonLock"))
		return err != nil
	})
	var result rig.Result
	rig.Until(t, "the server has a new browser", func() bool {
		result = server.Run(click("Pay", "Paid"))
		return result.Error.Code != "browser_unavailable"
	})
	if result.WantFailed("no_tab", "not_attempted"); !strings.Contains(result.Error.Message, "was closed") {
		t.Errorf("the refusal is %q", result.Error.Message)
	}
	server.Run(rig.M{"action": "navigate", "value": site.Origin}, click("Pay", "Paid")).WantCompleted()
}

func TestDisplayThatWantsACookie(t *testing.T) {
	authority := filepath.Join(t.TempDir(), "Xauthority")
	if err := os.WriteFile(authority, []byte("\xff\xff\x00\x00\x00\x00\x00\x12MIT-MAGIC-COOKIE-1\x00\x100123456789abcdef"), 0o600); err != nil {
		t.Fatal(err)
	}
	server := rig.Start(t, openScreen(t, "-auth", authority).display(), rig.Flags("--browser", rig.Launcher(t, rig.ScratchDir(t))))
	if result := server.Observe(nil).WantFailed("browser_unavailable", ""); !strings.Contains(result.Error.Message, "XAUTHORITY") {
		t.Errorf("the refusal is %q", result.Error.Message)
	}
}
