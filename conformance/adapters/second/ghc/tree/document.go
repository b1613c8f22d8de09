package tree

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/record"
	"profspec/second/protocol"
)

// Document is a document of the format ghc-memory.
type Document struct {
	document.Heading
	CostCentres []CostCentre `json:"cost_centres"`
	Stacks      []FlatStack  `json:"stacks"`
}

// A FlatStack is a stack that refers to other records by id. A writer derives
// Root, Depth and IndexTable if they are nil.
type FlatStack struct {
	ID         protocol.Int64  `json:"id"`
	CostCentre protocol.Int64  `json:"cost_centre"`
	Parent     *protocol.Int64 `json:"parent"`
	Root       *protocol.Int64 `json:"root"`
	Depth      *uint32         `json:"depth"`
	record.Counters
	IndexTable []FlatCell `json:"index_table"`
}

// A FlatCell is a cell that refers to its stack by id.
type FlatCell struct {
	Stack      protocol.Int64 `json:"stack"`
	IsBackEdge bool           `json:"is_back_edge"`
}

func (d *Document) UnmarshalJSON(text []byte) error {
	type plain Document
	return document.Unmarshal(text, (*plain)(d), "cost_centres", "stacks")
}

func (c *CostCentre) UnmarshalJSON(text []byte) error {
	type plain CostCentre
	c.IsListed = true // GHC-WRITE-DEFAULTS
	return document.Unmarshal(text, (*plain)(c), "id", "label")
}

func (s *FlatStack) UnmarshalJSON(text []byte) error {
	type plain FlatStack
	s.Selected = 1 // GHC-WRITE-DEFAULTS
	return document.Unmarshal(text, (*plain)(s), "id", "cost_centre")
}

func (c *FlatCell) UnmarshalJSON(text []byte) error {
	type plain FlatCell
	return document.Unmarshal(text, (*plain)(c), "stack")
}

// Document returns the tree as a document.
func (t *Tree) Document() *Document {
	centres := make([]CostCentre, len(t.CostCentres))
	for i, centre := range t.CostCentres {
		centres[i] = *centre
	}
	return &Document{Heading: document.NewHeading(document.Memory, t.Target), CostCentres: centres, Stacks: t.FlatStacks()}
}

// FlatStacks lists the stacks as a document has them.
func (t *Tree) FlatStacks() []FlatStack {
	var stacks []FlatStack
	for _, stack := range t.Stacks() {
		stacks = append(stacks, stack.flatten())
	}
	return stacks
}

func (s *Stack) flatten() FlatStack {
	flat := FlatStack{
		ID:         s.ID,
		CostCentre: s.CostCentre.ID,
		Root:       &s.Root.ID,
		Depth:      &s.Depth,
		Counters:   s.Counters,
		IndexTable: make([]FlatCell, len(s.Table)),
	}
	if s.Parent != nil {
		flat.Parent = &s.Parent.ID
	}
	for i, cell := range s.Table {
		flat.IndexTable[i] = FlatCell{Stack: cell.Stack.ID, IsBackEdge: cell.IsBackEdge}
	}
	return flat
}
