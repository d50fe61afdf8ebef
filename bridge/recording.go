package bridge

import (
	"cmp"
	"slices"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// A Recording is what a person did, and what came of each thing. It is plain data, with no password in it.
type Recording struct {
	Gestures []Gesture
	// IsCut says that they did more than is kept. HasGap says that they began in a page before the recorder did.
	IsCut, HasGap bool
}

// The kinds of [Gesture]. The last four are done with the browser's own controls.
const (
	Clicked      = "click"
	RightClicked = "right_click"
	Pressed      = "key"
	Typed        = "text"
	Chose        = "choice"
	Ticked       = "tick"
	Attached     = "files"
	Answered     = "dialog"
	WentBack     = "back"
	Reloaded     = "reload"
	WentTo       = "address"
)

type (
	// A Subject is a control as the person found it. Its BroughtBy has the IDs of gestures.
	Subject = script.Subject
	// A Naming is words for which the finder returned that very control.
	Naming = script.Naming
	// An Entry is what a field holds. The Text of a Sensitive one is left out.
	Entry = script.Entry
)

// A Gesture is one click or key, or all that was done to one field in a row.
type Gesture struct {
	// ID counts from 1.
	ID   int
	Kind string
	On   Subject
	// Entry is what the field holds afterwards, or what a dialog was told. Secret names the operator's that a sensitive one is.
	Entry  Entry
	Secret string
	// Key is the one pressed, and Item the option that it would take.
	Key, Item string
	// Doubled marks the second click of a double one.
	Doubled, Dragged bool
	// Untouched are fields beside it that the person left alone, and that a cell may be for.
	Untouched []Subject
	// Origin is that of its frame. Popup counts the tabs from the first, which is 0; PopupStays says that its own is open at the end.
	Origin     string
	Popup      int
	PopupStays bool

	// Before and After are the page as the gesture found it, and as the next one did.
	Before, After Sight
	// Came has the lines that showed meanwhile, if only for a moment. Messages are those that the page marks as one.
	Came, Messages []string
	// Changed are other fields, which the page gave a text.
	Changed []Subject
	// Elsewhere are such fields in other frames and tabs.
	Elsewhere []Subject
	// Stirred says that the document changed at all, and Altered that the control itself did.
	Stirred, Altered bool
	// Wrote says that it led to a write. Trouble is what became of that, or the page's objection, if all was not well.
	Wrote   bool
	Trouble string
}

// A Sight is a tab's address, and the text of all that is recorded.
type Sight struct {
	URL   string
	Lines []string
	// Signs are the page's messages and marks, worded as a Trouble is.
	Signs []string
}

// A stage is the pages as the log has shown them so far.
type stage struct {
	Recording
	scenes []*scene
	tabs   []*tabs.Tab
	url    string
	// ids has the recording's ID for each of a document's own.
	ids map[*script.Document][]int
	// steps has, for each gesture, its tab and its number in that tab's activity, or 0.
	steps []tabStep
	// invalid has, by a gesture's ID, the first field that it left marked so.
	invalid map[int]string
}

type tabStep struct {
	tab  *tabs.Tab
	step int
}

// A scene is one document.
type scene struct {
	document *script.Document
	lines    []string
	signs    []proof.Sign
	changed  []Subject
}

// replay turns the log into gestures, each with what came of it.
func replay(log []heard) Recording {
	s := &stage{ids: map[*script.Document][]int{}, invalid: map[int]string{}}
	counted := 0
	for _, h := range log {
		if !slices.Contains(s.tabs, h.tab) {
			s.tabs = append(s.tabs, h.tab)
		}
		switch s.HasGap = s.HasGap || h.Missed; {
		case h.Look != nil:
			s.look(h)
		case h.Gesture != nil:
			counted++
			s.begin(h, counted)
		case h.deed != nil:
			s.deed(h)
		default:
			s.amend(h)
		}
	}
	s.scenes = slices.DeleteFunc(s.scenes, func(sc *scene) bool { return !sc.document.Frame.IsCurrent() })
	s.latest().After = s.sight()
	for i, at := range s.steps {
		g, activity := &s.Gestures[i], at.tab.Activity()
		wrote, failure := activity.Outcome(at.step)
		// A form that the site has taken may come back empty, with its required fields marked.
		if len(g.Messages) == 0 && g.Before.URL == g.After.URL {
			g.Trouble = cmp.Or(g.Trouble, s.invalid[g.ID])
		}
		g.Wrote, g.Trouble, g.PopupStays = wrote, cmp.Or(g.Trouble, failure), g.Popup > 0 && !at.tab.State().Closed
	}
	return s.Recording
}

func (s *stage) latest() *Gesture {
	if len(s.Gestures) == 0 {
		return &Gesture{}
	}
	return &s.Gestures[len(s.Gestures)-1]
}

func (s *stage) sight() Sight {
	sight := Sight{URL: s.url}
	for _, sc := range s.scenes {
		sight.Lines = append(sight.Lines, sc.lines...)
		for _, sign := range sc.signs {
			sight.Signs = append(sight.Signs, sign.String())
		}
	}
	return sight
}

func (s *stage) add(g Gesture, tab *tabs.Tab, step int) {
	g.ID, g.Before, g.Popup = len(s.Gestures)+1, s.sight(), slices.Index(s.tabs, tab)
	s.latest().After = g.Before
	s.Gestures, s.steps = append(s.Gestures, g), append(s.steps, tabStep{tab, step})
}

func (s *stage) begin(h heard, step int) {
	told := h.Gesture
	s.url = h.url
	s.add(Gesture{Kind: told.Kind, On: s.subject(h, told.On), Entry: told.On.Entry, Key: told.Key, Item: told.Item, Origin: h.document.Origin}, h.tab, step)
	for _, field := range told.Untouched {
		s.latest().Untouched = append(s.latest().Untouched, s.subject(h, field))
	}
	s.ids[h.document] = append(s.ids[h.document], len(s.Gestures))
}

// subject turns a document's own numbers into those of the recording.
func (s *stage) subject(h heard, told Subject) Subject {
	own := told.BroughtBy
	told.BroughtBy, told.Element = nil, h.document.Frame.Serial<<32|told.Element
	for _, id := range own {
		if ids := s.ids[h.document]; id <= len(ids) {
			told.BroughtBy = append(told.BroughtBy, ids[id-1])
		}
	}
	return told
}

func (s *stage) deed(h heard) {
	d := h.deed
	if d.Dialog == nil {
		s.add(Gesture{Kind: d.Went, Entry: Entry{Text: d.URL}}, h.tab, 0)
		return
	}
	answer, asker := "Cancel", s.latest()
	if d.Accepted || d.Dialog.Kind == page.DialogTypeAlert {
		answer = "OK"
	}
	asker.Came, asker.Messages = append(asker.Came, d.Dialog.Message), append(asker.Messages, d.Dialog.Message)
	if sign := signOf(d.Dialog); sign.IsError(s.entered()) {
		asker.Trouble = sign.String()
	}
	// What a dialog that asks had held back is the answer's doing.
	step := 0
	if n := len(s.steps); n > 0 && d.Dialog.Kind != page.DialogTypeAlert {
		step, s.steps[n-1].step = s.steps[n-1].step, 0
	}
	on := Subject{Role: "button", Label: answer, Names: []Naming{{Name: answer}}, Type: string(d.Dialog.Kind)}
	s.add(Gesture{Kind: Answered, On: on, Entry: Entry{Text: d.Response}, Origin: asker.Origin}, h.tab, step)
}

func (s *stage) amend(h heard) {
	g := s.latest()
	if ids := s.ids[h.document]; h.ID > 0 && h.ID <= len(ids) {
		g = &s.Gestures[ids[h.ID-1]-1]
	}
	if h.Entry != nil {
		g.Entry, g.Secret = *h.Entry, h.secret
	}
	if h.Invalid != "" && g.Kind != Typed {
		g.Trouble = cmp.Or(g.Trouble, proof.DialogSign(h.Invalid, false).String())
	}
	g.Doubled, g.Dragged = g.Doubled || h.Doubled, g.Dragged || h.Dragged
}

// sceneOf takes away the documents that a new one has replaced.
func (s *stage) sceneOf(d *script.Document) *scene {
	if i := slices.IndexFunc(s.scenes, func(sc *scene) bool { return sc.document == d }); i >= 0 {
		return s.scenes[i]
	}
	s.scenes = slices.DeleteFunc(s.scenes, func(old *scene) bool {
		return old.document.Tab() == d.Tab() && (d.Parent == nil || old.document.Frame.ID == d.Frame.ID)
	})
	s.scenes = append(s.scenes, &scene{document: d})
	s.latest().Stirred = true
	return s.scenes[len(s.scenes)-1]
}

func (s *stage) look(h heard) {
	g, look, sc := s.latest(), h.Look, s.sceneOf(h.document)
	sc.lines = append(slices.DeleteFunc(sc.lines, func(line string) bool { return slices.Contains(look.Gone, line) }), look.Came...)
	sc.signs = look.Signs
	if h.document.Parent == nil && (g.Popup == slices.Index(s.tabs, h.tab) || h.tab.Opener() != nil) {
		s.url = h.url
	}
	for _, line := range look.Came {
		if !slices.Contains(g.Before.Lines, line) && !slices.Contains(g.Came, line) {
			g.Came = append(g.Came, line)
		}
	}
	if ids := s.ids[h.document]; len(ids) > 0 && ids[len(ids)-1] == g.ID {
		g.Stirred, g.Altered, g.Changed = g.Stirred || look.Stirred, look.Altered, nil
		for _, field := range look.Changed {
			g.Changed = append(g.Changed, s.subject(h, field))
		}
	} else {
		for _, field := range look.Changed {
			if !slices.ContainsFunc(sc.changed, func(old Subject) bool { return old.Element == field.Element && old.Entry.Text == field.Entry.Text }) {
				g.Elsewhere = append(g.Elsewhere, field)
			}
		}
	}
	sc.changed = look.Changed
	s.noteSigns(g, look.Signs)
}

func (s *stage) entered() (texts []string) {
	for _, g := range s.Gestures {
		if g.Kind == Typed {
			texts = append(texts, g.Entry.Text)
		}
	}
	return texts
}

func (s *stage) noteSigns(g *Gesture, signs []proof.Sign) {
	for _, sign := range signs {
		switch {
		case slices.Contains(g.Before.Signs, sign.String()):
		case sign.IsError(s.entered()):
			g.Trouble = cmp.Or(g.Trouble, sign.String())
		case sign.IsInvalid():
			s.invalid[g.ID] = cmp.Or(s.invalid[g.ID], sign.String())
		case sign.IsNews() && !slices.Contains(g.Messages, sign.Lines[0]):
			g.Messages = append(g.Messages, sign.Lines...)
		}
	}
}
