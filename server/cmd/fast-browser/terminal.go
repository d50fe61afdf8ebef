package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"fastbrowser/approval"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func colourful(file *os.File) bool {
	return isTerminal(file) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// A style is an SGR parameter.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// paint styles text for standard output.
func (s style) paint(text string) string {
	if !colourful(os.Stdout) {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// inert keeps a page's text from steering the terminal.
func inert(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && steersTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func steersTerminal(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// The smallest usual terminal has so many columns, and rows above the choices.
const terminalColumns, questionRows = 80, 17

// A terminal is an [approval.Asker] that reads the answer from the keyboard.
type terminal struct {
	in  *bufio.Reader
	out io.Writer
}

func newTerminal() terminal { return terminal{bufio.NewReader(os.Stdin), os.Stderr} }

func (t terminal) Ask(ctx context.Context, prompt approval.Prompt) (approval.Decision, error) {
	return t.choose(ctx, prompt.Text(), prompt.Choices())
}

// choose takes a decision's name or its initial, and y for the narrowest
// approval. All else denies.
func (t terminal) choose(ctx context.Context, question string, choices []approval.Choice) (approval.Decision, error) {
	// A long question scrolls its first three lines away.
	if head, _, _ := strings.Cut(question, "\n\n"); strings.Count(question, "\n")+len(question)/terminalColumns > questionRows {
		question += "\n\n" + head
	}
	var menu []string
	for _, choice := range choices[1:] {
		menu = append(menu, fmt.Sprintf("[%c] %s", choice.Decision[0], choice.Label))
	}
	fmt.Fprintf(t.out, "\n%s\n\n%s\n[Enter] %s > ", question, strings.Join(menu, "\n"), choices[0].Label)

	line, err := t.readLine(ctx)
	if line = strings.ToLower(line); line == "y" || line == "yes" {
		return choices[1].Decision, nil
	}
	for _, choice := range choices {
		if name := string(choice.Decision); line == name || line == name[:1] {
			return choice.Decision, nil
		}
	}
	return approval.Deny, err
}

// readLine gives an empty line at the end of input. Once ctx has ended, t must
// not be used again: its read cannot be interrupted.
func (t terminal) readLine(ctx context.Context) (string, error) {
	lines := make(chan string, 1)
	go func() {
		line, _ := t.in.ReadString('\n')
		lines <- strings.TrimSpace(line)
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line := <-lines:
		return line, nil
	}
}
