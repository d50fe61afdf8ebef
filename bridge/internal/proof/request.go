package proof

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"fastbrowser/bridge/internal/origin"
)

// Kind is how a request was made.
type Kind int8

// The kinds. A Fetch may be an XHR, and a Handshake opens the socket that a Message goes over.
const (
	Fetch Kind = iota
	Page
	Frame
	Script
	Beacon
	Handshake
	Message
)

// Cause is whose work a request is.
type Cause int8

// The causes. The first three count as the input's, unless the page is in the habit of making that request.
const (
	// Untold is a request that did not pass the probe.
	Untold Cause = iota
	// Unsure is one that no event, timer or answer led to, in a page that is older than its probe.
	Unsure
	// UnsureLater came through a timer as well. It may be a retry, so its repeating does not make it a habit.
	UnsureLater
	ByInput
	ByPage
)

// Fate is how a request ended.
type Fate int8

// The fates. Cut is the network's doing, and Aborted the page's. Blocked is an extension's, such as an ad blocker.
const (
	Open Fate = iota
	Done
	Cut
	Aborted
	LeftBehind
	Blocked
)

// Request is one that a tab's pages have made. Only its method, origin and status are ever told.
type Request struct {
	ID, Frame   string
	Kind        Kind
	Cause       Cause
	Method, URL string

	// step is the one whose input it followed. ofNewPage says that a page made it which that input had brought.
	step               int
	ownSite, ofNewPage bool
	// writes is false of a mere read. carries has the steps whose text it holds, and digest stands for its body.
	writes  bool
	carries []int
	digest  uint64
	// procedure is the last part of the method that it calls, if it is a remote call.
	procedure string

	// status is that of its own answer, which may be a redirect, and zero until that comes.
	status int
	fate   Fate
	// toSignIn says that it was sent on to a sign-in page; whole, that the length of its answer was stated.
	toSignIn, whole bool
	// guessed says that what came over its socket may not have been its answer.
	guessed bool
	// givenUp says that a step has waited for it in vain; unheeded, that its page set out for another before it had a status.
	givenUp, unheeded      bool
	began, answered, ended time.Time
}

// Addresses are known by the words in their paths, where nothing else tells them apart.
var (
	telemetry = pathWords(`metrics?|telemetry|analytics|beacon|rum|sentry|envelope|csp-report|collect|vitals`)
	upkeep    = pathWords(`[cx]srf|token|nonce|refresh|heartbeat|ping|keep-?alive|presence|typing|track(ing)?|logs?`)
	signingIn = pathWords(`log[-_]?[io]n|sign[-_]?[io]n|sessions?/new|sso|oauth2?|authorize|authenticate|anmeld(en|ung)|connexion`)
	leaving   = pathWords(`log[-_]?(out|off)|sign[-_]?(out|off)|abmelden|deconnexion`)
	// graphQLQuery is a read, though it comes as a POST.
	graphQLQuery = regexp.MustCompile(`"query"\s*:\s*"(\s|\\n)*(query\b|\{)`)
	// A remote call is a POST whatever it does, so its name must tell.
	remoteCall = regexp.MustCompile(`^\s*\[?\{[^{\[]*"method"\s*:\s*"(?:[\w.]*\.)?(\w+)"`)
	seeking    = regexp.MustCompile(`^(web_|name_)?(get|read|search|list|find|fetch|query|count|load|autocomplete|on_?change)($|[_A-Z])|_get$`)
	storing    = regexp.MustCompile(`(?i)create|save|update|write|delete|remove|send|set($|_)`)
)

func pathWords(words string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)[^a-z](` + words + `)($|[^a-z])`)
}

func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Path
}

func isWrite(r Request, body string) bool {
	reads := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, r.Method)
	return !reads && (!graphQLQuery.MatchString(body) || strings.Contains(body, "mutation"))
}

// address leaves out the query, which a poll or a retry may change.
func (r Request) address() string { return r.URL[:strings.IndexAny(r.URL+"?", "?#")] }

// site is the origin of its address, or of the page that a socket's stands for.
func (r Request) site() string {
	if rest, isSocket := strings.CutPrefix(r.URL, "ws"); isSocket {
		return origin.Name("http" + rest)
	}
	return origin.Name(r.URL)
}

func (r Request) isTelemetry() bool { return r.fate == Blocked || telemetry.MatchString(pathOf(r.URL)) }

func procedureIn(body string) string {
	if call := remoteCall.FindStringSubmatch(body); call != nil {
		return call[1]
	}
	return ""
}

// isSearch is true of a remote call that, going by its name, only reads.
func (r Request) isSearch() bool {
	return seeking.MatchString(r.procedure) && !storing.MatchString(r.procedure)
}

// isUpkeep is true of a write that is unlikely to be what an input was for.
func (r Request) isUpkeep() bool { return upkeep.MatchString(pathOf(r.URL)) || r.isSearch() }

func (r Request) signsInOrOut() bool {
	return isAboutSigningIn(r.URL) || isAboutSigningIn("/"+r.procedure)
}

func (r Request) isOpen() bool { return r.fate == Open }

func (r Request) isAccepted() bool { return r.fate == Done && !r.hasFailed() }

func (r Request) hasFailed() bool {
	return r.status >= 400 || r.toSignIn || r.fate != Open && r.fate != Done
}

// isUnanswered is true of a request of which nobody can say what became.
func (r Request) isUnanswered() bool { return r.fate != Done && r.status < 400 && !r.toSignIn }

func (r Request) isRedirected() bool { return r.status/100 == 3 }

// mayPass is true of a failure that a page may well try again, later than a timer is waited for.
func (r Request) mayPass() bool {
	return r.status >= 500 || r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests || r.fate == Cut
}

func (r Request) name() string {
	if r.Kind == Message {
		return "a WebSocket message to " + r.site()
	}
	return fmt.Sprintf("a %s request to %s", r.Method, r.site())
}

func (r Request) String() string {
	switch {
	case r.toSignIn:
		return r.name() + " was sent on to a sign-in page"
	case r.status >= 400, r.fate == Done:
		return fmt.Sprintf("%s was answered with status %d", r.name(), r.status)
	case r.fate == Cut, r.fate == Blocked:
		return r.name() + " failed in the network"
	case r.fate == Aborted:
		return r.name() + " was given up by the page before its answer"
	case r.fate == LeftBehind:
		return r.name() + " had no answer when its page was left"
	case r.status != 0:
		return r.name() + " has had only the start of its answer"
	}
	return r.name() + " has had no answer"
}
