package match

// A usage says what the page at large does with one term of the description.
type usage struct {
	named      bool // some control's name has it, or a synonym
	namesField bool // a field's name has it
	namesPlace bool // it is the whole name of a link or button
	marksRow   bool // some control's context has it
	listed     bool // the page is a collection of such things: "New invoice", "Select all invoices"
}

// usage is worked out on demand, since it reads the whole page.
func (m *matcher) usage(i int) usage {
	if m.usages[i] != nil {
		return *m.usages[i]
	}
	lex, t, u := theLexicon(), m.terms[i], &usage{}
	listers := []*entry{lex.lookup("new"), lex.lookup("add"), lex.lookup("search"), lex.lookup("filter")}
	var names reader
	for k, text := range m.page {
		u.marksRow = u.marksRow || startsWord(text.context, t.text)
		if t.entry == nil && !startsWord(text.name, t.text) {
			continue
		}
		name := names.read(text.name)
		at := indexOf(name, t)
		if at < 0 {
			continue
		}
		u.named = true
		u.namesField = u.namesField || name[at].is(t) && familyOf(m.controls[k].Role, m.action) == field
		u.namesPlace = u.namesPlace || name[at].is(t) && len(name) == 1
		u.listed = u.listed || at > 0 && at == len(name)-1 && name[at].opener == "" && (name[0].entry.meansAny(listers) || name[at-1].text == "all")
	}
	m.usages[i] = u
	return *u
}
