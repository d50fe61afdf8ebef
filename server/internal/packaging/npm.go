package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
)

// unpublished lies under the reserved domain .invalid, so nobody can own it.
const unpublished = "invalid.unpublished/" + product

func (r release) checkNames() error {
	if !regexp.MustCompile(`^((@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*)?$`).MatchString(r.npmName) {
		return fmt.Errorf("NPM_NAME %q is no package name; write NAME or @SCOPE/NAME, in lower case", r.npmName)
	}
	if !regexp.MustCompile(`^([a-zA-Z0-9.-]+/[a-zA-Z0-9._-]+)?$`).MatchString(r.registryName) {
		return fmt.Errorf("REGISTRY_NAME %q is no server name; write it like com.example/%s", r.registryName, product)
	}
	if r.registryName != "" && r.npmName == "" {
		return errors.New("the registry's entry points to the npm package; give NPM_NAME too")
	}
	return nil
}

func (r release) launcherName() string { return cmp.Or(r.npmName, product) }
func (r release) serverName() string   { return cmp.Or(r.registryName, unpublished) }

// binaryName is the name that launcher.js looks for.
func (r release) binaryName(p platform) string {
	return r.launcherName() + "-" + p.nodeOS() + "-" + p.nodeArch()
}

func (r release) npmBinary(p platform) error {
	return r.npmPack(r.binaryName(p), map[string]string{filepath.Base(p.binary): p.binary},
		object{"os": []string{p.nodeOS()}, "cpu": []string{p.nodeArch()}, "preferUnplugged": true})
}

func (r release) npmLauncher() error {
	// Under a name that nobody owns, npm would fetch whatever a stranger had published.
	binaries := object{}
	if r.npmName != "" {
		for _, p := range r.platforms {
			binaries[r.binaryName(p)] = r.semver()
		}
	}
	files := map[string]string{"launcher.js": sources + "/launcher.js", "README.md": "README.md", "docs": "docs", "skills": "examples/skills"}
	return r.npmPack(r.launcherName(), files, object{
		"bin": object{product: "launcher.js"}, "engines": object{"node": ">=18"}, "mcpName": r.serverName(), "optionalDependencies": binaries,
	})
}

func (r release) npmPack(name string, files map[string]string, members object) error {
	dir, err := r.stage(filepath.Join("npm", name), files)
	return errors.Join(err,
		writeJSON(filepath.Join(dir, "package.json"), r.about(name), object{"private": r.npmName == ""}, members),
		command(dir, "npm", "pack", "--offline", "--pack-destination", filepath.Join(r.out, "npm")))
}

// registryEntry writes server.json, which lists the npm package once that has an owner.
func (r release) registryEntry() error {
	packages := []object{}
	if r.npmName != "" {
		packages = append(packages, object{"registryType": "npm", "identifier": r.npmName, "version": r.semver(), "transport": object{"type": "stdio"}})
	}
	return writeJSON(filepath.Join(r.out, "server.json"), object{
		"$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		"name":    r.serverName(), "title": product, "description": description, "version": r.semver(), "packages": packages,
	})
}
