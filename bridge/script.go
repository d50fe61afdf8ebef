package bridge

import (
	"embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed page/*.js
var pageFiles embed.FS

func pageFile(name string) string {
	source, err := pageFiles.ReadFile("page/" + name)
	if err != nil {
		panic(err) // a misspelt import, which any browser test finds
	}
	return string(source)
}

// pageScript is page/api.js and all that it imports, as one expression that
// installs it and yields the document. The files are ES modules so that they
// can be linted and type-checked; joined, they share one scope.
var pageScript = sync.OnceValue(func() string {
	imports := regexp.MustCompile(`(?m)^import [^;]*'\./([a-z]+\.js)';\n`)
	noise := regexp.MustCompile(`(?m)^export |^ *(//|/\*\*.*\*/$| \* |/\*\*$| \*/$).*\n`)
	var joined strings.Builder
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		source := pageFile(name)
		for _, match := range imports.FindAllStringSubmatch(source, -1) {
			add(match[1])
		}
		joined.WriteString(noise.ReplaceAllString(imports.ReplaceAllString(source, ""), ""))
	}
	add("api.js")
	// In a strict block, two files that declare one name are a syntax error.
	return "'use strict';" + pageFile("early.js") + "if (!globalThis.bridge) {\n" + joined.String() + "globalThis.bridge = call }\ndocument"
})
