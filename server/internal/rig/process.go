package rig

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// A process is the running binary.
type process struct {
	Process *os.Process
	Home    string // its home and working folder

	t      testing.TB
	exited chan struct{}
	status error // set before exited closes

	mu     sync.Mutex
	stderr bytes.Buffer
}

func startProcess(t testing.TB, setup setup) (*process, io.WriteCloser, io.Reader) {
	t.Helper()
	p := &process{Home: ScratchDir(t), t: t, exited: make(chan struct{})}
	if setup.program == "" {
		setup.program = Binary(t)
	}
	cmd := exec.Command(setup.program, setup.args...)
	cmd.Dir, cmd.Env, cmd.Stderr = p.Home, append(CleanEnv(p.Home), setup.env...), logWriter{p}
	cmd.WaitDelay = time.Second // a browser may hold stderr open
	stdin, err1 := cmd.StdinPipe()
	stdout, serverEnd, err2 := os.Pipe() // not StdoutPipe, which Wait closes under the last reply
	cmd.Stdout = serverEnd
	if err := errors.Join(err1, err2, cmd.Start(), serverEnd.Close()); err != nil {
		t.Fatal(err)
	}
	p.Process = cmd.Process
	go func() {
		p.status = cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		_ = p.Wait() // tests may have killed it
		stdout.Close()
		log := p.Log()
		if strings.Contains(log, "DATA RACE") || strings.Contains(log, "panic") {
			t.Error("the server raced or panicked")
		}
		if t.Failed() && log != "" {
			t.Logf("the end of the server's log:\n%s", log[max(0, len(log)-longestLog):])
		}
	})
	return p, stdin, stdout
}

// longestLog leaves room for a race report.
const longestLog = 8000

// Wait returns how the server exited.
func (p *process) Wait() error {
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Error("the server did not exit")
		_ = p.Process.Kill()
		<-p.exited
	}
	return p.status
}

// Log returns the server's standard error so far.
func (p *process) Log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stderr.String()
}

type logWriter struct{ *process }

func (w logWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.stderr.Write(p)
}
