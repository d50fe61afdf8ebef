//go:build clients

package clients

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// geminiModel makes each call in turn, with the member that Gemini CLI adds to every schema.
func geminiModel(calls ...call) rig.Pages {
	return rig.Pages{"POST /": func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		part := rig.M{"text": "Finished."}
		if n := strings.Count(string(body), `"functionResponse":`); n < len(calls) {
			args := rig.M{"wait_for_previous": true}
			maps.Copy(args, calls[n].args)
			part = rig.M{"functionCall": rig.M{"name": "mcp_fast-browser_" + calls[n].tool, "args": args}}
		}
		stream(w, rig.M{"candidates": []rig.M{{"content": rig.M{"role": "model", "parts": []rig.M{part}}, "finishReason": "STOP"}}})
	}}
}

func TestGeminiUnattended(t *testing.T) {
	d := newDesk(t, geminiModel(signUp, screenshot))
	settings := rig.M{
		"general":   rig.M{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"privacy":   rig.M{"usageStatisticsEnabled": false},
		"telemetry": rig.M{"enabled": false},
		"security":  rig.M{"auth": rig.M{"selectedType": "gemini-api-key"}},
	}
	if err := json.Unmarshal([]byte(d.snippet("gemini", "--approval", "off")), &settings); err != nil {
		t.Fatal(err)
	}
	merged, _ := json.Marshal(settings)
	d.write(".gemini/settings.json", string(merged))
	d.env = append(d.env, "GEMINI_API_KEY=stand-in", "GOOGLE_GEMINI_BASE_URL="+d.model.Origin, "GEMINI_CLI_TRUST_WORKSPACE=true")
	d.exec(d.installed("gemini"), "--model", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt", "go")
	d.wantSignedUpAndSeen(`"data":"/9j/`)
}
