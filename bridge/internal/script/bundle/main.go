// Command bundle joins the page script's modules into the files that the bridge embeds.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// frame leaves all but early.js unevaluated in a document that is never used.
const frame = `// Code generated from bridge/page by go generate. DO NOT EDIT.
'use strict';
%sglobalThis.install ??= () => { if (!globalThis.bridge) {
%s} return document };
`

// probeFrame is a function that installs the probe and returns its exports.
const probeFrame = `// Code generated from bridge/page/probe by go generate. DO NOT EDIT.
(() => { 'use strict';
%sreturn probe })`

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: bundle PAGE_FOLDER OUTPUT_FOLDER")
	}
	files, err := bundle(os.Args[1])
	for name, source := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(os.Args[2], name), []byte(source), 0o644)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func bundle(dir string) (map[string]string, error) {
	listed, err := os.ReadFile(filepath.Join(dir, "dom", "members.json"))
	var members []string
	if err := errors.Join(err, json.Unmarshal(listed, &members)); err != nil {
		return nil, err
	}
	early, earlyErr := build(filepath.Join(dir, "early.js"), "", nil)
	rest, restErr := build(filepath.Join(dir, "api.js"), "", members)
	probe, probeErr := build(filepath.Join(dir, "probe", "probe.js"), "probe", nil)
	files := map[string]string{"bundle.js": fmt.Sprintf(frame, early, rest), "probe.bundle.js": fmt.Sprintf(probeFrame, probe)}
	return files, errors.Join(earlyErr, restErr, probeErr)
}

// build keeps the names, for the stack traces in the server's log. Only the
// DOM members are renamed, to the aliases that page/dom/members.js explains.
func build(entry, exportsAs string, members []string) (string, error) {
	aliases := map[string]any{}
	for _, name := range members {
		aliases[name] = name + "$"
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Bundle: true, Format: api.FormatIIFE, GlobalName: exportsAs,
		MinifyWhitespace: true, LineLimit: 1000, TsconfigRaw: "{}",
		MangleProps: "^(" + strings.Join(members, "|") + ")$", MangleCache: aliases,
	})
	if faults := append(result.Errors, result.Warnings...); len(faults) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(faults, api.FormatMessagesOptions{}), ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}
