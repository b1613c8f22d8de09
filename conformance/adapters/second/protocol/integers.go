package protocol

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Uint64 is an unsigned 64-bit integer, written as a decimal string.
type Uint64 uint64

// Int64 is a signed 64-bit integer, written as a decimal string.
type Int64 int64

// Address is an unsigned 64-bit integer, written as a string with 0x.
type Address uint64

func (n Uint64) MarshalJSON() ([]byte, error) {
	return []byte(`"` + strconv.FormatUint(uint64(n), 10) + `"`), nil
}

func (n Int64) MarshalJSON() ([]byte, error) {
	return []byte(`"` + strconv.FormatInt(int64(n), 10) + `"`), nil
}

func (a Address) MarshalJSON() ([]byte, error) {
	return []byte(`"0x` + strconv.FormatUint(uint64(a), 16) + `"`), nil
}

func (n *Uint64) UnmarshalJSON(text []byte) error {
	magnitude, negative, err := parseInteger(text)
	if err != nil {
		return err
	}
	if negative && magnitude != 0 {
		return fmt.Errorf("%s is negative", text)
	}
	*n = Uint64(magnitude)
	return nil
}

func (n *Int64) UnmarshalJSON(text []byte) error {
	magnitude, negative, err := parseInteger(text)
	switch {
	case err != nil:
		return err
	case negative && magnitude <= 1<<63:
		*n = Int64(-magnitude)
	case !negative && magnitude <= math.MaxInt64:
		*n = Int64(magnitude)
	default:
		return fmt.Errorf("%s does not fit a signed 64-bit integer", text)
	}
	return nil
}

func (a *Address) UnmarshalJSON(text []byte) error {
	return (*Uint64)(a).UnmarshalJSON(text)
}

var (
	decimalInteger = regexp.MustCompile(`^-?[0-9]{1,20}$`)
	hexInteger     = regexp.MustCompile(`^0[xX][0-9a-fA-F]{1,16}$`)
)

// parseInteger reads any of the JSON forms of a 64-bit integer, exactly.
func parseInteger(text []byte) (magnitude uint64, negative bool, err error) {
	literal := string(text)
	quoted := strings.HasPrefix(literal, `"`)
	if quoted {
		if err := json.Unmarshal(text, &literal); err != nil {
			return 0, false, err
		}
	}
	switch {
	case decimalInteger.MatchString(literal):
		magnitude, err = strconv.ParseUint(strings.TrimPrefix(literal, "-"), 10, 64)
		return magnitude, literal[0] == '-', err
	case hexInteger.MatchString(literal):
		magnitude, err = strconv.ParseUint(literal[2:], 16, 64)
		return magnitude, false, err
	}
	number, err := strconv.ParseFloat(literal, 64)
	if quoted || err != nil || number != math.Trunc(number) || math.Abs(number) > 1<<53 {
		return 0, false, fmt.Errorf("%s is not a 64-bit integer", text)
	}
	return uint64(math.Abs(number)), number < 0, nil
}
