package match

import (
	"slices"
	"strings"
	"sync"
)

// A family groups the roles whose names are read the same way.
type family uint8

const (
	pressable family = iota // named for what it does or where it leads
	field                   // named for what it holds
	toggle                  // named for what is true when it is on
)

const (
	fieldRoles     = "textbox searchbox combobox spinbutton listbox slider"
	toggleRoles    = "checkbox switch radio menuitemcheckbox menuitemradio option"
	pressableRoles = "button link menuitem tab treeitem"
)

var families = func() map[string]family {
	byRole := map[string]family{}
	for f, roles := range []string{pressable: pressableRoles, field: fieldRoles, toggle: toggleRoles} {
		for role := range strings.FieldsSeq(roles) {
			byRole[role] = family(f)
		}
	}
	return byRole
}()

func familyOf(role, action string) family {
	if f, known := families[role]; known {
		return f
	}
	switch action {
	case "fill", "select", "upload":
		return field
	case "check", "uncheck":
		return toggle
	}
	return pressable
}

// A roleWord is what people call a kind of control.
type roleWord struct {
	words string
	exact []string // the roles it means
	loose []string // roles that look alike, so that people mix them up
}

func newRoleWord(words, exact, loose string) *roleWord {
	return &roleWord{words, strings.Fields(exact), strings.Fields(loose)}
}

var roleWords = []*roleWord{
	newRoleWord("button, btn, icon, bouton, boton, botao, pulsante, knopf, schaltfläche, knop, кнопка, ボタン, 按钮", "button", pressableRoles+" switch radio checkbox combobox"),
	newRoleWord("link, hyperlink, lien, enlace, ссылка, リンク, 链接", "link", pressableRoles),
	newRoleWord("tab, onglet, pestaña, reiter", "tab", pressableRoles),
	newRoleWord("menu item, menu entry, menu option", "menuitem menuitemcheckbox menuitemradio", pressableRoles+" option"),
	newRoleWord("field, input, textbox, text box, text field, text input, input field, input box, text area, textarea, entry field, form field, text entry, composer, feld, eingabefeld, champ, campo, veld, поле, 欄, 输入框", fieldRoles, ""),
	newRoleWord("box, casilla, caixa, casella, 框", fieldRoles+" checkbox", toggleRoles),
	newRoleWord("checkbox, check box, tickbox, tick box, kontrollkästchen, case à cocher", "checkbox menuitemcheckbox", toggleRoles),
	newRoleWord("switch, toggle, toggle switch, toggle button", "switch", toggleRoles+" button"),
	newRoleWord("radio, radio button, radio option", "radio menuitemradio", toggleRoles),
	newRoleWord("dropdown, drop down, dropdown menu, drop down menu, dropdown list, drop down list, combobox, combo box, select box, select menu, listbox", "combobox listbox", "button"),
	newRoleWord("picker, selector, chooser, switcher", fieldRoles, "button"),
	newRoleWord("slider", "slider", "spinbutton switch"),
}

// admits reports whether the word can mean a control with this role, and
// whether that takes some goodwill.
func (w *roleWord) admits(role string) (ok, loosely bool) {
	if w == nil || slices.Contains(w.exact, role) {
		return true, false
	}
	_, known := families[role]
	return !known || slices.Contains(w.loose, role), true
}

// goesWithoutSaying lists the verbs that only say what every control of a
// family is for: "change the language", "send me the newsletter".
var goesWithoutSaying = sync.OnceValue(func() map[family][]*entry {
	lex := theLexicon()
	return map[family][]*entry{
		field:  {lex.lookup("change"), lex.lookup("add"), lex.lookup("write"), lex.lookup("upload"), lex.lookup("send"), lex.lookup("filter")},
		toggle: {lex.lookup("enable"), lex.lookup("accept"), lex.lookup("allow"), lex.lookup("subscribe"), lex.lookup("receive"), lex.lookup("include"), lex.lookup("read"), lex.lookup("filter"), lex.lookup("play"), lex.lookup("mark"), lex.lookup("add"), lex.lookup("require"), lex.lookup("confirm")},
	}
})

// purposes puts autocomplete tokens and input types into everyday words.
var purposes = map[string]string{
	"name": "full name", "given-name": "first name", "additional-name": "middle name", "family-name": "last name",
	"nickname": "nickname", "username": "username", "honorific-prefix": "salutation",
	"organization": "company", "organization-title": "job title", "bday": "birthday", "sex": "gender",
	"email": "email", "tel": "phone", "tel-national": "phone", "url": "website", "language": "language",
	"street-address": "street", "address-line1": "street", "address-line2": "address line 2",
	"address-level2": "city", "address-level1": "state", "postal-code": "postcode", "country": "country", "country-name": "country",
	"cc-name": "cardholder", "cc-number": "card number", "cc-exp": "expiry", "cc-csc": "cvc",
	"cc-exp-month": "expiry month", "cc-exp-year": "expiry year",
	"current-password": "password", "new-password": "new password", "one-time-code": "verification code",
	"billing": "billing", "shipping": "shipping", "work": "work", "home": "home",
	"search": "search", "searchbox": "search", "date": "date", "time": "time", "number": "number",
	"file": "file", "color": "color", "password": "password",
}

// purpose words a space-separated list of such tokens.
func purpose(tokens string) string {
	var words string
	for token := range strings.FieldsSeq(tokens) {
		if known := purposes[strings.ToLower(token)]; known != "" {
			words += known + " "
		}
	}
	return words
}
