package ipe

import (
	"strconv"

	"profspec/second/ghc/document"
	"profspec/second/ghc/memory"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// encodeInline writes the node, its entries and then the string table.
func (d *Document) encodeInline(t *target.Target) ([]byte, error) {
	if d.IsCompressed {
		return nil, protocol.Reject("GHC-WRITE-INLINE", "the layout %s is never compressed", layoutInline)
	}
	if d.Unit != "" && d.Unit != "main" {
		return nil, protocol.Reject("GHC-WRITE-INLINE", "the layout %s has no place for the unit %q", layoutInline, d.Unit)
	}
	count := uint64(len(d.Entries))
	stringsAddress := nodeAddress + protocol.Address(inlineNodeSize(t)+count*inlineEntrySize(t))
	w := t.Writer()
	inlineNode{next: d.Next, strings: stringsAddress, numEntries: count}.write(w)

	// The module comes first, since a node with no entries has it at offset 0.
	names := document.NewStringTable()
	ofsModule := names.Add(d.Module)
	for _, entry := range d.Entries {
		inlineEntry{
			info:           entry.Info,
			ofsTableName:   names.Add(entry.TableName),
			ofsClosureType: names.Add(protocol.Name(strconv.FormatUint(uint64(entry.ClosureType), 10))),
			ofsType:        names.Add(entry.Type),
			ofsLabel:       names.Add(entry.Label),
			ofsModule:      ofsModule,
			ofsFile:        names.Add(entry.File),
			ofsSpan:        names.Add(entry.Span),
		}.write(w)
	}
	strings, err := names.Finish()
	if err != nil {
		return nil, err
	}
	w.Bytes(strings)
	data, err := w.Finish()
	if err != nil {
		return nil, err
	}
	return memory.WriteImage(memory.Header{Content: memory.IPE9_6, Target: t, Start: nodeAddress}, nodeAddress, data), nil
}
