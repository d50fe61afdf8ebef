package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

func (b block) isRecipe() bool { return strings.HasPrefix(b.place, "recipes.md:") }

// A reader follows pages from top to bottom, in one home folder with one browser profile.
type reader struct {
	t      *testing.T
	office *office
	home   string
	env    []string

	config  string
	server  *rig.Server
	results []rig.Result
}

func newReader(t *testing.T) *reader {
	r := &reader{t: t, office: serveOffice(t), home: rig.ScratchDir(t)}
	r.env = append(rig.CleanEnv(r.home), "SHOP_PASSWORD="+officePassword,
		"FAST_BROWSER_CONFIG="+r.home+"/config.toml", "FAST_BROWSER_BROWSER="+rig.Launcher(t, rig.ScratchDir(t)))
	if err := os.Mkdir(r.home+"/shop", 0o700); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *reader) write(name, text string) {
	if err := os.WriteFile(filepath.Join(r.home, name), []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *reader) follow(blocks []block) {
	for _, b := range blocks {
		r.t.Log(b.place)
		switch text := strings.ReplaceAll(b.text, shopOrigin, r.office.Origin); b.language {
		case "toml":
			r.config += text
			r.write("config.toml", r.config)
		case "csv":
			r.write("shop/new.csv", text)
		case "json":
			r.call(parse(r.t, text))
		case "sh":
			r.runAlone(strings.Fields(strings.TrimPrefix(text, "fast-browser ")))
		default:
			r.t.Fatalf("no test knows the language %q", b.language)
		}
	}
}

// call resumes a job that a slow machine made pause, as an agent would.
func (r *reader) call(args rig.M) {
	if r.server == nil {
		r.server = rig.Start(r.t, rig.Env(r.env...), rig.Answer(rig.Always("plan")))
	}
	before := len(r.server.Asked())
	result := r.server.RunWith(args)
	for result.Status == "paused" {
		result = r.server.RunWith(rig.M{"resume": parse(r.t, result.JSON)["job"]})
	}
	r.results = append(r.results, result.WantCompleted())
	if asked := r.server.Asked()[before:]; len(asked) != 1 {
		r.t.Errorf("want one question, got %q", asked)
	}
}

// runAlone runs a command with no other server, and nobody to ask.
func (r *reader) runAlone(args []string) {
	if err := r.server.Stop(); err != nil {
		r.t.Fatal(err)
	}
	r.server = nil
	cmd := exec.CommandContext(r.t.Context(), rig.Binary(r.t), args...)
	cmd.Dir, cmd.Env = r.home, r.env
	if output, err := cmd.CombinedOutput(); err != nil {
		r.t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
}

func TestRecipes(t *testing.T) {
	r := newReader(t)
	r.follow(blocksWhere(t, block.isRecipe))

	r.office.wantAdded(t, "Ann Lee|Ireland|yes", "Bo Chen|Norway|yes", "Diaz, Cy|Spain|no", "Di Egan|Ireland|no")
	r.office.wantPolicy(t, "Return <b>any item</b> within 30 days. Postage is free.")
	const exported = "\ufeffName,Country,Newsletter\nEva Falk,Norway,yes\nGil Haro,Spain,no\nIda Joyce,Ireland,no\nAnn Lee,Ireland,yes\n"
	if got := strings.ReplaceAll(readFile(t, r.home, "shop/customers.csv"), "\r", ""); got != exported {
		t.Errorf("customers.csv holds %q", got)
	}
	if got := readFile(t, r.home, "shop/done.csv"); !strings.Contains(got, "Di Egan") || !strings.Contains(got, "verified") {
		t.Errorf("done.csv holds %q", got)
	}
}

func TestSkillExamples(t *testing.T) {
	r := newReader(t)
	r.follow(blocksWhere(t, block.isRecipe)[:2]) // the config file, and signing in
	r.follow(readPage(t, "examples/skills/fast-browser/SKILL.md").blocks)

	r.office.wantAdded(t, "Ann Lee|Ireland|no", "Bo Chen|Norway|no", "Cy Diaz|Spain|no", "Di Egan|Ireland|no")
	if table := r.results[2].Steps[1].Table; len(table.Rows) != 4 || !table.Complete {
		t.Errorf("the list was read as %+v", table)
	}
}
