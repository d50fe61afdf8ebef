// Package truth holds every verdict to what a site has stored, on seeded sites that
// vary how they send a record, when, what they show, how they fail and what noise they make.
//
//	go test ./server/e2e/truth -seeds 2000 -from 100000 -browsers 8 -timeout 1h
package truth
