// Package teach has a stand-in for the person enter a sheet's first row, and judges the other rows by what the site received.
package teach
