package approval

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const shop = "https://shop.example"

func fill(name, text string) Step {
	return Step{Action: "fill", Role: "textbox", Name: name, Text: &text}
}
func click(name string) Step { return Step{Action: "click", Role: "button", Name: name} }

func request(step Step, remaining ...Step) Request {
	return Request{Task: "Order a mug", URL: shop + "/cart?id=7", Origin: shop, Step: step, Remaining: remaining}
}

type askerFunc func(context.Context, Prompt) (Decision, error)

func (f askerFunc) Ask(ctx context.Context, p Prompt) (Decision, error) { return f(ctx, p) }

// answers gives these decisions in turn, and denies from then on.
func answers(decisions ...Decision) Asker {
	return askerFunc(func(context.Context, Prompt) (Decision, error) {
		if len(decisions) == 0 {
			return Deny, nil
		}
		next := decisions[0]
		decisions = decisions[1:]
		return next, nil
	})
}

// walk approves a plan's steps in order, and returns what allowed each.
func walk(t *testing.T, s *Session, steps []Step, alter func(i int, r *Request)) (by []string) {
	for i, step := range steps {
		r := request(step, steps[i+1:]...)
		if alter != nil {
			alter(i, &r)
		}
		allowed, err := s.Approve(t.Context(), r)
		if err != nil {
			allowed = "denied"
		}
		by = append(by, allowed)
	}
	return by
}

func TestGrants(t *testing.T) {
	steps := []Step{fill("Name", "Ada"), fill("Note", "Thanks"), click("Pay")}
	second := func(alter func(*Request)) func(int, *Request) {
		return func(i int, r *Request) {
			if i == 1 {
				alter(r)
			}
		}
	}
	elsewhere := second(func(r *Request) { r.Origin = "https://pay.example" })

	for name, test := range map[string]struct {
		mode   Mode
		answer Decision
		alter  func(int, *Request)
		want   string
	}{
		"once covers one action":             {ModeAction, Once, nil, "once denied denied"},
		"plan covers the rest":               {ModeAction, Plan, nil, "plan plan plan"},
		"plan stays on its origin":           {ModeAction, Plan, elsewhere, "plan denied plan"},
		"plan leaves out what was not shown": {ModeAction, Plan, second(func(r *Request) { r.Unshown = true }), "plan denied plan"},
		"plan leaves out other text":         {ModeAction, Plan, second(func(r *Request) { r.Step = fill("Note", "Refund") }), "plan denied plan"},
		"plan leaves out another action":     {ModeAction, Plan, second(func(r *Request) { r.Step = click("Note") }), "plan denied plan"},
		"plan covers a secret it showed":     {ModeAction, Plan, second(func(r *Request) { r.Sensitive = true }), "plan plan plan"},
		"site covers the origin":             {ModeAction, Site, second(func(r *Request) { r.Unshown = true }), "site site site"},
		"site stays on its origin":           {ModeAction, Site, elsewhere, "site denied site"},
		"site leaves out secrets":            {ModeAction, Site, second(func(r *Request) { r.Sensitive = true }), "site denied site"},
		"an opaque origin gets no grant":     {ModeAction, Site, func(_ int, r *Request) { r.Origin = "null" }, "once denied denied"},
		"an unknown answer denies":           {ModeAction, "yes", nil, "denied denied denied"},
		"an unknown mode asks":               {"", Deny, nil, "denied denied denied"},
		"plan mode asks once":                {ModePlan, Once, nil, "plan plan plan"},
		"plan mode takes no for an answer":   {ModePlan, Deny, nil, "denied denied denied"},
		"off never asks":                     {ModeOff, Deny, nil, "off off off"},
	} {
		t.Run(name, func(t *testing.T) {
			session := NewGate(test.mode).Begin("caller", answers(test.answer))
			if got := strings.Join(walk(t, session, steps, test.alter), " "); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestPlanGrantCoversOnlyWhatFitted(t *testing.T) {
	long := strings.Repeat("x", 6000)
	steps := []Step{click("Start"), fill("One", long), fill("Two", long), click("Save")}
	got := walk(t, NewGate(ModeAction).Begin("caller", answers(Plan)), steps, nil)
	if want := []string{"plan", "plan", "denied", "plan"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGrantsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := NewGate(ModeAction)
		steps := []Step{click("Next"), click("Next")}
		want := func(when, caller, want string) {
			t.Helper()
			if got := walk(t, gate.Begin(caller, answers()), steps, nil)[1]; got != want {
				t.Errorf("%s: got %s, want %s", when, got, want)
			}
		}

		walk(t, gate.Begin("a", answers(Plan)), steps, nil)
		want("a plan grant, in the next plan", "a", "denied")

		walk(t, gate.Begin("a", answers(Site)), steps, nil)
		want("a site grant, for another caller", "b", "denied")
		time.Sleep(29 * time.Minute)
		want("a site grant, after 29 minutes", "a", "site")
		time.Sleep(time.Minute)
		want("a site grant, after 30 minutes", "a", "denied")

		walk(t, gate.Begin("a", answers(Site)), steps, nil)
		gate.Forget("a")
		want("a site grant, once forgotten", "a", "denied")
	})
}

func TestRefusals(t *testing.T) {
	lateYes := askerFunc(func(ctx context.Context, _ Prompt) (Decision, error) {
		<-ctx.Done()
		return Site, nil
	})
	failing := func(err error) Asker {
		return askerFunc(func(context.Context, Prompt) (Decision, error) { return Once, err })
	}
	for name, test := range map[string]struct {
		asker    Asker
		text     string
		patience time.Duration
		want     error
	}{
		"denied":            {answers(Deny), "", time.Hour, ErrDenied},
		"no asker":          {nil, "", time.Hour, ErrUnavailable},
		"a broken asker":    {failing(errors.New("broken")), "", time.Hour, ErrUnavailable},
		"out of questions":  {failing(ErrLimit), "", time.Hour, ErrLimit},
		"yes after expiry":  {lateYes, "", time.Hour, ErrExpired},
		"yes after cancel":  {lateYes, "", time.Second, context.DeadlineExceeded},
		"too long to show":  {answers(Once), strings.Repeat("é", 10_001), time.Hour, ErrTooLong},
		"just short enough": {answers(Once), strings.Repeat("é", 10_000), time.Hour, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), test.patience)
				defer cancel()
				gate := NewGate(ModeAction)
				if _, err := gate.Begin("caller", test.asker).Approve(ctx, request(fill("Note", test.text))); !errors.Is(err, test.want) {
					t.Errorf("Approve = %v, want %v", err, test.want)
				}
				if gate.leased("caller", shop) != "" {
					t.Error("a grant was left behind")
				}
				if got, want := gate.CanShow(test.text) != nil, errors.Is(test.want, ErrTooLong); got != want {
					t.Errorf("CanShow refuses: %t, want %t", got, want)
				}
			})
		})
	}
}

func TestOnAskBracketsOnlyRealQuestions(t *testing.T) {
	var events []string
	asker := askerFunc(func(context.Context, Prompt) (Decision, error) {
		events = append(events, "ask")
		return Plan, nil
	})
	watch := func(_ int, r *Request) {
		r.OnAsk = func() func() {
			events = append(events, "outline")
			return func() { events = append(events, "clear") }
		}
	}
	steps := []Step{click("Next"), click("Pay")}
	walk(t, NewGate(ModeAction).Begin("caller", asker), steps, watch)
	t.Setenv("PATH", "")
	walk(t, NewGate(ModeAction).Begin("caller", Desktop{}), steps, watch)
	if want := []string{"outline", "ask", "clear"}; !slices.Equal(events, want) {
		t.Errorf("events = %q, want %q", events, want)
	}
}
