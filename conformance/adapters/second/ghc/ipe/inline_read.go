package ipe

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/memory"
	"profspec/second/protocol"
)

// decodeInline follows the steps of GHC-IPE-INLINE.
func (r *reader) decodeInline() (*Document, error) {
	t := r.image.Target
	head, err := memory.Follow(r.image, "the node", r.image.Start, inlineNodeSize(t))
	if err != nil {
		return nil, err
	}
	n := readInlineNode(t.Reader(head))
	records, err := r.inlineRecords(n.numEntries)
	if err != nil {
		return nil, err
	}
	if err := r.openInlineStrings(n.strings, greatestOffset(records)); err != nil {
		return nil, err
	}
	d := &Document{
		Heading: document.NewHeading(document.IPE, t),
		Layout:  layoutInline,
		Next:    n.next,
		Entries: make([]Entry, len(records)),
	}
	for i, record := range records {
		if err := r.fillInline(&d.Entries[i], record); err != nil {
			return nil, err
		}
	}
	if d.Module, err = r.inlineModule(records); err != nil {
		return nil, err
	}
	return d, nil
}

func (r *reader) inlineRecords(count uint64) ([]inlineEntry, error) {
	t := r.image.Target
	// The count may be any word, so its product with the size could overflow.
	if count > maxTableSize/inlineEntrySize(t) {
		return nil, protocol.Reject("GHC-LIMIT", "%d entries have more than %d bytes", count, maxTableSize)
	}
	data, err := memory.Follow(r.image, "the node with its entries", r.image.Start, inlineNodeSize(t)+count*inlineEntrySize(t))
	if err != nil {
		return nil, err
	}
	fields := t.Reader(data[inlineNodeSize(t):])
	records := make([]inlineEntry, count)
	for i := range records {
		records[i] = readInlineEntry(fields)
	}
	return records, nil
}

func greatestOffset(records []inlineEntry) (greatest uint32) {
	for _, record := range records {
		for _, offset := range record.offsets() {
			if offset > greatest {
				greatest = offset
			}
		}
	}
	return greatest
}

// openInlineStrings reads the string table, which ends with the string at the greatest offset.
func (r *reader) openInlineStrings(start protocol.Address, greatest uint32) error {
	if _, err := r.table("the string table", start, uint64(greatest)+1, false); err != nil {
		return err
	}
	last, err := memory.String(r.image, start+protocol.Address(greatest))
	if err != nil {
		return err
	}
	r.node.lenStrings = uint64(greatest) + uint64(len(last)) + 1
	r.stringTable, err = r.table("the string table", start, r.node.lenStrings, false)
	return err
}

func (r *reader) fillInline(entry *Entry, record inlineEntry) (err error) {
	entry.Info = record.info
	if entry.TableName, err = r.name(record.ofsTableName); err != nil {
		return err
	}
	if entry.ClosureType, err = r.spelledClosureType(record.ofsClosureType); err != nil {
		return err
	}
	if entry.Type, err = r.name(record.ofsType); err != nil {
		return err
	}
	if entry.Label, err = r.name(record.ofsLabel); err != nil {
		return err
	}
	if entry.File, err = r.name(record.ofsFile); err != nil {
		return err
	}
	entry.Span, err = r.name(record.ofsSpan)
	return err
}

// inlineModule returns the one module that all the records name (GHC-IPE-MODULE).
func (r *reader) inlineModule(records []inlineEntry) (protocol.Name, error) {
	if len(records) == 0 {
		return r.name(0)
	}
	module, err := r.name(records[0].ofsModule)
	if err != nil {
		return "", err
	}
	// Each offset is compared once, since many entries may share a long name.
	compared := map[uint32]bool{}
	for i, record := range records {
		if compared[record.ofsModule] {
			continue
		}
		compared[record.ofsModule] = true
		text, err := r.text(record.ofsModule)
		if err != nil {
			return "", err
		}
		if string(text) != string(module) {
			return "", protocol.Reject("GHC-IPE-MODULE", "entry %d names another module than the first entry", i)
		}
	}
	return module, nil
}
