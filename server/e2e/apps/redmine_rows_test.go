//go:build apps && redmine

package apps

import (
	"fmt"
	"strings"
	"testing"

	"fastbrowser/examples/apps"
)

func TestRedmineRows(t *testing.T) {
	signIn := []M{fill("Login", apps.User), {"action": "fill", "target": "Password", "secret": "password"}, {"action": "click", "target": "Login", "role": "button", "expect": M{"text": "Logged in as"}}}
	runTasks(t, apps.Redmine, signIn, []task{{"30 issues from a German sheet, two of them mended", importIssues}})
}

// issueSheet is in windows-1252, as a German Excel saves CSV. Its typos are an issue that is due before it begins, and one with no subject.
func issueSheet(hasTypos bool) string {
	sheet := "Thema;Beschreibung;Priorit\xe4t;Beginn;F\xe4llig;Aufwand\r\n"
	for n := 1; n <= 30; n++ {
		subject, year := fmt.Sprintf("Pr\xfcfung %02d", n), 2027
		if hasTypos && n == 7 {
			year = 2026
		} else if hasTypos && n == 19 {
			subject = ""
		}
		sheet += fmt.Sprintf("%s;\"Gr\xf6\xdfe; Ma\xdf %d\";%s;01.03.2027;%02[2]d.04.%[4]d;%[2]d,5\r\n", subject, n, []string{"Normal", "High"}[n%2], year)
	}
	return sheet
}

func importIssues(t *testing.T, s session) {
	terminal := s.terminal(t, M{"task": "Enter the issues", "encoding": "windows-1252", "locale": "de-DE", "steps": []M{
		s.open("/projects/warehouse/issues/new"), fill("Subject", "{{Thema}}"), fill("Description", "{{Beschreibung}}"),
		{"action": "select", "target": "Priority", "value": "{{Priorität}}"}, fill("Start date", "{{Beginn}}"), fill("Due date", "{{Fällig}}"),
		{"action": "fill", "target": "Estimated time", "value": "{{Aufwand}}", "format": "1234.5"},
		click("Create", M{"text": "created"}), {"action": "read", "match": "Issue #* created", "as": "Nummer"},
	}})
	wantNumbers := func(results []map[string]string, count int) {
		t.Helper()
		var want []string
		for i, row := range results {
			if row["Nummer"] != "" {
				want = append(want, fmt.Sprintf("%s|Prüfung %02d|Größe; Maß %[2]d|%[3]s|2027-03-01|2027-04-%02[2]d|%[2]d.5", row["Nummer"], i+1, row["Priorität"]))
			}
		}
		if len(want) != count {
			t.Errorf("%d rows have a number, want %d: %v", len(want), count, results)
		}
		s.wantRows(t, "select i.id, subject, description, p.name, start_date, due_date, estimated_hours from issues i join enumerations p on p.id = priority_id where i.id > 140 order by subject", strings.Join(want, "\n"))
	}

	results := terminal.run(issueSheet(true), 1)
	wantNumbers(results, 28)
	for n, reason := range map[int]string{7: "Due date must be greater than start date", 19: "Subject cannot be blank"} {
		if row := results[n-1]; row["outcome"] != "rejected" || row["reason"] != reason {
			t.Errorf("row %d is %v", n, row)
		}
	}
	wantNumbers(terminal.run(issueSheet(false), 0, "--repeats", "skip"), 30)
}
