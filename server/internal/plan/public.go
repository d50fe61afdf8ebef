package plan

import (
	"fmt"
	"math/rand/v2"

	"fastbrowser/bridge"
)

// What the bridge reports, as the agent may see it.

func (c *call) publicError(err error) *Error {
	refusal := refusalOf(err)
	public := &Error{Code: refusal.Code, Message: c.secrets.redact(refusal.Message), Options: c.secrets.redactAll(refusal.Options)}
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
	redact := c.secrets.redact
	shown := Control{
		Role: control.Role, Name: redact(control.Name), Context: redact(control.Context), Hint: redact(control.Hint),
		NameFrom: control.NameFrom, Nth: control.Nth,
		Value: redact(control.Value), State: control.State, Options: c.secrets.redactAll(control.Options), Href: c.secrets.redactURL(control.Href),
	}
	// The other types are plain from the role.
	switch control.InputType {
	case "date", "time", "datetime-local", "month", "week", "color", "file":
		shown.Type = control.InputType
	}
	if control.Password {
		shown.Type = "password"
	}
	return shown
}
