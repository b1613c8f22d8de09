package open64

import "bytes"

const (
	whirlMagic  = "\x7fINS\x00"
	cgMagic     = "0123456789abcde\x00"
	identSize   = 16
	fileVersion = 2

	// KEY's PU header has these where Loongson's has num_caches and ofs_caches.
	firstMarker  = 444
	secondMarker = 666
)

func familyOf(data []byte) (family Family, known bool) {
	switch {
	case bytes.HasPrefix(data, []byte(whirlMagic)):
		return whirl, true
	case bytes.HasPrefix(data, []byte(cgMagic)):
		return cg, true
	}
	return "", false
}

// fileHeader is what follows a file's ident.
type fileHeader struct {
	version     uint32
	ofsProfile  uint32
	ofsPUs      uint32
	lenPUHeader uint32
	numPUs      uint32
	ofsStrings  uint32
	lenStrings  uint32
	phase       int32
}

func readFileHeader(data []byte, v variant) fileHeader {
	r := reader{variant: v, rest: data[identSize:fileHeaderSize]}
	return fileHeader{
		version:     r.u32(),
		ofsProfile:  r.u32(),
		ofsPUs:      r.u32(),
		lenPUHeader: r.u32(),
		numPUs:      r.u32(),
		ofsStrings:  r.u32(),
		lenStrings:  r.u32(),
		phase:       r.s32(),
	}
}

func (w *writer) fileHeader(family Family, h fileHeader) {
	var ident [identSize]byte
	if family == whirl {
		copy(ident[:], whirlMagic)
	} else {
		copy(ident[:], cgMagic)
	}
	w.data = append(w.data, ident[:]...)
	w.u32(h.version)
	w.u32(h.ofsProfile)
	w.u32(h.ofsPUs)
	w.u32(h.lenPUHeader)
	w.u32(h.numPUs)
	w.u32(h.ofsStrings)
	w.u32(h.lenStrings)
	w.s32(h.phase)
}

// A tableRef says where a table starts, from its PU's base, and how many records it has.
type tableRef struct {
	offset, count uint32
}

// A switchRef is the tableRef of a table that is stored as two arrays.
type switchRef struct {
	ofsTargets, ofsLengths, count uint32
}

type puHeader struct {
	checksum       int32
	numNodes       int32
	address        uint64
	ofsName        uint32
	ofsData        uint32
	instrExecCount uint32

	invokes       tableRef
	branches      tableRef
	switches      switchRef
	compgotos     switchRef
	loops         tableRef
	shortCircuits tableRef
	calls         tableRef
	values        tableRef
	valueFPBins   tableRef
	icalls        tableRef
	edges         tableRef
	cgValues      tableRef
	strides       tableRef
	caches        tableRef
}

func (r *reader) puHeader() puHeader {
	var h puHeader
	h.checksum = r.s32()
	h.numNodes = r.s32()
	h.address = r.word()
	h.ofsName = r.u32()
	h.ofsData = r.u32()
	h.invokes = r.tableRef()
	h.branches = r.tableRef()
	h.switches = r.switchRef()
	h.compgotos = r.switchRef()
	h.loops = r.tableRef()
	h.shortCircuits = r.tableRef()
	h.calls = r.tableRef()
	if r.build != nokey {
		h.values = r.tableRef()
		h.valueFPBins = r.tableRef()
		h.cgValues.offset = h.values.offset // the families share this field
	}
	h.icalls = r.tableRef()
	r.skip(4) // handle
	h.edges = r.tableRef()
	h.cgValues.count = r.u32()
	h.instrExecCount = r.u32()
	switch r.build {
	case nokey:
		h.cgValues.offset = r.u32()
	case loongson:
		h.caches.count = r.u32()
		h.caches.offset = r.u32()
	default:
		r.skip(8) // the markers
	}
	h.strides.count = r.u32()
	h.strides.offset = r.u32()
	if r.build != nokey {
		r.skip(4) // reserved
	}
	return h
}

func (r *reader) tableRef() tableRef {
	return tableRef{offset: r.u32(), count: r.u32()}
}

func (r *reader) switchRef() switchRef {
	return switchRef{ofsTargets: r.u32(), ofsLengths: r.u32(), count: r.u32()}
}

func (w *writer) puHeader(family Family, h puHeader) {
	w.s32(h.checksum)
	w.s32(h.numNodes)
	w.word(h.address)
	w.u32(h.ofsName)
	w.u32(h.ofsData)
	w.tableRef(h.invokes)
	w.tableRef(h.branches)
	w.switchRef(h.switches)
	w.switchRef(h.compgotos)
	w.tableRef(h.loops)
	w.tableRef(h.shortCircuits)
	w.tableRef(h.calls)
	if w.build != nokey {
		if family == cg {
			h.values.offset = h.cgValues.offset // the families share this field
		}
		w.tableRef(h.values)
		w.tableRef(h.valueFPBins)
	}
	w.tableRef(h.icalls)
	w.u32(0) // handle
	w.tableRef(h.edges)
	w.u32(h.cgValues.count)
	w.u32(h.instrExecCount)
	switch w.build {
	case nokey:
		w.u32(h.cgValues.offset)
	case loongson:
		w.u32(h.caches.count)
		w.u32(h.caches.offset)
	default: // O64-WRITE-MARKERS
		w.u32(firstMarker)
		w.u32(secondMarker)
	}
	w.u32(h.strides.count)
	w.u32(h.strides.offset)
	if w.build != nokey {
		w.u32(0) // reserved
	}
}

func (w *writer) tableRef(ref tableRef) {
	w.u32(ref.offset)
	w.u32(ref.count)
}

func (w *writer) switchRef(ref switchRef) {
	w.u32(ref.ofsTargets)
	w.u32(ref.ofsLengths)
	w.u32(ref.count)
}
