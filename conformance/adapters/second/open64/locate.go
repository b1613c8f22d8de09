package open64

import (
	"bytes"

	"profspec/second/protocol"
)

// A locatedPU is a PU whose name and tables are known to lie in the file. The
// tables are still bytes.
type locatedPU struct {
	header puHeader
	name   protocol.Name

	invokes, branches, loops, shortCircuits, calls, icalls, values, valueFPBins []byte
	switches, compgotos                                                         locatedSwitches
	edges, cgValues, strides, caches                                            []byte
}

type locatedSwitches struct {
	lengths []int32
	targets []byte
}

// A locator follows a file's offsets. It computes in 64 bits, so that nothing
// wraps. After a fault, all that it finds is empty.
type locator struct {
	fault
	variant
	data     []byte
	inRegion occupancy // of data
	strings  []byte
	inName   occupancy // of strings
}

// An occupancy records which bytes are taken.
type occupancy []bool

// take takes the bytes from start up to end, and reports whether all were free.
func (taken occupancy) take(start, end uint64) bool {
	for i := start; i < end; i++ {
		if taken[i] {
			return false
		}
		taken[i] = true
	}
	return true
}

func locatePUs(data []byte, v variant, family Family, header fileHeader) ([]locatedPU, error) {
	l := locator{variant: v, data: data, inRegion: make(occupancy, len(data))}
	l.inRegion.take(0, fileHeaderSize)
	puHeaders := reader{variant: v, rest: l.puHeaders(header)}
	l.strings = l.stringTable(header)
	l.inName = make(occupancy, len(l.strings))

	var pus []locatedPU
	for len(puHeaders.rest) > 0 && l.err == nil {
		pu := locatedPU{header: puHeaders.puHeader()}
		pu.name = l.name(pu.header.ofsName)
		base := uint64(header.ofsProfile) + uint64(pu.header.ofsData) // O64-TABLE-BASE
		// The other family's fields hold placeholders or garbage (O64-FAMILY).
		if family == whirl {
			l.whirlTables(&pu, base)
		} else {
			l.cgTables(&pu, base)
		}
		pus = append(pus, pu)
	}
	return pus, l.err
}

func (l *locator) puHeaders(header fileHeader) []byte {
	size := uint64(header.numPUs) * uint64(header.lenPUHeader)
	return l.region("O64-PU-BOUNDS", "array of PU headers", uint64(header.ofsPUs), size)
}

func (l *locator) stringTable(header fileHeader) []byte {
	return l.region("O64-STRING-BOUNDS", "string table", uint64(header.ofsStrings), uint64(header.lenStrings))
}

// region returns size bytes from start, and rejects under boundsRule if the file lacks them.
func (l *locator) region(boundsRule, what string, start, size uint64) []byte {
	if size == 0 || l.err != nil { // O64-EMPTY-REGION
		return nil
	}
	end := start + size
	if end > uint64(len(l.data)) {
		l.reject(boundsRule, "the %s at offset %d has %d bytes, but the file ends at %d", what, start, size, len(l.data))
		return nil
	}
	if !l.inRegion.take(start, end) {
		l.reject("O64-OVERLAP", "the %s at offset %d overlaps another region", what, start)
		return nil
	}
	return l.data[start:end]
}

func (l *locator) name(offset uint32) protocol.Name {
	start := uint64(offset)
	if start >= uint64(len(l.strings)) {
		l.reject("O64-NAME-BOUNDS", "a name starts at %d in a string table of %d bytes", start, len(l.strings))
		return ""
	}
	name, _, terminated := bytes.Cut(l.strings[start:], []byte{0})
	if !terminated {
		l.reject("O64-NAME-BOUNDS", "the name at %d in the string table has no terminator", start)
		return ""
	}
	if !l.inName.take(start, start+uint64(len(name))+1) {
		l.reject("O64-NAME-OVERLAP", "the name at %d in the string table overlaps another", start)
	}
	return protocol.Name(name)
}

func (l *locator) whirlTables(pu *locatedPU, base uint64) {
	h := &pu.header
	pu.invokes = l.table("invoke table", base, h.invokes, invokeSize)
	pu.branches = l.table("branch table", base, h.branches, branchSize)
	pu.switches = l.switchTable("switch table", base, h.switches)
	pu.compgotos = l.switchTable("compgoto table", base, h.compgotos)
	pu.loops = l.table("loop table", base, h.loops, loopSize)
	pu.shortCircuits = l.table("short_circuit table", base, h.shortCircuits, shortCircuitSize)
	pu.calls = l.table("call table", base, h.calls, callSize)
	pu.icalls = l.table("icall table", base, h.icalls, l.topValuesSize())
	pu.values = l.table("value table", base, h.values, l.valueSize())
	pu.valueFPBins = l.table("value_fp_bin table", base, h.valueFPBins, valueFPBinSize)
}

func (l *locator) cgTables(pu *locatedPU, base uint64) {
	h := &pu.header
	if h.strides.count != 0 && base != 0 {
		l.reject("O64-STRIDE-BASE", "%q has strides, and its base is %d, not 0", pu.name, base)
	}
	pu.edges = l.table("edge table", base, h.edges, edgeSize)
	pu.cgValues = l.table("cg_value table", base, h.cgValues, l.topValuesSize())
	pu.strides = l.table("stride table", base, h.strides, l.topValuesSize())
	pu.caches = l.table("cache table", base, h.caches, cacheSize)
}

func (l *locator) table(what string, base uint64, ref tableRef, recordSize uint64) []byte {
	return l.region("O64-TABLE-BOUNDS", what, base+uint64(ref.offset), uint64(ref.count)*recordSize)
}

func (l *locator) switchTable(what string, base uint64, ref switchRef) locatedSwitches {
	stored := l.table("lengths array of the "+what, base, tableRef{ref.ofsLengths, ref.count}, lengthSize)
	lengths := readTable(&reader{variant: l.variant}, stored, (*reader).s32)
	var numTargets uint64
	for site, length := range lengths {
		if length < 1 {
			l.reject("O64-SWITCH-LENGTH", "site %d of a %s has %d targets, not 1 or more", site, what, length)
			return locatedSwitches{}
		}
		numTargets += uint64(length)
	}
	targets := l.region("O64-TABLE-BOUNDS", what, base+uint64(ref.ofsTargets), numTargets*freqSize)
	return locatedSwitches{lengths, targets}
}
