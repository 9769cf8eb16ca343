package snapshot

import "maps"

// Reading is what a source gave. With an error, Value is incomplete or out of date.
type Reading[T any] struct {
	Value T
	Asked bool
	Err   error
	// Copied says that it comes from a copy of the node's files, where nothing runs.
	Copied bool
}

// Read returns the reading of a value that could be read.
func Read[T any](value T) Reading[T] { return Reading[T]{Value: value, Asked: true} }

// OK reports whether Value can be relied on.
func (r *Reading[T]) OK() bool { return r.Asked && r.Err == nil }

// Failed reports whether the node has the source, and it could not be read.
func (r *Reading[T]) Failed() bool { return r.Asked && r.Err != nil }

// Status is a reading without its value.
type Status interface {
	OK() bool
	Failed() bool
}

// Readings holds one reading for each key. The zero value holds none.
type Readings struct{ byName map[string]Status }

func (r *Readings) readings() *Readings { return r }

// Clone returns readings that can be replaced without changing these.
func (r *Readings) Clone() Readings { return Readings{maps.Clone(r.byName)} }

// Holder is Readings, or a type that embeds it.
type Holder interface{ readings() *Readings }

// Key names a reading, and gives its type. A new source therefore needs no field here.
type Key[T any] string

// In returns the key's reading. One that is not there has not been asked for.
func (k Key[T]) In(h Holder) *Reading[T] {
	if reading, there := h.readings().byName[string(k)].(*Reading[T]); there {
		return reading
	}
	return &Reading[T]{}
}

// Put stores the key's reading.
func (k Key[T]) Put(h Holder, reading Reading[T]) {
	r := h.readings()
	if r.byName == nil {
		r.byName = map[string]Status{}
	}
	r.byName[string(k)] = &reading
}

// Name is a key of any type.
type Name interface {
	StatusIn(Holder) Status
}

// StatusIn says how the key's reading fared.
func (k Key[T]) StatusIn(h Holder) Status { return k.In(h) }
