package proof

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// Aftermath is what is known of a record whose run has failed.
type Aftermath struct {
	// Wrote says that the run's inputs led to a write, and Refusal, if set, that the site refused every one.
	Wrote   bool
	Refusal string
	// Answered says that the last input's writes were answered without an error status, and that no other was accepted or is in doubt.
	// Redrawn says that the answer was a page, with no redirect and no word of a fault of the site's own.
	Answered, Redrawn bool
	// Objections are the page's new signs of trouble, in its own words. BlamesInput says that one finds fault with what was entered.
	Objections  []string
	BlamesInput bool
	// Succeeded says that the page also has a new message of success, or that the site has made a record, whatever it then says.
	Succeeded bool
}

// aboutInput has the ways in which a message finds fault with a field, and not with the site.
var aboutInput = regexp.MustCompile(`\b(invalid|not (a )?valid|valid \w+|required|must (be|have|not|match|contain)|too (long|short)|be (blank|empty)|` +
	`already (exists?|(been )?taken|in use|registered|listed|used)|duplicate|(unique|null|check|key) constraint|correct the errors?|please (enter|select|choose|fill|provide))\b|` +
	`ungültig|gültige|muss |zu (lang|kurz)|erforderlich|existiert bereits|bereits (vorhanden|vergeben)|` +
	`obligatoire|invalide|existe déjà|obligatorio|no es válid|ya existe|obrigatório|inválid|já existe|verplicht|ongeldig|уже существует`)

// aboutSite is a fault that may have come after the record was stored.
var aboutSite = regexp.MustCompile(`went wrong|unexpected|internal|server|time[d ]*out|try again|mail|notif|unerwartet|interner|inattendue|inesperado`)

// tookIt is a message that owns to having stored something, whatever else went wrong.
var tookIt = regexp.MustCompile(`\b(saved|created|added|stored|sent|recorded|gespeichert|angelegt|enregistrée?|guardad[oa])\W+(but|however|with|aber|mais|pero)\b`)

// isRefused is true of a write that the site turned away. A gateway's timeout and a server's error say nothing of what was stored.
func (r Request) isRefused() bool {
	return r.status/100 == 4 && r.status != http.StatusRequestTimeout && r.status != 499
}

// writesOfInputs are all that may have changed something, whether or not a step rests on them.
func (a *Activity) writesOfInputs() []Request {
	return slices.DeleteFunc(slices.Clone(a.requests), func(r Request) bool {
		mayMatter := r.writes && r.step > 0 && a.isInputs(r) && (len(r.carries) > 0 || r.ownSite && !r.isUpkeep())
		return !mayMatter && !a.decides(r)
	})
}

// HasWrittenAtAll reports whether any of the run's inputs led to a write.
func (a *Activity) HasWrittenAtAll() bool { return len(a.writesOfInputs()) > 0 }

// AftermathOf compares the page with what it was before the input of this step, the run's last.
func AftermathOf(step int, before Baseline, now Reading) (after Aftermath) {
	writes := now.Activity.writesOfInputs()
	others := slices.DeleteFunc(slices.Clone(writes), Request.isRefused)
	if after.Wrote = len(writes) > 0; after.Wrote && len(others) == 0 {
		after.Refusal = writes[len(writes)-1].String()
	}
	if len(others) == 1 && others[0].step == step && others[0].isAccepted() {
		w := others[0]
		after.Answered, after.Redrawn = true, (w.Kind == Page || w.Kind == Frame) && !w.isRedirected()
		after.Succeeded = w.status == http.StatusCreated || !after.Redrawn && hasNewID(before.url, now.URL)
	}
	after.hear(trial{before: Reading{Baseline: before}, now: now})
	return after
}

// hasNewID reports whether a path has gained a part with a number, as that of a new record's own page does.
func hasNewID(from, to string) bool {
	old := strings.Split(pathOf(from), "/")
	return slices.ContainsFunc(strings.Split(pathOf(to), "/"), func(part string) bool {
		return strings.ContainsAny(part, "0123456789") && !slices.Contains(old, part)
	})
}

// hear takes in what the page newly says.
func (after *Aftermath) hear(t trial) {
	now := t.now
	troubles := t.troubles()
	// A message that is not marked as an error is one by its words, or by coming with a refusal.
	for _, s := range newSigns(t.before, now) {
		if (s.Kind == signPlain && s.Marked || s.Kind == signWarning && after.Wrote) && (after.Refusal != "" || aboutInput.MatchString(now.Activity.typed.without(s.text()))) {
			troubles = append(troubles, Sign{signError, s.Lines, true})
		}
	}
	var marked []string
	for _, s := range troubles {
		switch said := now.Activity.typed.without(s.text()); {
		case s.Kind == signSignIn, s.Kind == signWarning && after.Wrote:
		case s.Kind == signInvalid:
			marked, after.BlamesInput = append(marked, s.String()), after.BlamesInput || !t.hasRedirected()
		default:
			after.Objections, after.BlamesInput = append(after.Objections, s.text()), after.BlamesInput || aboutInput.MatchString(said)
			after.Succeeded = after.Succeeded || tookIt.MatchString(said)
			after.Redrawn = after.Redrawn && !aboutSite.MatchString(said)
		}
	}
	if after.Objections == nil {
		after.Objections = marked // the page has no words for it
	}
	after.Succeeded = after.Succeeded || slices.ContainsFunc(newSigns(t.before, now), func(s Sign) bool { return s.Kind == signSuccess })
}

func (t trial) hasRedirected() bool {
	return slices.ContainsFunc(t.now.Activity.writesOfInputs(), Request.isRedirected)
}

// IsSignInAddress reports whether an address has the words of a sign-in page in its path.
func IsSignInAddress(address string) bool { return signingIn.MatchString(pathOf(address)) }

// AsksForPassword reports whether the page is there only to sign in.
func (r *Reading) AsksForPassword() bool {
	return slices.ContainsFunc(r.signs, func(s Sign) bool { return s.Kind == signSignIn })
}
