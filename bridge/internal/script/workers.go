package script

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/proof"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

// AskWorkers returns what each of the tab's workers has pending, by its session. Busy says that one was too busy to tell.
func AskWorkers(ctx context.Context, tab *tabs.Tab, run int64) (all map[string]proof.Pending, busy bool) {
	all = map[string]proof.Pending{}
	workers, starting := tab.Workers()
	for _, worker := range workers {
		asked := wire.Send(worker, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf("%s().askWorker(%d)", probe, run), AwaitPromise: new(true), ReturnByValue: new(true)})
		_ = tab.Pause(ctx, asked.Done(), tabs.SlowPoll) // whatever ends it, the next call reports
		select {
		case <-asked.Done():
		default:
			return all, true
		}
		var spelt string
		var pending proof.Pending
		if answer, err := asked.Result(); err == nil && answer.Result != nil && jsonv2.Unmarshal(answer.Result.Value, &spelt) == nil && jsonv2.Unmarshal([]byte(spelt), &pending) == nil {
			all[string(worker.ID)] = pending
		}
	}
	return all, starting
}
