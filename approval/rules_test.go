package approval

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func staked(s Step, stakes Stakes) Step {
	s.Stakes = stakes
	return s
}

func press(role, name, key string) Step {
	return Step{Action: "press", Role: role, Name: name, Text: &key}
}

func TestDrasticWords(t *testing.T) {
	for want, names := range map[bool]string{
		true: "Delete account|PAY NOW|🗑 Remove|De\u00adlete|Ｓｅｎｄ|Move to Trash|Grant access|Konto löschen|Supprimer|Pagar|Excluir conta|" +
			"Invia|Verwijderen|Удалить аккаунт|アカウントを削除する|立即支付|Trash|Move “Hello” to the Trash|Void|Cancel order|Reset password|Merge pull request|" +
			"Overwrite|Reply all|Forward|Stornieren|Weiterleiten|Répondre|上書き保存|Delete merge requests",
		false: "Save|Refresh|Sent|Deleted items|Payments|PayPal|Posts|Sender|Shared with me|Continue|Speichern|保存|Cancel|Reset filters|Merge requests|Replies|Fast forward|Weiter",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if got := click(name).IsDrastic(); got != want {
				t.Errorf("%q: drastic is %t", name, got)
			}
		}
	}
}

func TestDrasticSteps(t *testing.T) {
	warning := Stakes{Heading: "Are you sure", Dialog: "Are you sure The files will be deleted."}
	for name, test := range map[string]struct {
		step Step
		want bool
	}{
		"a button in a warning":        {staked(click("Do it"), warning), true},
		"backing out of it":            {staked(click("Cancel"), warning), false},
		"a Cancel that may mean yes":   {staked(click("Cancel"), Stakes{Dialog: "Cancel and refund the order?"}), true},
		"a page that asks":             {staked(click("Do it"), Stakes{Heading: "Remove 25 clients?"}), true},
		"a yes under a heading":        {staked(click("Yes, I’m sure"), Stakes{Heading: "Delete several"}), true},
		"another button under it":      {staked(click("Help"), Stakes{Heading: "Delete several"}), false},
		"entering text":                {fill("Send to", "Ada"), false},
		"Enter in a payment form":      {staked(press("textbox", "Amount", "Control+Enter"), Stakes{Submit: "Pay"}), true},
		"another key there":            {staked(press("textbox", "Amount", "End"), Stakes{Submit: "Pay"}), false},
		"the Delete key on a row":      {press("row", "Report", "Delete"), true},
		"the Delete key in a field":    {press("textbox", "Title", "Delete"), false},
		"an option":                    {Step{Action: "select", Name: "Action", Values: []string{"Delete selected"}}, true},
		"a link to the bin":            {Step{Action: "click", Role: "link", Name: "Trash"}, false},
		"a drop on the bin":            {Step{Action: "drag", Name: "Report", Text: new("Trash")}, true},
		"text inside a drastic button": {staked(Step{Action: "click", Role: "text", Name: "account"}, Stakes{Unmasked: Wording{Names: []string{"Delete account"}}}), true},
	} {
		if got := test.step.IsDrastic(); got != test.want {
			t.Errorf("%s: drastic is %t", name, got)
		}
	}
}

func TestGrantsAndDrasticSteps(t *testing.T) {
	foundAs := func(at int, stakes Stakes) func(int, *Request) {
		return func(i int, r *Request) {
			if i == at {
				r.Step.Stakes = stakes
			}
		}
	}
	confirms := Stakes{Dialog: "Delete the report?"}
	many := []Step{click("Start"), click("Delete the first report"), click("Delete the second report"), click("Delete the third report"), click("Done")}
	for name, test := range map[string]struct {
		answer Decision
		steps  []Step
		alter  func(int, *Request)
		want   string
	}{
		"plan covers those that it named": {Plan, many, nil, "plan plan denied denied plan"},
		"plan covers their confirmation":  {Plan, []Step{click("More"), click("Delete"), click("OK")}, foundAs(2, confirms), "plan plan plan"},
		"but not one that is a surprise":  {Plan, []Step{click("More"), click("Tidy"), click("OK")}, foundAs(2, confirms), "plan plan denied"},
		"nor a drastic name found later":  {Plan, []Step{click("Delete"), click("×")}, foundAs(1, Stakes{Unmasked: Wording{Names: []string{"Pay"}}}), "plan denied"},
		"routine leaves them out":         {Routine, []Step{click("Pay"), click("Next"), click("Pay"), click("OK")}, foundAs(3, confirms), "routine routine denied denied"},
		"site covers them":                {Site, []Step{click("Next"), click("Pay")}, nil, "site site"},
		"no grant covers a hand-over":     {Site, []Step{click("Next"), {Action: "handover"}}, nil, "site denied"},
		"a hand-over grants nothing":      {Site, []Step{{Action: "handover"}, click("Next")}, nil, "once denied"},
	} {
		if got := strings.Join(walk(t, NewGate(ModeAction).Begin("caller", answers(test.answer)), test.steps, test.alter), " "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestAJobsGrantCoversEveryRow(t *testing.T) {
	written := []Step{fill("Name", "{{name}}"), click("{{button}}"), click("Send")}
	session := NewGate(ModeAction).Begin("caller", answers(Plan))
	inJob := func(i int, r *Request) { r.Job = &Job{Steps: written, Index: i, Rows: 2} }
	got := walk(t, session, []Step{fill("Name", "Ada"), click("Save"), click("Send")}, inJob)
	got = append(got, walk(t, session.Continue(answers()), []Step{fill("Name", "Bo"), click("Delete"), click("Send")}, inJob)...)
	if want := []string{"plan", "plan", "plan", "plan", "denied", "plan"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAJobsThirdLineFitsThoughItsOwnStepIsLong(t *testing.T) {
	written := []Step{{Action: "navigate", Text: new(shop + "/guests/of/the/evening")}, fill("Name", "{{name}}"), fill("Seat", "{{seat}}"), click("Add guest")}
	r := request(written[0])
	r.Job = &Job{Steps: written, Rows: 5}
	p := Prompt{request: r}
	if third := p.third(codeSpans, p.offer()); columns(third) > lineWidth {
		t.Errorf("the third line has %d columns: %s", columns(third), third)
	}
}

func TestRules(t *testing.T) {
	onShop := func(origin string) bool { return origin == shop }
	gate := NewGate(ModeOff, []Rule{
		{Covers: onShop, Actions: []string{"click", "fill"}, Names: []string{"Save", "Transfer*", "Note ?"}, Ruling: RuleAllow},
		{Covers: onShop, Actions: []string{"click"}, Names: []string{"transfer*"}, Ruling: RuleDeny, Reason: "By hand."},
		{Covers: onShop, Drastic: new(true), Ruling: RuleAsk},
		{Covers: func(string) bool { return false }, Ruling: RuleDeny},
	}...)
	for name, test := range map[string]struct {
		step Step
		rule int
		by   string
	}{
		"allowed":                    {click("Save"), 1, "rule"},
		"one character":              {fill("Note 2", "x"), 1, "rule"},
		"a name is matched whole":    {click("Save all"), 0, "off"},
		"allowing is narrow":         {Step{Action: "double_click", Name: "Save"}, 0, "off"},
		"the strictest wins":         {click("Transfer funds"), 2, ""},
		"behind an icon":             {click("➜ TRANSFER"), 2, ""},
		"as a double click":          {Step{Action: "double_click", Name: "Transfer"}, 2, ""},
		"by Enter in its form":       {staked(press("textbox", "Amount", "Enter"), Stakes{Submit: "Transfer"}), 2, ""},
		"asked with approval off":    {click("Delete"), 3, "once"},
		"a hand-over is still asked": {Step{Action: "handover"}, 0, "once"},
	} {
		r := request(test.step)
		by, err := gate.Begin("caller", answers(Once)).Approve(t.Context(), r)
		if by != test.by || gate.RuleFor(r) != test.rule || errors.Is(err, ErrRule) != (test.rule == 2) {
			t.Errorf("%s: by %q and rule %d (%v), want %q and %d", name, by, gate.RuleFor(r), err, test.by, test.rule)
		}
		if test.rule == 2 && !strings.Contains(err.Error(), "(rule 2: By hand)") {
			t.Errorf("%s: the reason is not in %q", name, err)
		}
	}

	unfound := request(click("the blue one"))
	unfound.Unfound = true
	if by := gate.Begin("caller", nil).Standing(unfound); by != "" {
		t.Errorf("a control that may turn out to be denied is allowed by %q", by)
	}
}

func TestARuleBeatsAGrant(t *testing.T) {
	gate := NewGate(ModeAction, Rule{Covers: func(string) bool { return true }, Names: []string{"Export"}, Ruling: RuleAsk})
	for _, grant := range []Decision{Plan, Site} {
		if got := walk(t, gate.Begin("caller", answers(grant)), []Step{click("Next"), click("Export")}, nil); got[1] != "denied" {
			t.Errorf("%s: got %q", grant, got)
		}
	}
}

func TestOneApprovalTurnsEveryPage(t *testing.T) {
	turn := Step{Action: "read", Name: "Next", Limit: 100}
	got := walk(t, NewGate(ModeAction).Begin("caller", answers(Once)), []Step{turn, turn, turn, turn}, func(i int, r *Request) {
		if r.Again = i > 0; i == 3 {
			r.Origin = "https://other.example"
		}
	})
	if want := []string{"once", "once", "once", "denied"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type window struct{ Asker }

func (window) rowsInSight() int { return 13 } // three are left for steps

func TestAGrantEndsWhereTheWindowDoes(t *testing.T) {
	steps := []Step{click("Start"), fill("One", strings.Repeat("x", 80)), click("Two"), click("Three")}
	got := walk(t, NewGate(ModeAction).Begin("caller", window{answers(Plan)}), steps, nil)
	if want := []string{"plan", "plan", "plan", "denied"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}

	// Two questions show a job between them, and then its rows ask no more.
	session := NewGate(ModeAction).Begin("caller", window{answers(Plan, Plan)})
	steps = []Step{click("One"), click("Two"), click("Three"), click("Four")}
	for range 2 {
		if got := walk(t, session, steps, func(i int, r *Request) { r.Job = &Job{Steps: steps, Index: i, Rows: 2} }); slices.Contains(got, "denied") {
			t.Errorf("got %q", got)
		}
	}
}
