package chrome

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockName   = "fast-browser.lock"
	tempPrefix = "fast-browser-profile-"
	// sessionRecords are where Chrome keeps the tabs that it would restore.
	sessionRecords = "*/Sessions*/Session_*"
	// profileWait outlasts a server that is exiting, as one is when a client restarts it.
	profileWait = exitGrace + time.Second
	profilePoll = 50 * time.Millisecond
)

// Why the lasting profile cannot be had.
var (
	ErrProfileBusy     = errors.New("the browser profile is in use")
	ErrProfileUnusable = errors.New("the browser cannot use its profile folder: name another with --profile-dir")
)

// profile is a data directory, locked for as long as its browser runs.
type profile struct {
	dir       string
	temporary bool
	lock      *flock.Flock
}

// openProfile locks dir, or a new temporary directory if dir is empty.
func openProfile(ctx context.Context, dir string) (*profile, error) {
	p := &profile{dir: dir, temporary: dir == ""}
	var err error
	if p.temporary {
		p.dir, err = os.MkdirTemp("", tempPrefix)
	} else if isPersons(dir) {
		return nil, fmt.Errorf("%s is the profile of your own browser, whose saved tabs would be lost: name an empty folder with --profile-dir, or use that browser itself with --cdp-url auto", dir)
	} else {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make the browser profile (try --profile-dir or --isolated): %w", err)
	}
	p.lock = flock.New(filepath.Join(p.dir, lockName))
	switch locked, err := p.await(ctx); {
	case err != nil:
		return nil, fmt.Errorf("cannot lock the browser profile (try --isolated): %w", err)
	case !locked && p.temporary:
		return openProfile(ctx, "") // a sweep came between making it and locking it
	case !locked:
		return nil, ErrProfileBusy
	}
	return p, nil
}

// isPersons reports whether dir is an everyday browser's folder, or has saved tabs and was never a server's.
func isPersons(dir string) bool {
	info, err := os.Stat(dir)
	if err != nil {
		return false
	}
	for _, everyday := range everydayProfiles() {
		if other, err := os.Stat(everyday); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	records, _ := fs.Glob(os.DirFS(dir), sessionRecords) // the pattern is sound
	_, err = os.Stat(filepath.Join(dir, lockName))
	return len(records) > 0 && err != nil
}

// await takes the lock, and waits briefly for a lasting profile's last server and its browser to end.
func (p *profile) await(ctx context.Context) (locked bool, err error) {
	for deadline := time.Now().Add(profileWait); ; time.Sleep(profilePoll) {
		locked, err = p.lock.TryLock()
		if err != nil || p.temporary || locked && !isHeld(p.dir) || ctx.Err() != nil || time.Now().After(deadline) {
			return locked, err
		}
	}
}

// forgetTabs removes a lasting profile's record of its last windows, so that restoring the session loads no page again.
func (p *profile) forgetTabs() (forgotten bool) {
	if p.temporary || isHeld(p.dir) {
		return false
	}
	records, err := fs.Glob(os.DirFS(p.dir), sessionRecords)
	for _, record := range records {
		err = errors.Join(err, os.Remove(filepath.Join(p.dir, record)))
	}
	return err == nil
}

func (p *profile) release() {
	// Chrome's record of its tabs has what was in their forms.
	if records, _ := fs.Glob(os.DirFS(p.dir), "*/Sessions/*_*"); !isHeld(p.dir) {
		for _, record := range records {
			_ = os.Remove(filepath.Join(p.dir, record))
		}
	}
	_ = p.lock.Close()
	if p.temporary {
		removeSocket(p.dir)
	}
	// Chrome's helpers may write for a moment after it has exited.
	for try := 0; p.temporary && try < 20 && os.RemoveAll(p.dir) != nil; try++ {
		time.Sleep(50 * time.Millisecond)
	}
}

// removeSocket removes the folder that a killed Chrome leaves beside its profile.
func removeSocket(profileDir string) {
	const socketName = "SingletonSocket"
	socket, err := os.Readlink(filepath.Join(profileDir, socketName))
	if dir := filepath.Dir(socket); err == nil && filepath.Dir(dir) == filepath.Dir(profileDir) {
		for _, name := range []string{socketName, "SingletonCookie", ""} {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}

// Sweep removes the temporary profiles of servers that were killed.
func Sweep() {
	locks, _ := filepath.Glob(filepath.Join(os.TempDir(), tempPrefix+"*", lockName))
	for _, path := range locks {
		orphan := &profile{dir: filepath.Dir(path), temporary: true, lock: flock.New(path)}
		if locked, _ := orphan.lock.TryLock(); locked {
			orphan.release()
		}
	}
}
