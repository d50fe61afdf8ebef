package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/textfile"
)

const fileVersion = 1

// A file is the config file's text. Its errors name the line but never quote
// it, since a line may hold a key.
type file struct {
	path string
	text []byte
}

// parse returns the defaults with the file's values on top.
func (f file) parse() (*Config, error) {
	c := &Config{Settings: defaults(), Version: fileVersion}
	if len(f.text) == 0 {
		return c, nil
	}
	err := toml.NewDecoder(bytes.NewReader(f.text)).DisallowUnknownFields().Decode(c)
	if c.Version != fileVersion {
		return nil, f.errorAt(fmt.Errorf("this release reads version %d, not %d; upgrade fast-browser, or mend the number", fileVersion, c.Version), "version")
	}
	if err != nil {
		return nil, f.explain(err)
	}

	dir := filepath.Dir(f.path)
	c.resolvePaths(dir)
	for _, name := range slices.Sorted(maps.Keys(c.Secrets)) {
		secret := c.Secrets[name]
		if err := secret.check(); err != nil {
			return nil, f.errorAt(err, "secrets", name)
		}
		secret.File = resolvePath(dir, secret.File)
		c.Secrets[name] = secret
	}
	for name, entry := range c.CDPHeaders {
		if literal, variable := headerSource(entry); literal == "" && variable == "" {
			return nil, f.errorAt(errors.New(`write the header's value as "text" or as { env = "VARIABLE" }`), "cdp_headers", name)
		}
	}
	return c, f.checkRules(c.Rules)
}

func (s Secret) check() error {
	if (s.Env == "") == (s.File == "") {
		return errors.New("give exactly one of env and file")
	}
	if len(s.Origins) == 0 {
		return errors.New(`say where it may be typed, as in origins = ["https://example.com"]`)
	}
	_, err := bridge.ParseOrigins(s.Origins)
	return err
}

func (f file) errorAt(err error, key ...string) error {
	return fmt.Errorf("%s:%d: %s: %w", f.path, f.lineOf(key), strings.Join(key, "."), err)
}

// lineOf finds the first line that defines key or, failing that, the inline
// table around it.
func (f file) lineOf(key []string) int {
	var parser unstable.Parser
	parser.Reset(f.text)
	var table []string
	line, best := 1, 0
	for parser.NextExpression() {
		expression := parser.Expression()
		isTable := expression.Kind != unstable.KeyValue
		if isTable {
			table = nil
		}
		path, offset := slices.Clone(table), 0
		for parts := expression.Key(); parts.Next(); {
			path, offset = append(path, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
		}
		if isTable {
			table = path
		}
		if n := min(len(path), len(key)); n > best && slices.EqualFunc(path[:n], key[:n], strings.EqualFold) {
			line, best = textfile.Line(f.text, offset), n
		}
	}
	return line
}

// linesOfTables finds each [[name]].
func (f file) linesOfTables(name string) (lines []int) {
	var parser unstable.Parser
	for parser.Reset(f.text); parser.NextExpression(); {
		expression := parser.Expression()
		if key := expression.Key(); expression.Kind == unstable.ArrayTable && key.Next() && strings.EqualFold(string(key.Node().Data), name) {
			lines = append(lines, textfile.Line(f.text, int(key.Node().Raw.Offset)))
		}
	}
	return lines
}

// explain rewords the decoder's error for someone who knows no Go.
func (f file) explain(err error) error {
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		key := strict.Errors[0].Key()
		line, _ := strict.Errors[0].Position()
		return fmt.Errorf("%s:%d: unknown key %q; %s", f.path, line, strings.Join(key, "."), suggest(key))
	}
	if strings.Contains(err.Error(), errNotDuration.Error()) { // the decoder does not always wrap
		return f.errorAt(errors.New(strings.TrimPrefix(err.Error(), "toml: ")), "model_timeout")
	}
	decode, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %s", f.path, strings.TrimPrefix(err.Error(), "toml: "))
	}
	line, _ := decode.Position()
	cause := strings.TrimPrefix(decode.Error(), "toml: ")
	source := strings.Split(string(f.text), "\n")[min(line-1, bytes.Count(f.text, []byte("\n")))]
	switch mismatch := regexp.MustCompile(`^cannot (?:decode|store) .* (?:type|in an?) (\S+)$`).FindStringSubmatch(cause); {
	case mismatch != nil:
		cause = "this value must be " + describeType(mismatch[1])
	case strings.ContainsAny(source, "“”‘’"):
		cause += `; use straight quotes (")`
	case strings.Contains(source, `\`):
		cause += `; put a Windows path in single quotes, as in 'C:\Users\me'`
	case strings.ContainsRune(source, '\u00a0'):
		cause += "; replace the no-break space with an ordinary one"
	default:
		cause += `; the file must be TOML, with each key once and text in quotes, as in approval = "plan"`
	}
	return fmt.Errorf("%s:%d: %s", f.path, line, cause)
}

func describeType(goType string) string {
	switch {
	case goType == "bool":
		return "true or false, without quotes"
	case goType == "int":
		return "a whole number, without quotes"
	case goType == "float64":
		return "a number, without quotes"
	case goType == "string", strings.HasSuffix(goType, "Duration"):
		return "text in quotes"
	case strings.HasSuffix(goType, "List"), goType == "slice", goType == "[]string":
		return `a list of texts, as in ["a", "b"]`
	}
	return "a table, under a [heading] of its own"
}

// suggest says what an unknown key was probably meant to be.
func suggest(key []string) string {
	root := reflect.TypeFor[Config]()
	table := root
	for _, part := range key {
		if table.Kind() == reflect.Map {
			table = table.Elem()
			continue
		}
		if table.Kind() == reflect.Slice {
			table = table.Elem()
		}
		if table.Kind() != reflect.Struct {
			break
		}
		known := keysOf(table)
		if next, ok := known[part]; ok {
			table = next
			continue
		}
		if _, ok := keysOf(root)[part]; ok {
			return "move it above the first [table]"
		}
		names := slices.Sorted(maps.Keys(known))
		distance := func(name string) int { return levenshtein.ComputeDistance(strings.ToLower(part), name) }
		if nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= max(2, len(nearest)/3) {
			return fmt.Sprintf("did you mean %q?", nearest)
		}
		return "the keys here are " + strings.Join(names, ", ")
	}
	return "remove it"
}

func keysOf(table reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for _, f := range reflect.VisibleFields(table) {
		if key := f.Tag.Get("toml"); key != "" {
			keys[key] = f.Type
		}
	}
	return keys
}
