package input

import (
	"strings"
	"unicode"
	"unicode/utf8"

	cdpinput "github.com/chromedp/cdproto/input"

	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/wire"
)

// Keystroke is one key, or one insertion of text.
type Keystroke struct {
	Send func(wire.Session) []Sent
	// Text is what it types, and After what the page must see to before it.
	Text  string
	After script.Key
}

// Backspace deletes what is selected.
var Backspace = Keystroke{Send: Named("Backspace").Send}

// Insertion is followed by a key's release, which the guard gives.
func Insertion(text string) Keystroke {
	return Keystroke{Text: text, Send: func(s wire.Session) []Sent {
		return []Sent{wire.Send(s, cdpinput.InsertText, cdpinput.InsertTextParams{Text: text})}
	}}
}

func keyFor(r rune) Keystroke {
	if unicode.IsControl(r) {
		return Insertion(string(r)) // never Enter or Tab, which act
	}
	return Keystroke{Send: chordFor(r).Send, Text: string(r)}
}

// KeysFor types text whole or key by key, with or without Enter between its lines.
func KeysFor(text string, byKey, enter bool) (keys []Keystroke) {
	lines := []string{text}
	if enter {
		lines = strings.Split(text, "\n")
	}
	for i, line := range lines {
		if i > 0 {
			keys = append(keys, Keystroke{Send: Named("Enter").Send, Text: "\n"})
		}
		if byKey {
			for _, r := range line {
				keys = append(keys, keyFor(r))
			}
		} else if line != "" {
			keys = append(keys, Insertion(line))
		}
	}
	for i := 1; enter && i < len(keys); i++ {
		keys[i].After.Settle = keys[i-1].Text == "\n" || keys[i].Text == "\n" || endsShortcut(keys[:i])
	}
	return keys
}

// endsShortcut is true after the space in such as "## " or "1. ", which an editor may make a new block of.
func endsShortcut(keys []Keystroke) bool {
	n := len(keys)
	return n > 1 && keys[n-1].Text == " " && strings.ContainsAny(keys[n-2].Text, "#*+->.)]`")
}

// KeysForBoxes types a code that has a box for each character.
func KeysForBoxes(text string) []Keystroke {
	keys := KeysFor(text, true, false)
	for i := range keys {
		keys[i].After.Box = i
	}
	return keys
}

// CharactersIn counts what the keys type.
func CharactersIn(keys []Keystroke) (n int) {
	for _, key := range keys {
		n += utf8.RuneCountInString(key.Text)
	}
	return n
}
