package plan

import (
	"cmp"
	"context"
	"slices"

	"fastbrowser/approval"
	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/secret"
)

// What a question says of the form that a drastic step sends.

// A shownForm is a form as a question showed it, for a later step that a plan grant may cover.
type shownForm struct {
	fields []bridge.FormField
	// entered are the controls that the plan's own steps have worked since.
	entered []bridge.Control
}

// addForm gives a request that will be asked the values that its step, or a later one in the same form, would send.
// unchanged is for after the answer.
func (r *run) addForm(ctx context.Context, control bridge.Control, request *approval.Request) (unchanged func() error, err error) {
	unchanged = func() error { return nil }
	var submits []string
	isOwn := request.Step.IsDrastic()
	for _, later := range request.Remaining {
		if !isOwn && later.IsDrastic() {
			submits = append(submits, later.Name)
		}
	}
	standing := r.Approval.Standing(*request)
	recalls := isOwn && standing == string(approval.Plan) && r.form != nil
	if standing != "" && !recalls || !isOwn && submits == nil {
		return unchanged, nil
	}
	fields, err := r.View.Turn.FormOf(ctx, control, submits)
	if err != nil || recalls && !r.form.gainedRecipient(fields) {
		return unchanged, err
	}
	request.Unshown = request.Unshown || recalls
	for _, field := range secret.Hidden(r.View.Secrets, fields) {
		request.Form = append(request.Form, asShown(field))
	}
	if r.form = nil; !isOwn {
		if len(fields) > 0 {
			r.form = &shownForm{fields: fields}
		}
		return unchanged, nil
	}
	return func() error {
		now, err := r.View.Turn.FormOf(ctx, control, nil)
		if err == nil && !slices.EqualFunc(fields, now, func(a, b bridge.FormField) bool { return a.Value == b.Value }) {
			return fault.New(code.Stale, "A field of the form changed while the person was deciding, so nothing was sent. Observe again before you act.")
		}
		return nil // the last check says what else has become of the page
	}, nil
}

func asShown(field bridge.FormField) approval.Field {
	return approval.Field{Name: cmp.Or(field.Name, approval.InWords(field.Hint)), Value: field.Value, Context: field.Context}
}

// gainedRecipient reports whether the form now addresses someone whom neither the question nor the plan's steps have named.
func (f *shownForm) gainedRecipient(now []bridge.FormField) bool {
	return slices.ContainsFunc(now, func(field bridge.FormField) bool {
		return asShown(field).IsRecipient() &&
			!slices.ContainsFunc(f.fields, func(old bridge.FormField) bool { return old.Value == field.Value }) &&
			!slices.ContainsFunc(f.entered, func(c bridge.Control) bool { return c.Is(field) || c.Label != "" && c.Label == field.Name })
	})
}
