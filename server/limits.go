package server

import "bytes"

const (
	// maxCalls stays below the stdio worker count, so that a worker is always
	// free to say "busy".
	maxCalls = 96

	maxMessageBytes = 4 << 20
	// maxMessageParts is four times what the longest plan can have. Decoded, 4 MiB
	// of one-digit numbers would take 300 MB.
	maxMessageParts = 25_000

	// cellsToAPart lets a message have 10,000 rows of 14 cells: the values of a list inside a list count for less.
	cellsToAPart = 10

	tooLargeMessage = "The message is over the limit of 4 MiB, or of 25,000 JSON values, where ten cells of rows count as one. Send less in one call, or give rows as rowsFile."
)

// hasTooManyParts counts the values in a JSON text without decoding it.
func hasTooManyParts(text []byte) bool {
	const most = maxMessageParts * cellsToAPart
	weight, quoted := 0, false
	var open []byte
	for i := 0; i < len(text) && weight <= most; i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[' || c == '{':
			open, weight = append(open, c), weight+cellsToAPart
		case c == ']' || c == '}':
			open = open[:max(0, len(open)-1)]
		case c == ',' && (bytes.HasSuffix(open, []byte("[[")) || text[max(0, i-1)] == ']' && bytes.HasSuffix(open, []byte("["))):
			weight++
		case c == ',':
			weight += cellsToAPart
		}
	}
	return weight > most
}
