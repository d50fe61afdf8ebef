package server

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"regexp"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"fastbrowser/bridge/code"
)

const (
	stdioSession = "stdio" // mcp-go's name for it
	stdioWorkers = 100     // mcp-go's maximum
	// With a full queue mcp-go would run a call on the goroutine that reads.
	stdioQueue = 10_000
)

// ServeStdio serves one client until in ends or ctx does. It then cancels the
// running calls and waits for them. Only one may run in a process at a time.
func ServeStdio(ctx context.Context, options Options, in io.Reader, out io.Writer) error {
	s := newService(ctx, options)
	defer s.close()

	output := &lockedWriter{w: out}
	s.direct = newDirectLine(func(_ string, m message) error { return json.NewEncoder(output).Encode(m) })

	stdio := mcpserver.NewStdioServer(s.mcp)
	stdio.SetErrorLogger(slog.NewLogLogger(s.Logger.Handler(), slog.LevelWarn))
	mcpserver.WithWorkerPoolSize(stdioWorkers)(stdio)
	mcpserver.WithQueueSize(stdioQueue)(stdio)

	news := &subscriptionFilter{out: output}
	answers := &answerFilter{out: news}
	err := stdio.Listen(ctx, &lineFilter{in: bufio.NewReader(in), direct: s.direct, receipts: &s.receipts, answers: answers, news: news, out: output}, answers)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// A lockedWriter keeps messages whole, given one Write for each.
type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}

// A lineFilter is the input as mcp-go gets it: without oversized lines, which
// it would buffer whole, and without the answers to our own questions.
type lineFilter struct {
	in       *bufio.Reader
	direct   *directLine
	receipts *receipts
	answers  *answerFilter
	news     *subscriptionFilter
	out      io.Writer

	pending []byte
	err     error
}

func (f *lineFilter) Read(p []byte) (int, error) {
	for len(f.pending) == 0 {
		if f.err != nil {
			return 0, f.err
		}
		line, tooLarge := f.readLine()
		line = bytes.TrimPrefix(line, []byte("\ufeff")) // as PowerShell pipes begin
		switch {
		case tooLarge, hasTooManyParts(line):
			f.err = cmp.Or(f.err, json.NewEncoder(f.out).Encode(refuseTooLarge(endsOf(line))))
		case len(bytes.TrimSpace(line)) > 0 && !f.intercept(line):
			f.pending = line
		}
	}
	n := copy(p, f.pending)
	f.pending = f.pending[n:]
	return n, nil
}

// readLine returns the next line or, if that is too large, its two ends.
func (f *lineFilter) readLine() (line []byte, tooLarge bool) {
	for {
		piece, err := f.in.ReadSlice('\n')
		line = append(line, piece...)
		if tooLarge = tooLarge || len(bytes.TrimRight(line, "\r\n")) > maxMessageBytes; tooLarge {
			line = endsOf(line)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			f.err = err
			return line, tooLarge
		}
	}
}

// overheard spares other lines a second parsing.
var overheard = regexp.MustCompile(regexp.QuoteMeta(questionIDPrefix) + `|cancelled|"initialize"|listen"`)

func (f *lineFilter) intercept(line []byte) (handled bool) {
	var m message
	mayMatter := f.answers.isWaiting() || overheard.Match(line)
	if !mayMatter || json.Unmarshal(line, &m) != nil {
		return false
	}
	f.receipts.overhear(stdioSession, m)
	f.answers.overhear(m)
	f.news.overhear(m)
	return f.direct.deliver(stdioSession, m)
}

// idReach is how far from either end of an oversized message its id is sought.
// Clients write it before or after the bulk, and a refusal without it would
// leave them waiting.
const idReach = 256

// endsOf cuts out the middle of a line, in place.
func endsOf(line []byte) []byte {
	if len(line) <= 2*idReach {
		return line
	}
	return append(line[:idReach], line[len(line)-idReach:]...)
}

// refuseTooLarge answers a message of which only the ends were kept.
func refuseTooLarge(ends []byte) message {
	const id = `"id"\s*:\s*(-?\d+|"[^"\\]*")`
	refusal := message{JSONRPC: mcp.JSONRPC_VERSION, ID: json.RawMessage("null")}
	for _, pattern := range []string{`^\s*\{[^{\[]*?` + id, `[,\s]` + id + `[^}\]]*\}\s*$`} {
		if match := regexp.MustCompile(pattern).FindSubmatch(ends); match != nil && json.Valid(match[1]) {
			refusal.ID = match[1]
			break
		}
	}
	if string(refusal.ID) != "null" && bytes.Contains(ends, []byte(`"tools/call"`)) {
		refusal.Result, _ = json.Marshal(completed(refuse(code.Invalid, tooLargeMessage)))
	} else {
		refusal.Error = &messageError{mcp.INVALID_REQUEST, tooLargeMessage}
	}
	return refusal
}

// completed marks a result that bypasses mcp-go as final. Protocol 2026-07-28
// requires the mark, and older clients ignore it.
func completed(result *mcp.CallToolResult) *mcp.CallToolResult {
	result.ResultType = mcp.ResultTypeComplete
	return result
}
