//go:build libraries

package libraries

import "testing"

func TestIMask(t *testing.T) {
	const phone = "(415) 555-0199"
	play(t, "widgets", []scenario{
		{"as it is shown", []step{fill("Phone", phone)}, "", "masks.Phone.unmaskedValue", "4155550199"},
		{"reformatted", []step{fill("Phone", "4155550199")}, "", "masks.Phone.value", phone},
		{"key by key", []step{with(expecting(fill("Phone", "4155550199"), "value", phone), "keys", true)}, "", "masks.Phone.unmaskedValue", "4155550199"},
		{"letters", []step{fill("Phone", "unlisted")}, mismatch, "/[a-z]/.test(masks.Phone.value)", "false"},
		{"cleared", []step{fill("Phone", "")}, "", "masks.Phone.unmaskedValue", ""},
		{"padded on leaving", []step{expecting(fill("Amount", "1234.5"), "value", "1,234.50")}, "", "masks.Amount.typedValue", "1234.5"},
		{"over a template", []step{fill("Expiry", "04/31")}, "", "masks.Expiry.unmaskedValue", "0431"},
	})
}

func TestFlatpickr(t *testing.T) {
	const day = "March 14, 2031"
	pick := func() step { return step{"action": "click", "target": day, "expect": step{"controlGone": day}} }
	play(t, "widgets", []scenario{
		{"picked", []step{click("Arrival", "control", day), pick()}, "", "dateIn('Arrival')", "2031-03-14"},
		{"read-only", []step{fill("Arrival", "2031-03-14")}, "target_disabled", "dateIn('Arrival')", "2031-03-10"},
		{"typed and entered", []step{fill("Departure", "2031-04-02"), press("Enter", "controlGone", "Year")}, "", "dateIn('Departure')", "2031-04-02"},
		{"typed and left", []step{fill("Departure", "2031-04-02"), fill("Phone", "")}, "", "dateIn('Departure')", "2031-04-02"},
		{"out of range stops a click", []step{fill("Departure", "2040-01-01"), fill("Phone", ""), click("Arrival", "control", day)}, mismatch, "dateIn('Departure')", ""},
	})
}

func TestSelect2AndChoices(t *testing.T) {
	one := func(name, target, want string, labels ...string) scenario {
		return scenario{name, []step{choose(target, labels...)}, "", "chosen('" + target + "')", want}
	}
	play(t, "dropdowns", []scenario{
		one("Select2, a name that begins another", "Fruit", "Pear", "Pear"),
		one("Select2, the old chip goes", "Colours", "Green,Blue", "Green", "Blue"),
		one("Select2, a remote search", "Port", "Bergen", "Bergen"),
		{"Select2, no such option", []step{choose("Port", "Berg")}, "option_not_found", "chosen('Port')", "null"},
		one("Choices", "Tea", "Green", "Green"),
		one("Choices, the old chip goes", "Days", "Friday", "Friday"),
		one("Choices, one of three", "Spices", "Clove", "Clove"),
	})
}

func TestSortable(t *testing.T) {
	drag := func(item, onto string) []step {
		return []step{expecting(step{"action": "drag", "target": item, "role": "text", "value": onto}, "text", "Moved "+item)}
	}
	play(t, "widgets", []scenario{
		{"down", drag("Wash", "Fold"), "", "lists.native.toArray().join()", "Dry,Fold,Wash,Iron"},
		{"up", drag("Iron", "Dry"), "", "lists.native.toArray().join()", "Wash,Iron,Dry,Fold"},
		{"to another list", drag("Dry", "Shop"), "", "lists.done.toArray().sort().join()", "Dry,Shop"},
		{"down by pointer", drag("North", "South"), "", "lists.pointer.toArray().join()", "East,South,North,West"},
		{"up by pointer", drag("West", "East"), "", "lists.pointer.toArray().join()", "North,West,East,South"},
	})
}

// A typed date is dropped a moment after the field is left, unless it has been confirmed.
func TestAntDatePicker(t *testing.T) {
	const typed = "2031-03-04 10:00"
	play(t, "antd", []scenario{
		{"typed and left", []step{fill("Start", typed), click("Search", "text", "Trips found")}, mismatch, "searched.join()", ""},
		{"confirmed", []step{fill("Start", typed), click("OK", "controlGone", "OK"), click("Search", "text", "Trips found")}, "", "searched.join()", typed},
	})
}
