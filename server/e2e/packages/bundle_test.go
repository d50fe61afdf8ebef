//go:build packages

package packages

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"fastbrowser/server/internal/rig"
)

func mcpb(t *testing.T) string { return fromMake(t, "MCPB") + "/node_modules/.bin/mcpb" }

// startBundle has mcpb's own library turn the manifest and the form's answers into a command.
func startBundle(t *testing.T, dir string, answers rig.M) *rig.Server {
	t.Helper()
	const script = `import {getMcpConfigForManifest} from '@anthropic-ai/mcpb';
		console.log(JSON.stringify(await getMcpConfigForManifest(JSON.parse(process.argv[1]))))`
	options, err := json.Marshal(rig.M{"manifest": readJSON(t, dir+"/manifest.json"), "extensionPath": dir, "userConfig": answers, "pathSeparator": "/"})
	must(t, err)
	var start struct {
		Command string
		Args    []string
		Env     map[string]string
	}
	must(t, json.Unmarshal(output(t, command(t, fromMake(t, "MCPB"), "node", "--input-type=module", "-e", script, string(options))), &start))
	var env []string
	for name, value := range start.Env {
		env = append(env, name+"="+value)
	}
	return rig.Start(t, rig.Program(start.Command), rig.Flags(start.Args...), rig.Env(env...), rig.Answer(rig.Always("plan")))
}

func TestBundle(t *testing.T) {
	dir := newFolder(t)
	output(t, command(t, dir, mcpb(t), "unpack", only(t, dist+"/*-"+host+".mcpb"), dir))
	output(t, command(t, dir, mcpb(t), "validate", "manifest.json"))
	must(t, os.Chmod(dir+"/fast-browser", 0o600)) // as some versions of Claude Desktop leave it

	t.Run("with the form left blank, all is off", func(t *testing.T) {
		shop := serveShop(t)
		server := startBundle(t, dir, rig.M{"browser": rig.Launcher(t, rig.ScratchDir(t))})
		server.Run(order(shop, "Teapot")...).WantCompleted()
		wantOrders(t, shop, server, "item=Teapot")
		server.Observe(rig.M{"view": "screenshot"}).WantFailed("not_enabled", "")
		server.RunWith(rig.M{"steps": order(shop, "{{item}}"), "rowsFile": "items.csv"}).WantFailed("not_enabled", "not_attempted")
		server.Run(rig.M{"action": "read", "value": "table", "file": "items.csv"}).WantFailed("not_enabled", "not_attempted")
	})

	t.Run("every answer takes effect", func(t *testing.T) {
		shop, uploads, downloads := serveShop(t), newFolder(t), newFolder(t)
		shop.Page("/stock", `<table><tr><th>Item<th>Left<tr><td>Mug<td>3<tr><td>Jug<td>1</table>`)
		config := filepath.Join(newFolder(t), "mine.toml")
		must(t, os.WriteFile(config, []byte("max_steps = 3"), 0o600))
		must(t, os.WriteFile(uploads+"/items.csv", []byte("item\nMug\nJug\n"), 0o600))
		chrome := rig.StartChrome(t, shop.Origin+"/stock")
		server := startBundle(t, dir, rig.M{
			"allow_origin": "https://shop.example.com, " + shop.Origin, "cdp_url": chrome.Endpoint, "config": config,
			"upload_dir": uploads, "download_dir": downloads, "allow_screenshots": true,
		})

		server.Run(rig.M{"action": "read", "value": "table", "file": "stock.csv"}).WantCompleted()
		only(t, downloads+"/stock.csv")
		server.RunWith(rig.M{"steps": order(shop, "{{item}}"), "rowsFile": "items.csv"}).WantCompleted()
		wantOrders(t, shop, server, "item=Mug item=Jug")
		chrome.Want("location.pathname", "/order")
		if picture := server.Observe(rig.M{"view": "screenshot"}); len(picture.Image) == 0 {
			t.Errorf("no screenshot: %s", picture.Content)
		}
		server.Run(slices.Repeat(order(shop, "Cup"), 2)...).WantFailed("invalid_request", "not_attempted")
	})
}

func TestEveryBundleHoldsItsProgram(t *testing.T) {
	only(t, dist+"/*-"+host+".mcpb")
	paths, _ := filepath.Glob(dist + "/*.mcpb")
	for _, path := range paths {
		var manifest struct {
			Server struct {
				EntryPoint string `json:"entry_point"`
			}
		}
		must(t, json.Unmarshal(readZipped(t, path, "manifest.json"), &manifest))
		if len(readZipped(t, path, manifest.Server.EntryPoint)) == 0 {
			t.Errorf("%s has an empty program", path)
		}
	}
}

// A client finds a skill by its folder, whose name the front matter must repeat.
func TestSkill(t *testing.T) {
	skill := readZipped(t, only(t, dist+"/*-skill.zip"), "fast-browser/SKILL.md")
	if !regexp.MustCompile(`^---\nname: fast-browser\ndescription: [^\n:<>]{1,1000}\n---\n`).Match(skill) {
		t.Errorf("the front matter is malformed:\n%.400s", skill)
	}
}

func readZipped(t *testing.T, path, name string) []byte {
	t.Helper()
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	content, err := fs.ReadFile(archive, name)
	must(t, err)
	return content
}
