package bridge

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/origin"
	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

const (
	// mostGestures and mostNotes bound a recording. A row takes a few dozen gestures.
	mostGestures = 400
	mostNotes    = 20_000
	// lastAnswerTime is how long the last gesture's requests are waited for once the person has answered.
	lastAnswerTime = 10 * time.Second
)

// A Lesson is what a recording is for.
type Lesson struct {
	// Columns and Cells are the row that the person is to enter. The banner shows them.
	Columns, Cells []string
	// SecretNamed returns the name of the operator's secret that has this value on this origin, if there is one.
	SecretNamed func(origin, value string) string
}

// A Recorder hears what the person does in a turn's tab, and in the tabs that it opens.
type Recorder struct {
	turn   *Turn
	lesson Lesson
	// tabs and documents are those that are followed. They belong to follow, and then to Stop.
	tabs      []*tabs.Tab
	documents []*script.Document
	// older are the tabs that were open already, and revealed is the latest gesture after which Chrome was asked for listeners.
	older    []*tabs.Tab
	revealed int

	mu  sync.Mutex
	log []heard
	// gestures counts those in the log, of which the latest was on the field or control with this label, at this time.
	gestures int
	label    string
	heardAt  time.Time
}

// heard is a document's note or a deed, with the tab's address at that time.
type heard struct {
	script.Note
	deed     *tabs.Deed
	document *script.Document
	tab      *tabs.Tab
	url      string
	// secret stands for an entry that is sensitive, whose text is not kept.
	secret string
}

// CanRecord says why a person could show nothing in this browser.
func (b *Browser) CanRecord() error {
	if !b.tabs.MayHaveWindow() {
		return refusal.New(code.NotEnabled, "The browser has no window in which the person could show anything: it runs headless, by --headless or for want of a display. Give steps instead, or ask the operator to start the server on a desktop.")
	}
	return nil
}

// Record begins to listen. Nothing else may be done with the turn until the Recorder is stopped.
func (t *Turn) Record(ctx context.Context, lesson Lesson) (*Recorder, error) {
	t.beginPhase(startTimeout)
	if t.Origin() == "" {
		return nil, refusal.New(code.OriginNotAllowed, "The tab shows no page on an allowed origin, so nothing could be recorded. Open the page where the task begins first, with a navigate step or --start-url.")
	}
	r := &Recorder{turn: t, lesson: lesson, tabs: []*tabs.Tab{t.tab}, older: t.browser.tabs.Allowed()}
	if err := t.steadily(ctx, func() error { return r.listenIn(ctx, t.tab, false) }); err != nil {
		r.stopListening(ctx)
		return nil, err
	}
	t.allow(0)
	return r, nil
}

// HandOver gives the person the tab, and follows them until done is called.
func (r *Recorder) HandOver(ctx context.Context) (done func()) {
	resume := r.turn.HandOver()
	ctx, cancel := context.WithCancel(ctx)
	var following sync.WaitGroup
	following.Go(func() { r.follow(ctx) })
	return func() {
		r.awaitLastAnswer(ctx)
		cancel()
		following.Wait()
		resume()
	}
}

func (r *Recorder) overhear(tab *tabs.Tab) {
	tab.Overhear(func(deed tabs.Deed) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.add(heard{deed: &deed, tab: tab})
	})
}

// follow starts the recorder in each new document.
func (r *Recorder) follow(ctx context.Context) {
	home := r.tabs[0]
	for {
		changed := home.Changed()
		r.adoptPopups(ctx)
		gestures, _ := r.latest()
		for _, tab := range r.tabs {
			// A tab that cannot be read now is tried again at its next change.
			if state := tab.State(); state.Origin != "" && !state.Closed && r.listenIn(ctx, tab, true) == nil && gestures != r.revealed {
				r.reveal(ctx, tab)
			}
		}
		if r.revealed = gestures; home.Pause(ctx, changed, tabs.SlowPoll) != nil {
			return
		}
	}
}

func (r *Recorder) adoptPopups(ctx context.Context) {
	t := r.turn
	for _, tab := range t.browser.tabs.Allowed() {
		if !slices.Contains(r.tabs, tab.Opener()) || slices.Contains(r.tabs, tab) || slices.Contains(r.older, tab) || tab.Enter(ctx) != nil {
			continue
		}
		t.held, r.tabs = append(t.held, tab), append(r.tabs, tab)
	}
}

func (r *Recorder) listenIn(ctx context.Context, tab *tabs.Tab, isNew bool) error {
	l, err := r.turn.browser.script.Layout(ctx, tab)
	if err != nil {
		return err
	}
	for _, p := range l.Documents {
		d := p.Document
		if slices.Contains(r.documents, d) {
			continue
		}
		r.documents = append(r.documents, d)
		if tab.Watch(d.Session()); d.Parent == nil {
			r.overhear(tab)
		}
		lesson := script.Lesson{Run: r.turn.run, Banner: d.Parent == nil, Columns: r.lesson.Columns, Cells: r.lesson.Cells}
		err = errors.Join(err, d.Record(ctx, lesson, isNew, func(notes []script.Note) { r.hear(d, notes) }), d.Reveal(ctx, script.ForRecording))
	}
	return err
}

func (r *Recorder) reveal(ctx context.Context, tab *tabs.Tab) {
	for _, d := range script.Installed(tab.State().Top) {
		_ = d.Reveal(ctx, script.ForRecording) // without it, a bare box that takes clicks is named by its text
	}
}

// hear comes ahead of the requests that a gesture leads to, so that the tab's activity can tell whose they are.
func (r *Recorder) hear(d *script.Document, notes []script.Note) {
	tab := d.Tab()
	url := readableURL(tab.State())
	for _, note := range notes {
		h := heard{Note: note, document: d, tab: tab, url: url}
		if e := h.Entry; e != nil && e.Sensitive {
			h.secret, e.Text = r.lesson.SecretNamed(d.Origin, e.Text), ""
		}
		r.mu.Lock()
		r.add(h)
		step, label := r.gestures, r.label
		r.mu.Unlock()
		if h.Gesture != nil {
			tab.Note(func(a *proof.Activity) { a.Input(step, time.Now(), origin.Name(url), d.Origin) })
		} else if h.Entry != nil {
			tab.Note(func(a *proof.Activity) { a.Typed(step, label, h.Entry.Text) })
		}
	}
}

func (r *Recorder) add(h heard) {
	if h.Gesture != nil {
		r.gestures, r.label, r.heardAt = r.gestures+1, h.Gesture.On.Label, time.Now()
	}
	if len(r.log) < mostNotes && r.gestures <= mostGestures {
		r.log = append(r.log, h)
	}
}

func (r *Recorder) latest() (gestures int, at time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.gestures, r.heardAt
}

// awaitLastAnswer is for a person who answers while the site is still at work on their last click.
func (r *Recorder) awaitLastAnswer(ctx context.Context) {
	home, deadline := r.turn.tab, time.Now().Add(lastAnswerTime)
	for time.Now().Before(deadline) {
		gestures, at := r.latest()
		activity := home.Activity()
		isQuiet := time.Since(at) > proof.Patience && time.Since(activity.AnsweredAt()) > proof.Moment
		if isQuiet && !activity.IsAtWork(gestures) && !home.State().Navigating || home.Pause(ctx, nil, tabs.SlowPoll) != nil {
			return
		}
	}
}

// Stop takes the recorder and its banner out of the pages, and returns what the person did.
func (r *Recorder) Stop(ctx context.Context) Recording {
	r.stopListening(ctx)
	r.mu.Lock()
	log, isCut := r.log, len(r.log) == mostNotes || r.gestures > mostGestures
	r.mu.Unlock()
	recording := replay(log)
	recording.IsCut = isCut
	return recording
}

func (r *Recorder) stopListening(ctx context.Context) {
	for _, tab := range r.tabs {
		tab.Overhear(nil)
	}
	for _, d := range r.documents {
		if !d.Frame.IsCurrent() {
			continue
		}
		if notes, err := d.StopRecording().Wait(ctx); err == nil {
			r.hear(d, notes)
		}
	}
}
