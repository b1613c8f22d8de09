package core

import (
	"sort"

	"profspec/second/ghc/record"
	"profspec/second/protocol"
)

const (
	blockSize      = 4096
	stackAlignment = 8
)

// A candidate is bytes that, read as a stack, have a missing id.
type candidate struct {
	address protocol.Address
	fields  record.Stack
}

// candidates searches the static stacks and the arena, and returns its finds by rising id.
func (p *process) candidates(ids *census) []candidate {
	var found []candidate
	consider := func(address protocol.Address) {
		if fields, err := p.walker.ReadStack(address); err == nil && ids.isMissing(fields.ID) {
			found = append(found, candidate{address, fields})
		}
	}
	for _, stack := range p.executable.stacks {
		consider(p.loaded(stack.Place.Address()))
	}
	for block := range p.arenaBlocks() {
		for offset := -block % stackAlignment; offset < blockSize; offset += stackAlignment {
			consider(block + offset)
		}
	}
	sort.Slice(found, func(i, j int) bool {
		if a, b := found[i].fields.ID, found[j].fields.ID; a != b {
			return a < b
		}
		return found[i].address < found[j].address
	})
	return found
}

// arenaBlocks returns the blocks of the arena's chain and, because the runtime
// frees that chain at exit, those in which the walk found a cell.
func (p *process) arenaBlocks() map[protocol.Address]bool {
	blocks := map[protocol.Address]bool{}
	for _, visit := range p.walker.Visits {
		for _, cell := range visit.CellAddresses {
			blocks[cell-cell%blockSize] = true
		}
	}
	arena, ok := p.pointerVariable("prof_arena")
	if !ok {
		return blocks
	}
	seen := map[protocol.Address]bool{}
	descriptor, ok := p.pointerAt(arena)
	for ok && descriptor != 0 && !seen[descriptor] {
		seen[descriptor] = true
		if block, isHeld := p.pointerAt(descriptor); isHeld {
			blocks[block] = true
		}
		descriptor, ok = p.pointerAt(descriptor + protocol.Address(2*p.target.WordSize))
	}
	return blocks
}
