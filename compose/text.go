package compose

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxTextLength is the most that an approval question can show, in characters.
const maxTextLength = 10_000

var (
	enclosed = regexp.MustCompile(`^["“]([^"“”]*)["”]$`)
	// requestKey is the request's own framing, as JSON or as a line.
	requestKey = regexp.MustCompile(`(?im)"(task|field|instruction)"\s*:|^instruction:`)
	// blank is what a model leaves for a fact that it lacks. A Markdown link is not one.
	blank = regexp.MustCompile(`(?i)(\[(?:(?:your|insert) [^\]]+|(?:[^\]]+ )?(?:name|date))\])(?:[^(]|$)`)
)

// unquote removes quotation marks around the whole text, unless they were asked for.
func (r Request) unquote(text string) string {
	if inner := enclosed.FindStringSubmatch(text); inner != nil && !strings.Contains(strings.ToLower(r.Instruction), "quot") {
		return strings.TrimSpace(inner[1])
	}
	return text
}

// vet refuses what cannot be the text that was asked for. Whether the text is true, it cannot tell.
func (r Request) vet(text string) error {
	switch {
	case text == "":
		return errEmpty
	case utf8.RuneCountInString(text) > maxTextLength:
		return fmt.Errorf("the model wrote more than %d characters; ask for a shorter text", maxTextLength)
	case strings.ContainsFunc(text, isUntypable):
		return errors.New("the model's reply holds control characters; try again, or use another model")
	case r.isEchoedBy(text):
		return errors.New("the model repeated its prompt instead of writing the text; use a larger model, or give the text as value")
	case r.leavesBlank(text):
		return errors.New("the model left a blank in brackets to be filled in; put the missing name or date in the instruction")
	}
	return nil
}

func (r Request) isEchoedBy(text string) bool {
	prompt := []string{r.Field, r.Instruction}
	for _, example := range examples {
		prompt = append(prompt, example.text)
	}
	asksForKeys := strings.Contains(strings.ToLower(r.Instruction), "json") && !strings.Contains(text, r.Instruction)
	return requestKey.MatchString(text) && !asksForKeys || slices.ContainsFunc(prompt, func(part string) bool { return sameWords(text, part) })
}

func (r Request) leavesBlank(text string) bool {
	return slices.ContainsFunc(blank.FindAllStringSubmatch(text, -1), func(found []string) bool { return !strings.Contains(r.Instruction, found[1]) })
}

func sameWords(a, b string) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	}
	return len(words(a)) > 0 && slices.Equal(words(a), words(b))
}

func isUntypable(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t'
}
