//go:build apps

package apps

import (
	"fmt"
	"strings"
	"testing"
)

func importOrders(t *testing.T, s session) {
	sheet, want := "Order,Buyer,Item,Quantity\n", []string(nil)
	for n, lines := range []int{1, 5, 2, 4, 3} {
		head := fmt.Sprintf("A-%d,Buyer %[1]d", n+1)
		for line := 1; line <= lines; line++ {
			sheet += fmt.Sprintf("%s,Part %d.%d,%d\n", head, n+1, line, line*10)
			want = append(want, fmt.Sprintf("A-%d|Buyer %[1]d|Part %[1]d.%d|%d", n+1, line, line*10))
			if n%2 == 1 {
				head = "," // sheets either repeat a record's cells, or leave them blank
			}
		}
	}
	each := func(step M) M { step["each"] = true; return step }
	terminal := s.terminal(t, M{"task": "Enter the orders", "key": []string{"Order"}, "steps": []M{
		s.open("/admin/shop/order/add/"), fill("Reference", "{{Order}}"), fill("Buyer", "{{Buyer}}"),
		each(M{"action": "click", "target": "Add another Order line"}),
		each(M{"action": "fill", "target": "Item", "nth": -1, "value": "{{Item}}"}),
		each(M{"action": "fill", "target": "Quantity", "nth": -1, "value": "{{Quantity}}"}),
		click("Save and continue editing", M{"text": "“{{Order}}” was added successfully"}),
		{"action": "read", "value": "url", "match": "/order/*/change", "as": "id"},
	}})
	var ids []string
	for _, row := range terminal.run(sheet, 0) {
		ids = append(ids, row["id"]+"|"+row["Item"])
	}
	s.wantRows(t, "select reference, buyer, item, quantity from shop_order o join shop_orderline l on order_id = o.id order by l.id", strings.Join(want, "\n"))
	s.wantRows(t, "select order_id, item from shop_orderline order by id", strings.Join(ids, "\n"))
}
