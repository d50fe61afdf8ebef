// Package origin reads origins as browsers do, and holds the allowlist.
package origin

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// Origin is a scheme, host and port in canonical form. The zero value matches nothing.
type Origin struct{ scheme, host, port string }

// longestHost is the limit in DNS, with a last dot.
const longestHost = 254

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// hostNames maps names as browsers do, underscores and all.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

func (o Origin) String() string {
	if o == (Origin{}) {
		return ""
	}
	return o.scheme + "://" + strings.TrimSuffix(net.JoinHostPort(o.host, o.port), ":"+defaultPorts[o.scheme])
}

// Of returns the origin of an address. It reads only as far as the end of the authority: browsers accept paths that net/url does not.
func Of(address string) (Origin, error) {
	scheme, rest, _ := strings.Cut(strings.TrimPrefix(address, "blob:"), "://")
	scheme = strings.ToLower(scheme)
	if defaultPorts[scheme] == "" {
		return Origin{}, errors.New("it must start with http:// or https://")
	}
	if end := strings.IndexAny(rest, `/?#\`); end >= 0 {
		rest = rest[:end]
	}
	parsed, err := url.Parse(scheme + "://" + rest)
	if err != nil || parsed.Hostname() == "" {
		return Origin{}, errors.New("its host or port is not valid")
	}
	o := Origin{scheme: scheme, port: defaultPorts[scheme]}
	if given := parsed.Port(); given != "" {
		port, err := strconv.ParseUint(given, 10, 16)
		if err != nil {
			return Origin{}, errors.New("its port is not valid")
		}
		o.port = strconv.FormatUint(port, 10)
	}
	if o.host, err = canonicalHost(parsed.Hostname()); err != nil {
		return Origin{}, err
	}
	return o, nil
}

func canonicalHost(host string) (string, error) {
	if ip, err := netip.ParseAddr(host); err == nil && ip.Zone() == "" {
		return ip.String(), nil
	}
	if utf8.RuneCountInString(host) > longestHost {
		return "", errors.New("its host is too long")
	}
	name, err := hostNames.ToASCII(host)
	if err == nil {
		name, err = hostNames.ToASCII(name) // bytes that are not UTF-8 pass only the first time
	}
	if err != nil || len(name) > longestHost || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" || slices.Contains(strings.Split(strings.TrimSuffix(name, "."), "."), "") {
		return "", errors.New("its host is not valid")
	}
	// A browser reads a host that ends in a number, such as 0x7f.1, as an IP address.
	labels := strings.Split(strings.TrimSuffix(name, "."), ".")
	if last := labels[len(labels)-1]; strings.Trim(last, "0123456789") == "" || strings.HasPrefix(last, "0x") {
		return "", errors.New("write its IP address as four decimal numbers")
	}
	return name, nil
}

func (o Origin) isLocal() bool { return IsLocal(o.host) }

// IsLocal reports whether a host is this machine.
func IsLocal(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().IsLoopback() || ip.Unmap().IsUnspecified()
	}
	return strings.HasSuffix("."+strings.TrimSuffix(host, "."), ".localhost")
}

// Set is a set of origins, some of which may be patterns.
type Set struct {
	all        bool
	exact      []Origin
	subdomains []Origin
}

// ParseSet accepts origins, patterns such as https://*.example.com, and
// "*" for every http(s) origin. Case, a default port and a last slash do not matter.
func ParseSet(patterns []string) (Set, error) {
	var set Set
	for _, given := range patterns {
		pattern := strings.TrimSuffix(strings.TrimSpace(given), "/")
		if pattern == "*" {
			set.all = true
			continue
		}
		base := strings.Replace(pattern, "://*.", "://", 1)
		o, err := Of(base)
		if _, authority, _ := strings.Cut(base, "://"); err == nil && strings.ContainsAny(authority, `/?#\@`) {
			err = fmt.Errorf("it has more than a scheme, host and port; write %s", o)
		}
		switch {
		case err != nil:
			return Set{}, fmt.Errorf("%q is not an origin: %w", given, err)
		case base != pattern:
			set.subdomains = append(set.subdomains, o)
		default:
			set.exact = append(set.exact, o)
		}
	}
	return set, nil
}

// Covers reports whether the origin of the URL is in the set.
func (s Set) Covers(address string) bool {
	o, err := Of(address)
	if err != nil {
		return false
	}
	return s.all || slices.Contains(s.exact, o) || slices.ContainsFunc(s.subdomains, func(parent Origin) bool {
		return o.scheme == parent.scheme && o.port == parent.port && strings.HasSuffix(o.host, "."+parent.host)
	})
}

// Name returns the origin of an address, or nothing if it has none.
func Name(address string) string {
	o, _ := Of(address)
	return o.String()
}

// SameSite reports whether two addresses are under one registered domain or, having none, on one host.
func SameSite(a, b string) bool {
	site := func(address string) string {
		o, _ := Of(address)
		if domain, err := publicsuffix.EffectiveTLDPlusOne(o.host); err == nil {
			return domain
		}
		return o.host
	}
	return site(a) != "" && site(a) == site(b)
}
