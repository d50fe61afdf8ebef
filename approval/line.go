package approval

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	// lineWidth is what a client in a terminal of 80 columns leaves of a line.
	lineWidth = 76
	// narrowestQuote is the fewest columns of a text that are worth showing.
	narrowestQuote = 10
	// cutMark stands outside the quotes, where no text can forge it.
	cutMark = "…"
)

// A line is our own words, with quotations of the page or the caller among them.
type line []piece

// A piece is some words, and then perhaps a quotation.
type piece struct {
	words  string
	text   string
	quoted bool
	// keepEnd cuts the text's start instead: it is a host, whose end says who owns it.
	keepEnd bool
}

func say(words string) line { return line{{words: words}} }

func quote(words, text string) line { return line{{words: words, text: text, quoted: true}} }

func (l line) and(more ...line) line { return slices.Concat(append([]line{l}, more...)...) }

// whole renders l with up to limit characters of each text.
func (l line) whole(q quoter, limit int) string {
	var b strings.Builder
	for _, p := range l {
		if b.WriteString(p.words); p.quoted {
			b.WriteString(q.clipped(p.text, limit))
		}
	}
	return b.String()
}

// fitted renders l in at most room columns. It shortens the longest texts
// first, and then leaves pieces off the end.
func (l line) fitted(q quoter, room int) string {
	for end, mark := len(l), ""; end > 0; end, mark = end-1, " "+cutMark {
		for each := room; each >= narrowestQuote; each-- {
			if text := l[:end].narrowed(q, each) + mark; columns(text) <= room {
				return text
			}
		}
	}
	return cutMark
}

// narrowed renders l with each quotation in at most so many columns.
func (l line) narrowed(q quoter, each int) string {
	var b strings.Builder
	for _, p := range l {
		if b.WriteString(p.words); p.quoted {
			b.WriteString(p.narrowed(q, each))
		}
	}
	return b.String()
}

func (p piece) narrowed(q quoter, room int) string {
	length := utf8.RuneCountInString(p.text)
	if length <= room {
		if all := q.quote(p.text); columns(all) <= room {
			return all
		}
	}
	runes := []rune(p.text)
	for keep := min(length-1, room); keep > 0; keep-- {
		cut := q.quote(strings.TrimRight(string(runes[:keep]), " ")) + cutMark
		if p.keepEnd {
			cut = cutMark + q.quote(string(runes[length-keep:]))
		}
		if columns(cut) <= room && !strings.HasPrefix(cut, emptyText) {
			return cut
		}
	}
	return cutMark
}

// columns errs on the wide side: terminals disagree about marks and emoji.
func columns(text string) (n int) {
	for _, r := range text {
		kind := width.LookupRune(r).Kind()
		if n++; kind == width.EastAsianWide || kind == width.EastAsianFullwidth || r > 0xffff || unicode.Is(unicode.So, r) && r != visibleSpace {
			n++
		}
	}
	return n
}
