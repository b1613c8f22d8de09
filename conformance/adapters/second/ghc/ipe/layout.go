// Package ipe reads and writes a module's info-table provenance: the format ghc-ipe.
package ipe

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// These two layouts differ only in how an entry holds its closure type.
const (
	layoutOfText   = "9.10.1"
	layoutOfNumber = "9.12"
)

// Document is a document of the format ghc-ipe.
type Document struct {
	document.Heading
	Layout       string           `json:"layout"`
	IsCompressed bool             `json:"is_compressed"`
	Next         protocol.Address `json:"next"`
	Unit         protocol.Name    `json:"unit"`
	Module       protocol.Name    `json:"module"`
	Entries      []Entry          `json:"entries"`
}

// An Entry says where one info table came from.
type Entry struct {
	Info        protocol.Address `json:"info"`
	TableName   protocol.Name    `json:"table_name"`
	ClosureType uint32           `json:"closure_type"`
	Type        protocol.Name    `json:"type"`
	Label       protocol.Name    `json:"label"`
	File        protocol.Name    `json:"file"`
	Span        protocol.Name    `json:"span"`
}

func (d *Document) UnmarshalJSON(text []byte) error {
	type plain Document
	d.Layout, d.Unit = layoutOfNumber, "main" // GHC-WRITE-DEFAULTS
	return document.Unmarshal(text, (*plain)(d), "module")
}

func (e *Entry) UnmarshalJSON(text []byte) error {
	type plain Entry
	return document.Unmarshal(text, (*plain)(e), "info", "table_name")
}

const entrySize = 24

// A node points at a module's three tables (GHC-IPE-NODE).
type node struct {
	next       protocol.Address
	compressed uint64
	numEntries uint64
	tables     protocol.Address
	entries    protocol.Address
	lenEntries uint64
	strings    protocol.Address
	lenStrings uint64
	ofsUnit    uint32
	ofsModule  uint32
}

func nodeSize(t *target.Target) uint64 {
	return 8*t.WordSize + 8
}

func readNode(r *target.Reader) node {
	return node{
		next:       protocol.Address(r.Word()),
		compressed: r.Word(),
		numEntries: r.Word(),
		tables:     protocol.Address(r.Word()),
		entries:    protocol.Address(r.Word()),
		lenEntries: r.Word(),
		strings:    protocol.Address(r.Word()),
		lenStrings: r.Word(),
		ofsUnit:    r.Uint32(),
		ofsModule:  r.Uint32(),
	}
}

func (n node) write(w *target.Writer) {
	w.Word("next", uint64(n.next))
	w.Word("compressed", n.compressed)
	w.Word("num_entries", n.numEntries)
	w.Word("tables", uint64(n.tables))
	w.Word("entries", uint64(n.entries))
	w.Word("len_entries", n.lenEntries)
	w.Word("strings", uint64(n.strings))
	w.Word("len_strings", n.lenStrings)
	w.Uint32(n.ofsUnit)
	w.Uint32(n.ofsModule)
}
