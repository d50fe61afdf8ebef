package main

import (
	_ "embed"
	"fmt"
	"html/template"
	"log"
	"net/http"
	"strconv"
	"strings"
)

// A form is one page's work: fill the fields, click the button, see the proof.
type form struct {
	Fields []field
	Button string
	Proof  string // the text that the click brings
	framed bool   // it is inside a cross-site frame
}

type field struct{ Name, Value string }

var (
	checkout = form{Button: "Confirm booking", Proof: "Booking confirmed", Fields: []field{
		{"Given name", "Test"}, {"Family name", "Guest"}, {"Email", "guest@example.test"},
		{"Telephone", "555 0142"}, {"Employer", "Example Works"}, {"Address", "7 Harbour Lane"},
		{"Town", "Exampleton"}, {"Postal code", "40210"}, {"Requests", "A quiet room"},
	}}
	voucher = form{Button: "Redeem", Proof: "Voucher accepted", Fields: []field{
		{"Voucher code", "WINTER-24"}, {"Holder", "Test Guest"},
	}}
	// Each page's proof is the next one's heading.
	journey = []form{
		{Button: "Go to address", Proof: "Where you live", Fields: checkout.Fields[0:2]},
		{Button: "Go to requests", Proof: "Anything else", Fields: checkout.Fields[5:7]},
		{Button: "Finish", Proof: "Booking confirmed", Fields: checkout.Fields[8:]},
	}
)

const controlsPerRow = 4

// dispatchButton is the last control in a row of the table, counting from 1.
func dispatchButton(row int) form {
	return form{Button: fmt.Sprint("Dispatch ", row), Proof: fmt.Sprintf("Parcel %d has left", row)}
}

//go:embed pages.html
var pagesHTML string

var pages = template.Must(template.New("").Parse(pagesHTML))

// newSite serves the pages. Each pushes what it is given onto window.received.
func newSite(modules string) http.Handler {
	mux := http.NewServeMux()
	page := func(pattern, name string, data func(*http.Request) object) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			if err := pages.ExecuteTemplate(w, name, data(r)); err != nil && r.Context().Err() == nil {
				log.Print(err)
			}
		})
	}
	page("/idle", "head", func(*http.Request) object { return object{"Title": "Idle"} })
	page("/checkout", "form", func(*http.Request) object { return object{"Title": "Checkout", "Form": checkout} })
	page("/react", "react", func(*http.Request) object { return object{"Title": "Checkout", "Form": checkout} })
	page("/voucher/{title}", "form", func(r *http.Request) object { return object{"Title": r.PathValue("title"), "Form": voucher} })
	page("/framed", "framed", func(r *http.Request) object {
		return object{"Title": "Shop", "Form": voucher, "Source": crossSite("http://"+r.Host) + "/voucher/Embedded"}
	})
	for step := range len(journey) + 1 {
		page(fmt.Sprint("/journey/", step), "journey", func(r *http.Request) object {
			data := object{"Title": "Journey", "Heading": "Who you are", "Next": step + 1, "Carried": r.URL.Query()["v"]}
			if step > 0 {
				data["Heading"] = journey[step-1].Proof
			}
			if step < len(journey) {
				data["Form"] = journey[step]
			}
			return data
		})
	}
	page("/table/{controls}", "table", func(r *http.Request) object {
		controls, _ := strconv.Atoi(r.PathValue("controls"))
		rows := make([]int, controls/controlsPerRow)
		for i := range rows {
			rows[i] = i + 1
		}
		return object{"Title": "Parcels", "Rows": rows}
	})
	mux.Handle("/modules/", http.StripPrefix("/modules/", http.FileServer(http.Dir(modules))))
	return mux
}

// crossSite is the same server under a name that Chrome takes for another site.
func crossSite(origin string) string { return strings.Replace(origin, "127.0.0.1", "localhost", 1) }
