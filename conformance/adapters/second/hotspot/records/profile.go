package records

import (
	"encoding/hex"

	"profspec/second/protocol"
)

// A Profile is all that is kept of one method, in either format.
type Profile struct {
	Counters    *Counters         `json:"counters"`
	TrapHistory History           `json:"trap_history"`
	Records     MainRecords       `json:"records"`
	Traps       []TrapSlot        `json:"traps"`
	FreeSlots   uint32            `json:"free_slots"`
	ArgInfo     []protocol.Uint64 `json:"arg_info"` // nil if there is no tag 9
	Parameters  []Argument        `json:"parameters"`
	Handlers    []Handler         `json:"handlers"`
	Opaque      *Opaque           `json:"opaque"`
}

// NewProfile returns a profile for a reader to fill. Its lists are empty and not
// nil, since a document has [] for them and not null.
func NewProfile() *Profile {
	return &Profile{Records: MainRecords{}, Traps: []TrapSlot{}, Parameters: []Argument{}, Handlers: []Handler{}}
}

// MainRecords are the records of the main area.
type MainRecords []MainRecord

// A TrapSlot is a used trap slot.
type TrapSlot struct {
	Tag Tag `json:"tag"`
	Mark
	Method *Pointer `json:"method,omitempty"` // only in tag 13
}

// A Handler is one row of the method's exception table.
type Handler Mark

// Opaque is the bytes of a header that the specification does not interpret.
type Opaque []byte

func (o Opaque) MarshalText() ([]byte, error) {
	return []byte(hex.EncodeToString(o)), nil
}

func (o *Opaque) UnmarshalText(text []byte) (err error) {
	if len(text) > 2*maxOpaqueSize {
		return protocol.Reject("DOC-SCHEMA", "opaque has more than %d bytes", maxOpaqueSize)
	}
	*o, err = hex.DecodeString(string(text))
	return err
}

// Blank puts zeros in place of a field that the document gives under its own key.
func (o Opaque) Blank(offset, size int) {
	copy(o[offset:], make([]byte, size))
}

// HasOnlyMainArea tells whether the other four areas are all absent.
func (p *Profile) HasOnlyMainArea() bool {
	return len(p.Traps) == 0 && p.FreeSlots == 0 && p.ArgInfo == nil && len(p.Parameters) == 0 && len(p.Handlers) == 0
}
