package plan

import (
	"slices"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/redact"
)

// Secret is an operator's secret, which may be filled on its origins only.
type Secret struct {
	Name, Value string
	Origins     bridge.Origins
	// Code, if set, gives the one-time code that is filled. Value is then its key.
	Code func(time.Time) string
	// Err says why it could not be read.
	Err error
}

// secrets fills them, and keeps them out of everything that is shown.
type secrets struct {
	browser *bridge.Browser
	log     *redact.Writer
	all     []Secret
	filled  *typedSecrets
	// current hides all, and the passwords in typed.
	current redact.Redactor
	typed   []string
}

// newSecrets reads the operator's secrets, and has the log hide them from now on.
func (c *Controller) newSecrets() *secrets {
	s := &secrets{browser: c.Browser, log: c.LogOutput, filled: &c.filled}
	if c.Secrets != nil {
		s.all = c.Secrets()
	}
	s.compile()
	return s
}

// hideTyped hides, from now on, a value that a step is about to fill.
func (s *secrets) hideTyped(value string) {
	s.filled.add(value)
	s.compile()
}

func (s *secrets) compile() {
	var names []string
	values := s.filled.all()
	for _, secret := range s.all {
		values, names = append(values, secret.Value), append(names, secret.Name)
	}
	s.current = redact.New(values, names)
	s.use(s.typedPasswords())
}

func (s *secrets) typedPasswords() []string {
	if s.browser == nil {
		return nil
	}
	return s.browser.TypedPasswords()
}

func (s *secrets) use(typed []string) {
	s.current, s.typed = s.current.WithTyped(typed), typed
	if s.log != nil {
		s.log.Use(s.current)
	}
}

// redactor also hides the passwords that pages have shown by now: a call may learn of more as it goes.
func (s *secrets) redactor() redact.Redactor {
	if typed := s.typedPasswords(); !slices.Equal(typed, s.typed) {
		s.use(typed)
	}
	return s.current
}

// hidden is the one pass over whatever leaves: a result, a question, an audit line, a request to a model.
func hidden[T any](s *secrets, value T) T { return redact.All(s.redactor(), value) }

// These three are for text that is about to be cut, measured or searched, which cannot wait for that pass.

func (s *secrets) redact(text string) string { return s.redactor().Text(text) }

func (s *secrets) redactAll(texts []string) []string { return hidden(s, texts) }

func (s *secrets) redactURL(address string) string { return s.redactor().URL(address) }

func (s *secrets) namesFor(origin string) (names []string) {
	for _, secret := range s.all {
		if secret.Origins.Covers(origin) {
			names = append(names, secret.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (s *secrets) named(name string) (Secret, error) {
	i := slices.IndexFunc(s.all, func(secret Secret) bool { return secret.Name == name })
	switch {
	case i < 0:
		return Secret{}, refuse(code.Invalid, "There is no secret named %q. An observation lists those for its page; the operator adds them in the config file.", clip(name, 80))
	case s.all[i].Err != nil:
		return Secret{}, refuse(code.NotEnabled, "The secret %q cannot be read: %v. Ask the operator to mend it.", name, s.all[i].Err)
	}
	return s.all[i], nil
}
