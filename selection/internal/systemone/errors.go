package systemone

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	"github.com/cenkalti/backoff/v5"
)

// Each of these messages follows "JEV at HOST".
var (
	errUnreachable = errors.New("cannot be reached; check that the server is running and the base URL is right")
	errUntrusted   = errors.New("has a certificate that is not trusted; check the base URL and the system's certificates")
	errFlood       = errors.New("sent more than 1 MiB; check the base URL")
)

// ErrTooLarge means that the request does not fit the server's limits or the model's context.
var ErrTooLarge = errors.New("request too large; lower max_options, or raise the server's limit (llama.cpp: -ub and -b)")

// overflow is how servers say so, llama.cpp with a 500.
var overflow = regexp.MustCompile(`(?i)"max_tokens_exceeded"|too large to process|batch size|context (length|size|window)|\d tokens`)

func isTooLarge(status int, body []byte) bool {
	return status == http.StatusRequestEntityTooLarge || status != http.StatusTooManyRequests && status != http.StatusPaymentRequired && overflow.Match(body)
}

// connectionError drops the original, which may quote a malformed response.
func connectionError(err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return backoff.Permanent(errUntrusted)
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return backoff.Permanent(errFlood)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return errUnreachable
}

// statusError reads the body only to choose among words of our own.
func statusError(status int, body []byte) error {
	advice := "request rejected; check the model's name, and max_options (Ollama takes 26, and some of its models 24)"
	switch {
	case isTooLarge(status, body):
		return fmt.Errorf("answered %d: %w", status, ErrTooLarge)
	case status/100 == 3:
		advice = "a redirect, which is never followed; set the base URL to the final address"
	case status == http.StatusForbidden && !json.Valid(body):
		advice = "a firewall refused the request, perhaps for a label on this page; name the control with target"
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		advice = "key rejected or missing; check TYPESAFE_API_KEY, or the variable that api_key_env names"
	case status == http.StatusPaymentRequired:
		advice = "out of credit; check the account's billing"
	case status == http.StatusNotFound && !bytes.Contains(bytes.ToLower(body), []byte("model")):
		advice = "it has no System One route; check that the server is new enough to serve decision models, and that the base URL does not end in /v1"
	case status == http.StatusNotFound:
		advice = "model not found; check the model's name, and that the base URL does not end in /v1"
	case status == http.StatusTooManyRequests:
		advice = "rate limited; try again shortly"
	case isPassing(status):
		advice = "the service failed; try again, or name the control with target"
	}
	return fmt.Errorf("answered %d: %s", status, advice)
}
