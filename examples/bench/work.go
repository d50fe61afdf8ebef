package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A chore is real work in a real application, judged by the application's data.
type chore struct {
	name, title string
	app         string
	// start is a path to which fast-browser must go first, in a call of its own.
	start string
	// plan is fast-browser's call, and moves are the same work for the peers. Both
	// are given the application's origin, and a mark that tells this run's records from the others'.
	plan  func(origin, mark string) object
	moves func(origin, mark string) []move
	// query selects what the calls must have returned if reads is set, and else the run's records, which must be want.
	query func(mark string) string
	reads bool
	want  func(mark string) []string
}

// The chores that read come first, since the others add to the lists.
var chores = []chore{
	{
		name: "bugs", title: "Gitea: list 26 bugs from two pages", app: gitea, reads: true,
		plan: func(origin, _ string) object {
			return readAll(origin+giteaIssues+"?labels=1", "Next")
		},
		moves: func(origin, _ string) []move {
			return readPages(origin+giteaIssues+"?labels=1&page=", 2, "#issue-list")
		},
		query: func(string) string {
			return "select name from issue where id in (select issue_id from issue_label where label_id = 1)"
		},
	},
	{
		name: "read", title: "Django admin: read 67 rows from three pages", app: django, reads: true,
		plan:  func(origin, _ string) object { return readAll(origin+djangoCustomers, "2") },
		moves: func(origin, _ string) []move { return readPages(origin+djangoCustomers+"?p=", 3, "#result_list") },
		query: func(string) string { return "select email from shop_customer" },
	},
	{
		name: "issue", title: "Gitea: an issue with label, milestone and assignee", app: gitea,
		plan: planIssue, moves: moveIssue,
		query: func(mark string) string {
			return `select label.name, milestone.name, user.name from issue
				join issue_label on issue_label.issue_id = issue.id join label on label.id = label_id
				join milestone on milestone.id = milestone_id
				join issue_assignees on issue_assignees.issue_id = issue.id join user on user.id = assignee_id
				where issue.name = '` + issueTitle(mark) + `'`
		},
		want: func(string) []string { return []string{"question|v2.0|reviewer"} },
	},
	{
		name: "enter", title: "Django admin: enter 50 customers", app: django,
		start: djangoCustomers + "add/", plan: planCustomers, moves: moveCustomers,
		query: func(mark string) string {
			return "select name, email from shop_customer where name like '" + mark + " %' order by id"
		},
		want: func(mark string) (rows []string) {
			for _, row := range customers(mark) {
				rows = append(rows, strings.Join(row, "|"))
			}
			return rows
		},
	},
}

const (
	giteaIssues     = "/tester/shop/issues"
	djangoCustomers = "/admin/shop/customer/"
)

func readAll(url, next string) object {
	return object{"observe": false, "steps": []object{{"action": "navigate", "value": url}, {"action": "read", "value": "table", "next": next}}}
}

func readPages(url string, pages int, list string) (moves []move) {
	for page := 1; page <= pages; page++ {
		moves = append(moves, move{verb: open, value: fmt.Sprint(url, page)}, move{verb: read, css: list})
	}
	return moves
}

func issueTitle(mark string) string { return "Totals are rounded twice " + mark }

func planIssue(origin, mark string) object {
	choose := func(menu, item string) object { return object{"action": "select", "target": menu, "value": item} }
	return object{"observe": false, "steps": []object{
		{"action": "navigate", "value": origin + giteaIssues + "/new"},
		choose("Assignees", "reviewer"), choose("Milestone", "v2.0"), choose("Labels", "question"),
		{"action": "fill", "target": "Title", "value": issueTitle(mark)},
		{"action": "click", "target": "Create Issue", "expect": object{"control": "Close Issue"}},
	}}
}

func moveIssue(origin, mark string) []move {
	moves := []move{{verb: open, value: origin + giteaIssues + "/new"}, {verb: await, css: `[name=assignee_ids] ~ .dropdown[role]`}}
	// From the bottom up, for a menu that stays open covers the one below it.
	for _, choice := range []struct{ field, menu, id, item string }{
		{"assignee_ids", "Assignees", "2", "reviewer"}, {"milestone_id", "Milestone", "2", "v2.0"}, {"label_ids", "Labels", "3", "question"},
	} {
		menu := "[name=" + choice.field + "] ~ .dropdown"
		moves = append(moves, move{verb: click, css: menu, label: choice.menu}, move{verb: click, css: menu + ` .item[data-value="` + choice.id + `"]`, label: choice.item})
	}
	title := move{verb: click, css: "#issue_title", label: "Title"}
	return append(moves, title, move{fill, title.css, title.label, issueTitle(mark)},
		move{verb: click, css: "#new-issue button.primary", label: "Create Issue"}, move{verb: see, value: "Close Issue"})
}

func customers(mark string) (rows [][]string) {
	for n := 1; n <= 50; n++ {
		rows = append(rows, []string{fmt.Sprintf("%s %02d", mark, n), fmt.Sprintf("%s.%d@example.com", mark, n)})
	}
	return rows
}

func planCustomers(_, mark string) object {
	return object{"observe": false, "rows": append([][]string{{"name", "email"}}, customers(mark)...), "steps": []object{
		{"action": "fill", "target": "Name", "value": "{{name}}"},
		{"action": "fill", "target": "Email", "value": "{{email}}"},
		{"action": "click", "target": "Save and add another", "expect": object{"text": "{{name}}"}},
	}}
}

func moveCustomers(origin, mark string) []move {
	moves := []move{{verb: open, value: origin + djangoCustomers + "add/"}}
	for _, row := range customers(mark) {
		moves = append(moves, move{fill, "#id_name", "Name:", row[0]}, move{fill, "#id_email", "Email:", row[1]},
			move{verb: click, css: "[name=_addanother]", label: "Save and add another"}, move{verb: see, value: row[0]})
	}
	return moves
}

// judge compares the application's data with what was to be done, or with what the calls returned.
func (c chore) judge(ctx context.Context, app application, mark, returned string) error {
	answer, err := app.Query(ctx, c.query(mark))
	if err != nil {
		return err
	}
	rows := strings.Split(answer, "\n")
	switch missing := slices.IndexFunc(rows, func(row string) bool { return !strings.Contains(returned, row) }); {
	case answer == "":
		return errors.New("wrong: the application has no such record")
	case c.reads && missing >= 0:
		return fmt.Errorf("wrong: %q was not returned", rows[missing])
	case !c.reads && !slices.Equal(rows, c.want(mark)):
		return fmt.Errorf("wrong: the application has %.200q", rows)
	}
	return nil
}
