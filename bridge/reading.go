package bridge

import (
	"cmp"
	"time"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
)

// Taking readings for the judge.

func documentOf(f *tabs.Frame) proof.Document {
	if f == nil {
		return proof.Document{}
	}
	return proof.Document{Frame: string(f.ID), Serial: f.Serial}
}

func writesOf(traffic tabs.Traffic) (writes []proof.Write) {
	for _, w := range traffic.Writes {
		writes = append(writes, proof.Write{Method: w.Method, Origin: w.Origin, Status: w.Status, Failed: w.Failed, Age: time.Since(w.Ended)})
	}
	return writes
}

// readTab is what is known without asking the page.
func (t *Turn) readTab() proof.Reading {
	state := t.tab.State()
	traffic := t.tab.Traffic()
	return proof.Reading{
		URL: readableURL(state), Page: documentOf(state.Top), Navigating: state.Navigating,
		Writes: writesOf(traffic), Scripts: traffic.Scripts, Data: traffic.Data, SinceRequest: time.Since(traffic.LastEnded), SinceArrival: time.Since(traffic.Arrived),
	}
}

// readPage merges the documents' answers.
func (t *Turn) readPage(answers script.Survey) proof.Reading {
	r := t.readTab()
	r.Partial, r.Crowded = answers.Partial, answers.Crowded
	for _, id := range answers.Unreadable {
		r.Unreadable = append(r.Unreadable, string(id))
	}
	if r.Scripts+r.Data == 0 && !r.Navigating && !r.Partial {
		r.IdleFor = r.SinceRequest
	}
	for _, p := range answers.Documents {
		report := answers.Reports[p.Document]
		r.IdleFor = min(r.IdleFor, time.Duration(report.IdleMs)*time.Millisecond)
		r.Lost = cmp.Or(report.Lost, r.Lost)
		switch {
		case report.Facts == nil:
		case p.Parent == nil:
			r.AddTop(*report.Facts)
		default:
			r.AddFrame(documentOf(p.Frame), *report.Facts)
		}
	}
	return r
}
