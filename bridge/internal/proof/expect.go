package proof

import (
	"cmp"
	"net/url"
	"strings"

	"fastbrowser/bridge/internal/origin"
)

// Expect is a postcondition. Every member that is set must hold.
type Expect struct {
	// URL is a prefix of the address (with a scheme), of its path and query (with a leading slash), or else a part of it. A path ends at a segment.
	URL string
	// Text and TextGone are phrases of visible text; Control and ControlGone, names of operable controls.
	Text, TextGone, Control, ControlGone string
	// Count is exactly how many operable controls must have the name Control.
	Count *int
	// Filled says that Control is a field that must hold something, as a password's does after a hand-over.
	Filled bool
	// Infer takes the place of all the others: see inferred.go. Enables is then the next step's control, if it names one.
	Infer   bool
	Enables *Enabled
	// Prompts says that the next step instead types in whatever has the focus.
	Prompts bool
	// Within narrows those four, and Change, to the region with this text.
	Within string
	// State is one that the step's control must have, such as "expanded", or "changed".
	State string
	// Value is what a filled field shows, if it reformats its input.
	Value *string
	// Download is part of the name of a file that must finish downloading.
	Download string
	// Change asks only that the page changes and settles. It proves nothing.
	Change bool
}

// Enabled is a control that an action is to use.
type Enabled struct {
	// Name, Role, Within and Nth are as in a step's target.
	Name, Role, Within string
	Nth                int
	// Action is the action's name.
	Action string
}

// IsZero reports whether there is nothing to check beyond the field's own value.
func (e Expect) IsZero() bool { return e == Expect{Value: e.Value} }

// IsOnlyURL reports whether an address is all that is expected.
func (e Expect) IsOnlyURL() bool { return e.URL != "" && e == Expect{URL: e.URL} }

// IsOnlyText reports whether a text is all that is expected.
func (e Expect) IsOnlyText() bool { return e.Text != "" && e == Expect{Text: e.Text, Within: e.Within} }

// ControlName is the name of the control that must be there, if any.
func (e Expect) ControlName() string { return cmp.Or(e.BroughtName(), e.Control) }

// BroughtName is the name of the next step's control, if that is what is expected.
func (e Expect) BroughtName() string {
	if e.Enables == nil {
		return ""
	}
	return e.Enables.Name
}

// hasSegments reports whether a path that is wanted is whole segments of the address's, anywhere in it.
func hasSegments(address, want string) bool {
	parsed, err := url.Parse(address)
	segments, query, _ := strings.Cut(want, "?")
	segments = strings.TrimSuffix(segments, "/") + "/"
	if err != nil || !strings.HasPrefix(want, "/") || !startsWith(parsed.RawQuery, query) {
		return false
	}
	return strings.Contains(parsed.Path+"/", segments) || strings.Contains(parsed.EscapedPath()+"/", segments)
}

// startsWith ends a path at a segment, and cuts no number in two.
func startsWith(address, want string) bool {
	rest, found := strings.CutPrefix(address, want)
	switch {
	case !found || rest == "" || want == "" || strings.ContainsAny(want[len(want)-1:], "/?#&="):
		return found
	case strings.Contains(want, "/") && !strings.Contains(want, "?"):
		return strings.ContainsAny(rest[:1], "/?#;&")
	}
	return !strings.ContainsAny(want[len(want)-1:], digits) || !strings.ContainsAny(rest[:1], digits)
}

const digits = "0123456789"

func urlMatches(address, want string) bool {
	match := func(address string) bool {
		_, rest, _ := strings.Cut(address, "://")
		path := rest[strings.IndexByte(rest+"/", '/'):]
		if wanted, err := origin.Of(want); err == nil {
			// The origin is compared whole: example.com is not the start of example.com.evil.test.
			_, wantRest, _ := strings.Cut(want, "://")
			return origin.Name(address) == wanted.String() && startsWith(path, wantRest[strings.IndexByte(wantRest+"/", '/'):])
		}
		if strings.HasPrefix(want, "/") {
			return startsWith(path, want)
		}
		for i := range len(address) {
			if startsWith(address[i:], want) {
				return true
			}
		}
		return false
	}
	decoded, err := url.PathUnescape(address)
	return match(address) || err == nil && origin.Name(decoded) == origin.Name(address) && match(decoded)
}

// MovedOn ignores a plain anchor, which pages rewrite as they are scrolled.
func MovedOn(from, to string) bool {
	place := func(address string) string {
		if page, fragment, _ := strings.Cut(address, "#"); !strings.ContainsAny(fragment, "/=") {
			return page
		}
		return address
	}
	return place(from) != place(to)
}
