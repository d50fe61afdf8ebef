//go:build linux

package approval

import (
	"encoding/base64"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
		"echo Allow site for 30 min":            {Site, false},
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
