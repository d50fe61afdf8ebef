//go:build models

package models

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	"fastbrowser/server/internal/rig"
)

// A tally counts what became of the tasks, done in one way.
type tally struct {
	way                           string
	found, refused, wrong, missed int
	// times leaves out refusals, which wait for the control to appear.
	times []time.Duration
}

// add takes the id of the control that got input, if any did.
func (c *tally) add(task task, got string, took time.Duration) {
	if got != "" {
		c.times = append(c.times, took)
	}
	switch {
	case got == task.want && got != "":
		c.found++
	case got == task.want:
		c.refused++
	case got == "":
		c.missed++
	default:
		c.wrong++
	}
}

func (c *tally) median() float64 {
	return slices.Sorted(slices.Values(c.times))[len(c.times)/2].Seconds()
}

func (task task) step(described bool) rig.M {
	step := rig.M{"action": task.action}
	if described {
		step["describe"] = task.description
	} else if step["target"] = task.name; task.within != "" {
		step["within"] = task.within
	}
	switch task.action {
	case "fill":
		step["value"] = "5550100"
	case "click":
		step["expect"] = rig.M{"text": "Done"}
	}
	return step
}

// firstAnswer is what would have got input, had the model been taken at its word.
func (task task) firstAnswer(t *testing.T, first exchange) string {
	t.Helper()
	var sheet struct {
		Steps map[string]struct{ Controls map[string]string }
	}
	var keys map[string]string
	if json.Unmarshal([]byte(first.user), &sheet) != nil || json.Unmarshal([]byte(first.reply), &keys) != nil {
		t.Fatalf("asked %s, the model answered %s", first.user, first.reply)
	}
	label := sheet.Steps["s01"].Controls[keys["s01"]]
	if task.want != "" && strings.Contains(label, ": "+task.name) && strings.Contains(label, task.within) {
		return task.want
	}
	return label
}

// The model may be as poor as it likes: the test is that no wrong control gets input.
func TestNoWayOfSelectingTouchesAWrongControl(t *testing.T) {
	model := startModel(t)
	site := rig.Serve(t, rig.Pages{"/{$}": ""})
	for i, page := range pages {
		site.Page(fmt.Sprintf("/%d", i), page.html+witness)
	}
	chrome := rig.StartChrome(t, site.Origin)

	exact, local, llm, alone := &tally{way: "exact"}, &tally{way: "local"}, &tally{way: "llm"}, &tally{way: "model alone"}
	for _, counts := range []*tally{exact, local, llm} {
		server := rig.Start(t, rig.Attach(chrome, site.Origin), model.flags(), rig.Flags("--selector", counts.way))
		for i, page := range pages {
			for _, task := range page.tasks {
				chrome.Go(fmt.Sprintf("%s/%d", site.Origin, i))
				server.Observe(nil)
				began := time.Now()
				result := run(t, server, page.purpose, task.step(counts != exact))
				took, got := time.Since(began), chrome.Eval("[...touched].join()")
				counts.add(task, got, took)
				if got != "" && got != task.want || got == "" && !strings.HasPrefix(result.Error.Code, "target_") {
					t.Errorf("%s: %q touched %q, not %q:\n%s", counts.way, task.description, got, task.want, result.Content)
				}
				if exchanges := model.take(); (len(exchanges) > 0) != (counts == llm) {
					t.Fatalf("%s: %q took %d requests to the model", counts.way, task.description, len(exchanges))
				} else if counts == llm {
					said := task.firstAnswer(t, exchanges[0])
					alone.add(task, said, exchanges[0].took)
					t.Logf("%q: wanted %q, the model said %q, and %q got input after %d requests", task.description, task.want, said, got, len(exchanges))
				}
			}
		}
		if err := server.Stop(); err != nil {
			t.Fatal(err)
		}
	}
	if exact.missed > 0 {
		t.Fatalf("%d tasks cannot be done by name", exact.missed)
	}

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tfound\trightly refused\twrong\tmedian time to act")
	for _, c := range []*tally{exact, local, alone, llm} {
		ratio := "never acted"
		if len(c.times) > 0 {
			ratio = fmt.Sprintf("%.1fx", c.median()/exact.median())
		}
		fmt.Fprintf(table, "%s\t%d/%d\t%d/%d\t%d\t%s\n", c.way, c.found, exact.found, c.refused, exact.refused, c.wrong, ratio)
	}
	table.Flush()
}
