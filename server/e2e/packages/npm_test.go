//go:build packages

package packages

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"fastbrowser/server/internal/rig"
)

func packageJSON(t *testing.T, tarball string) (object rig.M) {
	t.Helper()
	must(t, json.Unmarshal(output(t, command(t, t.TempDir(), "tar", "-xzOf", tarball, "package/package.json")), &object))
	return object
}

// wantValidEntry checks server.json against the registry's own copy of the schema that it names.
func wantValidEntry(t *testing.T, dir string) (entry rig.M) {
	t.Helper()
	entry = readJSON(t, dir+"/server.json")
	date := path.Base(path.Dir(entry["$schema"].(string)))
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(fromMake(t, "REGISTRY_SCHEMAS"), date+".json"))
	must(t, err)
	must(t, schema.Validate(entry))
	return entry
}

func TestTarballs(t *testing.T) {
	entry, dir, registry := wantValidEntry(t, dist), newFolder(t), rig.Serve(t, nil)
	launcher := only(t, dist+"/npm/*[^4]-"+entry["version"].(string)+".tgz") // the others' names end in 64
	binary := only(t, dist+"/npm/*-"+nodeHost+"-*.tgz")
	for _, tarball := range []string{launcher, binary} {
		if scripts := packageJSON(t, tarball)["scripts"]; scripts != nil {
			t.Errorf("%s has scripts: %v", tarball, scripts)
		}
	}
	program := dir + "/bin/fast-browser"
	install := func(tarballs ...string) {
		output(t, command(t, dir, "npm", append([]string{"install", "--global", "--prefix", dir, "--registry", registry.Origin}, tarballs...)...))
	}

	install(launcher)
	if said, err := command(t, dir, program, "--version").CombinedOutput(); err == nil || !strings.Contains(string(said), nodeHost) {
		t.Errorf("alone, the launcher gave %v: %s", err, said)
	}
	install(launcher, binary)
	if asked := registry.Requests("/"); packageJSON(t, launcher)["private"] == true && len(asked) > 0 {
		t.Errorf("npm asked the registry for %s, which nobody owns", asked[0].URI)
	}

	t.Run("does a task", func(t *testing.T) { wantWorking(t, program) })
	t.Run("passes on the exit code", func(t *testing.T) {
		cmd := command(t, dir, program, "--no-such-flag")
		if err := cmd.Run(); cmd.ProcessState.ExitCode() != 2 {
			t.Errorf("a bad flag gave %v", err)
		}
	})
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		t.Run("ends tidily when "+signal.String(), func(t *testing.T) {
			server := rig.Start(t, rig.Program(program))
			must(t, server.Process.Signal(signal))
			must(t, server.Wait())
		})
	}
}

// TestPublishedForm packs under a publisher's names, and installs by name from a registry on loopback.
func TestPublishedForm(t *testing.T) {
	const name, serverName = "@example/browser", "com.example/browser"
	built, out, dir := t.TempDir(), t.TempDir(), newFolder(t)
	must(t, os.CopyFS(built+"/"+host, os.DirFS(root+"/.cache/dist/"+host)))
	must(t, os.Mkdir(built+"/windows-arm64", 0o700))
	must(t, os.WriteFile(built+"/windows-arm64/fast-browser.exe", []byte("never run"), 0o700))
	pack := command(t, root, "go", "run", "./server/internal/packaging", "-from", built, "-to", out, "-mcpb", mcpb(t),
		"-version", "v1.2.3", "-npm-name", name, "-registry-name", serverName)
	pack.Env = nil // Go needs its caches
	output(t, pack)

	entry, launcher := wantValidEntry(t, out), packageJSON(t, out+"/npm/example-browser-1.2.3.tgz")
	listed := entry["packages"].([]any)[0].(rig.M)
	if entry["name"] != serverName || launcher["mcpName"] != serverName || launcher["private"] == true {
		t.Errorf("the entry is %v, and the launcher %v", entry, launcher)
	}

	registry := serveRegistry(t, out+"/npm")
	output(t, command(t, dir, "npm", "install", "--global", "--prefix", dir, "--registry", registry.Origin,
		listed["identifier"].(string)+"@"+listed["version"].(string)))
	if fetched := registry.Requests("/files/"); len(fetched) != 2 {
		t.Errorf("npm fetched %v, want the launcher and this platform's binary", fetched)
	}
	wantWorking(t, dir+"/bin/fast-browser")
}

func serveRegistry(t *testing.T, dir string) *rig.Site {
	packages := map[string]rig.M{}
	tarballs, _ := filepath.Glob(dir + "/*.tgz")
	for _, tarball := range tarballs {
		manifest := packageJSON(t, tarball)
		manifest["file"] = filepath.Base(tarball)
		packages[manifest["name"].(string)] = manifest
	}
	return rig.Serve(t, rig.Pages{
		"/files/": http.StripPrefix("/files/", http.FileServer(http.Dir(dir))),
		"/{name}": func(w http.ResponseWriter, r *http.Request) {
			manifest := maps.Clone(packages[r.PathValue("name")])
			if manifest == nil {
				http.NotFound(w, r)
				return
			}
			manifest["dist"] = rig.M{"tarball": "http://" + r.Host + "/files/" + manifest["file"].(string)}
			_ = json.NewEncoder(w).Encode(rig.M{"name": manifest["name"], "versions": rig.M{manifest["version"].(string): manifest}})
		},
	})
}
