package job

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// How the ledger knows a record. A private cell is no part of that, since a password or a card can be guessed from its hash.
// But one job may find a column private and another not, so a record is sought under each way of hiding such columns.

// mostVaried bounds the columns of which every choice is tried.
const mostVaried = 4

// A mark is the salted hash of an origin with a record's identity, or with a column's name, in hexadecimal.
type mark [32]byte

func (l *ledger) markOf(work *Work, text string) (m mark) {
	hash := hmac.New(sha256.New, []byte(l.header.Salt))
	fmt.Fprint(hash, work.Origin, "\n", text)
	hex.Encode(m[:], hash.Sum(nil)[:len(m)/2])
	return m
}

func (l *ledger) marksOf(work *Work, id identity) []mark {
	if id.key == "" || id.key == id.whole {
		return []mark{l.markOf(work, id.whole)}
	}
	return []mark{l.markOf(work, id.whole), l.markOf(work, id.key)}
}

func (l *ledger) columnMarks(work *Work) (marks []mark) {
	for _, key := range work.keys() {
		marks = append(marks, l.markOf(work, "private "+key))
	}
	return marks
}

// watch reads the whole file for the claims on the work's records, of which some job has hidden these columns.
func (l *ledger) watch(work *Work, hidden []int) error {
	columns := l.columnMarks(work)
	l.marks, l.aliases = make([][]mark, len(work.Rows)+1), make([][]mark, len(work.Rows)+1)
	for _, place := range work.Private {
		l.marks[0] = append(l.marks[0], columns[place])
	}
	for i, id := range work.identities(work.Rows) {
		l.marks[i+1] = l.marksOf(work, id)
	}
	for _, choice := range subsetsOf(hidden) {
		other := *work
		if other.Private = choice; slices.Equal(choice, work.Private) {
			continue
		}
		// Hidden cells alone would make any record pass for another.
		if !other.showsAny(other.Columns) {
			continue
		} else if !other.showsAny(other.Key) {
			other.Key = nil
		}
		for i, id := range other.identities(work.Rows) {
			isOwn := func(m mark) bool { return slices.Contains(l.marks[i+1], m) }
			l.aliases[i+1] = append(l.aliases[i+1], slices.DeleteFunc(l.marksOf(work, id), isOwn)...)
		}
	}
	l.read, l.claims = 0, map[mark][]claim{}
	for _, m := range slices.Concat(columns, slices.Concat(l.marks...), slices.Concat(l.aliases...)) {
		l.claims[m] = nil
	}
	return l.catchUp()
}

// privateElsewhere returns the places of the columns that only other jobs have kept private.
func (l *ledger) privateElsewhere(work *Work) (places []int) {
	for place, m := range l.columnMarks(work) {
		if len(l.claims[m]) > 0 && !work.isPrivate(place) {
			places = append(places, place)
		}
	}
	return places
}

// subsetsOf has all but the last few places in every one.
func subsetsOf(places []int) [][]int {
	fixed := max(0, len(places)-mostVaried)
	subsets := [][]int{places[:fixed]}
	for _, place := range places[fixed:] {
		for _, without := range subsets {
			subsets = append(subsets, append(slices.Clone(without), place))
		}
	}
	return subsets
}
