// Package target describes the machines that GHC's records are laid out for,
// which are the variants of every GHC format.
package target

import "encoding/binary"

// ByteOrder both reads and appends numbers.
type ByteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// A Target is a kind of machine.
type Target struct {
	Name     string
	WordSize uint64
	Order    ByteOrder
}

// The targets that the specification covers.
var (
	AMD64 = &Target{Name: "x86_64", WordSize: 8, Order: binary.LittleEndian}
	I386  = &Target{Name: "i386", WordSize: 4, Order: binary.LittleEndian}
	ARMHF = &Target{Name: "armhf", WordSize: 4, Order: binary.LittleEndian}
	S390X = &Target{Name: "s390x", WordSize: 8, Order: binary.BigEndian}
)

// Named returns the target of a variant, or nil if there is none.
func Named(variant string) *Target {
	for _, t := range []*Target{AMD64, I386, ARMHF, S390X} {
		if t.Name == variant {
			return t
		}
	}
	return nil
}

// Word reads the word at the start of data.
func (t *Target) Word(data []byte) uint64 {
	if t.WordSize == 4 {
		return uint64(t.Order.Uint32(data))
	}
	return t.Order.Uint64(data)
}

// Wrap cuts n to the width of a word.
func (t *Target) Wrap(n uint64) uint64 {
	if t.WordSize == 4 {
		return uint64(uint32(n))
	}
	return n
}
