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
	params := d.params("offer", []any{how.everyHostUpTo, how.listenersUpTo})
	params.ReturnByValue, params.ObjectGroup, params.SerializationOptions = nil, scratch, nodesAlone
	if how.listenersUpTo > 0 {
		d.askInPage()
	}
	defer d.ReleaseScratch()
	offered, err := d.returned(ctx, wire.Send(d.Session(), runtime.CallFunctionOn, params))
	if err != nil {
		return err
	}
	var lists [3]struct{ Value []serializedNode }
	if err := d.deserialize(offered, &lists); err != nil {
		return err
	}
	hosts, opaque, small := lists[0].Value, lists[1].Value, lists[2].Value

	var nodes []cdp.BackendNodeID
	if len(small) > 0 {
		if nodes, err = d.newClickListeners(ctx); err != nil {
			return err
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
		return nil
	}
	named, err := d.askNames(ctx, opaque)
	if err != nil {
		return err
	}
	elements, err := d.resolve(ctx, nodes...)
	if err != nil {
		return err
	}
	if _, err := call[any](ctx, d, "adopt", append([]any{named}, elements...)...); err != nil || roots == 0 {
		return err
	}
	return d.Reveal(ctx, Depth{everyHostUpTo: how.everyHostUpTo}) // roots may nest
}

func (d *Document) askNames(ctx context.Context, nodes []serializedNode) ([]chromeSays, error) {
	var requests []wire.Pending[accessibility.GetPartialAXTreeResult]
	for _, node := range nodes {
		requests = append(requests, wire.Send(d.Session(), accessibility.GetPartialAXTree, accessibility.GetPartialAXTreeParams{BackendNodeID: node.Value.BackendNodeID, FetchRelatives: new(false)}))
	}
	named := make([]chromeSays, len(nodes))
	for i, request := range requests {
		tree, err := tabs.Result(ctx, d.Tab(), request)
		if err != nil && !errors.Is(err, tabs.ErrGone) {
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
