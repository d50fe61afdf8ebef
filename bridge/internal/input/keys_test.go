package input

import (
	"errors"
	"strings"
	"testing"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"

	"github.com/chromedp/chromedp/kb"
)

var chords = map[string]struct {
	key       string
	modifiers kb.Modifier
}{
	"Enter": {"Enter", 0}, "return": {"Enter", 0}, "ESC": {"Escape", 0}, "down": {"ArrowDown", 0}, "F12": {"F12", 0},
	"Space": {" ", 0}, " ": {" ", 0}, "+": {"+", kb.ModifierShift}, "é": {"é", 0}, "v": {"v", 0}, "A": {"A", kb.ModifierShift},
	"Control+A": {"a", kb.ModifierCtrl}, "cmd + k": {"k", kb.ModifierMeta}, "Shift+Tab": {"Tab", kb.ModifierShift},
	"Ctrl+Shift+p": {"P", kb.ModifierCtrl | kb.ModifierShift}, "Control++": {"+", kb.ModifierCtrl | kb.ModifierShift},
}

var refusedChords = map[string][]string{
	"is not a key": {"", "Hello", "Control", "Control+", "Hyper+a", "a+b", "F13", "\n", "\x16", "\xff", "Paste", strings.Repeat("Alt+", 2000)},
	"clipboard":    {"Control+c", "Control+V", "Meta+x", "Ctrl+Shift+v", "Ctrl+Alt+v", "Shift+Insert", "Control+Insert", "Shift+Del", "Control+с", "Meta+ω"},
}

func TestParseChord(t *testing.T) {
	for text, want := range chords {
		if got, err := ParseChord(text); err != nil || got.key.Key != want.key || got.modifiers != want.modifiers {
			t.Errorf("%q is %q with %v, %v; want %v", text, got.key.Key, got.modifiers, err, want)
		}
	}
	for want, texts := range refusedChords {
		for _, text := range texts {
			if _, err := ParseChord(text); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 400 {
				t.Errorf("%.40q gives %.400v, want a short refusal with %q", text, err, want)
			}
		}
	}
}

func FuzzChord(f *testing.F) {
	for text := range chords {
		f.Add(text)
	}
	for _, text := range refusedChords["clipboard"] {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := ParseChord(text)
		if refused, ok := errors.AsType[*refusal.Error](err); ok && refused.Code == code.Invalid {
			return
		}
		// Chrome finds shortcuts by key code.
		const insertKey, deleteKey = 45, 46
		code, command := c.key.Windows, c.modifiers&(kb.ModifierCtrl|kb.ModifierMeta) != 0
		clipboard := command && (code == 'C' || code == 'X' || code == 'V' || code == insertKey) || c.modifiers&kb.ModifierShift != 0 && (code == insertKey || code == deleteKey)
		if err != nil || c.key.Key == "" || clipboard {
			t.Fatalf("%q is %+v, %v", text, c, err)
		}
	})
}
