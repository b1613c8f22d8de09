package elf

import (
	"debug/elf"

	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// relocationTypes are the two that a pointer may have on each target.
var relocationTypes = map[*target.Target]struct{ wholePointer, relative uint32 }{
	target.AMD64: {uint32(elf.R_X86_64_64), uint32(elf.R_X86_64_RELATIVE)},
	target.I386:  {uint32(elf.R_386_32), uint32(elf.R_386_RELATIVE)},
	target.ARMHF: {uint32(elf.R_ARM_ABS32), uint32(elf.R_ARM_RELATIVE)},
	target.S390X: {uint32(elf.R_390_64), uint32(elf.R_390_RELATIVE)},
}

type relocation struct {
	table  *Section
	kind   uint32
	symbol uint32
	addend uint64 // only under RELA
}

// A Pointer is a word in a file, with its relocation if it has one.
type Pointer struct {
	stored      uint64
	isRelocated bool
	relocation  relocation
}

// IsNull tells whether the pointer stores 0 and has no relocation.
func (p Pointer) IsNull() bool { return p.stored == 0 && !p.isRelocated }

// A Destination is where a pointer leads: to a place, to an undefined symbol or,
// if it has neither, nowhere.
type Destination struct {
	Place     Place
	Undefined string
}

// IsPlace tells whether the destination is in this file.
func (d Destination) IsPlace() bool { return d.Place.Section != nil }

// PointerAt reads the pointer at a place.
func (l *Linker) PointerAt(place Place) (Pointer, error) {
	t := l.file.Target
	if !place.HasRoom(t.WordSize) {
		return Pointer{}, protocol.Reject("GHC-POINTER", "section %d ends inside the pointer at offset %d", place.Section.Number, place.Offset)
	}
	if !place.Section.HasBytes() {
		return Pointer{}, nil
	}
	data, err := l.file.BytesFrom(place)
	if err != nil {
		return Pointer{}, err
	}
	// An object's relocations give an offset in one section. Those of a linked
	// file give an address, and so have the whole file as their scope.
	scope, position := place.Section, place.Offset
	if l.file.IsLinked() {
		scope, position = nil, place.Address()
	}
	relocations, err := l.relocationsIn(scope)
	if err != nil {
		return Pointer{}, err
	}
	found, isRelocated := relocations[position]
	return Pointer{stored: t.Word(data), isRelocated: isRelocated, relocation: found}, nil
}

// Follow returns where the pointer at a place leads.
func (l *Linker) Follow(place Place) (Destination, error) {
	pointer, err := l.PointerAt(place)
	if err != nil {
		return Destination{}, err
	}
	if !pointer.isRelocated {
		return l.atAddress(pointer.stored), nil
	}
	addend := pointer.relocation.addend // GHC-RELA
	if pointer.relocation.table.Type == elf.SHT_REL {
		addend = pointer.stored // GHC-REL
	}
	types, kind := relocationTypes[l.file.Target], pointer.relocation.kind
	switch {
	case kind == types.wholePointer:
		return l.atSymbol(pointer.relocation, addend)
	case kind == types.relative && l.file.IsLinked():
		return l.atAddress(addend), nil
	}
	return Destination{}, protocol.Reject("GHC-RELOCATION-TYPE",
		"the pointer at offset %d of section %d has a relocation of type %d", place.Offset, place.Section.Number, kind)
}

func (l *Linker) atAddress(address uint64) Destination {
	if !l.file.IsLinked() {
		return Destination{}
	}
	place, _ := l.file.PlaceOf(address)
	return Destination{Place: place}
}

func (l *Linker) atSymbol(r relocation, addend uint64) (Destination, error) {
	if r.symbol == 0 { // It stands for no symbol, and needs no table.
		return Destination{}, nil
	}
	table, err := l.file.section(r.table.link)
	if err != nil {
		return Destination{}, err
	}
	symbols, err := l.Symbols(table)
	if err != nil {
		return Destination{}, err
	}
	if uint64(r.symbol) >= uint64(len(symbols)) {
		return Destination{}, unsound("a relocation has the symbol %d, which does not exist", r.symbol)
	}
	symbol := &symbols[r.symbol]
	switch {
	case symbol.IsDefined():
		return Destination{Place: Place{symbol.Place.Section, l.file.Target.Wrap(symbol.Place.Offset + addend)}}, nil
	case symbol.IsUndefined && addend == 0: // GHC-UNDEFINED-ADDEND
		return Destination{Undefined: symbol.Name}, nil
	}
	return Destination{}, nil
}

func (l *Linker) relocationsIn(scope *Section) (map[uint64]relocation, error) {
	if relocations, ok := l.relocations[scope]; ok {
		return relocations, nil
	}
	if l.relocationTables == nil {
		if err := l.findRelocationTables(); err != nil {
			return nil, err
		}
	}
	relocations := map[uint64]relocation{}
	for _, table := range l.relocationTables[scope] {
		if err := l.file.readRelocations(table, relocations); err != nil {
			return nil, err
		}
	}
	l.relocations[scope] = relocations
	return relocations, nil
}

func (l *Linker) findRelocationTables() error {
	l.relocationTables = map[*Section][]*Section{}
	for i := range l.file.Sections {
		table := &l.file.Sections[i]
		if table.Type != elf.SHT_REL && table.Type != elf.SHT_RELA {
			continue
		}
		if l.file.IsObject() {
			scope, err := l.file.section(table.info)
			if err != nil {
				return err
			}
			l.relocationTables[scope] = append(l.relocationTables[scope], table)
		} else if table.isLoaded() { // GHC-LINKED
			l.relocationTables[nil] = append(l.relocationTables[nil], table)
		}
	}
	return nil
}

func (f *File) readRelocations(table *Section, byPosition map[uint64]relocation) error {
	data, err := f.content(table)
	if err != nil {
		return err
	}
	entrySize := 2 * f.layout.WordSize
	if table.Type == elf.SHT_RELA {
		entrySize += f.layout.WordSize
	}
	r := f.layout.Reader(data)
	for left := table.Size / entrySize; left > 0; left-- {
		position, info := r.Word(), r.Word()
		entry := relocation{table: table, kind: elf.R_TYPE32(uint32(info)), symbol: elf.R_SYM32(uint32(info))}
		if f.is64Bit() {
			entry.kind, entry.symbol = elf.R_TYPE64(info), elf.R_SYM64(info)
		}
		if table.Type == elf.SHT_RELA {
			entry.addend = r.Word()
		}
		byPosition[position] = entry
	}
	return nil
}
