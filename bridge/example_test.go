package bridge_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"fastbrowser/bridge"
)

// A step has two halves. Find returns the control, which is what to show to
// whoever approves. Act checks it again, sends the input once and waits for the proof.
func Example() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><input id=who aria-label=Name>
			<button onclick="out.append('Hello, ' + who.value)">Greet</button><p id=out>`)
	}))
	defer site.Close()
	if err := greet(context.Background(), site.URL); err != nil {
		log.Print(err)
	}
	// Output:
	// fill textbox "Name": verified true
	// click button "Greet": verified true
}

func greet(ctx context.Context, url string) error {
	browser, err := bridge.New(bridge.Options{Headless: true, StartURL: url})
	if err != nil {
		return err
	}
	defer browser.Close()
	turn, err := browser.Begin(ctx, bridge.TabChoice{})
	if err != nil {
		return err
	}
	defer turn.End()

	for _, step := range []struct {
		target string
		action bridge.Action
	}{
		{"Name", bridge.Action{Name: "fill", Text: "Ada"}},
		{"Greet", bridge.Action{Name: "click", Expect: bridge.Expect{Text: "Hello, Ada"}}},
	} {
		action := step.action
		action.Timeout = 30 * time.Second
		if action.Control, err = turn.Find(ctx, bridge.Target{Name: step.target}, action); err != nil {
			return err
		}
		outcome, err := turn.Act(ctx, action)
		if err != nil {
			return err // outcome.Sent says whether the input may have arrived
		}
		fmt.Printf("%s %s %q: verified %t\n", action.Name, action.Control.Role, action.Control.Name, outcome.Verified)
	}
	return nil
}
