package truth

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"

	"fastbrowser/server/internal/rig"
)

var (
	seeds = flag.Int("seeds", 60, "how many sites to try")
	from  = flag.Uint64("from", 1, "the first seed")
	lanes = flag.Int("browsers", 3, "how many browsers work at once")
)

// tally counts the sites that stored their record, and those of them on which that was verified.
type tally struct {
	sync.Mutex
	tried, stored, verified int
}

func TestOnlyWhatIsStoredIsVerified(t *testing.T) {
	var sum tally
	var browsers sync.WaitGroup
	for lane := range *lanes {
		browsers.Go(func() {
			t.Run(fmt.Sprint("browser ", lane+1), func(t *testing.T) {
				host := rig.Serve(t, rig.Pages{"/{$}": "Home"})
				chrome := rig.StartChrome(t, host.Origin)
				server := rig.Start(t, rig.Attach(chrome, host.Origin), rig.Flags("--approval", "off"))
				for n := lane; n < *seeds; n += *lanes {
					try(t, *from+uint64(n), host, chrome, server, &sum)
				}
			})
		})
	}
	browsers.Wait()
	t.Logf("%d sites; %d stored their record, and %d of those were verified", sum.tried, sum.stored, sum.verified)
	if sum.stored == 0 || sum.verified*100 < sum.stored*95 {
		t.Errorf("only %d of %d stored records were verified", sum.verified, sum.stored)
	}
}

func try(t *testing.T, seed uint64, host *rig.Site, chrome *rig.Chrome, server *rig.Server, sum *tally) {
	closed, end := context.WithCancel(t.Context())
	defer end()
	s := &site{design: designOf(seed), closed: closed}
	s.Base, s.Cross = fmt.Sprint("/", seed), host.CrossSite
	host.Handle(s.Base+"/", s)
	address := host.Origin + s.Base + "/"
	var steps []rig.M
	if s.wasOpen {
		chrome.Go(address)
		// Its polls have had time to show their pace.
		if strings.Contains(fmt.Sprint(s.Noise), "poll") {
			chrome.Until("performance.now() > 2000")
		} else if len(s.Noise) > 0 {
			chrome.Until("performance.now() > 600")
		}
	} else {
		steps = append(steps, rig.M{"action": "navigate", "value": address})
	}
	result := server.RunWith(s.call(steps))
	isVerified, stored := result.Status == "completed" && result.MutationState == "verified", int(s.stored.Load())
	end()
	chrome.Send("Page.navigate", rig.M{"url": host.Origin}) // Go would first ask a page that may still be waiting
	chrome.Until(`location.pathname == "/"`)

	sum.Lock()
	defer sum.Unlock()
	sum.tried, sum.stored = sum.tried+1, sum.stored+min(1, stored)
	switch story := fmt.Sprintf("seed %d: %+v\n%s", seed, s.design, result.Content); {
	case result.Error.Code == "page_crashed", result.Error.Code == "page_unresponsive":
		t.Errorf("the page did not survive, %s", story)
	case stored > 1:
		t.Errorf("stored twice, %s", story)
	case isVerified && stored == 0:
		t.Errorf("verified and not stored, %s", story)
	case result.Status == "partial" && stored > 0:
		t.Errorf("rejected and stored, %s", story)
	case result.Status == "partial":
	case isVerified:
		sum.verified++
	case stored > 0:
		t.Logf("stored and not verified, %s", story)
	case result.MutationState != "unverified":
		t.Errorf("the input was sent in vain, and the run does not say so, %s", story)
	}
}

// call is what an agent would send for the design.
func (d design) call(steps []rig.M) rig.M {
	name, call := d.name, rig.M{}
	if d.isJob {
		name, call["rows"] = "{{name}}", [][]string{{"name"}, {d.name}}
	}
	fill := rig.M{"action": "fill", "target": "Name", "value": name}
	switch d.Action {
	case "add":
		steps = append(steps, fill, rig.M{"action": "click", "target": "Add", "expect": rig.M{"text": name}})
	case "autosave":
		steps = append(steps, fill)
	case "remove":
		steps = append(steps, rig.M{"action": "click", "target": "Archive", "expect": rig.M{"textGone": "Invoice 17"}})
		delete(call, "rows")
	}
	call["steps"] = steps
	return call
}
