package records

import "profspec/second/protocol"

// A Row is a class or a method, and how often it was seen.
type Row struct {
	Pointer
	Count protocol.Uint64 `json:"count"`
}

// ReceiverCells follow the count in tags 4, 5 and 11 (HS-ROWS).
type ReceiverCells struct {
	NonprofiledCount *protocol.Uint64 `json:"nonprofiled_count"` // nil if N is 0
	Receivers        []Row            `json:"receivers"`
}

func (c *ReceiverCells) read(r *cellReader) {
	if r.vm.NonprofiledCells == 1 {
		count := r.count()
		c.NonprofiledCount = &count
	}
	c.Receivers = readRows(r, r.vm.TypeProfileWidth)
}

func (c *ReceiverCells) write(w *writer) error {
	var nonprofiled protocol.Uint64
	if c.NonprofiledCount != nil {
		nonprofiled = *c.NonprofiledCount
	}
	if w.vm.NonprofiledCells == 1 {
		if err := w.count("the nonprofiled count", nonprofiled); err != nil {
			return err
		}
	} else if nonprofiled != 0 {
		return protocol.Reject("HS-WRITE-RANGE", "the layout has no cell for the nonprofiled count %d", nonprofiled)
	}
	return writeRows(w, c.Receivers, w.vm.TypeProfileWidth)
}

// readRows leaves out the rows at the end that were never filled.
func readRows(r *cellReader, width int) []Row {
	rows := make([]Row, width)
	for i := range rows {
		rows[i] = Row{Pointer: r.pointer(), Count: r.count()}
	}
	for len(rows) > 0 && rows[len(rows)-1].Address == 0 && rows[len(rows)-1].Count == 0 {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func writeRows(w *writer, rows []Row, width int) error {
	if len(rows) > width {
		return protocol.Reject("HS-WRITE-RANGE", "%d rows do not fit in %d", len(rows), width)
	}
	for i := range rows {
		if err := w.pointer(&rows[i].Pointer, 0); err != nil {
			return err
		}
		if err := w.count("a row's count", rows[i].Count); err != nil {
			return err
		}
	}
	w.zeros(2 * (width - len(rows)) * w.vm.CellSize)
	return nil
}

// ReceiverType is tag 4, a type check. Its count is signed, since up to JDK 21
// a failed check counts downwards (HS-COUNTS).
type ReceiverType struct {
	Header
	fixedSize
	alwaysValid
	Count protocol.Int64 `json:"count"`
	ReceiverCells
}

func (t *ReceiverType) readCells(r *cellReader) {
	t.Count = protocol.Int64(r.signed())
	t.ReceiverCells.read(r)
}

func (t *ReceiverType) writeCells(w *writer) error {
	if !w.vm.FitsSigned(int64(t.Count)) {
		return protocol.Reject("HS-WRITE-RANGE", "the count %d does not fit a signed cell", t.Count)
	}
	w.signed(int64(t.Count))
	return t.ReceiverCells.write(w)
}

// VirtualCall is tag 5, an invokevirtual or invokeinterface.
type VirtualCall struct {
	Header
	fixedSize
	alwaysValid
	Count protocol.Uint64 `json:"count"`
	ReceiverCells
	Methods []Row `json:"methods"`
}

func (v *VirtualCall) readCells(r *cellReader) {
	v.Count = r.count()
	v.ReceiverCells.read(r)
	v.Methods = readRows(r, r.vm.MethodProfileWidth)
}

func (v *VirtualCall) writeCells(w *writer) error {
	if err := w.count("the count", v.Count); err != nil {
		return err
	}
	if err := v.ReceiverCells.write(w); err != nil {
		return err
	}
	return writeRows(w, v.Methods, w.vm.MethodProfileWidth)
}
