//go:build apps

package apps

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fastbrowser/server/internal/rig"
)

// germanSheet is in windows-1252, as a German Excel saves CSV.
const germanSheet = "Offene Posten M\xe4rz 2027;;;;\r\n;;;;\r\n" +
	"Beleg;Kunde;Netto;F\xe4llig;Bezahlt\r\n" +
	"00417;M\xfcller & S\xf6hne;1.471,83 \x80;04.12.2026;Nein\r\n" +
	"00418;\"Wei\xdf; Partner\";1.250 \x80;23.04.2027;Ja\r\n" +
	"00419;B\xe4ckerei Ko\xdf;-50,00 \x80;01.02.2027;FALSCH\r\n" +
	"Summe;;2.671,83 \x80;;\r\n;;;;\r\n* Alle Betr\xe4ge ohne MwSt.;;;;\r\n"

func importGermanSheet(t *testing.T, s session) {
	dir := rig.ScratchDir(t)
	if err := os.WriteFile(filepath.Join(dir, "posten.csv"), []byte(germanSheet), 0o600); err != nil {
		t.Fatal(err)
	}
	server := rig.Start(t, rig.Attach(s.chrome, s.Origin), rig.Flags("--upload-dir", dir), rig.Answer(rig.Always("plan")))
	steps := []M{
		s.open("/admin/shop/invoice/add/"), fill("Reference", "{{Beleg}}"), fill("Payer", "{{Kunde}}"), fill("Net", "{{Netto}}"),
		{"action": "fill", "target": "Due", "value": "{{Fällig}}", "format": "yyyy-mm-dd"},
		{"action": "check", "target": "Paid", "value": "{{Bezahlt}}"},
		click("Save and add another", M{"text": "“{{Beleg}}” was added successfully"}),
	}
	for _, step := range steps {
		step["timeoutMs"] = 20_000
	}
	args := M{"task": "Enter the open items", "steps": steps, "rowsFile": "posten.csv"}
	if refusal := server.RunWith(args).WantFailed("invalid_request", "not_attempted").Error.Message; !strings.Contains(refusal, "März") {
		t.Errorf("the refusal does not show the line: %s", refusal)
	}
	args["encoding"] = "windows-1252"
	server.RunWith(args).WantCompleted()
	s.wantRows(t, "select reference, payer, net, due, paid from shop_invoice order by id",
		"00417|Müller & Söhne|1471.83|2026-12-04|0\n00418|Weiß; Partner|1250|2027-04-23|1\n00419|Bäckerei Koß|-50|2027-02-01|0")
	if asked := server.Asked(); len(asked) != 1 || !strings.Contains(asked[0], "1 total (line 7); 1 note (line 9)") {
		t.Errorf("asked %q", asked)
	}
}
