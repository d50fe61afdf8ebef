//go:build libraries

package libraries

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

var controlRoles = strings.Fields(`button checkbox combobox link listbox menuitem menuitemcheckbox
	menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem`)

type axValue struct{ Value any }

type axNode struct {
	Ignored    bool
	Role, Name axValue
}

// chromeNames counts the accessibility tree's controls by role and name.
func chromeNames(t *testing.T, chrome *rig.Chrome) map[[2]string]int {
	t.Helper()
	var tree struct{ Nodes []axNode }
	if err := json.Unmarshal(chrome.Send("Accessibility.getFullAXTree", nil), &tree); err != nil {
		t.Fatal(err)
	}
	// These inputs have roles that are Chrome's own, and Chrome leaves an editable element generic.
	ours := map[string]string{"Date": "textbox", "InputTime": "textbox", "DisclosureTriangle": "button", "generic": "textbox"}
	names := map[[2]string]int{}
	for _, node := range tree.Nodes {
		role, _ := node.Role.Value.(string)
		name, _ := node.Name.Value.(string)
		if ours[role] != "" {
			role = ours[role]
		}
		if !node.Ignored && slices.Contains(controlRoles, role) {
			names[[2]string{role, strings.Join(strings.Fields(strings.ReplaceAll(name, "\u200b", "")), " ")}]++
		}
	}
	return names
}

func TestNamesAgreeWithChrome(t *testing.T) {
	b := newBench(t)
	agreed, borrowed := 0, 0
	for _, state := range []struct {
		page    string
		opening []step
	}{
		{"react", nil}, {"react-select", nil}, {"mui", nil}, {"radix", nil}, {"shoelace", nil},
		{"rich-text", nil}, {"codemirror", nil}, {"monaco", nil}, {"widgets", nil}, {"swagger", nil},
		{"react-select", []step{click("Fruit", "control", "Banana")}},
		{"mui", []step{click("Rename", "control", "New name")}},
		{"mui", []step{click("Actions", "control", "Archive")}},
		{"radix", []step{click("Options", "control", "Print")}},
		{"shoelace", []step{click("Close account", "control", "Reason")}},
		{"widgets", []step{click("Arrival", "control", "March 14, 2031")}},
		{"swagger", []step{click("POST /api/notes Add a note", "control", "Try it out"), click("Try it out", "control", "Execute")}},
	} {
		if b.load(state.page); state.opening != nil {
			b.run(t, state.opening, "")
		}
		listed, inChrome := b.server.Observe(nil).Controls, chromeNames(t, b.chrome)
		if len(listed) == 0 {
			t.Errorf("%s: nothing is listed", state.page)
		}
		for _, control := range listed {
			named, nameless := [2]string{control.Role, control.Name}, [2]string{control.Role, ""}
			switch {
			case control.Role == "clickable": // Chrome has no name for what has no role
			case inChrome[named] > 0:
				inChrome[named]--
				agreed++
			case inChrome[nameless] > 0 && slices.Contains([]string{"textbox", "combobox", "checkbox"}, control.Role):
				inChrome[nameless]--
				borrowed++
			default:
				t.Errorf("%s: Chrome has no %s named %q", state.page, control.Role, control.Name)
			}
		}
	}
	t.Logf("%d names agree; %d fields that Chrome leaves nameless borrow the text beside them", agreed, borrowed)
	if borrowed > agreed/20 {
		t.Errorf("%d of %d names are borrowed", borrowed, agreed)
	}
}
