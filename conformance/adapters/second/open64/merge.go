package open64

import (
	"math"
	"sort"

	"profspec/second/protocol"
)

// A group is the units that stand for one function, in the order of their files.
type group []*Unit

// merge combines files of one variant. It overwrites their addresses and call targets.
func merge(files []*Document, v variant) (*Document, error) {
	first := files[0]
	for i, file := range files {
		if file.Family != first.Family {
			return nil, protocol.Reject("O64-MERGE-KIND", "file %d is of the family %s, not %s", i, file.Family, first.Family)
		}
		if file.Phase != first.Phase {
			return nil, protocol.Reject("O64-MERGE-KIND", "file %d has the phase %d, not %d", i, file.Phase, first.Phase)
		}
	}
	groups := groupUnits(files)
	m := merger{variant: v}
	for _, units := range groups {
		for _, unit := range units[1:] {
			m.checkSameSource(units[0], unit)
		}
	}
	if m.err != nil {
		return nil, m.err
	}
	if first.Family == whirl {
		unifyAddresses(files, groups)
	}
	merged := *first
	merged.Units = make([]Unit, len(groups))
	for i, units := range groups {
		merged.Units[i] = m.unit(units, first.Family)
	}
	return &merged, m.err
}

// groupUnits returns the groups in order of first appearance (O64-MERGE-UNITS).
func groupUnits(files []*Document) []group {
	type function struct {
		name   protocol.Name
		number int
	}
	var groups []group
	groupOf := map[function]int{}
	for _, file := range files {
		for i, number := range numberNamesakes(file) {
			unit := &file.Units[i]
			index, seen := groupOf[function{unit.Name, number}]
			if !seen {
				index = len(groups)
				groupOf[function{unit.Name, number}] = index
				groups = append(groups, nil)
			}
			groups[index] = append(groups[index], unit)
		}
	}
	return groups
}

// numberNamesakes gives each unit its number among the file's units of that name.
// It goes by address, whose order is the same in every run.
func numberNamesakes(file *Document) []int {
	units := file.Units
	order := make([]int, len(units))
	for i := range order {
		order[i] = i
	}
	if file.Family == whirl {
		sort.SliceStable(order, func(a, b int) bool {
			return asCompared(*units[order[a]].Address) < asCompared(*units[order[b]].Address)
		})
	}
	numbers := make([]int, len(units))
	seen := map[protocol.Name]int{}
	for _, i := range order {
		numbers[i] = seen[units[i].Name]
		seen[units[i].Name]++
	}
	return numbers
}

// A merger combines units and records, and rejects those that cannot be combined.
type merger struct {
	fault
	variant
}

func (m *merger) checkSameSource(first, other *Unit) {
	if first.Checksum != other.Checksum {
		m.reject("O64-MERGE-CHECKSUM", "%q has the checksums %d and %d", first.Name, first.Checksum, other.Checksum)
	}
	sameCount := func(what string, one, another int) {
		if one != another {
			m.reject("O64-MERGE-SITES", "%q has %d %s in one file and %d in another", first.Name, one, what, another)
		}
	}
	a, b := &first.Tables, &other.Tables
	sameCount("invoke sites", len(a.Invoke), len(b.Invoke))
	sameCount("branch sites", len(a.Branch), len(b.Branch))
	sameCount("switch sites", len(a.Switch), len(b.Switch))
	sameCount("compgoto sites", len(a.Compgoto), len(b.Compgoto))
	sameCount("loop sites", len(a.Loop), len(b.Loop))
	sameCount("short_circuit sites", len(a.ShortCircuit), len(b.ShortCircuit))
	sameCount("call sites", len(a.Call), len(b.Call))
	sameCount("icall sites", len(a.Icall), len(b.Icall))
	sameCount("value sites", len(a.Value), len(b.Value))
	sameCount("value_fp_bin sites", len(a.ValueFPBin), len(b.ValueFPBin))
	sameCount("edge sites", len(a.Edge), len(b.Edge))
	sameCount("cg_value sites", len(a.CGValue), len(b.CGValue))
	sameCount("stride sites", len(a.Stride), len(b.Stride))
	sameCount("cache sites", len(a.Cache), len(b.Cache))
	if m.err != nil {
		return
	}
	for site := range a.Switch {
		sameCount("targets of a switch", len(a.Switch[site].Targets), len(b.Switch[site].Targets))
	}
	for site := range a.Compgoto {
		sameCount("targets of a compgoto", len(a.Compgoto[site].Targets), len(b.Compgoto[site].Targets))
	}
}

func (m *merger) unit(units group, family Family) Unit {
	merged := *units[0]
	if family == cg {
		merged.InstrExecCount = m.instrExecCount(units)
	}
	merged.Tables = Tables{
		Invoke:       mergeTable(units, func(t *Tables) []Invoke { return t.Invoke }, m.invoke),
		Branch:       mergeTable(units, func(t *Tables) []Branch { return t.Branch }, m.branch),
		Switch:       mergeTable(units, func(t *Tables) []Switch { return t.Switch }, m.targets),
		Compgoto:     mergeTable(units, func(t *Tables) []Switch { return t.Compgoto }, m.targets),
		Loop:         mergeTable(units, func(t *Tables) []Loop { return t.Loop }, m.loop),
		ShortCircuit: mergeTable(units, func(t *Tables) []ShortCircuit { return t.ShortCircuit }, m.shortCircuit),
		Call:         mergeTable(units, func(t *Tables) []Call { return t.Call }, m.call),
		Icall:        mergeTable(units, func(t *Tables) []TopValues { return t.Icall }, m.topValues),
		Value:        mergeTable(units, func(t *Tables) []Value { return t.Value }, m.value),
		ValueFPBin:   mergeTable(units, func(t *Tables) []ValueFPBin { return t.ValueFPBin }, m.valueFPBin),
		Edge:         mergeTable(units, func(t *Tables) []Edge { return t.Edge }, m.edge),
		CGValue:      mergeTable(units, func(t *Tables) []TopValues { return t.CGValue }, m.topValues),
		Stride:       mergeTable(units, func(t *Tables) []TopValues { return t.Stride }, m.topValues),
		Cache:        mergeTable(units, func(t *Tables) []Cache { return t.Cache }, m.cache),
	}
	return merged
}

func (m *merger) instrExecCount(units group) *uint32 {
	var sum uint32
	for _, unit := range units {
		if *unit.InstrExecCount > math.MaxUint32-sum {
			m.reject("O64-MERGE-RANGE", "the instr_exec_count of %q passes 32 bits", unit.Name)
		}
		sum += *unit.InstrExecCount
	}
	return &sum
}

// mergeTable combines one table of the units, site by site.
func mergeTable[R any](units group, table func(*Tables) []R, combine func([]R) R) []R {
	first := table(&units[0].Tables)
	if first == nil {
		return nil
	}
	merged := make([]R, len(first))
	records := make([]R, len(units))
	for site := range merged {
		for i, unit := range units {
			records[i] = table(&unit.Tables)[site]
		}
		merged[site] = combine(records)
	}
	return merged
}
