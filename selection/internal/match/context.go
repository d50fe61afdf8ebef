package match

import "slices"

// borrow looks for term i of the description in the text around the control.
// That text holds other controls' names and other columns' numbers, so a word
// counts only where it is used as the description uses it.
func (m *matcher) borrow(i int, context []term) bool {
	said := m.terms[i]
	if said.kind == verb && !m.mayBorrowVerb(i) {
		return false
	}
	if m.isGuarded(field) && m.namesakes[m.control.Name] == 1 && m.usage(i).namesField {
		return false // a form that also asks for "Company" does not make "Email" the company's
	}
	for j := range context {
		if appears(said, context[j]) && !isDenied(context, j) && !isOpposed(said, context[:j]) && m.keepsCompany(i, context, j) {
			m.partner[i] = &context[j]
			return true
		}
	}
	return false
}

func appears(said, found term) bool {
	if said.kind == qualifier || found.isNumber() {
		// "The second one" is not the row that holds a 2.
		return said.is(found) || said.kind == found.kind && said.means(found)
	}
	return said.means(found)
}

// mayBorrowVerb keeps what a button does in its name. A second verb may be its
// object ("track order 7"), unless it is a second action ("save and close").
func (m *matcher) mayBorrowVerb(i int) bool {
	said := m.terms[i]
	if m.family != pressable || said.plural {
		return true
	}
	if said.opener == "and" || said.opener == "then" {
		return false
	}
	if said.opener != "" && (m.isNumbered(i) || isArticle(said.after)) {
		return true
	}
	return said.opener == "in" || said.opener == "under" || m.acts && (slices.Contains(m.inName[:i], true) || m.isNumbered(i))
}

func (m *matcher) isNumbered(i int) bool { return i+1 < len(m.terms) && m.terms[i+1].isNumber() }

// isDenied reports a term that follows a negation: "not paid".
func isDenied(terms []term, j int) bool {
	return j > 0 && terms[j-1].kind == negation && terms[j-1].clause == terms[j].clause
}

// isOpposed reports whether terms name the opposite: a billing form is not the
// shipping form, though it may go on to say "same as shipping".
func isOpposed(said term, terms []term) bool {
	return said.entry != nil && slices.ContainsFunc(terms, func(t term) bool { return t.entry.meansAny(said.entry.opposite) })
}

// keepsCompany checks that words which belong together are together.
func (m *matcher) keepsCompany(i int, context []term, j int) bool {
	said := m.terms[i]
	near := func(t term, before, after int) bool {
		return indexOf(context[max(0, j-before):min(len(context), j+after+1)], t) >= 0
	}
	if said.kind == qualifier {
		// "New York", but not "the new one" in a row that happens to say "New".
		return i+1 < len(m.terms) && near(m.terms[i+1], 0, 1)
	}
	if i == 0 || m.terms[i-1].clause != said.clause {
		return true
	}
	previous := m.terms[i-1]
	switch {
	case said.isNumber():
		// "Invoice 17" is not "Invoice 3, quantity 17".
		at := indexOf(context, previous)
		numbered := at >= 0 && at+1 < len(context) && context[at+1].isNumber()
		return !numbered || near(previous, 1, 0) || near(previous, 0, 1) && j < at
	case said.entry == nil && previous.entry == nil && !previous.isNumber() && !m.inName[i-1] && said.after != "":
		// "Ada Smith" is not "Ada Jones, reports to Bob Smith".
		return near(previous, 2, 2)
	}
	return true
}
