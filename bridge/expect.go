package bridge

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Expect is a postcondition. Every member that is set must hold.
type Expect struct {
	// URL is a prefix of the address (with a scheme), of its path and query (with a leading slash), or else a part of it.
	URL string
	// Text and TextGone are phrases of visible text; Control and ControlGone, names of operable controls.
	Text, TextGone, Control, ControlGone string
	// Within narrows those four, and Change, to the region with this text.
	Within string
	// State is one that the step's control must have, such as "expanded".
	State string
	// Value is what a filled field shows, if it reformats its input.
	Value *string
	// Download is part of the name of a file that must finish downloading.
	Download string
	// Change asks only that the page changes and settles. It proves nothing.
	Change bool
}

// isZero reports whether there is nothing to check beyond the field's own value.
func (e Expect) isZero() bool { return e == Expect{Value: e.Value} }

func (e Expect) isOnlyURL() bool { return e.URL != "" && e == Expect{URL: e.URL} }

func (e Expect) isOnlyText() bool { return e.Text != "" && e == Expect{Text: e.Text, Within: e.Within} }

func (e Expect) forPage(p placed) *pageExpect {
	if e.isZero() {
		return nil
	}
	return &pageExpect{Text: e.Text, TextGone: e.TextGone, Control: e.Control, ControlGone: e.ControlGone, Within: p.narrowing(e.Within), Change: e.Change, View: e.isOnlyURL()}
}

// facts merges the documents' facts. The state of loading is the top document's, unless a frame lags.
func (s survey) facts() facts {
	var all facts
	for _, p := range s.documents {
		f := s.reports[p.document].Facts
		if f == nil {
			continue
		}
		if p.parent == nil {
			all.ReadyState, all.Status = f.ReadyState, f.Status
		} else if f.ReadyState == "loading" && all.ReadyState == "complete" {
			all.ReadyState = "interactive"
		}
		all.Text, all.TextGone = all.Text || f.Text, all.TextGone || f.TextGone
		all.Control, all.ControlGone = all.Control || f.Control, all.ControlGone || f.ControlGone
		all.Spinners += f.Spinners
		all.Signature = all.Signature*31 + f.Signature
	}
	return all
}

// unmet names the first member that the address and the facts do not bear out.
func (e Expect) unmet(address string, f facts) string {
	where := ""
	if e.Within != "" {
		where = fmt.Sprintf(" within %q", e.Within)
	}
	switch {
	case e.URL != "" && !urlMatches(address, e.URL):
		return fmt.Sprintf("the URL does not match %q", e.URL)
	case e.Text != "" && !f.Text:
		return fmt.Sprintf("the text %q is not shown%s", e.Text, where)
	case f.TextGone:
		return fmt.Sprintf("the text %q is still shown%s", e.TextGone, where)
	case e.Control != "" && !f.Control:
		return fmt.Sprintf("no operable control%s is named %q", where, e.Control)
	case f.ControlGone:
		return fmt.Sprintf("a control named %q is still there%s", e.ControlGone, where)
	}
	return ""
}

// holdsBefore reports whether the postcondition is true before any input.
func (e Expect) holdsBefore(address string, s survey, c Control) bool {
	if e.Change || e.Download != "" || e.State != "" && !slices.Contains(c.State, e.State) {
		return false
	}
	return e.unmet(address, s.facts()) == ""
}

func urlMatches(address, want string) bool {
	match := func(address string) bool {
		_, rest, _ := strings.Cut(address, "://")
		path := rest[strings.IndexByte(rest+"/", '/'):]
		if wanted, err := originOf(want); err == nil {
			// The origin is compared whole: example.com is not the start of example.com.evil.test.
			_, wantRest, _ := strings.Cut(want, "://")
			return originName(address) == wanted.String() && strings.HasPrefix(path, wantRest[strings.IndexByte(wantRest+"/", '/'):])
		}
		if strings.HasPrefix(want, "/") {
			return strings.HasPrefix(path, want)
		}
		return strings.Contains(address, want)
	}
	decoded, err := url.PathUnescape(address)
	return match(address) || err == nil && originName(decoded) == originName(address) && match(decoded)
}

// holdsPhrase is the page script's Phrase, for a dialog's message, which no script can read.
func holdsPhrase(text, phrase string) bool {
	fold := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
	const joining = `\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\d`
	pattern := regexp.QuoteMeta(fold(phrase))
	if regexp.MustCompile(`^[` + joining + `]`).MatchString(fold(phrase)) {
		pattern = `(^|[^` + joining + `])` + pattern
	}
	if regexp.MustCompile(`[` + joining + `]$`).MatchString(fold(phrase)) {
		pattern += `($|[^` + joining + `])`
	}
	matched, _ := regexp.MatchString(pattern, fold(text))
	return matched
}
