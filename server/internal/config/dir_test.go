package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnWindowsWhatIsStoredIsFound(t *testing.T) {
	home := t.TempDir()
	roaming, local, own := filepath.Join(home, "Roaming"), filepath.Join(home, "Local"), filepath.Join(home, ".fast-browser")
	if got := windowsDir(home, roaming, local); got != own {
		t.Errorf("a new user gets %s", got)
	}
	for _, dir := range []string{filepath.Join(local, "Packages", "Claude_x1", "LocalCache", "Roaming", dirName), filepath.Join(roaming, dirName), own} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if got := windowsDir(home, roaming, local); got != dir {
			t.Errorf("got %s, want %s", got, dir)
		}
	}
}
