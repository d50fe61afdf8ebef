package chrome

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// handOver gives the browser its pipes as inherited handles, which it is told by number.
func handOver(cmd *exec.Cmd, in, out *os.File) {
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd()))
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}}
}

func killAll(process *os.Process) {
	_ = process.Kill()
}
