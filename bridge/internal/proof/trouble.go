package proof

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/bridge/internal/refusal"
)

// Signs of trouble: a new error message, a field that is newly invalid, a dialog that asks, and a sign-in page.

// Sign is something that may say that all is not well. It mirrors page/types.d.ts.
type Sign struct {
	Kind string `json:"kind"`
	// Lines are what it says or, of a field, its name.
	Lines []string `json:"lines"`
	// Marked is false of a text that the page has merely written.
	Marked bool `json:"marked"`
}

// The kinds of sign. A plain message may turn out to be an error by its words.
const (
	signPlain    = "plain"
	signSuccess  = "success"
	signWarning  = "warning"
	signError    = "error"
	signInvalid  = "invalid"
	signQuestion = "question"
	signSignIn   = "sign-in"
)

// DialogSign is what a JavaScript dialog is. One that can be cancelled asks.
func DialogSign(message string, asks bool) Sign {
	if asks {
		return Sign{signQuestion, []string{message}, true}
	}
	return Sign{signPlain, []string{message}, true}
}

// failure has the ways in which a message says that something went wrong, where neither its markup nor its colour does.
var failure = regexp.MustCompile(`(^|[.!:] )(errors?|fehler|erreur|errore|erro|fout|ошибка|sorry|oops)($|[^\pL])|エラー|错误|失败|失敗|실패|` +
	`\b(an error|went wrong|could ?n[o']t|can ?n[o']t|can't|unable to|failed|rejected|denied|invalid|is required|must be|too many requests|` +
	`(was|were|is|has) ?n[o']t (been )?(saved|sent|added|created|stored|updated|deleted|valid)|not (saved|sent|added|created|stored|allowed)|` +
	`already (exists?|(been )?taken|in use|registered|listed)|duplicate of|session (has )?expired)\b|` +
	`fehlgeschlagen|konnten? nicht|nicht gespeichert|ungültig|existiert bereits|bereits (vorhanden|vergeben)|` +
	`a échoué|impossible d|existe déjà|no se (pudo|ha podido)|ya existe|não foi possível|já existe|mislukt|не удалось|уже существует`)

// noFailure is a count of none, as in "12 imported, 0 failed".
var noFailure = regexp.MustCompile(`\b(0|no|without) (errors?|failed|invalid|rejected)\b|(errors?|failed|invalid|rejected): ?0\b`)

func saysFailure(folded string) bool {
	return failure.MatchString(noFailure.ReplaceAllString(folded, ""))
}

func (s Sign) text() string { return strings.Join(s.Lines, " ") }

func (s Sign) isMessage() bool {
	return s.Kind == signPlain || s.Kind == signSuccess || s.Kind == signWarning || s.Kind == signError
}

func (s Sign) String() string {
	switch s.Kind {
	case signSignIn:
		return "The page asks for a sign-in."
	case signInvalid:
		return fmt.Sprintf("The field %s is marked invalid.", quote(s.text()))
	case signQuestion:
		return fmt.Sprintf("The page asks %s.", quote(s.text()))
	}
	return fmt.Sprintf("The page says %s.", quote(s.text()))
}

// newSigns are those that the page did not show before the input, or not as often.
func newSigns(before, now Reading) (signs []Sign) {
	if !before.Baseline.known {
		return nil
	}
	old := slices.Clone(before.Baseline.signs)
	for _, s := range now.signs {
		isSame := func(o Sign) bool {
			return o.Kind == signSignIn && s.Kind == signSignIn || o.isMessage() == s.isMessage() && o.text() == s.text()
		}
		if i := slices.IndexFunc(old, isSame); i >= 0 {
			old = slices.Delete(old, i, i+1)
			continue
		}
		if (s.Kind == signPlain || s.Kind == signWarning) && saysFailure(now.Activity.typed.without(s.text())) {
			s.Kind = signError
		}
		signs = append(signs, s)
	}
	return signs
}

// troubles are the new signs that bode ill, the most telling first. An error that has come and gone is among them.
func (t trial) troubles() []Sign {
	order := []string{signSignIn, signError, signQuestion, signInvalid, signWarning}
	if t.before.Baseline.elsewhere || t.now.Popup {
		order = order[:1]
	}
	signs := slices.DeleteFunc(append(newSigns(t.before, t.now), t.now.passedErrors...), func(s Sign) bool { return !slices.Contains(order, s.Kind) })
	slices.SortStableFunc(signs, func(a, b Sign) int { return cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind)) })
	return signs
}

// trouble is the most telling of them.
func (t trial) trouble() (Sign, bool) {
	if signs := t.troubles(); len(signs) > 0 {
		return signs[0], true
	}
	return Sign{}, false
}

// onSignIn is true of a page that asks for a password, or whose address says that it will, when the step began on neither.
func (t trial) onSignIn() bool {
	from := t.before.Baseline
	if !from.known || t.now.Popup || isAboutSigningIn(from.url) {
		return false
	}
	s, found := t.trouble()
	return found && s.Kind == signSignIn || signingIn.MatchString(pathOf(t.now.URL))
}

// outsideTrouble leaves out the lines that have the expected text only because the plan typed it, and the page objects to it.
func (t trial) outsideTrouble(lines []string) []string {
	typed := t.now.Activity.typed
	if len(lines) == 0 || !typed.spells(t.Text) {
		return lines
	}
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return objects.MatchString(typed.without(line)) })
	for _, s := range t.troubles() {
		for _, said := range s.Lines {
			if i := slices.IndexFunc(lines, NewPhrase(said).IsIn); i >= 0 && s.Kind != signInvalid && NewPhrase(t.Text).IsIn(said) {
				lines = slices.Delete(lines, i, i+1)
			}
		}
	}
	return lines
}

// objects is failure for any line at all, which may be a record with a state such as "Failed".
var objects = regexp.MustCompile(`^\W*(error|fehler|erreur)\W.*\pL|could ?n[o']t|can ?not be|unable to|failed to|already (exists?|(been )?taken|in use|registered|listed)|is (invalid|not valid)|konnte nicht|existiert bereits|existe déjà|ya existe`)

// isExpected is true of a sign that the step asks for, by words of its own.
func (t trial) isExpected(s Sign) bool {
	if s.Kind == signSignIn {
		return t.ControlName() != "" && NewPhrase(t.ControlName()).IsIn(s.text())
	}
	if t.Text == "" || t.now.Activity.typed.spells(t.Text) {
		return false
	}
	// One word of an error, such as "saved", is more likely the hoped-for news.
	return slices.ContainsFunc(s.Lines, func(line string) bool {
		return NewPhrase(t.Text).IsIn(line) && (s.Kind == signQuestion || saysFailure(fold(t.Text)) || len(strings.Fields(t.Text)) > 1 && !saysFailure(fold(line)) || 2*len(t.Text) >= len(line))
	})
}

// gainsaid knows that a site may answer 200 and say no in the page. Before a form is sent, its errors may yet be mended.
func (t trial) gainsaid() Verdict {
	signs, writes := t.troubles(), t.writes()
	wrote := len(writes) > 0 && (t.Submits || t.Last)
	if t.onSignIn() {
		if reason := t.unprovenBySignIn(wrote && !t.meansToSignIn(signs)); reason != "" {
			return t.notMet("%s", reason).finalIf(t.Sent && t.now.IsAtRest())
		}
	}
	// What an input merely opens may have red words of its own. A form that it leaves with errors is no outcome.
	isWeak := t.isWeaklyInferred()
	if !t.EndsRow && (!wrote && !isWeak || slices.ContainsFunc(signs, t.isExpected)) {
		return Verdict{}
	}
	for _, s := range signs {
		if s.Kind == signError || s.Kind == signInvalid && (t.Submits || t.EndsRow) && !t.formIsFresh() || s.Kind == signQuestion && t.EndsRow {
			return t.notMet("that gainsays whatever else the page shows").finalIf(t.now.IsAtRest())
		}
	}
	return Verdict{}
}

func (t trial) meansToSignIn(signs []Sign) bool {
	return len(signs) > 0 && signs[0].Kind == signSignIn && slices.ContainsFunc(signs, t.isExpected) ||
		slices.ContainsFunc(t.writes(), Request.signsInOrOut)
}

// formIsFresh is true where the site has taken a form and shows an empty one, whose required fields may be marked at once.
func (t trial) formIsFresh() bool {
	return slices.ContainsFunc(t.writes(), Request.isRedirected) || slices.ContainsFunc(newSigns(t.before, t.now), func(s Sign) bool { return s.Kind == signSuccess })
}

func (t trial) unprovenBySignIn(wrote bool) string {
	bare := t.now.URL
	if parsed, err := url.Parse(bare); err == nil {
		parsed.RawQuery = ""
		bare = parsed.String()
	}
	switch {
	case wrote, t.EndsRow:
		return "the site has sent a sign-in page, so it may have taken nothing"
	case t.TextGone+t.ControlGone != "" || t.countFalls() || t.Infer && t.inferred() == EvidenceSent && !t.meansToSignIn(nil):
		if !slices.ContainsFunc(t.writes(), func(w Request) bool { return leaving.MatchString(pathOf(w.URL)) }) {
			return "a sign-in page has come, which lacks everything"
		}
	case t.URL != "" && !urlMatches(bare, t.URL) && !hasSegments(bare, t.URL):
		return fmt.Sprintf("a sign-in page has come, which has %q only in its query", t.URL)
	}
	return ""
}

// quotingTrouble puts the page's own word before the reason why a step is not proven.
func (t trial) quotingTrouble(err error) error {
	if s, found := t.trouble(); found && t.Sent && !t.now.Paused {
		return refusal.Reworded(err, strings.ReplaceAll(s.String(), "%", "%%")+" %s")
	}
	return err
}
