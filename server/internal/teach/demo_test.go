package teach

import (
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/rowfile"
)

const site = "https://club.example"

// A demo builds a recording as the bridge would. Each gesture may be followed by what came of it.
type demo struct {
	gestures []bridge.Gesture
	page     bridge.Sight
}

func at(path string, lines ...string) *demo {
	return &demo{page: bridge.Sight{URL: site + path, Lines: lines}}
}

func subject(role, label string) bridge.Subject {
	s := bridge.Subject{Role: role, Label: label, Names: []bridge.Naming{{Name: label}}}
	for _, r := range role + label {
		s.Element = s.Element*31 + int64(r)
	}
	if role == "combobox" || role == "textbox" {
		s.Opens = s.Names
	}
	return s
}

func (d *demo) add(g bridge.Gesture) *demo {
	g.ID, g.Before, g.After, g.Origin = len(d.gestures)+1, d.page, d.page, site
	d.gestures = append(d.gestures, g)
	return d
}

func (d *demo) with(change func(*bridge.Gesture)) *demo {
	g := &d.gestures[len(d.gestures)-1]
	change(g)
	g.After = d.page
	return d
}

func (d *demo) clicks(role, label string) *demo {
	return d.add(bridge.Gesture{Kind: bridge.Clicked, On: subject(role, label)})
}

func (d *demo) types(label, text string) *demo {
	return d.add(bridge.Gesture{Kind: bridge.Typed, On: subject("textbox", label), Entry: bridge.Entry{Text: text}})
}

func (d *demo) hides(label, secret string) *demo {
	return d.add(bridge.Gesture{Kind: bridge.Typed, On: subject("textbox", label), Entry: bridge.Entry{Sensitive: true}, Secret: secret})
}

func (d *demo) chooses(label, option string) *demo {
	on := subject("combobox", label)
	on.Options = []string{option}
	return d.add(bridge.Gesture{Kind: bridge.Chose, On: on, Entry: bridge.Entry{Values: []string{option}}})
}

func (d *demo) ticks(label string, checked bool) *demo {
	return d.add(bridge.Gesture{Kind: bridge.Ticked, On: subject("checkbox", label), Entry: bridge.Entry{Checked: checked}})
}

func (d *demo) picks(radio string) *demo {
	on := subject("radio", radio)
	on.Group = "one"
	return d.add(bridge.Gesture{Kind: bridge.Ticked, On: on, Entry: bridge.Entry{Checked: true}})
}

func (d *demo) presses(key, label string) *demo {
	return d.add(bridge.Gesture{Kind: bridge.Pressed, Key: key, On: subject("textbox", label)})
}

func (d *demo) goes(how, path string, lines ...string) *demo {
	return d.add(bridge.Gesture{Kind: how, Entry: bridge.Entry{Text: site + path}}).loads(path, lines...)
}

// from names the gestures that brought the control into view.
func (d *demo) from(ids ...int) *demo {
	return d.with(func(g *bridge.Gesture) { g.On.BroughtBy = ids })
}

func (d *demo) named(names ...bridge.Naming) *demo {
	return d.with(func(g *bridge.Gesture) { g.On.Names = names })
}

func (d *demo) held(text string) *demo {
	return d.with(func(g *bridge.Gesture) { g.On.Entry.Text = text })
}

func (d *demo) input(kind string) *demo {
	return d.with(func(g *bridge.Gesture) { g.On.Type = kind })
}

func (d *demo) shows(lines ...string) *demo {
	d.page.Lines = slices.Concat(d.page.Lines, lines)
	return d.with(func(g *bridge.Gesture) { g.Came, g.Stirred = append(g.Came, lines...), true })
}

func (d *demo) closes(lines ...string) *demo {
	d.page.Lines = keep(d.page.Lines, func(line string) bool { return !slices.Contains(lines, line) })
	return d.shows()
}

func (d *demo) loads(path string, lines ...string) *demo {
	d.page = bridge.Sight{URL: site + path}
	return d.shows(lines...)
}

func (d *demo) says(message string) *demo {
	return d.shows(message).with(func(g *bridge.Gesture) { g.Messages = append(g.Messages, message) })
}

func (d *demo) writes() *demo { return d.with(func(g *bridge.Gesture) { g.Wrote = true }) }

func (d *demo) objects(words string) *demo {
	return d.shows(words).with(func(g *bridge.Gesture) { g.Trouble = words })
}

func (d *demo) sets(label, text string) *demo {
	field := subject("textbox", label)
	field.Entry.Text = text
	return d.with(func(g *bridge.Gesture) { g.Changed = append(g.Changed, field) })
}

func (d *demo) beside(role, label string, entry bridge.Entry, options ...string) *demo {
	field := subject(role, label)
	field.Entry, field.Options = entry, options
	return d.with(func(g *bridge.Gesture) { g.Untouched = append(g.Untouched, field) })
}

// saves ends most demos, and saved is the step that it becomes.
func (d *demo) saves() *demo { return d.clicks("button", "Save").writes().says("Saved") }

const saved = `; click Save text=Saved`

func sheetOf(text string) (s Sheet) {
	for line := range strings.SplitSeq(text, "\n") {
		if cells := strings.Split(line, "|"); s.Columns != nil {
			s.Rows = append(s.Rows, rowfile.Row{Cells: cells})
		} else if text != "" {
			s.Columns = cells
		}
	}
	return s
}
