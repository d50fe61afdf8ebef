// Package pages tests the built server on small pages, one for each pattern
// that breaks browser tools. Each is judged by what the page received.
package pages
