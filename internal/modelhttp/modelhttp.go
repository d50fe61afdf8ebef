// Package modelhttp is how the helper models' servers are reached.
package modelhttp

import "net/http"

const maxResponseBytes = 1 << 20

// client outlives each plan, for a new connection costs more than an answer.
var client = func() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 10 // a plan's texts are composed side by side
	transport.MaxResponseHeaderBytes = 64 << 10
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}()

// Do follows no redirect, which could carry the key elsewhere. Past 1 MiB, the body gives an [http.MaxBytesError].
func Do(request *http.Request) (*http.Response, error) {
	request.Header.Set("User-Agent", "fast-browser") // TypeSafe's edge has refused libraries' default agents
	response, err := client.Do(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	}
	return response, err
}
