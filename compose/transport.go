package compose

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"fastbrowser/internal/modelhttp"
)

var errRedirect = errors.New("redirected")

// boundedClient reads each response for go-openai, which would take neither a redirect nor a flood for what it is.
type boundedClient struct{}

func (boundedClient) Do(req *http.Request) (*http.Response, error) {
	resp, err := modelhttp.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 == 3 {
		return nil, errRedirect
	}
	body, err := io.ReadAll(resp.Body)
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, err
}
