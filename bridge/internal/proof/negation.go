package proof

import "regexp"

// A phrase is denied by the words right around it. Only helping words may stand between, so that
// "Not started" in one cell does not deny the name in the next.
const (
	denials = `not|never|cannot|\pL+n't|(failed|unable) to|nicht|nie|pas|jamais|non|não|nao|niet|inte|ikke|ej|не|нет`
	helpers = `be|been|being|yet|get|got|have|all|fully|successfully|completely|properly|correctly|` +
		`werden|wurde|wurden|erfolgreich|été|être|encore|pu|se|ha|han|sido|pudo|foi|è|stato|stata|был|была|было|были|удалось`
)

var (
	deniedBefore = regexp.MustCompile(`(^|[^\pL\pN])(` + denials + `|no se)( (` + helpers + `))* $` +
		`|(^|[.!:] )(no|nothing|none|keine?|aucune?)( \pL+){0,2} $` +
		`|(未|不|没有|沒有|无法|無法|未能|不能)(能|成功)?$`)
	deniedAfter = regexp.MustCompile(`^ ?(失败|失敗|に失敗|(でき|され|し)(てい)?(ません|な[いか])|실패|(되|하)지 (않|못)|할 수 없)`)
)

// isDenied reports whether the folded text on either side of a phrase negates it.
func isDenied(before, after string) bool {
	const reach = 120
	return deniedBefore.MatchString(before[max(0, len(before)-reach):]) || deniedAfter.MatchString(after)
}
