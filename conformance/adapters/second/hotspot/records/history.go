package records

import (
	"strconv"

	"profspec/second/hotspot/jvm"
	"profspec/second/protocol"
)

// CountersSize is the size of the three counters in bytes.
const CountersSize = 12

// Counters tell what has happened to the method's compiled code.
type Counters struct {
	Decompiles         uint32 `json:"decompiles"`
	OverflowRecompiles uint32 `json:"overflow_recompiles"`
	OverflowTraps      uint32 `json:"overflow_traps"`
}

// ReadCounters reads the counters at the start of data.
func ReadCounters(data []byte, order jvm.Order) *Counters {
	return &Counters{
		Decompiles:         order.Uint32(data),
		OverflowRecompiles: order.Uint32(data[4:]),
		OverflowTraps:      order.Uint32(data[8:]),
	}
}

// Put writes the counters at the start of data. Nil counters are written as zeros.
func (c *Counters) Put(data []byte, order jvm.Order) {
	if c == nil {
		c = &Counters{}
	}
	order.PutUint32(data, c.Decompiles)
	order.PutUint32(data[4:], c.OverflowRecompiles)
	order.PutUint32(data[8:], c.OverflowTraps)
}

// A History counts a method's traps by reason: its name, or else its index in decimal.
type History map[string]uint8

// ReadHistory gives each byte of data that is not 0 (HS-HISTORY).
func ReadHistory(data []byte, names []string) History {
	history := History{}
	for index, count := range data {
		switch {
		case count == 0:
		case index < len(names):
			history[names[index]] = count
		default:
			history[strconv.Itoa(index)] = count
		}
	}
	return history
}

// Put overwrites all of room with the history.
func (h History) Put(room []byte, names []string) error {
	copy(room, make([]byte, len(room)))
	for reason, count := range h {
		index, ok := historyIndex(reason, names)
		if !ok {
			return protocol.Reject("HS-WRITE-RANGE", "the trap history has no reason %q", reason)
		}
		if index >= uint32(len(room)) {
			return protocol.Reject("HS-WRITE-RANGE", "a trap history of %d bytes has no room for %q", len(room), reason)
		}
		room[index] = count
	}
	return nil
}

func historyIndex(reason string, names []string) (uint32, bool) {
	for index, name := range names {
		if name == reason {
			return uint32(index), true
		}
	}
	index, err := strconv.ParseUint(reason, 10, 32)
	return uint32(index), err == nil
}
