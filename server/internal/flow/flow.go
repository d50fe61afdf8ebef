// Package flow keeps plans that have worked, as files that a person can read,
// edit and commit. A flow holds no grant: running one asks like any plan.
package flow

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"fastbrowser/server/internal/cell"
	"fastbrowser/server/internal/step"
	"fastbrowser/server/internal/textfile"
)

// version is the format of a flow. Members may be added without changing it.
const version = 1

var wellFormedName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_-]{0,63}$`)

// ErrUnknown says that a folder has no flow of that name.
var ErrUnknown = errors.New("there is no such flow")

// A Flow is a plan file that also says what it needs and where it works.
type Flow struct {
	Name    string   `json:"-"`
	Version int      `json:"version"`
	Task    string   `json:"task"`
	Columns []string `json:"columns"`
	Locale  string   `json:"locale"`
	Key     []string `json:"key"`
	Repeats string   `json:"repeats"`
	SignIn  string   `json:"signIn"`
	Origins []string `json:"origins"`
	// Start is the page on which the steps began, unless the first of them opens one.
	Start string            `json:"start"`
	Steps []json.RawMessage `json:"steps"`
}

// Read returns the flow in the file at path.
func Read(path string) (Flow, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return Flow{}, err
	}
	f, err := Parse(text)
	if err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	f.Name = strings.TrimSuffix(filepath.Base(path), ".json")
	return f, nil
}

// Parse checks all of a flow but its steps, which are checked like any plan's.
func Parse(text []byte) (f Flow, err error) {
	err = json.Unmarshal(text, &f)
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	wrong, isWrong := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isSyntax:
		return f, fmt.Errorf("line %d is not JSON (%w): use straight double quotes, no comments and no trailing commas", textfile.Line(text, int(syntax.Offset)-1), err)
	case f.Version > version:
		return f, fmt.Errorf("the flow has version %d, and needs a newer fast-browser", f.Version)
	case isWrong:
		return f, fmt.Errorf("line %d has a %s, which does not belong there", textfile.Line(text, int(wrong.Offset)-1), wrong.Value)
	case f.Version < 1 || len(f.Steps) == 0:
		return f, errors.New(`a flow needs "version": 1 and its "steps"`)
	case f.Repeats != "" && f.Repeats != step.Skip && f.Repeats != step.Again:
		return f, errors.New("repeats takes skip or again")
	case err == nil:
		_, err = cell.ParseLocale(f.Locale)
	}
	return f, err
}

// text has one step on each line, so that a change to one reads well as a diff.
func (f Flow) text() []byte {
	var steps []string
	for _, s := range f.Steps {
		steps = append(steps, textfile.JSON(s))
	}
	var optional strings.Builder
	for _, member := range [][2]any{{"locale", f.Locale}, {"key", f.Key}, {"repeats", f.Repeats}, {"signIn", f.SignIn}, {"start", f.Start}} {
		if value := textfile.JSON(member[1]); value != `""` && value != "null" {
			fmt.Fprintf(&optional, "\n  %q: %s,", member[0], value)
		}
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"task\": %s,\n  \"columns\": %s,%s\n  \"origins\": %s,\n  \"steps\": [\n    %s\n  ]\n}\n",
		version, textfile.JSON(f.Task), textfile.JSON(append([]string{}, f.Columns...)), &optional, textfile.JSON(append([]string{}, f.Origins...)), strings.Join(steps, ",\n    "))
}

// A Folder holds flows, each as NAME.json. The empty Folder holds none.
type Folder string

// Path returns where a flow of this name is kept.
func (d Folder) Path(name string) (string, error) {
	switch {
	case d == "":
		return "", errors.New("this user has no config folder, so there are no flows")
	case !wellFormedName.MatchString(name) || !filepath.IsLocal(name):
		return "", fmt.Errorf("%.80q cannot be a flow's name: use up to 64 letters, digits, hyphens and underscores, as in add-customer", name)
	}
	return filepath.Join(string(d), name+".json"), nil
}

// Load returns the flow of this name.
func (d Folder) Load(name string) (Flow, error) {
	path, err := d.Path(name)
	if err != nil {
		return Flow{}, err
	}
	f, err := Read(path)
	if errors.Is(err, os.ErrNotExist) {
		return f, ErrUnknown
	}
	return f, err
}

// List returns the flows that can be read, by name, and what is wrong with the others.
func (d Folder) List() (flows []Flow, err error) {
	entries, _ := os.ReadDir(string(d)) // no folder, no flows
	for _, entry := range entries {
		if name, isJSON := strings.CutSuffix(entry.Name(), ".json"); isJSON && !strings.HasPrefix(name, ".") {
			if f, fault := d.Load(name); fault != nil {
				err = errors.Join(err, fault)
			} else {
				flows = append(flows, f)
			}
		}
	}
	return flows, err
}

// CanSave says why a flow could not be saved under this name.
func (d Folder) CanSave(name string) error {
	path, err := d.Path(name)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("a flow named %q exists, and is never overwritten: run it with flow, choose another name, or have the person delete %s", name, path)
	}
	return nil
}

// Save writes a new flow. It never replaces one.
func (d Folder) Save(f Flow) error {
	path, err := d.Path(f.Name)
	if err == nil {
		err = os.MkdirAll(string(d), 0o700)
	}
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(f.text())
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(path) // half a flow would only block its name
	}
	return err
}
