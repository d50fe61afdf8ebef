package textfile

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":                  "aé\nb",
		"with a mark":            "\ufeffaé\nb",
		"CRLF":                   "aé\r\nb",
		"CR":                     "aé\rb",
		"UTF-16LE":               "\xff\xfea\x00\xe9\x00\r\x00\n\x00b\x00",
		"UTF-16BE":               "\xfe\xff\x00a\x00\xe9\x00\n\x00b",
		"an end-of-file control": "aé\nb\x1a",
	} {
		if got, err := Decode(strings.NewReader(saved)); string(got) != "aé\nb" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDecodeRefusesToGuess(t *testing.T) {
	for want, saved := range map[string]string{
		"line 2 is not UTF-8": "a\nZo\xeb",
		"line 1 is not UTF-8": "a\x00\n\x00b\x00",
		"limit of 4 MiB":      strings.Repeat("a", maxBytes+1),
	} {
		if _, err := Decode(strings.NewReader(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
