//go:build apps

package apps

import (
	"testing"

	"fastbrowser/examples/apps"
)

func TestGitea(t *testing.T) {
	runTasks(t, apps.Gitea, []M{
		fill("Username or Email Address", apps.User),
		{"action": "fill", "target": "Password", "secret": "password"},
		{"action": "click", "target": "Sign In", "role": "button", "expect": M{"control": "Pull Requests"}},
	}, []task{
		{"create a repository and commit a file", commitToNewRepository},
	})
}

// openBuilt opens a page and waits for Gitea's scripts, which load after it and give this link its name.
func openBuilt(s session, path string) {
	s.do(s.open(path), M{"action": "wait", "expect": M{"control": "Notifications"}})
}

func commitToNewRepository(t *testing.T, s session) {
	const text = "Boil the water.\nWarm the pot — twice."
	openBuilt(s, "/repo/create")
	s.do(
		fill("Repository Name", "recipes"),
		fill("Description", "What we cook"),
		M{"action": "check", "target": "Initialize Repository (Adds .gitignore, License and README)"},
		click("Create Repository", M{"url": "/tester/recipes"}),
	)
	s.do(
		s.open("/tester/recipes/_new/main/"),
		fill("Name your file…", "tea.txt"),
		fill("Editor content", text),
		click("Commit Changes", M{"url": "/tester/recipes/src/branch/main/tea.txt"}),
	)
	s.wantRows(t, "select owner_name, description from repository where name = 'recipes'", "tester|What we cook")
	if got, err := apps.GiteaAPI(t.Context(), s.App, "GET", "/repos/tester/recipes/raw/tea.txt", nil); err != nil || got != text {
		t.Errorf("the committed file holds %q, %v", got, err)
	}
}
