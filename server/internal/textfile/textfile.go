// Package textfile reads the small text files that people write by hand,
// however their editor or shell saved them, and writes JSON for such files.
package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 4 << 20

// Read returns the file at path as [Decode] does.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := Decode(file)
	if _, namesFile := errors.AsType[*os.PathError](err); err != nil && !namesFile {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, err
}

// Decode reads UTF-8, or UTF-16 with a byte order mark, and returns UTF-8 with LF line ends.
func Decode(r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxBytes {
		return nil, errors.New("the file is over the limit of 4 MiB; check that it is the right one")
	}
	return DecodeFrom(content, encoding.Nop)
}

// NotText is the refusal of a file whose bytes do not fit its encoding.
type NotText struct{ Line int }

func (e *NotText) Error() string {
	return fmt.Sprintf("line %d is not UTF-8 text; save the file as UTF-8", e.Line)
}

// DecodeFrom is [Decode] for content in the given encoding, unless it has a byte order mark. It never guesses.
// With [NotText], it returns the text as far as it could be made out.
func DecodeFrom(content []byte, from encoding.Encoding) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), content)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimLeft(text, "\ufeff")
	text = bytes.TrimSuffix(text, []byte("\x1a")) // left by COPY on Windows
	for _, lineEnd := range []string{"\r\r\n", "\r\n", "\r"} {
		text = bytes.ReplaceAll(text, []byte(lineEnd), []byte("\n"))
	}

	number := 0
	for line := range bytes.Lines(text) {
		number++
		isReplaced := from != encoding.Nop && bytes.ContainsRune(line, utf8.RuneError)
		if !utf8.Valid(line) || isReplaced || bytes.IndexByte(line, 0) >= 0 {
			return text, &NotText{number}
		}
	}
	return text, nil
}

// Line returns the number of the line that holds the byte at offset.
func Line(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(0, min(offset, len(text)))], []byte("\n"))
}

// JSON writes plain data on one line, for a file that people read: it leaves <, > and & as they are.
func JSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // plain data
	return strings.TrimSpace(text.String())
}
