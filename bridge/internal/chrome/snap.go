package chrome

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var snapCommand = regexp.MustCompile(`/snap/bin/([a-z0-9-]+)`)

// snapName names the snap that a program is, or that it is a script for, as Ubuntu's chromium-browser is.
func snapName(program string) string {
	path, err := exec.LookPath(program)
	if err != nil {
		return ""
	}
	clue := path
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		if start, _ := io.ReadAll(io.LimitReader(file, 16<<10)); strings.HasPrefix(string(start), "#!") {
			clue += "\n" + string(start)
		}
	}
	if match := snapCommand.FindStringSubmatch(clue); match != nil {
		return match[1]
	}
	return ""
}

// writableProfile moves a profile that is yet to be made out of the home's hidden folders, if the browser is a snap: it may not write there.
func writableProfile(program, dir string) string {
	home, err := os.UserHomeDir()
	inHome, isInHome := strings.CutPrefix(dir, home+string(filepath.Separator))
	if err != nil || !isInHome || !strings.HasPrefix(inHome, ".") {
		return dir
	}
	if _, err := os.Stat(filepath.Join(dir, "Local State")); err == nil {
		return dir
	}
	if snap := snapName(program); snap != "" {
		return filepath.Join(home, "snap", snap, "common", "fast-browser", filepath.Base(dir))
	}
	return dir
}
