package elf

import (
	"debug/elf"
	"sort"

	"profspec/second/ghc/target"
)

// A Section is a section's header.
type Section struct {
	Number  uint32
	Type    elf.SectionType
	Address uint64
	Size    uint64

	flags  elf.SectionFlag
	offset uint64
	link   uint32
	info   uint32
}

// A Place is a section and an offset in it.
type Place struct {
	Section *Section
	Offset  uint64
}

// IsWritable tells whether a program may change the section.
func (s *Section) IsWritable() bool { return s.flags&elf.SHF_WRITE != 0 }

// HasBytes tells whether the file holds the section's content.
func (s *Section) HasBytes() bool { return s.Type != elf.SHT_NOBITS }

func (s *Section) isLoaded() bool { return s.flags&elf.SHF_ALLOC != 0 }

// Plus returns the place size bytes further on.
func (p Place) Plus(size uint64) Place { return Place{p.Section, p.Offset + size} }

// Address returns where the place is in a linked file that is loaded at 0.
func (p Place) Address() uint64 { return p.Section.Address + p.Offset }

// HasRoom tells whether size bytes from the place on lie within its section.
func (p Place) HasRoom(size uint64) bool {
	return p.Offset <= p.Section.Size && size <= p.Section.Size-p.Offset
}

// Before orders places by section number, and then by offset.
func (p Place) Before(other Place) bool {
	if p.Section != other.Section {
		return p.Section.Number < other.Section.Number
	}
	return p.Offset < other.Offset
}

// ReadSections reads the section table.
func (f *File) ReadSections() error {
	table := f.sectionTable
	if table.offset == 0 {
		return nil
	}
	if table.count == 0 {
		first, err := f.sectionZero()
		if err != nil {
			return err
		}
		table.count = first.Size
	}
	r, err := f.entries("the section table", table, f.sectionHeaderSize())
	if err != nil {
		return err
	}
	f.Sections = make([]Section, table.count)
	for i := range f.Sections {
		section := &f.Sections[i]
		*section = readSection(r, uint32(i))
		if section.isLoaded() && section.HasBytes() && section.Size > 0 {
			f.loadedByStart = append(f.loadedByStart, section)
		}
	}
	sort.SliceStable(f.loadedByStart, func(i, j int) bool { return f.loadedByStart[i].Address < f.loadedByStart[j].Address })
	return nil
}

func (f *File) sectionHeaderSize() uint64 { return f.sizeByClass(40, 64) }

// sectionZero holds the counts that are too large for the ELF header.
func (f *File) sectionZero() (Section, error) {
	table := f.sectionTable
	if table.offset == 0 {
		return Section{}, unsound("the file refers to section 0, and has no sections")
	}
	table.count = 1
	r, err := f.entries("the section table", table, f.sectionHeaderSize())
	if err != nil {
		return Section{}, err
	}
	return readSection(r, 0), nil
}

func readSection(r *target.Reader, number uint32) Section {
	r.Uint32() // sh_name
	section := Section{
		Number:  number,
		Type:    elf.SectionType(r.Uint32()),
		flags:   elf.SectionFlag(r.Word()),
		Address: r.Word(),
		offset:  r.Word(),
		Size:    r.Word(),
		link:    r.Uint32(),
		info:    r.Uint32(),
	}
	r.Word() // sh_addralign
	r.Word() // sh_entsize
	return section
}

func (f *File) section(number uint32) (*Section, error) {
	if uint64(number) >= uint64(len(f.Sections)) {
		return nil, unsound("there is no section %d", number)
	}
	return &f.Sections[number], nil
}

func (f *File) firstSection(kind elf.SectionType) *Section {
	for i := range f.Sections {
		if f.Sections[i].Type == kind {
			return &f.Sections[i]
		}
	}
	return nil
}

func (f *File) content(section *Section) ([]byte, error) {
	if !section.HasBytes() {
		return nil, nil
	}
	return f.bytes("a section", section.offset, section.Size)
}

// BytesFrom returns what the file holds from a place to the end of its section.
func (f *File) BytesFrom(place Place) ([]byte, error) {
	data, err := f.content(place.Section)
	if err != nil || place.Offset > uint64(len(data)) {
		return nil, err
	}
	return data[place.Offset:], nil
}

// PlaceOf finds an address in the loaded sections of a linked file.
func (f *File) PlaceOf(address uint64) (place Place, ok bool) {
	after := sort.Search(len(f.loadedByStart), func(i int) bool { return f.loadedByStart[i].Address > address })
	if address == 0 || after == 0 {
		return Place{}, false
	}
	section := f.loadedByStart[after-1]
	if address-section.Address >= section.Size {
		return Place{}, false
	}
	return Place{section, address - section.Address}, true
}
