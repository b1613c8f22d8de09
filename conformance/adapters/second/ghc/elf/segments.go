package elf

import (
	"debug/elf"
	"strings"

	"profspec/second/ghc/target"
)

const (
	manySegments   = 0xFFFF // PN_XNUM: the count is in section 0
	noteHeaderSize = 12
)

// A Segment is a program header, with as much of its content as the file holds.
type Segment struct {
	Offset   uint64
	Address  uint64
	FileSize uint64
	Data     []byte // shorter than FileSize if the file is cut short

	kind      elf.ProgType
	alignment uint64
}

// IsLoaded tells whether the segment is part of the address space.
func (s Segment) IsLoaded() bool { return s.kind == elf.PT_LOAD }

// ProgramHeaders returns the offset and the size of the table of segments.
func (f *File) ProgramHeaders() (offset, size uint64) {
	return f.segmentTable.offset, f.segmentTable.count * f.segmentTable.entrySize
}

// ReadSegments reads the program headers.
func (f *File) ReadSegments() ([]Segment, error) {
	if f.segmentTable.count == manySegments {
		first, err := f.sectionZero()
		if err != nil {
			return nil, err
		}
		f.segmentTable.count = uint64(first.info)
	}
	if f.segmentTable.count == 0 {
		return nil, nil
	}
	r, err := f.entries("the table of segments", f.segmentTable, f.sizeByClass(32, 56))
	if err != nil {
		return nil, err
	}
	segments := make([]Segment, f.segmentTable.count)
	for i := range segments {
		segments[i] = f.readSegment(r)
	}
	return segments, nil
}

func (f *File) readSegment(r *target.Reader) Segment {
	s := Segment{kind: elf.ProgType(r.Uint32())}
	if f.is64Bit() {
		r.Uint32() // p_flags
	}
	s.Offset, s.Address = r.Word(), r.Word()
	r.Word() // p_paddr
	s.FileSize = r.Word()
	r.Word() // p_memsz
	if !f.is64Bit() {
		r.Uint32() // p_flags
	}
	s.alignment = r.Word()
	if s.Offset < uint64(len(f.Data)) {
		s.Data = f.Data[s.Offset:]
	}
	if uint64(len(s.Data)) > s.FileSize {
		s.Data = s.Data[:s.FileSize]
	}
	return s
}

// Note returns the content of a segment's first note of this owner and type.
// A note that is cut short is ignored.
func (f *File) Note(segment Segment, owner string, kind uint32) (content []byte, ok bool) {
	if segment.kind != elf.PT_NOTE {
		return nil, false
	}
	alignment := uint64(4)
	if segment.alignment == 8 {
		alignment = 8
	}
	align := func(offset uint64) uint64 { return (offset + alignment - 1) &^ (alignment - 1) }
	size := uint64(len(segment.Data))
	for start := uint64(0); start+noteHeaderSize <= size; {
		r := f.layout.Reader(segment.Data[start:])
		ownerSize, contentSize, noteKind := uint64(r.Uint32()), uint64(r.Uint32()), r.Uint32()
		contentStart := align(start + noteHeaderSize + ownerSize)
		if contentStart+contentSize > size {
			break
		}
		if noteKind == kind && strings.TrimRight(string(r.Bytes(ownerSize)), "\x00") == owner {
			return segment.Data[contentStart : contentStart+contentSize], true
		}
		start = align(contentStart + contentSize)
	}
	return nil, false
}
