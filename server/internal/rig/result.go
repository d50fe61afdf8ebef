package rig

import (
	"encoding/base64"
	"encoding/json"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
)

// A Result is either tool's answer, decoded from the wire with the public names
// rather than the server's own types, so that a renamed field fails a test.
type Result struct {
	Page // of an observe

	Status                string
	Error                 Failure
	CompletedSteps        int
	MutationState         string
	ActionMayHaveExecuted bool
	Steps                 []StepResult
	Appeared, Job         string
	Observation           Page // of a run
	Interrupted           *struct {
		CompletedSteps int
		MutationState  string
	}

	IsError bool   `json:"-"`
	Content string `json:"-"` // the text content
	JSON    string `json:"-"` // the structured content
	Image   []byte `json:"-"`

	t testing.TB
}

// A Page is an observation.
type Page struct {
	URL, Title, Text, Cursor, Dialog string
	Controls                         []Control
	Total                            int
	Notes                            []string
	Tabs                             []struct{ Tab, URL, Title string }
	Table                            Table
}

// A Table is what the table view or a read step gives.
type Table struct {
	Columns       []string
	Rows, Footer  [][]string
	Total, Stated int
	Complete      bool
	Missing, File string
}

// A Control is an entry of an observation, or a refusal's candidate.
type Control struct {
	Ref, Role, Name, Value, Context, Hint, Href string
	State, Options                              []string
}

// A StepResult is one step of a run.
type StepResult struct {
	Status, MutationState, SelectedBy, Evidence string
	Control                                     Control
	Confidence                                  float64
	Ms                                          map[string]float64
	Text, Cursor                                string
	Table                                       Table
}

// A Failure is a result's error.
type Failure struct {
	Code, Message string
	Candidates    []Control
}

func decodeResult(t testing.TB, raw *mcp.CallToolResult) (Result, error) {
	result := Result{t: t, IsError: raw.IsError}
	structured, err := json.Marshal(raw.StructuredContent)
	if err != nil {
		return result, err
	}
	result.JSON = string(structured)
	for _, content := range raw.Content {
		switch content := content.(type) {
		case mcp.TextContent:
			result.Content += content.Text
		case mcp.ImageContent:
			if result.Image, err = base64.StdEncoding.DecodeString(content.Data); err != nil {
				return result, err
			}
		}
	}
	err = json.Unmarshal(structured, &result)
	return result, err
}

// WantCompleted ends the test unless the run completed.
func (r Result) WantCompleted() Result {
	r.t.Helper()
	if r.Status != "completed" || r.IsError {
		r.t.Fatalf("the run did not complete:\n%s", r.Content)
	}
	return r
}

// WantFailed ends the test unless the call failed with this code and mutation
// state. An observe has the state "".
func (r Result) WantFailed(code, mutationState string) Result {
	r.t.Helper()
	if !r.IsError || r.Error.Code != code || r.MutationState != mutationState {
		r.t.Fatalf("got %q with mutationState %q, want %q with %q:\n%s", r.Error.Code, r.MutationState, code, mutationState, r.Content)
	}
	return r
}

// Names lists the controls' names, in order.
func (p Page) Names() (names []string) {
	for _, control := range p.Controls {
		names = append(names, control.Name)
	}
	return names
}

// Control returns the first control with this name, or the zero Control.
func (p Page) Control(name string) Control {
	for _, control := range p.Controls {
		if control.Name == name {
			return control
		}
	}
	return Control{}
}
