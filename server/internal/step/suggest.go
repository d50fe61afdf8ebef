package step

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
)

// A wrong suggestion costs a call and may be followed, so one is made only for
// another tool's word or a slip of the pen.

// otherWords lists, for one of our words, what else it is called. Of two lines with a word, the first that is a choice wins.
var otherWords = [][2]string{
	// Actions.
	{"click", "tap leftclick mouseclick clickelement clickon submit"},
	{"double_click", "dblclick doubletap"},
	{"right_click", "contextclick contextmenu"},
	{"type", "append"},
	{"fill", "typetext input inputtext entertext settext setvalue fillform fillin write"},
	{"select", "selectoption selectdropdownoption choose pick"},
	{"check", "tick setchecked"},
	{"uncheck", "untick"},
	{"press", "key keys keypress presskey hotkey keyboard shortcut"},
	{"drag", "draganddrop dragdrop dragto drop leftclickdrag"},
	{"upload", "uploadfile fileupload setinputfiles attach file"},
	{"navigate", "goto go gotourl open openurl visit load navigatepage"},
	{"hover", "mousemove mouseover moveto"},
	{"scroll", "scrollto scrollintoview scrolldown scrollup swipe wheel"},
	{"wait", "sleep pause delay waitfor waituntil waitfortext assert verify expect"},
	{"read", "extract gettext getpagetext scrape"},
	{"highlight", "selecttext"},
	{"close_tab", "close closepage tabclose"},
	// Members.
	{"steps", "actions plan commands"},
	{"task", "goal purpose intent description"},
	{"tab", "tabid page pageid"},
	{"action", "type op command method"},
	{"target", "name label element control field"},
	{"describe", "description"},
	{"ref", "uid elementref"},
	{"within", "context scope container parent row in"},
	{"values", "options files paths"},
	{"value", "key input content option direction path to"},
	{"expect", "expected expectation postcondition until waitfor assert verify"},
	{"timeoutMs", "timeout"},
	{"find", "query search filter"},
	{"view", "mode format"},
	// Members of expect.
	{"text", "contains containstext hastext textcontains textvisible message"},
	{"textGone", "notext nottext textabsent texthidden"},
	{"control", "element target name"},
	{"controlGone", "elementgone targetgone nocontrol"},
	{"url", "urlcontains urlincludes href path address"},
	{"change", "changed"},
	// States and views.
	{"expanded", "open opened"},
	{"collapsed", "closed"},
	{"controls", "snapshot elements interactive"},
	{"text", "markdown content"},
	{"screenshot", "image picture"},
}

// otherActions have no word of ours, but a way.
var otherActions = [][2]string{
	{`use navigate with the value back, forward or reload`, "back goback navigateback forward goforward reload refresh"},
	{`use fill with the value ""`, "clear"},
	{`use check or uncheck`, "toggle"},
	{`use fast_browser_observe`, "observe snapshot screenshot takescreenshot"},
	{`scripts are not taken`, "eval evaluate execute script javascript runcode"},
	{`give the run a tab: a handle, or "new"`, "newtab opentab switchtab selecttab"},
	{`click the dialog's OK or Cancel`, "accept dismiss handledialog"},
}

var otherMembers = [][2]string{
	{`selectors and coordinates are not taken: name the control with target`, "selector css xpath locator x y coordinate coordinates"},
	{`what to type or open goes in a step's value, a control's name in its target, and an outcome in its expect`, "text url"},
	{`twins are picked by nth, which counts from 1`, "index"},
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// letters is what the spellings of a name have in common: timeoutMs, timeout_ms.
func letters(name string) string { return strings.ToLower(separators.Replace(result.Clip(name, 40))) }

// respell returns the choice that is only spelt another way, or else what was given.
func respell(given string, choices []string) string {
	if i := slices.IndexFunc(choices, func(choice string) bool { return letters(choice) == letters(given) }); i >= 0 {
		return choices[i]
	}
	return given
}

// lookUp returns the heads of the table's lines that have the word.
func lookUp(table [][2]string, given string) (heads []string) {
	for _, line := range table {
		if slices.Contains(strings.Fields(line[1]), strings.TrimPrefix(letters(given), "browser")) {
			heads = append(heads, line[0])
		}
	}
	return heads
}

func suggestAction(given string, actions []string) string {
	if ways := lookUp(otherActions, given); len(ways) > 0 {
		return ways[0] + ". The choices are " + strings.Join(actions, ", ")
	}
	return Suggest(given, actions)
}

// Suggest ends a message about a word that is none of the choices.
func Suggest(given string, choices []string) string {
	all := strings.Join(choices, ", ")
	if word := meant(given, choices); word != "" {
		return fmt.Sprintf("did you mean %q? The choices are %s", word, all)
	}
	return "the choices are " + all
}

func meant(given string, choices []string) string {
	for _, word := range append(lookUp(otherWords, given), respell(strings.TrimPrefix(given, "browser_"), choices)) {
		if slices.Contains(choices, word) {
			return word
		}
	}
	near := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !isSlip(letters(given), letters(choice)) })
	if len(near) != 1 {
		return ""
	}
	return near[0]
}

// isSlip reports whether one letter is wrong, or two have changed places. A wrong first letter makes another word.
func isSlip(given, word string) bool {
	if len(given) < 3 || given[0] != word[0] {
		return false
	}
	sorted := func(text string) []byte { return slices.Sorted(slices.Values([]byte(text))) }
	distance := levenshtein.ComputeDistance(given, word)
	return distance == 1 || distance == 2 && slices.Equal(sorted(given), sorted(word))
}

// suggestMember also knows a member that was put at the wrong level.
func suggestMember(given string, choices []string) string {
	ways := lookUp(otherMembers, given)
	for _, home := range []struct {
		name  string
		shape any
	}{{"a step", &Step{}}, {"a step's expect", &Expect{}}, {"the arguments of fast_browser_run", &Run{}}} {
		if names, _ := membersOf(home.shape); slices.Contains(names, given) && meant(given, choices) == "" {
			ways = append(ways, "it belongs in "+home.name)
		}
	}
	if len(ways) > 0 {
		return ways[0] + ". The choices here are " + strings.Join(choices, ", ")
	}
	return Suggest(given, choices)
}

// selectorSyntax matches CSS, XPath and Playwright's locators.
var selectorSyntax = regexp.MustCompile(`^[#.][A-Za-z_][\w-]*($|[ .#:>\[])|^\(?\.?//|^/html|^(css|xpath|text|role|id)=|^(page\.)?getBy[A-Z]|` +
	`^[\w.#> -]*\[[\w-]+[~|^$*]?=.*\]|:(has-text|nth-child|nth-of-type|contains)\(|` +
	`^(a|button|div|form|input|li|select|span|table|td|textarea|tr|ul)([#.:\[][a-z]| > )`)

// ExplainMiss says why a name that is written as a selector was not found. It was looked for all the same: "#general" is a name.
func (s Step) ExplainMiss(err error) error {
	if fault.Code(err) != code.NotFound || !selectorSyntax.MatchString(s.Target+s.Describe) && !selectorSyntax.MatchString(s.Within) {
		return err
	}
	return fault.Between("", err, " CSS selectors and XPath are not taken: give the words that a person sees.")
}
