package match

import "slices"

// alternatives reads "the Edit or Modify button of invoice 17" as two
// descriptions, which share what stands around the two names.
func (d *description) alternatives() []*description {
	at := slices.IndexFunc(d.terms, func(t term) bool { return t.opener == "or" })
	if at < 1 || slices.ContainsFunc(d.terms, func(t term) bool { return t.kind == negation }) {
		return nil
	}
	start := slices.IndexFunc(d.terms, func(t term) bool { return t.clause == d.terms[at-1].clause })
	first, firstRole := cutAtRole(d.terms[start:at])
	second, secondRole := cutAtRole(restOfClause(d.terms, at))
	if len(first) == 0 || len(second) == 0 || isRange(first, second) {
		return nil
	}
	role, tail := secondRole, d.terms[at+len(second)+len(secondRole):]
	if len(firstRole) > 0 {
		role = firstRole
	}

	// What the longer side has over the other may be meant for both: "work email
	// or phone", "edit or delete invoice 17". Two commands share no beginning.
	own := min(len(first), len(second))
	one, other := slices.Concat(first, second[own:]), slices.Concat(first[:len(first)-own], second)
	if second[0].kind == verb && first[0].kind == verb {
		other = slices.Clone(second)
	}
	var readings []*description
	for _, name := range [][]term{one, other} {
		name = slices.Concat(name, role)
		for i := range name {
			name[i].clause, name[i].opener = first[0].clause, first[0].opener
		}
		readings = append(readings, d.with(slices.Concat(d.terms[:start], name, tail)))
	}
	return readings
}

func cutAtRole(terms []term) (name, role []term) {
	if at := slices.IndexFunc(terms, term.isRole); at >= 0 {
		return terms[:at], terms[at:]
	}
	return terms, nil
}

// isRange reports an "or" that joins no names: "3 stars or more", "today or later".
func isRange(first, second []term) bool {
	return slices.ContainsFunc(first, term.isNumber) && !slices.ContainsFunc(second, term.isNumber) ||
		second[0].kind == qualifier && !second[0].proper
}

// with returns the description of the same action by other terms.
func (d *description) with(terms []term) *description {
	other := &description{action: d.action, terms: terms, roleAt: -1, head: -1, cut: d.cut}
	for _, t := range terms {
		if t.isStrong() && t.text != "" {
			other.words = append(other.words, t.text)
		}
	}
	other.readGrammar()
	return other
}

// eitherFit returns each control that wins a reading, or that covers one which has no winner.
func (m *matcher) eitherFit(readings []*description) (fits []fit) {
	var doubtful []fit
	for _, d := range readings {
		covering := newMatcher(d, m.controls, m.page, byPhrase).covering(nil)
		if best, ok := winner(covering); ok {
			best.assumed++
			fits = append(fits, best)
			continue
		}
		for _, f := range covering {
			doubtful = append(doubtful, fit{index: f.index})
		}
	}
	fits = append(fits, doubtful...)
	slices.SortStableFunc(fits, func(a, b fit) int { return a.index - b.index })
	return slices.CompactFunc(fits, func(a, b fit) bool { return a.index == b.index })
}
