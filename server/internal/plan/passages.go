package plan

import (
	"slices"
	"strings"
)

const longestLine = 800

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
