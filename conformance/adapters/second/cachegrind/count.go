package cachegrind

import (
	"bytes"
	"math/bits"
	"strconv"
	"strings"

	"profspec/second/protocol"
)

const maxCountDigits = 20

// A count is a 128-bit integer in two's complement. A file's counts run from
// -2^63 to 2^64 - 1, which no 64-bit type holds, and their sums must not wrap.
type count struct {
	high int64
	low  uint64
}

func (c count) plus(other count) count {
	low, carry := bits.Add64(c.low, other.low, 0)
	return count{high: c.high + other.high + int64(carry), low: low}
}

// isInRange tells whether a file can hold c (CG-OUT-COUNTS).
func (c count) isInRange() bool {
	return c.high == 0 || c.high == -1 && int64(c.low) < 0
}

func signedCount(n int64) count {
	return count{high: n >> 63, low: uint64(n)}
}

// parseCount reads a dot, or a decimal number that is in range.
func parseCount(word string) (count, bool) {
	if word == "." {
		return count{}, true
	}
	digits := strings.TrimPrefix(word, "-")
	if !isDecimal(digits) || len(digits) > maxCountDigits {
		return count{}, false
	}
	if word[0] == '-' {
		n, err := strconv.ParseInt(word, 10, 64)
		return signedCount(n), err == nil
	}
	n, err := strconv.ParseUint(word, 10, 64)
	return count{low: n}, err == nil
}

// String writes a count that is in range.
func (c count) String() string {
	if c.high < 0 {
		return strconv.FormatInt(int64(c.low), 10)
	}
	return strconv.FormatUint(c.low, 10)
}

func (c count) MarshalJSON() ([]byte, error) {
	return []byte(`"` + c.String() + `"`), nil
}

func (c *count) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(bytes.TrimPrefix(text, []byte(`"`)), []byte("-")) {
		var n protocol.Int64
		err := n.UnmarshalJSON(text)
		*c = signedCount(int64(n))
		return err
	}
	var n protocol.Uint64
	err := n.UnmarshalJSON(text)
	*c = count{low: uint64(n)}
	return err
}
