package pages

import (
	"fmt"
	"strings"
	"testing"
)

func replace(target, phrase, value string) string {
	return fill(target, value, fmt.Sprintf(`"replace":%q`, phrase))
}

func valued(action, target, value string, more ...string) string {
	return step(action, target, append(more, fmt.Sprintf(`"value":%q`, value))...)
}

func note(html string) string { return `<div id=e contenteditable aria-label=Note>` + html + `</div>` }

func markup(html string) string {
	return fmt.Sprintf(`e.innerHTML.replaceAll('&nbsp;', ' ') == %q`, html)
}

// blockEditor has an editor for each block, and draws a new one a moment after Enter or "# ".
const blockEditor = `<main id=m></main><script>
	const block = (tag) => Object.assign(document.createElement(tag), {contentEditable: true, ariaLabel: 'Block', style: 'white-space:pre-wrap;min-height:1em'});
	m.onkeydown = ({key, target}) => key != 'Enter' || !setTimeout(() => { const next = block('p'); target.after(next); next.focus() }, 5);
	m.oninput = ({target}) => { if (target.textContent == '# ') { const h = block('h2'); target.replaceWith(h); setTimeout(() => h.focus(), 5) } };
	m.append(block('p')); var blocks = () => [...m.children].map((b) => b.localName + ':' + b.textContent).join()</script>`

func TestEditing(t *testing.T) {
	const title = `<input id=a aria-label=Title value="Tea for two">`
	long := strings.Repeat("A line of the page.\n", 2000)
	runPatterns(t, []pattern{
		{name: "a phrase of a long text", steps: replace("Page", "Closed", "Open"), log: "Open", check: `a.value.length == 80015 && a.value.includes('.\nOpen on Monday\nA')`,
			html: `<textarea id=a aria-label=Page oninput="log.push(event.data)">` + long + "Closed on Monday\n" + long + `</textarea>`},
		{name: "a phrase is removed", html: title, steps: replace("Title", " for two", ""), check: `a.value == 'Tea'`},
		{name: "a phrase of an email address", html: `<input id=a type=email aria-label=To value=ann@old.io>`, steps: replace("To", "old", "new"), check: `a.value == 'ann@new.io'`},
		{name: "a phrase that is not there", html: title, steps: replace("Title", "Coffee", "x"), code: "value_mismatch", check: `a.value == 'Tea for two'`},
		{name: "a phrase that is there twice", html: title, steps: replace("Title", "o", "x"), code: "target_ambiguous", check: `a.value == 'Tea for two'`},
		{name: "a card number is not searched", html: `<input aria-label=Card value=4111111111111111>`, steps: replace("Card", "41", "x"), code: "value_mismatch", says: "private"},
		{name: "the result would be too long", html: `<input id=a aria-label=Tag maxlength=4 value=abc>`, steps: replace("Tag", "b", "xyz"), code: "value_mismatch", check: `a.value == 'abc'`},
		{name: "the page changes the rest", steps: replace("Title", "two", "six"), code: "value_mismatch", state: "unverified",
			html: `<input aria-label=Title value="Tea for two" oninput="value = value.slice(4)">`},
		{name: "words that stay keep their formatting", html: note(`<b>Doors</b> open at <i>ten</i> sharp`),
			steps: replace("Note", "Doors open at ten", "Doors close at ten"), check: markup(`<b>Doors</b> close at <i>ten</i> sharp`)},
		{name: "a phrase in indented markup", html: note("\n  <p>\n    It’s   late\n  </p>\n  <p>Go <b>home</b></p>\n"),
			steps: then(replace("Note", "It's late", "It is late"), replace("Note", "home", "out")), check: `e.innerText == 'It is late\n\nGo out' && e.querySelector('b').innerText == 'out'`},
		{name: "a fill takes no formatting from the first word", html: note(`<h2>Menu</h2><p><b>Fish</b> on Friday</p>`),
			steps: fill("Note", "Closed"), check: `e.innerText.trim() == 'Closed' && !e.querySelector('b,h2,span,font')`},

		{name: "type adds at the end", html: title, steps: then(valued("type", "Title", ","), valued("type", "Title", " please")), check: `a.value == 'Tea for two, please'`},
		{name: "type adds at the caret", html: title + `<script>a.focus(); a.setSelectionRange(3, 3)</script>`, steps: valued("type", "Title", "pot"), check: `a.value == 'Teapot for two'`},
		{name: "type removes no selection", html: note(`one two three`), steps: then(valued("highlight", "Note", "two"), valued("type", "Note", "!")), check: markup(`one two! three`)},
		{name: "type into a field that selects itself", html: `<input id=a type=email aria-label=To value=ann@x onfocus="select()">`, steps: valued("type", "To", ".io"), check: `a.value == 'ann@x.io'`},
		{name: "type that is ignored", html: `<input aria-label=Title value=a onbeforeinput="return false">`, steps: valued("type", "Title", "a"), code: "value_mismatch", state: "unverified"},
		{name: "type never presses Enter in a text area", html: `<textarea id=a aria-label=Chat onkeydown="log.push(event.key)">a</textarea>`, steps: valued("type", "Chat", "\nb"), check: `a.value == 'a\nb'`},
		{name: "type presses Enter in an editor", html: note(`<ul><li>Eggs</li></ul>`), steps: valued("type", "Note", "\nMilk\nRye"), check: markup(`<ul><li>Eggs</li><li>Milk</li><li>Rye</li></ul>`)},
		{name: "type follows the caret into new blocks", html: blockEditor, steps: valued("type", "Block", "a\nb\nc"), check: `blocks() == 'p:a,p:b,p:c'`},
		{name: "a shortcut is proven by expect", html: blockEditor, steps: valued("type", "Block", "# Plan\nGo", `"keys":true,"expect":{"text":"Plan"}`), check: `blocks() == 'h2:Plan,p:Go'`},
		{name: "a shortcut is no proof by itself", html: blockEditor, steps: valued("type", "Block", "# Plan", `"keys":true`), code: "value_mismatch", state: "unverified"},
		{name: "typing stays out of a block that was there", steps: valued("type", "First", "ab\ncd"), code: "value_mismatch", state: "unverified", says: "after 3 of 5 characters", check: `b.textContent == 'Mine'`,
			html: `<p contenteditable aria-label=First onkeydown="b.focus(); return false"></p><p id=b contenteditable aria-label=Second>Mine</p>`},
		{name: "a box inside a larger editor", steps: then(fill("Heading", "New"), valued("type", "Heading", "s")), check: `a.textContent + b.textContent == 'NewsBody'`,
			html: `<div contenteditable><h1 id=a role=textbox aria-label=Heading>Old</h1><p id=b>Body</p></div>`},
		{name: "a frame in design mode", html: `<iframe id=f title=Letter src=OTHER></iframe>`, other: `<body onload="document.designMode = 'on'">Dear Sir`,
			steps: replace("Letter", "Sir", "Ann"), says: `textbox "Letter"`, check: `f.contentDocument.body.innerText == 'Dear Ann'`},

		{name: "one word is made bold", html: note(`Mind the gap`), check: markup(`Mind <b>the</b> gap`),
			steps: then(valued("highlight", "Note", "the"), valued("press", "Note", "Control+b", `"expect":{"state":"changed"}`))},
		{name: "highlight in a field", html: title, steps: valued("highlight", "Title", "for"), check: `a.selectionStart == 4 && a.selectionEnd == 7`},
		{name: "highlight on the page", html: `<p>The <i>quick</i> brown fox</p>`, steps: valued("highlight", "", "quick brown"), check: `getSelection() == 'quick brown'`},
		{name: "highlight that the page undoes", html: `<p>Do not copy this</p><script>document.onselectionchange = () => getSelection().empty()</script>`,
			steps: valued("highlight", "", "copy"), code: "value_mismatch", state: "unverified"},
		{name: "a pointer aims at the words", html: `<p onclick="did(document.caretRangeFromPoint(event.x, event.y).startOffset < 5)">Alpha beta gamma delta epsilon</p>`,
			steps: click("Alpha", "Did", `"role":"text"`), log: "true"},

		{name: "a fill ends with a key's release", html: `<input aria-label=Name onkeyup="did(value)">`, steps: fill("Name", "Ada", `"expect":{"text":"Did Ada"}`), log: "Ada"},
		{name: "keys outside ASCII have codes", html: `<input aria-label=Name onkeydown="log.push(event.keyCode + event.code)">`, steps: fill("Name", "Жάé日", `"keys":true`), log: "186Semicolon,65KeyA,69KeyE,229"},
		{name: "Command keys edit", html: title, steps: then(valued("type", "Title", "!"), valued("press", "Title", "Meta+Shift+ArrowLeft", `"expect":{"state":"changed"}`)), check: `a.selectionStart == 0 && a.selectionEnd == 12`},
	})
}

func TestAQuestionShowsWhatIsReplaced(t *testing.T) {
	t.Parallel()
	a := newAttended(t)
	a.show(`<input id=a aria-label=Title value="Tea for two">`, "")
	// While the person decides, the phrase comes to name two places.
	a.answers(func() string { a.chrome.Eval(`a.value = 'two by two'`); return "once" })
	want(t, a.run(t, replace("Title", "two", "six")), "target_ambiguous", "not_attempted")
	contains(t, a.lastQuestion(), "`six` in place of `two`")
	a.chrome.Want("a.value", "two by two")
}
