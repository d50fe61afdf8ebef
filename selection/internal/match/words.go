package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxTextBytes bounds the work that one label can cause.
const maxTextBytes = 2000

// A word is a run of letters or digits, in lower case and without accents.
type word struct {
	text   string
	pause  bool // punctuation comes before it
	aside  bool // it is in brackets
	symbol bool // it is in capitals amid lower case: the A of "Plan A" is no article
	proper bool // it has a capital and does not come first, as names do
	owner  bool // it ends in 's
}

var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "ı", "i", "’", "'")

// unaccent leaves alone the marks of scripts in which they are letters' parts.
func unaccent(text string) string {
	text = text[:min(len(text), maxTextBytes)]
	if isASCII(text) {
		return text
	}
	bare := strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
	return plainLetters.Replace(norm.NFC.String(bare))
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// appendWords splits text into words.
func appendWords(words []word, text string) []word {
	text = unaccent(text)
	first, hasLower := len(words), strings.ContainsFunc(text, unicode.IsLower)
	var pause, aside bool
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isWordRune(r) {
			switch r {
			case '(', '[':
				pause, aside = true, true
			case ')', ']':
				pause, aside = true, false
			case '&':
				words = append(words, word{text: "and", aside: aside})
			case ',', ';', ':', '.', '!', '?', '|', '/', '–', '—', '·', '•', '\n':
				pause = true
			case '-':
				pause = pause || i > 0 && text[i-1] == ' '
			}
			i += size
			continue
		}
		raw := text[i : i+wordLength(text[i:])]
		i += len(raw)
		symbol := hasLower && len(words) > first && raw != "I" && !strings.ContainsFunc(raw, unicode.IsLower)
		symbol = symbol || len(words) > first && strings.EqualFold(raw, "am") && isNumber(words[len(words)-1].text)
		words = append(words, word{
			text: spellOut(strings.ToLower(raw)), pause: pause, aside: aside, symbol: symbol,
			proper: len(words) > first && unicode.IsUpper(r), owner: strings.HasSuffix(raw, "'s"),
		})
		pause = false
	}
	return words
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// isUnspaced reports a script with no word breaks. Each of its characters is
// taken as a word, and the lexicon joins them as it joins any phrase.
func isUnspaced(r rune) bool {
	return r >= 0x3040 && r <= 0x9fff
}

// wordLength measures the word at the start of text. It keeps "1.5", "7:30", "don't",
// "A4" and "C++" whole, and parts "500ml".
func wordLength(text string) int {
	first, size := utf8.DecodeRuneInString(text)
	if isUnspaced(first) {
		return size
	}
	for i, r := range text {
		var continues bool
		switch rest := text[min(i+1, len(text)):]; {
		case isDigit(first):
			continues = isDigit(r) || (r == '.' || r == ',' || r == ':') && isNumber(rest)
		case r == '\'':
			continues = rest != "" && unicode.IsLetter(rune(rest[0]))
		case r == '+' || r == '#':
			continues = i <= 2 && !isNumber(rest)
		default:
			continues = isWordRune(r) && !isUnspaced(r)
		}
		if !continues {
			return i
		}
	}
	return len(text)
}

// spellOut keeps the part of a contraction or a padded number that matters.
func spellOut(text string) string {
	if isNumber(text) {
		if bare := strings.TrimLeft(strings.TrimSuffix(strings.TrimSuffix(text, ".00"), ":00"), "0"); isNumber(bare) {
			return bare
		}
		return text
	}
	before, after, contracted := strings.Cut(text, "'")
	switch {
	case !contracted:
		return text
	case after == "t":
		return "not"
	case len(before) == 1 && before != "i": // French and Italian elision
		return after
	}
	return before
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isNumber(text string) bool { return text != "" && isDigit(rune(text[0])) }

// singular undoes a regular English plural.
func singular(text string) string {
	stem, plural := strings.CutSuffix(text, "s")
	if !plural || len(stem) < 3 || hasSuffix(stem, "s", "u", "i") {
		return text
	}
	switch {
	case len(stem) > 4 && hasSuffix(stem, "ie") && !hasSuffix(stem, "ookie", "ovie"):
		return stem[:len(stem)-2] + "y"
	case hasSuffix(stem, "sse", "xe", "che", "she"):
		return stem[:len(stem)-1]
	}
	return stem
}

func hasSuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}

// partIdentifier spaces out a hint such as "closeDialog".
func partIdentifier(id string) string {
	var parted strings.Builder
	var previous rune
	for _, r := range id {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			parted.WriteByte(' ')
		}
		parted.WriteRune(r)
		previous = r
	}
	return parted.String()
}
