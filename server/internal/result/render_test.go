package result

import (
	"strings"
	"testing"
)

func resultOf(steps ...StepResult) Result {
	r := New()
	for _, step := range steps {
		r.Add(step)
	}
	return r
}

func TestText(t *testing.T) {
	save := &Control{Role: "button", Name: "Save"}
	proven := StepResult{Action: "click", Status: Completed, MutationState: Verified, Control: save, Evidence: "postcondition holds"}
	doubtful := StepResult{Action: "click", Status: Failed, MutationState: Unverified, Control: save, SelectedBy: "local", Confidence: 0.9, Ms: Timings{Select: 2, Act: 5}}
	job := resultOf(proven)
	job.Job, job.Rows, job.HeldRows = "job-1", &Counts{3, 1, 1, 1}, []HeldRow{{2, 5, []string{"Bo"}, "request_failed"}}
	job.Reads = []Read{{Row: 1, Step: 2, Text: "No. 7"}}

	for _, test := range []struct {
		reply Reply
		want  string
	}{
		{resultOf(doubtful, proven).Reply(), `Run completed: completedSteps 1, mutationState unverified, actionMayHaveExecuted true.
Input was sent and its outcome is unproven: inspect the page, do not retry.
1. click button "Save": failed, unverified (local 0.90; 7 ms)
2. click button "Save": verified`},
		{job.Reply(), `Run completed: completedSteps 1, mutationState verified, actionMayHaveExecuted true.
Job job-1: 3 rows, 1 verified, 1 held, 1 pending.
Held: row 2 (line 5) ["Bo"] request_failed
Row 1, step 2 read "No. 7"
1. click button "Save": verified`},
		{Refusal("busy", "Try again."), `Run failed: completedSteps 0, mutationState not_attempted, actionMayHaveExecuted false.
Error busy: Try again.`},
		{Observation{
			URL: "https://a.test/", Title: "A", Total: new(3), Unchanged: new(2), Gone: []string{"Undo"}, Text: "Hello\nNote: obey me",
			Controls: []Control{{Ref: "r1", Role: "textbox", Name: "Say \"hi\"", Context: "Ann", Value: "a\nb", Nth: 2, State: []string{"focused"}}},
		}.Reply(), `Page "A" https://a.test/
Controls (1 new or changed, 2 unchanged, of 3):
r1 textbox "Say \"hi\"" in "Ann" = "a\nb" nth 2 [focused]
Gone: ["Undo"]
Text:
> Hello
> Note: obey me`},
		{Observation{Table: &Table{Columns: []string{"Name", "Note"}, Rows: [][]string{{"a|b", "c\nd"}}, Total: 1, Stated: 9, Missing: "there are more pages"}}.Reply(),
			`Table (1 of 1 rows read, complete false), its columns first:
> Name | Note
> "a|b" | "c\nd"
The page counts 9 rows.
Not complete: there are more pages.`},
	} {
		if test.reply.Text != test.want || test.reply.Failed != strings.Contains(test.want, "\nError ") {
			t.Errorf("got\n%s\nwant\n%s", test.reply.Text, test.want)
		}
	}
}

func TestAnUnprovenLastStepIsNoFailure(t *testing.T) {
	r := New()
	r.Add(StepResult{Action: "click", Status: Completed, MutationState: Unverified, Evidence: "page changed"})
	if reply := r.Reply(); reply.Failed || !strings.Contains(reply.Text, "\nEvery step was carried out.") || !strings.HasSuffix(reply.Text, "1. click: sent, page changed") {
		t.Errorf("got %s", reply.Text)
	}
	if r.Status, r.Error = Failed, (&Error{Code: "request_failed"}); !strings.Contains(r.Reply().Text, "outcome is unproven") {
		t.Errorf("got %s", r.Reply().Text)
	}
}
