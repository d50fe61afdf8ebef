package bridge

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"fastbrowser/bridge/code"
	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
	"fastbrowser/bridge/internal/tabs"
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
	restore, err := l.BlankWithheld(ctx)
	defer restore()
	if err != nil {
		return nil, err
	}
	shot, err := tabs.Result(ctx, t.tab, wire.Send(l.Documents[0].Session(), page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(70))}))
	if err != nil {
		return nil, err
	}
	// Checked after the picture is taken, which also proves that the documents are still the allowed ones.
	for _, d := range l.Documents {
		if err := d.Reveal(ctx, script.BeforeReading); err != nil {
			return nil, err
		}
		shown, err := d.Exposure(ctx)
		if err != nil {
			return nil, err
		}
		if shown.Sensitive || isSecret(shown.Text) {
			return nil, refusal.New(code.Protected, "A secret, password, card number or one-time code is on screen, so no screenshot is given. Use the text view, which hides it.")
		}
	}
	return shot.Data, nil
}
