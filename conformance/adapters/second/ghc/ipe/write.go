package ipe

import (
	"strconv"

	"profspec/second/ghc/document"
	"profspec/second/ghc/memory"
	"profspec/second/ghc/target"
	"profspec/second/ghc/zstd"
	"profspec/second/protocol"
)

// nodeAddress is where a written image starts. The node's tables follow it.
const nodeAddress protocol.Address = 0x1000

// Encode writes the document as an image for t.
func (d *Document) Encode(t *target.Target) ([]byte, error) {
	if d.Layout == layoutInline {
		return d.encodeInline(t)
	}
	content, err := d.content()
	if err != nil {
		return nil, err
	}
	table := document.NewStringTable()
	n := node{next: d.Next, numEntries: uint64(len(d.Entries)), ofsModule: table.Add(d.Module), ofsUnit: table.Add(d.Unit)}
	entries, err := d.encodeEntries(t, table)
	if err != nil {
		return nil, err
	}
	strings, err := table.Finish()
	if err != nil {
		return nil, err
	}
	n.lenEntries, n.lenStrings = uint64(len(entries)), uint64(len(strings))
	if d.IsCompressed {
		n.compressed, entries, strings = 1, zstd.Pack(entries), zstd.Pack(strings)
	}
	n.tables = nodeAddress + protocol.Address(nodeSize(t))
	n.entries = n.tables + protocol.Address(n.numEntries*t.WordSize)
	n.strings = n.entries + protocol.Address(len(entries))

	w := t.Writer()
	n.write(w)
	for _, entry := range d.Entries {
		w.Word("info", uint64(entry.Info))
	}
	w.Bytes(entries)
	w.Bytes(strings)
	data, err := w.Finish()
	if err != nil {
		return nil, err
	}
	return memory.WriteImage(memory.Header{Content: content, Target: t, Start: nodeAddress}, nodeAddress, data), nil
}

func (d *Document) content() (memory.Content, error) {
	switch d.Layout {
	case layoutOfText:
		return memory.IPE9_10_1, nil
	case layoutOfNumber:
		return memory.IPE9_12, nil
	}
	return 0, protocol.Reject("DOC-SCHEMA", "there is no layout %q", d.Layout)
}

func (d *Document) encodeEntries(t *target.Target, strings *document.StringTable) ([]byte, error) {
	w := t.Writer()
	for _, entry := range d.Entries {
		w.Uint32(strings.Add(entry.TableName))
		if d.Layout == layoutOfText {
			w.Uint32(strings.Add(protocol.Name(strconv.FormatUint(uint64(entry.ClosureType), 10))))
		} else {
			w.Uint32(entry.ClosureType)
		}
		w.Uint32(strings.Add(entry.Type))
		w.Uint32(strings.Add(entry.Label))
		w.Uint32(strings.Add(entry.File))
		w.Uint32(strings.Add(entry.Span))
	}
	return w.Finish()
}
