package main

import (
	"strings"
	"testing"
)

func TestSemver(t *testing.T) {
	for described, want := range map[string]string{
		"v1.2.3":            "1.2.3",
		"1.2.3-rc.1":        "1.2.3-rc.1",
		"v1.2.3-4-g0123abc": "1.2.3-4-g0123abc",
		"0123456":           "0.0.0-g0123456", // a number with a leading zero would be invalid
		"v1.2-dirty":        "0.0.0-gv1-2-dirty",
	} {
		if got := (release{version: described}).semver(); got != want {
			t.Errorf("%s gives %s, want %s", described, got, want)
		}
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	for want, r := range map[string]release{
		"no package name":   {npmName: "../Fast Browser"},
		"no server name":    {npmName: "@example/browser", registryName: "browser"},
		"give NPM_NAME too": {registryName: "com.example/browser"},
	} {
		if err := r.checkNames(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", r, err, want)
		}
	}
}
