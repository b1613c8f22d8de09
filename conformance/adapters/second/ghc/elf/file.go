// Package elf reads the parts of an ELF file that lead to GHC's records. Each
// part is checked only when it is asked for, as GHC-ELF demands; the standard
// library's reader, whose constants it uses, checks more and sooner.
package elf

import (
	"bytes"
	"debug/elf"
	"encoding/binary"

	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A File is an ELF file whose header has been read.
type File struct {
	Data     []byte
	Type     elf.Type
	Target   *target.Target // nil if the file is of none of the variants
	Entry    uint64
	Sections []Section // after ReadSections

	layout        *target.Target // the word size and byte order alone
	segmentTable  tableHeader
	sectionTable  tableHeader
	loadedByStart []*Section
}

// A tableHeader is what the ELF header says of the sections or the segments.
type tableHeader struct {
	offset    uint64
	entrySize uint64
	count     uint64
}

func unsound(format string, args ...any) error {
	return protocol.Reject("GHC-ELF", format, args...)
}

// HasMagic tells whether data starts like an ELF file.
func HasMagic(data []byte) bool {
	return bytes.HasPrefix(data, []byte(elf.ELFMAG))
}

// Open reads the ELF header.
func Open(data []byte) (*File, error) {
	layout, err := readIdentification(data)
	if err != nil {
		return nil, err
	}
	f := &File{Data: data, layout: layout}
	header, err := f.bytes("the ELF header", 0, f.sizeByClass(52, 64))
	if err != nil {
		return nil, err
	}
	r := layout.Reader(header[elf.EI_NIDENT:])
	f.Type = elf.Type(r.Uint16())
	f.Target = targetOf(elf.Machine(r.Uint16()), layout)
	r.Uint32() // e_version
	f.Entry = r.Word()
	f.segmentTable.offset, f.sectionTable.offset = r.Word(), r.Word()
	r.Bytes(6) // e_flags, e_ehsize
	f.segmentTable.entrySize, f.segmentTable.count = uint64(r.Uint16()), uint64(r.Uint16())
	f.sectionTable.entrySize, f.sectionTable.count = uint64(r.Uint16()), uint64(r.Uint16())
	return f, nil
}

func readIdentification(data []byte) (*target.Target, error) {
	if !HasMagic(data) {
		return nil, unsound("the file does not start with ELF's magic")
	}
	if len(data) < elf.EI_NIDENT {
		return nil, unsound("the file ends inside the ELF header")
	}
	layout := &target.Target{}
	switch class := elf.Class(data[elf.EI_CLASS]); class {
	case elf.ELFCLASS32:
		layout.WordSize = 4
	case elf.ELFCLASS64:
		layout.WordSize = 8
	default:
		return nil, unsound("the class %d is unknown", class)
	}
	switch order := elf.Data(data[elf.EI_DATA]); order {
	case elf.ELFDATA2LSB:
		layout.Order = binary.LittleEndian
	case elf.ELFDATA2MSB:
		layout.Order = binary.BigEndian
	default:
		return nil, unsound("the byte order %d is unknown", order)
	}
	return layout, nil
}

var targetsByMachine = map[elf.Machine]*target.Target{
	elf.EM_X86_64: target.AMD64,
	elf.EM_386:    target.I386,
	elf.EM_ARM:    target.ARMHF,
	elf.EM_S390:   target.S390X,
}

func targetOf(machine elf.Machine, layout *target.Target) *target.Target {
	t := targetsByMachine[machine]
	if t == nil || t.WordSize != layout.WordSize || t.Order != layout.Order {
		return nil
	}
	return t
}

// IsObject tells whether the file is yet to be linked.
func (f *File) IsObject() bool { return f.Type == elf.ET_REL }

// IsLinked tells whether the file is an executable or a shared library.
func (f *File) IsLinked() bool { return f.Type == elf.ET_EXEC || f.IsPositionIndependent() }

// IsPositionIndependent tells whether the file may be loaded at any address.
func (f *File) IsPositionIndependent() bool { return f.Type == elf.ET_DYN }

// IsCore tells whether the file is a core dump.
func (f *File) IsCore() bool { return f.Type == elf.ET_CORE }

// CheckTarget rejects a file that is not a program, or part of one, for t. A nil t allows any variant.
func (f *File) CheckTarget(t *target.Target) error {
	if !f.IsObject() && !f.IsLinked() {
		return protocol.Reject("GHC-ELF-TARGET", "a file of type %v is neither an object nor linked", f.Type)
	}
	if f.Target == nil {
		return protocol.Reject("GHC-ELF-TARGET", "the machine, class and byte order are those of no variant")
	}
	if t != nil && f.Target != t {
		return protocol.Reject("GHC-ELF-TARGET", "the file is for %s, expected %s", f.Target.Name, t.Name)
	}
	return nil
}

func (f *File) is64Bit() bool { return f.layout.WordSize == 8 }

func (f *File) sizeByClass(size32, size64 uint64) uint64 {
	if f.is64Bit() {
		return size64
	}
	return size32
}

func (f *File) bytes(what string, offset, size uint64) ([]byte, error) {
	if total := uint64(len(f.Data)); offset > total || size > total-offset {
		return nil, unsound("%s runs past the end of the file", what)
	}
	return f.Data[offset : offset+size], nil
}

// entries returns a reader of a table, whose entries have to be of entrySize bytes.
func (f *File) entries(what string, table tableHeader, entrySize uint64) (*target.Reader, error) {
	if table.entrySize != entrySize {
		return nil, unsound("the entries of %s have %d bytes, expected %d", what, table.entrySize, entrySize)
	}
	if table.count > uint64(len(f.Data))/entrySize {
		return nil, unsound("%s is larger than the file", what)
	}
	data, err := f.bytes(what, table.offset, table.count*entrySize)
	return f.layout.Reader(data), err
}
