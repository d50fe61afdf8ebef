package main

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// A move is one thing that a peer does in a chore. It names its element by css for the
// peers that take a selector, which spares them every snapshot, and by label for the other.
type move struct {
	verb              verb
	css, label, value string
}

type verb int

const (
	open  verb = iota // the URL in value
	await             // an element that the page's scripts make
	fill
	click
	see  // the text in value
	read // the element's content
)

// A worker is a driver that can do chores. It returns the text of its calls.
type worker interface {
	work(ctx context.Context, plan object, moves []move) (string, error)
}

var pausedJob = regexp.MustCompile(`Call again with resume \\?"([\w-]+)`)

func (d fastBrowser) work(ctx context.Context, plan object, _ []move) (string, error) {
	plan["task"] = "Do a chore"
	text, err := d.call(ctx, "fast_browser_run", plan)
	for err == nil && pausedJob.MatchString(text) {
		text, err = d.call(ctx, "fast_browser_run", object{"task": "Go on", "observe": false, "resume": pausedJob.FindStringSubmatch(text)[1]})
	}
	return text, err
}

func (d agentBrowser) work(ctx context.Context, _ object, moves []move) (string, error) {
	var orders []order
	for _, m := range moves {
		orders = append(orders, order{words: map[verb][]string{
			open: {"open", m.value}, await: {"wait", m.css}, fill: {"fill", m.css, m.value}, click: {"click", m.css},
			see: {"wait", "--text", m.value}, read: {"get", "text", m.css},
		}[m.verb]})
	}
	return d.carryOut(ctx, orders...)
}

// fillsFrom returns the fills with which moves begin.
func fillsFrom(moves []move) []move {
	n := 0
	for n < len(moves) && moves[n].verb == fill {
		n++
	}
	return moves[:n]
}

func (d playwright) work(ctx context.Context, _ object, moves []move) (all string, err error) {
	for i := 0; i < len(moves) && err == nil; i++ {
		var text string
		switch m := moves[i]; m.verb {
		case open:
			_, err = d.call(ctx, "browser_navigate", object{"url": m.value})
		case fill:
			var fields []object
			for _, f := range fillsFrom(moves[i:]) {
				fields = append(fields, object{"target": f.css, "type": "textbox", "name": f.label, "value": f.value})
			}
			_, err = d.call(ctx, "browser_fill_form", object{"fields": fields})
			i += len(fields) - 1
		case await: // by the click that follows
			moves[i+1].css = m.css
		case click:
			_, err = d.call(ctx, "browser_click", object{"target": m.css})
		case see:
			err = d.await(ctx, m.value)
		case read:
			text, err = d.call(ctx, "browser_snapshot", object{"target": m.css})
		}
		all += text
	}
	return all, err
}

// playwrightScript does a whole chore in one call that runs code, which nobody can check before it runs.
type playwrightScript struct{ playwright }

func (d playwrightScript) work(ctx context.Context, _ object, moves []move) (string, error) {
	quote := func(text string) []byte {
		quoted, _ := json.Marshal(text) // a string always encodes
		return quoted
	}
	script := "async (page) => { let text = '';"
	for _, m := range moves {
		script += fmt.Sprintf(map[verb]string{
			open: "await page.goto(%[2]s);", await: "await page.waitForSelector(%[1]s);", fill: "await page.fill(%[1]s, %[2]s);", click: "await page.click(%[1]s);",
			see: "await page.getByText(%[2]s).first().waitFor();", read: "text += await page.innerText(%[1]s);",
		}[m.verb], quote(m.css), quote(m.value))
	}
	return d.call(ctx, "browser_run_code_unsafe", object{"code": script + " return text }"})
}

// work has each click return the page, in which the next control's uid is found.
func (d devtools) work(ctx context.Context, _ object, moves []move) (all string, err error) {
	var page string
	uid := func(m move) (id string) {
		label := fmt.Sprintf(" %q", m.label)
		if m.verb == fill {
			label = "textbox" + label
		}
		if err == nil {
			id, err = pick(page, label, devtoolsRef)
		}
		return id
	}
	call := func(tool string, args object) (text string) {
		if err == nil {
			text, err = d.callIn(ctx, "", tool, args)
		}
		return text
	}
	for i := 0; i < len(moves) && err == nil; i++ {
		switch m := moves[i]; m.verb {
		case open:
			call("navigate_page", object{"type": "url", "url": m.value})
			page = call("take_snapshot", object{})
		case fill:
			var elements []object
			for _, f := range fillsFrom(moves[i:]) {
				elements = append(elements, object{"uid": uid(f), "value": f.value})
			}
			call("fill_form", object{"elements": elements})
			i += len(elements) - 1
		case click:
			page = call("click", object{"uid": uid(m), "includeSnapshot": true})
		case see:
			if !strings.Contains(page, m.value) {
				page = call("wait_for", object{"text": []string{m.value}})
			}
		case read:
			all += page
		}
	}
	return all, err
}
