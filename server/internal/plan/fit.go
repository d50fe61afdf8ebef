package plan

import (
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
)

// fit gives a date or a number the form that its input takes. It is the same value, so a question shows it as it was written.
func (s *stage) fit(action *bridge.Action) error {
	if s.Entry == nil {
		return nil
	}
	text, err := s.TextFor(action.Control)
	if err != nil {
		return fault.New(code.ValueMismatch, "Nothing was filled in %q. %s", action.Control.Label, fault.Sentence(err))
	}
	if wanted := action.Expect.Value; wanted != nil && *wanted == action.Text {
		action.Expect.Value = &text
	}
	action.Text = text
	return nil
}
