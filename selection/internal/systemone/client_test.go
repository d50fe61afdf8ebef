package systemone

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const key = "SECRET"

func newTestClient(t *testing.T, baseURL, key string, timeout time.Duration) *Client {
	t.Helper()
	client, err := NewClient(baseURL, key, timeout)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func wantSafeError(t *testing.T, err error, want string) {
	t.Helper()
	if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, key) {
		t.Errorf("error = %v, want one that says %q and holds no key", err, want)
	}
}

func TestAskSendsTheKeyOnlyIfThereIsOne(t *testing.T) {
	for key, want := range map[string]string{" SECRET\n": "Bearer SECRET", "": ""} {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			got := strings.Join([]string{r.Method, r.URL.Path, r.UserAgent(), r.Header.Get("Content-Type"), r.Header.Get("Authorization")}, " ")
			if got != "POST /api/v1/systemone fast-browser application/json "+want {
				t.Errorf("request = %s", got)
			}
			_, _ = io.WriteString(w, goodReply)
		})
		reply, err := newTestClient(t, url+"/api/", key, time.Minute).Ask(t.Context(), Request{Questions: questions})
		if err != nil || reply.Answers["which"].Choice != "a" || reply.InputTokens != 487 {
			t.Errorf("Ask = %+v, %v", reply, err)
		}
	}
}

func TestAskExplainsFailuresInItsOwnWords(t *testing.T) {
	for _, tc := range []struct {
		status     int
		body, want string
		attempts   int32
	}{
		{400, `{"detail":{"error_type":"api_usage_error","message":"SECRET"}}`, "model's name", 1},
		{400, `{"detail":{"error_type":"max_tokens_exceeded"}}`, "too large", 1},
		{400, `{"detail":"too many options SECRET"}`, "max_options", 1},
		{401, `{"detail":{"error_type":"authentication_error","message":"SECRET"}}`, "key rejected", 1},
		{402, `{"error":{"code":402,"message":"SECRET"}}`, "out of credit", 1},
		{403, `{"detail":{"error_type":"authentication_error"}}`, "key rejected or missing", 1},
		{403, `<!DOCTYPE html><title>Attention Required</title>SECRET`, "firewall", 1},
		{404, `{"error":"model SECRET not found"}`, "model not found", 1},
		{422, `{"detail":[{"loc":["body",0],"msg":"bad","type":"x","input":"SECRET"}]}`, "request rejected", 1},
		{404, `{"error":{"message":"File Not Found","type":"not_found_error","code":404}}`, "no System One route", 1},
		{500, `{"error":{"message":"input (700 tokens) is too large to process. increase the physical batch size"}}`, "-ub", 1},
		{408, ``, "try again", 3},
		{429, `SECRET`, "rate limited", 3},
		{529, `SECRET`, "service failed", 3},
	} {
		var attempts atomic.Int32
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			attempts.Add(1)
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(tc.status)
			_, _ = io.WriteString(w, tc.body)
		})
		_, err := newTestClient(t, url, key, time.Minute).Ask(t.Context(), Request{})
		wantSafeError(t, err, tc.want)
		if attempts.Load() != tc.attempts {
			t.Errorf("%d: %d attempts, want %d", tc.status, attempts.Load(), tc.attempts)
		}
	}
}

func TestAskFollowsNoRedirect(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") })
	for _, status := range []int{301, 302, 307, 308} {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere+"/"+key, status) })
		_, err := newTestClient(t, url, key, time.Minute).Ask(t.Context(), Request{})
		wantSafeError(t, err, "redirect")
	}
}

func TestAskStopsReadingAFlood(t *testing.T) {
	url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		for chunk, err := make([]byte, 64<<10), error(nil); err == nil; {
			_, err = w.Write(chunk)
		}
	})
	_, err := newTestClient(t, url, key, time.Minute).Ask(t.Context(), Request{})
	wantSafeError(t, err, "more than 1 MiB")
}

func TestAskGivesUpOnAServerThatHangs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	hang := func(then func()) string {
		return serve(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			w.(http.Flusher).Flush()
			then()
			<-r.Context().Done()
		})
	}
	_, err := newTestClient(t, hang(func() {}), key, 50*time.Millisecond).Ask(ctx, Request{})
	wantSafeError(t, err, "--model-timeout")

	if _, err := newTestClient(t, hang(cancel), key, time.Minute).Ask(ctx, Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error after cancelling = %v", err)
	}
}

type roundTrip func(*http.Request) (*http.Response, error)

// The clock is synctest's, so these are the policy's waits and not the machine's.
func TestAskWaitsBeforeRetrying(t *testing.T) {
	overloaded := func(header ...string) roundTrip {
		return func(*http.Request) (*http.Response, error) {
			w := httptest.NewRecorder()
			for i := 0; i < len(header); i += 2 {
				w.Header().Set(header[i], header[i+1])
			}
			w.WriteHeader(529)
			return w.Result(), nil
		}
	}
	const ms = time.Millisecond
	for name, tc := range map[string]struct {
		first       roundTrip
		least, most time.Duration
		want        string
	}{
		"backoff":           {overloaded(), 375 * ms, 500 * ms, ""},
		"seconds":           {overloaded("Retry-After", "1.5"), 1500 * ms, 1500 * ms, ""},
		"milliseconds win":  {overloaded("Retry-After", "9", "Retry-After-Ms", "20"), 20 * ms, 20 * ms, ""},
		"date":              {overloaded("Retry-After", "Sat, 01 Jan 2000 00:00:03 GMT"), 3000 * ms, 3000 * ms, ""},
		"absurd":            {overloaded("Retry-After", "1e30"), 375 * ms, 500 * ms, ""},
		"past the deadline": {overloaded("Retry-After", "30"), 0, 0, "529"},
		"connection lost":   {func(*http.Request) (*http.Response, error) { return nil, io.ErrUnexpectedEOF }, 375 * ms, 500 * ms, ""},
		"slow attempt": {func(r *http.Request) (*http.Response, error) {
			<-r.Context().Done()
			return nil, r.Context().Err()
		}, 10375 * ms, 10500 * ms, ""},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client, attempts, start := newTestClient(t, "http://127.0.0.1:1", key, 20*time.Second), 0, time.Now()
				client.do = func(r *http.Request) (*http.Response, error) {
					if attempts++; attempts == 1 {
						return tc.first(r)
					}
					return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(goodReply))}, nil
				}
				_, err := client.Ask(t.Context(), Request{Questions: questions})
				if tc.want != "" {
					wantSafeError(t, err, tc.want)
				} else if err != nil {
					t.Error(err)
				}
				if waited := time.Since(start); waited < tc.least || waited > tc.most {
					t.Errorf("waited %s, want %s to %s", waited, tc.least, tc.most)
				}
			})
		})
	}
}
