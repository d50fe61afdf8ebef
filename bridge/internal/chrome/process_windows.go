package chrome

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// handOver gives the browser its pipes as inherited handles, which it is told by number.
// It must not start itself anew, as Chrome does from an elevated shell and Edge in compatibility mode: that loses them.
func handOver(cmd *exec.Cmd, in, out *os.File) {
	cmd.Args = append(cmd.Args, "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch", fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd()))
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}}
}

// enclose puts the browser in a job, and returns what ends it with all its helpers. The job is not one
// that dies with the server: a browser whose pipe closes exits by itself, and saves its cookies first.
func enclose(process *os.Process) (killAll func()) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() { _ = process.Kill() }
	}
	_ = process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
		_ = process.Kill()
	}
}

// isHeld reports whether a browser has the profile. It keeps this file open, and deletes it as it exits.
func isHeld(profileDir string) bool {
	_, err := os.Stat(profileDir + `\lockfile`)
	return err == nil
}
