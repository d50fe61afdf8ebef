package script

import "context"

// ListRequest says which controls to list.
type ListRequest struct {
	Find      string   `json:"find"`
	Within    string   `json:"within"`
	Limit     int      `json:"limit"`
	Passwords bool     `json:"passwords"`
	Reveal    string   `json:"reveal"`
	Appeared  SinceRun `json:"appeared,omitzero"`
	// Since is an earlier listing. Of more than Limit controls, those that have not changed
	// since then are skipped; with Scrolled, only if they are off screen.
	Since    int  `json:"since"`
	Scrolled bool `json:"scrolled"`
}

// SinceRun names the run whose new text is wanted. Resumed says that it began on a page that a dialog had paused.
type SinceRun struct {
	Run     int64 `json:"run"`
	Resumed bool  `json:"resumed"`
}

// Listing is a part of a document's controls.
type Listing struct {
	ID         int          `json:"listing"`
	Total      int          `json:"total"`
	Controls   []*Described `json:"controls"`
	Title      string       `json:"title"`
	Text       string       `json:"text"`
	Scrollers  []string     `json:"scrollers"`
	Appeared   []string     `json:"appeared"`
	Notes      []string     `json:"notes"`
	Loading    bool         `json:"loading"`
	NoRegion   bool         `json:"noRegion"`
	Unrevealed bool         `json:"unrevealed"`
	// Skipped is not in Total. With it comes Left: the ids of the earlier listing's controls that are no longer there.
	Skipped int   `json:"skipped"`
	Left    []int `json:"left"`
}

// Observe starts a listing.
func (d *Document) Observe(ctx context.Context, request ListRequest) (Listing, error) {
	return call[Listing](ctx, d, "observe", request)
}

// ListMore continues a listing. The answer has another ID if that one has expired.
func (d *Document) ListMore(ctx context.Context, id, offset, limit int) (Listing, error) {
	return call[Listing](ctx, d, "listMore", map[string]int{"listing": id, "offset": offset, "limit": limit})
}

// Candidates lists the controls that a query may have meant.
func (d *Document) Candidates(ctx context.Context, q *Query) ([]Described, error) {
	return call[[]Described](ctx, d, "listCandidates", q)
}

// Text is a document's readable content.
type Text struct {
	Title string   `json:"title"`
	Lines []string `json:"lines"`
	Notes []string `json:"notes"`
}

// Read returns the text of the document, or of its region with the given text.
func (d *Document) Read(ctx context.Context, within string) (Text, error) {
	return call[Text](ctx, d, "read", within)
}

// Appeared returns the lines that a run has brought.
func (d *Document) Appeared(ctx context.Context, since SinceRun) ([]string, error) {
	return call[[]string](ctx, d, "appeared", since)
}

// Exposure is the text on screen, and whether a sensitive field is legible there.
type Exposure struct {
	Text      string `json:"text"`
	Sensitive bool   `json:"sensitive"`
}

// Exposure says what a screenshot would give away.
func (d *Document) Exposure(ctx context.Context) (Exposure, error) {
	return call[Exposure](ctx, d, "exposure")
}
