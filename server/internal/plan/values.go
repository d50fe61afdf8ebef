package plan

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"fastbrowser/bridge"
	"fastbrowser/bridge/code"
	"fastbrowser/compose"
	"fastbrowser/server/internal/fault"
	"fastbrowser/server/internal/redact"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
)

// The values that a step does not spell out: secrets, composed texts and files.

// admitSecret decides, once the field is found, whether a step's secret or test password may go there.
func (r *run) admitSecret(s *stage, action *bridge.Action) error {
	control := action.Control
	if s.Secret != "" && !s.secret.Origins.Covers(control.Origin) {
		return fault.New(code.OriginNotAllowed, "The secret %q is not for %s, so it was not filled. Check that this is the right site.", s.Secret, control.Origin)
	}
	if action.Secret = s.Secret != "" || s.mayBePassword && control.Password; !s.mayBePassword || !control.Password {
		return nil
	}
	if secret.IsTelling(s.Text()) {
		r.View.Secrets.Hide(s.Text())
	}
	if !r.View.Secrets.TakesPasswordsOn(control.Origin) {
		return fault.New(code.Protected, "That is a password field, and --allow-passwords does not name %s. Fill it with secret, or use a handover step.", control.Origin)
	}
	return nil
}

// exposesSecret reports whether a step's secret goes into an ordinary field, as a one-time code is meant to.
func (s *stage) exposesSecret(control bridge.Control) bool {
	return s.Secret != "" && s.secret.Code == nil && !control.Password
}

// isPassword reports whether a step's value is kept out of a question. Until its field is found, that is
// a guess. If it proves wrong, a plan grant does not cover the step, whose text was not shown.
func (s *stage) isPassword(control *bridge.Control) bool {
	if control != nil && control.Role != "" {
		return s.mayBePassword && control.Password
	}
	return s.mayBePassword && secret.NamesPassword(s.Target+" "+s.Describe)
}

// taskShown is the task without the passwords that later steps will fill.
func (r *run) taskShown() string {
	var coming []string
	for _, s := range r.steps {
		if s.isPassword(s.control) && secret.IsTelling(s.Text()) {
			coming = append(coming, s.Text())
		}
	}
	return redact.New(coming, nil).Text(r.View.Secrets.Text(r.Task))
}

// fillCode gives a step the one-time code of this moment: approval may have taken minutes.
func (r *run) fillCode(ctx context.Context, s *stage, action *bridge.Action) error {
	if s.secret.Code == nil {
		return nil
	}
	at := r.View.Secrets.NextCodeAt(s.secret, time.Now())
	select {
	case <-time.After(time.Until(at)):
	case <-ctx.Done():
		return ctx.Err()
	}
	action.Text = s.secret.Code(at)
	r.View.Secrets.Hide(action.Text)
	return nil
}

// startComposing has all of the plan's texts written at once, while the first steps are found.
func (r *run) startComposing(ctx context.Context) (stop func()) {
	if !slices.ContainsFunc(r.steps, func(s *stage) bool { return s.Compose != "" }) {
		return func() {}
	}
	model, err := r.composer()
	if err != nil {
		r.composed = func() error { return err }
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	group, ctx := errgroup.WithContext(ctx)
	texts := make([]string, len(r.steps))
	for i, s := range r.steps {
		if s.Compose == "" {
			continue
		}
		request := secret.Hidden(r.View.Secrets, compose.Request{Task: r.Task, Instruction: s.Compose, Field: cmp.Or(s.Target, s.Describe)})
		group.Go(func() (err error) {
			if texts[i], err = model.Compose(ctx, request); err != nil {
				return fault.New(code.ComposeFailed, "The text for step %d was not written. %s", i+1, fault.Sentence(err))
			}
			return nil
		})
	}
	r.composed = func() error {
		err := group.Wait()
		for i, s := range r.steps {
			if s.Compose != "" {
				s.text = texts[i]
			}
		}
		return err
	}
	return func() {
		cancel()
		_ = group.Wait() // only so that no goroutine outlives the run
	}
}

func (r *run) composer() (model *compose.Model, err error) {
	if r.Composer != nil {
		model, err = r.Composer()
	}
	switch {
	case err != nil:
		return nil, fault.New(code.ComposeFailed, "%s", fault.Sentence(err))
	case model == nil:
		return nil, fault.New(code.ComposeFailed, "No model is set up to compose text. Write the text yourself and give it as value, or have the operator set --compose-model.")
	}
	return model, nil
}

// UploadPaths returns the real path of each file, which must lie inside dir once links are resolved.
func UploadPaths(dir string, names []string) ([]string, error) {
	if dir == "" {
		return nil, fault.New(code.NotEnabled, "Uploads are off. The operator can turn them on with --upload-dir.")
	}
	root, err := realPath(dir)
	if err != nil {
		return nil, fault.New(code.NotEnabled, "The upload folder cannot be read. Ask the operator to check --upload-dir.")
	}
	paths := make([]string, len(names))
	for i, name := range names {
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(root, path)
		}
		// One answer for every fault, so that it tells nothing about files elsewhere.
		if paths[i], err = realPath(path); err != nil || !isFileIn(root, paths[i]) {
			return nil, fault.New(code.Invalid, "%q is not a file inside the upload folder, %s. Put it there, and give its name.", result.Clip(name, 200), root)
		}
	}
	return paths, nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func isFileIn(root, path string) bool {
	relative, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
