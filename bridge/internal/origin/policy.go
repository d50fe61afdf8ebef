package origin

import (
	"slices"
	"strings"
	"sync"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
)

// Policy is the allowlist in force.
type Policy struct {
	// fixed is set when the operator gave a list, to which approvals add nothing.
	fixed bool

	mu      sync.Mutex
	allowed Set
	control []Origin // the debugging port and the server's own
}

// NewPolicy starts from the operator's list. If there is one, it is all there is.
func NewPolicy(patterns []string) (*Policy, error) {
	allowed, err := ParseSet(patterns)
	return &Policy{fixed: len(patterns) > 0, allowed: allowed}, err
}

// Allows reports whether a page at the address may be read and driven.
func (p *Policy) Allows(address string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.allowed.Covers(address) && !p.isControlPort(address)
}

// Admits reports whether a navigation there may be put to the person.
func (p *Policy) Admits(address string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return (!p.fixed || p.allowed.Covers(address)) && !p.isControlPort(address)
}

// Add allows an origin that the person has approved.
func (p *Policy) Add(o Origin) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.fixed && !slices.Contains(p.allowed.exact, o) {
		p.allowed.exact = append(p.allowed.exact, o)
	}
}

// Forbid bars a port that controls the browser or the server.
func (p *Policy) Forbid(hostPort string) {
	if strings.HasPrefix(hostPort, ":") {
		hostPort = "0.0.0.0" + hostPort
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if o, err := Of("http://" + hostPort); err == nil && !slices.Contains(p.control, o) {
		p.control = append(p.control, o)
	}
}

func (p *Policy) isControlPort(address string) bool {
	o, _ := Of(address)
	return slices.ContainsFunc(p.control, func(control Origin) bool {
		everyInterface := control.host == "0.0.0.0" || control.host == "::"
		// A remote browser is local to itself, but not on the web port of the service in front of it.
		sameMachine := o.isLocal() && (control.isLocal() || control.port != "80" && control.port != "443")
		return o.port == control.port && (o.host == control.host || sameMachine || everyInterface)
	})
}

// Stopped explains why the browser may not go to the origin.
func (p *Policy) Stopped(name string) error {
	switch {
	case !p.Admits(name) && (!p.fixed || p.allowed.Covers(name)):
		return refusal.New(code.OriginNotAllowed, "That address controls the browser or this server, and is never allowed. Go elsewhere.")
	case p.fixed:
		return refusal.New(code.OriginNotAllowed, "The origin %s is not allowed, so the navigation was stopped. The operator can add it with --allow-origin.", name)
	default:
		return refusal.New(code.OriginNotAllowed, "The origin %s is not allowed yet, so the navigation was stopped. Run a navigate step to it, for the person to approve.", name)
	}
}
