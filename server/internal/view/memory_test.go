package view

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fastbrowser/server/internal/step"
)

func TestOnlyACallersLatestCursorsAreKnown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		memories := []*Memory{NewMemory(), NewMemory()}
		var tokens [2][]string
		for _, caller := range rapid.SliceOfN(rapid.IntRange(0, 1), 0, 5*mostCursors).Draw(t, "callers") {
			tokens[caller] = append(tokens[caller], memories[caller].keepCursor(cursor{line: len(tokens[caller])}))
		}
		for line, token := range tokens[0] {
			kept, own := memories[0].resume(step.Observe{Cursor: token})
			_, other := memories[1].resume(step.Observe{Cursor: token})
			known, shared := own == nil, other == nil
			if known != (line >= len(tokens[0])-mostCursors) || known && kept.line != line || shared {
				t.Fatalf("cursor %d of %d: %+v, known %v, shared %v", line, len(tokens[0]), kept, known, shared)
			}
		}
	})
}

func FuzzCursor(f *testing.F) {
	own, stranger := NewMemory(), NewMemory()
	resume := func(m *Memory, args []byte) (cursor, error) {
		request, err := step.ParseObserve(args)
		if err != nil {
			return cursor{}, err
		}
		return m.resume(request)
	}
	token := own.keepCursor(cursor{request: step.Observe{View: "text"}, line: 7})
	// Tokens are random, so TOKEN stands for the one that was given out.
	for _, members := range []string{`"cursor":"TOKEN"`, `"cursor":"TOKEN","view":"controls","tab":"t9"`, `"cursor":"TOKEN "`, `"cursor":"c"`, `"cursor":7`, `"find":"x"`} {
		f.Add(members)
	}
	f.Fuzz(func(t *testing.T, members string) {
		args := fmt.Appendf(nil, "{%s}", strings.ReplaceAll(members, "TOKEN", token))
		var given step.Observe
		_ = json.Unmarshal(args, &given) // what does not parse must be refused
		if from, err := resume(own, args); err == nil && (given.Cursor == token) != (from.line == 7 && from.request == step.Observe{View: "text"}) ||
			err == nil && given.Cursor != "" && given.Cursor != token {
			t.Fatalf("%s continues at %+v", args, from)
		}
		if from, err := resume(stranger, args); err == nil && (given.Cursor != "" || from.line != 0) {
			t.Fatalf("%s continues at %+v for another caller", args, from)
		}
	})
}

func TestOnlyTheTextViewIsReadAgainAfterARun(t *testing.T) {
	m := NewMemory()
	tokens := map[string]string{}
	for _, view := range []string{"text", "table"} {
		tokens[view] = m.keepCursor(cursor{request: step.Observe{View: view}, content: &content{}, line: 3})
	}
	m.ForgetText()
	for view, token := range tokens {
		if c, err := m.resume(step.Observe{Cursor: token}); err != nil || c.line != 3 || (c.content == nil) != (view == "text") {
			t.Errorf("the %s view goes on at %+v, %v", view, c, err)
		}
	}
}
