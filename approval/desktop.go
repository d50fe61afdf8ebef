package approval

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	dialogTitle = "fast-browser"
	// maxUnscrolled is what fits a small screen, in characters, in a dialog
	// that cannot scroll.
	maxUnscrolled = 2_000
	// A dialog that scrolls fits a small screen, and has room for windowRows beside its legend.
	windowWidth, windowHeight = "860", "600"
	windowRows                = 22

	legend    = "For 30 minutes: Allow routine still asks to delete, pay, send or share. Allow site does not."
	overflows = "SCROLL DOWN: this question goes on below."
)

// Desktop is an [Asker] that shows a native dialog through the system's own
// program: osascript, PowerShell, zenity or kdialog.
//
// The prompt is passed as data, never as part of a script. The program approves
// only by printing the label of a choice, so closing it, or any way it may
// fail, denies.
type Desktop struct{}

// CanAsk returns why no dialog can be shown, or nil.
func (Desktop) CanAsk() error {
	_, _, err := findDialog(runtime.GOOS)
	return err
}

// rowsInSight keeps a plan grant to the steps that show without scrolling.
func (Desktop) rowsInSight() int { return windowRows }

// dialogText puts what the buttons mean under the three lines.
func dialogText(p Prompt) string {
	text := p.Text()
	head, rest, _ := strings.Cut(text, "\n\n")
	if rowsOf(strings.Split(text, "\n")...) > windowRows {
		head += "\n" + overflows
	}
	if !p.isHandover() && p.enquiry == nil {
		head += "\n\n" + legend
	}
	return strings.TrimSpace(head + "\n\n" + rest)
}

// Ask shows p until the person answers or ctx ends.
func (Desktop) Ask(ctx context.Context, p Prompt) (Decision, error) {
	program, path, err := findDialog(runtime.GOOS)
	if err != nil {
		return Deny, err
	}
	text, choices := dialogText(p), p.Choices()
	if !program.scrolls && utf8.RuneCountInString(text) > maxUnscrolled {
		return Deny, fmt.Errorf("%w: the question does not fit the desktop dialog; send fewer steps or less text, or use an MCP client that supports elicitation", ErrUnavailable)
	}
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = choice.Button
	}

	args, stdin := program.invocation(text, labels)
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return !desktopNeeds(entry) })
	cmd.Env = append(cmd.Env, "GTK_OVERLAY_SCROLLING=0") // or nothing shows that there is more
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err = runWhileAlive(cmd)

	if i := slices.Index(labels, strings.TrimSpace(stdout.String())); i >= 0 {
		return choices[i].Decision, nil // zenity exits with 1 for these buttons
	}
	// Status 1 is a closed window, unless no window could be opened.
	exit, exited := errors.AsType[*exec.ExitError](err)
	if err == nil || exited && exit.ExitCode() == 1 && !strings.Contains(stderr.String(), "open display") {
		return Deny, nil
	}
	return Deny, fmt.Errorf("%s could not show a dialog on this desktop (%w)", program.name, err)
}

// runWhileAlive runs cmd, and has it ended if this process dies first, even by
// SIGKILL: a shell waits on a pipe that only this process holds. On Windows the
// dialog's own script watches.
func runWhileAlive(cmd *exec.Cmd) error {
	if runtime.GOOS == "windows" {
		return cmd.Run()
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	watcher := exec.Command("/bin/sh", "-c", `read _; kill "$0"`, strconv.Itoa(cmd.Process.Pid))
	watcher.Env = []string{}
	if _, err := watcher.StdinPipe(); err == nil && watcher.Start() == nil {
		defer func() {
			_ = watcher.Process.Kill()
			_ = watcher.Wait() // it was killed
		}()
	}
	return cmd.Wait()
}

// A dialogProgram knows how to make one program offer labels, the first of
// which denies, and print the chosen one.
type dialogProgram struct {
	name       string
	scrolls    bool
	invocation func(text string, labels []string) (args []string, stdin string)
}

func findDialog(goos string) (program dialogProgram, path string, err error) {
	programs := []dialogProgram{{"zenity", true, zenity}, {"kdialog", false, kdialog}}
	switch {
	case goos == "darwin":
		programs = []dialogProgram{{"osascript", false, osascript}}
	case goos == "windows":
		programs = []dialogProgram{{"powershell", true, powershell}}
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		return dialogProgram{}, "", errors.New("there is no desktop for a dialog (neither DISPLAY nor WAYLAND_DISPLAY is set)")
	}
	for _, program := range programs {
		if path, err := exec.LookPath(program.name); err == nil {
			return program, path, nil
		}
	}
	return dialogProgram{}, "", fmt.Errorf("the desktop dialog needs %s, which is not installed", programs[0].name)
}

// desktopNeeds picks from the environment what a window needs, and so no key.
func desktopNeeds(entry string) bool {
	name, value, _ := strings.Cut(strings.ToUpper(entry), "=")
	return value != "" && slices.Contains([]string{
		"PATH", "HOME", "USER", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "TMPDIR",
		"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "GDK_SCALE", "GTK_THEME",
		"XDG_RUNTIME_DIR", "XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE", "XDG_CONFIG_HOME", "XDG_DATA_DIRS",
		"SYSTEMROOT", "WINDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP",
	}, name)
}

// zenity's text view scrolls and knows no markup. Only extra buttons print their
// label, so its two built-in ones, which keys can trigger, both deny.
func zenity(text string, labels []string) (args []string, stdin string) {
	args = []string{"--text-info", "--title=" + dialogTitle, "--width=" + windowWidth, "--height=" + windowHeight, "--ok-label=" + labels[0], "--cancel-label=Close"}
	for _, label := range labels[1:] {
		args = append(args, "--extra-button="+label)
	}
	return args, text
}

// kdialog guesses whether text is HTML and expands backslashes, so it is given
// HTML without any.
func kdialog(text string, labels []string) (args []string, stdin string) {
	markup := strings.NewReplacer(`\`, "&#92;", "\n", "<br>").Replace(html.EscapeString(text))
	args = []string{"--title", dialogTitle, "--default", labels[0], "--menu", "<qt>" + markup + "</qt>"}
	for _, label := range labels {
		args = append(args, label, label)
	}
	return args, ""
}

// A list, because AppleScript's dialogs have at most three buttons.
const appleScript = `on run argv
	activate
	set labels to rest of argv
	set picked to choose from list labels with title "` + dialogTitle + `" with prompt (item 1 of argv) default items {item 1 of labels}
	if picked is false then return ""
	return item 1 of picked
end run`

func osascript(text string, labels []string) (args []string, stdin string) {
	return append([]string{"-e", appleScript, "--", text}, labels...), ""
}

// The script has no double quote, which Windows command lines would mangle.
const powerShellScript = `$ErrorActionPreference = 'Stop';
Add-Type -AssemblyName System.Windows.Forms;
$in = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String([Console]::In.ReadToEnd())) | ConvertFrom-Json;
$form = New-Object Windows.Forms.Form -Property @{Text = '` + dialogTitle + `'; Width = ` + windowWidth + `; Height = ` + windowHeight + `; TopMost = $true; StartPosition = 'CenterScreen'};
$text = New-Object Windows.Forms.TextBox -Property @{Multiline = $true; ReadOnly = $true; ScrollBars = 'Vertical'; Dock = 'Fill'; TabStop = $false; Text = $in.text};
$row = New-Object Windows.Forms.FlowLayoutPanel -Property @{Dock = 'Bottom'; AutoSize = $true};
foreach ($label in $in.labels) {
$button = New-Object Windows.Forms.Button -Property @{Text = $label; AutoSize = $true};
$button.Add_Click({ $form.Tag = $this.Text; $form.Close() });
$row.Controls.Add($button) };
$form.Controls.AddRange(@($text, $row));
$form.AcceptButton = $row.Controls[0]; $form.CancelButton = $row.Controls[0];
$server = Get-Process -Id $in.server; $watch = New-Object Windows.Forms.Timer -Property @{Interval = 500; Enabled = $true};
$watch.Add_Tick({ if ($server.HasExited) { $form.Close() } });
[void]$form.ShowDialog(); [Console]::Out.Write([string]$form.Tag)`

// powershell gets base64, since it reads standard input in the console's code page.
func powershell(text string, labels []string) (args []string, stdin string) {
	data, _ := json.Marshal(map[string]any{"text": strings.ReplaceAll(text, "\n", "\r\n"), "labels": labels, "server": os.Getpid()}) // strings always encode
	script := strings.ReplaceAll(powerShellScript, "\n", " ")
	return []string{"-NoProfile", "-NonInteractive", "-STA", "-Command", script}, base64.StdEncoding.EncodeToString(data)
}
