//go:build apps

package apps

import (
	"slices"
	"strings"
	"testing"

	"fastbrowser/examples/apps"
	"fastbrowser/server/internal/rig"
)

// readAll opens a list and reads all of its pages, in one call.
func (s session) readAll(t *testing.T, path, next string) rig.Table {
	t.Helper()
	result := s.Run(s.open(path), M{"action": "read", "value": "table", "next": next, "timeoutMs": 20_000}).WantCompleted()
	if !result.Steps[1].Table.Complete {
		t.Errorf("the table is not complete:\n%s", result.Content)
	}
	return result.Steps[1].Table
}

func readCustomers(t *testing.T, s session) {
	table := s.readAll(t, customers, "2")
	if want := []string{"", "Name", "Email", "City", "Active", "Newsletter"}; !slices.Equal(table.Columns, want) || table.Total < 67 {
		t.Errorf("read %d rows of %q, want the columns %q", table.Total, table.Columns, want)
	}
	var rows []string
	for _, row := range table.Rows {
		rows = append(rows, strings.Join(row[1:], "|"))
	}
	s.wantRows(t, `select c.name, email, coalesce(shop_city.name, '-'), iif(active, 'True', 'False'), iif(newsletter, 'True', 'False')
		from shop_customer c left join shop_city on shop_city.id = city_id order by c.name`, strings.Join(rows, "\n"))
}

func readBugs(t *testing.T, s session) {
	table := s.readAll(t, apps.GiteaRepo+"/issues?labels=1&sort=oldest", "Next")
	if table.Total < 26 {
		t.Fatalf("read %q", table.Rows)
	}
	title, number := slices.Index(table.Rows[0], "Cart is slow to load"), slices.Index(table.Rows[0], "#1")
	if title < 0 || number < 0 {
		t.Fatalf("the first bug is %q", table.Rows[0])
	}
	var rows []string
	for _, row := range table.Rows {
		rows = append(rows, row[number]+"|"+row[title])
	}
	s.wantRows(t, "select '#' || `index`, name from issue where id in (select issue_id from issue_label where label_id = 1) order by id", strings.Join(rows, "\n"))
}
