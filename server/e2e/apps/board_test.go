//go:build apps

package apps

import (
	"testing"

	"fastbrowser/examples/apps"
)

func drag(what, onto string, expect M) M {
	return M{"action": "drag", "target": what, "value": onto, "expect": expect}
}

func moveCard(t *testing.T, s session) {
	const card = "Cart overflows on a phone"
	s.do(s.open(apps.GiteaRepo+"/projects/1"), built())
	s.do(drag(card, "Done", M{"text": card, "within": "Done"}))
	s.wantRows(t, `select issue.name from project_issue join issue on issue.id = issue_id
		join project_board on project_board.id = project_board_id where project_board.title = 'Done'`, card)
}
