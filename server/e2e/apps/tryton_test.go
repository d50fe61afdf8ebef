//go:build apps && tryton

package apps

import (
	"testing"

	"fastbrowser/examples/apps"
)

func TestTryton(t *testing.T) {
	enter := func() M { return M{"action": "press", "value": "Enter"} }
	signIn := []M{fill("User name", apps.User), enter(), {"action": "fill", "focused": true, "secret": "password"}, {"action": "click", "target": "OK"}}
	runTasks(t, apps.Tryton, signIn, []task{{"an e-mail address for one of three like parties", func(t *testing.T, s session) {
		s.do(s.open("/#shop/model/party.party"), fill("Search", "Elm Bakery"), enter(), M{"action": "double_click", "target": "Elm Bakery"},
			M{"action": "click", "target": "New", "within": "Contact Mechanisms"}, M{"action": "select", "target": "Type", "value": "E-Mail"},
			fill("Value", "hello@elm.example"), click("Save", M{"text": "Record saved"}))
		s.wantRows(t, "select p.name, c.type from party_contact_mechanism c join party_party p on p.id = c.party where c.value = 'hello@elm.example'", "Elm Bakery|email")
	}}})
}
