package jvm

import (
	"encoding/binary"
	"math"

	"profspec/second/protocol"
)

const maxWidth = 8

// A Layout holds the six parameters that decide the size of every record.
type Layout struct {
	CellSize           int    `json:"cell_size"`
	ByteOrder          string `json:"byte_order"`
	NonprofiledCells   int    `json:"nonprofiled_cells"`
	TypeProfileWidth   int    `json:"type_profile_width"`
	BCIProfileWidth    int    `json:"bci_profile_width"`
	MethodProfileWidth int    `json:"method_profile_width"`
}

func (l Layout) validate() error {
	switch {
	case l.CellSize != 4 && l.CellSize != 8:
		return protocol.Reject("DOC-SCHEMA", "cell_size is %d, not 4 or 8", l.CellSize)
	case l.ByteOrder != "little" && l.ByteOrder != "big":
		return protocol.Reject("DOC-SCHEMA", "byte_order is %q, not little or big", l.ByteOrder)
	case l.NonprofiledCells != 0 && l.NonprofiledCells != 1:
		return protocol.Reject("DOC-SCHEMA", "nonprofiled_cells is %d, not 0 or 1", l.NonprofiledCells)
	case l.TypeProfileWidth < 0 || l.TypeProfileWidth > maxWidth:
		return protocol.Reject("DOC-SCHEMA", "type_profile_width is %d, not 0 to 8", l.TypeProfileWidth)
	case l.BCIProfileWidth < 0 || l.BCIProfileWidth > maxWidth:
		return protocol.Reject("DOC-SCHEMA", "bci_profile_width is %d, not 0 to 8", l.BCIProfileWidth)
	case l.MethodProfileWidth < 0 || l.MethodProfileWidth > maxWidth:
		return protocol.Reject("DOC-SCHEMA", "method_profile_width is %d, not 0 to 8", l.MethodProfileWidth)
	}
	return nil
}

// An Order reads and writes numbers in one byte order.
type Order interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// Order returns the byte order of the JVM's host.
func (l Layout) Order() Order {
	if l.ByteOrder == "big" {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// Cell reads the unsigned cell at the start of data.
func (l Layout) Cell(data []byte) uint64 {
	if l.CellSize == 4 {
		return uint64(l.Order().Uint32(data))
	}
	return l.Order().Uint64(data)
}

// AppendCell appends as many of value's low bits as a cell holds.
func (l Layout) AppendCell(data []byte, value uint64) []byte {
	if l.CellSize == 4 {
		return l.Order().AppendUint32(data, uint32(value))
	}
	return l.Order().AppendUint64(data, value)
}

// Fits tells whether an unsigned cell can hold value.
func (l Layout) Fits(value uint64) bool {
	return l.CellSize == 8 || value <= math.MaxUint32
}

// FitsSigned tells whether a signed cell can hold value.
func (l Layout) FitsSigned(value int64) bool {
	return l.CellSize == 8 || (value >= math.MinInt32 && value <= math.MaxInt32)
}

// RoundUp rounds size up to a whole number of cells.
func (l Layout) RoundUp(size int) int {
	return (size + l.CellSize - 1) / l.CellSize * l.CellSize
}
