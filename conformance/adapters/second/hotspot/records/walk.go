package records

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// A Walker finds each record from the one before. It checks only what it needs
// to take that step: HS-TAG, HS-BOUNDS and HS-LENGTH.
type Walker struct {
	vm       jvm.JVM
	data     []byte
	position int
}

// NewWalker returns a Walker at the start of data.
func NewWalker(data []byte, vm jvm.JVM) *Walker {
	return &Walker{vm: vm, data: data}
}

// More tells whether any data is left.
func (w *Walker) More() bool { return w.position < len(w.data) }

// nextTag returns the tag of the record that Next would read.
func (w *Walker) nextTag() Tag { return Tag(w.data[w.position]) }

// Next reads one record.
func (w *Walker) Next() (Record, error) {
	rest := w.data[w.position:]
	if len(rest) < w.vm.HeaderSize() {
		return nil, protocol.Reject("HS-BOUNDS", "the data ends in the record header at %d", w.position)
	}
	tag := w.nextTag()
	record := newRecord(tag)
	if record == nil {
		return nil, protocol.Reject("HS-TAG", "the record at %d has tag %d", w.position, tag)
	}
	size := sizeOf(tag, 0, w.vm)
	if size > len(rest) {
		return nil, protocol.Reject("HS-BOUNDS", "the record at %d needs %d bytes, and %d are left", w.position, size, len(rest))
	}
	if hasLength(tag) {
		length := int32(w.vm.Cell(rest[size-w.vm.CellSize:]))
		if length < 0 {
			return nil, protocol.Reject("HS-LENGTH", "the record at %d has the length %d", w.position, length)
		}
		if int(length) > (len(rest)-size)/w.vm.CellSize {
			return nil, protocol.Reject("HS-BOUNDS", "the length %d of the record at %d passes the end", length, w.position)
		}
		size = sizeOf(tag, int(length), w.vm)
	}
	*record.Head() = Header{Tag: tag, Position: w.position, Size: size, Mark: readMark(rest, w.vm)}
	record.readCells(&cellReader{vm: w.vm, data: w.data, offset: w.position + w.vm.HeaderSize()})
	w.position += size
	return record, nil
}

// hasLength tells whether the last of a record's fixed cells is a length.
func hasLength(tag Tag) bool {
	switch tag {
	case TagMultiBranch, TagArgInfo, TagCallType, TagVirtualCallType, TagParametersType:
		return true
	}
	return false
}

// sizeOf is a record's size in bytes, with its header.
func sizeOf(tag Tag, length int, vm jvm.JVM) int {
	return vm.HeaderSize() + (fixedCells(tag, vm)+length)*vm.CellSize
}

// fixedCells follows the table of HS-CELLS, with L = 0.
func fixedCells(tag Tag, vm jvm.JVM) int {
	receiverCells := 1 + vm.NonprofiledCells + 2*vm.TypeProfileWidth
	switch tag {
	case TagCounter, TagMultiBranch, TagArgInfo, TagParametersType:
		return 1
	case TagJump, TagCallType:
		return 2
	case TagBranch:
		return 3
	case TagReceiverType:
		return receiverCells
	case TagVirtualCall:
		return receiverCells + 2*vm.MethodProfileWidth
	case TagVirtualCallType:
		return receiverCells + 2*vm.MethodProfileWidth + 1
	case TagRet:
		return 1 + 3*vm.BCIProfileWidth
	case TagSpeculativeTrap:
		if padsSpeculativeTrap(vm) {
			return 2
		}
		return 1
	}
	return 0
}

func padsSpeculativeTrap(vm jvm.JVM) bool { return vm.IsWide() && vm.CellSize == 4 }

// A cellReader reads the cells of one record, whose bounds are already checked.
type cellReader struct {
	vm     jvm.JVM
	data   []byte
	offset int
}

func (r *cellReader) unsigned() uint64 {
	value := r.vm.Cell(r.data[r.offset:])
	r.offset += r.vm.CellSize
	return value
}

func (r *cellReader) signed() int64 {
	if r.vm.CellSize == 4 {
		return int64(int32(r.unsigned()))
	}
	return int64(r.unsigned())
}

func (r *cellReader) count() protocol.Uint64 { return protocol.Uint64(r.unsigned()) }

func (r *cellReader) length() int { return int(int32(r.unsigned())) }

func (r *cellReader) pointer() Pointer {
	cell := r.offset / r.vm.CellSize
	return Pointer{Address: protocol.Address(r.unsigned()), Cell: cell}
}
