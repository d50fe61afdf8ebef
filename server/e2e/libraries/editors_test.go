//go:build libraries

package libraries

import (
	"fmt"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// replacing fills each editor with each text, and wants exactly that in its model.
func replacing(editors []string, texts [][2]string) (scenarios []scenario) {
	for _, editor := range editors {
		for _, text := range texts {
			scenarios = append(scenarios, scenario{editor + " " + text[0], []step{fill(editor, text[1])}, "", fmt.Sprintf("textIn[%q]()", editor), text[1]})
		}
	}
	return scenarios
}

func TestRichTextEditors(t *testing.T) {
	play(t, "rich-text", replacing([]string{"Quill", "Tiptap", "Lexical"}, [][2]string{
		{"replaced", "Crème brûlée <b>& 日本語</b> 🙂"},
		{"blank lines", "Dear all,\n\nfirst\nsecond\n\n\nBye"},
		{"spaces and markup", "- not a list\n  two  spaces\n1. **plain**"},
		{"cleared", ""},
	}))
}

func replace(target, phrase, value string) step { return with(fill(target, value), "replace", phrase) }

func typeIn(target, value string) step { return with(fill(target, value), "action", "type") }

func TestEditingRichText(t *testing.T) {
	var scenarios []scenario
	for _, editor := range []string{"Quill", "Tiptap", "Lexical"} {
		text, bold := fmt.Sprintf("textIn[%q]()", editor), fmt.Sprintf("boldIn(%q)", editor)
		embolden := func(word string) []step {
			return []step{fill(editor, "one two three"), with(fill(editor, word), "action", "highlight"), with(press("Control+b", "state", "changed"), "target", editor)}
		}
		scenarios = append(scenarios,
			scenario{editor + " phrase", []step{fill(editor, "one two\nthree"), fill("Elsewhere", "x"), replace(editor, "two", "2")}, "", text, "one 2\nthree"},
			scenario{editor + " added", []step{fill(editor, "one"), fill("Elsewhere", "x"), typeIn(editor, " two\nthree")}, "", text, "one two\nthree"},
			scenario{editor + " bold word", append(embolden("two"), replace(editor, "one two", "1 two")), "", bold, "two"},
			scenario{editor + " no stray bold", append(embolden("one"), fill(editor, "plain")), "", bold, ""},
		)
	}
	play(t, "rich-text", scenarios)
}

// program is far longer than an editor draws, and invites auto-indent and auto-closing.
func program() string {
	var code strings.Builder
	for i := range 60 {
		fmt.Fprintf(&code, "function step%d(list) {\n  if (list[%[1]d] === \"(\") {\n\treturn { a: ['x', `y`] };\n  }\n\n      // odd indent \n}\n", i)
	}
	return code.String()
}

func codeScenarios(editors ...string) []scenario {
	const old = "const old = [\n  1,\n];\n"
	return append(
		replacing(editors, [][2]string{{"long", program()}, {"unbalanced", "call({ a: ["}, {"cleared", ""}}),
		scenario{"twice", []step{fill("Source", program()), fill("Source", "done()\n")}, "", "textIn.Source()", "done()\n"},
		scenario{"phrase that is not drawn", []step{fill("Source", program()), replace("Source", "step30(", "middle("), typeIn("Source", "end(")}, "", "textIn.Source()", strings.Replace(program(), "step30(", "middle(", 1) + "end("},
		scenario{"rejected", []step{fill("Frozen", "changed")}, mismatch, "textIn.Frozen()", old},
		scenario{"clearing rejected", []step{fill("Frozen", "")}, mismatch, "textIn.Frozen()", old},
	)
}

func TestCodeMirror(t *testing.T) { play(t, "codemirror", codeScenarios("Source")) }

func TestMonaco(t *testing.T) { play(t, "monaco", codeScenarios("Source", "Source in a textarea")) }

func TestReadingCodeEditors(t *testing.T) {
	b := newBench(t)
	const partly = `The editor "Source" draws only some of its lines`
	for _, page := range []string{"codemirror", "monaco"} {
		b.load(page)
		b.chrome.Until(`document.body.innerText.includes('old')`)
		if text := b.server.Observe(rig.M{"view": "text"}).Text; !strings.Contains(text, "const old = [\n  1,\n];") || strings.Contains(text, "scroll") {
			t.Errorf("%s: a short program reads as %q", page, text)
		}
		// A caller is told once, by the first result that it is true of.
		if seen := b.run(t, []step{fill("Source", program())}, "").Content + b.server.Observe(nil).Content; !strings.Contains(seen, partly) {
			t.Errorf("%s: a long program is passed off as whole:\n%s", page, seen)
		}
	}
}
