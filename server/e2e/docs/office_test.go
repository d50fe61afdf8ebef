package docs

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"fastbrowser/server/internal/rig"
)

const officePassword = "tr0ub4dor"

// An office is the shop's back office, in which the recipes and the skill's examples run.
type office struct {
	*rig.Site

	mu        sync.Mutex
	customers []string // each as name|country|newsletter
	policy    string
}

var firstCustomers = []string{"Eva Falk|Norway|yes", "Gil Haro|Spain|no", "Ida Joyce|Ireland|no"}

func serveOffice(t *testing.T) *office {
	o := &office{customers: slices.Clone(firstCustomers), policy: "Return <b>any item</b> within 14 days."}
	o.Site = rig.Serve(t, rig.Pages{
		"GET /login": `<form method=post><label>Email <input name=email></label>
			<label>Password <input name=password type=password></label><button>Sign in</button></form>`,
		"POST /login": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("email") == "owner@example.com" && r.FormValue("password") == officePassword {
				http.SetCookie(w, &http.Cookie{Name: "session", Value: "owner"})
			}
			http.Redirect(w, r, "/customers", http.StatusSeeOther)
		},
		"GET /customers": o.signedIn(o.list),
		"GET /customers/new": o.signedIn(func(*http.Request) string {
			return `<form method=post><label>Name <input name=name></label>
				<label>Country <select name=country><option><option>Ireland<option>Norway<option>Spain</select></label>
				<label><input type=checkbox name=newsletter value=yes> Newsletter</label><button>Save</button></form>`
		}),
		"POST /customers/new": o.signedIn(func(r *http.Request) string {
			o.customers = append(o.customers, r.FormValue("name")+"|"+r.FormValue("country")+"|"+cmp.Or(r.FormValue("newsletter"), "no"))
			return "<p>Added " + html.EscapeString(r.FormValue("name"))
		}),
		"GET /returns": o.signedIn(func(*http.Request) string {
			return `<form method=post onsubmit="policy.value = editor.innerHTML"><input type=hidden name=policy>
				<div id=editor contenteditable role=textbox aria-label="Returns policy">` + o.policy + `</div><button>Save</button></form>`
		}),
		"POST /returns": o.signedIn(func(r *http.Request) string {
			o.policy = r.FormValue("policy")
			return "<p>Policy saved"
		}),
	})
	return o
}

func (o *office) signedIn(page func(*http.Request) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err != nil {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
			return
		}
		o.mu.Lock()
		defer o.mu.Unlock()
		fmt.Fprint(w, `<!doctype html><title>Shop</title><nav><a href=/customers/new>New customer</a> <a href=/login>Sign out</a></nav>`, page(r))
	}
}

func (o *office) list(r *http.Request) string {
	const pageSize = 2
	from, _ := strconv.Atoi(r.FormValue("from"))
	to := min(from+pageSize, len(o.customers))
	page := "<h1>Customers</h1><table><tr><th>Name<th>Country<th>Newsletter"
	for _, customer := range o.customers[from:to] {
		page += "<tr><td>" + strings.ReplaceAll(html.EscapeString(customer), "|", "<td>")
	}
	page += "</table>"
	if to < len(o.customers) {
		page += fmt.Sprintf(`<a href="?from=%d">Next</a>`, to)
	}
	return page
}

func (o *office) wantAdded(t *testing.T, want ...string) {
	t.Helper()
	o.mu.Lock()
	defer o.mu.Unlock()
	if got := o.customers[len(firstCustomers):]; !slices.Equal(got, want) {
		t.Errorf("the shop gained %q, want %q", got, want)
	}
}

func (o *office) wantPolicy(t *testing.T, want string) {
	t.Helper()
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.policy != want {
		t.Errorf("the policy is %q, want %q", o.policy, want)
	}
}
