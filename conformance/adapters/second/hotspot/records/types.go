package records

import (
	"math"

	"profspec/second/protocol"
)

// The low bits of a type entry (HS-TYPE-ENTRY).
const (
	nullSeenBit = 1
	unknownBit  = 2
	statusBits  = nullSeenBit | unknownBit
)

// A TypeEntry is the class that one value was seen to have.
type TypeEntry struct {
	Pointer
	NullSeen bool `json:"null_seen"`
	Unknown  bool `json:"unknown"`
}

func readTypeEntry(r *cellReader) TypeEntry {
	pointer := r.pointer()
	status := pointer.Address & statusBits
	pointer.Address &^= statusBits
	return TypeEntry{Pointer: pointer, NullSeen: status&nullSeenBit != 0, Unknown: status&unknownBit != 0}
}

func (e *TypeEntry) write(w *writer) error {
	if e.Address&statusBits != 0 {
		return protocol.Reject("HS-WRITE-RANGE", "the type entry's address %#x is not a multiple of 4", e.Address)
	}
	var status uint64
	if e.NullSeen {
		status |= nullSeenBit
	}
	if e.Unknown {
		status |= unknownBit
	}
	return w.pointer(&e.Pointer, status)
}

// An Argument is the type of the reference in one argument slot.
type Argument struct {
	TypeEntry
	Slot uint8 `json:"slot"`

	storedSlot uint64
}

func readArguments(r *cellReader, number int) []Argument {
	arguments := make([]Argument, number)
	for i := range arguments {
		arguments[i] = Argument{storedSlot: r.unsigned(), TypeEntry: readTypeEntry(r)}
	}
	return arguments
}

func resolveSlots(arguments []Argument, position int) error {
	for i := range arguments {
		slot := arguments[i].storedSlot
		if slot > math.MaxUint8 {
			return protocol.Reject("HS-RANGE", "the record at %d has the argument slot %d", position, slot)
		}
		arguments[i].Slot = uint8(slot)
	}
	return nil
}

func writeArguments(w *writer, arguments []Argument) error {
	for i := range arguments {
		w.unsigned(uint64(arguments[i].Slot))
		if err := arguments[i].write(w); err != nil {
			return err
		}
	}
	return nil
}

// CallTypes are the types that passed through a call (HS-CALL-TYPES).
type CallTypes struct {
	Arguments []Argument `json:"arguments"`
	Returned  *TypeEntry `json:"returned"`
}

func (t *CallTypes) length() int {
	if t.Returned != nil {
		return 2*len(t.Arguments) + 1
	}
	return 2 * len(t.Arguments)
}

func (t *CallTypes) read(r *cellReader) {
	length := r.length()
	t.Arguments = readArguments(r, length/2)
	if length%2 == 1 {
		returned := readTypeEntry(r)
		t.Returned = &returned
	}
}

func (t *CallTypes) check(position int) error {
	if t.length() == 0 {
		return protocol.Reject("HS-LENGTH-SHAPE", "the call at %d has the length 0", position)
	}
	return resolveSlots(t.Arguments, position)
}

func (t *CallTypes) write(w *writer) error {
	if t.length() == 0 {
		return protocol.Reject("HS-LENGTH-SHAPE", "a call with types has neither an argument nor a result")
	}
	w.length(t.length())
	if err := writeArguments(w, t.Arguments); err != nil {
		return err
	}
	if t.Returned != nil {
		return t.Returned.write(w)
	}
	return nil
}

// CallType is tag 10, which is tag 2 with types.
type CallType struct {
	Header
	Count protocol.Uint64 `json:"count"`
	CallTypes
}

func (c *CallType) readCells(r *cellReader) {
	c.Count = r.count()
	c.CallTypes.read(r)
}

func (c *CallType) resolve(mainArea) error { return c.CallTypes.check(c.Position) }

func (c *CallType) writeCells(w *writer) error {
	if err := w.count("the count", c.Count); err != nil {
		return err
	}
	return c.CallTypes.write(w)
}

// VirtualCallType is tag 11, which is tag 5 with types.
type VirtualCallType struct {
	VirtualCall
	CallTypes
}

func (v *VirtualCallType) length() int { return v.CallTypes.length() }

func (v *VirtualCallType) readCells(r *cellReader) {
	v.VirtualCall.readCells(r)
	v.CallTypes.read(r)
}

func (v *VirtualCallType) resolve(mainArea) error { return v.CallTypes.check(v.Position) }

func (v *VirtualCallType) writeCells(w *writer) error {
	if err := v.VirtualCall.writeCells(w); err != nil {
		return err
	}
	return v.CallTypes.write(w)
}

// ParametersType is tag 12, the types that the method itself was given.
type ParametersType struct {
	Header
	Arguments []Argument

	storedLength int
}

func (p *ParametersType) readCells(r *cellReader) {
	p.storedLength = r.length()
	p.Arguments = readArguments(r, p.storedLength/2)
}

func (p *ParametersType) check() error {
	if p.storedLength == 0 || p.storedLength%2 != 0 {
		return protocol.Reject("HS-LENGTH-SHAPE", "the parameters at %d have the length %d", p.Position, p.storedLength)
	}
	return resolveSlots(p.Arguments, p.Position)
}
