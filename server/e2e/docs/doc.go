// Package docs holds the public names still, and holds the manual to the
// product: its examples run, its lists are complete, and its links lead somewhere.
package docs
