package bridge

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"fastbrowser/bridge/internal/refusal"
	"fastbrowser/bridge/internal/script"
)

// inks take turns, so that a label can be told from its neighbour's.
var inks = []color.RGBA{{190, 0, 40, 255}, {0, 80, 200, 255}, {0, 110, 50, 255}, {130, 30, 170, 255}, {150, 75, 0, 255}}

// Label draws on a screenshot the outline of each control that is in it, and the label of the
// same index. The page is not touched.
func (t *Turn) Label(ctx context.Context, screenshot []byte, controls []Control, labels []string) ([]byte, error) {
	boxes, err := boxesOf(ctx, controls)
	if err != nil {
		return nil, err
	}
	picture, err := jpeg.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return nil, err
	}
	sheet := image.NewRGBA(picture.Bounds())
	draw.Draw(sheet, sheet.Rect, picture, image.Point{}, draw.Src)
	var tags []image.Rectangle
	for i, box := range boxes {
		if box == nil {
			continue
		}
		pixels := func(widths float64) int { return int(widths*float64(sheet.Rect.Dx()) + 0.5) }
		around, ink := image.Rect(pixels(box.Left), pixels(box.Top), pixels(box.Right), pixels(box.Bottom)), image.NewUniform(inks[i%len(inks)])
		drawOutline(sheet, around, ink)
		tag := placeTag(labels[i], around, sheet.Rect, tags)
		tags = append(tags, tag)
		draw.Draw(sheet, tag, ink, image.Point{}, draw.Src)
		(&font.Drawer{Dst: sheet, Src: image.White, Face: tagFace, Dot: fixed.P(tag.Min.X+1, tag.Min.Y+tagFace.Ascent)}).DrawString(labels[i])
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, sheet, &jpeg.Options{Quality: 80})
	return encoded.Bytes(), err
}

var tagFace = basicfont.Face7x13

func boxesOf(ctx context.Context, controls []Control) ([]*script.Box, error) {
	indexes, ids := map[*script.Document][]int{}, map[*script.Document][]int{}
	for i, c := range controls {
		if d := c.document; d != nil {
			indexes[d], ids[d] = append(indexes[d], i), append(ids[d], c.handle.ID)
		}
	}
	boxes := make([]*script.Box, len(controls))
	for d := range ids {
		seen, err := d.Boxes(ctx, ids[d])
		if errors.Is(err, refusal.ErrGone) && d.Parent != nil {
			continue
		} else if err != nil {
			return nil, err
		}
		for i, box := range seen {
			boxes[indexes[d][i]] = box
		}
	}
	return boxes, nil
}

func drawOutline(sheet draw.Image, r image.Rectangle, ink image.Image) {
	for _, side := range []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y),
	} {
		draw.Draw(sheet, side, ink, image.Point{}, draw.Src)
	}
}

// placeTag puts a label against its control, where it hides neither that nor another label if it can.
func placeTag(label string, around, sheet image.Rectangle, taken []image.Rectangle) image.Rectangle {
	tag := image.Rect(0, 0, len(label)*tagFace.Advance+2, tagFace.Height)
	for _, corner := range []image.Point{
		{around.Min.X, around.Min.Y - tag.Dy()}, {around.Min.X, around.Max.Y}, {around.Max.X, around.Min.Y}, {around.Min.X - tag.Dx(), around.Min.Y},
	} {
		if placed := tag.Add(corner); placed.In(sheet) && !slices.ContainsFunc(taken, placed.Overlaps) {
			return placed
		}
	}
	return tag.Add(around.Min)
}
