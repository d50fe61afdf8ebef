package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fastbrowser/bridge"
	"fastbrowser/server/internal/result"
	"fastbrowser/server/internal/secret"
)

func TestContentComesInPartsThatJoin(t *testing.T) {
	text := &content{passages: []string{"one\n", "two\n", "three\n"}}
	table := &content{table: &result.Table{Rows: [][]string{{"one"}, {"two"}, {"three"}}}}
	for _, test := range []struct {
		content *content
		room    int
		want    []string
	}{
		{text, 100, []string{"one\ntwo\nthree"}},
		{text, 14, []string{"one\ntwo\n", "three"}},
		{text, 0, []string{"one\n", "two\n", "three"}},
		{table, 1000, []string{"[[one] [two] [three]] true"}},
		{table, 0, []string{"[[one]] false", "[[two]] false", "[[three]] true"}},
		{&content{table: &result.Table{}}, 0, []string{"[] true"}},
	} {
		var got []string
		for start := 0; start > 0 || got == nil; {
			part, rows, next := test.content.part(start, test.room)
			if rows != nil {
				part = fmt.Sprint(rows.Rows, rows.Complete)
			}
			got, start = append(got, part), next
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("in %d: got %q, want %q", test.room, got, test.want)
		}
	}
}

func TestRowsAreRedactedBeforeTheyAreSearched(t *testing.T) {
	vault := &secret.Vault{Read: func() []secret.Secret { return []secret.Secret{{Name: "key", Value: "hunter2"}} }}
	for find, want := range map[string]string{"": "[[Ann [secret] ] [Bo x y]]", "ann": "[[Ann [secret] ]]", "hunt": "[]"} {
		rows := &Rows{secrets: vault.Open(), words: strings.Fields(find)}
		err := rows.Add([][]string{{"Ann", "hunter2"}, {"Bo", "x", "y"}})
		table := rows.content(&bridge.Table{Columns: make([]string, 3)}, nil).table
		if got := fmt.Sprint(table.Rows); err != nil || got != want || table.Columns[2] != "Column 3" {
			t.Errorf("find %q gives %+v, %v", find, table, err)
		}
	}
}
