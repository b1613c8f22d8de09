package cachegrind

import (
	"math"
	"strconv"

	"profspec/second/protocol"
)

const maxRecordSize = 65535

type accessKind string

const (
	fetch  accessKind = "I"
	load   accessKind = "L"
	store  accessKind = "S"
	modify accessKind = "M"
)

// A record is one access to memory.
type record struct {
	Kind    accessKind       `json:"kind"`
	Address protocol.Address `json:"address"`
	Size    uint32           `json:"size"`
}

func (r *record) UnmarshalJSON(text []byte) error {
	var given struct {
		Kind    accessKind        `json:"kind"`
		Address *protocol.Address `json:"address"`
		Size    uint32            `json:"size"`
	}
	given.Size = 4 // the schema's default
	if err := protocol.Unmarshal(text, &given); err != nil {
		return err
	}
	switch {
	case given.Kind != fetch && given.Kind != load && given.Kind != store && given.Kind != modify:
		return protocol.Reject("DOC-SCHEMA", "the kind %q is not I, L, S or M", given.Kind)
	case given.Address == nil:
		return missingKey("address")
	case given.Size < 1 || given.Size > maxRecordSize:
		return protocol.Reject("DOC-SCHEMA", "the size %d is outside 1 to %d", given.Size, maxRecordSize)
	}
	*r = record{given.Kind, *given.Address, given.Size}
	return nil
}

// wraps tells whether the record's last byte lies at 2^64 or above.
func (r record) wraps() bool {
	return uint64(r.Address) > math.MaxUint64-uint64(r.Size-1)
}

// parseRecord makes a record of the digits that were found in l.
func parseRecord(l line, kind accessKind, addressDigits, sizeDigits string, sizeBase int) (record, error) {
	size, err := strconv.ParseUint(sizeDigits, sizeBase, 32)
	if err != nil || size < 1 || size > maxRecordSize {
		return record{}, l.reject("CG-TRACE-SIZE", "the size is outside 1 to %d", maxRecordSize)
	}
	address, err := parseAddress(l, addressDigits)
	if err != nil {
		return record{}, err
	}
	parsed := record{Kind: kind, Address: address, Size: uint32(size)}
	if parsed.wraps() {
		return record{}, l.reject("CG-TRACE-RANGE", "the last byte lies at 2^64 or above")
	}
	return parsed, nil
}

func parseAddress(l line, digits string) (protocol.Address, error) {
	address, err := strconv.ParseUint(digits, 16, 64)
	if err != nil {
		return 0, l.reject("CG-TRACE-RANGE", "the address is 2^64 or above")
	}
	return protocol.Address(address), nil
}
