package script

import (
	"profspec/second/ghc/target"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

// A Result is the answer to run-stacks.
type Result struct {
	Current      []protocol.Int64 `json:"current"`
	BeforeReport []tree.FlatStack `json:"before_report"`
	AfterReport  []tree.FlatStack `json:"after_report"`
}

// An interpreter carries out a program's steps (GHC-SCRIPT).
type interpreter struct {
	*runtime
	centres map[string]*tree.CostCentre
	slots   map[uint64]*tree.Stack
}

// Run runs a script, and then a report of the given kind.
func Run(t *target.Target, text string, kind tree.ReportKind) (*Result, error) {
	p, err := parse(text)
	if err != nil {
		return nil, err
	}
	in := interpreter{runtime: start(t, p.declared), centres: p.byLabel, slots: map[uint64]*tree.Stack{}}
	current := make([]protocol.Int64, len(p.steps))
	for i, step := range p.steps {
		if err := in.execute(step); err != nil {
			return nil, err
		}
		if in.numStacks > maxStacks {
			return nil, protocol.Reject("GHC-LIMIT", "the script makes more than %d stacks", maxStacks)
		}
		current[i] = in.current.ID
	}
	before := in.tree.FlatStacks()
	return &Result{Current: current, BeforeReport: before, AfterReport: in.tree.RunReport(kind).Stacks}, nil
}

func (in interpreter) execute(l line) error {
	switch l.keyword {
	case "scc":
		return in.scc(l)
	case "set":
		return in.set(l)
	case "save":
		slot, err := l.decimal(maxSlotDigits)
		if err != nil {
			return err
		}
		in.slots[slot] = in.current
	case "restore":
		stack, err := in.saved(l)
		if err != nil {
			return err
		}
		in.current = stack
	case "enter":
		stack, err := in.saved(l)
		if err != nil {
			return err
		}
		in.enterFunction(stack)
	case "alloc":
		words, err := l.decimal(maxAmountDigits)
		if err != nil {
			return err
		}
		in.allocate(words)
	case "ticks":
		ticks, err := l.decimal(maxAmountDigits)
		if err != nil {
			return err
		}
		in.addTicks(ticks)
	default:
		return l.reject("%q is neither a declaration nor a step", l.keyword)
	}
	return nil
}

func (in interpreter) scc(l line) error {
	if err := l.expectArguments(3); err != nil {
		return err
	}
	centre := in.centres[l.arguments[0]]
	if centre == nil {
		return l.reject("%q is not declared", l.arguments[0])
	}
	tick, err := l.flag(1)
	if err != nil {
		return err
	}
	push, err := l.flag(2)
	if err != nil {
		return err
	}
	in.setCostCentre(centre, tick, push)
	return nil
}

func (in interpreter) set(l line) error {
	if err := l.expectArguments(1); err != nil {
		return err
	}
	label := l.arguments[0]
	if label == "MAIN" {
		in.current = in.tree.Main
		return nil
	}
	singleton := in.singletons[in.centres[label]]
	if singleton == nil {
		return l.reject("%q is neither MAIN nor a CAF", label)
	}
	in.current = singleton
	return nil
}

func (in interpreter) saved(l line) (*tree.Stack, error) {
	slot, err := l.decimal(maxSlotDigits)
	if err != nil {
		return nil, err
	}
	if in.slots[slot] == nil {
		return nil, l.reject("nothing is saved in slot %d", slot)
	}
	return in.slots[slot], nil
}
