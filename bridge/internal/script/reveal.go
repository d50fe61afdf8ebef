package script

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/tabs"
	"fastbrowser/bridge/internal/wire"
)

// Depth is how hard to look for what the script cannot see. Each part costs
// time in proportion to the page, so each has a size of page up to which it is done.
type Depth struct{ everyHostUpTo, listenersUpTo int }

var (
	// LikelyHosts is enough for a step's checks to be sound.
	LikelyHosts = Depth{}
	// BeforeListing is paid by every observation.
	BeforeListing = Depth{everyHostUpTo: 150, listenersUpTo: 5000}
	// BeforeReading finds text in closed roots, and no controls.
	BeforeReading = Depth{everyHostUpTo: 5000}
	// AfterMiss is paid when the alternative is to refuse.
	AfterMiss = Depth{everyHostUpTo: 5000, listenersUpTo: 30000}
)

// How far a listing's Reveal has got.
const revealUnderWay, revealDone = "under way", "done"

type serializedNode struct {
	Value struct {
		BackendNodeID cdp.BackendNodeID
		Mode          string
		ShadowRoot    *serializedNode
	}
}

// nodesAlone has a result's nodes described with their shadow roots, and without their children.
var nodesAlone = &runtime.SerializationOptions{Serialization: "deep", AdditionalParameters: jsonv2.Value(`{"includeShadowTree":"all","maxNodeDepth":0}`)}

func (d *Document) deserialize(object *runtime.RemoteObject, into any) error {
	if object.DeepSerializedValue == nil || json.Unmarshal(object.DeepSerializedValue.Value, into) != nil {
		return d.Fault("this browser does not serialise nodes")
	}
	return nil
}

type chromeSays struct {
	Role    string `json:"role"`
	Name    string `json:"name"`
	Checked string `json:"checked"`
}

// Reveal asks Chrome for closed shadow roots, click listeners and the roles of
// custom elements, and hands them to the script. See page/dom/reveal.js.
func (d *Document) Reveal(ctx context.Context, how Depth) error {
	_, err := d.answerOffer(ctx, d.offer(how), how)
	return err
}

// RevealAndObserve starts a listing of all that Reveal finds. Where the script expects
// no news, it lists while Chrome is asked, and lists again only if there was some.
func (d *Document) RevealAndObserve(ctx context.Context, request ListRequest) (Listing, error) {
	offer := d.offer(BeforeListing)
	request.Reveal = revealUnderWay
	early := send[Listing](d, "observe", request)
	news, err := d.answerOffer(ctx, offer, BeforeListing)
	if err != nil {
		return Listing{}, err
	}
	if !news {
		if listing, err := early.Wait(ctx); err != nil || !listing.Unrevealed {
			return listing, err
		}
	}
	request.Reveal = revealDone
	return d.Observe(ctx, request)
}

// offer has the script name the nodes that Chrome is to look at.
func (d *Document) offer(how Depth) wire.Pending[runtime.CallFunctionOnResult] {
	params := d.params("offer", []any{how.everyHostUpTo, how.listenersUpTo})
	params.ReturnByValue, params.ObjectGroup, params.SerializationOptions = nil, scratch, nodesAlone
	if how.listenersUpTo > 0 {
		d.askInPage()
	}
	return wire.Send(d.Session(), runtime.CallFunctionOn, params)
}

// answerOffer reports whether Chrome had anything to tell the script.
func (d *Document) answerOffer(ctx context.Context, offer wire.Pending[runtime.CallFunctionOnResult], how Depth) (news bool, err error) {
	defer d.ReleaseScratch()
	offered, err := d.returned(ctx, offer)
	if err != nil {
		return false, err
	}
	var lists [3]struct{ Value []serializedNode }
	if err := d.deserialize(offered, &lists); err != nil {
		return false, err
	}
	hosts, opaque, small := lists[0].Value, lists[1].Value, lists[2].Value

	var nodes []cdp.BackendNodeID
	if len(small) > 0 {
		if nodes, err = d.newClickListeners(ctx); err != nil {
			return false, err
		}
	}
	roots := 0
	for _, host := range hosts {
		if root := host.Value.ShadowRoot; root != nil && root.Value.Mode == "closed" {
			nodes = append(nodes, root.Value.BackendNodeID)
			roots++
		}
	}
	if len(nodes) == 0 && len(opaque) == 0 {
		return false, nil
	}
	if err := d.tell(ctx, nodes, opaque); err != nil || roots == 0 {
		return true, err
	}
	return true, d.Reveal(ctx, Depth{everyHostUpTo: how.everyHostUpTo}) // roots may nest
}

func (d *Document) tell(ctx context.Context, nodes []cdp.BackendNodeID, opaque []serializedNode) error {
	named, err := d.askNames(ctx, opaque)
	if err != nil {
		return err
	}
	elements, err := d.resolve(ctx, nodes...)
	if err != nil {
		return err
	}
	_, err = call[any](ctx, d, "adopt", append([]any{named}, elements...)...)
	return err
}

func (d *Document) askNames(ctx context.Context, nodes []serializedNode) ([]chromeSays, error) {
	var requests []wire.Pending[accessibility.GetPartialAXTreeResult]
	for _, node := range nodes {
		requests = append(requests, wire.Send(d.Session(), accessibility.GetPartialAXTree, accessibility.GetPartialAXTreeParams{BackendNodeID: node.Value.BackendNodeID, FetchRelatives: new(false)}))
	}
	named := make([]chromeSays, len(nodes))
	for i, request := range requests {
		tree, err := tabs.Result(ctx, d.Tab(), request)
		if err != nil && !errors.Is(err, refusal.ErrGone) {
			return nil, err
		}
		if len(tree.Nodes) == 0 {
			continue
		}
		node := tree.Nodes[0]
		named[i] = chromeSays{Role: axText(node.Role), Name: axText(node.Name)}
		for _, property := range node.Properties {
			if property.Name == accessibility.PropertyNameChecked {
				named[i].Checked = axText(property.Value)
			}
		}
	}
	return named, nil
}

func axText(value *accessibility.Value) string {
	var text string
	if value != nil {
		_ = json.Unmarshal(value.Value, &text) // anything else counts as no text
	}
	return strings.TrimSpace(text)
}
