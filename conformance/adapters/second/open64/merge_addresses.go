package open64

import (
	"math"

	"profspec/second/protocol"
)

// asCompared undoes the sign extension of a 32-bit runtime.
func asCompared(address protocol.Address) protocol.Address {
	if address >= 0xFFFFFFFF80000000 {
		return address & math.MaxUint32
	}
	return address
}

// An addressSet holds addresses as they are compared.
type addressSet map[protocol.Address]bool

// unifyAddresses gives the units of each group one address, and points the
// indirect calls at it (O64-MERGE-ADDRESS).
func unifyAddresses(files []*Document, groups []group) {
	callees := map[*protocol.Uint64]*Unit{} // by the place of the target that names them
	foreign := addressSet{}
	for _, file := range files {
		unitAt := unitsByAddress(file)
		for _, target := range callTargets(file) {
			address := asCompared(protocol.Address(*target))
			if callee, named := unitAt[address]; named {
				callees[target] = callee
			} else {
				foreign[address] = true
			}
		}
	}
	assignAddresses(groups, foreign)
	for target, callee := range callees {
		*target = protocol.Uint64(*callee.Address)
	}
}

// unitsByAddress returns the first unit at each address but 0, which names none.
func unitsByAddress(file *Document) map[protocol.Address]*Unit {
	unitAt := map[protocol.Address]*Unit{}
	for i, unit := range file.Units {
		if address := asCompared(*unit.Address); address != 0 && unitAt[address] == nil {
			unitAt[address] = &file.Units[i]
		}
	}
	return unitAt
}

// callTargets returns the values in the filled slots of every icall record.
func callTargets(file *Document) []*protocol.Uint64 {
	var targets []*protocol.Uint64
	for _, unit := range file.Units {
		for site := range unit.Tables.Icall {
			record := &unit.Tables.Icall[site]
			for i := range record.filledSlots() {
				targets = append(targets, &record.Values[i])
			}
		}
	}
	return targets
}

func assignAddresses(groups []group, foreign addressSet) {
	wanted := addressSet{}
	for _, units := range groups {
		wanted[asCompared(units.wantedAddress())] = true
	}
	wantedEarlier := addressSet{}
	var spare protocol.Address
	for _, units := range groups {
		address := units.wantedAddress()
		compared := asCompared(address)
		if address != 0 && (foreign[compared] || wantedEarlier[compared]) {
			spare++
			for foreign[spare] || wanted[spare] {
				spare++
			}
			address = spare
		}
		wantedEarlier[compared] = true
		for _, unit := range units {
			*unit.Address = address
		}
	}
}

func (units group) wantedAddress() protocol.Address {
	for _, unit := range units {
		if *unit.Address != 0 {
			return *unit.Address
		}
	}
	return 0
}
