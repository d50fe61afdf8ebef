package plan

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"
)

func redactorOf(values ...string) secrets {
	var all []Secret
	for _, value := range values {
		all = append(all, Secret{Value: value})
	}
	return newSecrets(all)
}

func TestRedact(t *testing.T) {
	s := redactorOf(`Größe "7" <a+b>`, "overlap-one", "one-more", "-----KEY-----\nthe-second-line-of-a-key\n", " ")
	for text, want := range map[string]string{
		"nothing of note: 100% plain…":       "nothing of note: 100% plain…",
		`is Größe "7" <a+b>.`:                "is [secret].",
		`GRÖSSE "7" <A+B>`:                   "[secret]",
		"?q=Gr%C3%B6%C3%9Fe%20%227%22 <a+b>": "?q=[secret]",
		"overlap%252Done&x":                  "[secret]&x",
		"overlap-one-more!":                  "[secret]!",
		"a guess: overla…":                   "a guess: overla…",
		"just the-second-line-of-a-key":      "just [secret]",
	} {
		if got := s.redact(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestACutTellsNothingOfASecret(t *testing.T) {
	for _, tc := range []struct{ secret, text, want string }{
		{"hunter-two", "key hunter-t" + cutMark + " more", "key … more"},
		{"hunter-two", "key hunter-x" + cutMark + " more", "key … more"},
		{"hunter-two", "hunter-two" + cutMark, "[secret]…"},
		{"open the door", "say it: open the do" + cutMark, "say it: …"},
		{"", "key hunter-t" + cutMark, "key hunter-t…"},
	} {
		if got := redactorOf(tc.secret).redact(tc.text); got != tc.want {
			t.Errorf("%q became %q, want %q", tc.text, got, tc.want)
		}
	}
}

func TestRedactURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://me:hunter2@example.com/a@b":           "https://me:[secret]@example.com/a@b",
		"https://example.com/?user=me&password=x#top":  "https://example.com/?user=me&password=[secret]#top",
		"https://example.com/?user%5BPasswd%5D=x&pw=y": "https://example.com/?user%5BPasswd%5D=[secret]&pw=[secret]",
		"https://example.com:8080/?passenger=2&to=a@b": "https://example.com:8080/?passenger=2&to=a@b",
	} {
		if got := redactorOf().redactURL(address); got != want {
			t.Errorf("%q became %q, want %q", address, got, want)
		}
	}
}

func FuzzRedact(f *testing.F) {
	f.Add("hunter2-hunter2", "before ", " after")
	f.Add(`a"b\c d+e%41ßİ`, "%", "%4")
	f.Add("two\nlines <&> ü", "\xff", "…")
	f.Fuzz(func(t *testing.T, secret, before, after string) {
		if len(strings.TrimSpace(secret)) < 8 || !utf8.ValidString(secret) || strings.ContainsAny(secret, "[]") {
			t.Skip("it could be part of the word that replaces it")
		}
		s := redactorOf(secret)
		asJSON, _ := json.Marshal(secret)
		basic := base64.StdEncoding.EncodeToString([]byte(before + secret + after))
		if got := s.redact(basic); len(secret) >= 9 && got == basic {
			t.Errorf("%q is left in the base64 of %q", secret, before+secret+after)
		}
		for _, echo := range []string{
			secret, string(asJSON[1 : len(asJSON)-1]), html.EscapeString(secret),
			url.QueryEscape(secret), url.PathEscape(url.PathEscape(secret)), url.QueryEscape(url.PathEscape(secret)),
		} {
			if got := s.redact(before + "=" + echo + after); strings.Contains(got, echo) || !utf8.ValidString(got) {
				t.Errorf("%q is left in %q", echo, got)
			}
		}
	})
}
