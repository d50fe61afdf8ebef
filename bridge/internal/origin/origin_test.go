package origin

import (
	"net/url"
	"strings"
	"testing"
)

var coverage = []struct {
	pattern            string
	covered, uncovered string // addresses, between spaces
}{
	{
		"HTTPS://Shop.Example.com:443/",
		"https://shop.example.com https://SHOP.example.com:0443/a?b#c blob:https://shop.example.com/1 https://me@shop.example.com https://shop.example.com/%zz",
		`http://shop.example.com https://shop.example.com:8443 https://a.shop.example.com https://shop.example.com.evil.test https://shop.example.com. ` +
			`https://shop.example.com@evil.test https://evil.test\@shop.example.com https://evil.test#@shop.example.com https://evil.test/https://shop.example.com`,
	},
	{
		"https://*.example.com",
		"https://a.example.com https://a.b.example.com https://a_b.example.com",
		"https://example.com https://badexample.com https://.example.com http://a.example.com https://a.example.com:444 https://*.example.com https://evil.test/.example.com",
	},
	{"https://bücher.example", "https://xn--bcher-kva.example https://BÜCHER.example", "https://bucher.example"},
	{"http://[::1]:8080", "http://[0:0:0:0:0:0:0:1]:8080/", "http://[::1] http://127.0.0.1:8080 http://[::1%25lo]:8080"},
	{
		"*",
		"http://example.com https://127.0.0.1:1",
		"about:blank file:///etc/passwd chrome://settings javascript://example.com data:text/html,x view-source:https://example.com ws://example.com " +
			"http:// http://example.com:65536 http://0x7f.1 http://2130706433 http://127.1 http://0177.0.0.1",
	},
}

func mustParse(t testing.TB, patterns ...string) Set {
	t.Helper()
	set, err := ParseSet(patterns)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestOriginsCover(t *testing.T) {
	for _, tc := range coverage {
		set := mustParse(t, tc.pattern)
		for want, addresses := range map[bool]string{true: tc.covered, false: tc.uncovered} {
			for address := range strings.FieldsSeq(addresses) {
				if set.Covers(address) != want {
					t.Errorf("%s covers %s: want %v", tc.pattern, address, want)
				}
			}
		}
	}
}

func TestBadOriginsAreRefusedWithAReason(t *testing.T) {
	for pattern, want := range map[string]string{
		"":                         "http://",
		"example.com":              "http://",
		"https://example.com/shop": "write https://example.com",
		"https://me@example.com":   "write https://example.com",
		"https://*":                "host",
		"https://a.*.example.com":  "host",
		"https://example.com:*":    "port",
		"http://127.1":             "four decimal numbers",
	} {
		if _, err := ParseSet([]string{pattern}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q in it", pattern, err, want)
		}
	}
}

func TestControlPortsAreNeverAllowed(t *testing.T) {
	p := &Policy{fixed: true, allowed: mustParse(t, "*")}
	for _, hostPort := range []string{"127.0.0.1:9222", ":8765", "grid.example:443"} {
		p.Forbid(hostPort)
	}
	for want, addresses := range map[bool]string{
		false: "http://127.0.0.1:9222 https://127.0.0.2:9222 http://localhost.:9222 http://a.localhost:9222 http://[::1]:9222 http://[::ffff:127.0.0.1]:9222 " +
			"http://0.0.0.0:9222 http://192.0.2.1:8765 https://grid.example",
		true: "http://127.0.0.1:9223 http://example.com:9222 https://localhost https://example.com",
	} {
		for address := range strings.FieldsSeq(addresses) {
			if p.Allows(address) != want || p.Admits(address) != want {
				t.Errorf("%s is allowed: want %v", address, want)
			}
		}
	}
}

func TestApprovalAddsNothingToTheOperatorsList(t *testing.T) {
	for _, fixed := range []bool{true, false} {
		p := &Policy{fixed: fixed}
		p.Add(Origin{"https", "example.com", "443"})
		if p.Allows("https://example.com") == fixed || p.Allows("https://a.example.com") {
			t.Errorf("with a fixed list %v, the policy allows %+v", fixed, p.allowed)
		}
	}
}

func FuzzOrigins(f *testing.F) {
	for _, tc := range coverage {
		for address := range strings.FieldsSeq(tc.covered + " " + tc.uncovered) {
			f.Add(tc.pattern, address)
		}
	}
	f.Add("*", "http://0\xc90")
	f.Fuzz(func(t *testing.T, pattern, address string) {
		set, _ := ParseSet([]string{pattern})
		o, err := Of(address)
		if err != nil {
			if set.Covers(address) {
				t.Fatalf("%q covers %q, which has no origin", pattern, address)
			}
			return
		}
		// The name that the person is shown stands for this origin and no other.
		if named := mustParse(t, o.String()); !named.Covers(address) || named.exact[0] != o || set.Covers(address) != set.Covers(o.String()) {
			t.Fatalf("%q is shown as %q, which is %+v", address, o, named)
		}
		// A second parser agrees on every plain host name.
		if parsed, err := url.Parse(address); err == nil && parsed.Host != "" {
			if host := strings.ToLower(parsed.Hostname()); strings.Trim(parsed.Hostname(), "abcdefghijklmnopqrstuvwxyz.") == "" && host != o.host {
				t.Fatalf("%q has the host %q, and net/url says %q", address, o.host, host)
			}
		}
	})
}
