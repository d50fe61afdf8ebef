package approval

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// An offer is what a question shows of the steps that a plan grant would add,
// one entry for each of [Request.listed]. The grant covers no more.
type offer []offered

type offered struct {
	Step
	// inFull is false for a step that the question has to cut short.
	inFull bool
	// named is true if the first three lines name it. warned is if they also name
	// a drastic step, this or an earlier one, that its dialog could be confirming.
	named, warned bool
	// onlyFirst is true if it is the first line that names it, and the third has no room to.
	onlyFirst bool
	// drastic is true if what they name is drastic in itself.
	drastic bool
}

// listed returns the steps that a plan grant would add to r's own.
func (r Request) listed() []Step {
	if r.Job != nil {
		return r.Job.Steps
	}
	return r.Remaining
}

// covers reports whether the grant holds for r's step, as it has now been found.
func (o offer) covers(r Request) bool {
	written, place := r.Step, len(o)-1-len(r.Remaining)
	if r.Job != nil {
		written, place = r.Job.Steps[r.Job.Index], r.Job.Index
	}
	if r.Unshown || place < 0 || place >= len(o) || !o[place].inFull || !o[place].sameInput(written) {
		return false
	}
	switch shown, found := o[place], r.step(); {
	case found.controlIsDrastic():
		return shown.named && shown.drastic
	case found.dialogIsDrastic():
		return shown.named && shown.warned
	}
	return true
}

// after keeps what an earlier question about the same steps has shown, so that
// a job that does not fit one question does not ask in every row.
func (o offer) after(earlier offer) offer {
	if len(earlier) != len(o) {
		return o
	}
	for i, e := range earlier {
		now := &o[i]
		if !e.sameInput(now.Step) {
			continue
		}
		now.inFull = now.inFull || e.inFull
		if e.named {
			now.named, now.warned, now.drastic = true, e.warned || now.named && now.warned, e.drastic || now.drastic
		}
	}
	return o
}

func (s Step) sameInput(other Step) bool {
	sameText := s.Text == other.Text || s.Text != nil && other.Text != nil && *s.Text == *other.Text
	return s.Action == other.Action && sameText &&
		slices.Equal(s.Values, other.Values) && s.Secret == other.Secret && s.Password == other.Password &&
		s.Replace == other.Replace && s.Modifiers == other.Modifiers && s.Place == other.Place && s.Limit == other.Limit
}

// offer works out which later steps the question has room for.
func (p Prompt) offer() offer {
	o := p.fitSteps()
	p.nameSteps(o)
	warned := p.request.step().IsDrastic()
	for i := range o {
		warned = warned || o[i].named && o[i].drastic
		o[i].warned = warned
	}
	// The first line names a job's present step as it was found. That holds for other rows unless a cell chose the control.
	if job := p.request.Job; job != nil && !strings.Contains(o[job.Index].Name, "{{") {
		own := &o[job.Index]
		own.onlyFirst = !own.named
		own.named, own.drastic = true, own.drastic || p.request.step().controlIsDrastic()
	}
	return o
}

// fitSteps shows in full as many steps as there is room for. A job's are taken from its present step on.
func (p Prompt) fitSteps() offer {
	const fixedRows = 8 // the three lines, the gaps, and the lines above and below the steps
	steps, start := p.request.listed(), 0
	if p.request.Job != nil {
		start = p.request.Job.Index
	}
	o := make(offer, len(steps))
	characters, rows := maxShownInput, p.rows-fixedRows-rowsOf(p.details(plainQuotes)...)-rowsOf(formLines(plainQuotes, p.request.Form)...)
	for n := range steps {
		e := &o[(start+n)%len(steps)]
		e.Step = steps[(start+n)%len(steps)]
		e.drastic, e.inFull = e.IsDrastic(), true
		longestLabel := max(utf8.RuneCountInString(e.Name), utf8.RuneCountInString(e.Context))
		needed := rowsOf(e.listing(plainQuotes))
		if e.inFull = e.inputLength() <= characters && longestLabel <= maxShownLabel && (p.rows == 0 || needed <= rows); e.inFull {
			characters, rows = characters-e.inputLength(), rows-needed
		}
	}
	return o
}

// rowsOf is how many rows some lines take when they are wrapped.
func rowsOf(lines ...string) (rows int) {
	for _, text := range lines {
		rows += 1 + columns(text)/(lineWidth+1)
	}
	return rows
}

// listing is a later step on one line.
func (e offered) listing(q quoter) string {
	l := e.headline().and(e.labelledInput())
	switch {
	case !e.inFull:
		const note = " (too long to show: asks again)"
		return l.fitted(q, lineWidth-len(note)-1) + note
	case e.drastic && !e.named:
		return l.whole(q, maxShownInput) + " (asks again)"
	}
	return l.whole(q, maxShownInput)
}

// nameSteps names in the third line as many steps as fit: the drastic ones, then the click that
// may confirm each, then the other clicks from the last one back, since those are what commit a plan.
func (p Prompt) nameSteps(o offer) {
	var drastic, confirming, others []int
	awaited := p.request.step().IsDrastic()
	for i, e := range o {
		switch {
		case !e.inFull || e.Described || !e.isGrantable():
		case e.drastic:
			drastic, awaited = append(drastic, i), true
		case awaited && e.verb().confirms:
			confirming, awaited = append(confirming, i), false
		case e.operates():
			others = slices.Insert(others, 0, i)
		default:
			others = append(others, i)
		}
	}
	for _, i := range slices.Concat(drastic, confirming, others) {
		o[i].named = true
		// Both kinds of quotes must agree on what is named.
		o[i].named = max(columns(p.planLine(plainQuotes, o)), columns(p.planLine(codeSpans, o))) <= lineWidth
	}
}

// mention is a step in the third line. Its name is whole, since that is what makes it drastic.
func (e offered) mention(q quoter) string {
	const contextWidth, addressWidth = 18, 36
	brief := e.Step
	brief.Context, brief.Modifiers, brief.Place, brief.If = "", "", "", ""
	if brief.Name != "" && !brief.Hinted {
		brief.Role, brief.Unlabelled = "", false
	}
	l := brief.headline()
	if e.verb().address {
		return l.narrowed(q, addressWidth)
	}
	if e.drastic {
		l = l.and(brief.labelledInput())
	}
	if e.Context == "" {
		return l.whole(q, lineWidth)
	}
	return l.whole(q, lineWidth) + quote(" in ", e.Context).narrowed(q, contextWidth)
}

// mentions lists the steps that are named, and counts the others that a plan grant would add.
func (o offer) mentions(q quoter) (mentions []string, added int) {
	times := map[string]int{}
	for _, e := range o {
		if e.named && !e.onlyFirst {
			mention := e.mention(q)
			if times[mention]++; times[mention] == 1 {
				mentions = append(mentions, mention)
			}
		}
		if e.isGrantable() && e.inFull && (e.named || !e.drastic) {
			added++
		}
	}
	for i, mention := range mentions {
		if times[mention] > 1 {
			mentions[i] = fmt.Sprintf("%s (%d times)", mention, times[mention])
		}
		added -= times[mention]
	}
	return mentions, added
}

func andOthers(n int) string {
	if n == 0 {
		return ""
	}
	return " and " + counted(n, "other step")
}

// planLine says what a plan grant would add.
func (p Prompt) planLine(q quoter, o offer) string {
	mentions, added := o.mentions(q)
	lead := "- Plan adds"
	if p.wholePlan {
		lead = "- Also allows"
	}
	if job := p.request.Job; job != nil {
		lead += " " + counted(job.Rows, "row") + " of"
	}
	switch {
	case len(mentions) == 0 && added == 0:
		return "- Later steps will ask again"
	case len(mentions) == 0:
		return lead + " " + counted(added, "step")
	}
	return lead + ": " + strings.Join(mentions, ", ") + andOthers(added)
}
