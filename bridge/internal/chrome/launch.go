package chrome

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

const exitGrace = 3 * time.Second

// Process is a browser that was started here. It is driven over a pipe, so it
// opens no port, and it exits when the pipe closes: even if we are killed.
type Process struct {
	Transport chromedp.Transport

	cmd     *exec.Cmd
	killAll func()
	profile *profile
	output  lastWords
	exited  chan struct{}
}

// Launch starts the browser at path, or the one that Find finds. An empty
// profileDir means a temporary profile.
func Launch(ctx context.Context, path, profileDir string, headless bool) (*Process, error) {
	var err error
	if path == "" {
		if path, err = Find(); err != nil {
			return nil, err
		}
	}
	path = programIn(path)
	p := &Process{exited: make(chan struct{})}
	if p.profile, err = openProfile(ctx, writableProfile(path, profileDir)); err != nil {
		return nil, err
	}
	p.cmd = exec.Command(path, arguments(p.profile, headless)...)
	p.cmd.Env = environment(os.Environ())
	p.cmd.Stderr = &p.output
	p.cmd.WaitDelay = 200 * time.Millisecond
	if err := p.start(); err != nil {
		p.profile.release()
		return nil, fmt.Errorf("the browser did not start (check --browser): %w", err)
	}
	p.killAll = enclose(p.cmd.Process)
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) start() error {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirIn.Close()
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return errors.Join(err, ourOut.Close())
	}
	defer theirOut.Close()
	p.Transport = chromedp.NewPipeConn(ourIn, ourOut)
	handOver(p.cmd, theirIn, theirOut)
	if err := p.cmd.Start(); err != nil {
		return errors.Join(err, p.Transport.Close())
	}
	return nil
}

// Stop closes the pipe, gives the browser a moment to save its profile, and cleans up.
func (p *Process) Stop() {
	_ = p.Transport.Close()
	select {
	case <-p.exited:
	case <-time.After(exitGrace):
	}
	p.killAll()
	<-p.exited
	p.profile.release()
}

// Failure explains, after Stop, why the browser never answered.
func (p *Process) Failure() error {
	line, noDisplay := p.output.read()
	// Chrome exits with 0 or 21 when another has its profile, and with 21 when it cannot write there.
	switch code, lasting := p.cmd.ProcessState.ExitCode(), !p.profile.temporary; {
	case noDisplay:
		return errors.New("the browser could not open the display: have the MCP client pass on XAUTHORITY with DISPLAY (or WAYLAND_DISPLAY and XDG_RUNTIME_DIR), or add --headless")
	case lasting && (code == 0 || code == 21 && isHeld(p.profile.dir)):
		return ErrProfileBusy
	case lasting && code == 21:
		return ErrProfileUnusable
	}
	return fmt.Errorf("the browser ended as it started (%s; it said %q): check that it starts by itself, or name another with --browser PATH", p.cmd.ProcessState, line)
}

func arguments(p *profile, headless bool) []string {
	args := []string{
		"--remote-debugging-pipe",
		"--user-data-dir=" + p.dir,
		"--no-first-run",
		"--no-default-browser-check",
		"--hide-crash-restore-bubble",
		"--disable-background-networking",
		"--disable-component-update",
		"--disable-default-apps",
		"--disable-domain-reliability",
		"--disable-breakpad",
		"--disable-sync",
		"--no-pings",
	}
	disabled := "Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,NetworkTimeServiceQuerying"
	if headless {
		// Chrome would otherwise spend most of its start on a toolbar that no one sees.
		disabled += ",WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,InitialWebUI"
		args = append(args, "--headless", "--window-size=1280,900", "--mute-audio")
	}
	if p.temporary {
		args = append(args, "--password-store=basic", "--use-mock-keychain")
	}
	if p.forgetTabs() {
		args = append(args, "--restore-last-session") // of which only the session cookies are left
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chrome refuses to run as root with it on
	}
	return append(args, "--disable-features="+disabled, "about:blank")
}

var neededVariables = strings.Fields(`PATH HOME USER LOGNAME TMPDIR TZ LANG LANGUAGE
	DISPLAY WAYLAND_DISPLAY XAUTHORITY DBUS_SESSION_BUS_ADDRESS DESKTOP_SESSION CHROME_DEVEL_SANDBOX
	XDG_RUNTIME_DIR XDG_CONFIG_HOME XDG_CONFIG_DIRS XDG_CACHE_HOME XDG_DATA_HOME XDG_DATA_DIRS XDG_CURRENT_DESKTOP XDG_SESSION_TYPE
	LC_ALL LC_CTYPE LC_MESSAGES LC_TIME LC_NUMERIC GTK_IM_MODULE XMODIFIERS FONTCONFIG_FILE FONTCONFIG_PATH
	HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY
	SYSTEMROOT SYSTEMDRIVE WINDIR TEMP TMP USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86)`)

// environment keeps only what a browser needs, so that it inherits no key or secret.
func environment(all []string) []string {
	kept := []string{} // nil would mean "inherit everything"
	for _, entry := range all {
		// A client's snippet may turn an unset variable into an empty one, which X11 would not take for unset.
		name, value, _ := strings.Cut(entry, "=")
		if value != "" && slices.Contains(neededVariables, strings.ToUpper(name)) {
			kept = append(kept, entry)
		}
	}
	return kept
}

var displayFault = regexp.MustCompile(`Missing X server|Authorization required|Failed to connect to Wayland`)

// lastWords keeps what the browser has printed that could explain its end.
type lastWords struct {
	mu        sync.Mutex
	line      []byte
	noDisplay bool
}

func (l *lastWords) Write(p []byte) (int, error) {
	if text := bytes.TrimSpace(p); len(text) > 0 {
		line := text[bytes.LastIndexByte(text, '\n')+1:]
		l.mu.Lock()
		defer l.mu.Unlock()
		l.line = append(l.line[:0], line[:min(len(line), 300)]...)
		l.noDisplay = l.noDisplay || displayFault.Match(text)
	}
	return len(p), nil
}

func (l *lastWords) read() (line string, noDisplay bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.line), l.noDisplay
}
