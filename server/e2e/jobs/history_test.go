package jobs

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

var turns = flag.Int("turns", 8, "how many times a history sends or resumes its sheet")

// TestWholeHistories sends one sheet again and again while it is mended and grown, the site signs out and the server is killed. It then asks the site.
func TestWholeHistories(t *testing.T) {
	t.Parallel()
	t.Logf("-seed %d -turns %d", *seed, *turns)
	random, snare, site := rand.New(rand.NewPCG(*seed, 1)), &trap{}, serveClub(t)
	site.reach = snare.reach
	home, chrome := rig.ScratchDir(t), rig.StartChrome(t, site.Origin)
	start := func() *rig.Server {
		return rig.Start(t, rig.Attach(chrome, site.Origin), rig.Answer(rig.Always("plan")), sharedHome(home))
	}
	server := start()
	site.keepSignIn(server)
	jobsCommand := func(args ...string) []string {
		command := exec.CommandContext(t.Context(), rig.Binary(t), append([]string{"jobs"}, args...)...)
		command.Env = rig.CleanEnv(home)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return strings.Split(strings.TrimSpace(string(out)), "\n")[1:]
	}
	pick := func(among ...string) string { return among[random.IntN(len(among))] }

	var lines, sent, jobs []string
	for turn := range *turns {
		for range 2 + random.IntN(2) {
			lines = slices.Insert(lines, random.IntN(len(lines)+1), fmt.Sprint("M", len(lines)+100, pick("", "", "", "", " 422", " 200", " 502", " lost", " mail", " 1 Roof")))
		}
		if i := random.IntN(len(lines)); random.IntN(2) == 0 {
			lines[i] = strings.Fields(lines[i])[0]
		}
		steps := site.steps()
		if steps[4]["timeoutMs"] = 10_000 + random.IntN(100); random.IntN(3) == 0 {
			steps = append(steps, site.lookup()...)
		}
		args := M{"task": "Register", "steps": steps, "rows": applicants(lines...), "key": []string{"member"}, "repeats": pick("skip", "skip", "skip", "skip", "skip", ""), "signIn": "keeper"}
		if len(jobs) > 0 && random.IntN(2) == 0 {
			args = M{"task": "Go on", "resume": pick(jobs[max(0, len(jobs)-2):]...), "repeats": "skip"}
		}
		if i := random.IntN(len(lines)); args["resume"] != nil && args["resume"] == jobs[len(jobs)-1] {
			sent[i%len(sent)] = strings.Fields(sent[i%len(sent)])[0]
			args["rows"] = applicants(sent...)
		}
		point, victim := pick("/new", "/join", "/join answered"), server
		mishap := []string{"kill", "sign-out", pick("none", "sign-out", "kill")}[turn%3]
		snare.set(point, random.IntN(2), map[string]func(){"sign-out": site.signOut, "kill": func() { _ = victim.Process.Kill(); _ = victim.Wait() }}[mishap])
		result, err := server.Call(t.Context(), "fast_browser_run", args)
		if strings.HasPrefix(result.Error.Message, "Some cells do not fit") {
			result, err = server.Call(t.Context(), "fast_browser_run", M{"task": "Go on", "resume": reportOf(t, result).Job})
		}
		if snare.set("", 0, nil); err != nil {
			chrome = rig.StartChrome(t, site.Origin)
			server = start()
		}
		if args["resume"] == nil && result.Error.Code != "job_exists" {
			jobs, sent = append(jobs, strings.Fields(jobsCommand()[0])[0]), slices.Clone(lines)
		}
		t.Logf("%s at %s, resume %v: %s %s", mishap, point, args["resume"], result.Error.Code, regexp.MustCompile(`Job .*`).FindString(result.Content))
	}

	// At last all is mended, and a person settles each held row by looking at the site.
	for i, line := range lines {
		lines[i] = strings.Fields(line)[0]
	}
	for _, listed := range jobsCommand() {
		id := strings.Fields(listed)[0]
		for _, row := range jobsCommand(id) {
			if cells := strings.Fields(row); cells[1] == "held" {
				jobsCommand(id, map[bool]string{true: "--done", false: "--retry"}[slices.Contains(site.has(t), cells[2])], cells[0])
			}
		}
	}
	result := server.RunWith(M{"steps": site.steps(), "rows": applicants(lines...), "key": []string{"member"}, "repeats": "skip", "signIn": "keeper"})
	for result.Status == "paused" {
		result = server.RunWith(M{"resume": reportOf(t, result).Job})
	}
	if got := slices.Sorted(slices.Values(site.has(t))); !slices.Equal(got, slices.Sorted(slices.Values(lines))) {
		t.Errorf("the site has %q, want each of %q once:\n%s", got, lines, result.Content)
	}
}
