package cell

import (
	"regexp"
	"slices"
	"strings"
)

// The words are English, German, French, Spanish, Portuguese, Italian, Dutch, Russian, Japanese and Chinese.
var (
	yeses = strings.Fields("yes y true t on x ✓ ✔ ☑ ☒ ✅ checked ja j wahr oui vrai sí si s verdadero sim verdadeiro sì vero waar да д истина はい ○ 〇 有 あり 真 是 对")
	noes  = strings.Fields("no n false f off - — ☐ unchecked nein falsch non faux falso não nao nee onwaar нет н ложь いいえ 無 なし 偽 否 不是 不 假 无")

	months = [12]string{
		"january 一月 januar jänner janvier enero janeiro gennaio januari январь января",
		"february 二月 februar février fevrier febrero fevereiro febbraio februari февраль февраля",
		"march 三月 märz maerz mrz mars marzo março maart mrt март марта",
		"april 四月 avril abril aprile апрель апреля",
		"may 五月 mai mayo maio maggio mei май мая",
		"june 六月 juni juin junio junho giugno июнь июня",
		"july 七月 juli juillet julio julho luglio июль июля",
		"august 八月 août aout agosto augustus август августа",
		"september 九月 septembre septiembre setembro settembre сентябрь сентября",
		"october 十月 oktober octobre octubre outubro ottobre октябрь октября",
		"november 十一月 novembre noviembre novembro ноябрь ноября",
		"december 十二月 dezember décembre decembre diciembre dezembro dicembre декабрь декабря",
	}
	weekdays = strings.Fields(`monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag sonntag
		lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo segunda terça quarta quinta sexta
		lunedì martedì mercoledì giovedì venerdì sabato domenica maandag dinsdag woensdag donderdag vrijdag zaterdag zondag`)
	fillers    = strings.Fields("st nd rd th of the at den um er le à de del feira o г года")
	dateTokens = regexp.MustCompile(`\pL+|\d+|[^\s,./-]`)
)

// YesOrNo reads a cell that decides something. A blank is no. The sign × is neither: it is a tick in Europe and a no in Japan.
func YesOrNo(text string) (yes, known bool) {
	word := strings.TrimSuffix(strings.ToLower(plain(text)), ".")
	if parts := oneOrZero.FindStringSubmatch(word); parts != nil {
		return parts[1] == "1", true
	}
	yes = slices.Contains(yeses, word)
	return yes, yes || word == "" || slices.Contains(noes, word)
}

var oneOrZero = regexp.MustCompile(`^([01])([.,]00?)?$`)

// monthNamed takes a name or its first three letters or more, and is 0 for any other word.
func monthNamed(word string) (month int) {
	for i, names := range months {
		if (len([]rune(word)) >= 3 || strings.HasSuffix(word, "月")) && strings.Contains(" "+names, " "+word) {
			if month != 0 {
				return 0
			}
			month = i + 1
		}
	}
	return month
}

// readWordedDate reads a date whose month has a name.
func readWordedDate(text string) (Moment, bool) {
	tokens := dateTokens.FindAllString(text, -1)
	var numbers []string
	month := 0
	for i, token := range tokens {
		isWeekday := i == 0 && len(token) > 1 && slices.ContainsFunc(weekdays, func(day string) bool { return strings.HasPrefix(day, token) })
		switch named := monthNamed(token); {
		case token[0] >= '0' && token[0] <= '9':
			numbers = append(numbers, token)
		case isWeekday && slices.ContainsFunc(tokens[1:], func(later string) bool { return monthNamed(later) != 0 }):
		case named != 0 && month == 0:
			month = named
		case !slices.Contains(fillers, token):
			return Moment{}, false
		}
	}
	switch {
	case len(numbers) == 1 && len(numbers[0]) == 4:
		return dateOf(atoi(numbers[0]), month, "")
	case len(numbers) != 2:
		return Moment{}, false
	case len(numbers[0]) == 4:
		return dateOf(atoi(numbers[0]), month, numbers[1])
	}
	return dateOf(wholeYear(numbers[1]), month, numbers[0])
}
