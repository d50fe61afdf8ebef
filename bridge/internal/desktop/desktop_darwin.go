package desktop

import (
	"context"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// freshFor spares a plan's every step the two programs that tell what is in front.
const freshFor = 100 * time.Millisecond

var bundleID = regexp.MustCompile(`(?i)"?(?:CFBundleIdentifier|bundleID)"?="([\w.-]+)"`)

// launchServices goes by applications, not windows, and unlike AppleScript needs no permission from the person.
type launchServices struct {
	last window
	at   time.Time
}

func openSystem() system { return &launchServices{} }

func run(program string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = []string{}
	output, _ := cmd.Output() // with no answer, the keyboard stays where it is
	return strings.TrimSpace(string(output))
}

func (l *launchServices) front() window {
	if time.Since(l.at) < freshFor {
		return l.last
	}
	l.last = window{}
	if id := bundleID.FindStringSubmatch(run("/usr/bin/lsappinfo", "info", "-only", "bundleid", run("/usr/bin/lsappinfo", "front"))); id != nil {
		l.last = window{id[1], browserName.MatchString(id[1])}
	}
	l.at = time.Now()
	return l.last
}

func (l *launchServices) activate(w window) {
	run("/usr/bin/open", "-b", w.id)
	l.at = time.Time{}
}

func (*launchServices) deafen() func() { return func() {} }

func (*launchServices) close() {}
