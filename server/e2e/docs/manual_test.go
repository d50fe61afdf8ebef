package docs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

// A page is one Markdown file of the manual.
type page struct {
	path   string // from the root
	prose  string // all but the blocks
	blocks []block
}

// A block is a fenced example. Its fence gives the language and then the kind.
type block struct {
	place          string
	language, kind string
	text           string
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*) ?(\\w*)\n(.*?)^```$")

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readPage(t *testing.T, path string) page {
	t.Helper()
	text := readFile(t, root, path)
	p := page{path: path, prose: fenced.ReplaceAllString(text, "")}
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		place := fmt.Sprintf("%s:%d", filepath.Base(path), 1+strings.Count(text[:at[0]], "\n"))
		p.blocks = append(p.blocks, block{place, text[at[2]:at[3]], text[at[4]:at[5]], text[at[6]:at[7]]})
	}
	return p
}

func manual(t *testing.T) []page {
	t.Helper()
	pages := []page{readPage(t, "README.md")}
	paths, _ := filepath.Glob(root + "/docs/*.md")
	for _, path := range paths {
		pages = append(pages, readPage(t, "docs/"+filepath.Base(path)))
	}
	return pages
}

// blocksWhere fails if there is none, so that a changed fence cannot empty a test.
func blocksWhere(t *testing.T, test func(block) bool) (blocks []block) {
	t.Helper()
	for _, p := range manual(t) {
		for _, b := range p.blocks {
			if test(b) {
				blocks = append(blocks, b)
			}
		}
	}
	if len(blocks) == 0 {
		t.Fatal("the manual has no such example")
	}
	return blocks
}

// captures returns what the pattern's first group matches, each time.
func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func (p page) anchors() (anchors []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range captures(`(?m)^#+ (.*)`, p.prose) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-"))
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, p := range manual(t) {
		for _, link := range captures(`\]\(([^):]+)\)`, p.prose) {
			file, anchor, _ := strings.Cut(link, "#")
			target := p.path
			if file != "" {
				target = filepath.Join(filepath.Dir(p.path), file)
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", p.path, link)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
				t.Errorf("%s links to %s, which has no such heading", p.path, link)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	pages := manual(t)
	for _, p := range pages[1:] {
		if !strings.Contains(pages[0].prose, "]("+p.path+") |") {
			t.Errorf("the README's table leaves out %s", p.path)
		}
	}
}

func TestMakeTargetsExist(t *testing.T) {
	targets := captures(`(?m)^([\w-]+):`, readFile(t, root, "Makefile"))
	for _, p := range manual(t) {
		for _, target := range captures("(?m)(?:^|`)make ([\\w-]+)(?:`|$| +[#A-Z])", readFile(t, root, p.path)) {
			if !slices.Contains(targets, target) {
				t.Errorf("%s says make %s, which the Makefile lacks", p.path, target)
			}
		}
	}
}
