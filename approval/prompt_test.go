package approval

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPrompt(t *testing.T) {
	prompt := Prompt{request: request(
		fill("Demo greeting", "Hello Ada, "+strings.Repeat("welcome aboard, ", 5)+"and thanks"),
		Step{Action: "select", Name: "the delivery menu", Described: true, Values: []string{"Express", "Gift wrap"}},
		Step{Action: "fill", Name: "Password", Secret: "shop-password"},
		Step{Action: "double_click", Role: "button", Name: "Edit", Context: "Invoice 17"},
		fill("Essay", strings.Repeat("a", 10_000)),
	)}
	want := `Allow this? Fill text field "Demo greeting"
- On "https://shop.example", text "Hello Ada, welcome aboard, welcome aboa"…
- Plan adds: Double-click "Edit" in "Invoice 17" and 2 other steps

- Page: "https://shop.example/cart?id=7"
- Task: "Order a mug"

Later steps:
1. Choose in what is described as "the delivery menu", choice "Express", "Gift wrap"
2. Fill "Password", secret "shop-password"
3. Double-click button "Edit" in "Invoice 17"
4. Fill text field "Essay", text "aaaaaaaaaaa"… (too long to show: asks again)

- Text: "Hello Ada, welcome aboard, welcome aboard, welcome aboard, welcome aboard, welcome aboard, and thanks"`
	if diff := cmp.Diff(want, prompt.Text()); diff != "" {
		t.Errorf("Text (-want +got):\n%s", diff)
	}
	if got := prompt.Markdown(); got != strings.ReplaceAll(want, `"`, "`") {
		t.Errorf("Markdown is not the text in code spans:\n%s", got)
	}
}

func TestThreeLines(t *testing.T) {
	with := func(r Request, alter func(*Request)) Request {
		alter(&r)
		return r
	}
	notes := slices.Repeat([]Step{fill("Note", "x")}, 7)
	for name, test := range map[string]struct {
		request Request
		want    string
	}{
		"what is at stake": {
			request(Step{Action: "click", Role: "button", Name: "Go", Stakes: Stakes{Heading: "Archive?", Ticked: 25}}),
			`Allow this? Click button "Go"|- On "https://shop.example", with 25 rows ticked, under "Archive?"|- For the task "Order a mug"`,
		},
		"a row, and plain words": {
			request(Step{Action: "select", Role: "combobox", Name: "Size", Values: []string{"L"}, Stakes: Stakes{Row: "Blue mug, £4"}}),
			`Allow this? Choose in dropdown "Size"|- On "https://shop.example", choice "L", in the row "Blue mug, £4"|`,
		},
		"a dialog": {with(request(click("OK")), func(r *Request) { r.Dialog = "Delete all?" }), `|- On "https://shop.example", answering "Delete all?"|`},
		"a key":    {request(Step{Action: "press", Role: "searchbox", Name: "Find", Text: new("Enter")}), `Press "Enter" on search box "Find"|`},
		"a long host keeps its end": {
			with(request(fill("Note", "x")), func(r *Request) { r.Origin = "https://shop.example." + strings.Repeat("a", 60) + ".evil.test" }),
			`aaa.evil.test", text "x"|`,
		},
		"a drastic step comes first": {
			request(click("Start"), append(notes, click("Delete account"), click("OK"))...),
			`Allow plan? Click "Delete account", Click "OK" and 7 other steps|- First: Click button "Start"|- On "https://shop.example"`,
		},
		"repeats are counted": {request(click("Start"), click("Remove"), click("Remove")), `Allow plan? Click "Remove" (2 times)|`},
		"the last submit heads a plan that signs in": {
			request(fill("User", "ada"), click("Log in"), fill("Title", "x"), click("Create"), click("Home")),
			`Allow plan? Click "Create", Click "Log in", Fill "Title", Click "Home"|- First: Fill text field "User"|- On "https://shop.example", text "ada"`,
		},
		"a drastic step beats a later submit":   {request(fill("A", "x"), click("Pay"), fill("B", "y"), click("Save")), `Allow plan? Click "Pay", `},
		"a drastic step keeps its own question": {request(click("Pay"), click("Delete")), `Allow this? Click button "Pay"|`},
		"so does a secret":                      {with(request(fill("Key", "x"), click("Pay")), func(r *Request) { r.Sensitive = true }), `Allow this? Fill`},
		"only looking around":                   {request(click("Orders"), click("Open")), `Allow this? Click button "Orders"|`},
		"recipients": {
			with(request(click("Send")), func(r *Request) {
				r.Form = []Field{{Name: "From", Value: "me@a.test"}, {Name: "To", Value: "Bo"}, {Name: "Copy", Value: "cy@b.test"}}
			}),
			`|- On "https://shop.example", "To": "Bo", "Copy": "cy@b.test"|`,
		},
		"a name from the markup": {
			request(Step{Action: "fill", Role: "textbox", Name: "rule_targetFolder[0][]", Hinted: true, Text: new("x")}),
			`Fill text field with no label, marked "rule target Folder"|`,
		},
		"ticks behind a harmless dialog": {
			request(Step{Action: "click", Role: "button", Name: "Add", Stakes: Stakes{Dialog: "New folder", Ticked: 1}}),
			`|- On "https://shop.example", answering "New folder"|`,
		},
		"a job": {
			with(request(fill("Name", "Ada")), func(r *Request) { r.Job = &Job{Steps: []Step{fill("Name", "{{name}}"), click("Send")}, Rows: 30} }),
			`|- Plan adds 30 rows of: Fill "Name", Click "Send"`,
		},
		"turning pages": {request(Step{Action: "read", Role: "link", Name: "Next", Limit: 500}), `Read up to 500 rows, clicking link "Next"|`},
		"a hand-over":   {request(Step{Action: "handover", Text: new("Sign in")}, click("Pay")), `Your turn in the browser: "Sign in"|- On "https://shop.example", which is not`},
	} {
		t.Run(name, func(t *testing.T) {
			lines := strings.Split(Prompt{request: test.request}.Text(), "\n")[:3]
			if got := strings.Join(lines, "|"); !strings.Contains(got, test.want) {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestFormPutsRecipientsFirstAndLeavesNoneOut(t *testing.T) {
	form := slices.Concat(slices.Repeat([]Field{{Name: "Note", Value: "ask ada@a.test if the mugs have come by then"}}, 12), []Field{{Name: "Total", Value: "12.50"}, {Name: "Bcc", Value: "Bo"}})
	lines := formLines(plainQuotes, form)
	if len(lines) != 14 || lines[1] != `- In "Bcc": "Bo"` || lines[2] != `- In "Total": "12.50"` || lines[13] != "- And 2 more fields" {
		t.Errorf("got %q", lines)
	}
	if lines := formLines(plainQuotes, slices.Repeat([]Field{{Name: "", Value: "bo@a.test"}}, 20)); len(lines) != 21 {
		t.Errorf("got %q", lines)
	}
}

func TestPromptNamesAnotherSite(t *testing.T) {
	r := request(click("OK"))
	r.Origin = "https://shop.ex"
	if text := (Prompt{request: r}).Text(); !strings.Contains(text, `- On "https://shop.ex"`) {
		t.Errorf("the site is missing from:\n%s", text)
	}
}

func TestOrdinaryWritingIsNotEscaped(t *testing.T) {
	for _, text := range []string{"山田\u3000太郎", "葛\U000e0100飾", "می\u200cخواهم", "❤\ufe0f 1\ufe0f\u20e3", "👩\u200d💻 🏳\ufe0f\u200d🌈", "12\u00a0€"} {
		if got := plainQuotes.quote(text); got != `"`+text+`"` {
			t.Errorf("%+q is shown as %s", text, got)
		}
	}
	for _, text := range []string{"pa\u200cy", "pay\ufe0f", "山\u3000\u3000田", "❤\ufe0f\ufe0f", "می\u200c\u200cخ", "a\u3000"} {
		if got := plainQuotes.quote(text); !strings.Contains(got, `\u`) {
			t.Errorf("%+q hides something in %s", text, got)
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

// FuzzPrompt holds that no text adds a line, widens one of the first three, hides
// in the prompt, or is lost by quoting.
func FuzzPrompt(f *testing.F) {
	for _, seed := range []string{"plain", "a\n\n1. Click", "`` \"", "\u202e\ufe0f\xff", "␣  \\u0020 ", "ß", strings.Repeat("削除 👩\u200d💻", 40), "delete"} {
		f.Add(seed)
	}
	ours := regexp.MustCompile(`^(Allow (this|plan)\? |The form now holds:$|- [A-Z]|Later steps:$|[12]\. |$)`)

	f.Fuzz(func(t *testing.T, text string) {
		if text == "" {
			return
		}
		step := Step{
			Action: text, Role: text, Name: text, Context: text, Nth: 122, Twins: 1000, Text: &text, Values: []string{text}, Secret: text,
			Replace: text, Modifiers: text, Place: text, If: text, Stakes: Stakes{Heading: text, Row: text, Ticked: 1000},
		}
		shown := Prompt{request: Request{Task: text, URL: text, Origin: "o" + text, Dialog: text, Form: []Field{{Name: text, Value: text}, {Name: "To", Value: text}}, Step: step, Remaining: []Step{step, click(text)}}}.Markdown()
		for n, line := range strings.Split(shown, "\n") {
			if !ours.MatchString(line) || n < 3 && (line == "" || columns(line) > lineWidth) {
				t.Errorf("line %d is out of shape: %q", n+1, line)
			}
			if strings.Count(line, "`")%2 != 0 || strings.Contains(line, "``") {
				t.Errorf("an open code span in %q", line)
			}
			for i, r := range line {
				if invisible(r) && !isOrdinary(line, i) {
					t.Errorf("a hidden character in %q", line)
				}
			}
		}
		quoted := strings.ReplaceAll(plainQuotes.quote(text), string(visibleSpace), " ")
		if back, err := strconv.Unquote(quoted); back != text {
			t.Errorf("%s reads back as %q, %v; want %q", quoted, back, err, text)
		}
	})
}

func TestOnlyAnswersThatDifferAreOffered(t *testing.T) {
	for want, prompt := range map[string]Prompt{
		"deny once plan routine site": {request: request(click("Next"), click("Save"))},
		"deny plan routine site":      {request: request(click("Next"), click("Save")), wholePlan: true},
		"deny once routine site":      {request: request(click("Save"), Step{Action: "wait"}), wholePlan: true},
		"deny once":                   {request: request(Step{Action: "handover"}, click("Save"))},
	} {
		var got []string
		for _, choice := range prompt.Choices() {
			got = append(got, string(choice.Decision))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
