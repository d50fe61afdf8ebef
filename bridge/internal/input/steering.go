package input

import (
	"math"

	"fastbrowser/bridge/internal/script"
)

// keyPair is the key for more and the key for less.
type keyPair [2]string

// Steering learns what a slider's keys do. Home and End are never used: with two thumbs, they may move the other.
type Steering struct {
	// Now is where the slider stands.
	Now          float64
	wanted, span float64
	// arrows are the pairs not yet seen to do nothing, and pages likewise.
	arrows, pages []keyPair
	// step and page are how far each kind of key has been seen to move it.
	step, page float64
	// paging says that the last key was of pages; turned, that the arrows were found to work the other way round.
	paging, turned bool
}

// NewSteering starts from where the slider stands.
func NewSteering(slider script.Slider, wanted float64) *Steering {
	arrows := []keyPair{{"ArrowRight", "ArrowLeft"}, {"ArrowUp", "ArrowDown"}}
	if slider.Upright {
		arrows[0], arrows[1] = arrows[1], arrows[0]
	}
	return &Steering{Now: slider.Now, wanted: wanted, span: slider.Span, arrows: arrows, pages: []keyPair{{"PageUp", "PageDown"}}}
}

// Key returns the next key to press, or "" when none would help.
func (s *Steering) Key() string {
	const rounding = 1e-9
	distance := math.Abs(s.wanted-s.Now) + rounding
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
	if s.wanted > s.Now {
		return pair[0]
	}
	return pair[1]
}

// MovedTo learns from where the last key has left the slider.
func (s *Steering) MovedTo(now float64) {
	moved, away := math.Abs(now-s.Now), (now-s.Now)*(s.wanted-s.Now) < 0
	s.Now = now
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
