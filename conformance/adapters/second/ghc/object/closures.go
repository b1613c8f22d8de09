package object

import (
	"sort"
	"strings"

	"profspec/second/ghc/elf"
	"profspec/second/ghc/record"
	"profspec/second/protocol"
)

// dontCare is the stack of every static closure that is not a CAF.
const dontCare = "CCS_DONT_CARE"

// staticClosures lists the closures whose second word leads to a stack (GHC-STATIC-CLOSURE).
func (m *Module) staticClosures(stacks []Singleton) ([]StaticClosure, error) {
	if len(stacks) == 0 && !hasSymbol(m.Symbols, dontCare) {
		return nil, nil
	}
	stackSymbols := found{}
	for _, stack := range stacks {
		stackSymbols[stack.Place] = string(stack.Symbol)
	}
	var closures []StaticClosure
	for _, symbol := range m.closureSymbols() {
		to, err := m.linker.Follow(m.word(symbol.Place, 1))
		if err != nil {
			return nil, err
		}
		ccs := stackSymbols[to.Place]
		if to.Undefined == dontCare {
			ccs = dontCare
		}
		if ccs == "" {
			continue
		}
		closure, err := m.readClosure(symbol, ccs)
		if err != nil {
			return nil, err
		}
		closures = append(closures, closure)
	}
	return closures, nil
}

// closureSymbols returns the symbols that may be static closures, by place and then by name.
func (m *Module) closureSymbols() []*elf.Symbol {
	var symbols []*elf.Symbol
	for i := range m.Symbols {
		symbol := &m.Symbols[i]
		if symbol.IsGlobal && symbol.IsData() && strings.HasSuffix(symbol.Name, "_closure") &&
			symbol.Place.HasRoom(record.HeaderSize(m.file.Target)) {
			symbols = append(symbols, symbol)
		}
	}
	sort.Slice(symbols, func(i, j int) bool {
		a, b := symbols[i], symbols[j]
		if a.Place != b.Place {
			return a.Place.Before(b.Place)
		}
		return a.Name < b.Name
	})
	return symbols
}

func (m *Module) readClosure(symbol *elf.Symbol, ccs string) (closure StaticClosure, err error) {
	if closure.Symbol, err = m.name(symbol.Name); err != nil {
		return StaticClosure{}, err
	}
	if closure.CCS, err = m.name(ccs); err != nil {
		return StaticClosure{}, err
	}
	closure.Info, err = m.readInfo(symbol.Place)
	return closure, err
}

// readInfo returns the symbol that a closure's first word leads to, or nil if there is none.
func (m *Module) readInfo(closure elf.Place) (*protocol.Name, error) {
	to, err := m.linker.Follow(closure)
	if err != nil {
		return nil, err
	}
	info := to.Undefined
	if symbol := m.byPlace[to.Place]; symbol != nil {
		info = symbol.Name
	}
	if info == "" {
		return nil, nil
	}
	name, err := m.name(info)
	return &name, err
}
