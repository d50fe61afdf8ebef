package selection_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"fastbrowser/selection"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var profile = []selection.Candidate{
	{Role: "textbox", Name: "Demo greeting"},
	{Role: "textbox", Name: "Display name"},
	{Role: "textbox", Name: "Website"},
}

func ask(description string, candidates []selection.Candidate) selection.Request {
	return selection.Request{
		Task:    "Update my profile",
		Origin:  "https://example.com",
		Queries: []selection.Query{{Action: "fill", Description: description, Candidates: candidates}},
	}
}

func pickOne(t testing.TB, s selection.Selector, req selection.Request) selection.Pick {
	t.Helper()
	resp, err := s.Select(t.Context(), req)
	if err != nil || len(resp.Picks) != 1 {
		t.Fatalf("Select = %+v, %v; want one pick", resp, err)
	}
	return resp.Picks[0]
}

// rows is a table of n twins.
func rows(n int) []selection.Candidate {
	candidates := make([]selection.Candidate, n)
	for i := range candidates {
		candidates[i] = selection.Candidate{Role: "textbox", Name: "Note", Context: fmt.Sprintf("Invoice %d Acme Ltd due 4 March $120.00 Overdue", i+1000)}
	}
	return candidates
}

func TestLocalAnswersEachQuery(t *testing.T) {
	resp, err := selection.Local().Select(t.Context(), selection.Request{Queries: []selection.Query{
		{Action: "fill", Description: "the box for my public name", Candidates: profile},
		{Action: "fill", Description: "credit card number", Candidates: profile},
		{Action: "fill", Description: "the note box", Candidates: rows(2)},
		{Action: "fill", Description: "anything"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	want := []selection.Pick{
		{Index: 1, Confidence: 0.95, Ranked: []int{1, 2, 0}},
		{Index: -1, Ranked: []int{0, 1, 2}},
		{Index: -1, Ambiguous: true, Ranked: []int{0, 1}},
		{Index: -1, Ranked: []int{}},
	}
	if diff := cmp.Diff(want, resp.Picks); diff != "" {
		t.Error(diff)
	}
}

func TestLocalFindsOneRowInTenThousand(t *testing.T) {
	if got := pickOne(t, selection.Local(), ask("the note for invoice 9876", rows(10_000))); got.Index != 8876 {
		t.Errorf("picked %+v", got)
	}
}

func TestLocalStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := selection.Local().Select(ctx, ask("name", profile)); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

func TestRankPutsNearMissesFirst(t *testing.T) {
	candidates := []selection.Candidate{{Name: "Help"}, {Name: "Delete draft"}, {Name: "Edit", Context: "Invoice 170"}, {Name: "Edit", Context: "Invoice 17"}, {Name: "Continue"}}
	for description, want := range map[string]int{"Remove account": 1, "Contineu": 4, "pay invoice 17": 3, "Delete": 1, "Contin": 4} {
		if got := selection.Rank(description, candidates, 2); len(got) != 2 || got[0] != want {
			t.Errorf("Rank(%q) = %v, want %d first", description, got, want)
		}
	}
}

// Whatever the words, a pick depends on neither order nor luck, and a ranking is a ranking.
func TestLocalProperties(t *testing.T) {
	word := rapid.OneOf(
		rapid.SampledFrom([]string{"save", "the", "not", "to", "from", "delete", "invoice", "17", "new", "name", "button", "link", "open", "(", ",", "add", "cart", "on", "A", "保存"}),
		rapid.String(),
	)
	text := rapid.Custom(func(t *rapid.T) (s string) {
		for _, w := range rapid.SliceOfN(word, 0, 4).Draw(t, "words") {
			s += w + " "
		}
		return s
	})
	candidate := rapid.Custom(func(t *rapid.T) selection.Candidate {
		role := rapid.SampledFrom([]string{"button", "link", "textbox", "checkbox", ""}).Draw(t, "role")
		return selection.Candidate{Role: role, Name: text.Draw(t, "name"), Context: text.Draw(t, "context"), Placeholder: text.Draw(t, "placeholder")}
	})
	rapid.Check(t, func(r *rapid.T) {
		description, candidates := text.Draw(r, "description"), rapid.SliceOfN(candidate, 0, 6).Draw(r, "candidates")
		pick := func(candidates []selection.Candidate) int {
			return pickOne(t, selection.Local(), ask(description, candidates)).Index
		}
		picked := pick(candidates)
		reversed := slices.Clone(candidates)
		slices.Reverse(reversed)
		if again := pick(reversed); (picked < 0) != (again < 0) || picked >= 0 && candidates[picked] != reversed[again] {
			r.Errorf("picked %d, but %d of the same list reversed", picked, again)
		}
		if twin := pick(slices.Concat(candidates, candidates)); twin >= 0 {
			r.Errorf("picked %d, which has an identical twin", twin)
		}
		limit := rapid.IntRange(-1, 8).Draw(r, "limit")
		ranked := selection.Rank(description, candidates, limit)
		if distinct := slices.Compact(slices.Sorted(slices.Values(ranked))); len(distinct) != max(0, min(limit, len(candidates))) {
			r.Errorf("Rank with limit %d = %v", limit, ranked)
		}
	})
}

func BenchmarkLocal1000(b *testing.B) {
	verbs := []string{"Edit", "Delete", "Download PDF of", "Share", "Open"}
	mixed := rows(1000)
	for i := range mixed {
		mixed[i].Role, mixed[i].Name = "button", fmt.Sprintf("%s report %d", verbs[i%len(verbs)], i/len(verbs))
	}
	for _, bench := range []struct {
		name string
		req  selection.Request
		want int
	}{
		{"distinct", ask("the button to remove report 150", mixed), 751},
		{"twins", ask("the note for invoice 1500", rows(1000)), 500},
		{"wordy", ask("the box in the table where I write a note for the customer on invoice 1500", rows(1000)), 500},
		{"misspelt", ask("the note for invocie 1500", rows(1000)), 500},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got := pickOne(b, selection.Local(), bench.req); got.Index != bench.want {
					b.Fatalf("picked %+v", got)
				}
			}
		})
	}
}
