//go:build apps && nodered

package apps

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fastbrowser/examples/apps"
)

func TestNodeRED(t *testing.T) {
	runTasks(t, apps.NodeRED, []M{{"action": "wait", "expect": M{"text": "Flow 1"}}}, []task{{"place, wire and deploy", buildFlow}})
}

// refsOf returns the refs of the listed controls whose lines match, of which there must be so many.
func refsOf(t *testing.T, listing, pattern string, count int) (refs []string) {
	t.Helper()
	for _, match := range regexp.MustCompile(`(?m)^(\w+) .*`+pattern).FindAllStringSubmatch(listing, -1) {
		refs = append(refs, match[1])
	}
	if len(refs) != count {
		t.Fatalf("%d controls match %s in:\n%s", len(refs), pattern, listing)
	}
	return refs
}

// The sheet and the sockets have no names, so they are given by their refs.
func buildFlow(t *testing.T, s session) {
	sheet := refsOf(t, s.Observe(M{"find": "workspace chart"}).Content, "event layer", 1)[0]
	put := func(node, place, caption string) M {
		step := drag(node, sheet, M{"text": caption})
		step["place"] = place
		return step
	}
	s.do(put("inject", "top-left", "timestamp"), put("change", "center", "set msg.payload"), put("debug", "bottom-right", "debug 1"))
	for _, wire := range []int{0, 1} {
		sockets := s.Observe(M{"find": "port"}).Content
		out, both, in := refsOf(t, sockets, `"timestamp".*port`, 1), refsOf(t, sockets, `"set msg.payload".*port`, 2), refsOf(t, sockets, `"debug 1".*port`, 1)
		// Node-RED draws a node's input before its output.
		ends := slices.Concat(out, both, in)[2*wire:]
		s.do(M{"action": "drag", "ref": ends[0], "value": ends[1], "expect": M{"change": true}})
	}
	s.do(click("Deploy", M{"text": "Successfully deployed"}))

	var nodes []struct {
		ID, Type string
		Wires    [][]string
	}
	deployed, err := apps.NodeREDFlows(t.Context(), s.App)
	if err == nil {
		err = json.Unmarshal([]byte(deployed), &nodes)
	}
	if err != nil {
		t.Fatal(err)
	}
	kinds, wires := map[string]string{}, []string{}
	for _, node := range nodes {
		kinds[node.ID] = node.Type
	}
	for _, node := range nodes {
		for _, to := range slices.Concat(node.Wires...) {
			wires = append(wires, node.Type+">"+kinds[to])
		}
	}
	if got := strings.Join(wires, " "); got != "inject>change change>debug" {
		t.Errorf("the wires are %q in %s", got, deployed)
	}
}
