package script

import (
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"fastbrowser/bridge/internal/wire"
)

// keptDocuments is for how many documents the passwords are remembered.
const keptDocuments = 20

// passwords is what has been typed into password fields. The script masks them in
// what it reads, but they also reach dialogs, addresses and the next page.
type passwords struct {
	mu     sync.Mutex
	recent []typedIn
}

type typedIn struct {
	document *Document
	values   []string
}

// Passwords returns those of the latest documents that had any.
func (h *Host) Passwords() (all []string) {
	h.passwords.mu.Lock()
	defer h.passwords.mu.Unlock()
	for _, typed := range h.passwords.recent {
		all = append(all, typed.values...)
	}
	return all
}

// followPasswords always has a question open, since a page cannot be asked once it shows a dialog.
func (d *Document) followPasswords(known []string) {
	wire.SendThen(d.Session(), runtime.CallFunctionOn, d.params("nextPasswords", []any{known}), func(reply runtime.CallFunctionOnResult, err error) {
		var values []string
		if err != nil || reply.Result == nil || jsonv2.Unmarshal(reply.Result.Value, &values, chromedp.DefaultUnmarshalOptions) != nil {
			return
		}
		p := &d.host.passwords
		p.mu.Lock()
		defer p.mu.Unlock()
		p.recent = append(slices.DeleteFunc(p.recent, func(typed typedIn) bool { return typed.document == d }), typedIn{d, values})
		p.recent = p.recent[max(0, len(p.recent)-keptDocuments):]
		d.followPasswords(values)
	})
}
