package rowfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"fastbrowser/server/internal/textfile"
)

// windowsEncodings has what Excel saves CSV in, for the languages where that is not windows-1252.
var windowsEncodings = map[string]string{
	"ja": "shift_jis", "zh": "gbk", "ko": "euc-kr", "ru": "windows-1251", "uk": "windows-1251", "bg": "windows-1251",
	"pl": "windows-1250", "cs": "windows-1250", "sk": "windows-1250", "hu": "windows-1250", "el": "windows-1253", "tr": "windows-1254",
}

const otherEncodings = `"windows-1252" in western Europe and America, "windows-1250" in central Europe, "windows-1251" for Cyrillic, "shift_jis", "gbk", "macintosh" or "utf-16le"`

func decode(content []byte, options Options) (string, error) {
	from, name := encoding.Nop, "utf-8"
	if options.Encoding != "" {
		given, err := htmlindex.Get(options.Encoding)
		if err != nil {
			return "", fmt.Errorf("there is no encoding %.40q: give %s", options.Encoding, otherEncodings)
		}
		if name, _ = htmlindex.Name(given); name != "utf-8" {
			from = given
		}
	}
	text, err := textfile.DecodeFrom(content, from)
	bad, isBad := errors.AsType[*textfile.NotText](err)
	switch {
	case from != encoding.Nop && isUnmarkedUTF8(content):
		return "", fmt.Errorf("the text is UTF-8, and as %s its letters would come out wrong: leave out encoding", name)
	case isBad && from != encoding.Nop:
		return "", fmt.Errorf("line %d is not %s text: give another encoding, such as %s", bad.Line, name, otherEncodings)
	case isBad:
		return "", suggestEncoding(content, bad.Line, options)
	}
	return string(text), err
}

func isUnmarkedUTF8(content []byte) bool {
	return utf8.Valid(content) && utf8.RuneCount(content) < len(content) && !bytes.HasPrefix(content, []byte("\ufeff")) && bytes.IndexByte(content, 0) < 0
}

// beyondASCII matches a cell from a little before its first such character.
var beyondASCII = regexp.MustCompile(`[^` + separators + `]{0,40}[^[:ascii:]][^` + separators + `]*`)

// suggestEncoding shows a cell as it would read, for only a reader can tell whether that is right. The line's others may be private.
func suggestEncoding(content []byte, line int, options Options) error {
	name := cmp.Or(windowsEncodings[options.Locale.Language()], "windows-1252")
	if line == 1 && bytes.IndexByte(content, 0) >= 0 {
		name = "utf-16le"
	}
	suggested, _ := htmlindex.Get(name) // one of those above
	text, _ := textfile.DecodeFrom(content, suggested)
	lines := strings.Split(string(text), "\n")
	shown := lines[min(line, len(lines))-1]
	shown = cmp.Or(beyondASCII.FindString(shown), shown)
	return fmt.Errorf("line %d is not UTF-8 text. With the encoding %q it would read %.120q: if that is right, give that encoding. Otherwise save the file as UTF-8, or give its own: %s",
		line, name, shown, otherEncodings)
}
