// Package load holds the long and heavy tests, which "make load" runs. They
// read the server's memory from /proc, and so need Linux.
// docs/contributing.md has their figures.
package load
