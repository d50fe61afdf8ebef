//go:build live

// These tests call the models that the environment names, and may cost money.

package main

import (
	"os"
	"strings"
	"testing"

	"fastbrowser/compose"
	"fastbrowser/selection"
)

func TestLiveSelectors(t *testing.T) {
	selectors, absent, err := configured(os.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	models := selectors[1:]
	if len(models) == 0 {
		t.Skip(strings.Join(absent, "\n"))
	}
	fields := []selection.Candidate{{Role: "textbox", Name: "Demo greeting"}, {Role: "textbox", Name: "Display name"}}
	req := selection.Request{Task: "Update my profile", Origin: "https://example.com", Queries: []selection.Query{
		{Action: "fill", Description: "what other people will know me as", Candidates: fields},
		{Action: "fill", Description: "credit card number", Candidates: fields},
	}}
	for _, selector := range models {
		t.Run(selector.Name(), func(t *testing.T) {
			resp, err := selector.Select(t.Context(), req)
			if err != nil || resp.Picks[0].Index != 1 || resp.Picks[1].Index != mustRefuse {
				t.Errorf("Select = %+v, %v; want Display name, then a refusal", resp, err)
			}
		})
	}
}

func TestLiveCompose(t *testing.T) {
	settings := chatSettings(os.Getenv)
	if settings.Model == "" {
		t.Skip("set FAST_BROWSER_COMPOSE_MODEL")
	}
	model, err := compose.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	text, err := model.Compose(t.Context(), compose.Request{Task: "Update my profile", Field: "Greeting", Instruction: "Greet Ada by name in five words"})
	if err != nil || !strings.Contains(text, "Ada") {
		t.Errorf("Compose = %q, %v", text, err)
	}
}
