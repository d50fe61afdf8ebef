package server

import (
	"strings"
	"testing"
)

func TestNoAnswerFollowsACancellationOnStdio(t *testing.T) {
	fake := newFake()
	s := serveStdio(t, fake.options())
	client := s.dial().initialize(formsOffered)
	client.run(1, object{"hang": true})
	fake.await(t, "hang")
	client.cancel(1)
	fake.await(t, "hang cancelled")

	t.Log("an id that was cancelled after its answer can be used again")
	for range 2 {
		client.run(2, object{})
		client.wantOutcome("completed")
		client.cancel(2)
	}
	if s.stop(); len(client.inbox) > 0 {
		t.Errorf("the server also sent %s", <-client.inbox)
	}
}

func TestAPictureComesAloneOnlyForAClientThatWouldDropIt(t *testing.T) {
	for name, structured := range map[string]bool{"codex-mcp-client": false, "Visual Studio Code": false, "a script": true} {
		client := serveStdio(t, newFake().options()).dial()
		params := modern(object{"name": "fast_browser_observe", "arguments": object{"view": "screenshot"}})
		params["_meta"].(object)["io.modelcontextprotocol/clientInfo"] = object{"name": name, "version": "1"}
		client.send(rpc(1, "tools/call", params))
		if got := string(client.next("").Result); !strings.Contains(got, "cGljdHVyZQ==") || strings.Contains(got, "structuredContent") != structured {
			t.Errorf("%s got %s", name, got)
		}
	}
}
