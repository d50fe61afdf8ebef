package bridge

import (
	"testing"
	"time"
)

func TestACheckThatIsOldOrSpentSendsNothing(t *testing.T) {
	for name, g := range map[string]*armed{"old": {expires: time.Now().Add(-time.Millisecond)}, "spent, or never armed": {}} {
		a := &attempt{}
		if _, err := g.spend(t.Context(), a); err == nil || a.sent {
			t.Errorf("%s: got the error %v, and sent is %v", name, err, a.sent)
		}
	}
}
