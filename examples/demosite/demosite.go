// Package demosite is the two pages that "fast-browser demo" and the sample
// plans work on. They send nothing: the guest list lasts as long as its tab.
package demosite

import (
	"embed"
	"net/http"
)

//go:embed index.html guests.html style.css
var files embed.FS

// Handler serves the profile form at / and the guest list at /guests.
func Handler() http.Handler {
	routes := http.NewServeMux()
	for pattern, name := range map[string]string{"GET /{$}": "index.html", "GET /guests": "guests.html", "GET /style.css": "style.css"} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, files, name) })
	}
	return routes
}
