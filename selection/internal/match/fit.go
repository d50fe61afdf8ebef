package match

import "slices"

// A fit says how well one control answers the description.
type fit struct {
	index  int
	covers bool // it accounts for the whole description
	usable bool // and its name adds nothing that changes the meaning

	// The description's strong terms, by what accounts for them.
	named    int // the name
	reworded int // of those, by a synonym or stem
	borrowed int // the attributes or the context
	assumed  int // nothing, but they go without saying
	asides   int // of those, the ones that no word of a name could contradict

	unmentioned int  // the name's strong terms that the description lacks
	loose       int  // light terms on one side only
	otherVerb   bool // the name has an action that the description lacks
	otherRole   bool // the description calls it another kind of control
	indirect    bool // the placeholder or autocomplete stood in for the name
}

// A matcher compares one description with each control in turn.
type matcher struct {
	*description
	controls  []Control
	page      page
	namesakes map[string]int   // how many controls have each name
	usages    [maxTerms]*usage // for each term of the description

	labels, attributes, contexts reader

	// The comparison in hand.
	control   Control
	family    family
	name      []term
	mentioned []bool          // for each term of name
	partner   [maxTerms]*term // for each term of the description, its match
	inName    [maxTerms]bool
	acts      bool // the name says what the control does, and so does the description
}

func newMatcher(d *description, controls []Control, p page, how reading) *matcher {
	m := &matcher{description: d, controls: controls, page: p, namesakes: make(map[string]int, len(controls))}
	m.labels.how, m.attributes.how, m.contexts.how = how, how, how
	for _, c := range controls {
		m.namesakes[c.Name]++
	}
	return m
}

func (m *matcher) fit(index int) fit {
	f := m.fitControl(m.controls[index])
	f.index = index
	// A phrase hides its words from a fit, yet "Add to bag" is a rival for "add".
	f.covers = f.covers || m.isSpeltOut(m.page[index].name) && !f.otherRole
	return f
}

func (m *matcher) fitControl(c Control) fit {
	m.control, m.family = c, familyOf(c.Role, m.action)
	f := m.fitLabel(c.label())
	if f.named > 0 || f.covers || m.family != field || slices.ContainsFunc(m.name, changesField) {
		return f
	}
	// The name is no help, being missing or in other words. The page may say elsewhere what the field is for.
	declared := purpose(c.Autocomplete)
	if declared == "" && len(m.name) == 0 || c.InputType == "search" || c.Role == "searchbox" {
		declared = purpose(c.InputType + " " + c.Role)
	}
	for _, label := range []string{declared, c.Placeholder} {
		if label == "" {
			continue
		}
		if other := m.fitLabel(label); other.usable {
			other.indirect = true
			return other
		}
	}
	return f
}

// changesField spots the "Confirm" or "Previous" that autocomplete does not tell.
func changesField(t term) bool {
	return t.kind == qualifier || t.kind == negation || t.entry.means(theLexicon().lookup("confirm"))
}

func (m *matcher) fitLabel(label string) fit {
	m.readName(label)
	f := m.alignName()
	m.acts = m.acts || m.repeatsButton(f)

	roleOK := true
	if m.role != nil && !m.inName[m.roleAt] {
		roleOK, f.otherRole = m.role.admits(m.control.Role)
	}
	f.loose += count(m.action == "click" && m.family == field) // "click search" means the button
	f.covers = roleOK && m.isAnchored(f) && m.explainRest(&f) && m.keepsHead() && m.keepsDirection()
	if f.named == 0 && f.borrowed == 0 && f.assumed > 0 && m.family != pressable {
		f.covers = false // nothing that was said is true of it
	}
	if !m.strong && !slices.Contains(m.mentioned, true) {
		f.unmentioned++ // a role alone is never the whole of a name, even an empty one
	}
	f.usable = f.covers && m.allowsLeftovers(f) && !m.swapsLightTerm() && !m.mistakesPlace() && !m.mistakesVerb() && !m.mistakesLooking() && !m.mistakesField(f)
	return f
}

// isGuarded reports a control of this family whose name starts with a word that
// the lexicon marks for care: a field for personal data, or a drastic verb.
func (m *matcher) isGuarded(f family) bool {
	if m.family != f || len(m.name) == 0 || m.name[0].entry == nil {
		return false
	}
	return m.name[0].entry.guarded && (f == pressable && m.name[0].kind == verb || f == field && m.name[0].entry.kind == noun)
}

// readName reads a label as this kind of control means it.
func (m *matcher) readName(label string) {
	m.name = m.labels.read(label)
	isLink := m.control.Role == "link"
	for j, t := range m.name {
		switch {
		// In a description these only say where a control is, but they are the point of "Coffee table" or "Gift box".
		case t.kind == light && t.has(thing) && (isLink || len(m.name) == 1):
			m.name[j] = t.literally(noun)
		case isLink && t.kind == light && t.isRole() && !slices.Contains(t.entry.role.exact, "link"),
			t.kind == verb && t.has(topic) && (m.family != pressable || isArticle(t.after) || j > 0 && t.clause == 0):
			m.name[j].kind = noun
		}
		// "Email (referee)" is someone else's, but "Password (8 characters)" only advises.
		if t.aside && m.isGuarded(field) && !slices.ContainsFunc(m.name, term.isNumber) {
			m.name[j].aside = false
		}
	}
}

// alignName pairs the description's terms with the name's.
func (m *matcher) alignName() (f fit) {
	m.mentioned = append(m.mentioned[:0], make([]bool, len(m.name))...)
	m.acts = false
	for i, said := range m.terms {
		m.partner[i] = nil
		for j := range m.name {
			narrows := m.labels.how == byPhrase && said.entry != nil && !said.means(m.name[j]) && m.name[j].entry.meansAny(said.entry.narrower)
			f.unmentioned += count(narrows)
			if narrows || m.matches(said, m.name[j]) {
				m.mentioned[j] = true
				if m.partner[i] == nil || said.is(m.name[j]) {
					m.partner[i] = &m.name[j]
				}
			}
		}
		m.inName[i] = m.partner[i] != nil
		m.acts = m.acts || m.inName[i] && m.partner[i].kind == verb && m.partner[i].isMarked()
		switch {
		case !m.inName[i]:
			f.loose += count(!said.isStrong() && i != m.roleAt)
		case said.isStrong():
			f.named++
			f.reworded += count(!said.is(*m.partner[i]))
		}
	}
	for j, t := range m.name {
		switch {
		case m.mentioned[j]:
		case t.isStrong() && !m.isAdvice(t):
			f.unmentioned++
			f.otherVerb = f.otherVerb || j == 0 && t.kind == verb && t.isMarked() && m.family == pressable
		case !t.aside:
			f.loose++
		}
	}
	return f
}

func (m *matcher) matches(said, named term) bool {
	if m.family != pressable {
		return said.means(named) || said.sharesStem(named) || said.root.means(named.entry)
	}
	if said.plural == named.plural || said.kind != verb && named.kind != verb {
		return said.means(named)
	}
	// Here an ending matters: "Downloads" lists what "Download" starts, and "publish" is not "All posts".
	return m.isObject(named) && said.means(named) || named.plural && m.name[0].is(named) && len(m.name) > 1 && said.is(named)
}

// repeatsButton reports a description that opens with the whole of a button's
// name, which is then a verb though the lexicon lacks it: "hibernate web-01".
func (m *matcher) repeatsButton(f fit) bool {
	if m.control.Role != "button" || f.unmentioned > 0 || f.named == 0 || !m.inName[0] {
		return false
	}
	first := m.terms[0]
	return first.after == "" && first.kind == noun && !first.isNumber() && (first.entry == nil || len(m.terms) > 1 && isArticle(m.terms[1].after))
}

// isAdvice reports a term in brackets that leaves the name's meaning alone:
// "Bold (Ctrl+B)", "Yearly (save 20%)", "Inbox (3 unread)".
func (m *matcher) isAdvice(t term) bool {
	return t.aside && (!t.isMarked() || m.family != field && t.kind != negation && slices.ContainsFunc(m.name, func(t term) bool { return t.aside && t.isNumber() }))
}

// isObject reports whether a term of the name follows its verb: "Delete comments".
func (m *matcher) isObject(t term) bool {
	return m.name[0].kind == verb && !m.name[0].is(t)
}

// isAnchored reports whether the name itself has a part in the match. Light
// terms count where one side has nothing stronger.
func (m *matcher) isAnchored(f fit) bool {
	if f.named > 0 {
		return true
	}
	if m.strong {
		// A row's "Select" box says nothing, so the row must say it all.
		blank := !slices.ContainsFunc(m.name, func(t term) bool { return t.isStrong() && !t.has(topic) })
		m.acts = (f.unmentioned == 0 || blank) && slices.Contains(m.mentioned, true)
		return m.acts || blank && m.family == toggle && (m.action != "click" || m.role != nil && !slices.Contains(m.role.exact, "button"))
	}
	for i := range m.terms {
		if !m.inName[i] && i != m.roleAt {
			return false
		}
	}
	return slices.Contains(m.mentioned, true) || m.role != nil && !f.otherRole
}
