package records

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// WriteMainArea returns the bytes of the main area alone.
func (p *Profile) WriteMainArea(vm jvm.JVM) ([]byte, error) {
	w := writer{vm: vm}
	err := w.mainArea(p.Records)
	return w.data, err
}

// AppendOtherAreas returns the bytes of all five areas, given those of the first.
func (p *Profile) AppendOtherAreas(main []byte, vm jvm.JVM) ([]byte, Positions, error) {
	w := writer{vm: vm, data: main}
	positions := Positions{MainSize: len(main)}
	if err := w.trapSlots(p.Traps, p.FreeSlots); err != nil {
		return nil, Positions{}, err
	}
	if err := w.argInfo(p.ArgInfo); err != nil {
		return nil, Positions{}, err
	}
	if len(p.Parameters) > 0 {
		positions.HasParameters, positions.Parameters = true, len(w.data)
		if err := w.parameters(p.Parameters); err != nil {
			return nil, Positions{}, err
		}
	}
	positions.Handlers = len(w.data)
	err := w.handlers(p.Handlers)
	return w.data, positions, err
}

type writer struct {
	vm   jvm.JVM
	area mainArea
	data []byte
}

func (w *writer) mainArea(records MainRecords) error {
	// A displacement may lead forwards, so all positions come first.
	w.area.records = records
	for _, record := range records {
		record.Head().Position = w.area.size
		w.area.size += sizeOf(record.Head().Tag, record.length(), w.vm)
	}
	if err := w.area.checkBCIOrder(); err != nil {
		return err
	}
	for _, record := range records {
		if err := w.header(record.Head().Tag, record.Head().Mark); err != nil {
			return err
		}
		if err := record.writeCells(w); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) trapSlots(used []TrapSlot, free uint32) error {
	if free > maxFreeSlots {
		return protocol.Reject("DOC-SCHEMA", "free_slots is %d, above %d", free, maxFreeSlots)
	}
	for _, slot := range used {
		if err := w.header(slot.Tag, slot.Mark); err != nil {
			return err
		}
		if slot.Tag == TagSpeculativeTrap {
			if err := w.pointer(slot.Method, 0); err != nil {
				return err
			}
			if padsSpeculativeTrap(w.vm) {
				w.unsigned(0)
			}
		}
	}
	w.zeros(int(free) * w.vm.HeaderSize())
	return nil
}

func (w *writer) argInfo(masks []protocol.Uint64) error {
	w.blankHeader(TagArgInfo)
	w.length(len(masks))
	for _, mask := range masks {
		if !w.vm.Fits(uint64(mask)) {
			return protocol.Reject("HS-WRITE-RANGE", "the mask %d does not fit a cell", mask)
		}
		w.unsigned(uint64(mask))
	}
	return nil
}

func (w *writer) parameters(arguments []Argument) error {
	w.blankHeader(TagParametersType)
	w.length(2 * len(arguments))
	return writeArguments(w, arguments)
}

func (w *writer) handlers(handlers []Handler) error {
	if len(handlers) > 0 && !w.vm.HasHandlers() {
		return protocol.Reject("HS-WRITE-RANGE", "JDK %d has no handlers", w.vm.JDK)
	}
	for _, handler := range handlers {
		if err := w.header(TagBit, Mark(handler)); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) header(tag Tag, mark Mark) error {
	flagBits, err := encodeFlags(mark.Flags, w.vm)
	if err != nil {
		return err
	}
	trapState, err := encodeTrap(mark.Trap, w.vm)
	if err != nil {
		return err
	}
	header := make([]byte, w.vm.HeaderSize())
	header[0], header[1] = byte(tag), flagBits
	w.vm.Order().PutUint16(header[2:], mark.BCI)
	if w.vm.IsWide() {
		w.vm.Order().PutUint32(header[4:], trapState)
	} else {
		header[1] |= byte(trapState << 4)
	}
	w.data = append(w.data, header...)
	return nil
}

// blankHeader writes a header that has only a tag (HS-BLANK).
func (w *writer) blankHeader(tag Tag) {
	w.data = append(w.data, byte(tag))
	w.zeros(w.vm.HeaderSize() - 1)
}

func (w *writer) count(what string, count protocol.Uint64) error {
	if !w.vm.Fits(uint64(count)) {
		return protocol.Reject("HS-WRITE-RANGE", "%s is %d, which does not fit a cell", what, count)
	}
	w.unsigned(uint64(count))
	return nil
}

// pointer also notes the pointer's cell, under which a replay line lists its name.
func (w *writer) pointer(pointer *Pointer, lowBits uint64) error {
	if !w.vm.Fits(uint64(pointer.Address)) {
		return protocol.Reject("HS-WRITE-RANGE", "the address %#x does not fit a cell", pointer.Address)
	}
	pointer.Cell = len(w.data) / w.vm.CellSize
	w.unsigned(uint64(pointer.Address) | lowBits)
	return nil
}

func (w *writer) unsigned(value uint64) { w.data = w.vm.AppendCell(w.data, value) }

func (w *writer) signed(value int64) { w.unsigned(uint64(value)) }

func (w *writer) length(cells int) { w.unsigned(uint64(cells)) }

func (w *writer) zeros(size int) { w.data = append(w.data, make([]byte, size)...) }
