package record

import (
	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A HeapProfile is the kind of heap profile that a run makes, which decides
// what the profiling word holds. It is empty if the run makes none.
type HeapProfile string

const (
	byBiography HeapProfile = "biography"
	byRetainer  HeapProfile = "retainer"
	byEra       HeapProfile = "era"
)

// A Biography is the profiling word under +RTS -hb.
type Biography struct {
	Created  uint32 `json:"created"`
	IsUsed   bool   `json:"is_used"`
	LastUsed uint32 `json:"last_used"`
}

func (b *Biography) UnmarshalJSON(text []byte) error {
	type plain Biography
	return document.Unmarshal(text, (*plain)(b), "created")
}

// eraBits returns the width of each era in a biography.
func eraBits(t *target.Target) uint {
	if t.WordSize == 8 {
		return 30
	}
	return 15
}

func maxEra(t *target.Target) uint64  { return 1<<eraBits(t) - 1 }
func usedBit(t *target.Target) uint64 { return 1 << (2 * eraBits(t)) }

// biographyOf splits a word (GHC-WORD-BIOGRAPHY).
func biographyOf(t *target.Target, word uint64) Biography {
	return Biography{
		Created:  uint32(word >> eraBits(t) & maxEra(t)),
		IsUsed:   word&usedBit(t) != 0,
		LastUsed: uint32(word & maxEra(t)),
	}
}

func (b Biography) word(t *target.Target) (uint64, error) {
	if uint64(b.Created) > maxEra(t) {
		return 0, protocol.Reject("GHC-WRITE-RANGE", "created is %d, and at most %d on %s", b.Created, maxEra(t), t.Name)
	}
	if uint64(b.LastUsed) > maxEra(t) {
		return 0, protocol.Reject("GHC-WRITE-RANGE", "last_used is %d, and at most %d on %s", b.LastUsed, maxEra(t), t.Name)
	}
	word := uint64(b.Created)<<eraBits(t) | uint64(b.LastUsed)
	if b.IsUsed {
		word |= usedBit(t)
	}
	return word, nil
}

// A Retainer is the profiling word under +RTS -hr.
type Retainer struct {
	Set  protocol.Address `json:"set"`
	Mark bool             `json:"mark"`
}

func (r *Retainer) UnmarshalJSON(text []byte) error {
	type plain Retainer
	return document.Unmarshal(text, (*plain)(r), "set")
}

// retainerOf splits a word (GHC-WORD-RETAINER).
func retainerOf(word uint64) Retainer {
	return Retainer{Set: protocol.Address(word &^ 1), Mark: word&1 != 0}
}

func (r Retainer) word() uint64 {
	if r.Mark {
		return uint64(r.Set) | 1
	}
	return uint64(r.Set)
}
