package tree

import (
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A builder turns a document's ids into links, and rejects what is no tree.
type builder struct {
	centres map[protocol.Int64]*CostCentre
	stacks  map[protocol.Int64]*Stack
}

func badTree(format string, args ...any) error {
	return protocol.Reject("GHC-WRITE-TREE", format, args...)
}

func build(t *target.Target, d *Document) (*Tree, error) {
	b := builder{centres: map[protocol.Int64]*CostCentre{}, stacks: map[protocol.Int64]*Stack{}}
	tree := &Tree{Target: t}
	for i := range d.CostCentres {
		centre := &d.CostCentres[i]
		if b.centres[centre.ID] != nil {
			return nil, badTree("two cost centres have the id %d", centre.ID)
		}
		b.centres[centre.ID] = centre
		tree.CostCentres = append(tree.CostCentres, centre)
	}
	if len(d.Stacks) == 0 {
		return nil, badTree("there is no stack")
	}
	for _, flat := range d.Stacks {
		if err := b.addStack(flat); err != nil {
			return nil, err
		}
	}
	for _, flat := range d.Stacks {
		if err := b.setTable(flat); err != nil {
			return nil, err
		}
	}
	tree.Main = b.stacks[d.Stacks[0].ID]
	if err := tree.checkBackEdges(); err != nil {
		return nil, err
	}
	return tree, tree.checkCentresReached()
}

// addStack puts a stack at the end of its parent's table.
func (b *builder) addStack(flat FlatStack) error {
	if b.stacks[flat.ID] != nil {
		return badTree("two stacks have the id %d", flat.ID)
	}
	stack := &Stack{ID: flat.ID, CostCentre: b.centres[flat.CostCentre], Counters: flat.Counters}
	if stack.CostCentre == nil {
		return badTree("stack %d has the cost centre %d, which does not exist", flat.ID, flat.CostCentre)
	}
	if flat.Parent != nil {
		stack.Parent = b.stacks[*flat.Parent]
		if stack.Parent == nil {
			return badTree("the parent of stack %d is not an earlier stack", flat.ID)
		}
		stack.Depth = stack.Parent.Depth + 1
		stack.Parent.Table = append(stack.Parent.Table, Cell{Stack: stack})
	} else if len(b.stacks) > 0 {
		return badTree("stack %d has no parent, and is not the first", flat.ID)
	}
	b.stacks[flat.ID] = stack
	if flat.Depth != nil && *flat.Depth != stack.Depth {
		return badTree("stack %d has the depth %d, expected %d", flat.ID, *flat.Depth, stack.Depth)
	}
	return b.setRoot(stack, flat.Root)
}

func (b *builder) setRoot(stack *Stack, id *protocol.Int64) error {
	switch {
	case id != nil:
		stack.Root = b.stacks[*id]
		if !stack.allowsRoot(stack.Root) {
			return badTree("stack %d cannot have the root %d", stack.ID, *id)
		}
	case stack.Depth == 0, stack.Depth == 1 && stack.CostCentre.IsCAF:
		stack.Root = stack
	default:
		stack.Root = stack.Parent.Root
	}
	return nil
}

// setTable replaces the table that the parents imply by the document's own, if it has one.
func (b *builder) setTable(flat FlatStack) error {
	if flat.IndexTable == nil {
		return nil
	}
	owner := b.stacks[flat.ID]
	table := make([]Cell, len(flat.IndexTable))
	children := map[*Stack]bool{}
	for i, cell := range flat.IndexTable {
		stack := b.stacks[cell.Stack]
		if stack == nil {
			return badTree("the table of stack %d leads to stack %d, which does not exist", flat.ID, cell.Stack)
		}
		table[i] = Cell{Stack: stack, IsBackEdge: cell.IsBackEdge}
		if cell.IsBackEdge {
			continue
		}
		if stack.Parent != owner {
			return badTree("the table of stack %d leads to stack %d, which is not its child", flat.ID, cell.Stack)
		}
		if children[stack] {
			return badTree("the table of stack %d leads to stack %d twice", flat.ID, cell.Stack)
		}
		children[stack] = true
	}
	if len(children) < len(owner.Table) {
		return badTree("the table of stack %d lacks a child", flat.ID)
	}
	owner.Table = table
	return nil
}

func (t *Tree) checkBackEdges() error {
	var line lineage
	for _, stack := range t.Stacks() {
		line.moveTo(stack)
		for _, cell := range stack.Table {
			if cell.IsBackEdge && !line.hasAncestor(cell.Stack) {
				return badTree("a back edge of stack %d leads to stack %d, which is no ancestor", stack.ID, cell.Stack.ID)
			}
		}
	}
	return nil
}

func (t *Tree) checkCentresReached() error {
	onStack := map[*CostCentre]bool{}
	for _, stack := range t.Stacks() {
		onStack[stack.CostCentre] = true
	}
	for _, centre := range t.CostCentres {
		if !centre.IsListed && !onStack[centre] {
			return badTree("cost centre %d is neither listed nor on a stack", centre.ID)
		}
	}
	return nil
}
