package tree

import "profspec/second/protocol"

// A JSONReport is the costs that +RTS -pj writes, with the tree made flat.
type JSONReport struct {
	TotalTicks  protocol.Uint64  `json:"total_ticks"`
	TotalAlloc  protocol.Uint64  `json:"total_alloc"`
	CostCentres []reportedCentre `json:"cost_centres"`
	Nodes       []reportedNode   `json:"nodes"`
}

type reportedCentre struct {
	ID     protocol.Int64 `json:"id"`
	Label  protocol.Name  `json:"label"`
	Module protocol.Name  `json:"module"`
	SrcLoc protocol.Name  `json:"src_loc"`
	IsCAF  bool           `json:"is_caf"`
}

type reportedNode struct {
	Depth   uint32          `json:"depth"`
	ID      protocol.Int64  `json:"id"` // of the cost centre
	Entries protocol.Uint64 `json:"entries"`
	Alloc   protocol.Uint64 `json:"alloc"`
	Ticks   protocol.Uint64 `json:"ticks"`
}

// RunJSONReport sorts the tree and lists its costs (GHC-JSON-REPORT).
func (t *Tree) RunJSONReport() *JSONReport {
	ticks, words := t.totals(Full)
	report := &JSONReport{TotalTicks: ticks, TotalAlloc: t.inBytes(words)}
	centres := append([]*CostCentre{}, t.CostCentres...)
	sortByFallingID(centres)
	for _, centre := range centres {
		report.CostCentres = append(report.CostCentres, reportedCentre{
			ID:     centre.ID,
			Label:  centre.Label,
			Module: centre.Module,
			SrcLoc: centre.SrcLoc,
			IsCAF:  centre.IsCAF,
		})
	}
	t.sortTables()
	for _, stack := range t.Stacks() {
		report.Nodes = append(report.Nodes, reportedNode{
			Depth:   stack.Depth,
			ID:      stack.CostCentre.ID,
			Entries: stack.SCCCount,
			Alloc:   t.inBytes(stack.MemAlloc),
			Ticks:   stack.TimeTicks,
		})
	}
	return report
}
