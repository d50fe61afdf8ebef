package teach

import (
	"fmt"
	"strings"
	"testing"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/step"
)

const (
	members = "Member|Town\nAnn Lee|York\nBo Chen|Ely"
	names   = "Member\nAnn Lee\nBo Chen"
)

type lessonCase struct {
	name, sheet string
	demo        *demo
	// want is the steps after the first navigate, or part of the refusal. Each question is in it, and takes its last reading.
	want string
}

func spell(s step.Step) string {
	words := []string{s.Action}
	for _, member := range [][2]string{
		{"", s.Target}, {"in ", s.Within}, {"= ", s.Text() + strings.Join(s.Values, "+")}, {"as ", s.Format}, {"secret ", s.Secret}, {"if ", s.If}, {"match ", s.Match},
		{"text=", s.Expect.Text}, {"url=", s.Expect.URL}, {"gone=", s.Expect.ControlGone + s.Expect.TextGone}, {"filled=", s.Expect.Control},
	} {
		if member[1] != "" {
			words = append(words, member[0]+strings.TrimPrefix(member[1], site))
		}
	}
	return strings.Join(words, " ")
}

func run(t *testing.T, cases []lessonCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var told []string
			lesson, err := Learn(bridge.Recording{Gestures: c.demo.gestures}, sheetOf(c.sheet), func(d Doubt) (int, error) {
				told = append(told, fmt.Sprintf("%s? %d", d.Field, len(d.Readings)))
				return len(d.Readings) - 1, nil
			})
			if refusal, wanted := strings.CutPrefix(c.want, "! "); err != nil || wanted {
				if err == nil || !wanted || !strings.Contains(err.Error(), refusal) {
					t.Fatalf("got %v, %+v\nwant %s", err, lesson.Steps, c.want)
				}
				return
			}
			steps, err := step.Parse(step.Written(lesson.Steps))
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range steps {
				told = append(told, spell(s))
			}
			if lesson.Locale != "" {
				told = append(told, lesson.Locale)
			}
			if got := strings.Replace(strings.Join(told, "; "), "navigate = /new; ", "", 1); got != c.want {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

func ann() *demo { return at("/new", "Save").types("Name", "Ann Lee") }

const named = "fill Name = {{Member}}"

func TestGesturesBecomeTheStepsThatAPersonWouldWrite(t *testing.T) {
	run(t, []lessonCase{
		{"corrections are one fill, in the first one's place", members,
			at("/new").clicks("textbox", "Name").types("Name", "Ann").types("Town", "York").clicks("textbox", "Name").types("Name", "Ann Lee").saves(),
			named + "; fill Town = {{Town}}" + saved},
		{"stray clicks go, and a late answer is still the submit's", names,
			ann().clicks("", "New member").clicks("button", "Nothing").clicks("button", "Save").writes().clicks("", "Heading").says("Saved"), named + saved},
		{"open, search and pick", members,
			ann().clicks("combobox", "Town").shows("Ely", "York").clicks("searchbox", "Search").from(2).types("Search", "yo").from(2).clicks("option", "York").from(4, 2).closes("Ely").saves(),
			named + "; select Town = {{Town}}" + saved},
		{"a suggestion by keyboard", members,
			ann().types("Town", "yo").presses("Enter", "Town").with(func(g *bridge.Gesture) { g.Item = "York (UK)" }).saves(), named + "; select Town = {{Town}}" + saved},
		{"a list worked with keys", members,
			ann().clicks("combobox", "Town").sets("Town", "York").with(func(g *bridge.Gesture) { g.Changed[0].Element = g.On.Element }).saves(), named + "; select Town = {{Town}}" + saved},
		{"a change of mind in a list", members,
			ann().clicks("combobox", "Town").clicks("option", "Ely").shows("Ely").clicks("combobox", "Town").clicks("option", "York").closes("Ely").saves(),
			named + "; select Town = {{Town}}" + saved},
		{"two choices in one list", "First|Second\nRed|Blue\nPink|Grey",
			at("/new").clicks("combobox", "Tags").clicks("option", "Red").from(1).clicks("option", "Blue").from(1).presses("Escape", "Tags").saves(),
			"select Tags = {{First}}+{{Second}}" + saved},
		{"a menu's command stays a click", names,
			ann().clicks("button", "More").with(func(g *bridge.Gesture) { g.On.Opens = g.On.Names }).shows("Archive").clicks("menuitem", "Archive").from(2).writes().says("Archived"),
			named + "; click More; click Archive text=Archived"},
		{"a calendar is a date", "Due|Count\n2026-12-04|4\n2027-01-23|5",
			at("/new").clicks("button", "Calendar").shows("October").clicks("button", "Next").from(1).shows("November").clicks("button", "Next").from(1).shows("December").
				clicks("button", "4").from(3, 1).sets("Due", "4 Dec 2026").clicks("button", "Apply").from(1).closes("December").saves(),
			"fill Due = {{Due}} as d mmm yyyy" + saved},
		{"a read-only calendar", "Due\n2026-12-04\n2027-01-23",
			at("/new").clicks("textbox", "Due").clicks("button", "4").from(1).sets("Due", "2026-12-04").with(func(g *bridge.Gesture) { g.Changed[0].ReadOnly = true }).saves(), "! only from a picker"},
		{"a page visited and left", names,
			at("/new").types("Name", "Ann Lee").clicks("link", "Help").loads("/help").goes(bridge.WentBack, "/new").saves(), named + saved},
		{"a dialog opened and cancelled", names,
			ann().clicks("button", "Import").shows("Choose a file").clicks("button", "Cancel").from(2).closes("Choose a file").saves(), named + saved},
		{"a choice that leaves the text as it was is no detour", names,
			ann().clicks("button", "Colour").shows("Pick one").clicks("button", "Teal").from(2).closes("Pick one").saves(), named + "; click Colour; click Teal" + saved},
		{"a typed address replaces the links before it", names,
			at("/").clicks("link", "Reports").loads("/reports").goes(bridge.WentTo, "/new").types("Name", "Ann Lee").saves(), named + saved},
		{"a refused try", members,
			ann().clicks("button", "Save").writes().objects("Town is required").types("Town", "York").saves(), named + "; fill Town = {{Town}}" + saved},
		{"two clicks that each add a line", names,
			at("/new").clicks("button", "Add").shows("Line 1").clicks("button", "Add").shows("Line 2").with(func(g *bridge.Gesture) { g.Doubled = true }).types("Name", "Ann Lee").from(2).saves(),
			"click Add; click Add; " + named + saved},
		{"a look around afterwards", names,
			ann().saves().clicks("link", "List").loads("/list").types("Search", "Ann Lee").presses("Enter", "Search").shows("Ann Lee"), named + saved},
		{"a sign-in is no part of a row", names,
			at("/login").types("User", "clerk").hides("Password", "").presses("Enter", "Password").writes().loads("/new").types("Name", "Ann Lee").saves(), named + saved},
		{"passwords within a row", names, ann().hides("Code", "office").hides("PIN", "").saves(),
			named + `; fill Code secret office; handover = Fill in "PIN", and send nothing filled=PIN` + saved},
		{"a drag", names, ann().clicks("button", "Card").shows("Moved").with(func(g *bridge.Gesture) { g.Dragged = true }).saves(), "! was dragged"},
		{"a control with no name", names, ann().clicks("button", "").named().shows("On").saves(), "! has no name"},
		{"nothing", names, at("/new").clicks("", "Heading"), "! nothing was done"},
		{"without rows", "", at("/new").clicks("link", "Reports").loads("/reports/2026"), "click Reports url=/reports"},
	})
}

func TestCellsAreBound(t *testing.T) {
	field := func(label, text string) *demo { return at("/new").types(label, text) }
	run(t, []lessonCase{
		{"in any case and spacing", names, field("Name", "ann  lee ").saves(), named + saved},
		{"inside a text", "First|Last\nAnn|Lee\nBo|Chen", field("Name", "Dr Lee, Ann").saves(), "fill Name = Dr {{Last}}, {{First}}" + saved},
		{"a date that its column settles", "Due\n04.12.2026\n23.01.2027", field("Due", "12/04/2026").saves(), "fill Due = {{Due}} as mm/dd/yyyy" + saved},
		{"a date that the showing settles", "Due\n04/12/2026\n05/01/2027", field("Due", "2026-04-12").input("date").saves(), "fill Due = {{Due}}" + saved + "; en-US"},
		{"a date that shows no order", "Due\n2026-04-04\n2027-01-23", field("Due", "04/04/2026").saves(), "Due? 2; fill Due = {{Due}} as mm/dd/yyyy" + saved},
		{"unless its field does", "Due\n2026-04-04\n2027-01-23", field("Due (dd/mm/yyyy)", "04/04/2026").saves(), "fill Due (dd/mm/yyyy) = {{Due}} as dd/mm/yyyy" + saved},
		{"a date and a time", "At\n2026-12-24 15:30\n2027-01-23 09:00", field("At", "24.12.2026 15:30").saves(), "fill At = {{At}} as dd.mm.yyyy hh:mm" + saved},
		{"a date, and its picker's time", "Due\n14.01.2027\n23.02.2027", field("Due", "2027-01-14 12:00:00").saves(), "fill Due = {{Due}} 12:00:00 as yyyy-mm-dd hh:mm:ss" + saved},
		{"a field that is left as it was", names, ann().types("Notes", "Own words").held("Own words").saves(), named + saved},
		{"words added to a record's own", "Member|News\nAnn Lee|Has moved\nBo Chen|Has paid", at("/new").clicks("link", "Ann Lee").loads("/7").types("Notes", "Own words. Has moved").held("Own words.").saves(),
			"click {{Member}}; type Notes =  {{News}}" + saved},
		{"or put before them", "Member|News\nAnn Lee|Has moved\nBo Chen|Has paid", at("/new").clicks("link", "Ann Lee").loads("/7").types("Notes", "Has moved. Own words").held("Own words").saves(), "! record's own"},
		{"a short id in the address, and in a field left alone", "Issue|Hours\n13|2.5\n14|1", at("/issues/13").types("Hours", "2.5").saves().beside("textbox", "Issue", bridge.Entry{Text: "13"}),
			"navigate = /issues/{{Issue}}; fill Hours = {{Hours}}" + saved},
		{"an amount", "Net\n1.250,5 €\n7,25 €", field("Net", "1,250.50").saves(), "fill Net = {{Net}} as 1,234.00" + saved},
		{"an amount that shows no decimal mark", "Net\n12,00 €\n7,25 €", field("Net", "12").saves(), "Net? 2; fill Net = {{Net}} as 1234,##" + saved},
		{"a locale that later rows leave open", "Due|Net\n04.12.2026|5\n05.01.2027|1.250", field("Due", "2026-12-04").input("date").types("Net", "5").input("number").saves(),
			"? 2; fill Due = {{Due}}; fill Net = {{Net}}" + saved + "; en-GB"},
		{"through a mask", "Phone\n5551234567\n5559876543", field("Phone", "(555) 123-4567").saves(), "fill Phone = {{Phone}}" + saved},
		{"an amount's marks are no mask", "Member|Net\nAnn Lee|1250\nBo Chen|99", ann().types("Fee", "12.50").saves(), "Fee? 2; " + named + "; fill Fee = 12.50" + saved},
		{"two columns that fit", "Home|Work\nYork|York\nEly|Bath", field("Town", "York").saves(), "Town? 2; fill Town = {{Work}}" + saved},
		{"unless their titles tell", "Home|Work\nYork|York\nEly|Bath", field("Work", "York").types("Town", "York").saves(), "fill Work = {{Work}}; fill Town = {{Home}}" + saved},
		{"a number that may only count the rows", "No.|Member\n1|Ann Lee\n2|Bo Chen", ann().types("Seats", "1").saves(), "Seats? 2; " + named + "; fill Seats = 1" + saved},
		{"a tick", "Member|Bezahlt|Seats\nAnn Lee|ja|1\nBo Chen|nein|1", ann().types("Seats", "1").ticks("Paid", true).saves(), named + "; fill Seats = {{Seats}}; check Paid = {{Bezahlt}}" + saved},
		{"a tick beside one that is always set", "Member|Fee paid\nAnn Lee|yes\nBo Chen|no", ann().ticks("I agree", true).ticks("Paid", true).saves(),
			named + "; check I agree; check Paid = {{Fee paid}}" + saved},
		{"two ticks and one column", "Member|Flag\nAnn Lee|yes\nBo Chen|no", ann().ticks("Paid", true).ticks("Post", true).saves(), "Paid? 2; Post? 2; " + named + "; check Paid; check Post" + saved},
		{"a tick taken away", "Member|Live\nAnn Lee|\nBo Chen|x", ann().ticks("Active", false).saves(), named + "; check Active = {{Live}}" + saved},
		{"a radio button, and a blank that skips it", "Member|By\nAnn Lee|Post\nBo Chen|", ann().picks("Courier").picks("Post").saves(), named + "; check {{By}} if {{By}}" + saved},
		{"an option around a cell", "Member|Size\nAnn Lee|12\nBo Chen|6", ann().chooses("Size", "12 people").saves(), named + "; select Size = {{Size}} people" + saved},
		{"fields that held their cell already", "Member|Urgency|Paid|Note|Floor\nAnn Lee|Normal|no||1\nBo Chen|High|yes|Late|3",
			ann().saves().beside("combobox", "Priority", bridge.Entry{Values: []string{"Normal"}}, "Normal", "High").beside("checkbox", "Paid", bridge.Entry{}).
				beside("textbox", "Note", bridge.Entry{}).beside("textbox", "Seats", bridge.Entry{Text: "1"}),
			named + "; select Priority = {{Urgency}}; check Paid = {{Paid}}; fill Note = {{Note}}" + saved},
		{"a record, by the cell that tells most", "Member|Town|Fee\nAnn Lee|York|120\nBo Chen|York|95",
			at("/new").clicks("link", "Edit").named(bridge.Naming{Name: "Edit", Within: "4101"}, bridge.Naming{Name: "Edit", Within: "York"}, bridge.Naming{Name: "Edit", Within: "Ann Lee"}).
				loads("/edit").types("Fee", "120").saves(), "click Edit in {{Member}}; fill Fee = {{Fee}}" + saved},
		{"a field that its record's title names", "Thing|Count\nMug|4\nMug|9\nJug|2", field("Mug", "4").saves(), "fill {{Thing}} = {{Count}}" + saved},
		{"but not one that reads like a choice", "Address|By\na@b.example|Email\nc@d.example|Post\ne@f.example|Post", field("Email", "a@b.example").picks("Email").named(bridge.Naming{Name: "Email", Role: "radio"}).saves(),
			"fill Email = {{Address}}; check {{By}}" + saved},
		{"an address", "Code|Fee\nA/17|120\nB/3|95", at("/members/A%2F17/edit?tab=fees").types("Fee", "120").saves(), "navigate = /members/{{Code}}/edit?tab=fees; fill Fee = {{Fee}}" + saved},
		{"a button that reads like an entered cell", "Member|State\nAnn Lee|Open\nBo Chen|Shut\nCy Diaz|Open", ann().chooses("State", "Open").clicks("button", "Open").writes().says("Saved"),
			named + "; select State = {{State}}; click Open text=Saved"},
		{"a slip is asked about", members, ann().types("Place", "Yorl").saves(), "Place? 2; " + named + "; fill Place = Yorl" + saved},
		{"and so is part of a cell", members, field("First", "Ann").types("Town", "York").saves(), "First? 1; fill First = Ann; fill Town = {{Town}}" + saved},
		{"a cell that the site calls otherwise", "Member|Country\nAnn Lee|DE\nBo Chen|FR", ann().chooses("Country", "Germany").saves(), "! as the site does"},
		{"a click that only happens to give the cell", members, ann().clicks("button", "As before").sets("Town", "York").saves(), "! in every row"},
		{"another row's cell", members, field("Name", "Bo Chen").types("Town", "York").saves(), "! row 2"},
		{"a second row after the first", members, ann().saves().types("Name", "Bo Chen").saves(), "! row 2"},
		{"no cell", names, field("Name", "Test").saves(), "! nothing that was entered"},
		{"the first row's new number", names, ann().saves().shows("No. 4101").clicks("link", "Approve").named(bridge.Naming{Name: "Approve", Within: "No. 4101"}).writes().says("Approved"), "! the number that the site gave"},
	})
}

func TestTheProofIsFoundInWhatThePageDid(t *testing.T) {
	sent := func() *demo { return ann().clicks("button", "Save").writes() }
	const save = named + "; click Save "
	run(t, []lessonCase{
		{"a message with a cell, less its id, which is kept", names, sent().says("Ann Lee has joined as no. 4101."), save + "text={{Member}} has joined; read match as no. *"},
		{"in quotes", names, sent().says("The member “Ann Lee” was added successfully. You may add another."), save + "text=“{{Member}}” was added successfully"},
		{"at its end", names, sent().says("09:41 Saved the member Ann Lee."), save + "text=Saved the member {{Member}}"},
		{"no other cell", members, ann().types("Town", "York").clicks("button", "Save").writes().says("Ann Lee of York joined"), named + "; fill Town = {{Town}}; click Save text={{Member}}"},
		{"the record, and its address", names, sent().loads("/issues/141", "Ann Lee Vegetarian").says("Issue #141 created."), save + "text={{Member}}; read = url match /issues/*"},
		{"not a record in a list that may have more pages", names, sent().shows(append(strings.Split(strings.Repeat("Someone|", 50), "|"), "Ann Lee")...).says("Successfully saved."), save + "text=Successfully saved"},
		{"a message without its id or time", names, sent().says("Saving…").says("Order 77 was placed at 09:41"), save + "text=was placed; read match Order * was"},
		{"an address", names, sent().loads("/people/9/card", "a", "b", "c", "d"), save + "url=/people; read = url match /people/*"},
		{"the record's going", names, at("/new", "Ann Lee").clicks("button", "Archive").named(bridge.Naming{Name: "Archive", Within: "Ann Lee"}).writes().closes("Ann Lee"), "click Archive in {{Member}} gone={{Member}}"},
		{"the form's going", names, sent().closes("Save"), save + "gone=Save"},
		{"a page that keeps it to itself", names, ann().clicks("button", "Save").shows("Ann Lee"), save + "text={{Member}}"},
		{"a field that saves itself", names, ann().writes().says("All changes saved"), named + " text=All changes saved"},
		{"a write that shows nothing", names, sent(), "! no outcome"},
		{"a form that was never sent", members, ann().chooses("Town", "York").writes().shows("York"), "! no outcome"},
		{"a cancelled form", names, ann().clicks("link", "Leave").loads("/list", "Members", "Created on"), "! no outcome"},
		{"a refusal", names, sent().objects("Ann Lee exists already"), "! did not take it"},
	})
}

func TestUnusedColumnsAndFixedValuesAreTold(t *testing.T) {
	recording := bridge.Recording{Gestures: ann().types("Source", "Web").ticks("I agree", true).saves().gestures}
	lesson, err := Learn(recording, sheetOf(members), nil)
	if got := fmt.Sprint(lesson.Unused, lesson.Fixed, lesson.Origins, err); got != "[Town] [{Source Web} {I agree ticked}] ["+site+"] <nil>" {
		t.Error(got)
	}
}
