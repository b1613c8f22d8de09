package object

import (
	"regexp"
	"strings"

	"profspec/second/ghc/document"
	"profspec/second/ghc/elf"
	"profspec/second/protocol"
)

var (
	compiledCentreName = regexp.MustCompile(`^([A-Za-z0-9]+_)?([A-Z]|z[0-9a-f]+U)[A-Za-z0-9]*_([A-Za-z0-9_]*_)?cc$`)
	builtInCentreName  = regexp.MustCompile(`^CC_` + builtInNames + `$`)
	builtInStackName   = regexp.MustCompile(`^CCS_` + builtInNames + `$`)
	cIdentifier        = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

const builtInNames = `(MAIN|SYSTEM|GC|OVERHEAD|DONT_CARE|PINNED|IDLE)`

func isCompiledCentreName(name string) bool {
	return strings.HasSuffix(name, "_cc") && compiledCentreName.MatchString(name)
}

func isCentreName(name string) bool {
	return isCompiledCentreName(name) || builtInCentreName.MatchString(name)
}

func isStackName(name string) bool {
	if strings.HasSuffix(name, "_ccs") {
		return isCompiledCentreName(strings.TrimSuffix(name, "_ccs"))
	}
	return builtInStackName.MatchString(name)
}

// A Module is an ELF file whose symbol table has been chosen.
type Module struct {
	Symbols []elf.Symbol

	file    *elf.File
	linker  *elf.Linker
	strings *document.Strings
	byPlace map[elf.Place]*elf.Symbol
}

// Open reads the symbols of a file that is part of an input of inputSize bytes.
func Open(file *elf.File, inputSize int, strings *document.Strings) (*Module, error) {
	if err := file.ReadSections(); err != nil {
		return nil, err
	}
	linker := elf.NewLinker(file, inputSize)
	symbols, err := chooseSymbols(file, linker)
	if err != nil {
		return nil, err
	}
	return &Module{Symbols: symbols, file: file, linker: linker, strings: strings, byPlace: symbolsByPlace(symbols)}, nil
}

// chooseSymbols goes through the rows of GHC-STRIPPED in order.
func chooseSymbols(file *elf.File, linker *elf.Linker) ([]elf.Symbol, error) {
	var anyWritable, anyWithBytes, anyWithSize bool
	for i := range file.Sections {
		if section := &file.Sections[i]; section.IsWritable() {
			anyWritable = true
			anyWithBytes = anyWithBytes || section.HasBytes()
			anyWithSize = anyWithSize || section.Size > 0
		}
	}
	if file.IsLinked() && anyWritable && !anyWithBytes {
		return nil, protocol.Reject("GHC-STRIPPED", "the file holds only debug information")
	}
	if table := file.SymbolTable(); table != nil {
		symbols, err := linker.Symbols(table)
		if hasSymbol(symbols, "__gnu_lto_slim") {
			return nil, protocol.Reject("GHC-STRIPPED", "the file holds only GCC's code for link-time optimisation")
		}
		return symbols, err
	}
	if table := file.DynamicSymbolTable(); table != nil {
		symbols, err := linker.Symbols(table)
		if err != nil || definesCostCentre(symbols) {
			return symbols, err
		}
	}
	if file.IsObject() && !anyWithSize {
		return nil, nil
	}
	return nil, protocol.Reject("GHC-STRIPPED", "the file has lost its symbols")
}

func hasSymbol(symbols []elf.Symbol, name string) bool {
	for i := range symbols {
		if symbols[i].Name == name {
			return true
		}
	}
	return false
}

func definesCostCentre(symbols []elf.Symbol) bool {
	for i := range symbols {
		if symbols[i].IsDefined() && isCentreName(symbols[i].Name) {
			return true
		}
	}
	return false
}

// symbolsByPlace chooses the symbol at each place: global before local, and then by name.
func symbolsByPlace(symbols []elf.Symbol) map[elf.Place]*elf.Symbol {
	chosen := map[elf.Place]*elf.Symbol{}
	for i := range symbols {
		symbol := &symbols[i]
		if !symbol.IsData() && !symbol.IsFunction() || !cIdentifier.MatchString(symbol.Name) {
			continue
		}
		rival := chosen[symbol.Place]
		if rival == nil || symbol.IsGlobal && !rival.IsGlobal || symbol.IsGlobal == rival.IsGlobal && symbol.Name < rival.Name {
			chosen[symbol.Place] = symbol
		}
	}
	return chosen
}
