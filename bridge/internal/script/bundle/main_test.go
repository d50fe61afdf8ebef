package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

const pageFolder = "../../../page"

func TestTheCommittedBundleIsCurrent(t *testing.T) {
	fresh, err := bundle(pageFolder)
	if err != nil {
		t.Fatal(err)
	}
	committed, err := os.ReadFile("../bundle.js")
	if err != nil || string(committed) != fresh {
		t.Errorf("bundle.js is not what bridge/page gives; run go generate ./bridge/... (%v)", err)
	}
}

// Biome finds cycles between files; this keeps the folders in order.
func TestAFolderImportsOnlyThoseBeforeIt(t *testing.T) {
	order := []string{"dom", "outline", "view", "step"}
	imports := regexp.MustCompile(`from '\.\./(\w+)`)
	for i, folder := range order {
		paths, _ := filepath.Glob(filepath.Join(pageFolder, folder, "*.js"))
		if len(paths) == 0 {
			t.Errorf("%s has no modules", folder)
		}
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range imports.FindAllStringSubmatch(string(source), -1) {
				if !slices.Contains(order[:i], match[1]) {
					t.Errorf("%s imports from %s", path, match[1])
				}
			}
		}
	}
}
