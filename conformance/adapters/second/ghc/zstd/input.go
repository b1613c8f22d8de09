package zstd

import (
	"bytes"
	"errors"
	"math/bits"
)

var errTruncated = errors.New("the frame or one of its blocks ends too soon")

// An input is bytes that are read from the front.
type input struct {
	rest []byte
}

func (in *input) bytes(size int) ([]byte, error) {
	if size > len(in.rest) {
		return nil, errTruncated
	}
	taken := in.rest[:size]
	in.rest = in.rest[size:]
	return taken, nil
}

// number takes a little-endian number of up to 8 bytes.
func (in *input) number(size int) (uint64, error) {
	data, err := in.bytes(size)
	return littleEndian(data), err
}

// run takes one byte, and returns it size times.
func (in *input) run(size int) ([]byte, error) {
	data, err := in.bytes(1)
	return bytes.Repeat(data, size), err
}

func littleEndian(data []byte) uint64 {
	var n uint64
	for i, b := range data {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// bitsAt returns count bits from the bit start on. Bits past the end are 0.
func bitsAt(data []byte, start, count int) int {
	first, end := start/8, (start+count+7)/8
	if end > len(data) {
		end = len(data)
	}
	if first >= end {
		return 0
	}
	return int(littleEndian(data[first:end]) >> (start % 8) & (1<<count - 1))
}

// A bitstream is read from its last bit to its first.
type bitstream struct {
	data []byte
	left int // negative once more bits are taken than it has
}

func newBitstream(data []byte) (*bitstream, error) {
	if len(data) == 0 || data[len(data)-1] == 0 {
		return nil, errors.New("a bitstream lacks its end mark")
	}
	return &bitstream{data: data, left: 8*(len(data)-1) + bits.Len8(data[len(data)-1]) - 1}, nil
}

// peek pads with zeros if fewer than count bits are left.
func (b *bitstream) peek(count int) int {
	switch {
	case b.left >= count:
		return bitsAt(b.data, b.left-count, count)
	case b.left > 0:
		return bitsAt(b.data, 0, b.left) << (count - b.left)
	}
	return 0
}

func (b *bitstream) take(count int) int {
	value := b.peek(count)
	b.left -= count
	return value
}
