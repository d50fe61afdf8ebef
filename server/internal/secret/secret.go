// Package secret knows which values must not leave the server, and where they may
// be filled: the operator's secrets, and the test passwords and one-time codes that
// plans have used. Package redact does the hiding.
package secret

import (
	"regexp"
	"slices"
	"sync"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/redact"
	"fastbrowser/server/internal/result"
)

const (
	// keptTyped is how many test passwords and one-time codes stay hidden.
	keptTyped = 40
	// shortestHidden keeps a password such as "admin" from blanking out ordinary words.
	shortestHidden = 6
	// codeLasts is how long a one-time code must still be good for. The next is not waited for if its period is unusually long.
	codeLasts, longestCodeWait = 2 * time.Second, 35 * time.Second
)

var passwordWords = regexp.MustCompile(`(?i)\bpass\b|passw|pass(phrase|code)|pwd|\bpin\b|kennwort|mot de passe|contraseña|senha|wachtwoord|парол|パスワード|密码|密碼`)

// Secret is an operator's secret, which may be filled on its origins only.
type Secret struct {
	Name, Value string
	Origins     bridge.Origins
	// Code, if set, gives the one-time code that is filled. Value is then its key.
	Code func(time.Time) string
	// Err says why it could not be read.
	Err error
}

// A Vault is the whole server's. It is safe for concurrent use, and its zero value is empty.
type Vault struct {
	// Read is called once for each tool call.
	Read func() []Secret
	// Typed lists the passwords that pages have shown in their fields.
	Typed func() []string
	// PasswordOrigins, if set, is where a literal value may go into a password field.
	PasswordOrigins *bridge.Origins
	// Log, if set, is told what to hide.
	Log *redact.Writer

	mu     sync.Mutex
	filled []string
}

// A Set is the vault as one call has it.
type Set struct {
	vault *Vault
	all   []Secret
	// current hides all, what was filled, and the passwords in typed.
	current redact.Redactor
	typed   []string
}

// Open reads the operator's secrets, and has the log hide them from now on.
func (v *Vault) Open() *Set {
	s := &Set{vault: v}
	if v.Read != nil {
		s.all = v.Read()
	}
	s.Hide()
	return s
}

// Hide hides, from now on and in every call, values that a step is about to fill.
func (s *Set) Hide(filled ...string) {
	v := s.vault
	v.mu.Lock()
	v.filled = append(slices.DeleteFunc(v.filled, func(old string) bool { return slices.Contains(filled, old) }), filled...)
	v.filled = v.filled[max(0, len(v.filled)-keptTyped):]
	values := slices.Clone(v.filled)
	v.mu.Unlock()

	var names []string
	for _, secret := range s.all {
		values, names = append(values, secret.Value), append(names, secret.Name)
	}
	s.current = redact.New(values, names)
	s.use(s.typedPasswords())
}

// NextCodeAt is when a one-time code can be filled that has not been, and that will last until it is submitted. A site refuses any other.
func (s *Set) NextCodeAt(secret Secret, now time.Time) time.Time {
	s.vault.mu.Lock()
	defer s.vault.mu.Unlock()
	for at := now; at.Sub(now) < longestCodeWait; at = at.Truncate(time.Second).Add(time.Second) {
		if code := secret.Code(at); code == secret.Code(at.Add(codeLasts)) && !slices.Contains(s.vault.filled, code) {
			return at
		}
	}
	return now
}

func (s *Set) typedPasswords() []string {
	if s.vault.Typed == nil {
		return nil
	}
	return s.vault.Typed()
}

func (s *Set) use(typed []string) {
	s.current, s.typed = s.current.WithTyped(typed), typed
	if s.vault.Log != nil {
		s.vault.Log.Use(s.current)
	}
}

// Redactor also hides the passwords that pages have shown by now: a call may learn of more as it goes.
func (s *Set) Redactor() redact.Redactor {
	if typed := s.typedPasswords(); !slices.Equal(typed, s.typed) {
		s.use(typed)
	}
	return s.current
}

// Hidden is the one pass over whatever leaves: a result, a question, an audit line, a request to a model.
func Hidden[T any](s *Set, value T) T { return redact.All(s.Redactor(), value) }

// Text is for text that is about to be cut, measured or searched, which cannot wait for [Hidden].
func (s *Set) Text(text string) string { return s.Redactor().Text(text) }

// URL is Text for an address.
func (s *Set) URL(address string) string { return s.Redactor().URL(address) }

// NamesFor lists the secrets that may be filled on an origin.
func (s *Set) NamesFor(origin string) (names []string) {
	for _, secret := range s.all {
		if secret.Origins.Covers(origin) {
			names = append(names, secret.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Named refuses a secret that is unknown or unreadable.
func (s *Set) Named(name string) (Secret, error) {
	i := slices.IndexFunc(s.all, func(secret Secret) bool { return secret.Name == name })
	switch {
	case i < 0:
		return Secret{}, fault.New(code.Invalid, "There is no secret named %q. An observation lists those for its page; the operator adds them in the config file.", result.Clip(name, 80))
	case s.all[i].Err != nil:
		return Secret{}, fault.New(code.NotEnabled, "The secret %q cannot be read: %v. Ask the operator to mend it.", name, s.all[i].Err)
	}
	return s.all[i], nil
}

// IsValue reports whether text is one of the operator's secrets.
func (s *Set) IsValue(text string) bool {
	return text != "" && slices.ContainsFunc(s.all, func(secret Secret) bool { return secret.Value == text })
}

// TakesPasswords reports whether a literal value may go into a password field anywhere.
func (s *Set) TakesPasswords() bool { return s.vault.PasswordOrigins != nil }

// TakesPasswordsOn is TakesPasswords for one origin.
func (s *Set) TakesPasswordsOn(origin string) bool {
	return s.TakesPasswords() && s.vault.PasswordOrigins.Covers(origin)
}

// NamesPassword guesses from a field's name that it is for a password.
func NamesPassword(name string) bool { return passwordWords.MatchString(name) }

// IsTelling reports whether a password is unusual enough to be hidden wherever it occurs.
func IsTelling(password string) bool {
	return len(password) >= shortestHidden && password != "password"
}
