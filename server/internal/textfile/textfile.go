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

	"golang.org/x/text/encoding/unicode"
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

// Decode reads UTF-8 or UTF-16, with or without a byte order mark, and returns
// UTF-8 with LF line ends. It does not guess at other encodings.
func Decode(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxBytes {
		return nil, errors.New("the file is over the limit of 4 MiB; check that it is the right one")
	}
	if order, ok := utf16Order(text); ok {
		if text, err = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(text); err != nil {
			return nil, err
		}
	}
	text = bytes.TrimLeft(text, "\ufeff")
	text = bytes.TrimSuffix(text, []byte("\x1a")) // left by COPY on Windows
	for _, lineEnd := range []string{"\r\r\n", "\r\n", "\r"} {
		text = bytes.ReplaceAll(text, []byte(lineEnd), []byte("\n"))
	}

	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", number)
		}
	}
	return text, nil
}

// utf16Order recognises UTF-16 by its mark, or by an ASCII first character.
func utf16Order(text []byte) (order unicode.Endianness, ok bool) {
	switch {
	case len(text) < 2:
		return order, false
	case text[0] == 0xff && text[1] == 0xfe, text[0] != 0 && text[1] == 0:
		return unicode.LittleEndian, true
	case text[0] == 0xfe && text[1] == 0xff, text[0] == 0 && text[1] != 0:
		return unicode.BigEndian, true
	}
	return order, false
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
