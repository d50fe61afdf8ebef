package main

import (
	"context"
	"fmt"
	"net"
	"slices"
	"time"

	"fastbrowser/examples/oracle"
)

// roundTrip is what a browser in another data centre adds to each command.
const roundTrip = 40 * time.Millisecond

func (b *bench) raceOnGrid(ctx context.Context, out *report) error {
	if !slices.Contains(b.tasks, gridTask) {
		return nil
	}
	var runners []*runner
	for _, s := range b.contenders() {
		s.distant = true
		r, err := b.warmRunner(ctx, s)
		if err != nil {
			return err
		}
		defer r.close()
		runners = append(runners, r)
	}
	results := b.interleave(ctx, gridTask, runners, func(r *runner) (sample, error) { return r.attempt(ctx, tasks[0]) })
	out.heats = append(out.heats, heat{fmt.Sprintf("The ten-step form, with %v between server and browser", roundTrip), "", results})
	return ctx.Err()
}

// atDistance returns the browser as it is reached through a relay that delays everything. The relay ends with it.
func (b *browser) atDistance() (*browser, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	stop := b.Stop
	b.Stop = func() {
		listener.Close()
		stop()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", "127.0.0.1:"+b.Port); err == nil {
				go relayLate(near, far)
				go relayLate(far, near)
			} else {
				near.Close()
			}
		}
	}()
	return &browser{&oracle.Chrome{Port: fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)}}, nil
}

// relayLate delays each piece by itself, so that commands which are sent together still arrive together.
func relayLate(from, to net.Conn) {
	type piece struct {
		bytes []byte
		due   time.Time
	}
	pieces := make(chan piece, 4096)
	go func() {
		defer to.Close()
		for p := range pieces {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.bytes) // the other direction notices a broken line
		}
	}()
	defer close(pieces)
	buffer := make([]byte, 1<<16)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		pieces <- piece{slices.Clone(buffer[:n]), time.Now().Add(roundTrip / 2)}
	}
}
