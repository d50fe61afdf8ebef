//go:build apps

package apps

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fastbrowser/examples/apps"
	"fastbrowser/server/internal/rig"
)

var customerCount = flag.Int("customers", 200, "how many rows the sheet has")

type jobReport struct {
	Job      string
	Rows     struct{ Verified, Held, Pending int }
	HeldRows []struct{ Row int }
	Steps    []struct {
		Table struct {
			Rows     [][]string
			Complete bool
		}
	}
}

func reportOf(t *testing.T, result rig.Result) (report jobReport) {
	t.Helper()
	if err := json.Unmarshal([]byte(result.JSON), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

// writeCustomers returns the rows as the list of customers is to show them.
func writeCustomers(t *testing.T, path string) (listed [][]string) {
	var text strings.Builder
	sheet := csv.NewWriter(&text)
	sheet.Comma, sheet.UseCRLF = ';', true
	_ = sheet.WriteAll([][]string{{"\ufeffNew customers"}, {"Name", "E-mail", "Closed", "Newsletter"}})
	for n := 1; n <= *customerCount; n++ {
		name := fmt.Sprintf("Import %03d %s", n, []string{"Søn & Co", `"Lee; Ng"`, "O'Neil <b>", "{{name}}"}[n%4])
		email, closed, newsletter := fmt.Sprintf("import%d@example.com", n), n%5 == 0, n%3 == 0
		cell, icon := map[bool]string{true: "yes", false: "no"}, map[bool]string{true: "True", false: "False"}
		_ = sheet.Write([]string{name, email, cell[closed], cell[newsletter]})
		listed = append(listed, []string{name, email, "-", icon[!closed], icon[newsletter]})
	}
	sheet.Flush()
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return listed
}

func TestDjangoRows(t *testing.T) {
	signIn := []M{fill("Username", apps.User), {"action": "fill", "target": "Password", "secret": "password"}, click("Log in", M{"text": "Site administration"})}
	runTasks(t, apps.Django, signIn, []task{{"a sheet of customers, killed once and read back", importCustomers}, {"a German sheet as it was saved", importGermanSheet}, {"orders with one to five lines", importOrders}})
}

func importCustomers(t *testing.T, s session) {
	home, began := rig.ScratchDir(t), time.Now()
	want := writeCustomers(t, filepath.Join(home, "customers.csv"))
	start := func() *rig.Server {
		return rig.Start(t, rig.Attach(s.chrome, s.Origin), rig.Env(rig.CleanEnv(home)...), rig.Flags("--upload-dir", home), rig.Answer(rig.Always("plan")))
	}
	steps := []M{
		fill("Name", "{{name}}"), fill("Email", "{{e-mail}}"),
		{"action": "uncheck", "target": "Active", "if": "{{closed}}"}, {"action": "check", "target": "Newsletter", "if": "{{newsletter}}"},
		click("Save and add another", M{"text": "“{{name}}” was added successfully"}),
	}
	steps = slices.Insert(steps, 0, s.open(customers+"add/"))
	for _, step := range steps {
		step["timeoutMs"] = 20_000
	}
	args := M{"task": "Add the new customers", "steps": steps, "rowsFile": "customers.csv"}

	victim, calls := start(), 0
	go killAfter(t, s, victim, *customerCount/3)
	for next := args; ; calls++ {
		result, err := victim.Call(t.Context(), "fast_browser_run", next)
		if err != nil {
			break
		} else if result.Status != "paused" {
			t.Fatalf("the job ended before the kill:\n%s", result.Content)
		}
		next = M{"resume": reportOf(t, result).Job}
	}

	server := start()
	result := server.RunWith(args).WantFailed("job_exists", "not_attempted")
	for calls += 2; result.Status == "paused" || result.Error.Code == "job_exists"; calls++ {
		result = server.RunWith(M{"resume": reportOf(t, result).Job})
	}
	report := reportOf(t, result.WantCompleted())
	t.Logf("%+v in %v, %d calls and %d questions", report.Rows, time.Since(began).Round(time.Second), calls, len(victim.Asked())+len(server.Asked()))
	t.Logf("the last row: %+v", result.Steps)
	if report.Rows.Held > 1 || report.Rows.Verified+report.Rows.Held != len(want) || len(victim.Asked()) != 1 || len(server.Asked()) != 1 {
		t.Errorf("want at most one held row, and one question from each server:\n%s", result.Content)
	}

	// A person's check of the held row.
	for _, held := range report.HeldRows {
		if found, _ := s.Query(t.Context(), fmt.Sprintf("select count(*) from shop_customer where email = 'import%d@example.com'", held.Row)); found == "0" {
			want = slices.Delete(want, held.Row-1, held.Row)
		}
	}
	s.wantRows(t, "select count(*), count(distinct email) from shop_customer where id > 67", fmt.Sprintf("%d|%[1]d", len(want)))
	wantListed(t, s, server, want)
}

func killAfter(t *testing.T, s session, victim *rig.Server, rows int) {
	for t.Context().Err() == nil {
		count, _ := s.Query(t.Context(), "select count(*) from shop_customer where id > 67")
		if n, _ := strconv.Atoi(count); n >= rows {
			_ = victim.Process.Kill()
			return
		}
		time.Sleep(2 * time.Second) // each query starts a process
	}
}

func wantListed(t *testing.T, s session, server *rig.Server, want [][]string) {
	read := M{"action": "read", "value": "table", "next": "2", "timeoutMs": 20_000}
	table := reportOf(t, server.Run(s.open(customers+"?q=import"), read).WantCompleted()).Steps[1].Table
	for i, row := range table.Rows {
		table.Rows[i] = row[max(0, len(row)-len(want[0])):] // without the box that selects it
	}
	if diff := cmp.Diff(want, table.Rows); diff != "" || !table.Complete {
		t.Errorf("complete: %t (-sheet +list):\n%s", table.Complete, diff)
	}
}
