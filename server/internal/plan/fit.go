package plan

import (
	"fmt"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/fault"
)

// fit gives a date or a number the form that its input takes. It is the same value, so a question shows it as it was written.
func (s *stage) fit(action *bridge.Action) error {
	if s.Entry == nil {
		return nil
	}
	text, err := s.TextFor(action.Control)
	if err != nil {
		return fault.Between(fmt.Sprintf("Nothing was filled in %q. ", action.Control.Label), fault.Invalid(err), "")
	}
	if wanted := action.Expect.Value; wanted != nil && *wanted == action.Text {
		action.Expect.Value = &text
	}
	action.Text = text
	return nil
}
