package secret

import (
	"fmt"
	"testing"
	"time"
)

func TestACodeIsFreshAndLasts(t *testing.T) {
	s := Secret{Code: func(at time.Time) string { return fmt.Sprint("code ", at.Unix()/30) }}
	set := new(Vault).Open()
	set.Hide("code 2")
	for now, want := range map[int64]int64{5: 5, 29: 30, 59: 90, 61: 90} {
		if got := set.NextCodeAt(s, time.Unix(now, 0)).Unix(); got != want {
			t.Errorf("at %d: got %d, want %d", now, got, want)
		}
	}
}
