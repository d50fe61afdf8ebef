package systemone

import (
	"math"
	"strings"
	"testing"
)

var questions = map[string]Question{
	"which": Choice("Which?", map[string]string{"a": "A", "b": "B", "none": "Neither"}),
	"fits":  YesNo("Any?"),
}

const goodReply = `{"model":"jev-1.14.0","provider":"TypeSafe","usage":{"input_tokens":487,"output_tokens":58,"cost":0.1},"answers":{
	"which":{"type":"choice","choice":"a","confidence":0.61,"probabilities":{"b":0.14,"none":0.12,"a":0.74}},
	"fits":{"type":"noul","noul":0.65}}}`

// edits turn goodReply into others, each with the complaint that it must draw.
var edits = []struct{ old, new, complaint string }{
	{`0.74`, `0.73`, ""}, // rounding
	{`"b":0.14,"none":0.12,"a":0.74`, `"b":0.5,"none":0.01,"a":0.49`, ""},
	{`487`, `null`, ""},
	{`"choice":"a"`, `"choice":"b"`, "not the likeliest"},
	{`"choice":"a"`, `"choice":"ECHO"`, "not offered"},
	{`"choice":"a",`, ``, "not offered"},
	{`0.74`, `0.99`, "add up"},
	{`0.74`, `0.5`, "add up"},
	{`0.14`, `null`, "missing"},
	{`0.14`, `-0.14`, "out of range"},
	{`"b":0.14`, `"ECHO":0.14`, "missing"},
	{`"b":0.14`, `"b":0.14,"ECHO":0`, "not those of the options"},
	{`"probabilities"`, `"other"`, "not those of the options"},
	{`0.65`, `1.01`, "out of range"},
	{`,"noul":0.65`, ``, "missing"},
	{`"fits"`, `"other"`, "unanswered"},
	{`"type":"choice"`, `"type":"noul"`, "unanswered"},
	{`0.74`, `"ECHO"`, "not a System One response"},
	{goodReply, `{"error":{"message":"ECHO"}}`, "unanswered"},
	{goodReply, `<html>ECHO`, "not a System One response"},
}

func TestParseReply(t *testing.T) {
	for _, e := range edits {
		_, err := parseReply([]byte(strings.Replace(goodReply, e.old, e.new, 1)), questions)
		if (err == nil) != (e.complaint == "") || err != nil && (!strings.Contains(err.Error(), e.complaint) || strings.Contains(err.Error(), "ECHO")) {
			t.Errorf("with %s: error = %v, want %q", e.new, err, e.complaint)
		}
	}
}

func FuzzParseReply(f *testing.F) {
	for _, e := range edits {
		f.Add(strings.Replace(goodReply, e.old, e.new, 1))
	}
	f.Fuzz(func(t *testing.T, body string) {
		reply, err := parseReply([]byte(body), questions)
		if err != nil {
			if strings.Contains(err.Error(), "ECHO") {
				t.Fatalf("the error repeats the body: %v", err)
			}
			return
		}
		which, fits := reply.Answers["which"], reply.Answers["fits"].Yes
		p := which.Probabilities
		chosen, offered := p[which.Choice]
		if !offered || len(p) != 3 || min(p["a"], p["b"], p["none"], fits) < 0 || fits > 1 ||
			math.Abs(p["a"]+p["b"]+p["none"]-1) > 0.021 || max(p["a"], p["b"], p["none"])-chosen > Rounding {
			t.Fatalf("accepted %+v", reply)
		}
	})
}
