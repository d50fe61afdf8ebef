package bridge

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/wire"
)

// chord is one key with its modifiers.
type chord struct {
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

// parseChord reads "Enter" or "Control+a".
func parseChord(text string) (chord, error) {
	var c chord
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
		return c, refuse(code.Invalid, "%.40q is not a key. Give one character or one of %s, after any of Control+, Alt+, Shift+ and Meta+. To type text, use fill.", text, strings.Join(namedKeys[:14], ", "))
	}
	key := strings.ToLower(c.key.Key)
	if command && slices.Contains([]string{"c", "x", "v", "insert"}, key) || c.modifiers&kb.ModifierShift != 0 && (key == "insert" || key == "delete") {
		return c, refuse(code.Invalid, "%.40q would use the clipboard, which is the person's and is never touched. Use fill to enter text, and observe to read it.", text)
	}
	return c, nil
}

func namedKey(name string) kb.Key {
	for _, key := range kb.Keys {
		if key.Key == name && key.Code == name {
			return *key
		}
	}
	return kb.Key{Key: name, Code: name}
}

// chordFor types r. Beyond ASCII, chromedp's table uses runes as stand-ins for special keys.
func chordFor(r rune) chord {
	key, known := kb.Keys[r]
	switch {
	case !known || r >= utf8.RuneSelf:
		return chord{key: kb.Key{Key: string(r), Text: string(r)}}
	case key.Shift:
		return chord{*key, kb.ModifierShift}
	}
	return chord{key: *key}
}

// send puts the text on the key-down alone; a separate char event would double it.
func (c chord) send(s wire.Session) []sentInput {
	down := input.DispatchKeyEventParams{Type: kb.KeyRawDown, Key: c.key.Key, Code: c.key.Code, WindowsVirtualKeyCode: c.key.Windows, Modifiers: c.modifiers.Int64()}
	up := down
	up.Type = kb.KeyUp
	switch shortcut := c.modifiers&^kb.ModifierShift != 0; {
	case !shortcut && c.key.Text != "":
		down.Type, down.Text = kb.KeyDown, c.key.Text
	case c.key.Key == "a" && (c.modifiers == kb.ModifierCtrl || c.modifiers == kb.ModifierMeta):
		down.Commands = []string{"selectAll"} // on macOS the menu does this, not the key
	}
	return []sentInput{wire.Send(s, input.DispatchKeyEvent, down), wire.Send(s, input.DispatchKeyEvent, up)}
}
