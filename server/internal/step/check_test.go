package step

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"fastbrowser/bridge"

	gocmp "github.com/google/go-cmp/cmp"
)

func TestCheckFillsInWhatWasLeftOut(t *testing.T) {
	usual := func(a bridge.Action) bridge.Action { a.Timeout, a.EndWhenIdle = 5*time.Second, true; return a }
	for steps, want := range map[string]bridge.Action{
		`{"action":"select","target":"Size","value":"M"}`: usual(bridge.Action{Name: "select", Values: []string{"M"}}),
		`{"action":"read"}`:               usual(bridge.Action{Name: "wait", Text: "text"}),
		`{"action":"read","next":"Next"}`: usual(bridge.Action{Name: "wait", Text: "table"}),
		`{"action":"hover","target":"A","place":" Bottom right","timeoutMs":40}`:                             {Name: "hover", Place: "bottom-right", Timeout: 40 * time.Millisecond},
		`{"action":"click","target":"Menu"},{"action":"hover","target":"Help","role":"Text","within":"Bar"}`: usual(bridge.Action{Name: "click", Expect: bridge.Expect{Text: "Help", Within: "Bar"}}),
		`{"action":"click","target":"Edit"},{"action":"Fill","target":"Name","nth":2,"value":"Ann"}`: usual(bridge.Action{
			Name: "click", Expect: bridge.Expect{Infer: true, Enables: &bridge.Enabled{Name: "Name", Nth: 2, Action: "fill"}},
		}),
		`{"action":"press","value":"Tab"}`: usual(bridge.Action{Name: "press", Text: "Tab", Expect: bridge.Expect{Infer: true}}),
	} {
		written := mustParse(t, steps)
		got, err := Check(written)
		if err != nil || !reflect.DeepEqual(got[0].ForBridge(), want) {
			t.Errorf("%s gives %+v, %v", steps, got, err)
		}
		if diff := gocmp.Diff(Written(mustParse(t, steps)), Written(written)); diff != "" {
			t.Errorf("%s was changed: %s", steps, diff)
		}
	}
}

func TestCheckSaysWhatIsWrong(t *testing.T) {
	for steps, want := range map[string]string{
		`{"action":"check"}`: "Step 1: Check needs target, describe or ref, or else role with within. No step was run.",
		`{"action":"close_tab"},{"action":"navigate","target":"A"}`:               "Step 2: Navigate takes no target: its value is a URL",
		`{"action":"handover","value":"Sign in"},{"action":"check","target":"A"}`: "Handover needs expect",
		`{"action":"select","target":"A","value":"a","values":["b"]}`:             "value or values, not both",
		`{"action":"type","target":"A","value":"a","replace":"b"}`:                "only for fill",
		`{"action":"hover","target":"A","limit":3}`:                               "only for read",
		`{"action":"read","value":"text","file":"a.csv"}`:                         "for the value table",
		`{"action":"read","file":"../a.csv"}`:                                     "a plain name",
		`{"action":"hover","describe":"the menu","nth":2}`:                        "takes nth",
		`{"action":"check","target":"A","modifiers":"Shift"}`:                     "Modifiers is for a click",
		`{"action":"hover","target":"A","expect":{"download":"a"}}`:               "belongs on the step that starts the download",
		`{"action":"check","target":"A","if":"{{a}}"}`:                            "needs rows or rowsFile",
	} {
		if _, err := checked(planWith(steps)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %s", steps, err, want)
		}
	}
}

func TestWhatCanBeRepeated(t *testing.T) {
	for written, want := range map[string]bool{
		`{"action":"fill","value":"a\nb"}`: true, `{"action":"fill","value":"a","keys":true}`: true, `{"action":"check"}`: true,
		`{"action":"fill","value":"a\nb","keys":true}`: false, `{"action":"fill","value":"a","replace":"b"}`: false,
		`{"action":"type","value":"a"}`: false, `{"action":"click"}`: false,
	} {
		if s := mustParse(t, written)[0]; s.IsRepeatable(s.Text()) != want {
			t.Errorf("%s should give %t", written, want)
		}
	}
}
