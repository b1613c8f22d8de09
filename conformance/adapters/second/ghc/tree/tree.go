// Package tree is the tree of cost-centre stacks: how it is read from memory,
// written to an image, and turned into a report.
package tree

import (
	"sort"

	"profspec/second/ghc/record"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A Tree is the profile of a running program.
type Tree struct {
	Target      *target.Target
	CostCentres []*CostCentre // the listed ones in the order of CC_LIST
	Main        *Stack
}

// A CostCentre is a registered cost centre, in memory and in a document alike.
type CostCentre struct {
	ID        protocol.Int64  `json:"id"`
	Label     protocol.Name   `json:"label"`
	Module    protocol.Name   `json:"module"`
	SrcLoc    protocol.Name   `json:"srcloc"`
	IsCAF     bool            `json:"is_caf"`
	IsListed  bool            `json:"is_listed"`
	MemAlloc  protocol.Uint64 `json:"mem_alloc"`
	TimeTicks protocol.Uint64 `json:"time_ticks"`
}

// A Stack is a node of the tree.
type Stack struct {
	ID         protocol.Int64
	CostCentre *CostCentre
	Parent     *Stack // nil for MAIN
	Root       *Stack
	Depth      uint32
	Table      []Cell
	record.Counters
}

// A Cell leads from a stack to a child or, if it is a back edge, to an ancestor.
type Cell struct {
	Stack      *Stack
	IsBackEdge bool
}

// Stacks lists the stacks in pre-order (GHC-TREE). It does not recurse, as
// nothing limits the depth.
func (t *Tree) Stacks() []*Stack {
	var stacks []*Stack
	pending := []*Stack{t.Main}
	for len(pending) > 0 {
		stack := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		stacks = append(stacks, stack)
		for i := len(stack.Table) - 1; i >= 0; i-- {
			if cell := stack.Table[i]; !cell.IsBackEdge {
				pending = append(pending, cell.Stack)
			}
		}
	}
	return stacks
}

// allowsRoot tells whether the stack's place in the tree allows it this root.
func (s *Stack) allowsRoot(root *Stack) bool {
	switch s.Depth {
	case 0:
		return root == s
	case 1:
		return root == s || root == s.Parent
	}
	return root == s.Parent.Root
}

// A lineage is a stack and its ancestors, by depth. Moved through a tree in
// pre-order, it tells an ancestor in constant time.
type lineage []*Stack

func (l *lineage) moveTo(stack *Stack) {
	*l = append((*l)[:stack.Depth], stack)
}

func (l lineage) hasAncestor(stack *Stack) bool {
	return int(stack.Depth) < len(l)-1 && l[stack.Depth] == stack
}

func sortByFallingID(centres []*CostCentre) {
	sort.Slice(centres, func(i, j int) bool { return centres[i].ID > centres[j].ID })
}
