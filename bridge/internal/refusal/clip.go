package refusal

// Clip shortens page text for a message, and marks the cut as clip in page/dom/words.js does.
func Clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…\u2060"
	}
	return text
}
