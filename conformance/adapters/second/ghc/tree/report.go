package tree

import (
	"sort"

	"profspec/second/protocol"
)

// A ReportKind is p or pa.
type ReportKind string

const (
	// Pruned is the report of +RTS -p, which hides the runtime's own costs and prunes.
	Pruned ReportKind = "p"
	// Full is the report of +RTS -pa, which does neither.
	Full ReportKind = "pa"
)

// A Report is the answer to run-report.
type Report struct {
	TotalTicks protocol.Uint64 `json:"total_ticks"`
	TotalAlloc protocol.Uint64 `json:"total_alloc"`
	Summary    []*CostCentre   `json:"summary"`
	Stacks     []FlatStack     `json:"stacks"`
}

// RunReport sums, prunes and sorts the tree, as the runtime does at exit.
func (t *Tree) RunReport(kind ReportKind) *Report {
	ticks, words := t.totals(kind)
	summary := t.summarise(kind, ticks, words)
	t.inherit(kind)
	if kind == Pruned {
		t.prune()
	}
	t.sortTables()
	return &Report{TotalTicks: ticks, TotalAlloc: t.inBytes(words), Summary: summary, Stacks: t.FlatStacks()}
}

func (k ReportKind) hidesCostCentre(centre *CostCentre) bool {
	if k != Pruned || centre.SrcLoc != "<built-in>" {
		return false
	}
	switch centre.Label {
	case "SYSTEM", "GC", "IDLE":
		return centre.Module == centre.Label
	case "OVERHEAD_of":
		return centre.Module == "PROFILING"
	case "DONT_CARE":
		return centre.Module == "MAIN"
	}
	return false
}

func (k ReportKind) hidesStack(stack *Stack) bool {
	return stack.Depth == 1 && k.hidesCostCentre(stack.CostCentre)
}

func (t *Tree) inBytes(words protocol.Uint64) protocol.Uint64 {
	return words * protocol.Uint64(t.Target.WordSize)
}

func (t *Tree) wrap(n protocol.Uint64) protocol.Uint64 {
	return protocol.Uint64(t.Target.Wrap(uint64(n)))
}

// totals counts the stacks below a hidden one too (GHC-REPORT-HIDDEN).
func (t *Tree) totals(kind ReportKind) (ticks, words protocol.Uint64) {
	for _, stack := range t.Stacks() {
		if !kind.hidesStack(stack) {
			ticks += stack.TimeTicks
			words += stack.MemAlloc
		}
	}
	return ticks, words
}

// summarise charges the cost centres, and picks those worth showing (GHC-REPORT-SUMMARY).
func (t *Tree) summarise(kind ReportKind, ticks, words protocol.Uint64) []*CostCentre {
	for _, stack := range t.Stacks() {
		centre := stack.CostCentre
		centre.TimeTicks = t.wrap(centre.TimeTicks + stack.TimeTicks)
		centre.MemAlloc += stack.MemAlloc
	}
	summary := []*CostCentre{}
	for _, centre := range t.CostCentres {
		if !centre.IsListed || kind.hidesCostCentre(centre) {
			continue
		}
		if kind == Full || centre.TimeTicks > ticks/100 || centre.MemAlloc > words/100 {
			summary = append(summary, centre)
		}
	}
	sort.SliceStable(summary, func(i, j int) bool { return summary[i].TimeTicks > summary[j].TimeTicks })
	return summary
}

// inherit sums the costs upwards, apart from hidden subtrees (GHC-REPORT-INHERIT).
func (t *Tree) inherit(kind ReportKind) {
	var shown []*Stack
	isHidden := false
	for _, stack := range t.Stacks() {
		if stack.Depth == 1 { // In pre-order, all that lies below it comes next.
			isHidden = kind.hidesStack(stack)
		}
		if !isHidden {
			shown = append(shown, stack)
		}
	}
	for i := len(shown) - 1; i >= 0; i-- {
		stack := shown[i]
		stack.InheritedTicks = t.wrap(stack.InheritedTicks + stack.TimeTicks)
		stack.InheritedAlloc += stack.MemAlloc
		if parent := stack.Parent; parent != nil {
			parent.InheritedTicks += stack.InheritedTicks
			parent.InheritedAlloc += stack.InheritedAlloc
		}
	}
}

// prune removes the stacks that have nothing to show, leaves first (GHC-REPORT-PRUNE).
func (t *Tree) prune() {
	stacks := t.Stacks()
	for i := len(stacks) - 1; i >= 0; i-- {
		var kept []Cell
		for _, cell := range stacks[i].Table {
			if cell.IsBackEdge || cell.Stack.HasCost() || len(cell.Stack.Table) > 0 {
				kept = append(kept, cell)
				continue
			}
			for len(kept) > 0 && kept[len(kept)-1].IsBackEdge { // GHC-REPORT-PRUNE-EDGES
				kept = kept[:len(kept)-1]
			}
		}
		stacks[i].Table = kept
	}
}

// sortTables compares counts that are cut to a word, as the runtime does (GHC-REPORT-ORDER).
func (t *Tree) sortTables() {
	for _, stack := range t.Stacks() {
		table := stack.Table
		sort.SliceStable(table, func(i, j int) bool {
			a, b := table[i].Stack, table[j].Stack
			if countA, countB := t.wrap(a.SCCCount), t.wrap(b.SCCCount); countA != countB {
				return countA > countB
			}
			return a.CostCentre.Label < b.CostCentre.Label
		})
	}
}
