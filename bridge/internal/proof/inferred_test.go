package proof

import (
	"testing"
	"time"
)

func TestWhatEndsARowThatHasNoExpect(t *testing.T) {
	const save = "POST /save name=Ann+Lee; 1 200"
	for name, c := range map[string]struct {
		story   string
		effects Effects
		want    string
	}{
		"its form has gone":           {save, Effects{}, EvidenceSent},
		"its form stays":              {save, Effects{SenderStays: true, Opened: true}, ""},
		"its dialog closes":           {"", Effects{Closed: true}, EvidenceShut},
		"a dialog opens":              {"", Effects{Opened: true, SenderStays: true}, ""},
		"only its button has changed": {"", Effects{Changed: true, SenderStays: true}, ""},
		"only the focus has moved":    {"", Effects{Focus: true, SenderStays: true}, ""},
	} {
		w := Want{Step: 2, Expect: Expect{Infer: true}, Sent: true, Submits: true, HasSender: true, Last: true, EndsRow: true, Timeout: time.Second}
		now := play(t, c.story)
		now.effects = c.effects
		if v := Judge(w, Reading{}, now, time.Minute); v.Evidence != c.want || v.Verified != (c.want != "") {
			t.Errorf("%s: the evidence is %q, and the error %v", name, v.Evidence, v.Err)
		}
	}
}
