package systemone

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/cenkalti/backoff/v5"
)

// Each of these messages follows "JEV at HOST".
var (
	errUnreachable = errors.New("cannot be reached; check that the server is running and the base URL is right")
	errUntrusted   = errors.New("has a certificate that is not trusted; check the base URL and the system's certificates")
	errFlood       = errors.New("sent more than 1 MiB; check the base URL")
)

// connectionError drops the original, which may quote a malformed response.
func connectionError(err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return backoff.Permanent(errUntrusted)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return errUnreachable
}

// statusError reads the body only to choose among words of our own.
func statusError(status int, body []byte) error {
	advice := "request rejected; check the model's name, and max_options (Ollama takes 26)"
	switch {
	case status/100 == 3:
		advice = "a redirect, which is never followed; set the base URL to the final address"
	case status == http.StatusForbidden && !json.Valid(body):
		advice = "a firewall refused the request, perhaps for a label on this page; name the control with target"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		advice = "key rejected or missing; check TYPESAFE_API_KEY, or the variable that api_key_env names"
	case status == http.StatusPaymentRequired:
		advice = "out of credit; check the account's billing"
	case status == http.StatusNotFound:
		advice = "model not found; check the model's name, and that the base URL does not end in /v1"
	case status == http.StatusRequestEntityTooLarge || bytes.Contains(body, []byte(`"max_tokens_exceeded"`)):
		advice = "request too large; lower max_options, or describe fewer controls in one plan"
	case status == http.StatusTooManyRequests:
		advice = "rate limited; try again shortly"
	case isPassing(status):
		advice = "the service failed; try again, or name the control with target"
	}
	return fmt.Errorf("answered %d: %s", status, advice)
}
