package records

import (
	"math"

	"profspec/second/protocol"
)

// unused is the bci and the displacement of an unused ret row.
const unused = -1

// Ret is tag 6, the end of a subroutine.
type Ret struct {
	Header
	fixedSize
	Count   protocol.Uint64 `json:"count"`
	Returns []RetRow        `json:"returns"`
}

// A RetRow is one place that a subroutine returned to.
type RetRow struct {
	BCI   *uint16         `json:"bci"` // nil if the row is unused
	Count protocol.Uint64 `json:"count"`

	storedBCI, displacement int64
}

func (t *Ret) readCells(r *cellReader) {
	t.Count = r.count()
	rows := make([]RetRow, r.vm.BCIProfileWidth)
	for i := range rows {
		rows[i] = RetRow{storedBCI: r.signed(), Count: r.count(), displacement: r.signed()}
	}
	for len(rows) > 0 && rows[len(rows)-1].storedBCI == unused && rows[len(rows)-1].Count == 0 {
		rows = rows[:len(rows)-1]
	}
	t.Returns = rows
}

func (t *Ret) resolve(area mainArea) error {
	for i := range t.Returns {
		row := &t.Returns[i]
		if row.storedBCI == unused {
			continue
		}
		if row.storedBCI < 0 || row.storedBCI > math.MaxUint16 {
			return protocol.Reject("HS-RANGE", "the ret at %d returns to bci %d", t.Position, row.storedBCI)
		}
		bci := uint16(row.storedBCI)
		row.BCI = &bci
		if expected := area.displacement(t.Position, row.BCI); row.displacement != expected {
			return protocol.Reject("HS-DISPLACEMENT", "the ret at %d has the displacement %d for bci %d, not %d",
				t.Position, row.displacement, bci, expected)
		}
	}
	return nil
}

func (t *Ret) writeCells(w *writer) error {
	if len(t.Returns) > w.vm.BCIProfileWidth {
		return protocol.Reject("HS-WRITE-RANGE", "%d ret rows do not fit in %d", len(t.Returns), w.vm.BCIProfileWidth)
	}
	if err := w.count("the count", t.Count); err != nil {
		return err
	}
	rows := make([]RetRow, w.vm.BCIProfileWidth)
	copy(rows, t.Returns)
	for _, row := range rows {
		bci, displacement := int64(unused), int64(unused)
		if row.BCI != nil {
			bci, displacement = int64(*row.BCI), w.area.displacement(t.Position, row.BCI)
		}
		w.signed(bci)
		if err := w.count("a ret row's count", row.Count); err != nil {
			return err
		}
		w.signed(displacement)
	}
	return nil
}
