//go:build models

package models

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"fastbrowser/server/internal/rig"
)

// A model is llama-server behind a proxy, which keeps each exchange.
type model struct {
	origin string

	mu        sync.Mutex
	exchanges []exchange
}

type exchange struct {
	user, reply string
	took        time.Duration
}

func startModel(t *testing.T) *model {
	t.Helper()
	program, file := os.Getenv("LLAMA_SERVER"), os.Getenv("MODEL_FILE")
	if _, err := os.Stat(file); program == "" || err != nil {
		t.Fatal(`LLAMA_SERVER and MODEL_FILE must name llama-server and a GGUF file; "make models" sets both`)
	}
	address := freeAddress(t)
	host, port, _ := net.SplitHostPort(address)
	server := exec.CommandContext(t.Context(), "nice", "-n", "10", program, "--model", file, "--host", host, "--port", port,
		"--threads", "1", "--parallel", "1", "--ctx-size", "4096", "--no-webui", "--log-verbosity", "1")
	server.Env, server.Stderr = append(rig.CleanEnv(t.TempDir()), "MKL_NUM_THREADS=1"), os.Stderr
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	rig.Until(t, "llama-server has loaded the model", func() bool {
		resp, err := http.Get("http://" + address + "/health")
		return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
	})

	m := &model{}
	m.origin = rig.Serve(t, rig.Pages{"/": m.recording(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address}))}).Origin
	return m
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func (m *model) recording(next http.Handler) http.HandlerFunc {
	type message struct{ Content string }
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		answer, began := httptest.NewRecorder(), time.Now()
		next.ServeHTTP(answer, r)

		var asked struct{ Messages []message }
		var answered struct{ Choices []struct{ Message message } }
		if json.Unmarshal(body, &asked) == nil && json.Unmarshal(answer.Body.Bytes(), &answered) == nil && len(answered.Choices) > 0 {
			m.mu.Lock()
			m.exchanges = append(m.exchanges, exchange{asked.Messages[len(asked.Messages)-1].Content, answered.Choices[0].Message.Content, time.Since(began)})
			m.mu.Unlock()
		}
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	}
}

// take returns the exchanges since it was last called.
func (m *model) take() (exchanges []exchange) {
	m.mu.Lock()
	defer m.mu.Unlock()
	exchanges, m.exchanges = m.exchanges, nil
	return exchanges
}

// flags make this the chat model, with time enough for one thread of a busy machine.
func (m *model) flags() rig.Option {
	return rig.Flags("--compose-base-url", m.origin+"/v1", "--compose-model", "small", "--model-timeout", "10m")
}

// run is Server.RunWith without its limit on time.
func run(t *testing.T, server *rig.Server, task string, step rig.M) rig.Result {
	t.Helper()
	result, err := server.Call(t.Context(), "fast_browser_run", rig.M{"task": task, "steps": []rig.M{step}})
	if err != nil {
		t.Fatal(err)
	}
	return result
}
