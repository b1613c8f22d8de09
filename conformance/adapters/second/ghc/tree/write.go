package tree

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/memory"
	"profspec/second/ghc/record"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// listAddress is where a written image starts, with the variable CC_LIST.
const listAddress protocol.Address = 0x1000

// A layout gives each record an address. After CC_LIST come the cost centres,
// then each stack with its cells, and then the strings.
type layout struct {
	target  *target.Target
	centres map[*CostCentre]protocol.Address
	stacks  map[*Stack]protocol.Address
	strings protocol.Address
}

// Encode writes the document as an image for t.
func (d *Document) Encode(t *target.Target) ([]byte, error) {
	tree, err := build(t, d)
	if err != nil {
		return nil, err
	}
	stacks := tree.Stacks()
	l := layOut(t, tree.CostCentres, stacks)
	w, strings := t.Writer(), document.NewStringTable()
	l.writeCostCentres(w, strings, tree.CostCentres)
	for _, stack := range stacks {
		l.writeStack(w, stack)
	}
	text, err := strings.Finish()
	if err != nil {
		return nil, err
	}
	w.Bytes(text)
	data, err := w.Finish()
	if err != nil {
		return nil, err
	}
	header := memory.Header{Content: memory.Stacks, Target: t, Start: l.stacks[tree.Main], CCList: listAddress}
	return memory.WriteImage(header, listAddress, data), nil
}

func layOut(t *target.Target, centres []*CostCentre, stacks []*Stack) layout {
	l := layout{target: t, centres: map[*CostCentre]protocol.Address{}, stacks: map[*Stack]protocol.Address{}}
	next := listAddress + protocol.Address(t.WordSize)
	for _, centre := range centres {
		l.centres[centre] = next
		next += protocol.Address(record.CostCentreSize(t))
	}
	for _, stack := range stacks {
		l.stacks[stack] = next
		next += protocol.Address(record.StackSize(t) + uint64(len(stack.Table))*record.CellSize(t))
	}
	l.strings = next
	return l
}

// writeCostCentres writes CC_LIST and the cost centres, of which it links the listed ones.
func (l layout) writeCostCentres(w *target.Writer, strings *document.StringTable, centres []*CostCentre) {
	var head protocol.Address
	links := make([]protocol.Address, len(centres))
	for i := len(centres) - 1; i >= 0; i-- {
		if centres[i].IsListed {
			links[i], head = head, l.centres[centres[i]]
		}
	}
	w.Word("CC_LIST", uint64(head))
	for i, centre := range centres {
		fields := record.CostCentre{
			ID:        centre.ID,
			Label:     l.strings + protocol.Address(strings.Add(centre.Label)),
			Module:    l.strings + protocol.Address(strings.Add(centre.Module)),
			SrcLoc:    l.strings + protocol.Address(strings.Add(centre.SrcLoc)),
			MemAlloc:  centre.MemAlloc,
			TimeTicks: centre.TimeTicks,
			Link:      links[i],
		}
		if centre.IsCAF {
			fields.CAFWord = record.CompilerCAFMark
		}
		fields.Write(w)
	}
}

func (l layout) writeStack(w *target.Writer, stack *Stack) {
	cellAddress := func(i int) protocol.Address {
		if i == len(stack.Table) {
			return 0
		}
		return l.stacks[stack] + protocol.Address(record.StackSize(l.target)+uint64(i)*record.CellSize(l.target))
	}
	record.Stack{
		ID:         stack.ID,
		CostCentre: l.centres[stack.CostCentre],
		Parent:     l.stacks[stack.Parent],
		IndexTable: cellAddress(0),
		Root:       l.stacks[stack.Root],
		Depth:      protocol.Uint64(stack.Depth),
		Counters:   stack.Counters,
	}.Write(l.target, w)
	for i, cell := range stack.Table {
		record.Cell{
			CostCentre: l.centres[cell.Stack.CostCentre],
			Stack:      l.stacks[cell.Stack],
			Next:       cellAddress(i + 1),
			IsBackEdge: cell.IsBackEdge,
		}.Write(l.target, w)
	}
}
