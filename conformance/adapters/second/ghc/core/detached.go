package core

import (
	"sort"
	"strings"

	"profspec/second/ghc/memory"
	"profspec/second/ghc/record"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

// A census tracks which of the ids that the runtime gave out the walk has found.
type census struct {
	mainID protocol.Int64
	lastID protocol.Int64
	found  map[protocol.Int64]bool
}

func (c *census) isMissing(id protocol.Int64) bool {
	return id > c.mainID && id <= c.lastID && !c.found[id]
}

func (c *census) add(visits []*tree.Visit) {
	for _, visit := range visits {
		if c.isMissing(visit.Stack.ID) {
			c.found[visit.Stack.ID] = true
		}
	}
}

func (c *census) isComplete() bool {
	return c.lastID-protocol.Int64(len(c.found)) <= c.mainID
}

// restoreDetachedStacks puts back the stacks that the report had taken off
// their parents' tables (GHC-CORE-DETACHED).
func (p *process) restoreDetachedStacks() error {
	ids, ok := p.takeCensus()
	if !ok || ids.isComplete() {
		return nil
	}
	var detached []*tree.Stack
	for _, c := range p.candidates(ids) {
		parent := p.walker.VisitAt(c.fields.Parent)
		if !ids.isMissing(c.fields.ID) || parent == nil || !c.fitsUnder(parent.Record) {
			continue
		}
		numVisits := len(p.walker.Visits)
		if err := p.walker.WalkFrom(c.address, parent.Stack); err != nil {
			return err
		}
		ids.add(p.walker.Visits[numVisits:])
		detached = append(detached, p.walker.VisitAt(c.address).Stack)
	}
	if _, hasArena := p.symbol("prof_arena"); !hasArena || p.dump.isCutShort() {
		if err := p.checkNothingLost(ids); err != nil {
			return err
		}
	}
	putBack(detached, p.reportKeepsAll())
	return nil
}

// takeCensus fails if the variable CCS_ID exists but cannot be read.
func (p *process) takeCensus() (ids *census, ok bool) {
	address, ok := p.symbol("CCS_ID")
	if !ok {
		return p.censusOfWalk(), true
	}
	data, err := memory.Follow(p.space, "CCS_ID", address, 4)
	if err != nil {
		return nil, false
	}
	lastID := protocol.Int64(p.target.Order.Uint32(data)) - 1
	profile := p.walker.Tree()
	if !reportHasBegun(profile) {
		lastID-- // A push may still be making the newest stack.
	}
	ids = &census{mainID: profile.Main.ID, lastID: lastID, found: map[protocol.Int64]bool{}}
	ids.add(p.walker.Visits)
	return ids, true
}

// censusOfWalk takes the highest id that the walk found for the last.
func (p *process) censusOfWalk() *census {
	ids := &census{mainID: p.walker.Tree().Main.ID, found: map[protocol.Int64]bool{}}
	for _, visit := range p.walker.Visits {
		if visit.Stack.ID > ids.lastID {
			ids.lastID = visit.Stack.ID
		}
	}
	ids.add(p.walker.Visits)
	return ids
}

func reportHasBegun(profile *tree.Tree) bool {
	for _, centre := range profile.CostCentres {
		if centre.MemAlloc != 0 || centre.TimeTicks != 0 {
			return true
		}
	}
	return false
}

// fitsUnder tells a stack from other bytes that look like its id.
func (c candidate) fitsUnder(parent record.Stack) bool {
	return parent.ID < c.fields.ID &&
		c.fields.Depth == parent.Depth+1 &&
		(c.fields.Root == c.address || c.fields.Root == parent.Root)
}

// checkNothingLost is for a search that may have missed part of the arena.
func (p *process) checkNothingLost(ids *census) error {
	if !ids.isComplete() {
		return protocol.Reject("GHC-CORE-LOST", "some stacks cannot be found")
	}
	var inStacks, inCentres protocol.Uint64
	for _, visit := range p.walker.Visits {
		inStacks += visit.Stack.MemAlloc
	}
	for _, centre := range p.walker.Tree().CostCentres {
		inCentres += centre.MemAlloc
	}
	if inStacks < inCentres {
		return protocol.Reject("GHC-CORE-LOST", "the stacks have %d words, and the cost centres %d", inStacks, inCentres)
	}
	return nil
}

// putBack takes stacks by rising id. It goes from the last, since a stack may
// get its only child back.
func putBack(detached []*tree.Stack, keepAll bool) {
	parents := map[*tree.Stack]bool{}
	for i := len(detached) - 1; i >= 0; i-- {
		if stack := detached[i]; keepAll || stack.HasCost() || len(stack.Table) > 0 {
			stack.Parent.Table = append(stack.Parent.Table, tree.Cell{Stack: stack})
			parents[stack.Parent] = true
		}
	}
	for parent := range parents {
		table := parent.Table
		sort.SliceStable(table, func(i, j int) bool { return table[i].Stack.ID > table[j].Stack.ID })
	}
}

// reportKeepsAll tells whether the run's flags choose a report that does not prune (GHC-CORE-PRUNED).
func (p *process) reportKeepsAll() bool {
	keepsAll := false
	for _, flag := range p.runtimeFlags() {
		if !strings.HasPrefix(flag, "-p") && !strings.HasPrefix(flag, "-P") {
			continue
		}
		if letters := flag[2:]; !strings.HasPrefix(letters, "o") {
			keepsAll = strings.HasPrefix(letters, "a") || strings.HasPrefix(letters, "j")
		}
	}
	return keepsAll
}

// runtimeFlags returns the start of each string of rts_argv, which is enough to tell a report.
func (p *process) runtimeFlags() []string {
	var flags []string
	slot, ok := p.pointerVariable("rts_argv")
	for ; ok; slot += protocol.Address(p.target.WordSize) {
		pointer, isHeld := p.pointerAt(slot)
		if !isHeld || pointer == 0 {
			break
		}
		flags = append(flags, string(memory.Prefix(p.space, pointer, uint64(len("-pa")))))
	}
	return flags
}
