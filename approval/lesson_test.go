package approval

import (
	"context"
	"errors"
	"strings"
	"testing"
)

// A tutor gives one answer to everything, and keeps the questions.
type tutor struct {
	answer Decision
	asked  []string
}

func (t *tutor) Ask(_ context.Context, p Prompt) (Decision, error) {
	t.asked = append(t.asked, p.Text())
	return t.answer, nil
}

func TestNothingAnswersTheQuestionsOfALesson(t *testing.T) {
	const origin = "https://club.example"
	anywhere := func(string) bool { return true }
	step := Step{Action: "click", Name: "Save"}
	for name, gate := range map[string]*Gate{"off": NewGate(ModeOff), "a rule": NewGate(ModeAction, Rule{Ruling: RuleAllow, Covers: anywhere}), "a grant": NewGate(ModeAction)} {
		gate.grantSite("caller", origin, Site)
		person := &tutor{answer: Once}
		session := gate.Begin("caller", person)
		err := session.AskToShow(t.Context(), Showing{Origin: origin, Columns: []string{"Name"}, Cells: []string{"Ann\n- On another site"}})
		for range 2 {
			_, refusal := session.Approve(t.Context(), Request{Origin: origin, Step: step, Job: &Job{Steps: []Step{step}, Lesson: &Lesson{Unused: []string{"Town"}}}})
			err = errors.Join(err, refusal)
		}
		if err != nil || len(person.asked) != 2 || strings.Contains(person.asked[0], "\n- On another") || !strings.Contains(person.asked[1], `not entered: "Town"`) {
			t.Errorf("with %s: %v after %q", name, err, person.asked)
		}
	}
	if err := NewGate(ModeOff, Rule{Ruling: RuleDeny, Covers: anywhere}).Begin("caller", &tutor{answer: Once}).AskToShow(t.Context(), Showing{Origin: origin}); !errors.Is(err, ErrRule) {
		t.Errorf("a rule that denies gave %v", err)
	}
}

func TestOnlyAReadingsNumberSettlesADoubt(t *testing.T) {
	doubt := Doubt{Field: "Town", Value: "York", Readings: []Reading{{Column: "Home"}, {Column: "Work"}}}
	for answer, want := range map[Decision]int{"1": 0, "2": 1, "3": -1, Plan: -1, Deny: -1} {
		if got, err := NewGate(ModeOff).Begin("caller", &tutor{answer: answer}).AskWhich(t.Context(), doubt); got != want || errors.Is(err, ErrDenied) != (want < 0) {
			t.Errorf("%q gave %d, %v", answer, got, err)
		}
	}
}
