package config

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fastbrowser/server/internal/textfile"
)

// TokenVariable holds the bearer token of the HTTP transports.
const TokenVariable = "FAST_BROWSER_TOKEN"

// Token returns the bearer token and where it is kept: in [TokenVariable], or
// else in a file that only the user can read, made on first use.
func Token() (token, keptIn string, err error) {
	if token := strings.TrimSpace(os.Getenv(TokenVariable)); token != "" {
		return token, TokenVariable, nil
	}
	if Dir() == "" {
		return "", "", fmt.Errorf("there is no config folder to keep a token in; set %s", TokenVariable)
	}
	path := filepath.Join(Dir(), "token")
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = createToken(path); err == nil {
			text, err = textfile.Read(path)
		}
	}
	if err != nil {
		return "", "", fmt.Errorf("cannot keep a token (%w); set %s", err, TokenVariable)
	}
	if token = strings.TrimSpace(string(text)); token == "" {
		return "", "", fmt.Errorf("the token file %s is empty; delete it to get a new token", path)
	}
	return token, path, nil
}

// createToken links a finished file into place, so that two servers starting
// together agree on one token and neither reads half of it.
func createToken(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "token-*") // mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(rand.Text() + "\n")
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
