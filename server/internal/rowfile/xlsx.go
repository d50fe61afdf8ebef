package rowfile

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// The parts of an XLSX file are streamed here because excelize's row reader gives
// no cell's type, format or formula, and its other calls fill in every blank cell.

type xlsx struct {
	parts map[string]*zip.File

	Sheets []sheetName `xml:"sheets>sheet"`
	Dates  struct {
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Calculation struct {
		// IsDue marks a workbook whose writer has left the formulas to the program that opens it.
		IsDue bool `xml:"fullCalcOnLoad,attr"`
	} `xml:"calcPr"`

	links   []link
	strings []string
	// formats has the number format of each cell style.
	formats []*numberFormat
}

type sheetName struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
}

type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

type xmlRow struct {
	Line     int       `xml:"r,attr"`
	IsHidden bool      `xml:"hidden,attr"`
	Cells    []xmlCell `xml:"c"`
}

type xmlCell struct {
	Name    string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   int       `xml:"s,attr"`
	Formula *string   `xml:"f"`
	Value   *string   `xml:"v"`
	Inline  *richText `xml:"is"`
}

// richText leaves out the phonetic guides of Japanese text.
type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

func (t richText) String() string { return unescaped(t.Text + strings.Join(t.Runs, "")) }

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func unescaped(text string) string {
	text = escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16) // matched as hexadecimal
		return string(rune(code))
	})
	return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n"))
}

func openXLSX(content []byte) (*xlsx, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, unreadable(err)
	}
	x, size := &xlsx{parts: map[string]*zip.File{}}, uint64(0)
	for _, part := range archive.File {
		// A part that is longer than it says fails as it is read.
		if size += min(part.UncompressedSize64, mostUnpackedBytes+1); size > mostUnpackedBytes {
			return nil, unreadable("it is larger")
		}
		x.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	roots, err := x.linksOf("")
	if err != nil {
		return nil, err
	}
	book := targetOf(roots, "/officeDocument")
	if x.links, err = x.linksOf(book); err != nil {
		return nil, err
	}
	return x, cmp.Or(x.each(book, elements{"workbook": into(func(read xlsx) error {
		x.Sheets, x.Dates, x.Calculation = read.Sheets, read.Dates, read.Calculation
		return nil
	})}), x.readStrings(), x.readFormats())
}

// elements has what to do at each element of a name.
type elements map[string]func(*xml.Decoder, *xml.StartElement) error

func into[T any](use func(T) error) func(*xml.Decoder, *xml.StartElement) error {
	return func(decoder *xml.Decoder, start *xml.StartElement) error {
		var element T
		if err := decoder.DecodeElement(&element, start); err != nil {
			return unreadable(err)
		}
		return use(element)
	}
}

func (x *xlsx) each(name string, wanted elements) error {
	part := x.parts[strings.ToLower(name)]
	if part == nil {
		return unreadable(fmt.Errorf("%q: %w", name, fs.ErrNotExist))
	}
	content, err := part.Open()
	if err != nil {
		return unreadable(err)
	}
	defer content.Close()
	for decoder := xml.NewDecoder(content); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return unreadable(err)
		}
		if start, ok := token.(xml.StartElement); ok && wanted[start.Name.Local] != nil {
			if err := wanted[start.Name.Local](decoder, &start); err != nil {
				return err
			}
		}
	}
}

// linksOf returns a part's links, with their targets as the names of parts.
func (x *xlsx) linksOf(name string) (links []link, err error) {
	dir, file := path.Split(name)
	err = x.each(dir+"_rels/"+file+".rels", elements{"Relationship": into(func(l link) error {
		if !path.IsAbs(l.Target) {
			l.Target = path.Join(dir, l.Target)
		}
		l.Target = strings.TrimPrefix(l.Target, "/")
		links = append(links, l)
		return nil
	})})
	return links, err
}

// targetOf finds a link by its id, or by the end of its type.
func targetOf(links []link, sought string) string {
	for _, l := range links {
		if l.ID == sought || strings.HasPrefix(sought, "/") && strings.HasSuffix(l.Type, sought) {
			return l.Target
		}
	}
	return ""
}

func (x *xlsx) readStrings() error {
	name := targetOf(x.links, "/sharedStrings")
	if x.parts[strings.ToLower(name)] == nil {
		return nil
	}
	return x.each(name, elements{"si": into(func(text richText) error {
		x.strings = append(x.strings, text.String())
		return nil
	})})
}

func (x *xlsx) readFormats() error {
	name := targetOf(x.links, "/styles")
	if name == "" {
		return nil
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	type styleSheet struct {
		Formats []format `xml:"numFmts>numFmt"`
		Styles  []format `xml:"cellXfs>xf"`
	}
	return x.each(name, elements{"styleSheet": into(func(sheet styleSheet) error {
		byID := map[int]*numberFormat{}
		for _, f := range sheet.Formats {
			byID[f.ID] = parseNumberFormat(f.Code)
		}
		for _, style := range sheet.Styles {
			if byID[style.ID] == nil {
				byID[style.ID] = parseNumberFormat(builtInFormat(style.ID))
			}
			x.formats = append(x.formats, byID[style.ID])
		}
		return nil
	})})
}
