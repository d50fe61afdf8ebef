package approval

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPrompt(t *testing.T) {
	prompt := Prompt{request: request(
		fill("Demo greeting", "Hello Ada, welcome aboard"),
		Step{Action: "select", Name: "the delivery menu", Described: true, Values: []string{"Express", "Gift wrap"}},
		Step{Action: "fill", Name: "Password", Secret: "shop-password"},
		Step{Action: "double_click", Role: "button", Name: "Edit", Context: "Invoice 17"},
		fill("Essay", strings.Repeat("a", 10_000)),
	)}
	want := `Allow this? Fill textbox "Demo greeting"

- Text: "Hello Ada, welcome aboard"
- Page: "https://shop.example/cart?id=7"
- Task: "Order a mug"

Later steps:

1. Select described as "the delivery menu", choice "Express", "Gift wrap"
2. Fill "Password", secret "shop-password"
3. Double-click button "Edit" in "Invoice 17"
4. Fill textbox "Essay", text "` + strings.Repeat("a", 60) + `" and 9940 more characters (too long to show here: asks again)`
	if diff := cmp.Diff(want, prompt.Text()); diff != "" {
		t.Errorf("Text (-want +got):\n%s", diff)
	}
	if got := prompt.Markdown(); !strings.HasPrefix(got, strings.ReplaceAll(want, `"`, "`")+"\n\nonce: ") {
		t.Errorf("Markdown is not the text in code spans with a legend:\n%s", got)
	}
}

func TestPromptNamesAnotherSiteAndTheDialog(t *testing.T) {
	r := request(click("OK"))
	r.Origin, r.Dialog = "https://shop.ex", "Delete all?"
	text := Prompt{request: r}.Text()
	for _, want := range []string{`- Site: "https://shop.ex"`, `dialog: "Delete all?"`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is missing from:\n%s", want, text)
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "(empty)",
		"Zoë's *best* [mug](x), 日本語":      "`Zoë's *best* [mug](x), 日本語`",
		"a\n- Page: bank":                 "`a\\n- Page: bank`",
		"a` **Deny** `b":                  "`a\\u0060 **Deny** \\u0060b`",
		"pay\u202eyap\u200b\u3164":        "`pay\\u202eyap\\u200b\\u3164`",
		"\x1b[2J\r\u2028\U000e0041":       "`\\u001b[2J\\u000d\\u2028\\U000e0041`",
		" a   b ":                         "`␣a ␣␣b␣`",
		`C:\new`:                          "`C:\\\\new`",
		"e\u0301\u0301\u0301\u0301\u0301": "`e\u0301\u0301\u0301\u0301\\u0301`",
	} {
		if got := codeSpans.quote(text); got != want {
			t.Errorf("quote(%q) = %s, want %s", text, got, want)
		}
	}
}

// FuzzPrompt holds that no text changes the prompt's shape, hides in it, or is
// lost by quoting.
func FuzzPrompt(f *testing.F) {
	for _, seed := range []string{"plain", "a\n\n1. Click", "`` \"", "\u202e\ufe0f\xff", "␣  \\u0020 ", "ß"} {
		f.Add(seed)
	}
	with := func(text string) Prompt {
		step := Step{Action: text, Role: text, Name: text, Context: text, Text: &text, Values: []string{text}, Secret: text}
		return Prompt{request: Request{Task: text, URL: text, Origin: "o" + text, Dialog: text, Step: step, Remaining: []Step{step}}}
	}
	lines := strings.Count(with("x").Markdown(), "\n")

	f.Fuzz(func(t *testing.T, text string) {
		if text == "" {
			return
		}
		shown := with(text).Markdown()
		if got := strings.Count(shown, "\n"); got != lines {
			t.Errorf("%d line breaks, want %d:\n%s", got, lines, shown)
		}
		for line := range strings.SplitSeq(shown, "\n") {
			if strings.Count(line, "`")%2 != 0 || strings.Contains(line, "``") || strings.ContainsFunc(line, invisible) {
				t.Errorf("an open code span or a hidden character in %q", line)
			}
		}
		quoted := strings.ReplaceAll(plainQuotes.quote(text), string(visibleSpace), " ")
		if back, err := strconv.Unquote(quoted); back != text {
			t.Errorf("%s reads back as %q, %v; want %q", quoted, back, err, text)
		}
	})
}
