package record

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A Stack is one node of the call tree.
type Stack struct {
	ID         protocol.Int64   `json:"id"`
	CostCentre protocol.Address `json:"cost_centre"`
	Parent     protocol.Address `json:"parent"`
	IndexTable protocol.Address `json:"index_table"`
	Root       protocol.Address `json:"root"`
	Depth      protocol.Uint64  `json:"depth"`
	Counters
}

// Counters are the fields of a stack that do not place it in the tree. Allocation is in words.
type Counters struct {
	SCCCount       protocol.Uint64 `json:"scc_count"`
	Selected       protocol.Uint64 `json:"selected"`
	TimeTicks      protocol.Uint64 `json:"time_ticks"`
	MemAlloc       protocol.Uint64 `json:"mem_alloc"`
	InheritedAlloc protocol.Uint64 `json:"inherited_alloc"`
	InheritedTicks protocol.Uint64 `json:"inherited_ticks"`
}

// HasCost tells whether the stack itself was entered or charged.
func (c Counters) HasCost() bool {
	return c.SCCCount != 0 || c.TimeTicks != 0 || c.MemAlloc != 0
}

// StackSize returns the size of a stack, with its padding.
func StackSize(t *target.Target) uint64 {
	return 9*t.WordSize + 3*8 + stackPadding(t)
}

func stackPadding(t *target.Target) uint64 {
	if t == target.ARMHF {
		return 4
	}
	return 0
}

// ReadStack reads the stack at the start of data.
func ReadStack(t *target.Target, data []byte) Stack {
	r := t.Reader(data)
	return Stack{
		ID:         protocol.Int64(r.SignedWord()),
		CostCentre: protocol.Address(r.Word()),
		Parent:     protocol.Address(r.Word()),
		IndexTable: protocol.Address(r.Word()),
		Root:       protocol.Address(r.Word()),
		Depth:      protocol.Uint64(r.Word()),
		Counters: Counters{
			SCCCount:       protocol.Uint64(r.Uint64()),
			Selected:       protocol.Uint64(r.Word()),
			TimeTicks:      protocol.Uint64(r.Word()),
			MemAlloc:       protocol.Uint64(r.Uint64()),
			InheritedAlloc: protocol.Uint64(r.Uint64()),
			InheritedTicks: protocol.Uint64(r.Word()),
		},
	}
}

// Write appends the stack to w, which writes for t.
func (s Stack) Write(t *target.Target, w *target.Writer) {
	w.SignedWord("id", int64(s.ID))
	w.Word("cost_centre", uint64(s.CostCentre))
	w.Word("parent", uint64(s.Parent))
	w.Word("index_table", uint64(s.IndexTable))
	w.Word("root", uint64(s.Root))
	w.Word("depth", uint64(s.Depth))
	w.Uint64(uint64(s.SCCCount))
	w.Word("selected", uint64(s.Selected))
	w.Word("time_ticks", uint64(s.TimeTicks))
	w.Uint64(uint64(s.MemAlloc))
	w.Uint64(uint64(s.InheritedAlloc))
	w.Word("inherited_ticks", uint64(s.InheritedTicks))
	w.Zeros(stackPadding(t))
}

// StackDocument is a document of the format ghc-stack.
type StackDocument struct {
	document.Heading
	Stack
}

// DecodeStack reads data as one stack.
func DecodeStack(t *target.Target, data []byte) (*StackDocument, error) {
	if uint64(len(data)) != StackSize(t) {
		return nil, protocol.Reject("GHC-RECORD-SIZE", "a stack of %s has %d bytes, not %d", t.Name, StackSize(t), len(data))
	}
	return &StackDocument{Heading: document.NewHeading(document.Stack, t), Stack: ReadStack(t, data)}, nil
}

// Encode writes the stack for t.
func (d *StackDocument) Encode(t *target.Target) ([]byte, error) {
	w := t.Writer()
	d.Write(t, w)
	return w.Finish()
}
