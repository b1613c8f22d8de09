package cachegrind

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"profspec/second/protocol"
)

const (
	minLineSize = 16
	lenCacheT   = 12
)

// A geometry is the shape of one cache.
type geometry struct {
	Size     int32 `json:"size"`
	Assoc    int32 `json:"assoc"`
	LineSize int32 `json:"line_size"`
}

// caches are the geometries of the two first levels and of the last.
type caches struct {
	I1 geometry `json:"I1"`
	D1 geometry `json:"D1"`
	LL geometry `json:"LL"`
}

func (g *geometry) UnmarshalJSON(text []byte) error {
	var given struct {
		Size     *int32 `json:"size"`
		Assoc    *int32 `json:"assoc"`
		LineSize *int32 `json:"line_size"`
	}
	if err := protocol.Unmarshal(text, &given); err != nil {
		return err
	}
	if given.Size == nil || given.Assoc == nil || given.LineSize == nil {
		return protocol.Reject("DOC-SCHEMA", "a geometry needs size, assoc and line_size")
	}
	*g = geometry{*given.Size, *given.Assoc, *given.LineSize}
	return nil
}

func (c *caches) UnmarshalJSON(text []byte) error {
	var given struct{ I1, D1, LL *geometry }
	if err := protocol.Unmarshal(text, &given); err != nil {
		return err
	}
	if given.I1 == nil || given.D1 == nil || given.LL == nil {
		return protocol.Reject("DOC-SCHEMA", "caches needs I1, D1 and LL")
	}
	*c = caches{*given.I1, *given.D1, *given.LL}
	return nil
}

func (c caches) smallestLineSize() int32 {
	smallest := c.I1.LineSize
	if c.D1.LineSize < smallest {
		smallest = c.D1.LineSize
	}
	if c.LL.LineSize < smallest {
		smallest = c.LL.LineSize
	}
	return smallest
}

func (c caches) check() error {
	if err := c.I1.check(); err != nil {
		return err
	}
	if err := c.D1.check(); err != nil {
		return err
	}
	return c.LL.check()
}

// check rejects a geometry under the first check that it fails (CG-CHECK-ORDER).
func (g geometry) check() error {
	lenSet := int64(g.Assoc) * int64(g.LineSize)
	switch {
	case g.LineSize == 0:
		return protocol.Reject("CG-ZERO-LINE", "the line size is 0")
	case g.Assoc == 0:
		return protocol.Reject("CG-ZERO-ASSOC", "the cache has 0 ways")
	case int64(g.Size)%lenSet != 0 || !isPowerOfTwo(int64(g.Size)/lenSet):
		return protocol.Reject("CG-SET-COUNT", "the size %d is not %d times a power of two", g.Size, lenSet)
	case !isPowerOfTwo(int64(g.LineSize)):
		return protocol.Reject("CG-LINE-POWER", "the line size %d is not a power of two", g.LineSize)
	case g.LineSize < minLineSize:
		return protocol.Reject("CG-LINE-MIN", "the line size %d is below %d", g.LineSize, minLineSize)
	case g.Size <= g.LineSize:
		return protocol.Reject("CG-ONE-LINE", "the size %d is not above the line size %d", g.Size, g.LineSize)
	}
	return nil
}

// isPowerOfTwo looks at n modulo 2^32, so -2^31 is one.
func isPowerOfTwo(n int64) bool {
	return bits.OnesCount32(uint32(n)) == 1
}

const (
	valueSpace = " \t\n\v\f\r"
	valueField = `((?:[` + valueSpace + `]*[+-]?[0-9]+)?)`
)

var optionValue = regexp.MustCompile(`^` + valueField + `,` + valueField + `,` + valueField + `$`)

// parseGeometry reads and checks the value of an option such as --D1.
func parseGeometry(value string) (geometry, error) {
	match := optionValue.FindStringSubmatch(value)
	if match == nil {
		return geometry{}, protocol.Reject("CG-SYNTAX", "%q is not size,assoc,line_size", value)
	}
	var numbers [3]int32
	for i, field := range match[1:] {
		if field == "" {
			continue // it stands for 0 (CG-VALUE)
		}
		number, err := strconv.ParseInt(strings.TrimLeft(field, valueSpace), 10, 32)
		if err != nil {
			return geometry{}, protocol.Reject("CG-OVERFLOW", "%q does not fit a signed 32-bit integer", field)
		}
		numbers[i] = int32(number)
	}
	parsed := geometry{Size: numbers[0], Assoc: numbers[1], LineSize: numbers[2]}
	return parsed, parsed.check()
}

// unpackGeometry reads Valgrind's cache_t, and leaves its numbers unchecked.
func unpackGeometry(data []byte, order binary.ByteOrder) (geometry, error) {
	if len(data) != lenCacheT {
		return geometry{}, protocol.Reject("CG-CACHE-T", "found %d bytes, expected %d", len(data), lenCacheT)
	}
	return geometry{
		Size:     int32(order.Uint32(data[0:])),
		Assoc:    int32(order.Uint32(data[4:])),
		LineSize: int32(order.Uint32(data[8:])),
	}, nil
}

// isUndefined tells whether g stands for "not given" (CG-UNDEFINED).
func (g geometry) isUndefined() bool {
	return g.Size == -1 && g.Assoc == -1 && g.LineSize == -1
}

func answerUnpackGeometry(request protocol.Request) (any, error) {
	var input struct {
		Data        []byte `json:"data"`
		IsBigEndian bool   `json:"is_big_endian"`
	}
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	var order binary.ByteOrder = binary.LittleEndian
	if input.IsBigEndian {
		order = binary.BigEndian
	}
	unpacked, err := unpackGeometry(input.Data, order)
	if err != nil {
		return nil, err
	}
	return map[string]any{"geometry": unpacked, "is_undefined": unpacked.isUndefined()}, nil
}

type valueInput struct {
	Value string `json:"value"`
}

func answerParseGeometry(request protocol.Request) (any, error) {
	var input valueInput
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	return parseGeometry(input.Value)
}

var reasonOfRule = map[string]string{
	"CG-SYNTAX":     "syntax",
	"CG-OVERFLOW":   "overflow",
	"CG-ZERO-LINE":  "zero_line",
	"CG-ZERO-ASSOC": "zero_assoc",
	"CG-SET-COUNT":  "set_count",
	"CG-LINE-POWER": "line_not_pow2",
	"CG-LINE-MIN":   "line_too_small",
	"CG-ONE-LINE":   "size_le_line",
}

func answerCheckGeometry(request protocol.Request) (any, error) {
	var input valueInput
	if err := protocol.Unmarshal(request.Input, &input); err != nil {
		return nil, err
	}
	reason := "valid"
	var rejection *protocol.Rejection
	if _, err := parseGeometry(input.Value); errors.As(err, &rejection) {
		reason = reasonOfRule[rejection.Rule]
	}
	return map[string]string{"reason": reason}, nil
}
