package approval

import (
	"cmp"
	"slices"
	"strings"
)

const (
	mostFields   = 12
	longestField = 200
)

// A Field is a part of a form, and what it shows. Context tells it from its twins.
type Field struct{ Name, Value, Context string }

// IsRecipient reports whether it says who gets what the form sends.
func (f Field) IsRecipient() bool {
	lists := wordLists()
	return slices.Contains(lists["addressed"], spaced(f.Name)) || lists["recipients"].isIn(f.Name) || f.holdsAddresses()
}

// holdsAddresses is false of a text that only mentions one, and of the sender's own.
func (f Field) holdsAddresses() bool {
	const mostWordsEach = 5
	addresses := strings.Count(f.Value, "@")
	return addresses > 0 && len(strings.Fields(f.Value)) <= addresses*mostWordsEach && !wordLists()["senders"].starts(f.Name)
}

// formLines gives a line to each field: recipients, then those with a number, then the rest. A recipient is never left out.
func formLines(q quoter, form []Field) []string {
	if len(form) == 0 {
		return nil
	}
	weight := func(f Field) int {
		switch {
		case f.IsRecipient():
			return 0
		case strings.ContainsAny(f.Value, "0123456789"):
			return 1
		}
		return 2
	}
	lines := []string{"The form now holds:"}
	for i, f := range slices.SortedStableFunc(slices.Values(form), func(a, b Field) int { return cmp.Compare(weight(a), weight(b)) }) {
		limit := maxShownLabel
		if !f.IsRecipient() {
			if limit = longestField; i >= mostFields {
				return append(lines, "- And "+counted(len(form)-i, "more field"))
			}
		}
		name := say("- A field with no label")
		if f.Name != "" {
			name = quote("- In ", f.Name)
		}
		if f.Context != "" {
			name = name.and(quote(" of ", f.Context))
		}
		lines = append(lines, name.and(quote(": ", f.Value)).whole(q, limit))
	}
	return lines
}

// recipients is whom the form addresses, for the first three lines.
func (r Request) recipients() (l line) {
	for _, f := range r.Form {
		switch {
		case !f.IsRecipient():
		case f.Name == "":
			l = l.and(quote(", with ", f.Value))
		default:
			l = l.and(quote(", ", f.Name), quote(": ", f.Value))
		}
	}
	return l
}
