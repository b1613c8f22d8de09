package records

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// Positions say where the areas lie that an object's header points to.
type Positions struct {
	MainSize      int
	HasParameters bool
	Parameters    int
	Handlers      int // the end of the data if there are none
}

// ReadMainArea reads data that is the main area alone.
func (p *Profile) ReadMainArea(data []byte, vm jvm.JVM) error {
	return p.readMain(NewWalker(data, vm), func(Tag) bool { return false })
}

// ReadAreas reads all five areas, of which the first has mainSize bytes.
func (p *Profile) ReadAreas(data []byte, mainSize int, vm jvm.JVM) (Positions, error) {
	if err := p.ReadMainArea(data[:mainSize], vm); err != nil {
		return Positions{}, err
	}
	return p.readOtherAreas(&Walker{vm: vm, data: data, position: mainSize})
}

// ReadAreasByTag reads all five areas where no size is stated, so that only a
// tag shows the end of the first (HS-REPLAY-CELLS).
func (p *Profile) ReadAreasByTag(data []byte, vm jvm.JVM) error {
	walker := NewWalker(data, vm)
	err := p.readMain(walker, func(tag Tag) bool {
		return tag == TagFree || tag == TagBit || tag == TagArgInfo || tag == TagSpeculativeTrap
	})
	if err != nil {
		return err
	}
	_, err = p.readOtherAreas(walker)
	return err
}

func (p *Profile) readMain(walker *Walker, endsBefore func(Tag) bool) error {
	for walker.More() && !endsBefore(walker.nextTag()) {
		record, err := walker.Next()
		if err != nil {
			return err
		}
		mainRecord, ok := record.(MainRecord)
		if !ok {
			return misplaced(record, "in the main area")
		}
		p.Records = append(p.Records, mainRecord)
	}
	area := mainArea{records: p.Records, size: walker.position}
	if err := area.checkBCIOrder(); err != nil {
		return err
	}
	for _, record := range p.Records {
		if err := record.resolve(area); err != nil {
			return err
		}
	}
	return nil
}

func (p *Profile) readOtherAreas(walker *Walker) (Positions, error) {
	positions := Positions{MainSize: walker.position}
	if err := p.readSlotsAndArgInfo(walker); err != nil {
		return Positions{}, err
	}
	if walker.More() && walker.nextTag() == TagParametersType {
		positions.HasParameters, positions.Parameters = true, walker.position
		if err := p.readParameters(walker); err != nil {
			return Positions{}, err
		}
	}
	positions.Handlers = walker.position
	return positions, p.readHandlers(walker)
}

func (p *Profile) readSlotsAndArgInfo(walker *Walker) error {
	for walker.More() {
		record, err := walker.Next()
		if err != nil {
			return err
		}
		switch record := record.(type) {
		case *Bit:
			if p.FreeSlots > 0 {
				return misplaced(record, "after a free slot")
			}
			p.Traps = append(p.Traps, TrapSlot{Tag: TagBit, Mark: record.Mark})
		case *SpeculativeTrap:
			if p.FreeSlots > 0 {
				return misplaced(record, "after a free slot")
			}
			p.Traps = append(p.Traps, TrapSlot{Tag: TagSpeculativeTrap, Mark: record.Mark, Method: &record.Method})
		case *Free:
			p.FreeSlots++
		case *ArgInfo:
			p.ArgInfo = record.Masks
			return nil
		default:
			return misplaced(record, "among the trap slots")
		}
	}
	return protocol.Reject("HS-ORDER", "the records end without the argument info")
}

func (p *Profile) readParameters(walker *Walker) error {
	record, err := walker.Next()
	if err != nil {
		return err
	}
	parameters := record.(*ParametersType)
	p.Parameters = parameters.Arguments
	return parameters.check()
}

func (p *Profile) readHandlers(walker *Walker) error {
	for walker.More() {
		record, err := walker.Next()
		if err != nil {
			return err
		}
		if !walker.vm.HasHandlers() {
			return misplaced(record, "after the last area")
		}
		if record.Head().Tag != TagBit {
			return misplaced(record, "among the handlers")
		}
		p.Handlers = append(p.Handlers, Handler(record.Head().Mark))
	}
	return nil
}

func misplaced(record Record, where string) error {
	return protocol.Reject("HS-ORDER", "tag %d at %d is %s", record.Head().Tag, record.Head().Position, where)
}
