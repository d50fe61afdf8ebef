package rig

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// Hands stand in for a person who teaches. Their events come through Chrome, so the page trusts them.
type Hands struct{ *Tab }

// pace is the pause after each thing that they do.
const pace = 120 * time.Millisecond

// seek finds the middle of what a selector names, if nothing covers it. After " = " comes the text that it must show.
const seek = `((wanted) => {
	const [selector, text] = wanted.split(' = ');
	const roots = (root) => [root, ...[...root.querySelectorAll('*')].flatMap((el) => el.shadowRoot ? roots(el.shadowRoot) : el.contentDocument ? roots(el.contentDocument) : [])];
	const all = roots(document).flatMap((root) => [...root.querySelectorAll(selector)]);
	const el = all.find((el) => el.checkVisibility({ visibilityProperty: true }) && el.getBoundingClientRect().width && (!text || (el.innerText || el.value || '').trim() === text));
	if (!el || el.disabled || document.readyState !== 'complete' || !document.querySelector('html>div[inert]')) return null;
	el.scrollIntoViewIfNeeded();
	const { x, y, width, height } = el.getBoundingClientRect(), at = { x: x + width / 2, y: y + height / 2 };
	const hit = el.getRootNode().elementFromPoint(at.x, at.y), frame = el.ownerDocument.defaultView.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
	return hit && (el.contains(hit) || hit.contains(el)) ? { x: at.x + frame.x, y: at.y + frame.y } : null;
})(%s)`

// Find waits until the page is being recorded, and the element is there and at rest.
func (h Hands) Find(selector string) (x, y float64) {
	h.t.Helper()
	quoted, _ := json.Marshal(selector)
	var at struct{ X, Y float64 }
	last := ""
	for deadline := time.Now().Add(patience); time.Now().Before(deadline) && !h.t.Failed(); time.Sleep(pace / 3) {
		found, err := h.tryEval(fmt.Sprintf(seek, quoted))
		if err == nil && found == last && found != "null" && json.Unmarshal([]byte(found), &at) == nil {
			return at.X, at.Y
		}
		last = found
	}
	h.t.Errorf("the person cannot find %s", selector)
	return -1, -1
}

// Click clicks each of these in turn.
func (h Hands) Click(selectors ...string) {
	h.t.Helper()
	for _, selector := range selectors {
		h.click(selector, 1)
	}
}

// DoubleClick clicks twice, quickly.
func (h Hands) DoubleClick(selector string) { h.t.Helper(); h.click(selector, 2) }

func (h Hands) click(selector string, times int) {
	h.t.Helper()
	x, y := h.Find(selector)
	h.input("Input.dispatchMouseEvent", M{"type": "mouseMoved", "x": x, "y": y})
	for count := 1; count <= times; count++ {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			h.input("Input.dispatchMouseEvent", M{"type": kind, "x": x, "y": y, "button": "left", "clickCount": count})
		}
	}
	time.Sleep(pace)
}

// input does not mind an event that closes its own tab.
func (h Hands) input(method string, params M) { _, _ = h.TrySend(method, params) }

// Fill clicks a field, and types over what it holds.
func (h Hands) Fill(selector, text string) {
	h.t.Helper()
	h.Click(selector)
	h.input("Input.dispatchKeyEvent", M{"type": "rawKeyDown", "key": "a", "modifiers": 2, "windowsVirtualKeyCode": 65})
	h.input("Input.dispatchKeyEvent", M{"type": "keyUp", "key": "a", "modifiers": 2, "windowsVirtualKeyCode": 65})
	h.Type(text)
}

var namedKeys = map[rune]struct {
	name string
	code int
}{'\b': {"Backspace", 8}, '\t': {"Tab", 9}, '\n': {"Enter", 13}, '\x1b': {"Escape", 27}, '↓': {"ArrowDown", 40}}

// Type presses a key for each character. \b, \t, \n, \x1b and ↓ are Backspace, Tab, Enter, Escape and the arrow.
func (h Hands) Type(text string) {
	for _, char := range text {
		key := M{"key": string(char), "text": string(char)}
		named, isNamed := namedKeys[char]
		if isNamed {
			key = M{"key": named.name, "code": named.name, "windowsVirtualKeyCode": named.code, "text": strings.Repeat("\r", strings.Count(string(char), "\n"))}
		}
		for _, kind := range []string{"keyDown", "keyUp"} {
			key["type"] = kind
			h.input("Input.dispatchKeyEvent", key)
		}
		if isNamed {
			time.Sleep(pace)
		}
	}
	time.Sleep(pace)
}

// Choose takes an option of a native select by typing its label, since its list is no part of the page.
func (h Hands) Choose(selector, label string) {
	h.t.Helper()
	h.Find(selector)
	quoted, _ := json.Marshal(selector)
	h.Eval(fmt.Sprintf("document.querySelector(%s).focus()", quoted))
	h.Type(label)
}
