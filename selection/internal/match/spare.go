package match

import "slices"

// People say more than a label does: where the control is, how it looks, and
// what sort of thing it belongs to. This file decides which of those words a
// control may leave unexplained.

// markScenery finds the terms that only help the eye: "the big blue button in
// the top toolbar of the login form".
func (d *description) markScenery() {
	for i := range d.terms {
		t := &d.terms[i]
		rest := restOfClause(d.terms, i)
		last := rest[len(rest)-1]
		switch {
		case !t.isStrong():
		case d.pointsAt(i):
			for k := range rest {
				rest[k].kind = light
			}
		case t.has(position) && len(rest) == 2 && last.has(place) && !t.proper:
			t.kind = light
		case t.has(look) && slices.ContainsFunc(rest[1:], term.isRole):
			t.scenery = true
		case t.has(place) && isLocative(t.opener) && len(rest) == 1:
			t.scenery = true
		}
	}
}

// pointsAt reports whether term i starts words that say where to look: "on the
// left-hand side", "below the form". No candidate's place is known, so they tell no twins apart.
func (d *description) pointsAt(i int) bool {
	t, rest := d.terms[i], restOfClause(d.terms, i)
	if i == 0 || t.proper || t.literal || slices.ContainsFunc(rest[1:], func(t term) bool { return !t.has(position|place) && !t.isRole() }) {
		return false
	}
	// After a verb of placing they say what the control does: "insert a row below", "align to the left".
	aims := d.terms[0].has(placing) && !d.terms[i-1].isRole()
	if t.text == "above" || t.text == "below" || t.text == "beneath" {
		return !aims && t.opener != "and" && t.opener != "or" && !slices.ContainsFunc(d.terms, term.isNumber)
	}
	return t.has(position) && !aims && (isLocative(t.opener) || isDirection(t.opener) && (len(rest) > 1 || d.terms[i-1].isRole()))
}

func restOfClause(terms []term, i int) []term {
	end := i + 1
	for end < len(terms) && terms[end].clause == terms[i].clause {
		end++
	}
	return terms[i:end]
}

func isLocative(opener string) bool {
	return slices.Contains([]string{"in", "on", "at", "inside", "within", "near", "of"}, opener)
}

// maxSpare is how many terms a control may leave unexplained.
const maxSpare = 3

// isSpare reports whether term i, which nothing about the control accounts for,
// leaves it the same control. That depends on the part that it plays.
func (m *matcher) isSpare(i int, f fit) bool {
	t, u := m.terms[i], m.usage(i)
	inRow := f.borrowed > 0 // other words have singled out the control's row
	switch {
	case m.labels.how == byWord, m.isNumbered(i) && !inRow, t.opener == "and", t.opener == "then":
		return false
	case isMeans(t) && (!t.known || !m.acts || !m.namesObject()):
		return false
	case m.isGuarded(pressable):
		return inRow && m.namesTheRow(i)
	case m.isGuarded(field):
		// "The email for my order", but an event's name is not the "Name" of whoever asks.
		return t.opener == "for" && t.has(topic) && f.unmentioned == 0 && !u.namesField && m.isRemark(i)
	case !inRow && !slices.ContainsFunc(m.name, func(t term) bool { return t.kind != negation && t.isStrong() }):
		return false // "No" says nothing without its question
	case m.makesAnotherThing(i), m.displacesWord(i):
		return false
	case inRow && (u.listed || t.has(topic) && !u.marksRow && (!u.namesPlace || m.isBeside(i, m.isBorrowed) && !t.owned)):
		return true
	case !inRow && (u.listed || t.has(topic) && (!u.marksRow || m.control.Context == "")) && m.isSortOfThing(i):
		return true
	case f.unmentioned > 0:
		return false // each side has a word that the other lacks
	case m.isPadding(i):
		return true
	case t.proper || u.marksRow || m.control.Context != "" && !inRow:
		return false // it may be what tells this control from one that is not there
	}
	return m.isRemark(i) || m.isPlainModifier(i) || m.acts && m.isActedOn(i, inRow)
}

// makesAnotherThing reports a last word that changes what is meant: a project
// template is no project, and the download folder no download.
func (m *matcher) makesAnotherThing(i int) bool {
	t := m.terms[i]
	if i == 0 || !m.inName[i-1] || m.terms[i-1].clause != t.clause || isArticle(t.after) {
		return false
	}
	if t.has(generic) && (!t.has(facet) || m.family != pressable) {
		return false
	}
	previous := m.terms[i-1]
	if m.partner[i-1].kind == verb && m.partner[i-1].isMarked() && previous.kind != qualifier {
		return previous.known && (i+1 == len(m.terms) || !m.terms[i+1].isRole())
	}
	return previous.has(topic) && (m.acts || len(m.name) == 1)
}

// displacesWord reports a modifier that stands where the name has another:
// "email reminder" for "Text reminder".
func (m *matcher) displacesWord(i int) bool {
	if !m.modifiesName(i) {
		return false
	}
	j := slices.Index(m.name, *m.partner[i+1]) - 1
	return j >= 0 && !m.mentioned[j] && m.name[j].clause == m.name[j+1].clause && m.name[j].kind != verb && (j > 0 || m.family != pressable)
}

// namesTheRow admits the little that may be added to a drastic verb: "delete the
// dentist task", "remove it from my cart". A row of users must not answer
// "delete Bob's comment".
func (m *matcher) namesTheRow(i int) bool {
	t, u := m.terms[i], m.usage(i)
	if u.listed || !u.named || u.namesPlace || u.marksRow {
		return u.listed
	}
	return t.has(topic) && !t.owned && m.isBeside(i, m.isBorrowed) || t.opener == "from" && t.known
}

// isSortOfThing reports whether a topic only says what the control belongs to.
func (m *matcher) isSortOfThing(i int) bool {
	t, u := m.terms[i], m.usage(i)
	switch {
	case m.family == field:
		return i != m.head || !u.namesField // "the speaker device"
	case m.family == toggle:
		return !u.namesField && (u.named || !m.modifiesName(i) || m.terms[i+1].proper) // "video visit" is a choice of its own
	case m.control.Role == "link" && u.listed && !u.namesPlace && !t.owned:
		return true
	case m.acts && m.namesObject():
		return t.opener != "" || m.modifiesName(i)
	case m.acts:
		return m.takesAnyObject() && t.opener == "" && !u.namesPlace || t.after == "this" && !isDirection(t.opener)
	case m.isLoneFacet():
		return u.named && !u.namesPlace // "the project settings", where the page is a project's
	}
	return !t.owned && !t.owner && !u.namesPlace // "the random channel", but "Dana's files" is not "Dana"
}

// isPadding reports a generic word beside one of the name: "the crop tool", "how
// many sets". But "room type" is not "Rooms", nor "company type" a company.
func (m *matcher) isPadding(i int) bool {
	t := m.terms[i]
	if t.entry.means(theLexicon().lookup("quantity")) {
		return m.family == field && slices.ContainsFunc(m.name, func(t term) bool { return t.plural })
	}
	beside := i - 1
	if i+1 < len(m.terms) && m.terms[i+1].opener == "of" && m.terms[i+1].clause > t.clause {
		beside = i + 1
	}
	switch {
	case m.family == toggle && t.plural && i+1 < len(m.terms) && m.terms[i+1].opener == "with":
		return true // "show cars with free cancellation"
	case beside < 0 || !m.inName[beside] || m.partner[beside].plural:
		return false
	case m.control.Role == "textbox":
		return t.text == "name" || t.has(ending) && len(m.name) > 1 && !m.partner[beside].has(ending)
	}
	return t.has(generic)
}

// isRemark reports a term in a clause that follows the name and adds to it:
// "the weight of the parcel", "the hours I worked".
func (m *matcher) isRemark(i int) bool {
	t := m.terms[i]
	if !slices.Contains(m.inName[:i], true) || m.isBeside(i, m.isMatched) || t.has(facet) || m.isLoneFacet() {
		return false
	}
	switch {
	case m.family == field:
		return t.known || t.opener != "in" && (t.opener != "" || t.after == "to")
	case t.isMarked() || !t.known:
		return false
	case len(m.name) == 1 && (m.acts || m.family == toggle):
		// "The share button for the video", but "share on the intranet" is more than "Share".
		return m.role != nil && m.roleAt > slices.Index(m.inName[:], true) && m.roleAt < i && !isDirection(t.opener)
	}
	return true
}

// isPlainModifier reports the "bank" of "bank routing number". A word that the
// lexicon or another field has is likely to make a difference, as is any word
// beside a choice, a facet or personal data.
func (m *matcher) isPlainModifier(i int) bool {
	t, u := m.terms[i], m.usage(i)
	follows := i > 0 && m.inName[i-1] && hasSuffix(t.text, "ed", "ing") // "the hours worked"
	switch {
	case !follows && !m.modifiesName(i), m.family == toggle, slices.ContainsFunc(m.name, isSensitive):
		return false
	case t.entry != nil && len(t.entry.senses) > 0 && !t.has(topic), u.namesField, u.namesPlace:
		return false
	case m.family == field:
		return len(m.name) > 1 || m.control.Role != "textbox" || follows
	}
	return t.known && t.root == nil && len(m.name) > 1 && (m.acts && m.namesObject() || t.owner)
}

func isSensitive(t term) bool {
	return t.has(facet) || t.entry != nil && t.entry.guarded && t.entry.kind == noun && !t.has(ending)
}

// isActedOn reports an object that a button's name leaves unsaid, where it can
// be no other: "crop the photo" and "share this recipe", but not "reset the router".
func (m *matcher) isActedOn(i int, inRow bool) bool {
	t, u := m.terms[i], m.usage(i)
	if t.isMarked() || !t.known || t.opener != "" || t.isRole() || u.namesPlace || m.namesObject() || m.isBeside(i, m.isBorrowed) {
		return false // beside a word of the row it names another row: "the Greek salad"
	}
	return inRow || len(m.name) > 1 || m.name[0].kind != verb || t.after == "this" || t.after == "these" || u.namesField && (m.takesAnyObject() || t.has(topic))
}

// isIdleQualifier reports one that singles nothing out: "log a new workout",
// "my current location", "browse all categories".
func (m *matcher) isIdleQualifier(i int) bool {
	if !m.modifiesName(i) || m.isGuarded(pressable) {
		return false
	}
	switch t := m.terms[i]; t.text {
	case "new":
		return m.acts && t.after == "a"
	case "current":
		return m.control.Context == "" && !m.isGuarded(field)
	case "all":
		return m.family == pressable && !m.acts && m.name[0].plural
	}
	return false
}

// modifiesName reports whether term i comes just before a word of the name.
func (m *matcher) modifiesName(i int) bool {
	return i+1 < len(m.terms) && m.inName[i+1] && m.terms[i+1].isStrong() && m.terms[i+1].clause == m.terms[i].clause
}

// isBeside reports whether a strong term in the clause of term i passes a test.
func (m *matcher) isBeside(i int, test func(int) bool) bool {
	for k, t := range m.terms {
		if t.clause == m.terms[i].clause && t.isStrong() && test(k) {
			return true
		}
	}
	return false
}

func (m *matcher) isMatched(i int) bool  { return m.partner[i] != nil }
func (m *matcher) isBorrowed(i int) bool { return m.partner[i] != nil && !m.inName[i] }

func (m *matcher) isLoneFacet() bool { return len(m.name) == 1 && m.name[0].has(facet) }

// namesObject reports a name that has said what it acts on: "Add widget", but not "Add to list".
func (m *matcher) namesObject() bool {
	if len(m.name) < 2 {
		return false
	}
	last := len(restOfClause(m.name, 0)) - 1
	return last > 0 && m.mentioned[last] && m.name[last].kind != qualifier
}

func (m *matcher) takesAnyObject() bool {
	return len(m.name) == 1 && m.name[0].entry != nil && m.name[0].entry.anyObject
}
