//go:build !windows

package chrome

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// handOver gives the browser its pipes as descriptors 3 and 4, and a process group of its own.
func handOver(cmd *exec.Cmd, in, out *os.File) {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

// enclose returns what ends the browser with all its helpers.
func enclose(process *os.Process) (killAll func()) {
	return func() { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
}

// isHeld reports whether a browser has the profile. Its lock is a link to HOST-PID.
func isHeld(profileDir string) bool {
	holder, _ := os.Readlink(filepath.Join(profileDir, "SingletonLock"))
	pid, err := strconv.Atoi(holder[strings.LastIndex(holder, "-")+1:])
	return err == nil && pid > 0 && !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH)
}
