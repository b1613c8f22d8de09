// Package script models how GHC's runtime grows the tree of stacks, and runs
// the scripts that stand for programs.
package script

import (
	"profspec/second/ghc/record"
	"profspec/second/ghc/target"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

// profilingWords is the part of a closure's header that is not charged.
const profilingWords = 2

// A runtime is GHC's, with MAIN as its only built-in cost centre.
type runtime struct {
	tree       *tree.Tree
	current    *tree.Stack
	singletons map[*tree.CostCentre]*tree.Stack
	numStacks  int
}

// start registers the cost centres, and hangs their singletons under MAIN (GHC-START).
func start(t *target.Target, declared []*tree.CostCentre) *runtime {
	r := &runtime{tree: &tree.Tree{Target: t}, singletons: map[*tree.CostCentre]*tree.Stack{}}
	for _, centre := range declared {
		r.register(centre)
	}
	mainCentre := &tree.CostCentre{Label: "MAIN", Module: "MAIN", SrcLoc: "<built-in>"}
	r.register(mainCentre)
	main := r.newStack(mainCentre)
	main.Root = main
	for i := len(declared) - 1; i >= 0; i-- {
		if centre := declared[i]; centre.IsCAF {
			singleton := r.newChild(main, centre)
			singleton.Root = singleton
			r.singletons[centre] = singleton
		}
	}
	r.tree.Main, r.current = main, main
	return r
}

func (r *runtime) register(centre *tree.CostCentre) {
	centre.ID, centre.IsListed = protocol.Int64(len(r.tree.CostCentres)+1), true
	r.tree.CostCentres = append([]*tree.CostCentre{centre}, r.tree.CostCentres...)
}

func (r *runtime) newStack(centre *tree.CostCentre) *tree.Stack {
	stack := &tree.Stack{ID: protocol.Int64(r.numStacks), CostCentre: centre, Counters: record.Counters{Selected: 1}}
	r.numStacks++
	return stack
}

func (r *runtime) newChild(parent *tree.Stack, centre *tree.CostCentre) *tree.Stack {
	child := r.newStack(centre)
	child.Parent, child.Root, child.Depth = parent, parent.Root, parent.Depth+1
	remember(parent, tree.Cell{Stack: child})
	return child
}

// remember puts a cell at the front of a stack's table.
func remember(stack *tree.Stack, cell tree.Cell) {
	stack.Table = append([]tree.Cell{cell}, stack.Table...)
}

// push returns the stack for "stack, and then centre".
func (r *runtime) push(stack *tree.Stack, centre *tree.CostCentre) *tree.Stack {
	if stack.CostCentre == centre { // GHC-PUSH
		return stack
	}
	for _, cell := range stack.Table {
		if cell.Stack.CostCentre == centre {
			return cell.Stack
		}
	}
	for ancestor := stack.Parent; ancestor != nil; ancestor = ancestor.Parent {
		if ancestor.CostCentre == centre { // GHC-PUSH-RECURSION
			remember(stack, tree.Cell{Stack: ancestor, IsBackEdge: true})
			return ancestor
		}
	}
	return r.newChild(stack, centre) // GHC-PUSH-NEW
}

// setCostCentre pushes whatever the flags are (GHC-SET-CCC).
func (r *runtime) setCostCentre(centre *tree.CostCentre, tick, push bool) {
	result := r.push(r.current, centre)
	if tick {
		result.SCCCount++
	}
	if push {
		r.current = result
	}
}

// enterFunction extends the current stack by the part of the function's that it lacks.
func (r *runtime) enterFunction(function *tree.Stack) {
	if function == r.current || function.CostCentre.IsCAF { // GHC-ENTER-FUN
		return
	}
	var base *tree.Stack
	if function.Root == r.current.Root {
		base = commonAncestor(function, r.current) // GHC-ENTER-FUN-SHARED
	} else {
		base = nearestCAFOrMain(function) // GHC-ENTER-FUN-APPEND
	}
	var lacking []*tree.CostCentre
	for stack := function; stack != base; stack = stack.Parent {
		lacking = append(lacking, stack.CostCentre)
	}
	for i := len(lacking) - 1; i >= 0; i-- {
		r.current = r.push(r.current, lacking[i])
	}
}

func commonAncestor(a, b *tree.Stack) *tree.Stack {
	for a != b {
		if a.Depth > b.Depth {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return a
}

func nearestCAFOrMain(stack *tree.Stack) *tree.Stack {
	for stack.Parent != nil && !stack.CostCentre.IsCAF {
		stack = stack.Parent
	}
	return stack
}

// allocate charges for a closure of so many words (GHC-ALLOC).
func (r *runtime) allocate(words uint64) {
	r.current.MemAlloc += protocol.Uint64(r.tree.Target.Wrap(words - profilingWords))
}

func (r *runtime) addTicks(ticks uint64) {
	r.current.TimeTicks = protocol.Uint64(r.tree.Target.Wrap(uint64(r.current.TimeTicks) + ticks))
}
