package document

import (
	"strings"

	"profspec/second/protocol"
)

// The limits of GHC-LIMIT, in bytes.
const (
	MaxString     = 1 << 20
	maxAllStrings = 1 << 28
)

// Allowance returns how many bytes an input of the given size may stand for.
func Allowance(inputSize int) uint64 {
	return 1<<24 + 32*uint64(inputSize)
}

// Strings keeps one copy of each string of a document, and holds them to the limits.
type Strings struct {
	known        map[string]protocol.Name
	allSize      uint64
	distinctSize uint64
	maxDistinct  uint64
}

// NewStrings returns the Strings for a document that is read from inputSize bytes.
func NewStrings(inputSize int) *Strings {
	return &Strings{known: map[string]protocol.Name{}, maxDistinct: Allowance(inputSize)}
}

// Use counts one use of text, and returns it as a name.
func (s *Strings) Use(text []byte) (protocol.Name, error) {
	if len(text) > MaxString {
		return "", protocol.Reject("GHC-LIMIT", "a string has more than %d bytes", MaxString)
	}
	s.allSize += uint64(len(text))
	if s.allSize > maxAllStrings {
		return "", protocol.Reject("GHC-LIMIT", "the strings have more than %d bytes in all", maxAllStrings)
	}
	if name, ok := s.known[string(text)]; ok {
		return name, nil
	}
	s.distinctSize += uint64(len(text))
	if s.distinctSize > s.maxDistinct {
		return "", protocol.Reject("GHC-LIMIT", "the distinct strings have more than %d bytes", s.maxDistinct)
	}
	name := protocol.Name(text)
	s.known[string(name)] = name
	return name, nil
}

// A StringTable lays out a writer's strings, each distinct one once. It remembers
// a name that cannot be written, so that its caller checks once, at Finish.
type StringTable struct {
	data    []byte
	offsets map[protocol.Name]uint32
	err     error
}

// NewStringTable returns an empty table.
func NewStringTable() *StringTable {
	return &StringTable{offsets: map[protocol.Name]uint32{}}
}

// Add returns the offset of name in the table.
func (t *StringTable) Add(name protocol.Name) uint32 {
	if offset, ok := t.offsets[name]; ok {
		return offset
	}
	if at := strings.IndexByte(string(name), 0); at >= 0 {
		t.err = protocol.Reject("GHC-WRITE-STRING", "byte %d of a name is zero", at)
	}
	if len(name) > MaxString {
		t.err = protocol.Reject("GHC-LIMIT", "a name has more than %d bytes", MaxString)
	}
	offset := uint32(len(t.data))
	t.offsets[name] = offset
	t.data = append(append(t.data, name...), 0)
	return offset
}

// Finish returns the table's bytes, unless a name could not be written.
func (t *StringTable) Finish() ([]byte, error) {
	return t.data, t.err
}
