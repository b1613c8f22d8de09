package records

import "profspec/second/protocol"

// Free is tag 0, a free trap slot.
type Free struct{ Header }

func (*Free) readCells(*cellReader) {}

// Bit is tag 1, which is only a header.
type Bit struct {
	Header
	fixedSize
	alwaysValid
}

func (*Bit) readCells(*cellReader) {}

func (*Bit) writeCells(*writer) error { return nil }

// Counter is tag 2, a call with one possible target.
type Counter struct {
	Header
	fixedSize
	alwaysValid
	Count protocol.Uint64 `json:"count"`
}

func (c *Counter) readCells(r *cellReader) { c.Count = r.count() }

func (c *Counter) writeCells(w *writer) error { return w.count("the count", c.Count) }

// ArgInfo is tag 9, with a mask for each argument slot.
type ArgInfo struct {
	Header
	Masks []protocol.Uint64
}

func (a *ArgInfo) readCells(r *cellReader) {
	a.Masks = make([]protocol.Uint64, r.length())
	for i := range a.Masks {
		a.Masks[i] = protocol.Uint64(r.unsigned())
	}
}

// SpeculativeTrap is tag 13, a trap in code that speculated on a type.
type SpeculativeTrap struct {
	Header
	Method Pointer
}

func (s *SpeculativeTrap) readCells(r *cellReader) { s.Method = r.pointer() }
