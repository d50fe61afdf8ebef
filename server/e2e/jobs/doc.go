// Package jobs tests rows and flows, by what a site has recorded.
package jobs
