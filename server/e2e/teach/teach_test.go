package teach

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func page(t *testing.T, name string) string {
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestAnUntidyPersonTeachesTidySteps(t *testing.T) {
	o := open(t, lesson{
		pages: rig.Pages{"/{$}": `<a href=/help>Help</a> <a href=/new>New booking</a>`, "/help": `<p>No help here. <a href=/>Back home</a>`, "/new": page(t, "booking.html")},
		show: func(h rig.Hands, _ *office) {
			h.Click("a = Help", "a = Back home", "a = New booking", "h1", "#more", "#more")
			h.Fill("#amount", "1250.5")
			h.Click("#town")
			h.Click("[role=option] = Ely", "#town")
			h.Type("yo")
			h.Click("[role=option] = York", "#due", "#next", "#next", "td = 4", "label = Paid", "label = Express", "label = Standard")
			h.Click("#save") // too soon
			h.Find(".error")
			h.Fill("#name", "Ann Lef\be\tWeb")
			h.Eval(`document.querySelector('[name=terms]').click()`) // the page's doing, not the person's
			h.DoubleClick("#save")
			h.Click("[role=status]", "a = Home")
		},
	})
	result := o.teach(
		"Guest|Lives in|Fällig|Betrag|Bezahlt|Delivery|Priority|Remark",
		"Ann Lee|York|04.12.2026|1.250,50|ja|Standard|Normal|first",
		"Bo Chen|Ely|23.01.2027|7,00|nein|Express|High|",
		"Cy Diaz||05.02.2027|19,90|ja|Standard|Normal|third",
	).WantCompleted()
	o.wantSaved(
		"Ann Lee|Web|York|12/04/2026|1250.5|on|Standard|Normal|on",
		"Bo Chen|Web|Ely|01/23/2027|7.00|Express|High",
		"Cy Diaz|Web||02/05/2027|19.90|on|Standard|Normal",
	)
	var got struct {
		Taught []json.RawMessage
		Reads  []struct{ Text string }
	}
	_ = json.Unmarshal([]byte(result.JSON), &got)
	if len(got.Taught) != 12 || len(got.Reads) != 2 || got.Reads[1].Text != "7003" {
		t.Errorf("want 12 steps, and the new numbers:\n%s", result.Content)
	}
	if asked := o.Asked(); len(asked) != 2 {
		t.Errorf("asked\n%s", strings.Join(asked, "\n\n"))
	} else {
		wantIn(t, asked[0], "`Guest`: `Ann Lee`", "recorded")
		wantIn(t, asked[1], "2 rows", "proven by the text `{{Guest}} was saved`", "not entered: `Remark`", "every row: `Source`: `Web`", "written as `mm/dd/yyyy`")
	}
	o.chrome.Want(`document.querySelector('html>div')`, "null")
}

const form = `<form method=post action=/save><label>Name <input name=name></label> <label>Town <input name=town></label> <button>Save</button></form>`

func enterAnn(h rig.Hands, _ *office) {
	h.Fill("[name=name]", "Ann Lee\tYork\n")
	h.Find("[role=status]")
}

func TestNoModeSkipsAQuestionAndTwoColumnsAreAskedAbout(t *testing.T) {
	o := open(t, lesson{pages: rig.Pages{"/{$}": form}, show: enterAnn, options: []rig.Option{rig.Modern(), rig.Flags("--approval", "off")}, answer: func(question string, _ rig.Hands) string {
		if strings.Contains(question, "2. The column `Works in`") {
			return "2"
		}
		return "deny"
	}})
	rows := []string{"Name|Born in|Works in", "Ann Lee|York|York", "Bo Chen|Ely|Bath"}
	job := o.teach(rows...).WantFailed("approval_denied", "not_attempted").Job
	o.RunWith(M{"resume": job}).WantFailed("approval_denied", "not_attempted")
	wantIn(t, o.teach(rows...).WantFailed("job_exists", "not_attempted").Error.Message, "The first row was entered")
	o.wantSaved("Ann Lee|York")
	if asked := o.Asked(); len(asked) != 4 {
		t.Errorf("asked\n%s", strings.Join(asked, "\n\n"))
	} else {
		wantIn(t, asked[3], "`Town`, text `{{Works in}}`", "1 row")
	}
}

func TestAFrameAPopUpAndADialogAreFollowedAndAnotherTabIsNot(t *testing.T) {
	o := open(t, lesson{
		pages: rig.Pages{
			"/{$}":   `<h1>Desk</h1><iframe src=/inner width=600 height=200></iframe>`,
			"/other": form,
			"/pick":  `<table><tr><td>Ely<td><button>Take</button><tr><td>York<td><button id=york>Take</button></table><script>onclick = (e) => { opener.document.forms[0].town.value = e.target.closest('tr').cells[0].innerText; close() }</script>`,
			"/inner": `<form method=post action=/save onsubmit="return confirm('Really save?')"><label>Name <input name=name></label> <label>Town <input name=town readonly></label>
				<button type=button onclick="window.open('/pick')">Find town</button> <button>Save</button></form>`,
		},
		show: func(h rig.Hands, o *office) {
			other := o.chrome.NewTab(o.site.Origin + "/other")
			other.Eval(`document.querySelector('input').focus()`)
			rig.Hands{Tab: other}.Type("Private")
			other.Want(`document.querySelector('html>div')`, "null")
			h.Send("Page.bringToFront", nil)
			browser := o.chrome.FindTab(func(tab rig.TabInfo) bool { return tab.ID == h.ID })
			browser.Send("Page.enable", nil)
			h.Fill("[name=name]", "Ann Lee")
			h.Click("button = Find town")
			rig.Hands{Tab: o.chrome.FindTab(func(tab rig.TabInfo) bool { return strings.HasSuffix(tab.URL, "/pick") })}.Click("#york")
			h.Find("button = Save")
			go rig.Until(t, "the dialog is answered", func() bool {
				_, err := browser.TrySend("Page.handleJavaScriptDialog", M{"accept": true})
				return err == nil
			})
			h.Click("button = Save")
			h.Find("[role=status]")
		},
	})
	result := o.teach("Name|Town", "Ann Lee|York", "Bo Chen|Ely").WantCompleted()
	o.wantSaved("Ann Lee|York", "Bo Chen|Ely")
	o.wantNowhere(result, "Private")
}

func TestAPasswordBecomesASecretOrAHandOverAndASignInNeither(t *testing.T) {
	o := open(t, lesson{
		config: "[secrets.code]\nenv = 'CODE'\norigins = [%q]\n",
		pages: rig.Pages{
			"/{$}": `<form method=post action=/new><label>User <input name=user></label><label>Password <input type=password name=pw></label><button>Sign in</button></form>`,
			"/new": `<form method=post action=/save><label>Name <input name=name></label><label>Office code <input type=password name=a></label><label>Your password <input type=password name=b></label><button>Save</button></form>`,
		},
		show: func(h rig.Hands, _ *office) {
			h.Fill("[name=user]", "clerk\tS1gn-me-in\n")
			h.Fill("[name=name]", "Ann Lee\tSw0rdfish\tTr0ub4dor\n")
			h.Find("[role=status]")
		},
		answer: func(question string, h rig.Hands) string {
			if strings.HasPrefix(question, "Your turn") {
				h.Eval(`document.forms[0].b.focus()`)
				h.Type("Tr0ub4dor")
			}
			return "plan"
		},
	})
	result := o.teach("Name", "Ann Lee", "Bo Chen").WantCompleted()
	o.wantSaved("Ann Lee|Sw0rdfish|Tr0ub4dor", "Bo Chen|Sw0rdfish|Tr0ub4dor")
	for _, text := range []string{"Sw0rdfish", "Tr0ub4dor", "S1gn-me-in", "clerk"} {
		o.wantNowhere(result, text)
	}
}

func TestARowThatIsNotSavedTeachesNothing(t *testing.T) {
	o := open(t, lesson{pages: rig.Pages{"/{$}": form}, show: func(h rig.Hands, _ *office) { h.Fill("[name=name]", "Ann Lee\tYork") }})
	wantIn(t, o.teach("Name|Town", "Ann Lee|York", "Bo Chen|Ely").WantFailed("not_taught", "not_attempted").Error.Message, "no outcome")
	o.wantSaved()
}

func TestASheetOfOneRowIsKeptAsAFlowAndRemembered(t *testing.T) {
	o := open(t, lesson{pages: rig.Pages{"/{$}": form}, show: enterAnn})
	o.teach("Name|Town", "Ann Lee|York").WantCompleted()
	o.RunWith(M{"flow": "lesson", "rows": sheet("Name|Town", "Ann Lee|York", "Bo Chen|Ely"), "repeats": "skip"}).WantCompleted()
	o.wantSaved("Ann Lee|York", "Bo Chen|Ely")
}

func TestTheFlowOfOneRowKeepsRepeats(t *testing.T) {
	o := open(t, lesson{pages: rig.Pages{"/{$}": form}, show: enterAnn})
	o.RunWith(M{"teach": true, "rows": sheet("Name|Town", "Ann Lee|York"), "save": "lesson", "repeats": "skip"}).WantCompleted()
	o.RunWith(M{"flow": "lesson", "rows": sheet("Name|Town", "Ann Lee|York", "Bo Chen|Ely")}).WantCompleted()
	o.wantSaved("Ann Lee|York", "Bo Chen|Ely")
}

func TestWithoutRowsAPlainFlowIsKeptAndNotRun(t *testing.T) {
	o := open(t, lesson{pages: rig.Pages{"/{$}": form}, show: enterAnn})
	o.RunWith(M{"teach": true, "save": "ann"}).WantCompleted()
	o.wantSaved("Ann Lee|York")
	o.RunWith(M{"flow": "ann"}).WantCompleted()
	o.wantSaved("Ann Lee|York", "Ann Lee|York")
}
