//go:build !windows

package chrome

import (
	"os"
	"os/exec"
	"syscall"
)

// handOver gives the browser its pipes as descriptors 3 and 4, and a process group of its own.
func handOver(cmd *exec.Cmd, in, out *os.File) {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func killAll(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL)
}
