package records

import "profspec/second/protocol"

// A Pointer is a class or a method.
type Pointer struct {
	Address protocol.Address `json:"address"`
	Name    *protocol.Name   `json:"name"`

	// Cell is the index of the cell that it was last read from or written to.
	Cell int `json:"-"`
}

// Pointers are the pointers in some records, by kind, in the order stored.
type Pointers struct {
	Classes, Methods []*Pointer
}

// Pointers collects the pointers of all areas.
func (p *Profile) Pointers() Pointers {
	var pointers Pointers
	for _, record := range p.Records {
		pointers.Add(record)
	}
	for _, slot := range p.Traps {
		if slot.Method != nil {
			pointers.Methods = append(pointers.Methods, slot.Method)
		}
	}
	pointers.addArguments(p.Parameters)
	return pointers
}

// Add collects the pointers of a record of the main area.
func (p *Pointers) Add(record Record) {
	switch record := record.(type) {
	case *ReceiverType:
		p.Classes = appendRows(p.Classes, record.Receivers)
	case *VirtualCall:
		p.Classes = appendRows(p.Classes, record.Receivers)
		p.Methods = appendRows(p.Methods, record.Methods)
	case *CallType:
		p.addCallTypes(record.CallTypes)
	case *VirtualCallType:
		p.Add(&record.VirtualCall)
		p.addCallTypes(record.CallTypes)
	}
}

func (p *Pointers) addCallTypes(types CallTypes) {
	p.addArguments(types.Arguments)
	if types.Returned != nil {
		p.Classes = append(p.Classes, &types.Returned.Pointer)
	}
}

func (p *Pointers) addArguments(arguments []Argument) {
	for i := range arguments {
		p.Classes = append(p.Classes, &arguments[i].Pointer)
	}
}

func appendRows(pointers []*Pointer, rows []Row) []*Pointer {
	for i := range rows {
		pointers = append(pointers, &rows[i].Pointer)
	}
	return pointers
}

// Names are the names that a request gives to addresses.
type Names map[protocol.Address]protocol.Name

// NameByAddress names each pointer other than 0 whose address is in names.
func (p Pointers) NameByAddress(names Names) {
	for _, pointers := range [][]*Pointer{p.Classes, p.Methods} {
		for _, pointer := range pointers {
			if name, ok := names[pointer.Address]; ok && pointer.Address != 0 {
				pointer.Name = &name
			}
		}
	}
}
