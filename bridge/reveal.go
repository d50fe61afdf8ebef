package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"

	"fastbrowser/bridge/internal/wire"
)

// depth is how hard to look for what the script cannot see. Each part costs
// time in proportion to the page, so each has a size of page up to which it is done.
type depth struct{ everyHostUpTo, listenersUpTo int }

var (
	// likelyHosts is enough for a step's checks to be sound.
	likelyHosts = depth{}
	// beforeListing is paid by every observation.
	beforeListing = depth{everyHostUpTo: 150, listenersUpTo: 5000}
	// afterMiss is paid when the alternative is to refuse.
	afterMiss = depth{everyHostUpTo: 5000, listenersUpTo: 30000}
)

type serializedNode struct {
	Value struct {
		BackendNodeID cdp.BackendNodeID
		Mode          string
		ShadowRoot    *serializedNode
	}
}

type chromeSays struct {
	Role    string `json:"role"`
	Name    string `json:"name"`
	Checked string `json:"checked"`
}

// reveal asks Chrome for closed shadow roots, click listeners and the roles of
// custom elements, and hands them to the script. See page/reveal.js.
func (t *Turn) reveal(ctx context.Context, d *document, how depth) error {
	params := d.params("offer", []any{how.everyHostUpTo, how.listenersUpTo})
	params.ReturnByValue, params.ObjectGroup = nil, scratch
	params.SerializationOptions = &runtime.SerializationOptions{Serialization: "deep", AdditionalParameters: jsonv2.Value(`{"includeShadowTree":"all","maxNodeDepth":0}`)}
	defer d.releaseScratch()
	offered, err := t.returned(ctx, wire.Send(d.frame.session, runtime.CallFunctionOn, params))
	if err != nil {
		return err
	}
	var lists [3]struct{ Value []serializedNode }
	if offered.DeepSerializedValue == nil || json.Unmarshal(offered.DeepSerializedValue.Value, &lists) != nil {
		return t.scriptFault("this browser does not serialise nodes")
	}
	hosts, opaque, small := lists[0].Value, lists[1].Value, lists[2].Value

	if how == beforeListing {
		d.small = len(small) > 0
	}
	var nodes []cdp.BackendNodeID
	if len(small) > 0 {
		if nodes, err = t.newClickListeners(ctx, d, small[0].Value.BackendNodeID); err != nil {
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
	named, err := t.askNames(ctx, d, opaque)
	if err != nil {
		return err
	}
	elements, err := t.resolve(ctx, d, nodes...)
	if err != nil {
		return err
	}
	if _, err := call[any](ctx, t, d, "adopt", append([]any{named}, elements...)...); err != nil || roots == 0 {
		return err
	}
	return t.reveal(ctx, d, depth{everyHostUpTo: how.everyHostUpTo}) // roots may nest
}

func (t *Turn) askNames(ctx context.Context, d *document, nodes []serializedNode) ([]chromeSays, error) {
	var requests []wire.Pending[accessibility.GetPartialAXTreeResult]
	for _, node := range nodes {
		requests = append(requests, wire.Send(d.frame.session, accessibility.GetPartialAXTree, accessibility.GetPartialAXTreeParams{BackendNodeID: node.Value.BackendNodeID, FetchRelatives: new(false)}))
	}
	named := make([]chromeSays, len(nodes))
	for i, request := range requests {
		tree, err := result(ctx, t, request)
		if err != nil && !errors.Is(err, errGone) {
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
