package server

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNewPromptsAreToldOnlyUnderASubscription(t *testing.T) {
	options := newFake().options()
	options.FlowDir = t.TempDir()
	client := serveStdio(t, options).dial()
	// addFlow returns the lines that come until the news has, or until the list has been answered twice.
	addFlow := func(name string, isTold bool) (lines string) {
		flow := `{"version":1,"task":"Look","origins":["https://shop.example"],"steps":[{"action":"read"}]}`
		if err := os.WriteFile(filepath.Join(options.FlowDir, name+".json"), []byte(flow), 0o600); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			client.send(rpc(name, "prompts/list", modern(object{})))
			lines += string(client.nextRaw())
		}
		if isTold {
			lines += string(client.nextRaw())
		}
		return lines
	}
	if lines := addFlow("first", false); strings.Contains(lines, "list_changed") || !strings.Contains(lines, `"name":"first"`) {
		t.Errorf("with no subscription: %s", lines)
	}
	client.send(rpc(7, "subscriptions/listen", modern(object{"notifications": object{"promptsListChanged": true}})))
	client.next("notifications/subscriptions/acknowledged")
	if lines := addFlow("second", true); !strings.Contains(lines, `list_changed","params":{"_meta":{"io.modelcontextprotocol/subscriptionId":7}}`) {
		t.Errorf("with one: %s", lines)
	}
}
