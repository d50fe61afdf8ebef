package docs

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/mcp"

	"fastbrowser/server/internal/audit"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/rig"
)

var update = flag.Bool("update", false, "rewrite the snapshots")

// wantSnapshot holds names that agents and scripts depend on. The flags have
// their snapshot beside the command.
func wantSnapshot(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join("testdata", name), []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(readFile(t, "testdata", name), got); diff != "" {
		t.Errorf("%s changed; if that is meant, run make snapshots (-snapshot +now):\n%s", name, diff)
	}
}

func listTools(t *testing.T, flags ...string) []mcp.Tool {
	t.Helper()
	listed, err := rig.Start(t, rig.Flags(flags...)).Client.ListTools(t.Context(), mcp.ListToolsRequest{})
	if err != nil {
		t.Fatal(err)
	}
	return listed.Tools
}

// everything switches on all that the tools can offer. No browser is reached until a tool is called.
func everything(t *testing.T) []string {
	return []string{"--allow-screenshots", "--upload-dir", t.TempDir(), "--download-dir", t.TempDir(), "--cdp-url", "http://127.0.0.1:9", "--allow-origin", "http://127.0.0.1:9"}
}

func TestToolsOfferOnlyWhatIsOn(t *testing.T) {
	on, _ := json.Marshal(listTools(t, everything(t)...))
	off, _ := json.Marshal(listTools(t, "--headless"))
	for _, offer := range []string{"screenshot", "upload (files)", "upload folder", "workbook", "downloaded", "save as this CSV", "CAPTCHA"} {
		if !strings.Contains(string(on), offer) || strings.Contains(string(off), offer) {
			t.Errorf("%q must be offered when it is on, and only then", offer)
		}
	}
}

func TestToolsAreStable(t *testing.T) {
	tools, err := json.MarshalIndent(listTools(t, everything(t)...), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	wantSnapshot(t, "tools.json", string(tools)+"\n")
}

func TestToolsFitEveryClient(t *testing.T) {
	tools := listTools(t, append(everything(t), "--max-steps", "50")...)
	encoded, err := json.Marshal(tools)
	if t.Logf("%d bytes", len(encoded)); err != nil || len(encoded) > 10_000 {
		t.Errorf("the definitions must stay within 10,000 bytes (%v)", err)
	}
	for _, tool := range tools {
		if len(tool.Description) > 2_000 {
			t.Errorf("%s has a description of %d bytes, which some clients cut", tool.Name, len(tool.Description))
		}
	}
	if refused := captures(`("(?:oneOf|anyOf|allOf|const|\$ref)":|"type":\[)`, string(encoded)); refused != nil {
		t.Errorf("some model providers refuse %q", refused)
	}
}

func TestResultsAreStable(t *testing.T) {
	var got strings.Builder
	for _, name := range slices.Concat(
		fieldsOf[result.Observation]("observe"), fieldsOf[result.Result]("run"), fieldsOf[audit.Entry]("audit"),
	) {
		fmt.Fprintln(&got, name)
	}
	for _, code := range errorCodes(t) {
		fmt.Fprintln(&got, "code", code)
	}
	for _, phrase := range evidencePhrases(t) {
		fmt.Fprintln(&got, "evidence", phrase)
	}
	wantSnapshot(t, "results.txt", got.String())
}

// fieldsOf lists T's JSON members as "path type". A type that occurs again is not spelt out again.
func fieldsOf[T any](name string) (lines []string) {
	seen := map[reflect.Type]bool{}
	var walk func(string, reflect.Type)
	walk = func(path string, of reflect.Type) {
		for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
			if of.Kind() == reflect.Slice {
				path += "[]"
			}
			of = of.Elem()
		}
		lines = append(lines, path+" "+of.Name())
		if of.Kind() != reflect.Struct || seen[of] {
			return
		}
		seen[of] = true
		for field := range of.Fields() {
			if member, _, _ := strings.Cut(field.Tag.Get("json"), ","); member != "" {
				walk(path+"."+member, field.Type)
			}
		}
	}
	walk(name, reflect.TypeFor[T]())
	return lines[1:]
}

func errorCodes(t *testing.T) []string {
	return slices.Sorted(slices.Values(captures(`= "(.+)"`, readFile(t, filepath.Join(root, "bridge/code/code.go")))))
}

func evidencePhrases(t *testing.T) []string {
	return slices.Sorted(slices.Values(captures(`\bEvidence[A-Z]\w* += "(.+)"`, readFile(t, filepath.Join(root, "bridge/internal/proof/evidence.go")))))
}

// schemaWords returns a schema's property names and enum values, at any depth.
func schemaWords(schema any) (words []string) {
	object, _ := schema.(map[string]any)
	properties, _ := object["properties"].(map[string]any)
	for name, inner := range properties {
		words = slices.Concat(words, []string{name}, schemaWords(inner))
	}
	values, _ := object["enum"].([]any)
	for _, value := range values {
		words = append(words, fmt.Sprint(value))
	}
	if items, ok := object["items"]; ok {
		words = append(words, schemaWords(items)...)
	}
	return words
}

func wantMentioned(t *testing.T, path string, names []string) {
	t.Helper()
	if len(names) == 0 {
		t.Fatalf("no names to look for in %s", path)
	}
	prose := readPage(t, path).prose
	for _, name := range names {
		if !strings.Contains(prose, "`"+name+"`") && !strings.Contains(prose, "`"+name+" ") {
			t.Errorf("%s leaves out %s", path, name)
		}
	}
}

func TestManualHasEveryName(t *testing.T) {
	members := func(lines ...[]string) []string {
		return captures(`(?m)\.(\w+)(?:\[\])? \w+$`, strings.Join(slices.Concat(lines...), "\n"))
	}
	for _, tool := range listTools(t) {
		wantMentioned(t, "docs/tools.md", schemaWords(rig.M{"properties": tool.InputSchema.Properties}))
	}
	wantMentioned(t, "docs/tools.md", members(fieldsOf[result.Observation](""), fieldsOf[result.Result]("")))
	wantMentioned(t, "docs/tools.md", evidencePhrases(t))
	wantMentioned(t, "docs/security.md", members(fieldsOf[audit.Entry]("")))

	_, table, _ := strings.Cut(readPage(t, "docs/tools.md").prose, "\n## Error codes")
	table, _, _ = strings.Cut(table, "\n## ")
	documented := slices.Sorted(slices.Values(captures("(?m)^\\| `(\\w+)` \\|", table)))
	if diff := cmp.Diff(errorCodes(t), documented); diff != "" {
		t.Errorf("the table of error codes (-product +manual):\n%s", diff)
	}
}

func TestManualHasEveryFlagAndNoOther(t *testing.T) {
	flags := captures(`(--[a-z-]+)`, readFile(t, root, "server/cmd/fast-browser/testdata/flags.txt"))
	documented := captures("[` ](--[a-z-]+)", readPage(t, "docs/configuration.md").prose)
	for _, name := range flags {
		if !slices.Contains(documented, name) {
			t.Errorf("docs/configuration.md leaves out %s", name)
		}
	}
	for _, name := range documented {
		if !slices.Contains(flags, name) {
			t.Errorf("docs/configuration.md has %s, which is no flag", name)
		}
	}
}
