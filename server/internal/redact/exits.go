package redact

import (
	"io"
	"reflect"
	"sync"
	"sync/atomic"
)

// A treatment is how the strings of a field are redacted.
type treatment func(Redactor, string) string

func unchanged(_ Redactor, text string) string { return text }

// exceptions lists, as "Field" or "Type.Field", the fields that do not get [Redactor.Text].
var exceptions = map[string]treatment{
	"URL": Redactor.URL, "Href": Redactor.URL,

	// The server's own words, which programs act on: a secret such as "verified" must not garble them.
	"Status": unchanged, "MutationState": unchanged, "Code": unchanged, "Untrusted": unchanged, "Event": unchanged,
	"Action": unchanged, "Role": unchanged, "State": unchanged, "Type": unchanged, "NameFrom": unchanged,
	"SelectedBy": unchanged, "ApprovedBy": unchanged, "Secret": unchanged,
	"Ref": unchanged, "Cursor": unchanged, "Tab": unchanged, "Run": unchanged, "Result.Job": unchanged, "Interrupted.Job": unchanged,
	// Grants are kept by origin.
	"Origin": unchanged,

	// What the person approves: an agent must not hide the end of it behind a cut of its own making.
	"Step.Text": Redactor.uncut, "Step.Values": Redactor.uncut,
}

// All returns a copy of value with every string in it redacted, however deep,
// so that a field is covered from the day that it is added. Unexported fields,
// which no encoder writes, and bytes are left alone.
func All[T any](r Redactor, value T) T {
	r.walk(reflect.ValueOf(&value).Elem(), Redactor.Text)
	return value
}

// walk redacts v in place, having copied whatever v shares with the original.
func (r Redactor) walk(v reflect.Value, treat treatment) {
	switch kind := v.Kind(); {
	case v.IsZero():
	case kind == reflect.Struct:
		r.walkFields(v)
	case !v.CanSet():
	case kind == reflect.String:
		v.SetString(treat(r, v.String()))
	case kind == reflect.Pointer:
		v.Set(r.redacted(v.Elem(), treat).Addr())
	case kind == reflect.Interface:
		v.Set(r.redacted(v.Elem(), treat))
	case kind == reflect.Map:
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for entries := v.MapRange(); entries.Next(); {
			own.SetMapIndex(r.redacted(entries.Key(), treat), r.redacted(entries.Value(), treat))
		}
		v.Set(own)
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			r.walk(v.Index(i), treat)
		}
	}
}

func (r Redactor) redacted(shared reflect.Value, treat treatment) reflect.Value {
	own := reflect.New(shared.Type()).Elem()
	own.Set(shared)
	r.walk(own, treat)
	return own
}

func (r Redactor) walkFields(v reflect.Value) {
	for i, treat := range treatmentsOf(v.Type()) {
		r.walk(v.Field(i), treat)
	}
}

// treatments keeps those of each struct type's fields, since an observation has hundreds of one type.
var treatments sync.Map

func treatmentsOf(t reflect.Type) []treatment {
	if known, ok := treatments.Load(t); ok {
		return known.([]treatment)
	}
	all := make([]treatment, t.NumField())
	for i := range all {
		all[i] = Redactor.Text
		for _, key := range []string{t.Field(i).Name, t.Name() + "." + t.Field(i).Name} {
			if exception, listed := exceptions[key]; listed {
				all[i] = exception
			}
		}
	}
	treatments.Store(t, all)
	return all
}

// A Writer redacts a log, which must write whole lines. It is safe for concurrent use.
type Writer struct {
	To      io.Writer
	current atomic.Pointer[Redactor]
}

// Use sets the secrets to hide from now on.
func (w *Writer) Use(r Redactor) { w.current.Store(&r) }

func (w *Writer) Write(line []byte) (int, error) {
	text := string(line)
	if r := w.current.Load(); r != nil {
		text = r.Text(text)
	}
	if _, err := io.WriteString(w.To, text); err != nil {
		return 0, err
	}
	return len(line), nil
}
