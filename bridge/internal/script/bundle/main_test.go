package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

const pageFolder = "../../../page"

func TestTheCommittedBundleIsCurrent(t *testing.T) {
	fresh, err := bundle(pageFolder)
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range fresh {
		if committed, err := os.ReadFile("../" + name); err != nil || string(committed) != source {
			t.Errorf("%s is not what bridge/page gives; run go generate ./bridge/... (%v)", name, err)
		}
	}
}

// Biome finds cycles between files; this keeps the folders in order.
func TestAFolderImportsNoneAboveIt(t *testing.T) {
	// Finding a control asks whether it can be used, and using one asks what it is, so those two are level.
	levels := map[string]int{"dom": 1, "probe": 2, "outline": 2, "control": 3, "hands": 3, "tables": 4, "view": 5, "step": 6, "record": 7}
	imports := regexp.MustCompile(`from '\.\./(\w+)`)
	for folder, level := range levels {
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
				if other := levels[match[1]]; other == 0 || other > level {
					t.Errorf("%s imports from %s", path, match[1])
				}
			}
		}
	}
}
