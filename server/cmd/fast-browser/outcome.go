package main

import (
	"encoding/json"
	"strings"
)

// An outcome is a tool's result as any client sees it, as far as the commands
// here need it.
type outcome struct {
	Status        string
	MutationState string
	Appeared      string
	Job           string
	Rows          struct{ Total, Verified, Held, Pending int }
	Error         struct{ Code, Message string }
	Controls      []control
	Steps         []struct {
		Status     string
		Control    control
		SelectedBy string
		Evidence   string
		Table      struct {
			Columns []string
			Rows    [][]string
		}
		Ms map[string]float64
	}
}

type control struct{ Role, Name string }

func outcomeOf(structured any) (o outcome, err error) {
	encoded, err := json.Marshal(structured)
	if err != nil {
		return o, err
	}
	err = json.Unmarshal(encoded, &o)
	return o, err
}

// exitCode puts first what a script most needs to know: whether it may retry.
func (o outcome) exitCode() int {
	switch {
	case o.MutationState == "unverified", o.Rows.Held > 0:
		return exitUnverified
	case o.Status == "completed":
		return 0
	case strings.HasPrefix(o.Error.Code, "approval_"), o.Error.Code == "policy_denied":
		return exitUnapproved
	case o.Error.Code == "invalid_request" && o.MutationState == "not_attempted":
		return exitUsage
	}
	return exitFailed
}
