package object

import (
	"sort"
	"strings"

	"profspec/second/ghc/elf"
	"profspec/second/ghc/record"
	"profspec/second/protocol"
)

// found is the symbol of each record of one kind, by the record's place (GHC-OBJECT-FIND).
type found map[elf.Place]string

// inOrder returns the records' places (GHC-OBJECT-ORDER).
func (f found) inOrder() []elf.Place {
	places := make([]elf.Place, 0, len(f))
	for place := range f {
		places = append(places, place)
	}
	sort.Slice(places, func(i, j int) bool { return places[i].Before(places[j]) })
	return places
}

func (m *Module) findCostCentres() (found, error) {
	t := m.file.Target
	return m.find("local_cc_", func(symbol *elf.Symbol) bool {
		return isCentreName(symbol.Name) &&
			(symbol.Size == 0 || record.IsCostCentreSize(t, symbol.Size)) &&
			symbol.Place.HasRoom(record.CostCentreSize(t))
	})
}

func (m *Module) findStacks() (found, error) {
	size := record.StackSize(m.file.Target)
	return m.find("singleton_cc_", func(symbol *elf.Symbol) bool {
		return isStackName(symbol.Name) &&
			(symbol.Size == 0 || symbol.Size == size) &&
			symbol.Place.HasRoom(size)
	})
}

// find returns the records that symbols name, and those of the arrays with this prefix.
func (m *Module) find(arrayPrefix string, looksLikeRecord func(*elf.Symbol) bool) (found, error) {
	records := found{}
	var arrays []*elf.Symbol
	for i := range m.Symbols {
		symbol := &m.Symbols[i]
		if !symbol.IsData() {
			continue
		}
		if !symbol.IsGlobal && strings.HasPrefix(symbol.Name, arrayPrefix) {
			arrays = append(arrays, symbol)
		}
		if records[symbol.Place] != "" || !looksLikeRecord(symbol) {
			continue
		}
		// The second word is a cost centre's label, and a stack's cost_centre.
		pointer, err := m.linker.PointerAt(m.word(symbol.Place, 1))
		if err != nil {
			return nil, err
		}
		if !pointer.IsNull() {
			records[symbol.Place] = symbol.Name
		}
	}
	seen := map[elf.Place]bool{} // Arrays may overlap, and each slot is read once.
	for _, array := range arrays {
		if err := m.addArray(array, records, seen); err != nil {
			return nil, err
		}
	}
	return records, nil
}

func (m *Module) addArray(array *elf.Symbol, records found, seen map[elf.Place]bool) error {
	for slot := array.Place; !seen[slot]; slot = m.word(slot, 1) {
		seen[slot] = true
		pointer, err := m.linker.PointerAt(slot)
		if err != nil || pointer.IsNull() {
			return err
		}
		to, err := m.linker.Follow(slot)
		if err != nil {
			return err
		}
		if to.Undefined != "" || records[to.Place] != "" {
			continue
		}
		symbol := m.byPlace[to.Place]
		if symbol == nil {
			return protocol.Reject("GHC-POINTER", "a pointer of %q leads to no symbol", array.Name)
		}
		records[to.Place] = symbol.Name
	}
	return nil
}

// word returns the place of the word with this index in a record.
func (m *Module) word(start elf.Place, index uint64) elf.Place {
	return start.Plus(index * m.file.Target.WordSize)
}
