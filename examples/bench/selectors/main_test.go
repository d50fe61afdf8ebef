package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"fastbrowser/selection"
)

func mustLoad(t *testing.T) []page {
	t.Helper()
	pages, err := loadPages()
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestSetTestsSelectorsAndNotExactNames(t *testing.T) {
	pages := mustLoad(t)
	if findable, unfindable := countCases(pages); len(pages) < 15 || findable+unfindable < 300 || 3*unfindable < findable {
		t.Errorf("%d pages, with %d cases to find and %d to refuse", len(pages), findable, unfindable)
	}
	for _, p := range pages {
		for _, c := range p.cases {
			if c.want != mustRefuse && strings.EqualFold(c.Description, c.Candidates[c.want].Name) {
				t.Errorf("%s: %q is an exact name, which no selector is asked about", p.name, c.Description)
			}
		}
	}
}

func TestAThirdOfTheSetIsHeldBack(t *testing.T) {
	cases := map[bool]int{}
	for _, p := range mustLoad(t) {
		cases[p.heldBack] += len(p.cases)
	}
	if 2*cases[true] < cases[false] {
		t.Errorf("%d cases are held back, and %d are for tuning", cases[true], cases[false])
	}
}

// Held-back pages are left out: a failing test would show what must not be tuned to.
func TestLocalMakesNoNewMistakeOnTheTuningPages(t *testing.T) {
	trials, err := trialsOf(mustLoad(t), []string{"tuning"})
	if err != nil {
		t.Fatal(err)
	}
	// With his row gone, "the role of Bob Smith" finds the row that says "reports to Bob Smith".
	known := map[string]int{"answer removed": 1}
	for _, trial := range trials {
		var mistakes strings.Builder
		got, err := measure(t.Context(), selection.Local(), trial.pages, &mistakes)
		if err != nil || got.wrong > known[trial.pass] || got.found < 4*got.missed {
			t.Errorf("%s: %d found, %d wrong, %d abstained, error %v:\n%s", trial.pass, got.found, got.wrong, got.missed, err, &mistakes)
		}
	}
}

func TestPassesCrowdAPageOrTakeItsAnswerAway(t *testing.T) {
	p, err := parsePage("test", "task: t\nbutton | A; B\n--\nclick | b | B\nclick | c | -\n")
	if err != nil {
		t.Fatal(err)
	}
	trials, err := trialsOf([]page{p}, []string{"tuning"})
	if err != nil {
		t.Fatal(err)
	}
	if c := trials[1].pages[0].cases[0]; len(c.Candidates) != 202 || c.Candidates[c.want].Name != "B" {
		t.Errorf("the crowded page has %d controls, and the answer %+v", len(c.Candidates), c.Candidates[c.want])
	}
	if left := trials[2].pages[0].cases; len(left) != 1 || left[0].want != mustRefuse || len(left[0].Candidates) != 1 || left[0].Candidates[0].Name != "A" {
		t.Errorf("without the answer: %+v", left)
	}
}

// firstOne always picks the first candidate, unless told to abstain.
type firstOne struct{}

func (firstOne) Name() string { return "first" }

func (firstOne) Select(_ context.Context, req selection.Request) (selection.Response, error) {
	pick := selection.Pick{}
	if req.Queries[0].Description == "abstain" {
		pick.Index = -1
	}
	return selection.Response{Picks: []selection.Pick{pick}, InputTokens: 2}, nil
}

func TestMeasureTellsOutcomesApart(t *testing.T) {
	p, err := parsePage("test", "task: t\nbutton | A\nbutton | B\n--\nclick | a | A\nclick | b | B\nclick | c | -\nclick | abstain | B\nclick | abstain | -\n")
	if err != nil {
		t.Fatal(err)
	}
	got, err := measure(t.Context(), firstOne{}, []page{p}, io.Discard)
	if err != nil || [...]int{got.found, got.wrong, got.missed, got.refused, got.inputTokens} != [...]int{1, 2, 1, 1, 10} {
		t.Errorf("measure = %+v, %v", got, err)
	}
}

func TestRunReportsOnlyWhatItMeasured(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	env := map[string]string{"TYPESAFE_BASE_URL": server.URL}

	var out strings.Builder
	err := run(t.Context(), "tuning", func(name string) string { return env[name] }, &out, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "jev was not measured") || requests.Load() != 1 {
		t.Errorf("error = %v after %d requests", err, requests.Load())
	}
	if text := out.String(); !strings.Contains(text, "\nlocal ") || strings.Contains(text, "\njev") || !strings.Contains(text, "llm: not measured") {
		t.Errorf("printed:\n%s", text)
	}
}
