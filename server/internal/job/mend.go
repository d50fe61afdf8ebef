package job

import (
	"slices"

	"fastbrowser/bridge/code"
	"fastbrowser/server/internal/fault"
)

// mended returns the job's records, with the given cells in those that are pending or rejected. changed has the numbers of
// those that differ, and ignored counts the others that do. A record is known by its cells or its key, or else by its place.
func (j *Job) mended(given []Record) (records []Record, changed []int, ignored int, err error) {
	w := &j.Todo
	old, fresh := w.identities(w.Rows), w.identities(given)
	pairs, taken := slices.Repeat([]int{-1}, len(old)), make([]bool, len(fresh))
	for _, by := range []func(identity) string{func(id identity) string { return id.whole }, func(id identity) string { return id.key }} {
		places := map[string][]int{}
		for n, id := range fresh {
			if !taken[n] && by(id) != "" {
				places[by(id)] = append(places[by(id)], n)
			}
		}
		for i, id := range old {
			if left := places[by(id)]; pairs[i] < 0 && len(left) > 0 {
				pairs[i], taken[left[0]], places[by(id)] = left[0], true, left[1:]
			}
		}
	}
	if !j.pairByPlace(pairs, taken) {
		return nil, nil, 0, fault.New(code.Invalid, `These rows cannot be matched with the job's, for some were added, removed or moved. Send them as a new job with repeats "skip", which enters only what is missing.`)
	}
	records = slices.Clone(w.Rows)
	for i, n := range pairs {
		switch isOpen := j.journal.outcomes[i].State.isOpen(); {
		case n < 0:
		case !isOpen && old[i].whole != fresh[n].whole:
			ignored++
		case !isOpen:
		case old[i].whole != fresh[n].whole:
			records[i], changed = given[n], append(changed, i+1)
		case len(w.Private) > 0:
			records[i] = given[n] // for the cells that are not stored
		}
	}
	return records, changed, ignored, nil
}

// pairByPlace pairs what is left where that can be done in only one way, and reports whether every given and every pending record then has its pair.
func (j *Job) pairByPlace(pairs []int, taken []bool) bool {
	var left, open, spare []int
	inPlace, anyClosedGiven := len(pairs) == len(taken), false
	for i, n := range pairs {
		isOpen := j.journal.outcomes[i].State.isOpen()
		if inPlace, anyClosedGiven = inPlace && (n < 0 || n == i), anyClosedGiven || n >= 0 && !isOpen; n < 0 {
			left = append(left, i)
		}
		if n < 0 && isOpen {
			open = append(open, i)
		}
	}
	for n, isTaken := range taken {
		if !isTaken {
			spare = append(spare, n)
		}
	}
	switch {
	case len(spare) == 0:
		return !slices.ContainsFunc(open, func(i int) bool { return j.journal.outcomes[i].State == Pending })
	case inPlace:
		open = left
	case len(spare) != len(open), len(open) < len(left) && anyClosedGiven: // a spare one may be an entered record, changed
		return false
	}
	for k, i := range open {
		pairs[i] = spare[k]
	}
	return true
}
