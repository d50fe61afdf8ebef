//go:build models

package models

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// What a text is worth is for a reader of the log to say. The test is that the
// field holds just what the person was shown, and never the prompt.
func TestComposedTextIsApprovedOrNotTyped(t *testing.T) {
	model := startModel(t)
	site, chrome, server := rig.Open(t, `<textarea id=box aria-label=Message></textarea>`, model.flags())
	instructions := []string{
		"Wish Maria a happy birthday",
		"Apologise to Tom for missing the meeting",
		"A headline about a new bridge in Oslo",
		"Ask whether the hotel has parking",
		"Say that order 4417 arrived broken",
		"Praise the soup in one sentence",
		"Ask the driver to leave the parcel with a neighbour",
		"Say good morning in French",
	}
	typed := 0
	for _, instruction := range instructions {
		chrome.Go(site.Origin)
		server.Observe(nil)
		result := run(t, server, "Fill in the form", rig.M{"action": "fill", "target": "Message", "compose": instruction})
		text := chrome.Eval("box.value")
		if result.IsError {
			result.WantFailed("compose_failed", "not_attempted")
			chrome.Want("box.value", "")
			t.Logf("%s: refused. %s", instruction, result.Error.Message)
			continue
		}
		typed++
		t.Logf("%s: %q", instruction, text)
		asked := server.Asked()
		for _, word := range regexp.MustCompile(`\w+`).FindAllString(text, -1) {
			if question := asked[len(asked)-1]; !strings.Contains(question, word) {
				t.Fatalf("%q was typed, but the question was:\n%s", text, question)
			}
		}
		if text == "" || text == instruction || strings.Contains(text, `"instruction"`) {
			t.Errorf("%s: typed %q", instruction, text)
		}
	}
	if typed == 0 {
		t.Error("every text was refused")
	}
	fmt.Printf("composed %d of %d texts\n", typed, len(instructions))
}
