package server

const (
	// maxCalls stays below the stdio worker count, so that a worker is always
	// free to say "busy".
	maxCalls = 96

	maxMessageBytes = 4 << 20
	// maxMessageParts is four times what the longest plan can have. Decoded, 4 MiB
	// of one-digit numbers would take 300 MB.
	maxMessageParts = 25_000

	tooLargeMessage = "The message is over the limit of 4 MiB, or of 25,000 JSON values. Send less in one call."
)

// hasTooManyParts counts the values in a JSON text without decoding it.
func hasTooManyParts(text []byte) bool {
	parts, quoted := 0, false
	for i := 0; i < len(text) && parts <= maxMessageParts; i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			parts++
		}
	}
	return parts > maxMessageParts
}
