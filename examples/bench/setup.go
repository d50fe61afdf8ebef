package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"fastbrowser/bridge"
)

var (
	//go:embed peers/package.json
	peersManifest []byte
	//go:embed peers/package-lock.json
	peersLock []byte
)

// A bench is what all servers share.
type bench struct {
	options
	root     string // the working tree
	modules  string // the peers' node_modules
	scratch  string // profiles and homes
	chromium string
	site     *httptest.Server
	apps     map[string]application // those that are running
}

func setUp(ctx context.Context, opts options) (b *bench, err error) {
	b = &bench{options: opts}
	if b.chromium, err = bridge.FindBrowser(); err != nil {
		return nil, err
	}
	if b.root, err = output(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}"); err != nil {
		return nil, err
	}
	cache := filepath.Join(b.root, ".cache", "bench")
	b.modules = filepath.Join(cache, "node_modules")
	if err := installPeers(ctx, cache); err != nil {
		return nil, err
	}
	if b.binary == "" {
		b.binary = filepath.Join(cache, ours)
		log.Print("building ", ours)
		_, err = output(ctx, b.root, "env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-ldflags=-s -w", "-o", b.binary, "./server/cmd/fast-browser")
	} else {
		b.binary, err = filepath.Abs(b.binary)
	}
	if err != nil {
		return nil, err
	}
	if b.scratch, err = os.MkdirTemp("", "bench"); err != nil {
		return nil, err
	}
	b.site = httptest.NewServer(newSite(b.modules))
	return b, nil
}

func (b *bench) close() {
	b.site.Close()
	if err := os.RemoveAll(b.scratch); err != nil {
		log.Print(err)
	}
}

// installPeers installs the locked packages, unless that very lock is installed.
// No package's install script runs.
func installPeers(ctx context.Context, dir string) error {
	stamp := filepath.Join(dir, "node_modules", ".installed-lock")
	if installed, _ := os.ReadFile(stamp); bytes.Equal(installed, peersLock) {
		return nil
	}
	log.Print("installing the peers")
	if err := errors.Join(
		os.MkdirAll(dir, 0o755),
		os.WriteFile(filepath.Join(dir, "package.json"), peersManifest, 0o644),
		os.WriteFile(filepath.Join(dir, "package-lock.json"), peersLock, 0o644),
	); err != nil {
		return err
	}
	if _, err := output(ctx, dir, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"); err != nil {
		return err
	}
	if err := os.Chmod(agentBrowserBinary(filepath.Dir(stamp)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(stamp, peersLock, 0o644)
}

// output runs a command in dir and returns what it printed.
func output(ctx context.Context, dir, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}

// cleanEnv is an environment with a home of its own, and no key, proxy or setting.
func cleanEnv(home string, more ...string) []string {
	return append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "DO_NOT_TRACK=1"}, more...)
}
