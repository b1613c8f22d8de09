package ipe

import (
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// layoutInline is GHC 9.6's, in which the entries follow the node.
const layoutInline = "9.6"

const inlinePaddingSize = 4

// An inlineNode has no unit and no sizes, and is never compressed.
type inlineNode struct {
	next       protocol.Address
	strings    protocol.Address
	numEntries uint64
}

func inlineNodeSize(t *target.Target) uint64 {
	return 3 * t.WordSize
}

func readInlineNode(r *target.Reader) inlineNode {
	return inlineNode{
		next:       protocol.Address(r.Word()),
		strings:    protocol.Address(r.Word()),
		numEntries: r.Word(),
	}
}

func (n inlineNode) write(w *target.Writer) {
	w.Word("next", uint64(n.next))
	w.Word("strings", uint64(n.strings))
	w.Word("num_entries", n.numEntries)
}

// An inlineEntry holds its own info pointer, and names the module.
type inlineEntry struct {
	info           protocol.Address
	ofsTableName   uint32
	ofsClosureType uint32
	ofsType        uint32
	ofsLabel       uint32
	ofsModule      uint32
	ofsFile        uint32
	ofsSpan        uint32
}

func inlineEntrySize(t *target.Target) uint64 {
	return t.WordSize + 7*4 + inlinePaddingSize
}

func readInlineEntry(r *target.Reader) inlineEntry {
	e := inlineEntry{
		info:           protocol.Address(r.Word()),
		ofsTableName:   r.Uint32(),
		ofsClosureType: r.Uint32(),
		ofsType:        r.Uint32(),
		ofsLabel:       r.Uint32(),
		ofsModule:      r.Uint32(),
		ofsFile:        r.Uint32(),
		ofsSpan:        r.Uint32(),
	}
	r.Bytes(inlinePaddingSize)
	return e
}

// offsets are in the order of the fields.
func (e inlineEntry) offsets() []uint32 {
	return []uint32{e.ofsTableName, e.ofsClosureType, e.ofsType, e.ofsLabel, e.ofsModule, e.ofsFile, e.ofsSpan}
}

func (e inlineEntry) write(w *target.Writer) {
	w.Word("info", uint64(e.info))
	for _, offset := range e.offsets() {
		w.Uint32(offset)
	}
	w.Zeros(inlinePaddingSize)
}
