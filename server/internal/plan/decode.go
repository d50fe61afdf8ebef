package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"fastbrowser/bridge/code"

	"github.com/agnivade/levenshtein"
)

// decode reads a JSON object into a struct, refusing a member that the struct does not have.
func decode(raw json.RawMessage, what string, into any) error {
	if len(raw) == 0 {
		return nil
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(raw, &members) != nil {
		return fmt.Errorf("%s must be an object", what)
	}
	var known []string
	for field := range reflect.TypeOf(into).Elem().Fields() {
		if name := field.Tag.Get("json"); name != "" {
			known = append(known, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s cannot have %q: %s", what, clip(name, 40), suggest(name, known))
		}
	}
	err := json.Unmarshal(raw, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		kinds := map[reflect.Kind]string{reflect.String: "text in quotes", reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Slice: "a list"}
		return fmt.Errorf("in %s, %s must be %s", what, wrong.Field, cmp.Or(kinds[wrong.Type.Kind()], "an object"))
	}
	return err
}

// otherNames are what other browser tools call things.
var otherNames = map[string]string{
	"type": "fill", "goto": "navigate", "open": "navigate", "dblclick": "double_click", "key": "value",
	"text": "value", "url": "value", "name": "target", "selector": "target", "timeout": "timeoutMs", "query": "find",
}

func suggest(given string, known []string) string {
	given = strings.ToLower(clip(given, 40))
	nearest := otherNames[given]
	if !slices.Contains(known, nearest) {
		nearest = slices.MinFunc(known, func(a, b string) int {
			return levenshtein.ComputeDistance(given, strings.ToLower(a)) - levenshtein.ComputeDistance(given, strings.ToLower(b))
		})
	}
	return fmt.Sprintf("did you mean %q? The choices are %s", nearest, strings.Join(known, ", "))
}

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
