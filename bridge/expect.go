package bridge

import (
	"cmp"
	"net/url"
	"strings"

	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/script"
)

// Expect is a postcondition. Every member that is set must hold.
type Expect struct {
	// URL is a prefix of the address (with a scheme), of its path and query (with a leading slash), or else a part of it.
	URL string
	// Text and TextGone are phrases of visible text; Control and ControlGone, names of operable controls.
	Text, TextGone, Control, ControlGone string
	// Count is exactly how many operable controls must have the name Control.
	Count *int
	// Enables is the next step's control, which must have become usable. It is given alone.
	Enables *Enabled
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
	Target Target
	// Action is the action's name.
	Action string

	// use is what that needs of its control.
	use string
}

// isZero reports whether there is nothing to check beyond the field's own value.
func (e Expect) isZero() bool { return e == Expect{Value: e.Value} }

func (e Expect) isOnlyURL() bool { return e.URL != "" && e == Expect{URL: e.URL} }

func (e Expect) isOnlyText() bool { return e.Text != "" && e == Expect{Text: e.Text, Within: e.Within} }

func (e Expect) forPage(p script.Placed) *script.Expect {
	if e.isZero() {
		return nil
	}
	request := &script.Expect{
		Text: e.Text, TextGone: e.TextGone, ControlGone: e.ControlGone, Within: p.Narrowing(e.Within),
		Change: e.Change, Changed: e.State == "changed", View: e.isOnlyURL(), Absence: e.TextGone+e.ControlGone != "" || e.Count != nil,
	}
	if e.Control != "" {
		request.Control = Target{Name: e.Control, Within: e.Within}.query(script.Intent{Use: "click"}, p)
	} else if e.Enables != nil {
		request.Control = e.Enables.Target.query(script.Intent{Use: e.Enables.use, Secret: true}, p)
		request.Control.Brought = true
	}
	return request
}

// controlName is the name of the control that must be there, if any.
func (e Expect) controlName() string { return cmp.Or(e.broughtName(), e.Control) }

func (e Expect) broughtName() string {
	if e.Enables == nil {
		return ""
	}
	return e.Enables.Target.Name
}

// hasSegments reports whether a path that is wanted is whole segments of the address's, anywhere in it.
func hasSegments(address, want string) bool {
	parsed, err := url.Parse(address)
	segments, query, _ := strings.Cut(want, "?")
	segments = strings.TrimSuffix(segments, "/") + "/"
	if err != nil || !strings.HasPrefix(want, "/") || !strings.HasPrefix(parsed.RawQuery, query) {
		return false
	}
	return strings.Contains(parsed.Path+"/", segments) || strings.Contains(parsed.EscapedPath()+"/", segments)
}

func urlMatches(address, want string) bool {
	match := func(address string) bool {
		_, rest, _ := strings.Cut(address, "://")
		path := rest[strings.IndexByte(rest+"/", '/'):]
		if wanted, err := origin.Of(want); err == nil {
			// The origin is compared whole: example.com is not the start of example.com.evil.test.
			_, wantRest, _ := strings.Cut(want, "://")
			return origin.Name(address) == wanted.String() && strings.HasPrefix(path, wantRest[strings.IndexByte(wantRest+"/", '/'):])
		}
		if strings.HasPrefix(want, "/") {
			return strings.HasPrefix(path, want)
		}
		return strings.Contains(address, want)
	}
	decoded, err := url.PathUnescape(address)
	return match(address) || err == nil && origin.Name(decoded) == origin.Name(address) && match(decoded)
}

// movedOn ignores a plain anchor, which pages rewrite as they are scrolled.
func movedOn(from, to string) bool {
	place := func(address string) string {
		if page, fragment, _ := strings.Cut(address, "#"); !strings.ContainsAny(fragment, "/=") {
			return page
		}
		return address
	}
	return place(from) != place(to)
}
