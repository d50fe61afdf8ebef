package plan

import (
	"fmt"
	"math/rand/v2"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/audit"
)

// What the bridge reports, as the agent may see it.

// reply is the only way out for a run's result.
func (r *run) reply() Reply { return hidden(r.secrets, r.result).reply() }

// audit is the only way into the audit log.
func (c *call) audit(entry audit.Entry) error {
	if c.Audit == nil {
		return nil
	}
	return c.Audit.Write(hidden(c.secrets, entry))
}

func (c *call) publicError(err error) *Error {
	refusal := refusalOf(err)
	public := &Error{Code: refusal.Code, Message: refusal.Message, Options: refusal.Options}
	for _, candidate := range refusal.Candidates {
		shown := c.publicControl(candidate)
		shown.Ref, shown.Options = c.newRef(), nil
		c.memory.keepRef(shown.Ref, candidate)
		public.Candidates = append(public.Candidates, shown)
	}
	return public
}

// refPrefix keeps a ref from before a restart from naming some other control.
var refPrefix = fmt.Sprintf("r%c%c", 'a'+rand.N(26), 'a'+rand.N(26))

func (c *call) newRef() string { return fmt.Sprint(refPrefix, c.lastRef.Add(1)) }

func (c *call) publicControl(control bridge.Control) Control {
	shown := Control{
		Role: control.Role, Name: control.Name, Context: control.Context, Hint: control.Hint,
		NameFrom: control.NameFrom, Nth: control.Nth, Alike: control.Alike,
		Value: control.Value, State: control.State, Options: control.Options, Href: control.Href,
	}
	// The other types are plain from the role.
	switch control.InputType {
	case "date", "time", "datetime-local", "month", "week", "color", "file":
		shown.Type = control.InputType
	}
	if control.Password {
		shown.Type = "password"
	}
	return hidden(c.secrets, shown) // now, since it is measured against the budget
}
