//go:build apps

package apps

import (
	"strings"
	"testing"

	"fastbrowser/examples/apps"
)

const customers = "/admin/shop/customer/"

func TestDjango(t *testing.T) {
	runTasks(t, apps.Django, []M{
		fill("Username", apps.User),
		{"action": "fill", "target": "Password", "secret": "password"},
		click("Log in", M{"text": "Site administration"}),
	}, []task{
		{"read every page of customers", readCustomers},
		{"add three customers and delete one", addAndDeleteCustomers},
		{"picks without the markup", picksSurviveStripping("/admin/", customers, customers+"add/", "/admin/shop/order/add/")},
		{"inline rows", editInlineRows},
	})
}

func addAndDeleteCustomers(t *testing.T, s session) {
	s.do(s.open(customers + "add/"))
	for _, c := range []struct{ name, city string }{{"Acme", "Oslo"}, {"Acme North", "Osaka"}, {"Bäckerei & Co", "Zürich"}} {
		s.do(
			fill("Name", c.name),
			fill("Email", strings.ToLower(c.city[:1])+"@example.com"),
			M{"action": "select", "target": "City", "value": c.city},
			M{"action": "check", "target": "Newsletter"},
			click("Save and add another", M{"text": "“" + c.name + "” was added successfully"}),
		)
	}
	s.do(
		s.open(customers),
		M{"action": "check", "target": "Acme"},
		M{"action": "select", "target": "Action", "value": "Delete selected customers"},
		click("Go", M{"text": "Are you sure"}),
		click("Yes, I’m sure", M{"text": "Successfully deleted 1 customer"}),
	)
	s.wantRows(t, `select c.name, email, shop_city.name, newsletter from shop_customer c
		left join shop_city on shop_city.id = city_id where c.id > 67 order by c.id`,
		"Acme North|o@example.com|Osaka|1\nBäckerei & Co|z@example.com|Zürich|1")
	s.wantRows(t, "select count(*) from shop_customer", "69")
}

// The page has one saved phone and two blank rows, whose fields only their column names.
func editInlineRows(t *testing.T, s session) {
	s.do(
		s.open(customers+"5/change/"),
		M{"action": "select", "target": "Kind", "nth": 2, "value": "Work"},
		M{"action": "fill", "target": "Number", "nth": 2, "value": "555-0170"},
		M{"action": "select", "target": "Kind", "nth": -1, "value": "Mobile"},
		M{"action": "fill", "target": "Number", "nth": -1, "value": "555-0180"},
		M{"action": "check", "role": "checkbox", "within": "555-0105"},
		click("Save", M{"text": "was changed successfully"}),
	)
	s.wantRows(t, "select kind, number from shop_phone where customer_id = 5 order by id", "work|555-0170\nmobile|555-0180")
}
