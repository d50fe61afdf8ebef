package config

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

const dirName = "fast-browser"

// Dir is the folder of the default config file, the token and the lasting
// profile. It is empty for a user without a home.
func Dir() string {
	root, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	if home, err := os.UserHomeDir(); err == nil && runtime.GOOS == "windows" {
		return windowsDir(home, root, os.Getenv("LocalAppData"))
	}
	return filepath.Join(root, dirName)
}

// windowsDir keeps out of AppData, unless something is stored there. What a packaged client such as Claude Desktop
// creates in it goes to a private folder, so that a terminal would not know of its jobs, and would enter them again.
func windowsDir(home, roaming, local string) string {
	private, _ := filepath.Glob(filepath.Join(local, "Packages", "Claude_*", "LocalCache", "Roaming", dirName))
	dirs := append([]string{filepath.Join(home, "."+dirName), filepath.Join(roaming, dirName)}, private...)
	exists := func(dir string) bool {
		_, err := os.Stat(dir)
		return err == nil
	}
	return dirs[max(0, slices.IndexFunc(dirs, exists))]
}
