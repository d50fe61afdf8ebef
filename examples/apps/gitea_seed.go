//go:build unix

package apps

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
)

// GiteaRepo is the path of the seeded repository. It has:
//
//   - the labels bug, feature and question, and the milestones v1.0 and v2.0;
//   - the collaborators reviewer and designer;
//   - 26 bugs, which take two pages, and then 4 features. Every fifth issue is assigned to [User];
//   - the branch add-pricing, one file ahead of main;
//   - the project Roadmap, with issues 1 to 3 in its first column and the others empty.
const GiteaRepo = "/" + User + "/shop"

type object = map[string]any

func seedGitea(ctx context.Context, a *App) (err error) {
	call := func(method, path string, body object) {
		if err == nil {
			_, err = GiteaAPI(ctx, a, method, path, body)
		}
	}
	const repo = "/repos" + GiteaRepo
	call("POST", "/user/repos", object{"name": "shop", "auto_init": true, "readme": "Default", "default_branch": "main"})
	for _, name := range []string{"reviewer", "designer"} {
		call("POST", "/admin/users", object{"username": name, "email": name + "@example.com", "password": Password, "must_change_password": false})
		call("PUT", repo+"/collaborators/"+name, object{"permission": "write"})
	}
	for _, label := range [][2]string{{"bug", "#cc2222"}, {"feature", "#2277cc"}, {"question", "#aa55bb"}} {
		call("POST", repo+"/labels", object{"name": label[0], "color": label[1]})
	}
	for _, title := range []string{"v1.0", "v2.0"} {
		call("POST", repo+"/milestones", object{"title": title})
	}
	for _, issue := range giteaIssues() {
		call("POST", repo+"/issues", issue)
	}
	call("POST", repo+"/contents/pricing.txt", object{
		"branch": "main", "new_branch": "add-pricing", "message": "Add the price list",
		"content": []byte("Mug 12\nTeapot 30\nKettle 49\n"),
	})
	if err != nil {
		return err
	}
	return seedBoard(ctx, a)
}

func giteaIssues() (issues []object) {
	const bug, feature = 1, 2 // the labels' ids
	add := func(title string, label int) {
		issue := object{"title": title, "labels": []int{label}}
		if (len(issues)+1)%5 == 0 {
			issue["assignees"] = []string{User}
		}
		issues = append(issues, issue)
	}
	for part := range strings.FieldsSeq("Cart Checkout Search Catalogue Wishlist Invoice Receipt Profile Basket Gallery Newsletter Voucher Map") {
		add(part+" is slow to load", bug)
		add(part+" overflows on a phone", bug)
	}
	for _, title := range []string{"Offer gift wrapping", "Export orders", "Add a dark theme", "Remember the last address"} {
		add(title, feature)
	}
	return issues
}

var csrfToken = regexp.MustCompile(`csrfToken: '([^']+)'`)

// seedBoard posts Gitea's own forms, since its API has no projects.
func seedBoard(ctx context.Context, a *App) error {
	jar, err := cookiejar.New(nil)
	if err != nil {
		return err
	}
	client := &http.Client{Jar: jar}
	var token string
	for _, form := range []struct {
		path   string
		values url.Values
	}{
		{"/user/login", url.Values{"user_name": {User}, "password": {Password}}},
		{GiteaRepo + "/projects/new", url.Values{"title": {"Roadmap"}, "template_type": {"1"}}},
		{GiteaRepo + "/issues/projects", url.Values{"id": {"1"}, "issue_ids": {"1,2,3"}}},
	} {
		form.values.Set("_csrf", token)
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.Origin+form.path, strings.NewReader(form.values.Encode()))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		page, err := send(client, request)
		if err != nil {
			return err
		}
		if match := csrfToken.FindStringSubmatch(page); match != nil {
			token = match[1]
		}
	}
	// A refused form is answered with a page too.
	cards, err := a.Query(ctx, "select count(*) from project_issue where project_id = 1")
	if err == nil && cards != "3" {
		err = fmt.Errorf("the board has %s cards, not 3", cards)
	}
	return err
}
