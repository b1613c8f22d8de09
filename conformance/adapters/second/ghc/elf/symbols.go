package elf

import (
	"bytes"
	"debug/elf"

	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// symbolOverhead is what GHC-LIMIT counts for a symbol beside its name.
const symbolOverhead = 64

// A Symbol is an entry of a symbol table. An absolute or common one is neither
// defined nor undefined.
type Symbol struct {
	Name        string
	Place       Place // if it is defined
	Size        uint64
	IsGlobal    bool
	IsUndefined bool

	kind elf.SymType
}

// IsDefined tells whether the symbol lies in a section.
func (s *Symbol) IsDefined() bool { return s.Place.Section != nil }

// IsData tells whether the symbol may name a record.
func (s *Symbol) IsData() bool {
	return s.IsDefined() && (s.kind == elf.STT_OBJECT || s.kind == elf.STT_NOTYPE)
}

// IsFunction tells whether the symbol names code in this file.
func (s *Symbol) IsFunction() bool { return s.IsDefined() && s.kind == elf.STT_FUNC }

// A Linker reads a file's symbols, and follows its pointers through relocations.
type Linker struct {
	file             *File
	maxNamesSize     uint64
	symbolTables     map[*Section][]Symbol
	relocationTables map[*Section][]*Section // by their scope
	relocations      map[*Section]map[uint64]relocation
}

// NewLinker returns a Linker of a file whose sections have been read, and
// which is part of an input of inputSize bytes.
func NewLinker(f *File, inputSize int) *Linker {
	return &Linker{
		file:         f,
		maxNamesSize: document.Allowance(inputSize),
		symbolTables: map[*Section][]Symbol{},
		relocations:  map[*Section]map[uint64]relocation{},
	}
}

// SymbolTable returns the file's symbol table, or nil if it has none.
func (f *File) SymbolTable() *Section { return f.firstSection(elf.SHT_SYMTAB) }

// DynamicSymbolTable returns the file's dynamic symbol table, or nil if it has none.
func (f *File) DynamicSymbolTable() *Section { return f.firstSection(elf.SHT_DYNSYM) }

// Symbols returns the symbols of a table, in its order.
func (l *Linker) Symbols(table *Section) ([]Symbol, error) {
	if symbols, ok := l.symbolTables[table]; ok {
		return symbols, nil
	}
	if table.Type != elf.SHT_SYMTAB && table.Type != elf.SHT_DYNSYM {
		return nil, unsound("section %d is not a symbol table", table.Number)
	}
	symbols, err := l.file.readSymbols(table, l.maxNamesSize)
	if err != nil {
		return nil, err
	}
	l.symbolTables[table] = symbols
	return symbols, nil
}

func (f *File) readSymbols(table *Section, maxNamesSize uint64) ([]Symbol, error) {
	data, err := f.content(table)
	if err != nil {
		return nil, err
	}
	names, err := f.symbolNames(table)
	if err != nil {
		return nil, err
	}
	largeNumbers, err := f.largeSectionNumbers(table)
	if err != nil {
		return nil, err
	}
	r := f.layout.Reader(data)
	symbols := make([]Symbol, table.Size/f.sizeByClass(16, 24))
	var namesSize uint64
	for i := range symbols {
		entry := f.readSymbolEntry(r)
		name, err := nameAt(names, entry.Name)
		if err != nil {
			return nil, err
		}
		if namesSize += uint64(len(name)) + symbolOverhead; namesSize > maxNamesSize {
			return nil, protocol.Reject("GHC-LIMIT", "the symbols' names have more than %d bytes", maxNamesSize)
		}
		place, err := f.placeOfSymbol(entry, i, largeNumbers)
		if err != nil {
			return nil, err
		}
		symbols[i] = Symbol{
			Name:        name,
			Place:       place,
			Size:        entry.Size,
			IsGlobal:    elf.ST_BIND(entry.Info) != elf.STB_LOCAL,
			IsUndefined: elf.SectionIndex(entry.Shndx) == elf.SHN_UNDEF,
			kind:        elf.ST_TYPE(entry.Info),
		}
	}
	return symbols, nil
}

func (f *File) readSymbolEntry(r *target.Reader) elf.Sym64 {
	if f.is64Bit() {
		return elf.Sym64{Name: r.Uint32(), Info: r.Uint8(), Other: r.Uint8(), Shndx: r.Uint16(), Value: r.Word(), Size: r.Word()}
	}
	return elf.Sym64{Name: r.Uint32(), Value: r.Word(), Size: r.Word(), Info: r.Uint8(), Other: r.Uint8(), Shndx: r.Uint16()}
}

func (f *File) symbolNames(table *Section) ([]byte, error) {
	section, err := f.section(table.link)
	if err != nil {
		return nil, err
	}
	return f.content(section)
}

func nameAt(names []byte, offset uint32) (string, error) {
	if uint64(offset) >= uint64(len(names)) {
		return "", unsound("a symbol's name at offset %d is outside its table", offset)
	}
	name, _, ends := bytes.Cut(names[offset:], []byte{0})
	if !ends {
		return "", unsound("a symbol's name at offset %d does not end", offset)
	}
	return string(name), nil
}

// largeSectionNumbers returns the content of a symbol table's SHT_SYMTAB_SHNDX, if it has one.
func (f *File) largeSectionNumbers(table *Section) ([]byte, error) {
	for i := range f.Sections {
		if section := &f.Sections[i]; section.Type == elf.SHT_SYMTAB_SHNDX && section.link == table.Number {
			return f.content(section)
		}
	}
	return nil, nil
}

// placeOfSymbol returns the zero Place for a symbol that is not defined.
func (f *File) placeOfSymbol(entry elf.Sym64, index int, largeNumbers []byte) (Place, error) {
	number := uint32(entry.Shndx)
	switch short := elf.SectionIndex(entry.Shndx); {
	case short == elf.SHN_XINDEX:
		if len(largeNumbers) < 4*(index+1) {
			return Place{}, unsound("the section number of symbol %d is missing", index)
		}
		number = f.layout.Order.Uint32(largeNumbers[4*index:])
	case short == elf.SHN_UNDEF || short >= elf.SHN_LORESERVE:
		return Place{}, nil
	}
	section, err := f.section(number)
	if err != nil {
		return Place{}, err
	}
	if f.IsLinked() {
		return Place{section, entry.Value - section.Address}, nil
	}
	return Place{section, entry.Value}, nil
}
