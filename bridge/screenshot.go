package bridge

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/internal/wire"
)

// Screenshot returns the viewport as a JPEG, with frames from origins that are
// not allowed left blank. It refuses while a password, card number or one-time
// code is legible, or while isSecret says so of the text on screen.
func (t *Turn) Screenshot(ctx context.Context, isSecret func(text string) bool) ([]byte, error) {
	l, err := t.layout(ctx)
	if err != nil {
		return nil, err
	}
	t.noteWithheld(l)
	blanked := map[*document][]int{}
	for _, w := range l.withheld {
		owner, err := t.ownerOf(ctx, w.frame, w.parent)
		if err != nil && !errors.Is(err, errGone) {
			return nil, err
		}
		blanked[w.parent] = append(blanked[w.parent], owner)
	}
	for d, owners := range blanked {
		defer d.send("blank", []int{})
		if _, err := call[any](ctx, t, d, "blank", owners); err != nil {
			return nil, err
		}
	}
	shot, err := result(ctx, t, wire.Send(l.documents[0].frame.session, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(70))}))
	if err != nil {
		return nil, err
	}
	// Checked after the picture is taken, which also proves that the documents are still the allowed ones.
	for _, d := range l.documents {
		if err := t.reveal(ctx, d.document, depth{everyHostUpTo: afterMiss.everyHostUpTo}); err != nil {
			return nil, err
		}
		shown, err := call[struct {
			Text      string `json:"text"`
			Sensitive bool   `json:"sensitive"`
		}](ctx, t, d.document, "exposure")
		if err != nil {
			return nil, err
		}
		if shown.Sensitive || isSecret(shown.Text) {
			return nil, refuse(codeProtected, "A secret, password, card number or one-time code is on screen, so no screenshot is given. Use the text view, which hides it.")
		}
	}
	return shot.Data, nil
}
