package rowfile

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"
)

const totalWords = `(grand |sub[- ]?|sous[- ])?tota(ls?|le|al|ux)( général| general| geral)?|sum|(zwischen|gesamt|end)?summe|(ins)?gesamt(betrag)?|(gesamt|teil)?ergebnis|übertrag|` +
	`somme|suma|soma|(sub|eind)totaal|итого?|всего|average|durchschnitt|mittelwert|moyenne`

const hanTotalWords = `[合小総总累集][ 　]*[計计]|総合計|平均`

var (
	totalName = regexp.MustCompile(`(?i)^(` + totalWords + `|` + hanTotalWords + `|計|σ|∑)\s?[:：]?$`)
	// totalPhrase is a name such as "Total Q1" or "North total", which a company may have too.
	totalPhrase = regexp.MustCompile(`(?i)^(` + totalWords + `)[ :(]|[ -](` + totalWords + `):?$|` + hanTotalWords)
)

// sums adds up each column's records: all of them, and those since the last total.
type sums struct{ all, group map[int]*sum }

// A sum is kept for both decimal marks, since the column has not been read yet.
type sum struct {
	amounts [2]decimal.Decimal
	terms   int
}

func (s *sums) add(r *record) {
	if s.all == nil {
		s.all, s.group = map[int]*sum{}, map[int]*sum{}
	}
	for _, e := range r.entries {
		amounts, isNumber := e.Amounts()
		if !isNumber {
			continue
		}
		for _, byColumn := range []map[int]*sum{s.all, s.group} {
			if byColumn[e.at] == nil {
				byColumn[e.at] = &sum{}
			}
			so := byColumn[e.at]
			so.amounts, so.terms = [2]decimal.Decimal{so.amounts[0].Add(amounts[0]), so.amounts[1].Add(amounts[1])}, so.terms+1
		}
	}
}

func (s *sums) endGroup() { clear(s.group) }

// termsOf returns how many records the cell is the sum of, or 0. Each may have been rounded to a cent.
func (s *sums) termsOf(e entry) (terms int) {
	amounts, _ := e.Amounts()
	for _, so := range []*sum{s.all[e.at], s.group[e.at]} {
		for i, amount := range amounts {
			if so != nil && !amount.IsZero() && amount.Sub(so.amounts[i]).Abs().LessThanOrEqual(decimal.New(5*int64(min(so.terms, 20)), -3)) {
				terms = max(terms, so.terms)
			}
		}
	}
	return terms
}

// asTotal takes a line for a total on two signs of three: its label, its sum, and blanks where every record has something.
func (s *shape) asTotal(r *record, cells []entry) (lineKind, string) {
	var labels []string
	terms, allAreSums := 0, true
	for _, e := range cells {
		if _, isNumber := e.Amounts(); isNumber {
			n := s.sums.termsOf(e)
			if s.countsOn(e) {
				n = 0 // 1, 2, 3
			}
			terms, allAreSums = max(terms, n), allAreSums && n > 0
		} else if !unit.MatchString(e.Text) && !noFigure.MatchString(e.Text) {
			labels = append(labels, e.Text)
		}
	}
	hasGap := slices.ContainsFunc(s.header.entries, func(title entry) bool {
		filled := s.profile(title.at).filled
		return r.at(title.at).isBlank() && filled > 0 && len(s.kept) > 0 && filled >= min(len(s.kept), s.full)
	})
	isNamed := len(labels) > 0 && totalName.MatchString(cells[0].Text)
	isPhrase := slices.ContainsFunc(labels, func(label string) bool { return totalName.MatchString(label) || totalPhrase.MatchString(label) })
	isAlone, isLast := len(labels) == 1, r.line >= s.lastFull
	switch {
	case isNamed && isAlone && (terms > 0 || hasGap && len(cells) > 1), isPhrase && allAreSums && (terms > 1 && (isAlone || hasGap) || terms > 0 && isAlone && hasGap):
		return aTotal, ""
	case labels == nil && terms > 1 && hasGap && s.lacksNames(r):
		return aTotal, ""
	case isNamed && isAlone, isPhrase && isAlone && hasGap && len(cells) > 1 && s.lacksNames(r), isPhrase && terms > 1, len(labels) <= 1 && terms > 2 && hasGap && isLast:
		return aRecord, "a total"
	}
	return aRecord, ""
}

// countsOn reports whether a cell in the first column has the number after the last record's.
func (s *shape) countsOn(e entry) bool {
	number, err := strconv.Atoi(e.Text)
	return err == nil && e.at == s.header.entries[0].at && len(s.kept) > 0 && s.kept[len(s.kept)-1].at(e.at).Text == strconv.Itoa(number-1)
}

// lacksNames reports whether the line is blank in the first column, which tells records apart.
func (s *shape) lacksNames(r *record) bool { return r.at(s.header.entries[0].at).isBlank() }
