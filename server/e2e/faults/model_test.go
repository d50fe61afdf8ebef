package faults

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"fastbrowser/server/internal/rig"
)

// standIn answers as a chat model and as JEV. It writes one fixed text, and picks the label with "Save" in it.
func standIn(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Questions map[string]struct{ Criteria map[string]string }
	}
	_ = json.NewDecoder(r.Body).Decode(&request) // what is not JEV's has no questions
	answers := rig.M{}
	for id, question := range request.Questions {
		choice, odds := "none", map[string]int{}
		for key, label := range question.Criteria {
			if odds[key] = 0; strings.Contains(label, "Save") {
				choice = key
			}
		}
		odds[choice] = 1
		if answers[id] = (rig.M{"type": "choice", "choice": choice, "probabilities": odds}); question.Criteria == nil {
			answers[id] = rig.M{"type": "noul", "noul": 1}
		}
	}
	_ = json.NewEncoder(w).Encode(rig.M{"answers": answers, "choices": []rig.M{{"finish_reason": "stop", "message": rig.M{"content": "Composed"}}}})
}

func useModels(models *rig.Site) []rig.Option {
	return []rig.Option{rig.Env("TYPESAFE_BASE_URL=" + models.Origin), rig.Flags("--compose-base-url", models.Origin+"/v1", "--compose-model", "stand-in")}
}

var (
	describedClick = rig.M{"action": "click", "describe": "what keeps my work", "expect": rig.M{"text": "Saved"}, "timeoutMs": patient}
	composedFill   = rig.M{"action": "fill", "target": "Name", "compose": "Make up a name", "timeoutMs": patient}
)

func TestBrokenModelStopsThePlanBeforeAnyInput(t *testing.T) {
	t.Parallel()
	var behaviour atomic.Value
	var open atomic.Int64
	models := rig.Serve(t, rig.Pages{"/": func(w http.ResponseWriter, r *http.Request) {
		open.Add(1)
		defer open.Add(-1)
		behaviour.Load().(http.HandlerFunc)(w, r)
	}})
	config := t.TempDir() + "/config.toml"
	s := openStage(t, append(useModels(models), rig.Flags("--config", writeFile(t, config, `model_timeout = "400ms"`)))...)

	for name, broken := range map[string]http.HandlerFunc{
		"hangs": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"stalls in mid-reply": func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, `{"answers":`)
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		},
		"floods": func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(bytes.Repeat([]byte(" "), 1<<16))
			}
		},
		"hangs up":       func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"talks nonsense": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"answers":{},"choices":[]}`) },
	} {
		t.Log("a model that", name)
		behaviour.Store(broken)
		s.server.Run(describedClick).WantFailed("selection_failed", "not_attempted")
		s.server.Run(click("Save", "Saved"), composedFill).WantFailed("compose_failed", "not_attempted")
		rig.Until(t, "the server has hung up on the model", func() bool { return open.Load() == 0 })
	}
	s.wantLog()

	behaviour.Store(http.HandlerFunc(standIn))
	writeFile(t, config, `model_timeout = "1m"`)
	s.server.Run(composedFill, describedClick).WantCompleted()
	s.chrome.Want("who.value + out.textContent", "ComposedSaved")
}
