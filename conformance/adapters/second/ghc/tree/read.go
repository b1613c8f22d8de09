package tree

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/memory"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// Read reads the tree in an image, and checks every field that the walk settles.
func Read(t *target.Target, data []byte) (*Tree, error) {
	image, err := memory.ReadImage(document.Memory, t, data)
	if err != nil {
		return nil, err
	}
	w := NewWalker(image.Target, image, len(data))
	if err := w.Walk(image.CCList, image.Start); err != nil {
		return nil, err
	}
	var line lineage
	ids := map[protocol.Int64]bool{}
	for _, visit := range w.Visits {
		if ids[visit.Stack.ID] {
			return nil, protocol.Reject("GHC-ID", "two stacks have the id %d", visit.Stack.ID)
		}
		ids[visit.Stack.ID] = true
		if err := w.settlePlace(visit); err != nil {
			return nil, err
		}
		line.moveTo(visit.Stack)
		if err := w.settleTable(visit, line); err != nil {
			return nil, err
		}
	}
	return w.Tree(), nil
}

// settlePlace checks a stack's parent, depth and root, and gives it that root.
func (w *Walker) settlePlace(visit *Visit) error {
	stack, fields := visit.Stack, visit.Record
	if stack.Parent == nil && fields.Parent != 0 {
		return protocol.Reject("GHC-PARENT", "CCS_MAIN has the parent %#x", fields.Parent)
	}
	if parent := w.visits[fields.Parent]; stack.Parent != nil && (parent == nil || parent.Stack != stack.Parent) {
		return protocol.Reject("GHC-PARENT", "the parent of stack %d is not the owner of its cell", stack.ID)
	}
	if uint64(fields.Depth) != uint64(stack.Depth) {
		return protocol.Reject("GHC-PARENT", "stack %d has the depth %d, expected %d", stack.ID, fields.Depth, stack.Depth)
	}
	root := w.visits[fields.Root]
	if root == nil || !stack.allowsRoot(root.Stack) {
		return protocol.Reject("GHC-PARENT", "stack %d cannot have the root %#x", stack.ID, fields.Root)
	}
	stack.Root = root.Stack
	return nil
}

// settleTable checks a stack's cells, and gives it the whole table, back edges included.
func (w *Walker) settleTable(owner *Visit, line lineage) error {
	table := make([]Cell, len(owner.Cells))
	for i, cell := range owner.Cells {
		end := w.visits[cell.Stack]
		if cell.IsBackEdge && (end == nil || !line.hasAncestor(end.Stack)) {
			return protocol.Reject("GHC-BACK-EDGE", "a back edge of stack %d leads to %#x, which is no ancestor", owner.Stack.ID, cell.Stack)
		}
		if cell.CostCentre != end.Record.CostCentre {
			return protocol.Reject("GHC-CELL-KEY", "the cell at %#x has another cost centre than its stack", owner.CellAddresses[i])
		}
		table[i] = Cell{Stack: end.Stack, IsBackEdge: cell.IsBackEdge}
	}
	owner.Stack.Table = table
	return nil
}
