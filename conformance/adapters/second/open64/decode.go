package open64

import "profspec/second/protocol"

func decode(data []byte, v variant) (*Document, error) {
	if len(data) < fileHeaderSize {
		return nil, protocol.Reject("O64-HEADER-SIZE", "the file has %d bytes, but its header needs %d", len(data), fileHeaderSize)
	}
	family, known := familyOf(data)
	if !known {
		return nil, protocol.Reject("O64-MAGIC", "the file starts with % x, which is neither family's magic", data[:identSize])
	}
	header := readFileHeader(data, v)
	if err := header.check(v); err != nil {
		return nil, err
	}
	pus, err := locatePUs(data, v, family, header)
	if err != nil {
		return nil, err
	}
	units := make([]Unit, len(pus))
	for i := range pus {
		r := reader{variant: v}
		if family == whirl {
			units[i] = r.whirlUnit(&pus[i])
		} else {
			units[i] = r.cgUnit(&pus[i])
		}
		if r.err != nil {
			return nil, r.err
		}
	}
	return &Document{Format: formatName, Variant: v.String(), Family: family, Phase: header.phase, Units: units}, nil
}

func (h fileHeader) check(v variant) error {
	if h.version != fileVersion {
		return protocol.Reject("O64-VERSION", "the version is %d, not %d", h.version, fileVersion)
	}
	if h.lenPUHeader != v.puHeaderSize() {
		return protocol.Reject("O64-PU-HEADER-SIZE", "a PU header has %d bytes, but in %s it has %d", h.lenPUHeader, v, v.puHeaderSize())
	}
	if h.phase < 0 || h.phase > lastPhase {
		return protocol.Reject("O64-PHASE", "the phase is %d, not from 0 to %d", h.phase, lastPhase)
	}
	return nil
}

func (r *reader) whirlUnit(pu *locatedPU) Unit {
	tables := Tables{
		Invoke:       readTable(r, pu.invokes, (*reader).invoke),
		Branch:       readTable(r, pu.branches, (*reader).branch),
		Switch:       r.switchTable(pu.switches),
		Compgoto:     r.switchTable(pu.compgotos),
		Loop:         readTable(r, pu.loops, (*reader).loop),
		ShortCircuit: readTable(r, pu.shortCircuits, (*reader).shortCircuit),
		Call:         readTable(r, pu.calls, (*reader).call),
		Icall:        readTable(r, pu.icalls, (*reader).topValues),
	}
	if r.build != nokey {
		tables.Value = readTable(r, pu.values, (*reader).value)
		tables.ValueFPBin = readTable(r, pu.valueFPBins, (*reader).valueFPBin)
	}
	address := protocol.Address(pu.header.address)
	return Unit{Name: pu.name, Checksum: pu.header.checksum, Size: &pu.header.numNodes, Address: &address, Tables: tables}
}

func (r *reader) cgUnit(pu *locatedPU) Unit {
	tables := Tables{
		Edge:    readTable(r, pu.edges, (*reader).edge),
		CGValue: readTable(r, pu.cgValues, (*reader).topValues),
		Stride:  readTable(r, pu.strides, (*reader).topValues),
	}
	if r.build == loongson {
		tables.Cache = readTable(r, pu.caches, (*reader).cache)
	}
	return Unit{Name: pu.name, Checksum: pu.header.checksum, InstrExecCount: &pu.header.instrExecCount, Tables: tables}
}

// readTable points r at a table's bytes, and reads all of them as records.
func readTable[R any](r *reader, table []byte, readRecord func(*reader) R) []R {
	records := []R{}
	for r.rest = table; len(r.rest) > 0; {
		records = append(records, readRecord(r))
	}
	return records
}

func (r *reader) switchTable(table locatedSwitches) []Switch {
	targets := readTable(r, table.targets, (*reader).freq)
	records := make([]Switch, len(table.lengths))
	for site, length := range table.lengths {
		records[site].Targets, targets = targets[:length], targets[length:]
	}
	return records
}
