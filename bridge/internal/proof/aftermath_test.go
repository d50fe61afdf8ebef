package proof

import (
	"net/http"
	"testing"
)

func TestAComplaintAboutAStoredRecordIsNoRefusal(t *testing.T) {
	const form = "http://h/teams/3/people/new"
	for _, test := range []struct {
		kind     Kind
		status   int
		leadsTo  string
		isStored bool
	}{
		{Fetch, http.StatusCreated, form, true},
		{Fetch, http.StatusOK, "http://h/teams/3/people/7", true},
		{Page, http.StatusFound, "http://h/teams/3/people/7/edit", true},
		{Fetch, http.StatusOK, form, false},
		{Page, http.StatusFound, form + "?error=2", false},
		{Page, http.StatusOK, "http://h/v2/people", false},
	} {
		now := Reading{URL: test.leadsTo, signs: []Sign{{signError, []string{"A tax number is required."}, true}}}
		now.Activity.requests = []Request{{
			ID: "1", Kind: test.kind, Method: http.MethodPost, URL: "http://h/people",
			step: 2, ownSite: true, writes: true, carries: []int{1}, status: test.status, fate: Done,
		}}
		if after := AftermathOf(2, Baseline{known: true, url: form}, now); !after.Answered || !after.BlamesInput || after.Succeeded != test.isStored {
			t.Errorf("%+v: got %+v", test, after)
		}
	}
}
