package server

import (
	"regexp"
	"strings"
)

// Off says what this server was started without. The tools' words then leave it out. Its arguments stay in the
// schemas, marked as off: a client that checks its calls would otherwise keep back the refusal that names the flag.
type Off struct{ Screenshots, Uploads, Downloads, Window bool }

var handoverLine = regexp.MustCompile(`(?m)^- handover.*\n`)

func (off Off) description(text string) string {
	if off.Uploads {
		text = strings.Replace(text, " upload (files),", "", 1)
	}
	if off.Window {
		text = handoverLine.ReplaceAllString(text, "")
	}
	return text
}

func (off Off) schema(text string) string {
	var members []string
	if off.Screenshots {
		members = append(members, "labels")
		text = strings.Replace(text, `"enum":["controls","text","table","screenshot"],"description":"Default controls."`, `"description":"controls (default), text or table."`, 1)
	}
	if off.Uploads {
		members = append(members, "rowsFile", "sheet", "encoding")
	}
	if off.Downloads {
		members = append(members, "file", "download")
	}
	for _, name := range members {
		text = regexp.MustCompile(`(?m)^("`+name+`":\{"type":"\w+","description":)"(?:[^"\\]|\\.)*"`).ReplaceAllString(text, `$1"Off."`)
	}
	return text
}
