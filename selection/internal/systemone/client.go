package systemone

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"fastbrowser/internal/modelhttp"

	"github.com/cenkalti/backoff/v5"
)

const typeSafeHost = "api.typesafe.ai"

// A Client asks one server.
type Client struct {
	do       func(*http.Request) (*http.Response, error)
	endpoint *url.URL
	key      string
	timeout  time.Duration
}

// NewClient returns a client for the server at baseURL, or TypeSafe's if that is
// blank. The timeout bounds each Ask, retries included.
func NewClient(baseURL, key string, timeout time.Duration) (*Client, error) {
	base, err := url.Parse(cmp.Or(strings.TrimSpace(baseURL), "https://"+typeSafeHost))
	key = strings.TrimSpace(key)
	switch {
	case err != nil || (base.Scheme != "http" && base.Scheme != "https") || base.Hostname() == "" || base.User != nil || base.RawQuery != "":
		// The URL is not quoted, since it may hold a password.
		return nil, errors.New("JEV's base URL is not usable; give an http(s) URL with no credentials or query, such as http://127.0.0.1:11434")
	case key == "" && base.Hostname() == typeSafeHost:
		return nil, errors.New("JEV has no key; set TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a local server")
	case strings.ContainsFunc(key, unicode.IsControl):
		return nil, errors.New("JEV's key holds a line break or control character; set it to the key alone")
	case timeout <= 0:
		return nil, errors.New("the model timeout is not positive; set --model-timeout to a duration such as 20s")
	}
	return &Client{modelhttp.Do, base.JoinPath("v1", "systemone"), key, timeout}, nil
}

// Ask sends the request, retrying passing failures, and validates the reply.
func (c *Client) Ask(ctx context.Context, req Request) (Reply, error) {
	var payload bytes.Buffer
	encoder := json.NewEncoder(&payload)
	encoder.SetEscapeHTML(false) // escapes would make a label six times its size
	if err := encoder.Encode(req); err != nil {
		return Reply{}, err
	}

	bounded, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	deadline, _ := bounded.Deadline()
	body, err := backoff.Retry(bounded,
		func() ([]byte, error) { return c.attempt(bounded, payload.Bytes()) },
		backoff.WithBackOff(newSchedule()), backoff.WithMaxTries(maxAttempts), backoff.WithMaxElapsedTime(time.Until(deadline)))
	switch {
	case err == nil:
		return parseReply(body, req.Questions)
	case ctx.Err() != nil:
		return Reply{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return Reply{}, fmt.Errorf("JEV at %s did not answer in time; try again, or raise --model-timeout", c.endpoint.Host)
	}
	return Reply{}, fmt.Errorf("JEV at %s %w", c.endpoint.Host, err)
}

// attempt posts once. A failure that a retry cannot mend is marked permanent.
func (c *Client) attempt(ctx context.Context, payload []byte) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, max(attemptTimeout, c.timeout/2))
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(payload))
	if err != nil {
		return nil, backoff.Permanent(errUnreachable)
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json")
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	resp, err := c.do(req)
	if err != nil {
		return nil, connectionError(err)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	switch {
	case err != nil:
		return nil, connectionError(err)
	case resp.StatusCode == http.StatusOK:
		return body, nil
	case !isPassing(resp.StatusCode) || isTooLarge(resp.StatusCode, body):
		return nil, backoff.Permanent(statusError(resp.StatusCode, body))
	}
	return nil, withAskedWait(statusError(resp.StatusCode, body), resp.Header)
}
