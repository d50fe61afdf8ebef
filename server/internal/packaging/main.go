// Command packaging turns built binaries into what people install: archives,
// MCPB bundles, npm packages, a registry entry and the Agent Skill. "make dist"
// runs it from the module's root. It publishes nothing.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	product     = "fast-browser"
	description = "Lets an agent operate Chrome, with your approval and proof of each step" // the registry takes 100 characters
	author      = "The fast-browser authors"
	sources     = "server/internal/packaging"
)

type object = map[string]any

// A release is one run's settings. Its paths are absolute, as the tools run in other folders.
type release struct {
	version               string // as git describes it
	npmName, registryName string // empty until a publisher owns them
	mcpb                  string
	platforms             []platform
	work, out             string
}

// A platform is one built binary.
type platform struct{ os, arch, binary string }

func (p platform) nodeOS() string   { return strings.Replace(p.os, "windows", "win32", 1) }
func (p platform) nodeArch() string { return strings.Replace(p.arch, "amd64", "x64", 1) }

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("packaging: ", err)
	}
}

func run() error {
	var r release
	flag.StringVar(&r.version, "version", "dev", "the binaries' version")
	flag.StringVar(&r.npmName, "npm-name", "", "a package name that you own on npm")
	flag.StringVar(&r.registryName, "registry-name", "", "a server name in your namespace of the MCP registry")
	flag.StringVar(&r.mcpb, "mcpb", "", "the absolute path of the mcpb command")
	flag.StringVar(&r.out, "to", "", "the absolute path of a new folder")
	from := flag.String("from", "", "a folder with each binary in a folder named OS-ARCH")
	flag.Parse()

	var err error
	if r.platforms, err = findPlatforms(*from); err != nil {
		return err
	}
	if err := r.checkNames(); err != nil {
		return err
	}
	if r.work, err = os.MkdirTemp("", "packaging-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.work)
	if err := os.MkdirAll(filepath.Join(r.out, "npm"), 0o755); err != nil {
		return err
	}
	for _, p := range r.platforms {
		log.Printf("packing %s/%s", p.os, p.arch)
		if err := errors.Join(r.archive(p), r.bundle(p), r.npmBinary(p)); err != nil {
			return err
		}
	}
	return errors.Join(r.npmLauncher(), r.registryEntry(), r.skill(), r.checksums())
}

func findPlatforms(dir string) (platforms []platform, err error) {
	binaries, err := filepath.Glob(filepath.Join(dir, "*-*", product+"*"))
	if len(binaries) == 0 {
		return nil, errors.Join(fmt.Errorf("%q holds no OS-ARCH/%s; run make dist", dir, product), err)
	}
	for _, binary := range binaries {
		system, arch, _ := strings.Cut(filepath.Base(filepath.Dir(binary)), "-")
		platforms = append(platforms, platform{system, arch, binary})
	}
	return platforms, nil
}

// semver is the version as npm and MCPB need it. A commit with no tag comes before every release.
func (r release) semver() string {
	if tag := regexp.MustCompile(`^v?(\d+\.\d+\.\d+(?:[-+].*)?)$`).FindStringSubmatch(r.version); tag != nil {
		return tag[1]
	}
	return "0.0.0-g" + regexp.MustCompile(`[^0-9A-Za-z-]`).ReplaceAllString(r.version, "-")
}

func (r release) fileName(p platform) string {
	return strings.Join([]string{product, r.version, p.os, p.arch}, "-")
}

func (r release) archive(p platform) error {
	name := r.fileName(p)
	_, err := r.stage(name, map[string]string{
		filepath.Base(p.binary): p.binary, "README.md": "README.md", "docs": "docs",
		"examples/clients": "examples/clients", "examples/plans": "examples/plans", "examples/skills": "examples/skills",
	})
	if err != nil {
		return err
	}
	if p.os == "windows" {
		return command(r.work, "zip", "-qr", filepath.Join(r.out, name+".zip"), name)
	}
	return command(r.work, "tar", "-czf", filepath.Join(r.out, name+".tar.gz"), name)
}

func (r release) skill() error {
	return command("examples/skills", "zip", "-qr", filepath.Join(r.out, product+"-"+r.version+"-skill.zip"), product)
}

func (r release) checksums() error {
	var sums []byte
	out := os.DirFS(r.out)
	err := fs.WalkDir(out, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(out, path)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), path)
		return err
	})
	return errors.Join(err, os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), sums, 0o644))
}

// stage fills a new folder with the licence and these files, given as name: source.
func (r release) stage(name string, files map[string]string) (dir string, err error) {
	dir = filepath.Join(r.work, name)
	files["LICENSE"] = "LICENSE"
	for name, source := range files {
		to := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755), command(".", "cp", "-R", source, to))
	}
	return dir, err
}

// writeJSON writes the members of all the parts as one object.
func writeJSON(path string, parts ...object) error {
	whole := object{}
	for _, part := range parts {
		maps.Copy(whole, part)
	}
	text, err := json.MarshalIndent(whole, "", "  ")
	return errors.Join(err, os.WriteFile(path, append(text, '\n'), 0o644))
}

// command shows a program's output only if it fails.
func command(dir, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}
