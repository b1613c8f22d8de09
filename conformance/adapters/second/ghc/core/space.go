package core

import (
	"sort"

	"profspec/second/ghc/elf"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A mapping is the address space of one file: its loaded segments, by rising address.
type mapping []elf.Segment

func newMapping(t *target.Target, segments []elf.Segment, bias uint64) mapping {
	var m mapping
	for _, segment := range segments {
		if segment.IsLoaded() && segment.FileSize > 0 {
			segment.Address = t.Wrap(segment.Address + bias)
			m = append(m, segment)
		}
	}
	sort.SliceStable(m, func(i, j int) bool { return m[i].Address < m[j].Address })
	return m
}

// firstAbove returns the index of the first segment that starts above address.
func (m mapping) firstAbove(address protocol.Address) int {
	return sort.Search(len(m), func(i int) bool { return m[i].Address > uint64(address) })
}

// covers tells whether a segment has the address, even if the file was cut before it.
func (m mapping) covers(address protocol.Address) bool {
	i := m.firstAbove(address) - 1
	return i >= 0 && uint64(address)-m[i].Address < m[i].FileSize
}

// Run returns what the file holds of a segment from address on.
func (m mapping) Run(address protocol.Address) []byte {
	i := m.firstAbove(address) - 1
	if i < 0 || uint64(address)-m[i].Address >= uint64(len(m[i].Data)) {
		return nil
	}
	return m[i].Data[uint64(address)-m[i].Address:]
}

// An overlay is a core laid over its executable (GHC-CORE-MEMORY).
type overlay struct {
	core       mapping
	executable mapping
}

// Run stops a run of the executable's bytes where the core takes over.
func (o overlay) Run(address protocol.Address) []byte {
	if o.core.covers(address) {
		return o.core.Run(address)
	}
	run := o.executable.Run(address)
	if i := o.core.firstAbove(address); i < len(o.core) {
		if gap := o.core[i].Address - uint64(address); gap < uint64(len(run)) {
			return run[:gap]
		}
	}
	return run
}
