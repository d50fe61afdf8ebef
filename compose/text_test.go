package compose_test

import (
	"testing"

	"fastbrowser/compose"
)

func TestComposeTakesOnlyWhatCanBeTheText(t *testing.T) {
	const thank = "Thank Bob for the quick delivery"
	for _, tc := range []struct{ instruction, reply, text, complaint string }{
		{thank, "Thanks, Bob, for the quick delivery", "Thanks, Bob, for the quick delivery", ""},
		{thank, `"Thanks, Bob"`, "Thanks, Bob", ""},
		{thank, `"Thanks" is too small a "word"`, `"Thanks" is too small a "word"`, ""},
		{"Thank Bob, in quotation marks", `"Thanks"`, `"Thanks"`, ""},
		{thank, `" "`, "", "empty"},

		{thank, "thank Bob for the quick delivery.", "", "repeated its prompt"},
		{thank, `"Message"`, "", "repeated its prompt"},
		{thank, "Printer keeps jamming", "", "repeated its prompt"},
		{thank, `{"task": "Answer a question", "field": "Answer"}`, "", "repeated its prompt"},
		{thank, "Field: Message\n\nInstruction: Thank him", "", "repeated its prompt"},
		{"A JSON task", `{"task": "Tidy up"}`, `{"task": "Tidy up"}`, ""},
		{"A JSON task", `{"instruction": "A JSON task"}`, "", "repeated its prompt"},

		{thank, "Thanks, Bob.\n[Your Name]", "", "left a blank"},
		{thank, "Dear [Customer Name], thanks", "", "left a blank"},
		{thank, "Please respond by [Date].", "", "left a blank"},
		{thank, "[Update] See [your order](/orders/1)", "[Update] See [your order](/orders/1)", ""},
		{"A template that greets [Name]", "Hello, [Name]", "Hello, [Name]", ""},
	} {
		model := newModel(t, compose.Settings{BaseURL: serve(t, answering(200, reply(tc.reply, "stop")))})
		text, err := model.Compose(t.Context(), compose.Request{Task: "Answer a supplier", Field: "Message", Instruction: tc.instruction})
		if text != tc.text || (err == nil) != (tc.complaint == "") {
			t.Errorf("%q: Compose = %q, %v", tc.reply, text, err)
		} else if err != nil {
			wantSafeError(t, err, tc.complaint)
		}
	}
}
