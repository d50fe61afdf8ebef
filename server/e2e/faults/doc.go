// Package faults tries to break the server's promises: it fails, delays and
// cuts protocol messages, crashes and hangs pages, kills processes, and runs
// random plans. The judge is always the page's own record of what it received.
// docs/contributing.md says what each fault must lead to.
package faults
