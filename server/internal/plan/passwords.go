package plan

import (
	"regexp"
	"slices"
	"sync"
	"time"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/redact"
)

const (
	// keptTyped is how many test passwords and one-time codes stay hidden.
	keptTyped = 40
	// shortestHidden keeps a password such as "admin" from blanking out ordinary words.
	shortestHidden = 6
)

var passwordWords = regexp.MustCompile(`(?i)\bpass\b|passw|pass(phrase|code)|pwd|\bpin\b|kennwort|mot de passe|contraseña|senha|wachtwoord|парол|パスワード|密码|密碼`)

// typedSecrets are the test passwords and one-time codes that plans have filled, which are hidden like secrets.
type typedSecrets struct {
	mu     sync.Mutex
	values []string
}

func (t *typedSecrets) all() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.values)
}

func (t *typedSecrets) add(value string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.values = append(slices.DeleteFunc(t.values, func(old string) bool { return old == value }), value)
	t.values = t.values[max(0, len(t.values)-keptTyped):]
}

func isTelling(password string) bool {
	return len(password) >= shortestHidden && password != "password"
}

// admitSecret decides, once the field is found, whether a step's secret or test password may go there.
func (r *run) admitSecret(s *step, action *bridge.Action) error {
	control := action.Control
	if s.Secret != "" && !s.secret.Origins.Covers(control.Origin) {
		return refuse(code.OriginNotAllowed, "The secret %q is not for %s, so it was not filled. Check that this is the right site.", s.Secret, control.Origin)
	}
	if !s.mayBePassword {
		return nil
	}
	if s.password, action.Secret = control.Password, control.Password; !s.password {
		return nil
	}
	if isTelling(s.text()) {
		r.secrets.hideTyped(s.text())
	}
	if !r.PasswordOrigins.Covers(control.Origin) {
		return refuse(code.Protected, "That is a password field, and --allow-passwords does not name %s. Fill it with secret, or use a handover step.", control.Origin)
	}
	return nil
}

// isPassword reports whether a step's value is kept out of a question. Until its field is found, that is
// a guess. If it proves wrong, a plan grant does not cover the step, whose text was not shown.
func (s *step) isPassword(control *bridge.Control) bool {
	if control != nil && control.Role != "" {
		return s.mayBePassword && control.Password
	}
	return s.mayBePassword && passwordWords.MatchString(s.Target+" "+s.Describe)
}

// taskShown is the task without the passwords that later steps will fill.
func (r *run) taskShown() string {
	var coming []string
	for _, s := range r.steps {
		if s.isPassword(s.control) && isTelling(s.text()) {
			coming = append(coming, s.text())
		}
	}
	return redact.New(coming, nil).Text(r.secrets.redact(r.request.Task))
}

// fillCode gives a step the one-time code of this moment: approval may have taken minutes.
func (r *run) fillCode(s *step, action *bridge.Action) {
	if s.secret.Code != nil {
		action.Text = s.secret.Code(time.Now())
		r.secrets.hideTyped(action.Text)
	}
}
