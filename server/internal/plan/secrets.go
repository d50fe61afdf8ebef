package plan

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fastbrowser/bridge"
)

const (
	redacted = "[secret]"
	// shortestPart is the least of a secret that is looked for where text was cut, or encoded out of step.
	shortestPart = 4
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
	// forms holds the ways in which a page may echo them, in lower case, longest first.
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
		url.QueryEscape(value), url.PathEscape(value), strings.ReplaceAll(url.QueryEscape(value), "+", "%20"),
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
		forms[i] = lower(form)
	}
	return forms
}

// lower keeps every byte in its place, so that a match in the result is one in the text.
func lower(text string) string {
	if folded := strings.ToLower(text); len(folded) == len(text) {
		return folded
	}
	return strings.Map(func(r rune) rune {
		if folded := []rune(strings.ToLower(string(r)))[0]; len(string(folded)) == len(string(r)) {
			return folded
		}
		return r
	}, text)
}

func (s secrets) redact(text string) string {
	if len(s.forms) == 0 {
		return text
	}
	text = strings.ToValidUTF8(text, "\uFFFD")
	folded := lower(text)
	var hidden []bool
	hide := func(from, to int) {
		if hidden == nil {
			hidden = make([]bool, len(text))
		}
		for i := from; i < to; i++ {
			hidden[i] = true
		}
	}
	for _, form := range s.forms {
		for _, at := range indexes(folded, form) {
			hide(at, at+len(form))
		}
		// The page script may have cut the text in the middle of a secret.
		for _, cut := range indexes(folded, "…") {
			for n := min(len(form)-1, cut); n >= shortestPart; n-- {
				if folded[cut-n:cut] == form[:n] {
					hide(cut-n, cut)
					break
				}
			}
		}
	}
	if hidden == nil {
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

// A form sent with GET puts its password in the address.
var passwordInURL = regexp.MustCompile(`(?i)([?&;#][^=&#]*?(?:password|passwd|pwd|passphrase|passcode)[^=&#]*=|[?&](?:pass|pw)=|://[^/:@]*:)[^&#@/]+([&#@/]|$)`)

func (s secrets) redactURL(address string) string {
	address = s.redact(address)
	// Browsers escape a character or not by where it stands, so no one form covers them.
	if decoded, err := url.QueryUnescape(address); err == nil && s.redact(decoded) != decoded {
		address = strings.Join(strings.Fields(s.redact(decoded)), "%20")
	}
	return passwordInURL.ReplaceAllStringFunc(address, func(match string) string {
		parts := passwordInURL.FindStringSubmatch(match)
		if strings.HasPrefix(match, "://") && parts[2] != "@" {
			return match // a port
		}
		return parts[1] + redacted + parts[2]
	})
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
