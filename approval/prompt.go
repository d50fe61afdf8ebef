package approval

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// maxShownInput bounds, in characters, the input of the step in question,
	// and again that of all later steps together.
	maxShownInput = 10_000
	// maxShownLabel bounds everything else, such as a name, a URL or the task.
	maxShownLabel = 2_000
	// previewLength is how much is shown of input that does not fit.
	previewLength = 60
)

// A Prompt is one question for the person. Text from the page or the caller is
// always quoted and on one line, so it cannot pass for the prompt's own words.
type Prompt struct {
	request   Request
	wholePlan bool // Once counts as Plan
}

// A Choice is an answer that is worth offering.
type Choice struct {
	Decision Decision
	Label    string // short enough for a button
}

// Choices lists the distinct answers to p, Deny first.
func (p Prompt) Choices() []Choice {
	choices := []Choice{{Deny, "Deny"}}
	if !p.wholePlan || len(p.request.listed()) == 0 {
		choices = append(choices, Choice{Once, "Allow once"})
	}
	if len(p.request.listed()) > 0 {
		choices = append(choices, Choice{Plan, "Allow this plan"})
	}
	return append(choices, Choice{Site, "Allow site for 30 min"})
}

// Text renders p for a terminal or a dialog that offers p's Choices.
func (p Prompt) Text() string { return p.render(plainQuotes) }

// Markdown renders p for an elicitation form that offers all four decisions.
// It reads as well in a client that shows the Markdown source.
func (p Prompt) Markdown() string {
	legend := "once: this action. plan: also the later steps listed, on this site."
	if p.wholePlan {
		legend = "once or plan: this action and the later steps listed, on this site."
	}
	return p.render(codeSpans) + "\n\n" + legend + " site: this site for 30 minutes, except uploads and secrets."
}

func (p Prompt) render(q quoter) string {
	r := p.request
	lines := []string{"Allow this? " + r.Step.headline(q), ""}
	detail := func(label, quoted string) { lines = append(lines, "- "+label+": "+quoted) }

	if input := r.Step.input(q, maxShownInput); input != "" {
		detail(r.Step.inputLabel(), input)
	}
	if r.Step.Replace != "" {
		detail("In place of", q.clipped(r.Step.Replace, maxShownInput))
	}
	if r.Dialog != "" {
		detail("Answers the page's dialog", q.clipped(r.Dialog, maxShownInput))
	}
	if r.URL != "" {
		detail("Page", q.clipped(r.URL, maxShownInput))
	}
	if r.Origin != "" && !strings.HasPrefix(r.URL+"/", r.Origin+"/") {
		detail("Site", q.clipped(r.Origin, maxShownLabel))
	}
	detail("Task", q.clipped(r.Task, maxShownLabel))

	heading := "Later steps:"
	if r.Job != nil {
		heading = fmt.Sprintf("Steps for each of %d rows:", r.Job.Rows)
		detail("Columns", Step{Values: r.Job.Columns}.input(q, maxShownLabel))
		for i, row := range r.Job.First {
			detail(fmt.Sprint("Row ", i+1), Step{Values: row}.input(q, maxShownLabel))
		}
	}
	if steps := r.listed(); len(steps) > 0 {
		lines = append(lines, "", heading, "")
		for i, shown := range shownInFull(steps) {
			lines = append(lines, fmt.Sprintf("%d. %s", i+1, steps[i].summary(q, shown.Action != "")))
		}
	}
	return strings.Join(lines, "\n")
}

// shownInFull returns steps, with the zero Step in place of each one that a
// prompt has to cut short.
func shownInFull(steps []Step) []Step {
	shown := slices.Clone(steps)
	room := maxShownInput
	for i, step := range steps {
		longestLabel := max(utf8.RuneCountInString(step.Name), utf8.RuneCountInString(step.Context))
		if length := step.inputLength(); length <= room && longestLabel <= maxShownLabel {
			room -= length
		} else {
			shown[i] = Step{}
		}
	}
	return shown
}

// headline is the action and its control: Click button "Edit" in "Invoice 17".
func (s Step) headline(q quoter) string {
	action := q.word(strings.ReplaceAll(s.Action, "_", "-"))
	words := []string{strings.ToUpper(action[:1]) + action[1:]}
	if s.Limit > 0 {
		words = append(words, fmt.Sprintf("up to %d rows, turning pages with", s.Limit))
	}
	return strings.Join(slices.Concat(words, s.control(q), s.manner(q)), " ")
}

func (s Step) manner(q quoter) (words []string) {
	if s.Modifiers != "" {
		words = append(words, "holding", q.clipped(s.Modifiers, previewLength))
	}
	if s.Place != "" {
		words = append(words, "at", q.word(s.Place))
	}
	if s.If != "" {
		words = append(words, "if", q.clipped(s.If, maxShownLabel))
	}
	return words
}

func (s Step) control(q quoter) (words []string) {
	if s.Role != "" && !s.Unlabelled {
		words = append(words, q.word(s.Role))
	}
	switch {
	case s.Unlabelled:
		words = append(words, "the unlabelled box beside", q.clipped(s.Name, maxShownLabel))
	case s.Described:
		words = append(words, "described as", q.clipped(s.Name, maxShownLabel))
	case s.Name != "":
		words = append(words, q.clipped(s.Name, maxShownLabel))
	}
	if s.Nth != 0 {
		words = append(words, "("+s.place()+")")
	}
	if s.Context != "" {
		words = append(words, "in", q.clipped(s.Context, maxShownLabel))
	}
	return words
}

// place says which of its twins the control is: "2nd of 3" or, before they are counted, "2nd" or "last".
func (s Step) place() string {
	switch {
	case s.Nth == -1:
		return "last"
	case s.Nth < 0:
		return ordinal(-s.Nth) + " from last"
	case s.Twins == 0:
		return ordinal(s.Nth)
	}
	return fmt.Sprintf("%s of %d", ordinal(s.Nth), s.Twins)
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(n, suffix)
}

// summary is a later step on one line.
func (s Step) summary(q quoter, inFull bool) string {
	line, limit, note := s.headline(q), maxShownInput, ""
	if !inFull {
		limit, note = previewLength, " (too long to show here: asks again)"
	}
	if input := s.input(q, limit); input != "" {
		line += ", " + strings.ToLower(s.inputLabel()) + " " + input
	}
	if s.Replace != "" {
		line += ", in place of " + q.clipped(s.Replace, limit)
	}
	return line + note
}

// input quotes what the step sends, in at most limit characters.
func (s Step) input(q quoter, limit int) string {
	if s.Onto != nil {
		return strings.Join(s.Onto.control(q), " ")
	}
	var parts []string
	if s.Secret != "" {
		parts = append(parts, q.clipped(s.Secret, maxShownLabel))
	}
	for _, text := range s.texts() {
		if limit < 0 {
			break
		}
		parts = append(parts, q.clipped(text, limit))
		limit -= utf8.RuneCountInString(text)
	}
	return strings.Join(parts, ", ")
}

var inputLabels = map[string]string{
	"drag": "Onto", "highlight": "Phrase", "navigate": "To", "press": "Key", "scroll": "Direction", "select": "Choice", "upload": "File",
}

func (s Step) inputLabel() string {
	if s.Secret != "" {
		return "Secret"
	}
	if label, ok := inputLabels[s.Action]; ok {
		return label
	}
	return "Text"
}

func (s Step) texts() []string {
	if s.Text == nil {
		return s.Values
	}
	return append([]string{*s.Text}, s.Values...)
}

func (s Step) inputLength() (characters int) {
	for _, text := range s.texts() {
		characters += utf8.RuneCountInString(text)
	}
	return characters + utf8.RuneCountInString(s.Replace)
}
