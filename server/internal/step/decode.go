package step

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/result"
)

// Arguments are written by models and reshaped by clients. What can mean only
// one thing is accepted. An unknown member never is: it may be a "dryRun".

const theArguments = "the arguments"

// incidental are the arguments that mean nothing to a tool that lacks them:
// those that clients add to every tool's schema, and two of the other tool's.
var incidental = []string{"waitforprevious", "waitforprevioustools", "toolaction", "toolsummary", "taskprogress", "explanation", "task", "brief"}

// decode reads a JSON object into a struct.
func decode(raw json.RawMessage, what string, into any) error {
	if isBlank(raw) {
		return nil
	}
	var given map[string]json.RawMessage
	if json.Unmarshal(unwrapped(raw), &given) != nil {
		return fmt.Errorf("%s must be an object, such as %s", what, cmp.Or(samples[what], "{}"))
	}
	known, types := membersOf(into)
	members := map[string]json.RawMessage{}
	for _, written := range slices.Sorted(maps.Keys(given)) {
		switch name := respell(written, known); {
		case isBlank(given[written]) && !isText(types[name]):
		case types[name] == nil && what == theArguments && isIncidental(written):
		case types[name] == nil:
			return fmt.Errorf("%s cannot have %q: %s", what, result.Clip(written, 40), suggestMember(written, known))
		case members[name] != nil:
			return fmt.Errorf("%s is given twice in %s", name, what)
		default:
			members[name] = asType(given[written], types[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		err := json.Unmarshal(fmt.Appendf(nil, "{%q:%s}", name, members[name]), into)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return fmt.Errorf("in %s, %s must be %s", what, name, describeType(types[name], wrong.Type))
		} else if err != nil {
			return err
		}
	}
	return nil
}

var samples = map[string]string{"a step": `{"action": "hover", "target": "Menu"}`, "expect": `{"text": "Saved"}`}

func membersOf(pointer any) (names []string, types map[string]reflect.Type) {
	types = map[string]reflect.Type{}
	for field := range reflect.TypeOf(pointer).Elem().Fields() {
		if name := memberName(field); name != "" {
			names, types[name] = append(names, name), field.Type
			if field.Type.Kind() == reflect.Pointer {
				types[name] = field.Type.Elem()
			}
		}
	}
	return names, types
}

func memberName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return strings.TrimPrefix(name, "-")
}

func isText(t reflect.Type) bool { return t != nil && t.Kind() == reflect.String }

func isIncidental(name string) bool {
	return strings.HasPrefix(name, "_") || slices.Contains(incidental, letters(name))
}

var blank = regexp.MustCompile(`^\s*(null|""|\[\s*\]|\{\s*\})?\s*$`)

func isBlank(raw json.RawMessage) bool { return blank.Match(raw) }

// unwrapped returns the JSON that a string holds, or else raw.
func unwrapped(raw json.RawMessage) json.RawMessage {
	var text string
	if json.Unmarshal(raw, &text) == nil && json.Valid([]byte(text)) {
		return bytes.TrimSpace([]byte(text))
	}
	return raw
}

var (
	scalar      = regexp.MustCompile(`^(true|false|-?[0-9.]+)$`)
	wholeNumber = regexp.MustCompile(`^(-?[0-9]+)\.0+$`)
)

// asType rewrites a value as the type that is wanted, where it can be only one value of that type.
func asType(raw json.RawMessage, want reflect.Type) json.RawMessage {
	switch kind := want.Kind(); {
	case want == reflect.TypeFor[json.RawMessage]():
		return raw
	case kind == reflect.String && scalar.Match(raw):
		return fmt.Appendf(nil, `"%s"`, raw) // the digits as they were written
	case kind == reflect.String && isBlank(raw) && raw[0] != '"':
		return json.RawMessage("null")
	case kind == reflect.Int, kind == reflect.Bool:
		return wholeNumber.ReplaceAll(unwrapped(raw), []byte("$1"))
	case kind == reflect.Slice:
		return asList(raw, want.Elem())
	}
	return raw
}

func asList(raw json.RawMessage, element reflect.Type) json.RawMessage {
	var list []json.RawMessage
	if inner := unwrapped(raw); json.Unmarshal(inner, &list) != nil {
		if inner[0] != '{' && !isText(element) {
			return raw
		}
		list = []json.RawMessage{raw} // a list of one, without its brackets
	}
	for i, item := range list {
		list[i] = asType(item, element)
	}
	encoded, _ := json.Marshal(list) // each part is valid
	return encoded
}

// describeType words what a member takes, given the part of it that did not fit.
func describeType(member, unfit reflect.Type) string {
	kinds := map[reflect.Kind]string{reflect.String: "text in quotes", reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Slice: "a list"}
	said := cmp.Or(kinds[unfit.Kind()], "an object")
	if member != unfit && member.Kind() == reflect.Slice {
		return "a list, with " + said + " for each part"
	}
	return said
}

// Parse takes steps as they were meant, without judging them.
func Parse(written []json.RawMessage) ([]Step, error) {
	steps := make([]Step, len(written))
	for i, raw := range written {
		s := Step{Index: i}
		if err := decode(raw, "a step", &s); err != nil {
			return nil, s.Refuse(err)
		}
		names := actionNames()
		s.Action = respell(s.Action, names)
		k := slices.Index(names, s.Action)
		if placeholder.MatchString(s.Action) {
			return nil, s.Refuse(cellCannotChoose("action"))
		} else if k < 0 {
			return nil, s.Refuse(fmt.Errorf("there is no action %q: %s", result.Clip(s.Action, 40), suggestAction(s.Action, names)))
		}
		s.Kind = &kinds[k]
		steps[i] = s.withoutPadding()
	}
	return steps, link(steps)
}

// UnmarshalJSON is as lenient as a step is. An empty value beside an empty url or text is padding.
func (e *Expect) UnmarshalJSON(raw []byte) error {
	type members Expect
	err := decode(raw, "expect", (*members)(e))
	var written struct{ URL, Text *string }
	_ = json.Unmarshal(unwrapped(raw), &written) // decode has judged it
	if isEmpty(e.Value) && (isEmpty(written.URL) || isEmpty(written.Text)) {
		e.Value = nil
	}
	return err
}

// withoutPadding takes an empty value as absent where it has no meaning. Some models give every member, blank or not.
func (s Step) withoutPadding() Step {
	clears, picksBlank := s.Kind.fills && s.Compose+s.Secret == "", s.Kind.Chooses && len(s.Values) == 0
	if s.Text() == "" && !clears && !picksBlank {
		s.Value = nil
	}
	if isEmpty(s.Expect.Value) && !s.Kind.fills {
		s.Expect.Value = nil
	}
	return s
}

func isEmpty(text *string) bool { return text != nil && *text == "" }

// Run is the arguments of fast_browser_run.
type Run struct {
	Task    string            `json:"task"`
	Steps   []json.RawMessage `json:"steps"`
	Tab     string            `json:"tab"`
	Observe bool              `json:"observe"`
	Brief   bool              `json:"brief"`

	Rows     [][]string `json:"rows"`
	RowsFile string     `json:"rowsFile"`
	Sheet    string     `json:"sheet"`
	Encoding string     `json:"encoding"`
	Locale   string     `json:"locale"`
	Key      []string   `json:"key"`
	Repeats  string     `json:"repeats"`
	SignIn   string     `json:"signIn"`
	Resume   string     `json:"resume"`
	Save     string     `json:"save"`
	Flow     string     `json:"flow"`
}

// What [Run.Repeats] may say.
const (
	Skip  = "skip"
	Again = "again"
)

// ParseRun leaves the steps as they were written, since a flow or a job may supply them instead.
func ParseRun(args json.RawMessage) (Run, error) {
	r := Run{Observe: true, Brief: true}
	if err := cmp.Or(decode(args, theArguments, &r), checkWords("task", r.Task, longestInstruction), checkLength("tab", r.Tab, longestName)); err != nil {
		return r, err
	}
	if _, err := cell.ParseLocale(r.Locale); err != nil {
		return r, err
	}
	if r.Repeats = tidy(r.Repeats); !slices.Contains([]string{"", Skip, Again}, r.Repeats) {
		return r, errors.New("repeats takes skip or again")
	}
	// A list of no rows decodes as no list, which would have "{{name}}" typed as it is.
	var given struct{ Rows json.RawMessage }
	if json.Unmarshal(unwrapped(args), &given) == nil && given.Rows != nil && string(given.Rows) != "null" && r.Rows == nil && r.RowsFile == "" &&
		slices.ContainsFunc(r.Steps, func(raw json.RawMessage) bool { return placeholder.Match(raw) }) {
		return r, errors.New("rows is empty, and the steps use its columns: give the header and at least one row")
	}
	if count(len(r.Steps) > 0, r.Flow != "", r.Resume != "") > 1 {
		return r, errors.New("give only one of steps, flow and resume")
	}
	return r, nil
}

// Observe is the arguments of fast_browser_observe.
type Observe struct {
	Find   string `json:"find"`
	Within string `json:"within"`
	View   string `json:"view"`
	Labels bool   `json:"labels"`
	Cursor string `json:"cursor"`
	Tab    string `json:"tab"`
}

// ParseObserve also checks them.
func ParseObserve(args json.RawMessage) (o Observe, err error) {
	err = cmp.Or(decode(args, theArguments, &o), checkWords("find", o.Find, longestName), checkWords("within", o.Within, longestName), checkLength("tab", o.Tab, longestName))
	switch views := []string{"controls", "text", "table", "screenshot"}; {
	case err != nil:
	case o.View != "" && !slices.Contains(views, o.View):
		err = fmt.Errorf("there is no view %q: %s", result.Clip(o.View, 40), Suggest(o.View, views))
	case o.Tab == "new":
		err = errors.New(`only a run opens a tab: use fast_browser_run with tab "new" and a navigate step`)
	}
	return o, err
}
