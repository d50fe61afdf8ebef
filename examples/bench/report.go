package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// none stands in a cell that has no figure.
const none = "–"

type report struct {
	setting    []string
	rounds     int
	budget     time.Duration
	servers    []server
	heats      []heat
	footprints []footprint
	sizes      []*size
}

func (r report) write(w io.Writer) {
	r.writeMethod(w)
	for _, h := range r.heats {
		h.write(w)
	}
	if len(r.footprints) > 0 {
		r.writeFootprints(w)
	}
	if len(r.sizes) > 0 {
		r.writeSizes(w)
	}
}

func (r report) writeMethod(w io.Writer) {
	repeats := fmt.Sprintf("Rounds: %d, interleaved, after one untimed form.", r.rounds)
	if r.budget > 0 {
		repeats += fmt.Sprintf(" A server stops repeating a task once it has spent %s on it, page loads included; Runs says how many it had.", r.budget)
	}
	fmt.Fprint(w, "### Method\n\n")
	for _, line := range append(slices.Clone(r.setting), repeats,
		"Each server has its own instance of one Chromium build, and each run a new document. It sees each form before filling it, uses its batch tools, is sent no script, and ends by seeing the outcome. The page then says what it received: one failed or wrong run voids the figure.",
		"Times are medians, with no model in the loop. Ratio is the time over fast-browser's. Bytes are the text that the calls returned.",
	) {
		fmt.Fprintln(w, "-", line)
	}
	if len(r.servers) > 0 {
		fmt.Fprint(w, "\n| Server | Setting |\n|---|---|\n")
	}
	for _, s := range r.servers {
		writeRow(w, s.name, s.setting)
	}
}

func (h heat) write(w io.Writer) {
	writeHead(w, h.title, "Server", "Median", "Ratio", "Calls", "Bytes", "Runs")
	for _, s := range h.series {
		calls, bytes := none, none
		if typical := s.typical(); typical.calls > 0 {
			calls, bytes = strconv.Itoa(typical.calls), formatBytes(typical.bytes)
		}
		writeRow(w, s.server, s.timeCell(), s.ratioCell(h.series), calls, bytes, s.runsCell())
	}
	writeNotes(w, h.remark, h.series)
}

func (r report) writeFootprints(w io.Writer) {
	writeHead(w, "Start, memory and tool definitions", "Server", "Start to tool list", "Ratio", "Runs", "Memory after a form", "Peak memory", "Tools", "Definitions")
	var starts []*series
	for _, f := range r.footprints {
		starts = append(starts, f.start)
	}
	for _, f := range r.footprints {
		writeRow(w, f.start.server, f.start.timeCell(), f.start.ratioCell(starts), f.start.runsCell(),
			formatBytes(f.afterForm), formatBytes(f.peak), strconv.Itoa(f.tools), formatBytes(f.definitions))
	}
	writeNotes(w, "Memory is the resident size of the server, with agent-browser's daemon and without the browser. The peak is over all the tasks above.", starts)
}

func (r report) writeSizes(w io.Writer) {
	writeHead(w, "fast-browser as the page grows", "Controls", "Observe", "Bytes", "Then click the last", "Server's peak memory", "Added to the page's heap", "Runs")
	var all []*series
	for _, s := range r.sizes {
		observe, click := s.observe, s.click
		observe.server, click.server = "Observing "+formatCount(s.controls), "Clicking in "+formatCount(s.controls)
		all = append(all, &observe, &click)
		heap := 0
		if observe.failure == nil {
			heap = median(s.pageHeap, func(bytes int) int { return bytes })
		}
		writeRow(w, formatCount(s.controls), observe.timeCell(), formatBytes(observe.typical().bytes), click.timeCell(),
			formatBytes(s.serverPeak), formatBytes(heap), observe.runsCell())
	}
	writeNotes(w, "The heap figure is the live JavaScript heap after observing, less that before.", all)
}

func (r report) oursFailed() bool {
	failed := func(s *series) bool { return s.server == ours && s.failure != nil }
	return slices.ContainsFunc(r.heats, func(h heat) bool { return slices.ContainsFunc(h.series, failed) }) ||
		slices.ContainsFunc(r.footprints, func(f footprint) bool { return failed(f.start) }) ||
		slices.ContainsFunc(r.sizes, func(s *size) bool { return s.observe.failure != nil || s.click.failure != nil })
}

func (s *series) timeCell() string {
	if s.failure != nil {
		return "**failed**"
	}
	return formatTime(s.typical().took)
}

func (s *series) runsCell() string {
	if s.failure != nil {
		return none
	}
	return strconv.Itoa(len(s.samples))
}

// ratioCell compares s with fast-browser's series among all.
func (s *series) ratioCell(all []*series) string {
	i := slices.IndexFunc(all, func(other *series) bool { return other.server == ours })
	if i < 0 || all[i].failure != nil || s.failure != nil {
		return none
	}
	ratio := float64(s.typical().took) / float64(all[i].typical().took)
	if ratio < 1 {
		return fmt.Sprintf("%.2f×", ratio)
	}
	return fmt.Sprintf("%.1f×", ratio)
}

func writeHead(w io.Writer, title string, columns ...string) {
	fmt.Fprintf(w, "\n### %s\n\n", title)
	writeRow(w, columns...)
	fmt.Fprintln(w, "|---|"+strings.Repeat("--:|", len(columns)-1))
}

func writeRow(w io.Writer, cells ...string) { fmt.Fprintln(w, "|", strings.Join(cells, " | "), "|") }

func writeNotes(w io.Writer, remark string, all []*series) {
	if remark != "" {
		fmt.Fprintf(w, "\n%s\n", remark)
	}
	for _, s := range all {
		if s.failure != nil {
			fmt.Fprintf(w, "\n%s failed: `%s`\n", s.server, oneLine(s.failure))
		}
	}
}

// oneLine makes an error fit a code span.
func oneLine(err error) string {
	return fmt.Sprintf("%.400s", strings.Join(strings.Fields(strings.ReplaceAll(err.Error(), "`", "'")), " "))
}

func formatTime(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return formatCount(int(d.Round(time.Millisecond).Milliseconds())) + " ms"
}

func formatBytes(n int) string {
	switch {
	case n <= 0:
		return none
	case n < 1e3:
		return fmt.Sprintf("%d B", n)
	case n < 1e6:
		return fmt.Sprintf("%.1f kB", float64(n)/1e3)
	case n < 1e9:
		return fmt.Sprintf("%.1f MB", float64(n)/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(n)/1e9)
}

func formatCount(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", formatCount(n/1000), n%1000)
}
