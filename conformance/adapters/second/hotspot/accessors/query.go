package accessors

import (
	"profspec/second/hotspot/jvm"
	"profspec/second/hotspot/records"
	"profspec/second/protocol"
)

// A Query is the input of the operation accessors.
type Query struct {
	Cells     []protocol.Uint64 `json:"cells"`
	Layout    jvm.Layout        `json:"layout"`
	Names     records.Names     `json:"names"`
	BCIs      []uint16          `json:"bcis"`
	TrapSlots []protocol.Uint64 `json:"trap_slots"` // nil stands for one free slot
	IsMature  bool              `json:"is_mature"`
}

// A Result answers a Query.
type Result struct {
	Records []Summary         `json:"records"`
	ByBCI   []records.Answers `json:"by_bci"`
}

// A Summary is a record's place and its answers.
type Summary struct {
	Position int              `json:"position"`
	Tag      records.Tag      `json:"tag"`
	BCI      uint16           `json:"bci"`
	Size     int              `json:"size"`
	Answers  *records.Answers `json:"profile"`
}

// Answer answers for each record and each bci of a query.
func Answer(query Query, vm jvm.JVM) (*Result, error) {
	main, err := store(query.Cells, vm.Layout)
	if err != nil {
		return nil, err
	}
	slots := make([]byte, vm.HeaderSize())
	if query.TrapSlots != nil {
		if slots, err = store(query.TrapSlots, vm.Layout); err != nil {
			return nil, err
		}
	}
	result := Result{ByBCI: []records.Answers{}}
	if result.Records, err = summarise(main, query.Names, vm); err != nil {
		return nil, err
	}
	for _, bci := range query.BCIs {
		answers, found := searchMainArea(result.Records, bci, query.IsMature)
		if !found {
			if answers.ExceptionSeen, err = searchTrapSlots(slots, bci, vm); err != nil {
				return nil, err
			}
		}
		result.ByBCI = append(result.ByBCI, answers)
	}
	return &result, nil
}

func store(cells []protocol.Uint64, layout jvm.Layout) ([]byte, error) {
	var data []byte
	for _, cell := range cells {
		if !layout.Fits(uint64(cell)) {
			return nil, protocol.Reject("DOC-SCHEMA", "%#x does not fit a cell", cell)
		}
		data = layout.AppendCell(data, uint64(cell))
	}
	return data, nil
}

// summarise checks as little as JVMCI does (HS-WALK).
func summarise(main []byte, names records.Names, vm jvm.JVM) ([]Summary, error) {
	summaries := []Summary{}
	for walker := records.NewWalker(main, vm); walker.More(); {
		record, err := walker.Next()
		if err != nil {
			return nil, err
		}
		header := record.Head()
		if header.Tag == records.TagFree {
			break
		}
		if multi, ok := record.(*records.MultiBranch); ok && multi.StoredLength < 2 {
			return nil, protocol.Reject("HS-EMPTY-SWITCH", "the switch at %d has no arm", header.Position)
		}
		var pointers records.Pointers
		pointers.Add(record)
		pointers.NameByAddress(names)
		summaries = append(summaries, Summary{
			Position: header.Position, Tag: header.Tag, BCI: header.BCI, Size: header.Size,
			Answers: answersFor(record, vm.Layout),
		})
	}
	return summaries, nil
}

// searchMainArea is steps 1 and 2 of HS-BY-BCI.
func searchMainArea(main []Summary, bci uint16, isMature bool) (answers records.Answers, found bool) {
	for _, record := range main {
		if record.BCI > bci {
			break
		}
		if record.BCI < bci {
			continue
		}
		if !isMature {
			return records.Answers{NullSeen: record.Answers.NullSeen, ExceptionSeen: record.Answers.ExceptionSeen}, true
		}
		answers = *record.Answers
		answers.Text = nil
		return answers, true
	}
	return records.Answers{}, false
}

// searchTrapSlots is step 3 of HS-BY-BCI. It reads no slot before it gets there.
func searchTrapSlots(slots []byte, bci uint16, vm jvm.JVM) (exceptionSeen *bool, err error) {
	matchesOnlyBits := vm.JDK >= 21
	for walker := records.NewWalker(slots, vm); walker.More(); {
		record, err := walker.Next()
		if err != nil {
			return nil, err
		}
		slot := record.Head()
		switch {
		case slot.Tag == records.TagBit && slot.BCI == bci:
			return some(slot.HasFlag(jvm.ExceptionSeen)), nil
		case (slot.Tag == records.TagArgInfo || slot.Tag == records.TagSpeculativeTrap) && slot.BCI == bci && !matchesOnlyBits:
			return some(slot.HasFlag(jvm.ExceptionSeen)), nil
		case slot.Tag == records.TagBit || slot.Tag == records.TagSpeculativeTrap:
			continue
		case slot.Tag == records.TagFree:
			return some(false), nil
		default:
			return nil, nil
		}
	}
	return nil, nil
}
