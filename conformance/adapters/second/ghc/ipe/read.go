package ipe

import (
	"bytes"
	"strconv"

	"profspec/second/ghc/document"
	"profspec/second/ghc/memory"
	"profspec/second/ghc/target"
	"profspec/second/ghc/zstd"
	"profspec/second/protocol"
)

const (
	maxTableSize         = 1 << 28
	maxClosureTypeDigits = 10
)

type reader struct {
	image       *memory.Image
	inputSize   int
	node        node
	stringTable []byte
	strings     *document.Strings
}

// Decode reads the node in an image.
func Decode(t *target.Target, data []byte) (*Document, error) {
	image, err := memory.ReadImage(document.IPE, t, data)
	if err != nil {
		return nil, err
	}
	r := &reader{image: image, inputSize: len(data), strings: document.NewStrings(len(data))}
	if image.Content == memory.IPE9_6 {
		return r.decodeInline()
	}
	if err := r.openNode(); err != nil {
		return nil, err
	}
	d := &Document{
		Heading:      document.NewHeading(document.IPE, image.Target),
		Layout:       layoutOfNumber,
		IsCompressed: r.node.compressed == 1,
		Next:         r.node.next,
	}
	if image.Content == memory.IPE9_10_1 {
		d.Layout = layoutOfText
	}
	if d.Unit, err = r.name(r.node.ofsUnit); err != nil {
		return nil, err
	}
	if d.Module, err = r.name(r.node.ofsModule); err != nil {
		return nil, err
	}
	if d.Entries, err = r.entries(); err != nil {
		return nil, err
	}
	return d, nil
}

// openNode reads the node and its string table.
func (r *reader) openNode() error {
	t := r.image.Target
	data, err := memory.Follow(r.image, "the node", r.image.Start, nodeSize(t))
	if err != nil {
		return err
	}
	r.node = readNode(t.Reader(data))
	if r.node.compressed > 1 {
		return protocol.Reject("GHC-IPE-FLAG", "compressed is %d, expected 0 or 1", r.node.compressed)
	}
	// Dividing cannot overflow, as multiplying could.
	if r.node.lenEntries%entrySize != 0 || r.node.lenEntries/entrySize != r.node.numEntries {
		return protocol.Reject("GHC-IPE-SIZE", "%d entries do not have %d bytes", r.node.numEntries, r.node.lenEntries)
	}
	r.stringTable, err = r.table("the string table", r.node.strings, r.node.lenStrings, r.node.compressed == 1)
	return err
}

func (r *reader) table(what string, pointer protocol.Address, size uint64, isCompressed bool) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	if size > maxTableSize {
		return nil, protocol.Reject("GHC-LIMIT", "%s has more than %d bytes", what, maxTableSize)
	}
	if !isCompressed {
		return memory.Follow(r.image, what, pointer, size)
	}
	if allowance := document.Allowance(r.inputSize); size > allowance {
		return nil, protocol.Reject("GHC-LIMIT", "%s unpacks to more than %d bytes", what, allowance)
	}
	if _, err := memory.Follow(r.image, what, pointer, 1); err != nil {
		return nil, err
	}
	// A frame's length is stored nowhere, so it may take all the memory that follows.
	table, err := zstd.Unpack(memory.Prefix(r.image, pointer, uint64(r.inputSize)), int(size))
	if err != nil {
		return nil, protocol.Reject("GHC-IPE-FRAME", "%s: %v", what, err)
	}
	return table, nil
}

func (r *reader) entries() ([]Entry, error) {
	t := r.image.Target
	records, err := r.table("the table of entries", r.node.entries, r.node.lenEntries, r.node.compressed == 1)
	if err != nil {
		return nil, err
	}
	pointers, err := r.table("the table of info pointers", r.node.tables, r.node.numEntries*t.WordSize, false)
	if err != nil {
		return nil, err
	}
	fields, infos := t.Reader(records), t.Reader(pointers)
	entries := make([]Entry, r.node.numEntries)
	for i := range entries {
		entries[i].Info = protocol.Address(infos.Word())
		if err := r.fill(&entries[i], fields); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// fill reads the next record into entry (GHC-IPE-ENTRY).
func (r *reader) fill(entry *Entry, fields *target.Reader) (err error) {
	if entry.TableName, err = r.name(fields.Uint32()); err != nil {
		return err
	}
	if entry.ClosureType, err = r.closureType(fields.Uint32()); err != nil {
		return err
	}
	if entry.Type, err = r.name(fields.Uint32()); err != nil {
		return err
	}
	if entry.Label, err = r.name(fields.Uint32()); err != nil {
		return err
	}
	if entry.File, err = r.name(fields.Uint32()); err != nil {
		return err
	}
	entry.Span, err = r.name(fields.Uint32())
	return err
}

func (r *reader) closureType(field uint32) (uint32, error) {
	if r.image.Content != memory.IPE9_10_1 {
		return field, nil
	}
	return r.spelledClosureType(field)
}

// spelledClosureType takes field for the offset of a decimal number.
func (r *reader) spelledClosureType(field uint32) (uint32, error) {
	text, err := r.text(field)
	if err != nil {
		return 0, err
	}
	number, err := strconv.ParseUint(string(text), 10, 32)
	if err != nil || len(text) > maxClosureTypeDigits {
		return 0, protocol.Reject("GHC-IPE-CLOSURE-TYPE", "the string at offset %d is not a 32-bit decimal number", field)
	}
	return uint32(number), nil
}

func (r *reader) name(offset uint32) (protocol.Name, error) {
	text, err := r.text(offset)
	if err != nil {
		return "", err
	}
	return r.strings.Use(text)
}

func (r *reader) text(offset uint32) ([]byte, error) {
	if uint64(offset) >= r.node.lenStrings {
		return nil, protocol.Reject("GHC-IPE-STRING", "the offset %d is outside the string table", offset)
	}
	text, _, ends := bytes.Cut(r.stringTable[offset:], []byte{0})
	if !ends {
		return nil, protocol.Reject("GHC-IPE-STRING", "the string at offset %d does not end within the table", offset)
	}
	return text, nil
}
