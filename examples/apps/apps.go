//go:build unix

// Package apps starts real web applications for tests and benchmarks: on
// loopback, with seeded data in a scratch folder, and with their own outside
// requests turned off. ".ci/install apps wordpress" installs what they need.
// The package serves this repository, and may change in any release.
//
// To leave one running for a trial by hand:
//
//	go run ./examples/apps/try gitea
package apps

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Every application has this administrator.
const (
	User     = "tester"
	Password = "only-for-loopback-7"
)

// startLimit is there to end a hang, not to measure speed.
const startLimit = 10 * time.Minute

// An App is a running application.
type App struct {
	Origin string // such as http://127.0.0.1:40123
	SignIn string // the URL of its sign-in page
	User   string // what to sign in as: [User], or that as an address
	Data   string // how to read what it holds, from a shell

	dir     string
	env     []string
	account *syscall.Credential // nil to run as the caller
	tether  io.Closer           // the server runs for as long as this is open
	exited  chan struct{}
	// query reads a database that is not SQLite.
	query func(ctx context.Context, sql string) (string, error)
}

// start gives an application a folder and a port, and cleans up if setUp fails.
func start(ctx context.Context, name string, setUp func(context.Context, *App) error) (*App, error) {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", name+"-")
	if err != nil {
		return nil, err
	}
	a := &App{Origin: "http://127.0.0.1:" + port, User: User, dir: dir, env: []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH")}}
	a.Data = "sqlite3 -readonly " + a.Database() + " .tables"
	if err := setUp(ctx, a); err != nil {
		return nil, errors.Join(fmt.Errorf(`starting %s, which .ci/install installs: %w`, name, err), a.Close())
	}
	return a, nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// nobody is the account for a server that refuses to run as root.
const nobody = 65534

// leaveRoot gives the application's commands and folder to [nobody], if the caller is root.
func (a *App) leaveRoot() error {
	if os.Geteuid() != 0 {
		return nil
	}
	a.account = &syscall.Credential{Uid: nobody, Gid: nobody}
	return filepath.WalkDir(a.dir, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Lchown(path, nobody, nobody))
	})
}

// Close stops the application and removes its data.
func (a *App) Close() error {
	if a.tether != nil {
		a.tether.Close()
		<-a.exited
	}
	return os.RemoveAll(a.dir)
}

// Database returns the path of the application's SQLite file.
func (a *App) Database() string { return filepath.Join(a.dir, "data.db") }

// Query reads the application's database. It returns a line for each row, with "|" between the columns.
func (a *App) Query(ctx context.Context, sql string) (string, error) {
	if a.query != nil {
		rows, err := a.query(ctx, sql)
		return strings.TrimSpace(rows), err
	}
	rows, err := output(exec.CommandContext(ctx, "sqlite3", "-init", os.DevNull, "-readonly", "-cmd", ".timeout 10000", a.Database(), sql))
	return strings.TrimSpace(rows), err
}

func (a *App) address() string { return strings.TrimPrefix(a.Origin, "http://") }

func (a *App) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = a.dir, a.env, &syscall.SysProcAttr{Credential: a.account}
	return cmd
}

// cached returns the whole path of something that .ci/install has put in the module's .cache.
func cached(ctx context.Context, path string) (string, error) {
	root, err := output(exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}"))
	return filepath.Join(strings.TrimSpace(root), ".cache", path), err
}

func output(cmd *exec.Cmd) (string, error) {
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, text)
	}
	return string(text), nil
}

// tethered runs its arguments, and kills their process group when its input ends.
// So a caller that crashes or times out leaves no server behind.
const tethered = `exec 3<&0; (read -r _ <&3; kill -s KILL 0) & exec "$@"`

// serve starts the server, which outlives ctx, and waits for its sign-in page.
func (a *App) serve(ctx context.Context, program string, args ...string) error {
	log, err := os.Create(filepath.Join(a.dir, "server.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	server := a.command(context.WithoutCancel(ctx), "sh", append([]string{"-c", tethered, "sh", program}, args...)...)
	server.Stdout, server.Stderr, server.SysProcAttr.Setpgid = log, log, true
	tether, err := server.StdinPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	a.tether, a.exited = tether, make(chan struct{})
	go func() {
		_ = server.Wait() // Close kills it
		close(a.exited)
	}()

	for !a.answers(ctx) {
		select {
		case <-time.After(50 * time.Millisecond):
			continue
		case <-a.exited:
		case <-ctx.Done():
		}
		text, _ := os.ReadFile(log.Name())
		return fmt.Errorf("%s did not answer:\n%s", a.SignIn, text)
	}
	return nil
}

func (a *App) answers(ctx context.Context) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.SignIn, nil)
	if err == nil {
		_, err = send(http.DefaultClient, request)
	}
	return err == nil
}

// send returns the answer's body. A status of 400 or more is an error.
func send(client *http.Client, request *http.Request) (string, error) {
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusBadRequest {
		return "", fmt.Errorf("%s %s: %s: %.300s", request.Method, request.URL.Path, response.Status, body)
	}
	return string(body), err
}
