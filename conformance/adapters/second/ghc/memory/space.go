// Package memory follows pointers through a program's address space, and
// reads and writes the images that hold one.
package memory

import (
	"bytes"

	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

// A Space is an address space with holes.
type Space interface {
	// Run returns some of the bytes from address on, and none only if that byte is missing.
	Run(address protocol.Address) []byte
}

// Prefix returns the bytes from address on: size of them, or as many as lie before a hole.
func Prefix(space Space, address protocol.Address, size uint64) []byte {
	var data []byte
	for uint64(len(data)) < size {
		next := address + protocol.Address(len(data))
		run := space.Run(next)
		if len(run) == 0 || next < address {
			break
		}
		if wanted := size - uint64(len(data)); uint64(len(run)) > wanted {
			run = run[:wanted]
		}
		data = append(data, run...)
	}
	return data
}

// Follow returns the size bytes that a pointer to the named thing leads to (GHC-POINTER).
func Follow(space Space, what string, pointer protocol.Address, size uint64) ([]byte, error) {
	if pointer == 0 {
		return nil, protocol.Reject("GHC-POINTER", "the pointer to %s is null", what)
	}
	data := Prefix(space, pointer, size)
	if uint64(len(data)) < size {
		return nil, protocol.Reject("GHC-POINTER", "%s at %#x needs %d bytes, and %d are there", what, pointer, size, len(data))
	}
	return data, nil
}

// Variable returns the pointer that the named variable holds.
func Variable(space Space, t *target.Target, name string, address protocol.Address) (protocol.Address, error) {
	data, err := Follow(space, name, address, t.WordSize)
	if err != nil {
		return 0, err
	}
	return protocol.Address(t.Word(data)), nil
}

// String returns the bytes that a pointer leads to, up to a zero byte.
func String(space Space, pointer protocol.Address) ([]byte, error) {
	if _, err := Follow(space, "a string", pointer, 1); err != nil {
		return nil, err
	}
	var text []byte
	for len(text) <= document.MaxString {
		next := pointer + protocol.Address(len(text))
		run := space.Run(next)
		if len(run) == 0 || next < pointer {
			return nil, protocol.Reject("GHC-STRING", "memory ends inside the string at %#x", pointer)
		}
		if end := bytes.IndexByte(run, 0); end >= 0 {
			return append(text, run[:end]...), nil
		}
		text = append(text, run...)
	}
	return nil, protocol.Reject("GHC-LIMIT", "the string at %#x has more than %d bytes", pointer, document.MaxString)
}
