package pages

import (
	"slices"
	"strings"
	"testing"
)

func TestAQuestionShowsTheFormThatIsSent(t *testing.T) {
	t.Parallel()
	a := newAttended(t)
	const (
		send   = `<button type=button onclick="did('sent')">Send</button>`
		fields = `<label>Subject <input value="Lunch"></label> <label>Card <input value="4111 1111 1111 1111"></label>
			<ul style="border:1px solid"><li id=chip title="Bo <bo@a.test>">Bo<li><input aria-label=Cc style="border:0"></ul>
			<label>To <input id=to value=Marta></label> <label>Text <textarea oninput="window.meddle?.()"></textarea></label>`
		other = `<form><label>Coupon <input value=SPRING></label></form>`
	)
	for name, html := range map[string]string{"in a form": `<form>` + fields + send + `</form>`, "beside it": `<div><form>` + fields + `</form>` + send + `</div>`, "with none": `<div>` + fields + send + `</div>`} {
		t.Run(name, func(t *testing.T) {
			a.show(other+html, "")
			a.answers(func() string { a.chrome.Eval(`chip.title = 'Bo <bo@b.test>'`); return "once" })
			want(t, a.run(t, click("Send", "Did sent")), "stale_target", "not_attempted")
			contains(t, a.lastQuestion(), "`Cc`: `Bo <bo@a.test>`, `To`: `Marta`", "holds:\n- In `Cc`: `Bo <bo@a.test>`\n- In `To`: `Marta`\n- In `Subject`: `Lunch`\n\n")
			lacks(t, a.lastQuestion(), "4111", "SPRING")

			for meddling, questions := range map[string]int{"": 1, "to.value = 'Eve'": 2} {
				a.show(other+html+`<script>meddle = () => { `+meddling+` }</script>`, "")
				a.answers(func() string { return "plan" })
				before := len(a.server.Asked())
				want(t, a.run(t, then(fill("Text", "Yes"), fill("Cc", "Cy"), click("Send", "Did sent"))), "", "verified")
				asked := a.server.Asked()[before:]
				contains(t, asked[0], "Allow plan? Click `Send`", "In `To`: `Marta`")
				if len(asked) != questions || questions == 2 && !strings.Contains(asked[1], "`To`: `Eve`") {
					t.Errorf("with %q, want %d questions: %q", meddling, questions, asked)
				}
			}
		})
	}
}

func TestPlanFollowsItsOwnFocus(t *testing.T) {
	t.Parallel()
	a := newAttended(t)
	a.answers(func() string { return "plan" })
	const (
		day, box   = `<input aria-label=Day>`, `<input oninput="did(value)">`
		tab, enter = `{"action":"press","value":"Tab"}`, `{"action":"fill","focused":true,"value":"x"}`
	)
	for name, test := range map[string]struct {
		html, steps string
		questions   int
	}{
		"in a form":       {`<form>` + day + `<input>` + box + `</form>`, then(tab, tab, enter), 1},
		"in a row":        {`<table><tr><td>` + day + `<td>` + box + `</table>`, then(tab, enter), 1},
		"to the next row": {`<table><tr><td>` + day + `<tr><td>` + box + `</table>`, then(tab, enter), 2},
		"to another form": {`<form>` + day + `</form><form>` + box + `</form>`, then(tab, enter), 2},
		"another key":     {`<form>` + day + box + `</form>`, then(tab, `{"action":"press","value":"x","expect":{"text":"Did x"}}`), 2},
	} {
		t.Run(name, func(t *testing.T) {
			a.show(test.html, "")
			before := len(a.server.Asked())
			want(t, a.run(t, then(fill("Day", "Monday"), test.steps)), "", "verified")
			a.chrome.Want(`[...document.querySelectorAll('input')].at(-1).value`, "x")
			if asked := a.server.Asked()[before:]; len(asked) != test.questions {
				t.Errorf("want %d questions: %q", test.questions, asked)
			}
		})
	}
}

func TestADialogThatSomeoneElseAnswered(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.show(`<button onclick="did(confirm('Really?') ? 'yes' : 'no')">Erase</button> <button onclick="did('other')">OK</button>`, "")
	b.chrome.Send("Page.enable", nil)
	b.run(t, click("Erase", "Really")).WantCompleted()
	b.chrome.Send("Page.handleJavaScriptDialog", map[string]any{"accept": true})
	b.chrome.Until(`document.body.innerText.includes('Did yes')`)
	result := b.run(t, click("OK", "Did other"))
	want(t, result, "stale_target", "not_attempted")
	contains(t, result.Content, `"Really?" was answered with OK by someone else`)

	result = b.run(t, then(click("Erase", "Really"), click("Cancel", "Did no")))
	if result.WantCompleted(); slices.ContainsFunc(result.Observation.Notes, func(note string) bool { return strings.Contains(note, "dialog") }) {
		t.Errorf("a step's own answer is told as another's:\n%s", result.Content)
	}
}
