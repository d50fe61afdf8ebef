package bridge

import (
	"embed"
	"strings"
	"sync"
)

//go:embed page/*.js
var pageFiles embed.FS

// pageScript runs in every new document. It is page/early.js, and a function
// that installs page/api.js with all that it imports and yields the document.
// The files are ES modules so that they can be linted and type-checked; joined,
// they share one scope, in which two files that declare one name are a syntax error.
var pageScript = sync.OnceValue(func() string {
	var joined strings.Builder
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		code, imports := readModule(name)
		for _, imported := range imports {
			add(imported)
		}
		joined.WriteString(code)
	}
	add("api.js")
	early, _ := readModule("early.js")
	return "'use strict';" + early + "globalThis.install ??= () => { if (!globalThis.bridge) {\n" + joined.String() + "globalThis.bridge = call }\nreturn document };"
})

// readModule returns a file's code without its comments, imports and exports. It relies on the formatter's layout.
func readModule(name string) (code string, imports []string) {
	source, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		panic(err) // a misspelt import, which any browser test finds
	}
	var kept strings.Builder
	importing := false
	for line := range strings.Lines(string(source)) {
		line = strings.TrimLeft(line, " ")
		comment := strings.HasPrefix(line, "//") || strings.HasPrefix(line, "*") || line == "/**\n" ||
			strings.HasPrefix(line, "/**") && strings.HasSuffix(line, "*/\n")
		if importing = importing || strings.HasPrefix(line, "import "); importing {
			if _, file, found := strings.Cut(line, "from './"); found {
				imports, importing = append(imports, strings.TrimSuffix(file, "';\n")), false
			}
		} else if !comment {
			kept.WriteString(strings.TrimPrefix(line, "export "))
		}
	}
	return kept.String(), imports
}
