package redact

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"html"
	"log/slog"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

func redactorOf(values ...string) Redactor { return New(values, nil) }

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
		if got := s.Text(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestASecretIsFoundHoweverItIsWritten(t *testing.T) {
	r := redactorOf("Fjörd/7&🔑")
	for how, echo := range map[string]string{
		"JSON, as PHP writes it": `Fj\u00f6rd\/7&\ud83d\udd11`,
		"JSON in JSON":           `Fj\\u00F6rd/7\\u0026🔑`,
		"JSON in a URL":          `Fj%5Cu00f6rd%2F7%26🔑`,
		"Python text":            `Fj\xf6rd/7&\U0001f511`,
		"Python bytes":           `Fj\xc3\xb6rd/7&\xf0\x9f\x94\x91`,
		"JavaScript":             `Fj\u{f6}rd/7&\u{1f511}`,
		"escape()":               `Fj%F6rd/7%26%uD83D%uDD11`,
		"HTML":                   `Fj&ouml;rd&#x2F;7&amp;&#128273;`,
		"decomposed":             "Fjo\u0308rd/7&🔑",
		"decomposed and escaped": `Fjo%CC%88rd/7&🔑`,
		"full width":             "ＦＪÖＲＤ／７＆🔑",
		"with break points":      "Fj\u00adörd/\u200b7&🔑",
		"in the wrong charset":   "FjÃ¶rd/7&ðŸ”‘",
		"hexadecimal":            "466AC3B672642F3726F09F9491",
	} {
		if got := r.Text("é  %20 «" + echo + "»  é"); got != "é  %20 «[secret]»  é" {
			t.Errorf("%s: got %q", how, got)
		}
	}
}

func TestASecretsNameAndItsMarkStayWhole(t *testing.T) {
	r := New([]string{"admin", "secret"}, []string{"admin-key"})
	if got := r.Text(r.Text("admin-key is admin")); got != "admin-key is [secret]" {
		t.Errorf("got %q", got)
	}
}

func TestATypedPasswordIsHiddenAndCostsNoCutText(t *testing.T) {
	r := redactorOf().WithTyped([]string{"otter tide"})
	if got := r.URL("/?k=Otter+tide&more" + cutMark); got != "/?k=[hidden]&more…" {
		t.Errorf("got %q", got)
	}
}

func TestAllReachesEveryStringAndChangesNoOriginal(t *testing.T) {
	type inner struct{ Later string }
	type Step struct{ Text string }
	type answer struct {
		inner
		Status, URL string
		Rows        [][]string
		Empty       []string
		Note        *string
		Any         map[string]any
		Step        Step
	}
	build := func(word, password string) answer {
		return answer{
			inner{word}, "completed", "/?pw=" + password, [][]string{{"a", word}}, []string{}, &word,
			map[string]any{word: []inner{{word}}}, Step{word + " pay 900" + cutMark},
		}
	}
	original := build("completed", "x")
	got := All(redactorOf("completed"), original)
	if !reflect.DeepEqual(got, build(Mark, Mark)) || !reflect.DeepEqual(original, build("completed", "x")) {
		t.Errorf("%+v became %+v", original, got)
	}
}

func TestWriterHidesWhatALogQuotes(t *testing.T) {
	var out strings.Builder
	w := &Writer{To: &out}
	w.Use(redactorOf("say \"when\"\x01"))
	slog.New(slog.NewTextHandler(w, nil)).Error("failed", "cause", errors.New("bad say \"when\"\x01"))
	if !strings.HasSuffix(out.String(), "cause=\"bad [secret]\"\n") {
		t.Errorf("logged %q", &out)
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
		if got := redactorOf(tc.secret).Text(tc.text); got != tc.want {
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
		if got := redactorOf().URL(address); got != want {
			t.Errorf("%q became %q, want %q", address, got, want)
		}
	}
}

func FuzzRedact(f *testing.F) {
	f.Add("hunter2-hunter2", "before ", " after")
	f.Add(`a"b\c d+e%41ßİ`, "%", "%4")
	f.Add("two\nlines <&> ü", "\xff", "…")
	f.Fuzz(func(t *testing.T, secret, before, after string) {
		if len(strings.TrimSpace(secret)) < 8 || !utf8.ValidString(secret) || strings.ContainsAny(secret, "[]") || len(strings.TrimSpace(fold(secret).text)) < 8 {
			t.Skip("it could be part of the word that replaces it")
		}
		s := redactorOf(secret)
		asJSON, _ := json.Marshal(secret)
		basic := base64.StdEncoding.EncodeToString([]byte(before + secret + after))
		if got := s.Text(basic); len(secret) >= 9 && got == basic {
			t.Errorf("%q is left in the base64 of %q", secret, before+secret+after)
		}
		for _, echo := range []string{
			secret, string(asJSON[1 : len(asJSON)-1]), html.EscapeString(secret),
			url.QueryEscape(secret), url.PathEscape(url.PathEscape(secret)), url.QueryEscape(url.PathEscape(secret)),
		} {
			if got := s.Text(before + "=" + echo + after); strings.Contains(got, echo) || utf8.ValidString(before) && utf8.ValidString(after) && !utf8.ValidString(got) {
				t.Errorf("%q is left in %q", echo, got)
			}
		}
	})
}
