//go:build dialog

package approval

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// These tests work the real zenity on a display of their own: make dialog.

func TestZenity(t *testing.T) {
	startDisplay(t)
	prompt := Prompt{request: request(fill("Display name", "<b>Ada</b> & $(co)"), click("Continue"))}
	for name, test := range map[string]struct {
		keys string
		want Decision
	}{
		"enter denies":         {"Return", Deny},
		"escape denies":        {"Escape", Deny},
		"stray typing is idle": {"y space o space Escape", Deny},
		"the plan button":      {"Tab Tab Tab Tab space", Plan},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			typed := make(chan error, 1)
			go func() { typed <- typeIntoDialog(ctx, test.keys) }()
			got, err := Desktop{}.Ask(ctx, prompt)
			if typeErr := <-typed; got != test.want || err != nil {
				t.Errorf("Ask = %q, %v, want %q (typing: %v)", got, err, test.want, typeErr)
			}
		})
	}

	t.Run("a withdrawn question closes its window", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			_ = typeIntoDialog(ctx, "y")
			cancel()
		}()
		if got, _ := (Desktop{}).Ask(ctx, prompt); got != Deny {
			t.Errorf("Ask = %q, want deny", got)
		}
		if _, notFound := errors.AsType[*exec.ExitError](exec.Command("xdotool", "search", "--name", dialogTitle).Run()); !notFound {
			t.Error("the window is still there")
		}
	})
}

func typeIntoDialog(ctx context.Context, keys string) error {
	focus := exec.CommandContext(ctx, "xdotool", "search", "--sync", "--onlyvisible", "--name", dialogTitle, "windowfocus", "--sync")
	if err := focus.Run(); err != nil {
		return err
	}
	return exec.CommandContext(ctx, "xdotool", append([]string{"key", "--delay", "100"}, strings.Fields(keys)...)...).Run()
}

func startDisplay(t *testing.T) {
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x640x24")
	stdout, err := xvfb.StdoutPipe()
	if err := errors.Join(err, xvfb.Start()); err != nil {
		t.Fatalf("starting Xvfb, which \"make dialog\" installs: %v", err)
	}
	t.Cleanup(func() {
		_ = xvfb.Process.Signal(os.Interrupt)
		_ = xvfb.Wait()
	})
	number, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
	t.Setenv("HOME", t.TempDir())
}
