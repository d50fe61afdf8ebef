// Package script installs the page script in documents, and has one typed
// method for each call into it. It decides nothing.
package script

import _ "embed"

//go:generate go run ./bundle ../../page .

// source runs in every new document. It is page/early.js, and a function that
// starts the rest of the script when the document is first used.
//
//go:embed bundle.js
var source string

// probe is a function that installs page/probe among the page's own scripts.
//
//go:embed probe.bundle.js
var probe string
