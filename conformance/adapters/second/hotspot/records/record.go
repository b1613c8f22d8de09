// Package records reads and writes what both formats share: a method's
// records, its counters and its trap history.
package records

import "profspec/second/protocol"

// A Tag says which kind of record follows.
type Tag uint8

// The tags.
const (
	TagFree Tag = iota
	TagBit
	TagCounter
	TagJump
	TagReceiverType
	TagVirtualCall
	TagRet
	TagBranch
	TagMultiBranch
	TagArgInfo
	TagCallType
	TagVirtualCallType
	TagParametersType
	TagSpeculativeTrap
)

// A Record is a pointer to one of the structs that embed a Header.
type Record interface {
	Head() *Header
	readCells(r *cellReader)
}

// A MainRecord is a record that may stand in the main area.
type MainRecord interface {
	Record
	// resolve checks what a walk does not, and turns displacements into targets.
	resolve(area mainArea) error
	// length is L, or 0 for a record of fixed size.
	length() int
	writeCells(w *writer) error
}

// A Header holds the keys that every record has.
type Header struct {
	Tag      Tag `json:"tag"`
	Position int `json:"position"`
	Size     int `json:"size"`
	Mark
	Answers *Answers `json:"profile"`
}

// Head returns the header of the record that embeds h.
func (h *Header) Head() *Header { return h }

// fixedSize is embedded by the records that have no length cell.
type fixedSize struct{}

func (fixedSize) length() int { return 0 }

// alwaysValid is embedded by the records whose cells may hold anything.
type alwaysValid struct{}

func (alwaysValid) resolve(mainArea) error { return nil }

// newRecord returns an empty record, or nil for an unknown tag.
func newRecord(tag Tag) Record {
	switch tag {
	case TagFree:
		return &Free{}
	case TagBit:
		return &Bit{}
	case TagCounter:
		return &Counter{}
	case TagJump:
		return &Jump{}
	case TagReceiverType:
		return &ReceiverType{}
	case TagVirtualCall:
		return &VirtualCall{}
	case TagRet:
		return &Ret{}
	case TagBranch:
		return &Branch{}
	case TagMultiBranch:
		return &MultiBranch{}
	case TagArgInfo:
		return &ArgInfo{}
	case TagCallType:
		return &CallType{}
	case TagVirtualCallType:
		return &VirtualCallType{}
	case TagParametersType:
		return &ParametersType{}
	case TagSpeculativeTrap:
		return &SpeculativeTrap{}
	}
	return nil
}

// Answers are what JVMCI's accessors say of a record. Nil is no answer.
type Answers struct {
	ExecutionCount         *int32         `json:"execution_count"`
	BranchTakenProbability *float64       `json:"branch_taken_probability"`
	SwitchProbabilities    []float64      `json:"switch_probabilities"`
	TypeProfile            *TypeProfile   `json:"type_profile"`
	MethodProfile          *MethodProfile `json:"method_profile"`
	NullSeen               *bool          `json:"null_seen"`
	ExceptionSeen          *bool          `json:"exception_seen"`
	Text                   *string        `json:"text"`
}

// A TypeProfile gives each class's share of the receivers.
type TypeProfile struct {
	Items                  []Share `json:"items"`
	NotRecordedProbability float64 `json:"not_recorded_probability"`
	NullSeen               bool    `json:"null_seen"`
}

// A MethodProfile gives each method's share of the calls.
type MethodProfile struct {
	Items                  []Share `json:"items"`
	NotRecordedProbability float64 `json:"not_recorded_probability"`
}

// A Share is one item of a type or method profile.
type Share struct {
	Name        protocol.Name `json:"name"`
	Probability float64       `json:"probability"`
}
