package core

import (
	"bytes"
	"fmt"

	"profspec/second/ghc/memory"
	"profspec/second/ghc/object"
	"profspec/second/ghc/record"
	"profspec/second/protocol"
)

const noteBuildID = 3

func otherProgram(format string, args ...any) error {
	return protocol.Reject("GHC-CORE-PROGRAM", "the core is of another program: %s", fmt.Sprintf(format, args...))
}

// checkProgram rejects a core of another program, or of one that had not started.
func (p *process) checkProgram() error {
	mainAddress, _ := p.symbol("CCS_MAIN")
	if !p.space.core.covers(mainAddress) {
		return otherProgram("it has no segment for CCS_MAIN")
	}
	isSameBuild, err := p.compareBuildIDs()
	if err != nil {
		return err
	}
	main, err := p.walker.ReadStack(mainAddress)
	if err != nil {
		return err
	}
	// This comes first, as pointers that lack the bias would pass for another program's.
	if p.isUnrelocated(main) {
		return protocol.Reject("GHC-NOT-STARTED", "the program is not yet relocated")
	}
	if !isSameBuild {
		if err := p.compareRecords(main); err != nil {
			return err
		}
	}
	return p.checkStacksAdopted()
}

// compareBuildIDs rejects ids that differ, and tells whether they are known to be the same.
func (p *process) compareBuildIDs() (bool, error) {
	for _, segment := range p.executable.segments {
		if _, ok := p.executable.Note(segment, "GNU", noteBuildID); !ok {
			continue
		}
		held := memory.Prefix(p.space.core, p.loaded(segment.Address), uint64(len(segment.Data)))
		if !bytes.HasPrefix(segment.Data, held) {
			return false, otherProgram("the build ids differ")
		}
		return len(held) == len(segment.Data), nil
	}
	return false, nil
}

func (p *process) isUnrelocated(main record.Stack) bool {
	centre, hasCentre := p.symbol("CC_MAIN")
	lacksBias := hasCentre && p.loaded(uint64(main.CostCentre)) == centre
	return p.bias != 0 && main.ID == 0 && main.Root == 0 && (main.CostCentre == 0 || lacksBias)
}

// checkStacksAdopted rejects a core in which the runtime's stacks are still only registered.
func (p *process) checkStacksAdopted() error {
	head, ok := p.pointerVariable("CCS_LIST")
	if !ok {
		return nil
	}
	main, _ := p.symbol("CCS_MAIN")
	idle, hasIdle := p.symbol("CCS_IDLE")
	if head == main || hasIdle && head == idle {
		return protocol.Reject("GHC-NOT-STARTED", "CCS_LIST still holds the runtime's own stacks")
	}
	return nil
}

func (p *process) compareRecords(main record.Stack) error {
	if centre, ok := p.symbol("CC_MAIN"); ok && main.CostCentre != centre {
		return otherProgram("CCS_MAIN does not point at CC_MAIN")
	}
	for _, centre := range p.executable.costCentres {
		if err := p.compareCostCentre(centre); err != nil {
			return err
		}
	}
	return nil
}

func (p *process) compareCostCentre(centre object.CostCentre) error {
	size := record.CostCentreSize(p.target)
	data := memory.Prefix(p.space.core, p.loaded(centre.Place.Address()), size)
	if uint64(len(data)) < size {
		return nil
	}
	fields := record.ReadCostCentre(p.target, data)
	if !p.leadsTo(fields.Label, centre.Label) {
		return otherProgram("%s has another label", centre.Symbol)
	}
	if !p.leadsTo(fields.Module, centre.Module) {
		return otherProgram("%s has another module", centre.Symbol)
	}
	if !p.leadsTo(fields.SrcLoc, centre.SrcLoc) {
		return otherProgram("%s has another srcloc", centre.Symbol)
	}
	return nil
}

// leadsTo compares a pointer in the core, and as much of its string as the
// core itself holds, with the executable's.
func (p *process) leadsTo(pointer protocol.Address, text object.Text) bool {
	expected := append([]byte(text.Name), 0)
	return pointer == p.loaded(text.Place.Address()) &&
		bytes.HasPrefix(expected, memory.Prefix(p.space.core, pointer, uint64(len(expected))))
}
