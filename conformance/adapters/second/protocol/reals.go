package protocol

import (
	"fmt"
	"math"
	"strconv"
)

// Float32 is a binary32 number, written as a number, "NaN", "Infinity" or "-Infinity".
type Float32 float32

// Float64 is a binary64 number, written like a Float32.
type Float64 float64

func (f Float32) MarshalJSON() ([]byte, error) {
	return formatReal(float64(f)), nil
}

func (f Float64) MarshalJSON() ([]byte, error) {
	return formatReal(float64(f)), nil
}

func (f *Float32) UnmarshalJSON(text []byte) error {
	number, err := parseReal(text)
	if err != nil {
		return err
	}
	*f = Float32(number)
	if math.IsInf(float64(*f), 0) && !math.IsInf(number, 0) {
		return fmt.Errorf("%s does not fit a binary32 number", text)
	}
	return nil
}

func (f *Float64) UnmarshalJSON(text []byte) error {
	number, err := parseReal(text)
	*f = Float64(number)
	return err
}

func formatReal(number float64) []byte {
	switch {
	case math.IsNaN(number):
		return []byte(`"NaN"`)
	case math.IsInf(number, 1):
		return []byte(`"Infinity"`)
	case math.IsInf(number, -1):
		return []byte(`"-Infinity"`)
	}
	return strconv.AppendFloat(nil, number, 'g', -1, 64)
}

func parseReal(text []byte) (float64, error) {
	switch string(text) {
	case `"NaN"`:
		return math.NaN(), nil
	case `"Infinity"`:
		return math.Inf(1), nil
	case `"-Infinity"`:
		return math.Inf(-1), nil
	}
	return strconv.ParseFloat(string(text), 64)
}
