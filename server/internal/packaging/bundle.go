package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
)

// form is the bundle's settings, each under its key in the config file. Every
// one needs a default: for a field without, a client passes on the placeholder itself.
//
//go:embed form.json
var form json.RawMessage

// bundle packs an MCPB bundle, whose manifest mcpb validates first. A manifest
// cannot choose by processor, so each platform has its own.
func (r release) bundle(p platform) error {
	var fields object
	if err := json.Unmarshal(form, &fields); err != nil {
		return err
	}
	env := object{}
	for key := range fields {
		env["FAST_BROWSER_"+strings.ToUpper(key)] = "${user_config." + key + "}"
	}
	binary := filepath.Base(p.binary)
	start := object{"command": "${__dirname}/" + binary, "args": []string{}, "env": env}
	if p.os != "windows" {
		// Some versions of Claude Desktop unpack every file without its execute bit.
		start["command"], start["args"] = "/bin/sh", []any{"-c", `test -x "$0" || chmod u+x "$0"; exec "$0"`, start["command"]}
	}

	dir, err := r.stage("mcpb-"+r.fileName(p), map[string]string{binary: p.binary})
	return errors.Join(err,
		writeJSON(filepath.Join(dir, "manifest.json"), r.about(product), object{
			"manifest_version": "0.3",
			"compatibility":    object{"platforms": []string{p.nodeOS()}},
			"server":           object{"type": "binary", "entry_point": binary, "mcp_config": start},
			"user_config":      form,
			"tools": []object{
				{"name": "fast_browser_observe", "description": "Read the page"},
				{"name": "fast_browser_run", "description": "Carry out a plan, asking you first"},
			},
		}),
		command(dir, r.mcpb, "pack", ".", filepath.Join(r.out, r.fileName(p)+".mcpb")))
}

// about is what a manifest and a package.json have in common.
func (r release) about(name string) object {
	return object{"name": name, "version": r.semver(), "description": description, "author": object{"name": author}, "license": "MIT"}
}
