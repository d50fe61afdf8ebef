package result

import (
	"encoding/json"
	"slices"
	"sort"
)

// WholeBudget bounds each form of a whole result, in bytes. Clients cut a longer one, some in the middle and without a word.
const WholeBudget = 24_000

// Size is the bytes of the result's larger form.
func (r Result) Size() int {
	reply := r.Reply()
	encoded, _ := json.Marshal(reply.Structured) // plain data
	return max(len(encoded), len(reply.Text))
}

// Fits reports whether the result is within [WholeBudget].
func (r Result) Fits() bool { return r.Size() <= WholeBudget }

// RoomBeside is the [Length] that is sure to fit in a whole result beside so many bytes.
func RoomBeside(bytes int) int { return lengthOfBytes(WholeBudget - bytes) }

// Largest returns the largest n up to most that fits, or else 0.
func Largest(most int, fits func(n int) bool) int {
	return max(0, sort.Search(most+1, func(n int) bool { return !fits(n) })-1)
}

// Clone returns a result whose steps and reads can be changed.
func (r Result) Clone() Result {
	r.Steps, r.Reads = slices.Clone(r.Steps), slices.Clone(r.Reads)
	return r
}

// Abridged shortens the longest of the page's words until the result fits. It is for what no cursor can continue.
func (r Result) Abridged() Result {
	for limit := 1000; limit > 4 && !r.Fits(); limit /= 2 {
		r = r.Clone()
		r.Appeared, r.Notes = Clip(r.Appeared, 4*limit), clipAll(r.Notes, 4*limit)
		for i := range r.Steps {
			s := &r.Steps[i]
			s.Control, s.Onto, s.Table, s.Matched = s.Control.clipped(limit), s.Onto.clipped(limit), s.Table.clipped(limit), Clip(s.Matched, limit)
		}
		for i, read := range r.Reads {
			r.Reads[i].Table = read.Table.clipped(limit)
		}
		r.HeldRows = slices.Clone(r.HeldRows)
		for i, held := range r.HeldRows {
			r.HeldRows[i].Cells = clipAll(held.Cells, limit)
		}
		if r.Error != nil {
			e := *r.Error
			e.Message, e.Options, e.Candidates = Clip(e.Message, max(4*limit, 500)), clipAll(e.Options, limit), slices.Clone(e.Candidates)
			for i, candidate := range e.Candidates {
				e.Candidates[i] = *candidate.clipped(limit)
			}
			r.Error = &e
		}
	}
	return r
}

func clipAll(texts []string, limit int) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = Clip(text, limit)
	}
	return texts
}

func (c *Control) clipped(limit int) *Control {
	if c == nil {
		return nil
	}
	short := *c
	short.Name, short.Context, short.Value, short.Hint = Clip(c.Name, limit), Clip(c.Context, limit), Clip(c.Value, limit), Clip(c.Hint, limit)
	return &short
}

func (t *Table) clipped(limit int) *Table {
	if t == nil {
		return nil
	}
	short := *t
	short.Columns = clipAll(t.Columns, limit)
	return &short
}
