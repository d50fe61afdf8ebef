package approval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const (
	// maxShownInput bounds, in characters, the input of the step in question,
	// and again that of all later steps together.
	maxShownInput = 10_000
	// maxShownLabel bounds everything else, such as a name or the task.
	maxShownLabel = 2_000

	// question and firstStep lead the present step's line: the first of the three, or else the second.
	question, firstStep = "Allow this? ", "- First: "
)

// A Prompt is one question for the person. Text from the page or the caller is
// always quoted and on one line, so it cannot pass for the prompt's own words.
//
// Its first three lines, of at most 76 columns each, are enough to decide on,
// because some clients show no more. The rest gives every exact value.
type Prompt struct {
	request   Request
	wholePlan bool // Once counts as Plan
	rule      rule // the one that has it asked, if any
	// rows is how many the asker shows without scrolling; 0 is any number.
	rows int
	// enquiry, if set, is asked in place of the request.
	enquiry *enquiry
}

// A Choice is an answer that is worth offering.
type Choice struct {
	Decision Decision
	Label    string // for a form or a terminal
	Button   string // the same, short enough for a button
}

// Choices lists the distinct answers to p, Deny first. A [Decision] that is left out is still accepted.
func (p Prompt) Choices() []Choice {
	if p.enquiry != nil {
		return p.enquiry.choices
	} else if p.isHandover() {
		return []Choice{{Deny, "Cancel", "Cancel"}, {Once, "I have done it", "I have done it"}}
	}
	choices := []Choice{{Deny, "Deny", "Deny"}}
	if !p.wholePlan || !p.hasLaterSteps() {
		once := Choice{Once, "Allow once", "Allow once"}
		if p.weightiest(p.offer()) >= 0 {
			once.Label = "Allow once: only the first step"
		}
		choices = append(choices, once)
	}
	if p.hasLaterSteps() {
		choices = append(choices, Choice{Plan, "Allow this plan, on this site", "Allow this plan"})
	}
	return append(choices,
		Choice{Routine, "Allow site for 30 min, but ask to delete, pay, send or share", "Allow routine"},
		Choice{Site, "Allow site for 30 min, even to delete, pay, send or share", "Allow site"})
}

// Text renders p for a terminal or a dialog that offers p's Choices.
func (p Prompt) Text() string { return p.render(plainQuotes) }

// Markdown renders p for an elicitation form that offers p's Choices.
// It reads as well in a client that shows the Markdown source.
func (p Prompt) Markdown() string { return p.render(codeSpans) }

func (p Prompt) isHandover() bool { return p.request.Step.verb().handsOver }

func (p Prompt) hasLaterSteps() bool {
	return !p.isHandover() && slices.ContainsFunc(p.request.listed(), Step.isGrantable)
}

func (p Prompt) render(q quoter) string {
	if p.enquiry != nil {
		return strings.Join(p.enquiry.lines(q), "\n")
	}
	o := p.offer()
	head, details := p.head(q, o), p.details(q)
	slices.SortStableFunc(details, func(a, b string) int { return cmp.Compare(rowsOf(a), rowsOf(b)) })
	long := slices.IndexFunc(details, func(detail string) bool { return rowsOf(detail) > 1 })
	if long < 0 {
		long = len(details)
	}

	// What is long comes last, so that it pushes nothing else out of sight.
	blocks := [][]string{head, formLines(q, p.request.Form), details[:long], p.steps(q, o), details[long:]}
	var text []string
	for _, block := range blocks {
		if len(block) > 0 {
			text = append(text, strings.Join(block, "\n"))
		}
	}
	return strings.Join(text, "\n\n")
}

// opening is the two lines of the present step.
func (p Prompt) opening(q quoter, lead string) (first, second string) {
	s := p.request.step()
	what, where := say(cmp.Or(p.warning(), lead)).and(s.headline()), p.site().and(s.labelledInput())
	switch stakes, recipients := s.atStake(), p.request.recipients(); {
	case p.isHandover():
		what, where = say("Your turn in the browser:").and(s.input()), where.and(say(", which is not read meanwhile"))
	case len(recipients) > 0 && (s.IsDrastic() && s.Stakes.Dialog == "" || columns(where.and(recipients).whole(q, lineWidth)) <= lineWidth):
		where = where.and(recipients)
	case len(s.labelledInput()) == 0 || columns(where.and(stakes).whole(q, lineWidth)) <= lineWidth:
		where = where.and(stakes)
	}
	return what.fitted(q, lineWidth), fitSecond(q, where)
}

// warning, if there is one, begins the first line.
func (p Prompt) warning() string {
	switch r := p.request; {
	case r.MayRepeat:
		return "Sent before, so this may be a repeat. Allow? "
	case r.Doubt:
		return "This may be another record. Allow? "
	case r.From != "":
		return "This was read on another site. Allow? "
	case r.Job != nil && r.Job.Repeats > 0:
		return "Enters " + counted(r.Job.Repeats, "row") + " again. Allow? "
	case r.Exposed:
		return "Not a password field. Allow? "
	}
	return ""
}

func (p Prompt) third(q quoter, o offer) string {
	switch {
	case p.isHandover():
		return "- Answer when you have done it, within 5 minutes"
	case p.hasLaterSteps():
		return p.planLine(q, o)
	}
	return p.taskLine().fitted(q, lineWidth)
}

// taskLine is the third line when a plan grant would add nothing.
func (p Prompt) taskLine() line { return quote("- For the task ", p.request.Task) }

// site begins the second line.
func (p Prompt) site() line {
	if p.request.Origin == "" {
		return say("- In the browser")
	}
	return line{{words: "- On ", text: p.request.Origin, quoted: true, keepEnd: true}}
}

// fitSecond gives the site its room before the rest.
func fitSecond(q quoter, second line) string {
	const siteWidth = 40
	if len(second) == 1 {
		return second.fitted(q, lineWidth)
	}
	return say(second[:1].narrowed(q, siteWidth)).and(second[1:]).fitted(q, lineWidth)
}

// details has a line for each exact value that the first lines do not give whole.
func (p Prompt) details(q quoter) (lines []string) {
	first, second := p.opening(q, question)
	r, s := p.request, p.request.step()
	add := func(label string, l line, limit int) {
		if text := l.whole(q, limit); !strings.Contains(first+second, text) {
			lines = append(lines, "- "+strings.ToUpper(label[:1])+label[1:]+":"+text)
		}
	}
	addText := func(label, text string, limit int) {
		if text != "" {
			add(label, quote(" ", text), limit)
		}
	}
	if !s.verb().leads || s.Name+s.Role != "" {
		add("step", say(" ").and(s.headline()), maxShownLabel)
	}
	add(s.inputLabel(), s.input(), maxShownInput)
	addText("dialog", s.Stakes.Dialog, maxShownInput)
	addText("row", s.Stakes.Row, maxShownLabel)
	if !strings.Contains(s.Stakes.Dialog, s.Stakes.Heading) {
		addText("under", s.Stakes.Heading, maxShownLabel)
	}
	if s.Stakes.Ticked > 0 {
		add("with", say(" "+counted(s.Stakes.Ticked, "row")+" ticked"), 0)
	}
	if s.presses("enter") {
		addText("submits with", s.Stakes.Submit, maxShownLabel)
	}
	if s.Text == nil || r.URL != *s.Text {
		addText("page", r.URL, maxShownInput)
	}
	if !strings.HasPrefix(r.URL+"/", r.Origin+"/") {
		addText("site", r.Origin, maxShownLabel)
	}
	if p.hasLaterSteps() || p.isHandover() || columns(p.taskLine().whole(q, lineWidth)) > lineWidth {
		addText("task", r.Task, maxShownLabel)
	}
	if p.rule.Ruling == RuleAsk {
		add("asked by", say(fmt.Sprintf(" rule %d", p.rule.number)), 0)
		addText("its reason", p.rule.Reason, maxShownLabel)
	}
	addText("read on", r.From, maxShownLabel)
	if r.Doubt {
		lines = append(lines, "- The row's cell is only part of a longer text on the page")
	}
	if r.Job != nil {
		lines = append(lines, "- Columns:"+quoteAll(r.Job.Columns).whole(q, maxShownLabel))
		for i, row := range r.Job.First {
			lines = append(lines, fmt.Sprintf("- Row %d:%s", i+1, quoteAll(row).whole(q, maxShownLabel)))
		}
		lines = append(lines, r.Job.Lesson.details(q)...)
		addText("sheet", r.Job.Sheet, maxShownLabel)
		addText("locale", r.Job.Locale, maxShownLabel)
		if len(r.Job.LeftOut) > 0 {
			lines = append(lines, "- Left out: "+strings.Join(r.Job.LeftOut, "; "))
		}
		if r.Job.Skipped > 0 {
			lines = append(lines, "- Skipped, as another job has them: "+counted(r.Job.Skipped, "row"))
		}
		if r.Job.Restores {
			lines = append(lines, "- A skipped field is put back if it has an earlier row's input")
		}
	}
	return lines
}

func (p Prompt) steps(q quoter, o offer) []string {
	if len(o) == 0 || p.isHandover() {
		return nil
	}
	lines := []string{"Later steps:"}
	if job := p.request.Job; job != nil {
		lines[0] = fmt.Sprintf("Steps for each of %s (after a rejected one, leave its page unsaved):", counted(job.Rows, "row"))
	}
	leftOut := 0
	for i, e := range o {
		if p.rows > 0 && !e.inFull {
			leftOut++
		} else {
			lines = append(lines, fmt.Sprintf("%d. %s", i+1, e.listing(q)))
		}
	}
	if leftOut > 0 {
		lines = append(lines, fmt.Sprintf("There is no room here for %s, which will ask again.", counted(leftOut, "other step")))
	}
	return lines
}

// step is r's step, with a JavaScript dialog among its stakes.
func (r Request) step() Step {
	s := r.Step
	s.Stakes.Dialog = cmp.Or(r.Dialog, s.Stakes.Dialog)
	return s
}
