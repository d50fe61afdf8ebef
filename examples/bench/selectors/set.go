package main

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"fastbrowser/selection"
)

// Each file is one model-labelled page:
//
//	task: what the plan is for
//	role | name; another name | in=context | hint=… | placeholder=… | autocomplete=… | type=…
//	--
//	action | description | name @ context, or - where the right answer is to refuse
//
//go:embed pages/*/*.txt
var pageFiles embed.FS

const mustRefuse = -1

type page struct {
	name     string
	task     string
	heldBack bool
	controls []selection.Candidate
	cases    []labelled
}

// A labelled query knows its right answer.
type labelled struct {
	selection.Query
	want int // an index of Candidates, or mustRefuse
}

// loadPages reads both parts of the set. Pages are held back whole, since a
// selector meets new pages and not only new words.
func loadPages() ([]page, error) {
	files, err := fs.Glob(pageFiles, "pages/*/*.txt")
	if err != nil {
		return nil, err
	}
	var pages []page
	for _, file := range files {
		text, err := pageFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		p, err := parsePage(strings.TrimSuffix(path.Base(file), ".txt"), string(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		p.heldBack = path.Dir(file) == "pages/held-back"
		pages = append(pages, p)
	}
	return pages, nil
}

func parsePage(name, text string) (page, error) {
	header, body, _ := strings.Cut(text, "\n")
	controls, cases, _ := strings.Cut(body, "--\n")
	p := page{name: name, task: strings.TrimPrefix(header, "task: ")}
	var err error
	if p.controls, err = parseControls(controls); err != nil {
		return page{}, err
	}
	for line := range strings.Lines(cases) {
		c, err := p.parseCase(columns(line))
		if err != nil {
			return page{}, err
		}
		p.cases = append(p.cases, c)
	}
	return p, nil
}

func parseControls(text string) (controls []selection.Candidate, err error) {
	for line := range strings.Lines(text) {
		c, err := parseControl(columns(line))
		if err != nil {
			return nil, err
		}
		for c.Name = range strings.SplitSeq(c.Name, "; ") {
			controls = append(controls, c)
		}
	}
	return controls, nil
}

func columns(line string) []string {
	cells := strings.Split(line, "|")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

func parseControl(cells []string) (selection.Candidate, error) {
	if len(cells) < 2 {
		return selection.Candidate{}, fmt.Errorf("%q is not role | name", cells)
	}
	c := selection.Candidate{Role: cells[0], Name: cells[1]}
	attributes := map[string]*string{"in": &c.Context, "hint": &c.Hint, "placeholder": &c.Placeholder, "autocomplete": &c.Autocomplete, "type": &c.InputType}
	for _, cell := range cells[2:] {
		key, value, _ := strings.Cut(cell, "=")
		if attributes[key] == nil {
			return selection.Candidate{}, fmt.Errorf("unknown attribute %q", key)
		}
		*attributes[key] = value
	}
	return c, nil
}

func (p page) parseCase(cells []string) (labelled, error) {
	if len(cells) != 3 {
		return labelled{}, fmt.Errorf("%q is not action | description | answer", cells)
	}
	c := labelled{selection.Query{Action: cells[0], Description: cells[1]}, mustRefuse}
	name, context, _ := strings.Cut(cells[2], " @ ")
	answers := 0
	for _, control := range p.controls {
		if !canUse(c.Action, control.Role) {
			continue
		}
		if label(control) == name && (context == "" || control.Context == context) {
			c.want = len(c.Candidates)
			answers++
		}
		c.Candidates = append(c.Candidates, control)
	}
	if name != "-" && answers != 1 {
		return labelled{}, fmt.Errorf("the answer %q names %d controls", cells[2], answers)
	}
	return c, nil
}

func label(c selection.Candidate) string { return cmp.Or(c.Name, c.Hint, c.Placeholder) }

// canUse leaves out what an action cannot use, as the server does before it asks.
func canUse(action, role string) bool {
	switch action {
	case "fill":
		return slices.Contains([]string{"textbox", "searchbox", "spinbutton", "combobox"}, role)
	case "select":
		return role == "combobox"
	case "check", "uncheck":
		return slices.Contains([]string{"checkbox", "radio", "switch"}, role)
	}
	return true
}
