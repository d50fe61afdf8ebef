package bridge

import (
	"context"
	"math"
	"strconv"
	"time"

	"fastbrowser/bridge/internal/script"
)

// slide moves a slider by its keys for as long as they bring it nearer. The proof then says where it stands.
func (a *attempt) slide(ctx context.Context, g *armed) error {
	wanted, err := strconv.ParseFloat(a.Text, 64)
	if err != nil {
		return g.control.refusal(script.Problem{Kind: "misfit", Detail: "it takes a number"})
	}
	s := newSteering(g.ready.Slider, wanted)
	for name := s.key(); name != "" && time.Until(a.deadline) > lastKeyTime || !a.sent; name = s.key() {
		if err := g.deliver(ctx, a, chord{key: namedKey(name)}.send); err != nil {
			return err
		}
		if g, err = a.armKey(ctx, g, script.Key{From: new(s.now)}); g == nil {
			return err
		}
		s.movedTo(g.ready.Slider.Now)
	}
	return nil
}

// lastKeyTime is kept back from the step's time, so that a slider that is too long ends with where it got to.
const lastKeyTime = 250 * time.Millisecond

// keyPair is the key for more and the key for less.
type keyPair [2]string

// steering learns what a slider's keys do. Home and End are never used: with two thumbs, they may move the other.
type steering struct {
	now, wanted, span float64
	// arrows are the pairs not yet seen to do nothing, and pages likewise.
	arrows, pages []keyPair
	// step and page are how far each kind of key has been seen to move it.
	step, page float64
	// paging says that the last key was of pages; turned, that the arrows were found to work the other way round.
	paging, turned bool
}

func newSteering(slider script.Slider, wanted float64) *steering {
	arrows := []keyPair{{"ArrowRight", "ArrowLeft"}, {"ArrowUp", "ArrowDown"}}
	if slider.Upright {
		arrows[0], arrows[1] = arrows[1], arrows[0]
	}
	return &steering{now: slider.Now, wanted: wanted, span: slider.Span, arrows: arrows, pages: []keyPair{{"PageUp", "PageDown"}}}
}

// key returns the next key to press, or "" when none would help.
func (s *steering) key() string {
	const rounding = 1e-9
	distance := math.Abs(s.wanted-s.now) + rounding
	if distance <= 2*rounding || len(s.arrows) == 0 || distance < s.step {
		return ""
	}
	// Until a page is known, it is taken to be the larger of the two usual sizes, so as not to pass the value.
	page := s.page
	if page == 0 {
		page = max(s.span/10, s.step*10)
	}
	pair := s.arrows[0]
	if s.paging = s.step > 0 && len(s.pages) > 0 && distance >= page; s.paging {
		pair = s.pages[0]
	}
	if s.wanted > s.now {
		return pair[0]
	}
	return pair[1]
}

func (s *steering) movedTo(now float64) {
	moved, away := math.Abs(now-s.now), (now-s.now)*(s.wanted-s.now) < 0
	s.now = now
	switch {
	case s.paging && (moved == 0 || away):
		s.pages = nil
	case s.paging:
		s.page = moved
	case moved == 0, away && s.turned:
		s.arrows, s.turned = s.arrows[1:], false
	case away:
		s.arrows[0], s.turned = keyPair{s.arrows[0][1], s.arrows[0][0]}, true
	case s.step == 0 || moved < s.step:
		s.step = moved
	}
}
