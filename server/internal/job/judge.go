package job

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/step"
)

// What became of a row whose steps have failed. It is rejected only on positive evidence, for it may then be sent again.

const longestReason = 400

// judge also returns the failure, as it is now understood.
func (s *Shift) judge(ctx context.Context, failure error) (Outcome, error) {
	a, turn := s.row, s.call.Runner.View.Turn
	pending, held := Outcome{State: Pending, Code: fault.Code(failure)}, Outcome{State: Held, Code: fault.Code(failure)}
	if turn == nil {
		return pending, failure
	}
	failed := s.Latest[a.place]
	if pending.Code == code.Protected {
		failure = cmp.Or(s.keepPrivate(s.Steps[failed.Index]), failure)
	}
	if ctx.Err() != nil && a.isFinishing.Load() {
		ctx = context.WithoutCancel(ctx)
	}
	after := bridge.Aftermath{Wrote: turn.HasWritten()}
	if ctx.Err() == nil && a.touched {
		after = turn.Aftermath(ctx)
	}
	disproved := turn.Disproved()
	switch {
	case slices.ContainsFunc(a.wrote, func(n int) bool { return !slices.Contains(disproved, n) }):
		return held, failure
	case a.submitted || after.Wrote || len(disproved) > 0:
		if ctx.Err() == nil && (a.home == "" || turn.Tab() == a.home) && s.wasTurnedAway(ctx, after) {
			return s.rejection(ctx, failure, after), failure
		}
		return held, failure
	}
	if ctx.Err() == nil && mayBeSignedOut(failure) && s.meetsSignIn(ctx, failed, turn.AsksForPassword(ctx)) {
		failure = errSignedOut()
		pending.Code, held.Code = code.SignedOut, code.SignedOut
	}
	switch {
	case ctx.Err() == nil && s.isRowsFault(failure):
		if s.dismissDialog(ctx) {
			return s.rejection(ctx, failure, after), failure
		}
		return held, failure
	case s.check.hasStopped:
		return cmp.Or(s.check.own, Outcome{State: Pending}), failure
	case a.opened && !s.Latest[0].OpensURL() && s.job.Todo.Start == "":
		return held, failure // its first step would find the page as this try has left it
	}
	return pending, failure
}

func mayBeSignedOut(failure error) bool {
	return slices.Contains([]string{code.NotFound, code.Ambiguous, code.Covered, code.Disabled, code.NotMet, code.NavigationFailed, code.OriginNotAllowed, code.SelectionFailed}, fault.Code(failure))
}

// wasTurnedAway reports whether the site refused the row's writes, or its form stayed with a sign of trouble and nothing was accepted.
func (s *Shift) wasTurnedAway(ctx context.Context, after bridge.Aftermath) bool {
	switch {
	case after.Succeeded:
		return false
	case after.Refusal != "":
		return s.dismissDialog(ctx)
	case len(after.Objections) == 0, after.Wrote && !after.Answered, s.row.button == nil || s.row.button.step.Index != s.Latest[s.row.place].Index:
		return false
	case after.Wrote && !after.BlamesInput && !after.Redrawn:
		return false // an error beside an answer of 200 may be about something else
	}
	if !s.dismissDialog(ctx) {
		return false
	}
	stays, holds := s.formStayed(ctx)
	return holds || stays && after.BlamesInput
}

// formStayed reports whether the form is still there, and whether it still has what the row typed.
func (s *Shift) formStayed(ctx context.Context) (stays, holds bool) {
	a := s.row
	if a.typed == nil && a.button != nil {
		_, stays, _ = s.look(ctx, a.button)
		return stays, false
	}
	squeezed := func(text string) string { return strings.Join(strings.Fields(strings.TrimRight(text, "….")), "") }
	for _, field := range a.typed {
		now, isThere, _ := s.look(ctx, field)
		if stays = stays || isThere; isThere && squeezed(now.Value) != "" && now.Value != field.before.Value && strings.HasPrefix(squeezed(field.after.Value), squeezed(now.Value)) {
			return true, true
		}
	}
	return stays, false
}

// isRowsFault reports whether a failure before any submit is down to the row's cells, and not to the plan, the site or the person.
func (s *Shift) isRowsFault(failure error) bool {
	a := s.row
	failed := s.Steps[s.Latest[a.place].Index]
	var earlier []step.Step
	for _, st := range s.Latest[:a.place] {
		earlier = append(earlier, s.Steps[st.Index])
	}
	hasCells := func(st step.Step) bool { return step.HasCells(strings.Join(st.Words(), " ")) }
	_, hasWorked := s.precedents[failed.Index]
	switch fault.Code(failure) {
	case code.ApprovalDenied, code.ApprovalUnavailable:
		return a.doubted
	case code.SignedOut:
		return s.signIn.isFresh && !s.signIn.isAsked // so it is this row's address that leads elsewhere
	case code.OptionNotFound, code.ValueMismatch, code.NotMet, code.Disabled:
		return hasCells(failed) || slices.ContainsFunc(earlier, hasCells)
	case code.NotFound, code.Ambiguous, code.Covered, code.SelectionFailed:
		return step.HasCells(failed.Target+failed.Describe+failed.Within+failed.Match) || failed.Kind.Chooses && fault.Code(failure) == code.Ambiguous ||
			slices.ContainsFunc(earlier, hasCells) && (hasWorked || step.OpensRecord(earlier))
	case code.AlreadyMet:
		return step.HasCells(failed.Expect.Text + failed.Expect.Within + failed.Expect.Control + failed.Expect.ControlGone + failed.Expect.TextGone)
	case code.NavigationFailed:
		return hasCells(failed) && (strings.Contains(failure.Error(), "status 404") || strings.Contains(failure.Error(), "status 410"))
	case code.Invalid:
		return hasCells(failed) && !maySubmit(failed) && !s.check.hasStopped && !s.check.isInDoubt && s.job.Todo.checkKnowable() == nil
	}
	return false
}

// rejection gives the site's own words, if it had any.
func (s *Shift) rejection(ctx context.Context, failure error, after bridge.Aftermath) Outcome {
	reason := plainMessage(failure)
	switch {
	case len(after.Objections) > 0 && (after.Wrote || s.row.submitted):
		reason = strings.Join(slices.Compact(after.Objections), " ")
	case after.Refusal != "":
		reason = fault.Sentence(errors.New(after.Refusal)) + s.pageSays(ctx)
	case s.row.doubted:
		reason = fault.Sentence(approval.ErrDoubt)
	}
	return Outcome{State: Rejected, Code: fault.Code(failure), Reason: result.Clip(s.call.Runner.View.Secrets.Text(reason), longestReason)}
}

// pageSays quotes a page that is nothing but the site's answer.
func (s *Shift) pageSays(ctx context.Context) string {
	const mostLines = 4
	_, lines, err := s.call.Runner.View.Turn.Read(ctx, "")
	if stays, _ := s.formStayed(ctx); err != nil || stays || len(lines) == 0 || len(lines) > mostLines {
		return ""
	}
	return " " + strings.Join(lines, " ")
}
