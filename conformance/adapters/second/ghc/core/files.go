// Package core recovers the profile of a program from its core dump.
package core

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/elf"
	"profspec/second/ghc/object"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A dump is a core file.
type dump struct {
	*elf.File
	segments []elf.Segment
}

// An executable is the program that a core is said to be of.
type executable struct {
	*elf.File
	segments    []elf.Segment
	symbols     map[string]*elf.Symbol
	costCentres []object.CostCentre
	stacks      []object.Singleton
}

func openDump(data []byte) (*dump, error) {
	if !elf.HasMagic(data) {
		return nil, protocol.Reject("GHC-CORE-KIND", "the core is not an ELF file")
	}
	file, err := elf.Open(data)
	if err != nil {
		return nil, err
	}
	if !file.IsCore() {
		return nil, protocol.Reject("GHC-CORE-KIND", "the core is a file of type %v", file.Type)
	}
	segments, err := file.ReadSegments()
	return &dump{File: file, segments: segments}, err
}

func (d *dump) isCutShort() bool {
	for _, segment := range d.segments {
		if uint64(len(segment.Data)) < segment.FileSize {
			return true
		}
	}
	return false
}

func openExecutable(t *target.Target, data []byte, inputSize int) (*executable, error) {
	if !elf.HasMagic(data) {
		return nil, protocol.Reject("GHC-CORE-KIND", "the executable is not an ELF file")
	}
	file, err := elf.Open(data)
	if err != nil {
		return nil, err
	}
	if !file.IsLinked() {
		return nil, protocol.Reject("GHC-CORE-KIND", "the executable is a file of type %v", file.Type)
	}
	if err := file.CheckTarget(t); err != nil {
		return nil, err
	}
	module, err := object.Open(file, inputSize, document.NewStrings(inputSize))
	if err != nil {
		return nil, err
	}
	e := &executable{File: file, symbols: definedSymbols(module.Symbols)}
	if e.symbols["CCS_MAIN"] == nil {
		return nil, protocol.Reject("GHC-CORE-KIND", "the executable does not define CCS_MAIN")
	}
	if e.symbols["CC_LIST"] == nil {
		return nil, protocol.Reject("GHC-CORE-KIND", "the executable does not define CC_LIST")
	}
	if e.costCentres, e.stacks, err = module.Records(); err != nil {
		return nil, err
	}
	e.segments, err = file.ReadSegments()
	return e, err
}

// definedSymbols prefers a global symbol to a local one of the same name.
func definedSymbols(symbols []elf.Symbol) map[string]*elf.Symbol {
	byName := map[string]*elf.Symbol{}
	for i := range symbols {
		symbol := &symbols[i]
		if rival := byName[symbol.Name]; symbol.IsDefined() && (rival == nil || symbol.IsGlobal && !rival.IsGlobal) {
			byName[symbol.Name] = symbol
		}
	}
	return byName
}

// addressOfOffset returns the address that a byte of the file was linked for.
func (e *executable) addressOfOffset(offset uint64) (address uint64, ok bool) {
	for _, segment := range e.segments {
		if segment.IsLoaded() && offset >= segment.Offset && offset-segment.Offset < segment.FileSize {
			return segment.Address + offset - segment.Offset, true
		}
	}
	return 0, false
}
