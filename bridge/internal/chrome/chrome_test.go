//go:build !windows

package chrome

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOnlyABrowserKnownToBeOldIsRefused(t *testing.T) {
	for product, refused := range map[string]bool{"Chrome/134.0.1": true, "HeadlessChrome/99.0": true, "Edg/120.0": true, "Chrome/135.0.1": false, "Other/1.0": false, "": false} {
		if err := CheckVersion(product); (err != nil) != refused {
			t.Errorf("%q: %v", product, err)
		}
	}
}

func TestASnapGetsAProfileThatItCanWrite(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	snap := write(t, home+"/bin/chromium-browser", "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n")
	plain := write(t, home+"/bin/chrome", "#!/bin/sh\n")
	write(t, home+"/.config/used/Local State", "{}")
	for _, tc := range []struct{ program, dir, want string }{
		{snap, "/.config/fast-browser/profile", "/snap/chromium/common/fast-browser/profile"},
		{snap, "/.config/used", "/.config/used"},
		{snap, "/profiles/work", "/profiles/work"},
		{plain, "/.config/fast-browser/profile", "/.config/fast-browser/profile"},
	} {
		if got := writableProfile(tc.program, home+tc.dir); got != home+tc.want {
			t.Errorf("%s with %s: got %s", tc.program, tc.dir, got)
		}
	}
}

func TestExitCode21IsNotAlwaysABusyProfile(t *testing.T) {
	for script, want := range map[string]error{
		"exit 21": ErrProfileUnusable,
		`ln -s "host-$PPID" "${2#*=}/SingletonLock"; exit 21`: ErrProfileBusy,
	} {
		p, err := Launch(t.Context(), write(t, t.TempDir()+"/browser", "#!/bin/sh\n"+script), t.TempDir(), true)
		if err != nil {
			t.Fatal(err)
		}
		if p.Stop(); !errors.Is(p.Failure(), want) {
			t.Errorf("%s: %v", script, p.Failure())
		}
	}
}

func TestAPersonsProfileIsLeftAlone(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	browser, copied, everyday := write(t, t.TempDir()+"/browser", "#!/bin/sh\n"), t.TempDir(), everydayProfiles()[0]
	write(t, filepath.Join(everyday, lockName), "")
	for _, dir := range []string{copied, everyday} {
		tabs := write(t, dir+"/Default/Sessions/Session_1", "tabs")
		if p, err := Launch(t.Context(), browser, dir, true); err == nil {
			p.Stop()
			t.Errorf("%s was used", dir)
		}
		if _, err := os.Stat(tabs); err != nil {
			t.Error(err)
		}
	}
}

func TestAnApplicationStandsForItsProgram(t *testing.T) {
	for path, want := range map[string]string{
		"/Applications/Google Chrome.app/": "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/usr/bin/chromium":                "/usr/bin/chromium",
	} {
		if got := programIn(path); got != want {
			t.Errorf("%s gives %s", path, got)
		}
	}
}
