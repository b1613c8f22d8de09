package record

import (
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A Cell is one item of the list in which a stack remembers its pushes.
type Cell struct {
	CostCentre protocol.Address
	Stack      protocol.Address
	Next       protocol.Address
	IsBackEdge bool
}

// CellSize returns the size of a cell, with the garbage at its end.
func CellSize(t *target.Target) uint64 {
	return 4 * t.WordSize
}

// ReadCell reads the cell at the start of data (GHC-INDEX-CELL).
func ReadCell(t *target.Target, data []byte) Cell {
	r := t.Reader(data)
	return Cell{
		CostCentre: protocol.Address(r.Word()),
		Stack:      protocol.Address(r.Word()),
		Next:       protocol.Address(r.Word()),
		IsBackEdge: r.Uint8() != 0,
	}
}

// Write appends the cell to w, which writes for t.
func (c Cell) Write(t *target.Target, w *target.Writer) {
	w.Word("cost_centre", uint64(c.CostCentre))
	w.Word("stack", uint64(c.Stack))
	w.Word("next", uint64(c.Next))
	if c.IsBackEdge {
		w.Uint8(1)
	} else {
		w.Uint8(0)
	}
	w.Zeros(t.WordSize - 1)
}
