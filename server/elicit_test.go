package server

import (
	"strings"
	"testing"
	"time"
)

func TestAClientThatDeclinesByItselfIsNamed(t *testing.T) {
	options := newFake().options()
	options.Fallback = alwaysOnce{}
	client := serveStdio(t, options).dial().initialize(formsOffered)
	declineAfter := func(id int, pause time.Duration) string {
		client.run(id, object{"steps": 1})
		question := client.question()
		time.Sleep(pause)
		client.answer(question, object{"action": "decline"})
		return string(encode(client.wantOutcome("approval_denied")))
	}
	if got := declineAfter(1, quickestPerson); strings.Contains(got, "--ask-in") {
		t.Errorf("a person's refusal is put down to the client: %s", got)
	}
	// A busy machine can make any one answer slow.
	for id := 2; !strings.Contains(declineAfter(id, 0), "--ask-in desktop"); id++ {
		if id == 10 {
			t.Fatal("the flag is never named")
		}
	}
}

func TestOnlyFallbackPassesOverTheClient(t *testing.T) {
	options := newFake().options()
	options.Fallback, options.OnlyFallback = alwaysOnce{}, true
	client := serveStdio(t, options).dial().initialize(formsOffered)
	client.run(1, object{"steps": 1})
	client.wantOutcome("completed")
}

func TestTheFormHasTitlesAndRepeatsTheQuestion(t *testing.T) {
	client := serveStdio(t, newFake().options()).dial().initialize(formsOffered)
	client.run(1, object{"steps": 1})
	field := decode[struct {
		RequestedSchema struct {
			Properties struct {
				Decision struct {
					Enum, EnumNames []string
					Description     string
				}
			}
		}
	}](t, client.question().Params).RequestedSchema.Properties.Decision
	if strings.Join(field.Enum, " ") != "deny once routine site" || len(field.EnumNames) != len(field.Enum) || !strings.Contains(field.Description, "Button 1") {
		t.Errorf("got %+v", field)
	}
}
