//go:build apps && roundcube

package apps

import (
	"testing"

	"fastbrowser/examples/apps"
)

func TestRoundcube(t *testing.T) {
	signIn := []M{fill("Username", apps.User), {"action": "fill", "target": "Password", "secret": "password"}, {"action": "click", "target": "Login"}}
	runTasks(t, apps.Roundcube, signIn, []task{{"forward a mail", func(t *testing.T, s session) {
		s.do(M{"action": "click", "target": "Quote 4240"}, M{"action": "click", "target": "Forward", "nth": 1},
			fill("To", "accounts@alder-hotel.example"), fill("Subject", "Please check this quote"), click("Send", M{"text": "Message sent successfully"}))
		s.wantRows(t, "select recipients, subject from sent", "accounts@alder-hotel.example|Please check this quote")
	}}})
}
