package compose

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"
)

const maxResponseBytes = 1 << 20

var (
	errFlood    = errors.New("response too large")
	errRedirect = errors.New("redirected")
)

// sharedClient outlives each Model, so that a plan reuses the last one's
// connections. It follows no redirect, which could carry the key elsewhere.
var sharedClient = &http.Client{
	Transport: &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		ForceAttemptHTTP2:      true,
		MaxIdleConnsPerHost:    10, // a plan's texts are composed side by side
		IdleConnTimeout:        90 * time.Second,
		TLSHandshakeTimeout:    10 * time.Second,
		MaxResponseHeaderBytes: 64 << 10,
	},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// boundedClient reads each response for go-openai, which would read without
// limit and would not take a redirect for a failure.
type boundedClient struct{}

func (boundedClient) Do(req *http.Request) (*http.Response, error) {
	req.Header.Set("User-Agent", "fast-browser")
	resp, err := sharedClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 == 3 {
		return nil, errRedirect
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxResponseBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxResponseBytes {
		return nil, errFlood
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}
