// Package script installs the page script in documents, and calls into it.
package script

import _ "embed"

//go:generate go run ./bundle ../../page bundle.js

// Source runs in every new document. It is page/early.js, and a function that
// starts the rest of the script when the document is first used.
//
//go:embed bundle.js
var Source string
