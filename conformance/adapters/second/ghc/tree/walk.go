package tree

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/memory"
	"profspec/second/ghc/record"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A Walker collects cost centres and stacks from memory. It checks only what
// images and cores both have to satisfy, and leaves back edges out of tables.
type Walker struct {
	Visits []*Visit // in the order of the walk

	target   *target.Target
	space    memory.Space
	strings  *document.Strings
	listed   []*CostCentre
	unlisted []*CostCentre
	centres  map[protocol.Address]*CostCentre
	ids      map[protocol.Int64]bool // of cost centres
	visits   map[protocol.Address]*Visit
	cells    map[protocol.Address]bool
}

// A Visit is a stack that the walk found, beside what memory says of it.
type Visit struct {
	Stack         *Stack
	Address       protocol.Address
	Record        record.Stack
	Cells         []record.Cell
	CellAddresses []protocol.Address
}

// NewWalker returns a Walker of a space that was read from inputSize bytes.
func NewWalker(t *target.Target, space memory.Space, inputSize int) *Walker {
	return &Walker{
		target:  t,
		space:   space,
		strings: document.NewStrings(inputSize),
		centres: map[protocol.Address]*CostCentre{},
		ids:     map[protocol.Int64]bool{},
		visits:  map[protocol.Address]*Visit{},
		cells:   map[protocol.Address]bool{},
	}
}

// Walk reads the cost centres of the variable CC_LIST, and the tree from CCS_MAIN.
func (w *Walker) Walk(ccList, main protocol.Address) error {
	fields, err := w.ReadStack(main)
	if err != nil {
		return err
	}
	if fields.Root == 0 && fields.IndexTable == 0 {
		return protocol.Reject("GHC-NOT-STARTED", "CCS_MAIN has neither a root nor a table")
	}
	if err := w.walkList(ccList); err != nil {
		return err
	}
	return w.WalkFrom(main, nil)
}

// Tree returns all that has been found (GHC-CENTRES).
func (w *Walker) Tree() *Tree {
	sortByFallingID(w.unlisted)
	centres := append(append([]*CostCentre{}, w.listed...), w.unlisted...)
	return &Tree{Target: w.target, CostCentres: centres, Main: w.Visits[0].Stack}
}

// VisitAt returns the visit to the stack at address, or nil if there was none.
func (w *Walker) VisitAt(address protocol.Address) *Visit {
	return w.visits[address]
}

func (w *Walker) walkList(variable protocol.Address) error {
	address, err := memory.Variable(w.space, w.target, "CC_LIST", variable)
	if err != nil {
		return err
	}
	for address != 0 {
		if w.centres[address] != nil {
			return protocol.Reject("GHC-CYCLE", "CC_LIST reaches the cost centre at %#x twice", address)
		}
		centre, link, err := w.readCostCentre(address)
		if err != nil {
			return err
		}
		centre.IsListed = true
		w.listed = append(w.listed, centre)
		address = link
	}
	return nil
}

// CostCentreAt returns the cost centre at address, which is unlisted if it is new.
func (w *Walker) CostCentreAt(address protocol.Address) (*CostCentre, error) {
	if centre := w.centres[address]; centre != nil {
		return centre, nil
	}
	centre, _, err := w.readCostCentre(address)
	if err != nil {
		return nil, err
	}
	w.unlisted = append(w.unlisted, centre)
	return centre, nil
}

func (w *Walker) readCostCentre(address protocol.Address) (centre *CostCentre, link protocol.Address, err error) {
	data, err := memory.Follow(w.space, "a cost centre", address, record.CostCentreSize(w.target))
	if err != nil {
		return nil, 0, err
	}
	fields := record.ReadCostCentre(w.target, data)
	centre = &CostCentre{ID: fields.ID, IsCAF: fields.IsCAF(w.target), MemAlloc: fields.MemAlloc, TimeTicks: fields.TimeTicks}
	if centre.Label, err = w.readName(fields.Label); err != nil {
		return nil, 0, err
	}
	if centre.Module, err = w.readName(fields.Module); err != nil {
		return nil, 0, err
	}
	if centre.SrcLoc, err = w.readName(fields.SrcLoc); err != nil {
		return nil, 0, err
	}
	if w.ids[centre.ID] {
		return nil, 0, protocol.Reject("GHC-ID", "two cost centres have the id %d", centre.ID)
	}
	w.ids[centre.ID] = true
	w.centres[address] = centre
	return centre, fields.Link, nil
}

func (w *Walker) readName(pointer protocol.Address) (protocol.Name, error) {
	text, err := memory.String(w.space, pointer)
	if err != nil {
		return "", err
	}
	return w.strings.Use(text)
}

// ReadStack reads the record at address, without visiting it.
func (w *Walker) ReadStack(address protocol.Address) (record.Stack, error) {
	data, err := memory.Follow(w.space, "a stack", address, record.StackSize(w.target))
	if err != nil {
		return record.Stack{}, err
	}
	return record.ReadStack(w.target, data), nil
}

// WalkFrom visits the stack at top and all below it, in pre-order. That stack
// gets the given parent, but no cell in the parent's table.
func (w *Walker) WalkFrom(top protocol.Address, parent *Stack) error {
	type step struct {
		address protocol.Address
		parent  *Stack
	}
	pending := []step{{top, parent}}
	for len(pending) > 0 {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		visit, err := w.visit(next.address, next.parent)
		if err != nil {
			return err
		}
		if next.address != top {
			next.parent.Table = append(next.parent.Table, Cell{Stack: visit.Stack})
		}
		for i := len(visit.Cells) - 1; i >= 0; i-- {
			if cell := visit.Cells[i]; !cell.IsBackEdge {
				pending = append(pending, step{cell.Stack, visit.Stack})
			}
		}
	}
	return nil
}

func (w *Walker) visit(address protocol.Address, parent *Stack) (*Visit, error) {
	if w.visits[address] != nil {
		return nil, protocol.Reject("GHC-CYCLE", "the walk visits the stack at %#x twice", address)
	}
	fields, err := w.ReadStack(address)
	if err != nil {
		return nil, err
	}
	centre, err := w.CostCentreAt(fields.CostCentre)
	if err != nil {
		return nil, err
	}
	stack := &Stack{ID: fields.ID, CostCentre: centre, Parent: parent, Counters: fields.Counters}
	if parent != nil {
		stack.Depth = parent.Depth + 1
	}
	visit := &Visit{Stack: stack, Address: address, Record: fields}
	w.visits[address] = visit
	w.Visits = append(w.Visits, visit)
	return visit, w.readTable(visit)
}

func (w *Walker) readTable(owner *Visit) error {
	for address := owner.Record.IndexTable; address != 0; {
		if w.cells[address] {
			return protocol.Reject("GHC-CYCLE", "the walk reaches the cell at %#x twice", address)
		}
		w.cells[address] = true
		data, err := memory.Follow(w.space, "a cell", address, record.CellSize(w.target))
		if err != nil {
			return err
		}
		cell := record.ReadCell(w.target, data)
		owner.Cells = append(owner.Cells, cell)
		owner.CellAddresses = append(owner.CellAddresses, address)
		address = cell.Next
	}
	return nil
}
