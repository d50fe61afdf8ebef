package teach

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/rowfile"
	"fastbrowser/server/internal/step"
)

const (
	// longestProvingCell leaves out texts that a page may cut short.
	longestProvingCell = 100
	// wordsBeside is how much of a message is taken with its cell. More might differ from row to row.
	wordsBeside = 4
	// fewLines is how many new lines can all be about what was just done.
	fewLines = 3
	// longPage is from how many lines on a list may have another page, where a later row's record would go.
	longPage = 40
	// leavingTimeoutMs keeps a fill waiting until its field has been left, which may be what saves it.
	leavingTimeoutMs = 5000
)

var (
	goodNews = regexp.MustCompile(`(?i)\b(success\w*|saved|added|created|recorded|updated|submitted|received|sent|thanks?|done|gespeichert|erfolgreich|angelegt|enregistr|guardad|cread)`)
	underWay = regexp.MustCompile(`(?i)(\.\.\.|…)$|^(loading|saving|sending|please wait)\b`)
	fillers  = strings.Fields("a an the as at by for in of on to with and no. nr. id number")
	// newID finds a number that a message presents as a record's own.
	newID = regexp.MustCompile(`(?i)((?:\pL+ )?(?:#|(?:no\.?|nr\.?|number|id|ref\.?|reference|order|ticket|invoice):? #?))([a-z]*-?\d[\w-]*)( \pL+|[.!]?$|[.!] )`)
	// addressID finds the same in an address.
	addressID = regexp.MustCompile(`(?i)(/[a-z_-]+/|[?&]\w*id=)(\d+|[0-9a-f-]{32,36})(?:$|[/?&#])`)

	errNoOutcome = errors.New("the page showed no outcome, such as a message or the new record, so no row could be proven: go on until it shows one")
)

// endAtOutcome takes out what the person did once the row was in.
func (l *learner) endAtOutcome() error {
	if len(l.sheet.Rows) == 0 {
		return nil
	}
	entered, seen := -1, map[int]bool{}
	for i, m := range l.moves {
		for _, column := range l.columnsIn(m) {
			if !seen[column] && (m.enters() || entered < 0) {
				entered, seen[column] = i, true
			}
		}
	}
	if entered < 0 {
		return errNoCell
	}
	written, shown := -1, -1
	for i := entered; i < len(l.moves); i++ {
		if m := l.moves[i]; m.Wrote {
			written = i
		} else if !m.enters() && m.action != navigate && (m.Trouble != "" || l.textAfter(m) != "") {
			shown = i
		}
	}
	end := max(written, shown)
	if written >= 0 && !l.moves[written].enters() {
		end = written
	}
	if end < 0 {
		return errNoOutcome
	}
	// An alert must be answered before the next row.
	for end+1 < len(l.moves) && l.moves[end+1].Kind == bridge.Answered {
		end++
	}
	l.moves = l.moves[:end+1]
	return nil
}

// prove gives the last move, and each that sent something, its postcondition. The others are proven by the next one's control.
func (l *learner) prove() error {
	for i, m := range l.moves {
		isLast := i == len(l.moves)-1
		switch {
		case m.Trouble != "" && (isLast || m.Wrote && !m.enters()):
			return fmt.Errorf("the site did not take it. After %s: %s", m, strings.TrimSuffix(m.Trouble, "."))
		case m.action == navigate, m.enters() && (!isLast || len(l.sheet.Rows) == 0):
		case isLast && m.On.Type == "alert":
			m.step.Expect = step.Expect{ControlGone: m.On.Label}
		case isLast:
			if m.step.Expect = l.expectAfter(m); !m.step.Expects() {
				return errNoOutcome
			} else if m.action == fill {
				m.step.TimeoutMs = leavingTimeoutMs
			}
		case l.moves[i+1].Kind == bridge.Answered && !m.Wrote:
		case m.Wrote, len(m.After.Lines) > len(m.Before.Lines) && !m.movedOn() && !slices.Contains(l.moves[i+1].On.BroughtBy, m.ID):
			m.step.Expect.Text = l.textAfter(m)
		}
	}
	l.last().kept = l.idAfter(l.last())
	return nil
}

// expectAfter takes the best that the page showed. Without a write, a page that has only changed shows nothing: Cancel does that too.
func (l *learner) expectAfter(m *move) step.Expect {
	if text := l.textAfter(m); text != "" || m.enters() || !m.Wrote && len(l.sheet.Rows) > 0 {
		return step.Expect{Text: text}
	}
	for _, column := range l.provingColumns() {
		if first := l.sheet.first(column); !l.isEntered(column) && l.sheet.identifies(column) && !m.movedOn() && shows(m.Before.Lines, first) && !shows(m.After.Lines, first) {
			return step.Expect{TextGone: l.sheet.placeholder(column)}
		}
	}
	if path := l.lastingPath(m); path != "" {
		return step.Expect{URL: path}
	}
	if stayed := m.stayed(); len(stayed) <= fewLines || len(l.sheet.Rows) == 0 {
		if text := l.lastingWords(m, keep(stayed, func(line string) bool { return !l.sheet.mentionsOtherRow(line) })); text != "" {
			return step.Expect{Text: text}
		}
	}
	if shows(m.Before.Lines, m.On.Label) && !shows(m.After.Lines, m.On.Label) {
		return step.Expect{ControlGone: m.step.Target}
	}
	return step.Expect{}
}

func (m *move) stayed() []string {
	return keep(m.Came, func(line string) bool { return slices.Contains(m.After.Lines, line) })
}

// textAfter prefers a message with a cell in it, then any new text with one, unless that is in a long list, and then a message.
func (l *learner) textAfter(m *move) string {
	messages := keep(m.Messages, func(line string) bool { return !underWay.MatchString(line) })
	slices.Reverse(messages)
	news := keep(m.stayed(), func(line string) bool {
		word := goodNews.FindString(line)
		return word != "" && !shows(m.Before.Lines, word) && len(strings.Fields(line)) <= 3*wordsBeside
	})
	if len(news) > fewLines || !m.Wrote && m.movedOn() {
		news = nil
	}
	columns := l.provingColumns()
	for _, column := range columns {
		for _, line := range messages {
			if before, after, found := cutPhrase(line, l.sheet.first(column)); found {
				before, after = l.wordsAround(before, after)
				if !shows(m.Before.Lines, before+l.sheet.first(column)+after) {
					return before + l.sheet.placeholder(column) + after
				}
			}
		}
	}
	if message := l.lastingWords(m, messages); message != "" && len(m.After.Lines) >= longPage && !l.showsOwnPage(m) {
		return message
	}
	for _, column := range columns {
		// A choice shows as text wherever it is made.
		if first := l.sheet.first(column); l.sheet.identifies(column) && m.action != choose && shows(m.stayed(), first) && !shows(m.Before.Lines, first) {
			return l.sheet.placeholder(column)
		}
	}
	return cmp.Or(l.lastingWords(m, messages), l.lastingWords(m, news))
}

// showsOwnPage reports whether the move has led to an address with a number or a cell that is new in it.
func (l *learner) showsOwnPage(m *move) bool {
	return slices.ContainsFunc(addressPart.FindAllString(m.After.URL, -1), func(part string) bool {
		return (hasDigit(part) || l.sheet.hasCell(part)) && !strings.Contains(m.Before.URL, part)
	})
}

// provingColumns are those that a page would show as they are, the one that best tells the rows apart first.
func (l *learner) provingColumns() []int {
	isUnfit := func(text string) bool {
		return text == "" || len(text) > longestProvingCell || strings.Contains(text, "\n") || isMoment(text)
	}
	var columns, tried []int
	for _, m := range l.moves {
		for _, column := range l.columnsIn(m) {
			isTaken := len(l.used) == 0 || l.used[column]
			if !isTaken || m.action == check || slices.Contains(tried, column) {
				continue
			}
			if tried = append(tried, column); isTelling(l.sheet.first(column)) && !slices.ContainsFunc(l.sheet.texts(column), isUnfit) {
				columns = append(columns, column)
			}
		}
	}
	rank := func(column int) int {
		if hasLetter(l.sheet.first(column)) { // an amount may be shown in another spelling
			return 2*l.sheet.variety(column) + 1
		}
		return 2 * l.sheet.variety(column)
	}
	slices.SortStableFunc(columns, func(a, b int) int { return rank(b) - rank(a) })
	return columns
}

// pieces cuts a text at all that may differ in another row: its cells, and words with digits such as ids and times.
func (l *learner) pieces(text string) (pieces [][]string) {
	text, _ = l.sheet.template(text, l.sheet.where(func(column int) bool { return l.sheet.first(column) != "" }))
	pieces = [][]string{nil}
	for word := range strings.FieldsSeq(regexp.MustCompile(`\{\{.*?\}\}`).ReplaceAllString(text, "0")) {
		if hasDigit(word) {
			pieces = append(pieces, nil)
		} else {
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], word)
		}
	}
	return pieces
}

// wordsAround keeps the few words that follow a cell in its sentence or, if there are none, those that lead to it.
func (l *learner) wordsAround(before, after string) (lead, tail string) {
	opening := before[strings.LastIndex(before, " ")+1:]
	closing, rest, _ := strings.Cut(after, " ")
	if hasLetter(opening+closing) || hasDigit(opening+closing) {
		return "", ""
	}
	if words := firstWords(l.pieces(rest)[0]); words != "" && !strings.ContainsAny(closing, ".!?") {
		return opening, closing + " " + words
	}
	leading := l.pieces(strings.TrimSuffix(before, opening))
	words := leading[len(leading)-1]
	return strings.Join(append(words[max(0, len(words)-wordsBeside):], opening), " "), strings.TrimRight(closing, ".,!?:;")
}

func firstWords(words []string) string {
	words = words[:min(len(words), wordsBeside)]
	if end := slices.IndexFunc(words, func(word string) bool { return strings.ContainsAny(word[len(word)-1:], ".,!?:;") }); end >= 0 {
		words = words[:end+1]
	}
	return withoutFillers(words)
}

func withoutFillers(words []string) string {
	for len(words) > 0 && (slices.Contains(fillers, fold(words[len(words)-1])) || !hasLetter(words[len(words)-1])) {
		words = words[:len(words)-1]
	}
	return strings.TrimRight(strings.Join(words, " "), ".,!?:;")
}

// lastingWords returns the longest piece, of the first of these lines to have one, that the page did not show before.
func (l *learner) lastingWords(m *move, lines []string) (best string) {
	for _, line := range lines {
		for _, piece := range l.pieces(line) {
			if words := withoutFillers(piece[:min(len(piece), 2*wordsBeside)]); len(words) > len(best) && isTelling(words) && !shows(m.Before.Lines, words) {
				best = words
			}
		}
		if best != "" {
			break
		}
	}
	return best
}

// lastingPath is the new address, as far as it is the same for any row, if that much of it is new.
func (l *learner) lastingPath(m *move) string {
	before, errBefore := url.Parse(m.Before.URL)
	after, err := url.Parse(m.After.URL)
	if errBefore != nil || err != nil {
		return ""
	}
	segments := strings.Split(after.Path, "/")
	if end := slices.IndexFunc(segments, func(segment string) bool {
		return hasDigit(segment) || l.sheet.hasCell(strings.ReplaceAll(segment, "-", " "))
	}); end >= 0 {
		segments = segments[:end]
	}
	if path := strings.Join(segments, "/"); len(path) > 1 && !strings.Contains(before.Path+"/", strings.TrimSuffix(path, "/")+"/") {
		return path
	}
	return ""
}

// idAfter returns the step that keeps the id which the site gave the row, if its address or its message has one.
func (l *learner) idAfter(m *move) *step.Step {
	if len(l.sheet.Rows) == 0 || m.Popup > 0 && !m.PopupStays {
		return nil
	}
	name := "id"
	for slices.ContainsFunc(l.sheet.Columns, func(column string) bool { return rowfile.Key(column) == rowfile.Key(name) }) {
		name = "new " + name
	}
	isNew := func(id string) bool {
		return len(l.sheet.equalTo(id)) == 0 && !slices.ContainsFunc(l.moves, func(earlier *move) bool { return hasPhrase(strings.TrimPrefix(earlier.Before.URL, earlier.Origin), id) })
	}
	if found := addressID.FindAllStringSubmatch(m.After.URL, -1); m.Wrote && len(found) > 0 {
		if p := found[len(found)-1]; isNew(p[2]) && strings.Count(m.After.URL, p[1]) == 1 {
			return &step.Step{Action: "read", Value: new("url"), As: name, Match: strings.TrimLeft(p[1], "?&") + "*"}
		}
	}
	for _, line := range keep(m.Messages, func(line string) bool { return slices.Contains(m.After.Lines, line) }) {
		p := newID.FindStringSubmatch(line)
		if p == nil || !isNew(p[2]) || l.sheet.hasCell(p[0]) || len(l.pieces(p[1]+p[3])) > 1 {
			continue
		}
		// Older messages or records in the same words would make it ambiguous.
		if alike := keep(m.After.Lines, func(other string) bool {
			return strings.Contains(fold(other), fold(p[1])) && hasPhrase(other, cmp.Or(strings.Trim(p[3], ".! "), p[1]))
		}); len(alike) == 1 {
			return &step.Step{Action: "read", As: name, Match: p[1] + "*" + strings.TrimRight(p[3], ".! ")}
		}
	}
	return nil
}
