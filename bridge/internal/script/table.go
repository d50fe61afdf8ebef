package script

import (
	"context"

	"github.com/chromedp/cdproto/cdp/jsonv2"
)

// Likeness is how a table is found again, on this page or the next.
type Likeness struct {
	Sign    string `json:"sign"`
	Place   int    `json:"place"`
	Bearers int    `json:"bearers"`
}

// FoundTable is a document's best answer to a search for a table. Like is nil if it has none.
type FoundTable struct {
	Like  *Likeness `json:"like"`
	Score float64   `json:"score"`
	// Rivals names the tables that fit the words equally well, and Others the rest of a page's.
	Rivals []string `json:"rivals"`
	Others []string `json:"others"`
	Busy   bool     `json:"busy"`
}

// FindTable looks for the table around a control, or the one that within names, or else the main one.
func (d *Document) FindTable(ctx context.Context, within string, control *Handle) (FoundTable, error) {
	return call[FoundTable](ctx, d, "findTable", map[string]any{"within": within, "handle": control})
}

// RowsRequest asks for a part of a table.
type RowsRequest struct {
	Like Likeness `json:"like"`
	// Columns are those of the pages before, as the script gave them.
	Columns jsonv2.Value `json:"columns,omitzero"`
	// Scroll allows scrolling. ScrollOn looks past the end of a list that is drawn whole.
	Scroll   bool `json:"scroll"`
	ScrollOn bool `json:"scrollOn"`
	Links    bool `json:"links"`
	Skip     int  `json:"skip"`
	Most     int  `json:"most"`
}

// Rows is a part of a table. End is nil if more can be read at once.
type Rows struct {
	Gone    bool         `json:"gone"`
	Columns jsonv2.Value `json:"columns"`
	Titles  []string     `json:"titles"`
	Rows    [][]string   `json:"rows"`
	End     *TableEnd    `json:"end"`
}

// TableEnd is what the page shows of rows beyond those that were read: see page/tables/table.js.
type TableEnd struct {
	Earlier  bool `json:"earlier"`
	Later    bool `json:"later"`
	Onward   bool `json:"onward"`
	Last     bool `json:"last"`
	Stated   int  `json:"stated"`
	Undrawn  bool `json:"undrawn"`
	Hidden   bool `json:"hidden"`
	Busy     bool `json:"busy"`
	Endless  bool `json:"endless"`
	Unseen   bool `json:"unseen"`
	Sentinel bool `json:"sentinel"`
	Scroller int  `json:"scroller"`
	// WheelBoxes are those that would take the wheel, if a script drew other rows at its turning.
	WheelBoxes []int `json:"wheelBoxes"`
	// Records counts the rows of a list that is drawn whole, blank ones too.
	Records int        `json:"records"`
	Footer  [][]string `json:"footer"`
}

// StartTable begins to read a table. EndTable must follow.
func (d *Document) StartTable(ctx context.Context, request RowsRequest) (Rows, error) {
	return call[Rows](ctx, d, "startTable", request)
}

// MoreRows goes on reading it.
func (d *Document) MoreRows(ctx context.Context, request RowsRequest) (Rows, error) {
	return call[Rows](ctx, d, "moreRows", request)
}

// EndTable scrolls back to where the reading began.
func (d *Document) EndTable() Reply[any] { return send[any](d, "endTable") }

// Glance is enough of a table to tell one of its pages from another.
type Glance struct {
	Gone bool `json:"gone"`
	Busy bool `json:"busy"`
	// Opening holds the first rows, by column.
	Opening []map[string]string `json:"opening"`
	// Size is the number of rows, or their height if only some are drawn.
	Size int `json:"size"`
	// Digest is of all rows, if all are drawn; Place, of the address and the pager.
	Digest int64 `json:"digest"`
	Place  int64 `json:"place"`
}

// GlanceAt scrolls a list that draws only some rows back to its first.
func (d *Document) GlanceAt(ctx context.Context, like Likeness) (Glance, error) {
	return call[Glance](ctx, d, "glanceAt", like)
}

// Turners are the usable controls that may turn a table's page. Off says that there is only a disabled one.
type Turners struct {
	Controls []Described `json:"controls"`
	Off      bool        `json:"off"`
}

// PageTurners looks for those with this name. Like is nil in a document that does not have the table.
func (d *Document) PageTurners(ctx context.Context, like *Likeness, name string, nth int) (Turners, error) {
	return call[Turners](ctx, d, "pageTurner", map[string]any{"like": like, "name": name, "nth": nth})
}

// ControlText is all that a control shows.
type ControlText struct {
	Text    string `json:"text"`
	Partial bool   `json:"partial"`
	// Redrawn is set for an editor that draws its text otherwise than it holds it.
	Redrawn   bool `json:"redrawn"`
	Sensitive bool `json:"sensitive"`
	Gone      bool `json:"gone"`
}

// TextOf reads a control.
func (d *Document) TextOf(ctx context.Context, h Handle) (ControlText, error) {
	return call[ControlText](ctx, d, "controlText", h)
}

// AddressOf returns where a link leads, or nothing for any other control.
func (d *Document) AddressOf(ctx context.Context, h Handle) (string, error) {
	return call[string](ctx, d, "linkAddress", h)
}
