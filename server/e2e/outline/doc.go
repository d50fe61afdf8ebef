// Package outline holds the golden tests of the page script's outline: HTML in, outline out.
// Run them with -update to rewrite testdata, and then read the diff.
package outline
