// Package input turns keys, text and pointer gestures into the events that Chrome takes. It checks nothing
// of the page: whoever sends them must hold a check that has passed.
package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/unicode/norm"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/wire"
)

// Sent is an event that the page has yet to acknowledge.
type Sent = wire.Pending[cdp.Empty]

// Chord is one key with its modifiers.
type Chord struct {
	key       kb.Key
	modifiers kb.Modifier
}

var (
	modifierNames = map[string]kb.Modifier{
		"alt": kb.ModifierAlt, "option": kb.ModifierAlt, "control": kb.ModifierCtrl, "ctrl": kb.ModifierCtrl,
		"meta": kb.ModifierMeta, "cmd": kb.ModifierMeta, "command": kb.ModifierMeta, "shift": kb.ModifierShift,
	}
	keyAliases = map[string]string{
		"esc": "escape", "return": "enter", "del": "delete", "space": " ",
		"up": "arrowup", "down": "arrowdown", "left": "arrowleft", "right": "arrowright",
	}
	namedKeys = strings.Fields("Enter Tab Escape Backspace Delete Insert Home End PageUp PageDown ArrowUp ArrowDown ArrowLeft ArrowRight ContextMenu F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12")
)

// ParseChord reads "Enter" or "Control+a".
func ParseChord(text string) (Chord, error) {
	var c Chord
	name := text
	for {
		prefix, rest, _ := strings.Cut(name, "+")
		modifier, known := modifierNames[strings.ToLower(strings.TrimSpace(prefix))]
		if !known || rest == "" {
			break
		}
		c.modifiers, name = c.modifiers|modifier, strings.TrimSpace(rest)
	}
	if alias, ok := keyAliases[strings.ToLower(name)]; ok {
		name = alias
	}
	command := c.modifiers&(kb.ModifierCtrl|kb.ModifierMeta) != 0
	if r, size := utf8.DecodeRuneInString(name); r != utf8.RuneError && size == len(name) && unicode.IsPrint(r) {
		if c.modifiers&kb.ModifierShift != 0 {
			r = unicode.ToUpper(r)
		} else if command {
			r = unicode.ToLower(r)
		}
		typed := chordFor(r)
		c.key, c.modifiers = typed.key, c.modifiers|typed.modifiers
	} else if i := slices.IndexFunc(namedKeys, func(key string) bool { return strings.EqualFold(key, name) }); i >= 0 {
		c.key = namedKey(namedKeys[i])
	} else {
		return c, refusal.New(code.Invalid, "%.40q is not a key. Give one character or one of %s, after any of Control+, Alt+, Shift+ and Meta+. To type text, use fill.", text, strings.Join(namedKeys[:14], ", "))
	}
	if c.usesClipboard() {
		return c, refusal.New(code.Invalid, "%.40q would use the clipboard, which is the person's and is never touched. Use fill to enter text, and observe to read it.", text)
	}
	return c, nil
}

// usesClipboard goes by key code, as Chrome does: in a Russian layout, Control+с copies too.
func (c Chord) usesClipboard() bool {
	const insertKey, deleteKey = 45, 46
	key := c.key.Windows
	return c.modifiers&(kb.ModifierCtrl|kb.ModifierMeta) != 0 && slices.Contains([]int64{'C', 'X', 'V', insertKey}, key) ||
		c.modifiers&kb.ModifierShift != 0 && (key == insertKey || key == deleteKey)
}

// Named returns a key such as "Escape", with no modifiers.
func Named(name string) Chord { return Chord{key: namedKey(name)} }

// SelectAll returns the chord that selects everything.
func SelectAll(mac bool) Chord {
	if mac {
		return Chord{chordFor('a').key, kb.ModifierMeta}
	}
	return Chord{chordFor('a').key, kb.ModifierCtrl}
}

func namedKey(name string) kb.Key {
	for _, key := range kb.Keys {
		if key.Key == name && key.Code == name {
			return *key
		}
	}
	return kb.Key{Key: name, Code: name}
}

// inputMethodKey is the code of every key while an input method is at work.
const inputMethodKey = 229

// layouts give the letters of Russian and Greek keyboards, over the keys of a US one that are in their place.
var layouts = [][2][]rune{
	{[]rune("ёйцукенгшщзхъфывапролджэячсмитьбю"), []rune("`qwertyuiop[]asdfghjkl;'zxcvbnm,.")},
	{[]rune("ςερτυθιοπασδφγηξκλζχψωβνμ"), []rune("wertyuiopasdfghjklzxcvbnm")},
}

// chordFor types r. A letter outside ASCII has the code of its key, or of its letter without the accent; the rest come as from an input method.
func chordFor(r rune) Chord {
	typed := Chord{key: kb.Key{Windows: inputMethodKey}}
	if key, known := kb.Keys[placeOf(r)]; known {
		if typed.key = *key; key.Shift || unicode.IsUpper(r) {
			typed.modifiers = kb.ModifierShift
		}
	}
	if r >= utf8.RuneSelf {
		typed.key.Key, typed.key.Text = string(r), string(r)
	}
	return typed
}

// placeOf returns the ASCII character on r's key, or -1. Beyond ASCII, chromedp's table uses runes as stand-ins for special keys.
func placeOf(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	plain, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
	for _, letter := range []rune{unicode.ToLower(r), unicode.ToLower(plain)} {
		for _, layout := range layouts {
			if i := slices.Index(layout[0], letter); i >= 0 {
				return layout[1][i]
			}
		}
		if letter < utf8.RuneSelf {
			return letter
		}
	}
	return -1
}

// commands are what macOS, and not the page, makes of these keys with Command. Chrome leaves them to whoever sends the key.
var commands = map[string]string{
	"a": "selectAll", "z": "undo", "Z": "redo", "Backspace": "deleteToBeginningOfLine",
	"ArrowLeft": "moveToLeftEndOfLine", "ArrowRight": "moveToRightEndOfLine",
	"ArrowUp": "moveToBeginningOfDocument", "ArrowDown": "moveToEndOfDocument",
}

func (c Chord) commands() []string {
	command := commands[c.key.Key]
	switch {
	case c.modifiers == kb.ModifierCtrl && c.key.Key == "a":
	case command == "" || c.modifiers&^kb.ModifierShift != kb.ModifierMeta:
		return nil
	case c.modifiers&kb.ModifierShift != 0 && strings.HasPrefix(command, "move"):
		command += "AndModifySelection"
	}
	return []string{command}
}

// Send puts the text on the key-down alone; a separate char event would double it.
func (c Chord) Send(s wire.Session) []Sent {
	down := cdpinput.DispatchKeyEventParams{Type: kb.KeyRawDown, Key: c.key.Key, Code: c.key.Code, WindowsVirtualKeyCode: c.key.Windows, Modifiers: c.modifiers.Int64()}
	up := down
	up.Type = kb.KeyUp
	if down.Commands = c.commands(); c.modifiers&^kb.ModifierShift == 0 && c.key.Text != "" {
		down.Type, down.Text = kb.KeyDown, c.key.Text
	}
	return []Sent{wire.Send(s, cdpinput.DispatchKeyEvent, down), wire.Send(s, cdpinput.DispatchKeyEvent, up)}
}
