package bridge

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// origin is a scheme, host and port in canonical form. The zero value matches nothing.
type origin struct{ scheme, host, port string }

// longestHost is the limit in DNS, with a last dot.
const longestHost = 254

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// hostNames maps names as browsers do, underscores and all.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

func (o origin) String() string {
	if o == (origin{}) {
		return ""
	}
	return o.scheme + "://" + strings.TrimSuffix(net.JoinHostPort(o.host, o.port), ":"+defaultPorts[o.scheme])
}

// originOf reads only as far as the end of the authority: browsers accept paths that net/url does not.
func originOf(address string) (origin, error) {
	scheme, rest, _ := strings.Cut(strings.TrimPrefix(address, "blob:"), "://")
	scheme = strings.ToLower(scheme)
	if defaultPorts[scheme] == "" {
		return origin{}, errors.New("it must start with http:// or https://")
	}
	if end := strings.IndexAny(rest, `/?#\`); end >= 0 {
		rest = rest[:end]
	}
	parsed, err := url.Parse(scheme + "://" + rest)
	if err != nil || parsed.Hostname() == "" {
		return origin{}, errors.New("its host or port is not valid")
	}
	o := origin{scheme: scheme, port: defaultPorts[scheme]}
	if given := parsed.Port(); given != "" {
		port, err := strconv.ParseUint(given, 10, 16)
		if err != nil {
			return origin{}, errors.New("its port is not valid")
		}
		o.port = strconv.FormatUint(port, 10)
	}
	if o.host, err = canonicalHost(parsed.Hostname()); err != nil {
		return origin{}, err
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

func (o origin) isLocal() bool {
	if ip, err := netip.ParseAddr(o.host); err == nil {
		return ip.Unmap().IsLoopback() || ip.Unmap().IsUnspecified()
	}
	return strings.HasSuffix("."+strings.TrimSuffix(o.host, "."), ".localhost")
}

// Origins is a set of origins, some of which may be patterns.
type Origins struct {
	all        bool
	exact      []origin
	subdomains []origin
}

// ParseOrigins accepts origins, patterns such as https://*.example.com, and
// "*" for every http(s) origin. Case, a default port and a last slash do not matter.
func ParseOrigins(patterns []string) (Origins, error) {
	var set Origins
	for _, given := range patterns {
		pattern := strings.TrimSuffix(strings.TrimSpace(given), "/")
		if pattern == "*" {
			set.all = true
			continue
		}
		base := strings.Replace(pattern, "://*.", "://", 1)
		o, err := originOf(base)
		if _, authority, _ := strings.Cut(base, "://"); err == nil && strings.ContainsAny(authority, `/?#\@`) {
			err = fmt.Errorf("it has more than a scheme, host and port; write %s", o)
		}
		switch {
		case err != nil:
			return Origins{}, fmt.Errorf("%q is not an origin: %w", given, err)
		case base != pattern:
			set.subdomains = append(set.subdomains, o)
		default:
			set.exact = append(set.exact, o)
		}
	}
	return set, nil
}

// Covers reports whether the origin of the URL is in the set.
func (s Origins) Covers(address string) bool {
	o, err := originOf(address)
	if err != nil {
		return false
	}
	return s.all || slices.Contains(s.exact, o) || slices.ContainsFunc(s.subdomains, func(parent origin) bool {
		return o.scheme == parent.scheme && o.port == parent.port && strings.HasSuffix(o.host, "."+parent.host)
	})
}

// policy is the allowlist in force.
type policy struct {
	// fixed is set when the operator gave a list, to which approvals add nothing.
	fixed bool

	mu      sync.Mutex
	allowed Origins
	control []origin // the debugging port and the server's own
}

func (p *policy) allows(address string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.allowed.Covers(address) && !p.isControlPort(address)
}

// admits reports whether a navigation there may be put to the person.
func (p *policy) admits(address string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return (!p.fixed || p.allowed.Covers(address)) && !p.isControlPort(address)
}

func (p *policy) add(o origin) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.fixed && !slices.Contains(p.allowed.exact, o) {
		p.allowed.exact = append(p.allowed.exact, o)
	}
}

func (p *policy) forbid(hostPort string) {
	if strings.HasPrefix(hostPort, ":") {
		hostPort = "0.0.0.0" + hostPort
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if o, err := originOf("http://" + hostPort); err == nil && !slices.Contains(p.control, o) {
		p.control = append(p.control, o)
	}
}

func (p *policy) isControlPort(address string) bool {
	o, _ := originOf(address)
	return slices.ContainsFunc(p.control, func(control origin) bool {
		everyInterface := control.host == "0.0.0.0" || control.host == "::"
		// A remote browser is local to itself, but not on the web port of the service in front of it.
		sameMachine := o.isLocal() && (control.isLocal() || control.port != "80" && control.port != "443")
		return o.port == control.port && (o.host == control.host || sameMachine || everyInterface)
	})
}

// stopped explains why the browser may not go to the origin.
func (p *policy) stopped(name string) *Error {
	switch {
	case !p.admits(name) && (!p.fixed || p.allowed.Covers(name)):
		return refuse(codeOriginNotAllowed, "That address controls the browser or this server, and is never allowed. Go elsewhere.")
	case p.fixed:
		return refuse(codeOriginNotAllowed, "The origin %s is not allowed, so the navigation was stopped. The operator can add it with --allow-origin.", name)
	default:
		return refuse(codeOriginNotAllowed, "The origin %s is not allowed yet, so the navigation was stopped. Run a navigate step to it, for the person to approve.", name)
	}
}

func originName(address string) string {
	o, _ := originOf(address)
	return o.String()
}
