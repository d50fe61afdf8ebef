package faults

import (
	"flag"
	"os"
	"testing"

	"fastbrowser/server/internal/rig"
)

// TestMain makes the properties repeatable and quick. Flags such as
// -rapid.seed=0 -rapid.checks=1000 search further.
func TestMain(m *testing.M) {
	checks := "20"
	if rig.Thorough() {
		checks = "40"
	}
	for name, value := range map[string]string{
		"rapid.seed": "1", "rapid.checks": checks, "rapid.nofailfile": "true",
		"test.parallel": "4", // many of these tests only wait for a timeout
	} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
