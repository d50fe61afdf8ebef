//go:build libraries

package libraries

import "testing"

const (
	mismatch = "value_mismatch"
	noOption = "option_not_found"
)

func TestReactControlledInputs(t *testing.T) {
	play(t, "react", []scenario{
		{"text", []step{fill("Name", "Grace Hopper")}, "", "state.Name", "Grace Hopper"},
		{"cleared", []step{fill("Name", "")}, "", "state.Name", ""},
		{"lines", []step{fill("Notes", "one\n\n  two")}, "", "state.Notes", "one\n\n  two"},
		{"typed inputs", []step{fill("Quantity", "12.5"), fill("Due", "2031-04-05"), fill("Volume", "70")}, "",
			"[state.Quantity, state.Due, state.Volume]", `["12.5","2031-04-05","70"]`},
		{"reformatted", []step{fill("Coupon", "spring")}, "", "state.Coupon", "SPRING"},
		{"reformatted as expected", []step{expecting(fill("Coupon", "spring"), "value", "SPRING")}, "", "state.Coupon", "SPRING"},
		{"text rejected", []step{fill("Digits", "seven")}, mismatch, "state.Digits", "7"},
		{"select", []step{choose("Size", "Large")}, "", "state.Size", "Large"},
		{"choice rejected", []step{choose("Fixed size", "Large")}, mismatch, "state['Fixed size']", "Small"},
		{"checkbox", []step{check("Gift wrap")}, "", "state['Gift wrap']", "true"},
		{"check rejected", []step{check("Locked")}, mismatch, "state.Locked", "false"},
	})
}

func TestReactSelect(t *testing.T) {
	play(t, "react-select", []scenario{
		{"single", []step{choose("Fruit", "Apple")}, "", "state.Fruit", `["Apple"]`},
		{"changed", []step{choose("Fruit", "Apple pie"), choose("Fruit", "Apple"), choose("Fruit", "Apple")}, "", "state.Fruit", `["Apple"]`},
		{"one after another", []step{choose("Fruit", "Cherry"), choose("Unsearchable", "Banana")}, "",
			"[state.Fruit, state.Unsearchable]", `[["Cherry"],["Banana"]]`},
		{"far down a list", []step{choose("Year", "1912")}, "", "state.Year", `["1912"]`},
		{"several", []step{choose("Basket", "Banana", "Apple", "Damson")}, "", "state.Basket", `["Banana","Apple","Damson"]`},
		{"several replace others", []step{choose("Hamper", "Apple", "Cherry")}, "", "state.Hamper", `["Apple","Cherry"]`},
		{"one of several is kept", []step{choose("Hamper", "Damson")}, "", "state.Hamper", `["Damson"]`},
		{"several in a list of one", []step{choose("Fruit", "Apple", "Cherry")}, mismatch, "state.Fruit", `["Cherry"]`},
		{"loaded as it is typed", []step{choose("City", "Paris")}, "", "state.City", `["Paris"]`},
		{"label with a comma", []step{choose("City", "Paris, Texas"), choose("City", "Paris")}, "", "state.City", `["Paris"]`},
		{"missing", []step{choose("Fruit", "Mango")}, noOption, "state.Fruit", `[]`},
		{"missing once loaded", []step{choose("City", "Par")}, noOption, "state.City", `[]`},
		{"only offered for creation", []step{choose("Tag", "Mango")}, noOption, "state.Tag", `[]`},
		{"rejected", []step{choose("Locked", "Cherry")}, mismatch, "state.Locked", `[]`},
		{"placeholder is no choice", []step{choose("Suggested", "Cherry")}, mismatch, "state.Suggested", `[]`},
		{"typed text is no choice", []step{fill("Locked", "Cherry"), choose("Locked", "Cherry")}, mismatch, "state.Locked", `[]`},
		{"typed text is then chosen", []step{fill("Fruit", "Cherry"), choose("Fruit", "Cherry")}, "", "state.Fruit", `["Cherry"]`},
		{"typed text that is dropped stops a click", []step{fill("Tag", "Cherry"), fill("City", "Oslo"), click("Fruit", "text", "Banana")},
			mismatch, "state.Tag", `[]`},
	})
}

func TestMUI(t *testing.T) {
	play(t, "mui", []scenario{
		{"select", []step{choose("Age", "Twenty"), choose("Age", "Thirty")}, "", "state.Age", "Thirty"},
		{"select several", []step{choose("Ages", "Twenty", "Thirty"), check("Accept the terms")}, "", "state.Ages", `["Twenty","Thirty"]`},
		{"slider with two thumbs", []step{fill("Lowest", "135"), fill("Highest", "905")}, "", "state.Price", "[135,905]"},
		{"select missing", []step{choose("Age", "Forty")}, noOption, "state.Age", ""},
		{"select rejected", []step{choose("Locked age", "Twenty")}, mismatch, "state['Locked age']", "Ten"},
		{"autocomplete", []step{choose("Film", "Aliens"), choose("Film", "Alien")}, "", "state.Film", "Alien"},
		{"autocomplete several", []step{choose("Films", "Alien", "Casablanca")}, "", "state.Films", `["Alien","Casablanca"]`},
		{"autocomplete missing", []step{choose("Film", "Dune")}, noOption, "state.Film", "null"},
		{"autocomplete rejected", []step{choose("Locked film", "Brazil")}, mismatch, "state['Locked film']", "null"},
		{"checkbox and switch", []step{check("Accept the terms"), uncheck("Notifications")}, "",
			"[state['Accept the terms'], state.Notifications]", "[true,false]"},
		{"dialog", []step{
			click("Rename", "control", "New name"), fill("New name", "Apollo"), choose("Retention", "Ten"),
			click("Save", "text", "Project: Apollo"), check("Accept the terms"),
		}, "", "[state.project, state.Retention]", `["Apollo","Ten"]`},
		{"behind a dialog", []step{click("Rename", "control", "New name"), check("Accept the terms")}, "target_covered", "state['Accept the terms']", "false"},
		{"menu", []step{click("Actions", "control", "Archive"), click("Archive", "text", "Last action: Archive")}, "", "state.actions", `["Archive"]`},
	})
}

func TestRadix(t *testing.T) {
	open := func() step { return click("Options", "control", "Print") }
	play(t, "radix", []scenario{
		{"select", []step{choose("Vegetable", "Potato"), choose("Side dish", "Leek"), choose("Vegetable", "Carrot")}, "",
			"[state.Vegetable, state['Side dish']]", `["Carrot","Leek"]`},
		{"select disabled", []step{choose("Vegetable", "Turnip")}, noOption, "state.Vegetable", ""},
		{"select rejected", []step{choose("Locked", "Leek")}, mismatch, "state.Locked", ""},
		{"checkbox", []step{check("Subscribe")}, "", "state.Subscribe", "true"},
		{"menu", []step{open(), click("Print", "text", "Ran print")}, "", "state.command", "print"},
		{"menu checkbox", []step{open(), expecting(check("Show grid"), "text", "Grid on")}, "", "state.grid", "true"},
		{"submenu", []step{open(), click("Export", "control", "As PDF"), click("As PDF", "text", "Ran pdf")}, "", "state.command", "pdf"},
	})
}

func TestShoelace(t *testing.T) {
	play(t, "shoelace", []scenario{
		{"inputs", []step{fill("Nickname", "Gracie"), fill("Home town", "Arlington")}, "", "[nickname.value, town.value]", `["Gracie","Arlington"]`},
		{"select", []step{choose("Colour", "Green"), choose("Colour", "Blue")}, "", "colour.value", "blue"},
		{"select several", []step{choose("Palette", "Green", "Blue"), check("Remember me")}, "", "palette.value", `["green","blue"]`},
		{"select missing", []step{choose("Colour", "Mauve")}, noOption, "colour.value", ""},
		{"checkbox and switch", []step{check("Remember me"), uncheck("Dark mode")}, "", "[remember.checked, dark.checked]", "[true,false]"},
		{"dialog", []step{click("Close account", "control", "Reason"), fill("Reason", "Moving"), click("Confirm", "text", "Closed: Moving")}, "",
			"[reason.value, leaving.open]", `["Moving",false]`},
		{"behind a dialog", []step{click("Close account", "control", "Reason"), check("Remember me")}, "target_covered", "remember.checked", "false"},
	})
}
