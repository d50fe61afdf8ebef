package truth

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A design is one site, and what is done on it. Its page script reads it as JSON.
type design struct {
	Base  string `json:"base"`
	Cross string `json:"cross"`
	// Action is what the plan does: add a record, remove one, or fill a field that saves itself.
	Action string `json:"action"`
	Send   string `json:"send"`
	When   string `json:"when"`
	// Delay is that of its timer, its debounce or its worker's computing.
	Delay int `json:"delay"`
	// Show says whether the outcome shows before the answer or after it, and Wording as what.
	Show    string `json:"show"`
	Wording string `json:"wording"`
	// Heeds says that the page looks at its answer, and Trouble how it then tells of a failure.
	Heeds   bool     `json:"heeds"`
	Trouble string   `json:"trouble"`
	Retries bool     `json:"retries"`
	Noise   []string `json:"noise"`

	name string
	// fault is how the server fails, if it does. latency is how long it takes, in milliseconds.
	fault   string
	latency int
	// wasOpen says that the page is there before the server comes to it. isJob runs the plan as a job's row.
	wasOpen, isJob bool
}

func designOf(seed uint64) design {
	r := rand.New(rand.NewPCG(seed, 0))
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	d := design{
		Action:  oneOf("add", "add", "add", "remove", "autosave"),
		Send:    oneOf("form", "fetch", "fetch", "xhr", "worker", "socket", "cross", "stream", "aborting"),
		When:    oneOf("at once", "at once", "timer", "frame", "token", "posted token"),
		Delay:   []int{0, 1, 50, 121, 300, 451, 700, 1001, 1600}[r.IntN(9)],
		Show:    oneOf("before", "after"),
		Wording: oneOf("row", "status", "toast"),
		Heeds:   r.IntN(3) > 0,
		Trouble: oneOf("undo", "alert", "red", "marked", "bare"),
		Noise:   []string{},
		name:    oneOf("Ann Lee", "Jun Nie", "Zoë O'Brien", "田中 花子", "R&D 50% + more", "Error Tracking Ltd"),
		latency: []int{0, 0, 30, 150, 600}[r.IntN(5)],
		wasOpen: r.IntN(2) == 0,
		isJob:   r.IntN(2) == 0,
	}
	for _, noise := range []string{"telemetry", "shared", "poll", "clock", "animation", "idle", "beacon", "tracker", "ticker"} {
		if r.IntN(6) == 0 {
			d.Noise = append(d.Noise, noise)
		}
	}
	if r.IntN(2) == 0 {
		d.fault = oneOf("400", "401", "409", "422", "429", "500", "503", "in a 200", "in a 200", "sign-in", "gate", "cut", "cut short", "silence", "once")
	}
	// A page that leaves at once would show nothing of an error inside a good answer.
	if d.fault != "" && d.Action == "add" && r.IntN(12) == 0 && d.fault != "in a 200" {
		d.Send = "leaving"
	}
	if d = d.possible(); d.isJob {
		d.name += fmt.Sprint(" ", seed) // or it would repeat another seed's job
	}
	return d
}

// possible leaves out the sites whose failure nothing at all would show, and those that no step could rest on.
func (d design) possible() design {
	if d.fault == "once" {
		d.Retries, d.Heeds = true, true
	}
	switch d.Send {
	case "form":
		d.Retries, d.Wording = false, "row"
		if d.Action == "autosave" {
			d.Send = "fetch"
		}
	case "socket":
		if d.fault != "" && !slices.Contains([]string{"cut", "silence"}, d.fault) {
			d.fault, d.Retries = "in a 200", false
		}
	case "stream":
		if d.fault != "" && !slices.Contains([]string{"cut short", "silence"}, d.fault) {
			d.fault, d.Retries = "in a 200", false
		}
	case "cross":
		// A write to another site decides only by what it carries.
		if d.Action == "remove" {
			d.Action = "add"
		}
	case "aborting":
		d.latency = min(d.latency, 150)
	}
	// An error inside a good answer shows only if the page looks.
	d.Heeds = d.Heeds || d.fault == "in a 200"
	if d.Action == "autosave" {
		// A field is left only at the end of a row, and a debounce and a second timer would be two.
		d.isJob = true
		if d.When == "timer" {
			d.When = "at once"
		}
	}
	return d
}
