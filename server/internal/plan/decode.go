package plan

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
	"unicode/utf8"

	"fastbrowser/bridge/code"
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
			return fmt.Errorf("%s cannot have %q: %s", what, clip(written, 40), suggestMember(written, known))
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
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names, types[name] = append(names, name), field.Type
			if field.Type.Kind() == reflect.Pointer {
				types[name] = field.Type.Elem()
			}
		}
	}
	return names, types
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

// dropPadding takes an empty value as absent where it has no meaning. Some models give every member, blank or not.
func (s *step) dropPadding() {
	clears := s.Action == "fill" && s.Compose+s.Secret == ""
	picksBlank := s.Action == "select" && len(s.Values) == 0
	if s.text() == "" && !clears && !picksBlank {
		s.Value = nil
	}
	var written struct{ URL, Text *string }
	_ = json.Unmarshal(unwrapped(s.Expect), &written) // decode has judged it
	padded := isEmpty(written.URL) || isEmpty(written.Text)
	if isEmpty(s.expect.Value) && (s.Action != "fill" || padded) {
		s.expect.Value = nil
	}
}

func isEmpty(text *string) bool { return text != nil && *text == "" }

// The limits on text, in characters.
const (
	longestName        = 500
	longestInstruction = 2_000
	longestValue       = 100_000
)

func checkLength(name, text string, limit int) error {
	if n := utf8.RuneCountInString(text); n > limit {
		return fmt.Errorf("%s has %d characters and the limit is %d: shorten it", name, n, limit)
	}
	return nil
}

// checkWords is for text that is looked for or shown, where blank would mean anything.
func checkWords(name, text string, limit int) error {
	if text != "" && strings.Trim(strings.Join(strings.Fields(text), ""), "\u00ad\u200b\u200e\u200f\u2060\ufeff") == "" {
		return fmt.Errorf("%s is blank: give it some text, or leave it out", name)
	}
	return checkLength(name, text, limit)
}

func invalid(err error) error { return refuse(code.Invalid, "%s", sentence(err)) }
