package object

import (
	"bytes"

	"profspec/second/ghc/elf"
	"profspec/second/ghc/record"
	"profspec/second/protocol"
)

// Records returns the file's cost centres and static stacks (GHC-OBJECT-RECORDS).
func (m *Module) Records() ([]CostCentre, []Singleton, error) {
	centreSymbols, err := m.findCostCentres()
	if err != nil {
		return nil, nil, err
	}
	stackSymbols, err := m.findStacks()
	if err != nil {
		return nil, nil, err
	}
	centres := make([]CostCentre, len(centreSymbols))
	for i, place := range centreSymbols.inOrder() {
		if centres[i], err = m.readCostCentre(place, centreSymbols[place]); err != nil {
			return nil, nil, err
		}
	}
	stacks := make([]Singleton, len(stackSymbols))
	for i, place := range stackSymbols.inOrder() {
		if stacks[i], err = m.readSingleton(place, stackSymbols[place], centreSymbols); err != nil {
			return nil, nil, err
		}
	}
	return centres, stacks, nil
}

func (m *Module) readCostCentre(place elf.Place, symbol string) (CostCentre, error) {
	t := m.file.Target
	data, err := m.file.BytesFrom(place)
	if err != nil {
		return CostCentre{}, err
	}
	if uint64(len(data)) < record.CostCentreSize(t) {
		return CostCentre{}, protocol.Reject("GHC-POINTER", "the cost centre %s runs past the end of its section", symbol)
	}
	centre := CostCentre{IsCAF: record.ReadCostCentre(t, data).IsCAF(t), Place: place}
	if centre.Symbol, err = m.name(symbol); err != nil {
		return CostCentre{}, err
	}
	if centre.Label, err = m.readText(m.word(place, 1), symbol); err != nil {
		return CostCentre{}, err
	}
	if centre.Module, err = m.readText(m.word(place, 2), symbol); err != nil {
		return CostCentre{}, err
	}
	centre.SrcLoc, err = m.readText(m.word(place, 3), symbol)
	return centre, err
}

// readText follows a pointer of the record named owner to a string.
func (m *Module) readText(pointer elf.Place, owner string) (Text, error) {
	to, err := m.linker.Follow(pointer)
	if err != nil {
		return Text{}, err
	}
	if !to.IsPlace() {
		return Text{}, protocol.Reject("GHC-POINTER", "a string of %s is not in the file", owner)
	}
	data, err := m.file.BytesFrom(to.Place)
	if err != nil {
		return Text{}, err
	}
	if len(data) == 0 {
		return Text{}, protocol.Reject("GHC-POINTER", "a string of %s is outside its section", owner)
	}
	text, _, ends := bytes.Cut(data, []byte{0})
	if !ends {
		return Text{}, protocol.Reject("GHC-STRING", "the section ends inside a string of %s", owner)
	}
	name, err := m.strings.Use(text)
	return Text{Name: name, Place: to.Place}, err
}

func (m *Module) readSingleton(place elf.Place, symbol string, centres found) (Singleton, error) {
	if !place.Section.HasBytes() || !place.HasRoom(record.StackSize(m.file.Target)) {
		return Singleton{}, protocol.Reject("GHC-POINTER", "the stack %s runs past the end of its section", symbol)
	}
	to, err := m.linker.Follow(m.word(place, 1))
	if err != nil {
		return Singleton{}, err
	}
	centre := to.Undefined
	if to.IsPlace() {
		centre = centres[to.Place]
	}
	if centre == "" {
		return Singleton{}, protocol.Reject("GHC-SINGLETON", "the stack %s does not point at a cost centre", symbol)
	}
	stack := Singleton{Place: place}
	if stack.Symbol, err = m.name(symbol); err != nil {
		return Singleton{}, err
	}
	stack.CostCentre, err = m.name(centre)
	return stack, err
}

// name counts a symbol among the document's strings.
func (m *Module) name(symbol string) (protocol.Name, error) {
	return m.strings.Use([]byte(symbol))
}
