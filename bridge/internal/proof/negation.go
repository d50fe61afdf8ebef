package proof

import (
	"regexp"
	"strings"
	"unicode"
)

// A phrase is denied by the words right around it. Only helping words may stand between, so that
// "Not started" in one cell does not deny the name in the next.

// denials are by language. English, and scripts that no other language shares words with, count on every page.
var denials = map[string]string{
	"":   `not|never|cannot|\pL+n't|(failed|unable) to|не|нет`,
	"de": `nicht|nie`, "fr": `pas|jamais|non`, "it": `non`, "pt": `não|nao`, "es": `no se`, "nl": `niet`, "sv": `inte|ej`, "da": `ikke|ej`, "no": `ikke`, "nb": `ikke`,
}

const helpers = `be|been|being|yet|get|got|have|all|\pL+ly|werden|wurde|wurden|erfolgreich|été|être|encore|pu|se|ha|han|sido|pudo|foi|è|stato|stata|был|была|было|были|удалось`

var (
	deniedBefore = func() map[string]*regexp.Regexp {
		patterns := map[string]*regexp.Regexp{}
		for language, words := range denials {
			patterns[language] = regexp.MustCompile(`(^|[^\pL\pN])(?P<denial>` + words + `)( (` + helpers + `))* $`)
		}
		return patterns
	}()
	noneBefore  = regexp.MustCompile(`(^|[.!:] )(no|0|nothing|none|keine?|aucune?)( \pL+){0,2} $|(未|不|没有|沒有|无法|無法|未能|不能)(能|成功)?$`)
	deniedAfter = regexp.MustCompile(`^ ?(失败|失敗|に失敗|(でき|され|し)(てい)?(ません|な[いか])|실패|(되|하)지 (않|못)|할 수 없)`)
)

// isDenied reports whether the folded text on either side of a phrase negates it. Many pages state their language
// wrongly or not at all, so another language's denial counts too, unless the line has it as a name.
func isDenied(before, after, line, pageLanguage string) bool {
	const reach = 120
	before = before[max(0, len(before)-reach):]
	pageLanguage, _, _ = strings.Cut(strings.ToLower(pageLanguage), "-")
	for language, pattern := range deniedBefore {
		match := pattern.FindStringSubmatch(before)
		if match != nil && (language == "" || language == pageLanguage || !hasAsName(line, match[pattern.SubexpIndex("denial")])) {
			return true
		}
	}
	return noneBefore.MatchString(before) || deniedAfter.MatchString(after)
}

// hasAsName reports whether the word has a capital, and follows another word that has one.
func hasAsName(line, word string) bool {
	isName := func(w []rune) bool { return len(w) > 1 && unicode.IsUpper(w[0]) && unicode.IsLower(w[len(w)-1]) }
	words := strings.Fields(line)
	for i := 1; i < len(words); i++ {
		if strings.EqualFold(words[i], word) && isName([]rune(words[i])) && isName([]rune(words[i-1])) {
			return true
		}
	}
	return false
}
