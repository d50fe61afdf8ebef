package match

import "slices"

// explainRest accounts for the strong terms that the name lacks.
func (m *matcher) explainRest(f *fit) bool {
	var attributes, context []term
	var read bool
	rest := make([]int, 0, maxSpare)
	for i, said := range m.terms {
		if m.inName[i] || !said.isStrong() {
			continue
		}
		if said.kind == negation || m.isAnotherAction(i) {
			return false // only the name could say it, so the rest need not be read
		}
		if !read {
			c := m.control
			attributes = m.attributes.read(purpose(c.Autocomplete+" "+c.InputType+" "+c.Role) + c.Placeholder)
			context, read = m.contexts.read(c.Context), true
		}
		switch {
		case m.isRoutine(said):
			f.loose++
		case m.isGuarded(pressable) && m.isImplied(said):
			f.assumed++ // "delete the message" must not favour the row that happens to say "message"
		case declares(attributes, said), m.borrow(i, context):
			f.borrowed++
		case isOpposed(said, context):
			return false
		case m.isImplied(said), m.isIdleQualifier(i):
			f.assumed++
			f.asides += count(said.kind != noun || said.opener != "" && !isMeans(said))
		case said.scenery && (said.has(place) || m.namesakes[m.control.Name] == 1):
			f.assumed++
			f.asides++
		case len(rest) == maxSpare || said.isNumber() || said.kind == qualifier:
			return false
		default:
			rest = append(rest, i)
		}
	}
	f.assumed += len(rest)
	return !slices.ContainsFunc(rest, func(i int) bool { return !m.isSpare(i, *f) })
}

// isAnotherAction reports a verb that asks a button for more than its name offers.
func (m *matcher) isAnotherAction(i int) bool {
	t := m.terms[i]
	return t.kind == verb && m.family == pressable && !m.mayBorrowVerb(i) && !m.isImplied(t) && !t.scenery
}

func declares(attributes []term, said term) bool {
	at := indexOf(attributes, said)
	return at >= 0 && said.kind != qualifier && !said.isNumber() && !isDenied(attributes, at)
}

// isRoutine reports a verb that only says what one does with such a control.
func (m *matcher) isRoutine(t term) bool {
	if t.kind != verb || t.plural || m.family == field && m.action == "click" && m.role == nil {
		return false // to click "add an invoice" is not to click the invoice field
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
