package plan

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"fastbrowser/bridge"
)

const (
	redacted = "[secret]"
	// shortestPart is the least of a secret that is looked for in a line of it, or encoded out of step.
	shortestPart = 4
	// cutMark is how the bridge ends text that it has cut. Its second character is invisible.
	cutMark = "…\u2060"
	// mostEscapings allows for a URL in a URL in a URL, as sign-in redirects have them.
	mostEscapings = 3
)

// Secret is an operator's secret, which may be filled on its origins only.
type Secret struct {
	Name, Value string
	Origins     bridge.Origins
	// Err says why it could not be read.
	Err error
}

// secrets fills them, and keeps them out of everything that is shown.
type secrets struct {
	all []Secret
	// forms holds the ways in which a page may echo them, folded, longest first.
	forms []string
}

func newSecrets(all []Secret) secrets {
	s := secrets{all: all}
	for _, secret := range all {
		if strings.TrimSpace(secret.Value) != "" {
			s.forms = append(s.forms, formsOf(secret.Value)...)
		}
	}
	slices.SortFunc(s.forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	s.forms = slices.Compact(s.forms)
	return s
}

func formsOf(value string) []string {
	asJSON, _ := json.Marshal(value)
	quoted := strconv.Quote(value)
	forms := []string{
		value, strings.Join(strings.Fields(value), " "), string(asJSON[1 : len(asJSON)-1]), quoted[1 : len(quoted)-1], html.EscapeString(value),
		url.QueryEscape(value), url.PathEscape(value), cases.Upper(language.Und).String(value),
	}
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); len(line) >= 4*shortestPart {
			forms = append(forms, line)
		}
	}
	// In a Basic authorization header it follows a user name of any length.
	for shift := range 3 {
		for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
			encoded := encoding.EncodeToString([]byte(strings.Repeat(" ", shift) + value))
			if core := encoded[(shift*8+5)/6 : (shift+len(value))*8/6]; len(core) >= 2*shortestPart {
				forms = append(forms, core)
			}
		}
	}
	for i, form := range forms {
		forms[i] = fold(form)
	}
	return forms
}

// fold drops case, and takes a plus for the space that it may stand for. It keeps
// every byte in its place, so that a match in the result is one in the text.
func fold(text string) string {
	folded := []byte(text)
	for at, r := range text {
		if r == '+' {
			folded[at] = ' '
		} else if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
			utf8.EncodeRune(folded[at:], lower)
		}
	}
	return string(folded)
}

func (s secrets) redact(text string) string {
	parts := strings.Split(text, cutMark)
	for i := range parts {
		if parts[i] = s.redactWhole(parts[i]); i < len(parts)-1 {
			parts[i] = s.trimCut(parts[i])
		}
	}
	return strings.Join(parts, "…")
}

// trimCut drops as much from the end of text as could be the start of a secret. It
// must not look at whether it is one, or the agent could guess letter by letter.
func (s secrets) trimCut(text string) string {
	if len(s.forms) == 0 {
		return text
	}
	spaces := 0
	for _, form := range s.forms {
		spaces = max(spaces, strings.Count(form, " ")+strings.Count(form, "\n"))
	}
	// Percent-encoding triples a byte.
	for room := 3 * len(s.forms[0]); text != "" && room > 0 && !strings.HasSuffix(text, redacted); {
		last, size := utf8.DecodeLastRuneInString(text)
		if unicode.IsSpace(last) {
			if spaces--; spaces < 0 {
				break
			}
		}
		text, room = text[:len(text)-size], room-size
	}
	return text
}

func (s secrets) redactWhole(text string) string {
	if len(s.forms) == 0 {
		return text
	}
	text = strings.ToValidUTF8(text, "\uFFFD")
	hidden := s.find(text, mostEscapings)
	if !slices.Contains(hidden, true) {
		return text
	}
	var b strings.Builder
	for i := range len(text) {
		if !hidden[i] {
			b.WriteByte(text[i])
		} else if i == 0 || !hidden[i-1] {
			b.WriteString(redacted)
		}
	}
	return b.String()
}

// find marks the bytes of text that belong to a secret.
func (s secrets) find(text string, escapings int) []bool {
	hidden := make([]bool, len(text))
	hide := func(from, to int) {
		for i := from; i < to; i++ {
			hidden[i] = true
		}
	}
	folded := fold(text)
	for _, form := range s.forms {
		for _, at := range indexes(folded, form) {
			hide(at, at+len(form))
		}
	}
	// Browsers escape a character of a URL or not by where it stands, so no one form covers them.
	if escapings > 0 && percentEscape.MatchString(text) {
		plain, starts := unescape(text)
		for i, secret := range s.find(plain, escapings-1) {
			if secret {
				hide(starts[i], starts[i+1])
			}
		}
	}
	return hidden
}

var percentEscape = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// unescape undoes percent-encoding, and says where in text each byte began, and the last one ended.
func unescape(text string) (plain string, starts []int) {
	var decoded []byte
	for at := 0; at < len(text); at++ {
		starts, decoded = append(starts, at), append(decoded, text[at])
		if text[at] == '%' && at+2 < len(text) {
			if value, err := hex.DecodeString(text[at+1 : at+3]); err == nil {
				decoded[len(decoded)-1] = value[0]
				at += 2
			}
		}
	}
	return string(decoded), append(starts, len(text))
}

func indexes(text, part string) (found []int) {
	for from := 0; ; {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return found
		}
		found = append(found, from+at)
		from += at + 1
	}
}

func (s secrets) redactAll(texts []string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = s.redact(text)
	}
	return texts
}

var (
	// A form sent with GET puts its password in the address.
	passwordInQuery = regexp.MustCompile(`(?i)([?&;#][^=&#]*?(?:password|passwd|pwd|passphrase|passcode)[^=&#]*=|[?&](?:pass|pw)=)[^&#]+`)
	passwordInUser  = regexp.MustCompile(`(://[^/?#:@]*:)[^/?#]+@`)
)

func (s secrets) redactURL(address string) string {
	address = passwordInQuery.ReplaceAllString(s.redact(address), "${1}"+redacted)
	return passwordInUser.ReplaceAllString(address, "${1}"+redacted+"@")
}

func (s secrets) namesFor(origin string) (names []string) {
	for _, secret := range s.all {
		if secret.Origins.Covers(origin) {
			names = append(names, secret.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (s secrets) named(name string) (Secret, error) {
	i := slices.IndexFunc(s.all, func(secret Secret) bool { return secret.Name == name })
	switch {
	case i < 0:
		return Secret{}, refuse(codeInvalid, "There is no secret named %q. An observation lists those for its page; the operator adds them in the config file.", clip(name, 80))
	case s.all[i].Err != nil:
		return Secret{}, refuse(codeNotEnabled, "The secret %q cannot be read: %v. Ask the operator to mend it.", name, s.all[i].Err)
	}
	return s.all[i], nil
}
