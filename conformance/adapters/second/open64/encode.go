package open64

import (
	"strings"

	"profspec/second/protocol"
)

// encode lays out the headers, the names and then the tables. Every base is 0,
// as strides need (O64-STRIDE-BASE), so a table's offset is its file offset.
func encode(document *Document, v variant) ([]byte, error) {
	if document.Variant != v.String() {
		return nil, protocol.Reject("O64-WRITE-RANGE", "a %s file cannot hold a %s document", v, document.Variant)
	}
	header := fileHeader{
		version:     fileVersion,
		ofsPUs:      fileHeaderSize,
		lenPUHeader: v.puHeaderSize(),
		numPUs:      uint32(len(document.Units)),
		phase:       document.Phase,
	}
	header.ofsStrings = header.ofsPUs + header.numPUs*header.lenPUHeader
	w := writer{variant: v, data: make([]byte, header.ofsStrings)}

	pus := make([]puHeader, len(document.Units))
	for i, unit := range document.Units {
		pus[i] = puHeader{checksum: unit.Checksum, ofsName: w.offset() - header.ofsStrings}
		w.name(unit.Name)
	}
	header.lenStrings = w.offset() - header.ofsStrings

	for i := range document.Units {
		if document.Family == whirl {
			w.whirlUnit(&document.Units[i], &pus[i])
		} else {
			w.cgUnit(&document.Units[i], &pus[i])
		}
	}
	if document.Family == cg {
		w.data = append(w.data, 0) // O64-CG-END
	}

	// Rewind, to write the headers into the room that was left for them.
	file := w.data
	w.data = file[:0]
	w.fileHeader(document.Family, header)
	for _, pu := range pus {
		w.puHeader(document.Family, pu)
	}
	return file, w.err
}

func (w *writer) name(name protocol.Name) {
	if strings.Contains(string(name), "\x00") {
		w.cannotHold("the name %q, which has a zero byte", name)
	}
	w.data = append(w.data, name...)
	w.data = append(w.data, 0)
}

// whirlUnit appends the unit's tables, and completes its header.
func (w *writer) whirlUnit(unit *Unit, h *puHeader) {
	t := &unit.Tables
	if unit.InstrExecCount != nil {
		w.cannotHold("an instr_exec_count in the WHIRL family")
	}
	refuseTable(w, "edge", t.Edge)
	refuseTable(w, "cg_value", t.CGValue)
	refuseTable(w, "stride", t.Stride)
	refuseTable(w, "cache", t.Cache)
	if w.build == nokey {
		refuseTable(w, "value", t.Value)
		refuseTable(w, "value_fp_bin", t.ValueFPBin)
	}
	if unit.Size == nil || unit.Address == nil {
		w.reject("DOC-SCHEMA", "%q needs a size and an address in the WHIRL family", unit.Name)
		return
	}
	h.numNodes = *unit.Size
	h.address = uint64(*unit.Address)
	h.invokes = writeTable(w, t.Invoke, w.invoke)
	h.branches = writeTable(w, t.Branch, w.branch)
	h.switches = w.switchTable(t.Switch)
	h.compgotos = w.switchTable(t.Compgoto)
	h.loops = writeTable(w, t.Loop, w.loop)
	h.shortCircuits = writeTable(w, t.ShortCircuit, w.shortCircuit)
	h.calls = writeTable(w, t.Call, w.call)
	h.values = writeTable(w, t.Value, w.value)
	h.valueFPBins = writeTable(w, t.ValueFPBin, w.valueFPBin)
	h.icalls = writeTable(w, t.Icall, w.topValues)
}

// cgUnit appends the unit's tables, and completes its header.
func (w *writer) cgUnit(unit *Unit, h *puHeader) {
	t := &unit.Tables
	if unit.Size != nil {
		w.cannotHold("a size in the CG family")
	}
	if unit.Address != nil {
		w.cannotHold("an address in the CG family")
	}
	refuseTable(w, "invoke", t.Invoke)
	refuseTable(w, "branch", t.Branch)
	refuseTable(w, "switch", t.Switch)
	refuseTable(w, "compgoto", t.Compgoto)
	refuseTable(w, "loop", t.Loop)
	refuseTable(w, "short_circuit", t.ShortCircuit)
	refuseTable(w, "call", t.Call)
	refuseTable(w, "icall", t.Icall)
	refuseTable(w, "value", t.Value)
	refuseTable(w, "value_fp_bin", t.ValueFPBin)
	if w.build != loongson {
		refuseTable(w, "cache", t.Cache)
	}
	if unit.InstrExecCount == nil {
		w.reject("DOC-SCHEMA", "%q needs an instr_exec_count in the CG family", unit.Name)
		return
	}
	h.instrExecCount = *unit.InstrExecCount
	h.edges = writeTable(w, t.Edge, w.edge)
	h.cgValues = writeTable(w, t.CGValue, w.topValues)
	h.strides = writeTable(w, t.Stride, w.topValues)
	if len(t.Cache) == firstMarker && w.offset() == secondMarker {
		w.data = append(w.data, 0) // or the file would pass for KEY (O64-WRITE-MARKERS)
	}
	h.caches = writeTable(w, t.Cache, w.cache)
}

// refuseTable rejects records in a table that the family or the variant lacks.
func refuseTable[R any](w *writer, name string, records []R) {
	if len(records) > 0 {
		w.cannotHold("%s records in this family of %s", name, w.variant)
	}
}

func writeTable[R any](w *writer, records []R, writeRecord func(R)) tableRef {
	ref := tableRef{offset: w.offset(), count: uint32(len(records))}
	for _, record := range records {
		writeRecord(record)
	}
	return ref
}

func (w *writer) switchTable(records []Switch) switchRef {
	ref := switchRef{ofsTargets: w.offset(), count: uint32(len(records))}
	for _, record := range records {
		for _, target := range record.Targets {
			w.freq(target)
		}
	}
	ref.ofsLengths = w.offset()
	for _, record := range records {
		w.s32(int32(len(record.Targets)))
	}
	return ref
}
