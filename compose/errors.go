package compose

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/sashabaranov/go-openai"
)

// explain replaces a failed call's error with words of our own. The original is
// not wrapped: it quotes the provider, which may quote the key.
func (m *Model) explain(err error) error {
	if status := httpStatus(err); status != 0 {
		return fmt.Errorf("%s answered %d: %s", m.host, status, m.advice(status, err))
	}
	var (
		untrusted   *tls.CertificateVerificationError
		unreachable *url.Error
		flood       *http.MaxBytesError
	)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s did not answer within %s; use a faster model, or raise --model-timeout", m.host, m.timeout)
	case errors.Is(err, errRedirect):
		return fmt.Errorf("%s answered with a redirect, which is never followed; set the base URL to the final address", m.host)
	case errors.As(err, &flood):
		return fmt.Errorf("%s sent more than 1 MiB; check that the base URL is a chat API", m.host)
	case errors.Is(err, openai.ErrChatCompletionInvalidModel):
		return fmt.Errorf("%q is not a chat model; change --compose-model", m.name)
	case m.refusesEffort():
		return fmt.Errorf("%q does not take the reasoning effort %q; change --compose-reasoning", m.name, m.reasoning)
	case errors.As(err, &untrusted):
		return fmt.Errorf("the certificate of %s is not trusted; check the base URL and the system's certificates", m.host)
	case errors.As(err, &unreachable):
		return fmt.Errorf("cannot reach %s; check that the server is running and the base URL is right", m.host)
	}
	return fmt.Errorf("%s sent no complete chat reply; check that the base URL is a chat API (most end in /v1)", m.host)
}

func (m *Model) advice(status int, err error) string {
	switch {
	case status == http.StatusUnauthorized && m.keyEnv == "":
		return "a key is required; give the provider an api_key_env in the config file"
	case status == http.StatusUnauthorized:
		return "key rejected; check " + m.keyEnv
	case status == http.StatusForbidden:
		return "access denied; check that the key may use this model"
	case status == http.StatusPaymentRequired || mentions(err, "insufficient_quota"):
		return "out of credit; check the account's billing"
	case status == http.StatusNotFound || mentions(err, "model_not_found") || mentions(err, "not a valid model"):
		return fmt.Sprintf("model not found; check that %q is served there, and the base URL (most end in /v1)", m.name)
	case status == http.StatusTooManyRequests:
		return "rate limited; try again shortly"
	case mentions(err, "exceed_context_size") || mentions(err, "context_length_exceeded"):
		return "the prompt does not fit the model's context; " + contextAdvice
	case rejectsReasoning(err):
		return fmt.Sprintf("the reasoning effort %q was rejected; change --compose-reasoning", m.reasoning)
	case status >= http.StatusInternalServerError:
		return "the provider failed; try again, or use another model"
	}
	return "request rejected; check the model's name, and see the provider's log"
}

// refusesEffort reports whether go-openai, which knows some models by name,
// stops the request before sending it.
func (m *Model) refusesEffort() bool {
	return openai.NewReasoningValidator().Validate(m.request(nil, nil)) != nil
}

func rejectsReasoning(err error) bool {
	status := httpStatus(err)
	return (status == http.StatusBadRequest || status == http.StatusUnprocessableEntity) &&
		(mentions(err, "reasoning") || mentions(err, "thinking"))
}

// httpStatus is zero if err is not an HTTP error response.
func httpStatus(err error) int {
	if e, ok := errors.AsType[*openai.RequestError](err); ok {
		return e.HTTPStatusCode
	}
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		return e.HTTPStatusCode
	}
	return 0
}

// mentions searches what the provider said, in order to classify it.
func mentions(err error, phrase string) bool {
	said := err.Error()
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		said += fmt.Sprint(" ", e.Code, " ", e.Type)
	}
	return strings.Contains(strings.ToLower(said), phrase)
}
