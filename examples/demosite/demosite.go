// Package demosite is the page that "fast-browser demo" and the sample plans
// work on. It loads nothing and sends nothing.
package demosite

import (
	_ "embed"
	"io"
	"net/http"
)

//go:embed index.html
var page string

// Handler serves the page at /.
func Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, page)
	})
	return routes
}
