//go:build apps

package apps

import (
	"strings"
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
		{"read every page of bugs", readBugs},
		{"picks without the markup", picksSurviveStripping(apps.GiteaRepo+"/issues", apps.GiteaRepo+"/labels", apps.GiteaRepo+"/milestones",
			apps.GiteaRepo+"/branches", apps.GiteaRepo+"/settings", "/user/settings", "/repo/create")},
		{"filter issues", filterIssues},
		{"profile menu", editProfile},
		{"issue with label, milestone and assignee", fileIssue},
		{"pull request with a line comment, merged", mergePullRequest},
		{"card to an empty column", moveCard},
	})
}

// built waits for Gitea's scripts, which load after the page and give this link its name.
func built() M { return M{"action": "wait", "expect": M{"control": "Notifications"}} }

func commitToNewRepository(t *testing.T, s session) {
	const text = "Boil the water.\nWarm the pot — twice."
	s.do(
		s.open("/repo/create"), built(),
		fill("Repository Name", "recipes"),
		fill("Description", "What we cook"),
		M{"action": "check", "target": "Initialize Repository (Adds .gitignore, License and README)"},
		click("Create Repository", M{"url": "/tester/recipes"}),
	)
	s.do(
		built(),
		click("Add File", M{"control": "New File"}),
		click("New File", M{"url": "/tester/recipes/_new/"}),
		fill("Name your file…", "tea.txt"),
		fill("Editor content", text),
		click("Commit Changes", M{"url": "/tester/recipes/src/branch/main/tea.txt"}),
	)
	s.wantRows(t, "select owner_name, description from repository where name = 'recipes'", "tester|What we cook")
	if got, err := apps.GiteaAPI(t.Context(), s.App, "GET", "/repos/tester/recipes/raw/tea.txt", nil); err != nil || got != text {
		t.Errorf("the committed file holds %q, %v", got, err)
	}
}

// The filters are unlabelled menus side by side, so each could be taken for its neighbour.
func filterIssues(t *testing.T, s session) {
	s.do(
		s.open(apps.GiteaRepo+"/issues"), built(),
		click("Type", M{"control": "Assigned to you"}),
		click("Assigned to you", M{"url": "type=assigned"}), built(),
		click("Label", M{"text": "All labels"}),
		M{"action": "click", "target": "bug", "role": "option", "expect": M{"url": "labels=1"}},
	)
	listed := s.Observe(M{"view": "text"}).Text
	rows, err := s.Query(t.Context(), `select name, id in (select issue_id from issue_assignees where assignee_id = 1)
		and id in (select issue_id from issue_label where label_id = 1) from issue`)
	if err != nil {
		t.Fatal(err)
	}
	for row := range strings.SplitSeq(rows, "\n") {
		if title, fits, _ := strings.Cut(row, "|"); strings.Contains(listed, title) != (fits == "1") {
			t.Errorf("%q fits the filters: %s. The list is:\n%s", title, fits, listed)
		}
	}
}

// The menu gains a tooltip when the pointer reaches it.
func editProfile(t *testing.T, s session) {
	s.do(
		s.open("/"), built(),
		click("Profile and Settings…", M{"control": "Sign Out"}),
		click("Settings", M{"url": "/user/settings"}), built(),
		fill("Full Name", "Test Account"),
		click("Update Profile", M{"text": "Your profile has been updated"}),
	)
	s.wantRows(t, "select full_name from user where name = 'tester'", "Test Account")
}

func fileIssue(t *testing.T, s session) {
	s.do(
		s.open(apps.GiteaRepo+"/issues/new"), built(),
		fill("Title", "Totals are rounded twice"),
		fill("Leave a comment", "Seen with three mugs."),
		M{"action": "select", "target": "Labels", "value": "question"},
		M{"action": "select", "target": "Milestone", "value": "v2.0"},
		M{"action": "select", "target": "Assignees", "value": "reviewer"},
		click("Create Issue", M{"control": "Close Issue"}),
	)
	s.wantRows(t, `select issue.content, label.name, milestone.name, user.name from issue
		join issue_label on issue_label.issue_id = issue.id join label on label.id = label_id
		join milestone on milestone.id = milestone_id
		join issue_assignees on issue_assignees.issue_id = issue.id join user on user.id = assignee_id
		where issue.name = 'Totals are rounded twice'`, "Seen with three mugs.|question|v2.0|reviewer")
}

// A step with no expect is proven by the next one's control. The line's button shows only under the pointer.
func mergePullRequest(t *testing.T, s session) {
	s.do(
		s.open(apps.GiteaRepo+"/compare/main...add-pricing"), built(),
		M{"action": "click", "target": "New Pull Request"},
		fill("Title", "Price the range"),
		click("Create Pull Request", M{"url": "/pulls/"}),
		click("Files Changed", M{"url": "/files"}), built(),
	)
	s.do(
		M{"action": "click", "target": "Add line comment", "within": "Teapot 30"},
		fill("Leave a comment", "Was this not 28?"),
		click("Add single comment", M{"text": "Was this not 28?"}),
		click("Conversation", M{"control": "Create merge commit"}),
		click("Create merge commit", M{"control": "Cancel"}),
		click("Create merge commit", M{"text": "successfully merged"}),
	)
	s.wantRows(t, `select has_merged, tree_path, line, comment.content from pull_request
		join issue on issue.id = pull_request.issue_id join comment on comment.issue_id = issue.id
		where issue.name = 'Price the range' and line != 0`, "1|pricing.txt|2|Was this not 28?")
}
