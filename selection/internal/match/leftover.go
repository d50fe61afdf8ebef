package match

import "slices"

// allowsLeftovers decides whether the part of the name that the description
// does not mention is harmless: "Demo greeting" is "the greeting", but "Delete
// greeting", "Old greeting" and "Greeting color" are not.
func (m *matcher) allowsLeftovers(f fit) bool {
	if f.unmentioned == 0 {
		return true
	}
	if f.named == 0 {
		// Only a kind of control was asked for, which is enough for the only field there is.
		return m.family != pressable && !slices.Contains(m.mentioned, true)
	}
	unexpected := 0
	for j, t := range m.name {
		switch {
		case m.mentioned[j] || !t.isStrong() || t.aside && !t.isMarked():
		case m.isImplied(t) && !isOpposed(t, m.terms):
			if f.assumed > 0 {
				return false // "save the profile" is not "Save document"
			}
		case t.kind == verb && t.entry.meansAny(goesWithoutSaying()[m.family]):
		case t.isNumber():
			if m.family == field || slices.ContainsFunc(m.terms, term.isNumber) {
				return false
			}
		case t.isMarked() || m.altersMention(j):
			return false
		default:
			unexpected++
		}
	}
	switch {
	case unexpected == 0:
		return true
	case unexpected > 2*f.named+count(m.family == toggle):
		return false // too little of the name was said
	case m.family == pressable && m.control.Role != "link" && !m.acts && !m.mentionsFirstClause():
		return false // an unknown word may be the button's verb
	case f.named == 1 && f.borrowed == 0 && m.isGuarded(pressable):
		return false // a bare "close" is not "Close account"
	case f.assumed > 0:
		return false // each side has a word that the other lacks
	}
	// The same goes for a borrowed word, except among twins, which only their rows tell apart.
	return f.borrowed == 0 || m.acts && m.namesakes[m.control.Name] > 1
}

// altersMention reports whether unmentioned term j makes another thing of a
// mentioned noun in its clause.
func (m *matcher) altersMention(j int) bool {
	for k, t := range m.name {
		if !m.mentioned[k] || !t.isStrong() || t.kind == verb && k == 0 && m.family == pressable {
			continue
		}
		if m.family == field && t.entry != nil && t.entry.guarded && m.name[j].opener != "or" && t.opener != "or" {
			return true
		}
		// The last word of a compound says what it is: a phone case is no phone.
		if k < j && t.clause == m.name[j].clause && m.family != toggle {
			return true
		}
	}
	// A field is what its first clause says: "Reason for refund" is no refund.
	if m.family == field && m.name[j].clause == 0 {
		return !slices.ContainsFunc(m.name, m.isMentionedHead)
	}
	return false
}

func (m *matcher) isMentionedHead(t term) bool {
	return t.isStrong() && (t.clause == 0 || t.opener == "or" || t.opener == "and" || t.opener == "") && indexOf(m.terms, t) >= 0
}

func (m *matcher) mentionsFirstClause() bool {
	for j, t := range m.name {
		if t.clause == 0 && t.isStrong() && !m.mentioned[j] {
			return false
		}
	}
	return true
}

// swapsLightTerm catches a light term that has another in its place: "close
// the window" is not "Close account", nor "view the plan" "Choose plan".
func (m *matcher) swapsLightTerm() bool {
	if m.family != pressable {
		return false
	}
	for i, said := range m.terms {
		if m.inName[i] || said.isStrong() || said.entry.role != nil || said.opener != "" || m.isImplied(said) {
			continue
		}
		for j, named := range m.name {
			if m.mentioned[j] || named.aside || named.opener != "" {
				continue
			}
			bothLead := i == 0 && j == 0 && !named.isStrong() && !isArticle(said.after)
			if bothLead || i > 0 && j > 0 && m.partner[i-1] == &m.name[j-1] && m.name[j-1].isMarked() {
				return true
			}
		}
	}
	return false
}

// mistakesPlace keeps "open the archive" from pressing Archive.
func (m *matcher) mistakesPlace() bool {
	if m.control.Role != "button" || !m.isGuarded(pressable) {
		return false
	}
	return len(m.terms) > 1 && !m.inName[0] && m.terms[0].entry.means(theLexicon().lookup("open"))
}
