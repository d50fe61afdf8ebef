package input

import (
	"math"
	"testing"

	"fastbrowser/bridge/internal/script"
)

func TestSteering(t *testing.T) {
	usual := map[string]float64{"ArrowRight": 1, "ArrowLeft": -1, "PageUp": 10, "PageDown": -10}
	for name, c := range map[string]struct {
		moves              map[string]float64
		from, wanted, ends float64
		keys               int
	}{
		"near":             {usual, 20, 17, 17, 3},
		"far, by pages":    {usual, 0, 73, 73, 10},
		"with no pages":    {map[string]float64{"ArrowRight": 1}, 0, 30, 30, 31},
		"only up and down": {map[string]float64{"ArrowUp": 5}, 0, 10, 10, 3},
		"right to left":    {map[string]float64{"ArrowRight": -1, "ArrowLeft": 1}, 5, 7, 7, 4},
		"tenths":           {map[string]float64{"ArrowRight": 0.1}, 0, 0.3, 0.3, 3},
		"between steps":    {map[string]float64{"ArrowRight": 10, "ArrowLeft": -10}, 0, 25, 20, 2},
		"deaf":             {nil, 5, 7, 5, 2},
	} {
		s, keys := NewSteering(script.Slider{Now: c.from, Span: 100}, c.wanted), 0
		for key := s.Key(); key != "" && keys < 100; key = s.Key() {
			s.MovedTo(s.Now + c.moves[key])
			keys++
		}
		if math.Abs(s.Now-c.ends) > 1e-9 || keys != c.keys {
			t.Errorf("%s: it ends at %v after %d keys, want %v after %d", name, s.Now, keys, c.ends, c.keys)
		}
	}
}
