package core

import (
	"math"

	"profspec/second/ghc/memory"
	"profspec/second/ghc/record"
	"profspec/second/ghc/target"
	"profspec/second/ghc/tree"
	"profspec/second/protocol"
)

// A process is a program as it was when its core was taken.
type process struct {
	target     *target.Target
	dump       *dump
	executable *executable
	bias       uint64
	space      overlay
	walker     *tree.Walker
}

// Recover returns the report that the program would have written. A nil t allows any variant.
func Recover(t *target.Target, core, program []byte) (*tree.JSONReport, error) {
	p, err := load(t, core, program)
	if err != nil {
		return nil, err
	}
	if err := p.checkProgram(); err != nil {
		return nil, err
	}
	list, _ := p.symbol("CC_LIST")
	main, _ := p.symbol("CCS_MAIN")
	if err := p.walker.Walk(list, main); err != nil {
		return nil, err
	}
	if err := p.addRegisteredCostCentres(); err != nil {
		return nil, err
	}
	if err := p.restoreDetachedStacks(); err != nil {
		return nil, err
	}
	profile := p.walker.Tree()
	if err := checkTotals(profile); err != nil {
		return nil, err
	}
	return profile.RunJSONReport(), nil
}

func load(t *target.Target, core, program []byte) (*process, error) {
	inputSize := len(core) + len(program)
	d, err := openDump(core)
	if err != nil {
		return nil, err
	}
	e, err := openExecutable(t, program, inputSize)
	if err != nil {
		return nil, err
	}
	if d.Target != e.Target {
		return nil, otherProgram("its target is not %s", e.Target.Name)
	}
	bias, err := findBias(d, e)
	if err != nil {
		return nil, err
	}
	space := overlay{core: newMapping(e.Target, d.segments, 0), executable: newMapping(e.Target, e.segments, bias)}
	walker := tree.NewWalker(e.Target, space, inputSize)
	return &process{target: e.Target, dump: d, executable: e, bias: bias, space: space, walker: walker}, nil
}

// loaded returns where an address of the executable was in the process.
func (p *process) loaded(address uint64) protocol.Address {
	return protocol.Address(p.target.Wrap(address + p.bias))
}

func (p *process) symbol(name string) (address protocol.Address, ok bool) {
	symbol := p.executable.symbols[name]
	if symbol == nil {
		return 0, false
	}
	return p.loaded(symbol.Place.Address()), true
}

// pointerAt reads a word that the model can do without, so its absence is no error.
func (p *process) pointerAt(address protocol.Address) (pointer protocol.Address, ok bool) {
	pointer, err := memory.Variable(p.space, p.target, "a pointer", address)
	return pointer, err == nil
}

func (p *process) pointerVariable(name string) (pointer protocol.Address, ok bool) {
	address, ok := p.symbol(name)
	if !ok {
		return 0, false
	}
	return p.pointerAt(address)
}

// addRegisteredCostCentres finds those that a text report cut from CC_LIST (GHC-CORE-CENTRES).
func (p *process) addRegisteredCostCentres() error {
	for _, centre := range p.executable.costCentres {
		address := p.loaded(centre.Place.Address())
		data, err := memory.Follow(p.space, "a cost centre", address, record.CostCentreSize(p.target))
		if err != nil {
			return err
		}
		if record.ReadCostCentre(p.target, data).ID == 0 {
			continue
		}
		if _, err := p.walker.CostCentreAt(address); err != nil {
			return err
		}
	}
	return nil
}

func checkTotals(profile *tree.Tree) error {
	ticksLeft, wordsLeft := uint64(math.MaxUint64), math.MaxUint64/profile.Target.WordSize
	for _, stack := range profile.Stacks() {
		if uint64(stack.TimeTicks) > ticksLeft {
			return protocol.Reject("GHC-CORE-OVERFLOW", "the ticks add up to 2^64 or more")
		}
		if uint64(stack.MemAlloc) > wordsLeft {
			return protocol.Reject("GHC-CORE-OVERFLOW", "the allocation adds up to 2^64 bytes or more")
		}
		ticksLeft -= uint64(stack.TimeTicks)
		wordsLeft -= uint64(stack.MemAlloc)
	}
	return nil
}
