//go:build linux

package approval

import (
	"encoding/base64"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// installDialog makes a script the only dialog program there is.
func installDialog(t *testing.T, name, script string) (dir string) {
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nPATH=/usr/bin:/bin\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir)
	t.Setenv("DISPLAY", "unused")
	return dir
}

func TestDesktopApprovesOnlyByLabel(t *testing.T) {
	for script, want := range map[string]struct {
		decision Decision
		fails    bool
	}{
		"echo Allow once; exit 1":               {Once, false},
		"echo Allow site":                       {Site, false},
		"echo Allow this plan":                  {Deny, false}, // not offered for a last step
		"exit 0":                                {Deny, false},
		"exit 1":                                {Deny, false},
		"cat":                                   {Deny, false},
		"echo cannot open display: >&2; exit 1": {Deny, true},
		"exit 255":                              {Deny, true},
	} {
		t.Run(script, func(t *testing.T) {
			installDialog(t, "zenity", script)
			got, err := Desktop{}.Ask(t.Context(), Prompt{request: request(click("Allow once"))})
			if got != want.decision || (err != nil) != want.fails {
				t.Errorf("Ask = %q, %v; want %+v", got, err, want)
			}
		})
	}
}

func TestDesktopGetsNoKey(t *testing.T) {
	dir := installDialog(t, "zenity", `env > "$0.env"`)
	t.Setenv("OPENAI_API_KEY", "KEY-MARK")
	if _, err := (Desktop{}).Ask(t.Context(), Prompt{request: request(click("Pay"))}); err != nil {
		t.Fatal(err)
	}
	env, _ := os.ReadFile(filepath.Join(dir, "zenity.env"))
	if !strings.Contains(string(env), "DISPLAY=unused") || strings.Contains(string(env), "KEY-MARK") {
		t.Errorf("the dialog's environment:\n%s", env)
	}
}

func TestDesktopRefusesWhatItCannotShowWhole(t *testing.T) {
	installDialog(t, "kdialog", "echo Allow once")
	got, err := Desktop{}.Ask(t.Context(), Prompt{request: request(fill("Essay", strings.Repeat("a", 3000)))})
	if got != Deny || !errors.Is(err, ErrUnavailable) {
		t.Errorf("Ask = %q, %v; want a refusal", got, err)
	}
}

func TestADialogDiesWithItsServer(t *testing.T) {
	if os.Getenv("ACT_AS_SERVER") != "" {
		_, _ = Desktop{}.Ask(t.Context(), Prompt{request: request(click("Pay"))})
		return
	}
	// The dialog holds the pipe open for as long as it lives.
	dir := installDialog(t, "zenity", `exec 3> "$0.pipe"; sleep 1; echo >&3; exec sleep 60`)
	pipe := filepath.Join(dir, "zenity.pipe")
	server := exec.Command(os.Args[0], "-test.run="+t.Name())
	server.Env = append(os.Environ(), "ACT_AS_SERVER=1")
	if err := errors.Join(syscall.Mkfifo(pipe, 0o600), server.Start()); err != nil {
		t.Fatal(err)
	}
	alive, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer alive.Close()
	_, _ = alive.Read(make([]byte, 1))
	_ = server.Process.Kill()
	_ = server.Wait()

	_ = alive.SetReadDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(alive); err != nil {
		t.Errorf("the dialog is still there: %v", err)
	}
}

func TestDialogTextIsData(t *testing.T) {
	const text = `Allow "<img src=x>" $(id) '; exit \n`
	labels := []string{"Deny", "Allow once"}

	if args, stdin := zenity(text, labels); stdin != text || strings.Contains(strings.Join(args, " "), "img") {
		t.Errorf("zenity gets %q and %q", args, stdin)
	}
	if args, _ := kdialog(text, labels); strings.Contains(strings.Join(args, " "), "<img") || strings.Contains(strings.Join(args, " "), `\`) {
		t.Errorf("kdialog gets markup or a backslash: %q", args)
	}
	if args, _ := osascript(text, labels); !slices.Equal(args[1:4], []string{appleScript, "--", text}) {
		t.Errorf("osascript gets %q", args)
	}
	args, stdin := powershell(text, labels)
	data, _ := base64.StdEncoding.DecodeString(stdin)
	if line := strings.Join(args, " "); strings.Contains(line, "img") || strings.Contains(line, `"`) || !strings.Contains(string(data), "$(id)") {
		t.Errorf("powershell gets %q and %s", args, data)
	}
}
