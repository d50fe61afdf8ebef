package match

import "slices"

// allowsLeftovers decides whether the part of the name that the description
// does not mention is harmless: "Demo greeting" is "the greeting", but "Delete
// greeting", "Old greeting" and "Greeting color" are not.
func (m *matcher) allowsLeftovers(f fit) bool {
	if f.unmentioned == 0 {
		return true
	}
	if f.named == 0 && f.borrowed > 0 {
		return f.assumed == f.asides && !m.isGuarded(pressable) // isAnchored has seen that the name says nothing
	}
	if f.named == 0 {
		// Only a kind of control was asked for, which is enough for the only field there is.
		return m.family != pressable && !slices.Contains(m.mentioned, true)
	}
	if m.citesTitle(f) {
		return true
	}
	unexpected, topics, contradicted := 0, 0, f.assumed > f.asides
	for j, t := range m.name {
		switch {
		case m.mentioned[j] || !t.isStrong() || m.isAdvice(t) || m.isAlternative(t):
		case m.family == pressable && isMeans(t):
			return false // "sign in" is not "Sign in with Google"
		case m.isImplied(t) && !isOpposed(t, m.terms):
			if contradicted {
				return false // "save the profile" is not "Save document"
			}
		case t.kind == verb && t.entry.meansAny(goesWithoutSaying()[m.family]):
		case m.isPlainEnding(j) && !contradicted, m.leadsOn(j):
		case t.isNumber():
			if m.family == field || slices.ContainsFunc(m.terms, term.isNumber) {
				return false
			}
		case t.isMarked() || m.altersMention(j):
			return false
		default:
			unexpected++
			topics += count(t.has(topic))
		}
	}
	switch {
	case unexpected == 0:
		return true
	case unexpected > 2*f.named+count(m.family == toggle):
		return false // too little of the name was said
	case m.family == pressable && m.control.Role != "link" && !m.acts && !m.mentionsFirstClause():
		return false // an unknown word may be the button's verb
	case f.named == 1 && f.borrowed == 0 && (m.isGuarded(pressable) || m.mayLackObject()):
		return false // a bare "close" is not "Close account"
	case m.family == pressable && m.mentionsOnlyPurpose():
		return false
	case contradicted:
		return false // each side has a word that the other lacks
	}
	// The same goes for a borrowed word, except among twins, which only their rows tell apart.
	return f.borrowed == 0 || m.acts && (m.namesakes[m.control.Name] > 1 || topics == unexpected && !m.isGuarded(pressable))
}

// mayLackObject reports a verb whose object is in doubt: the link "Deploy keys"
// does not deploy, and the "link" of "copy link" may be no role.
func (m *matcher) mayLackObject() bool {
	if !m.acts || len(restOfClause(m.name, 0)) == 1 {
		return false
	}
	if m.role == nil {
		return m.control.Role == "link"
	}
	role := m.terms[m.roleAt]
	return (role.text == "link" || role.text == "tab") && role.text != m.control.Role
}

// mentionsOnlyPurpose keeps "continue" from pressing "Sell my data to continue".
func (m *matcher) mentionsOnlyPurpose() bool {
	first := m.name[slices.Index(m.mentioned, true)]
	return first.kind == verb && first.after == "to"
}

// citesTitle reports a link that is asked for by its sort and a few words of its
// title: "the article about tariffs".
func (m *matcher) citesTitle(f fit) bool {
	if m.control.Role != "link" || f.otherVerb || m.head < 0 || m.inName[m.head] || !m.terms[m.head].has(topic) ||
		slices.ContainsFunc(m.name, func(t term) bool { return t.kind == negation }) {
		return false
	}
	return f.assumed == f.asides+1 && (f.named > 1 || slices.ContainsFunc(m.terms, func(t term) bool { return t.opener == "about" || t.opener == "on" }))
}

// isPlainEnding reports a last word that people leave out: "the policy" for "Policy number".
func (m *matcher) isPlainEnding(j int) bool {
	if m.family == pressable && (m.acts || !m.name[j].has(ending)) || j == 0 || !m.mentioned[j-1] || m.name[j-1].entry != nil && m.name[j-1].entry.guarded {
		return false
	}
	return m.name[j].has(generic | ending)
}

// leadsOn reports a verb that only leads to what was asked for: "Continue with Google".
func (m *matcher) leadsOn(j int) bool {
	lex := theLexicon()
	return j == 0 && len(m.name) > 1 && m.mentioned[1] && (m.name[1].opener == "to" || isMeans(m.name[1])) &&
		m.name[0].entry.meansAny([]*entry{lex.lookup("continue"), lex.lookup("login")})
}

// isMeans reports a term that says which of several ways a button takes.
func isMeans(t term) bool {
	ways := []string{"with", "as", "via", "using", "through", "by", "mit", "avec", "con", "com", "als"}
	return slices.Contains(ways, t.opener) || slices.Contains(ways, t.after)
}

// isAlternative reports a term in the half of "Return or replace" that was not asked for.
func (m *matcher) isAlternative(t term) bool {
	or := slices.IndexFunc(m.name, func(t term) bool { return t.opener == "or" })
	if or < 0 || t.kind == negation {
		return false
	}
	isList := !slices.ContainsFunc(m.name, func(t term) bool { return t.opener != "" && t.opener != "or" })
	if m.family == field && isList && m.name[or].clause > 1 {
		return !m.mentionsClause(t.clause) // "City, district or ZIP"
	}
	first, second := m.name[or].clause-1, m.name[or].clause
	return t.clause == first && m.mentionsClause(second) && !m.mentionsClause(first) ||
		t.clause == second && m.mentionsClause(first) && !m.mentionsClause(second) && (t.kind == verb || len(restOfClause(m.name, or)) == 1)
}

func (m *matcher) mentionsClause(clause int) bool {
	for j, t := range m.name {
		if t.clause == clause && t.isStrong() && m.mentioned[j] {
			return true
		}
	}
	return false
}

// altersMention reports whether unmentioned term j makes another thing of a
// mentioned noun in its clause.
func (m *matcher) altersMention(j int) bool {
	for k, t := range m.name {
		if !m.mentioned[k] || !t.isStrong() || t.kind == verb && k == 0 && m.family == pressable {
			continue
		}
		// "Name the new route" asks for no person's name, and the description has said as much.
		isOrder := k == 0 && len(m.name) > 1 && isArticle(m.name[1].after) && m.mentioned[1]
		if m.family == field && !isOrder && t.entry != nil && t.entry.guarded && m.name[j].opener != "or" && t.opener != "or" {
			return true
		}
		// The last word of a compound says what it is: a phone case is no phone.
		last := j + len(restOfClause(m.name, j)) - 1
		isPlace := m.control.Role == "link" && m.name[j].has(place) && !m.name[j].literal
		headSaid := m.mentioned[last] && m.name[last].isStrong()
		if k < j && t.clause == m.name[j].clause && m.family != toggle && !isPlace && !headSaid {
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
			if m.mentioned[j] || named.aside || named.text == "toggle" || named.opener != "" {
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

// mistakesVerb keeps "report a problem" from opening "View report".
func (m *matcher) mistakesVerb() bool {
	return m.family == pressable && len(m.terms) > 1 && m.inName[0] && m.terms[0].kind == verb && m.terms[0].after == "" &&
		m.partner[0].kind == noun && m.partner[0].has(topic) && !m.acts && isArticle(m.terms[1].after)
}

// mistakesField keeps "post my comment" from clicking the box "Add a comment".
func (m *matcher) mistakesField(f fit) bool {
	return m.action == "click" && m.control.Role == "textbox" && m.role == nil && f.reworded > 0
}

// mistakesLooking keeps "see new mail" from pressing Compose: what is looked at
// is a thing, though its words could also name an action.
func (m *matcher) mistakesLooking() bool {
	if m.family != pressable || len(m.terms) < 2 || m.inName[0] || !m.inName[1] || m.terms[0].after != "" {
		return false
	}
	looks := slices.Contains([]string{"see", "view", "show", "display", "check"}, m.terms[0].text)
	return looks && m.partner[1].kind == verb && m.terms[1].text == "" && !m.terms[1].is(*m.partner[1])
}
