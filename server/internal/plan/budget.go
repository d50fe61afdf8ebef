package plan

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf16"
)

const (
	// budget is the most characters in an observation, in either form.
	budget        = 12_000
	longestDigest = 2_000
	longestLine   = 800
	// reserve is kept for what is added last: the status, the cursor and word of an interrupted run.
	reserve = 300
)

// length counts as JavaScript does, which is never fewer than the characters.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func jsonLength(value any) int {
	encoded, _ := json.Marshal(value) // plain data
	return length(string(encoded))
}

// roomIn returns how much content fits, having cut the rest down if it took more than half.
func roomIn(o *Observation) int {
	used := func() int { return max(jsonLength(o), length(o.text())) + reserve }
	for limit := 1000; used() > budget/2 && limit > 20; limit /= 2 {
		o.Text, o.URL, o.Title = clip(o.Text, limit), clip(o.URL, limit), clip(o.Title, limit)
		if o.Dialog != nil {
			o.Dialog = new(clip(*o.Dialog, limit))
		}
		for i, tab := range o.Tabs {
			o.Tabs[i].URL, o.Tabs[i].Title = clip(tab.URL, limit), clip(tab.Title, limit)
		}
	}
	return budget - used()
}

// passages keeps the lines that have all the words, each under its heading, and splits the long ones.
func passages(lines []string, find string) []string {
	words := strings.Fields(strings.ToLower(find))
	var kept []string
	heading, underMatch := "", false
	for _, line := range lines {
		lower := strings.ToLower(line)
		matches := !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(lower, word) })
		if strings.HasPrefix(line, "#") {
			// A matching heading brings its first line along.
			if heading, underMatch = line, matches; !matches {
				continue
			}
			heading = ""
		} else if !matches && !underMatch {
			continue
		} else if underMatch = false; heading != "" {
			kept, heading = append(kept, clip(heading, longestLine)), ""
		}
		kept = append(kept, wrap(line)...)
	}
	return kept
}

func wrap(line string) (parts []string) {
	runes := []rune(line)
	for len(runes) > longestLine {
		cut := longestLine
		for cut > longestLine/2 && runes[cut] != ' ' {
			cut--
		}
		parts, runes = append(parts, string(runes[:cut])), runes[cut:]
	}
	return append(parts, string(runes))
}
