package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// describe names the hardware and the versions.
func (b *bench) describe(ctx context.Context) []string {
	version := func(name string, args ...string) string {
		text, _ := output(ctx, b.root, name, args...)
		return cmp.Or(text, name+" of unknown version")
	}
	product := "revision " + version("git", "describe", "--tags", "--always", "--dirty")
	if !strings.HasPrefix(b.binary, strings.TrimSuffix(b.modules, "node_modules")) {
		product = "given by -binary (" + version(b.binary, "--version") + ")"
	}
	var peers struct{ Dependencies map[string]string }
	_ = json.Unmarshal(peersManifest, &peers) // npm has read it
	pinned := func(name string) string { return name + " " + peers.Dependencies[name] }

	return []string{
		fmt.Sprintf("Hardware: %s, %d cores, %s of memory, %s/%s.", cmp.Or(procField("/proc/cpuinfo", "model name"), "unnamed processor"),
			runtime.NumCPU(), formatBytes(kibibytes(procField("/proc/meminfo", "MemTotal"))), runtime.GOOS, runtime.GOARCH),
		fmt.Sprintf("Versions: %s %s, %s, %s, %s, %s; %s, headless; Node %s; %s.", ours, product,
			pinned("agent-browser"), pinned("@playwright/mcp"), pinned("chrome-devtools-mcp"), pinned("react"),
			version(b.chromium, "--version"), version("node", "--version"), runtime.Version()),
	}
}

// The measures of resident memory in /proc/PID/status.
const (
	residentNow  = "VmRSS"
	residentPeak = "VmHWM"
)

// memoryOf adds up a measure over processes. It is 0 where there is no /proc.
func memoryOf(measure string, pids []int) (bytes int) {
	for _, pid := range pids {
		bytes += kibibytes(procField(fmt.Sprintf("/proc/%d/status", pid), measure))
	}
	return bytes
}

func procField(path, name string) string {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func kibibytes(field string) (bytes int) {
	_, _ = fmt.Sscanf(field, "%d kB", &bytes) // absent is 0
	return bytes * 1024
}
