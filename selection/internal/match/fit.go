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

	unmentioned int  // the name's strong terms that the description lacks
	loose       int  // light terms on one side only
	otherRole   bool // the description calls it another kind of control
	indirect    bool // the placeholder or autocomplete stood in for the name
}

// A matcher compares one description with each control in turn.
type matcher struct {
	*description
	namesakes map[string]int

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

func (m *matcher) fit(c Control) fit {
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
	m.name = m.labels.read(label)
	f := m.alignName()

	roleOK := true
	if m.role != nil && !m.inName[m.roleAt] {
		roleOK, f.otherRole = m.role.admits(m.control.Role)
	}
	f.covers = roleOK && m.isAnchored(f) && m.explainRest(&f) && m.keepsHead() && m.keepsDirection()
	f.usable = f.covers && m.allowsLeftovers(f)
	return f
}

// alignName pairs the description's terms with the name's.
func (m *matcher) alignName() (f fit) {
	m.mentioned = append(m.mentioned[:0], make([]bool, len(m.name))...)
	m.acts = false
	for i, said := range m.terms {
		m.partner[i] = nil
		for j := range m.name {
			if m.matches(said, m.name[j]) {
				m.mentioned[j] = true
				if m.partner[i] == nil || said.is(m.name[j]) {
					m.partner[i] = &m.name[j]
				}
			}
		}
		m.inName[i] = m.partner[i] != nil
		switch {
		case !m.inName[i]:
			f.loose += count(!said.isStrong() && i != m.roleAt)
		case said.isStrong():
			f.named++
			f.reworded += count(!said.is(*m.partner[i]))
			m.acts = m.acts || m.partner[i].kind == verb && m.partner[i].isMarked()
		}
	}
	for j, t := range m.name {
		switch {
		case m.mentioned[j]:
		case t.isStrong() && (!t.aside || t.isMarked()):
			f.unmentioned++
		case !t.aside:
			f.loose++
		}
	}
	return f
}

func (m *matcher) matches(said, named term) bool {
	if m.family != pressable {
		return said.means(named) || said.sharesStem(named)
	}
	// Here an ending matters: "Downloads" lists what "Download" starts.
	return said.means(named) && (said.plural == named.plural || said.kind != verb || named.kind != verb || m.isObject(named))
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
		m.acts = f.unmentioned == 0 && slices.Contains(m.mentioned, true)
		return m.acts
	}
	for i := range m.terms {
		if !m.inName[i] && i != m.roleAt {
			return false
		}
	}
	return slices.Contains(m.mentioned, true) || m.role != nil && !f.otherRole
}

// explainRest accounts for the strong terms that the name lacks.
func (m *matcher) explainRest(f *fit) bool {
	var attributes, context []term
	var read bool
	for i, said := range m.terms {
		if m.inName[i] || !said.isStrong() {
			continue
		}
		if !read {
			c := m.control
			attributes = m.attributes.read(purpose(c.Autocomplete+" "+c.InputType+" "+c.Role) + c.Placeholder)
			context, read = m.contexts.read(c.Context), true
		}
		switch {
		case m.isRoutine(said):
			f.loose++
		case (said.kind == noun || said.kind == verb) && !said.isNumber() && indexOf(attributes, said) >= 0 && !m.isDenied(attributes, indexOf(attributes, said)):
			f.borrowed++
		case m.borrow(i, context):
			f.borrowed++
		case m.isImplied(said) && !m.isOpposed(said, context):
			f.assumed++
		default:
			return false
		}
	}
	return true
}

// isRoutine reports a verb that only says what one does with such a control.
func (m *matcher) isRoutine(t term) bool {
	if t.kind != verb {
		return false
	}
	// Turning something off is done with the control that turns it on.
	if m.family == toggle && m.action != "check" && m.control.Role != "radio" && t.entry.means(theLexicon().lookup("disable")) {
		return !slices.ContainsFunc(m.name, func(t term) bool { return t.kind == negation })
	}
	return t.entry.meansAny(goesWithoutSaying()[m.family])
}

// isImplied reports whether t goes without saying beside a term that both sides have.
func (m *matcher) isImplied(t term) bool {
	for j, named := range m.name {
		if m.mentioned[j] && named.entry != nil && t.entry.meansAny(named.entry.implies) {
			return true
		}
	}
	return false
}

// keepsHead refuses the link "Blue mug" for "the blue mug's quantity", though
// its row has the word. A choice may lean on its group: "express shipping".
func (m *matcher) keepsHead() bool {
	if m.head < 0 || m.inName[m.head] || m.partner[m.head] == nil || m.acts || m.family == toggle {
		return true
	}
	return m.isImplied(m.terms[m.head])
}

// keepsDirection tells "low to high" from "high to low", and "to" from "from".
func (m *matcher) keepsDirection() bool {
	var gained, lost bool
	for i, said := range m.terms {
		theirs := m.partner[i]
		if theirs == nil || !said.isStrong() {
			continue
		}
		if said.opener == "to" && theirs.opener == "from" || said.opener == "from" && theirs.opener == "to" {
			return false
		}
		gained = gained || said.opener != "to" && theirs.opener == "to"
		lost = lost || said.opener == "to" && theirs.opener != "to"
	}
	return !gained || !lost
}
