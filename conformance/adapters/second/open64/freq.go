package open64

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"profspec/second/protocol"
)

// A FreqType says how certain a count is. The negative types carry no count.
type FreqType int32

const (
	freqError   FreqType = -3
	freqUninit  FreqType = -2
	freqUnknown FreqType = -1
	freqGuess   FreqType = 0
	freqExact   FreqType = 1
)

var freqTypeNames = map[FreqType]string{
	freqError:   "error",
	freqUninit:  "uninit",
	freqUnknown: "unknown",
	freqGuess:   "guess",
	freqExact:   "exact",
}

// slBias is what SL adds to a frequency's value, to make room for the negative types.
const slBias = 3

// A Freq is a count with its type.
type Freq struct {
	Type  FreqType
	Value float64 // holds both a binary32 number and SL's integer exactly
}

// noCount returns the usual frequency of a negative type.
func noCount(negative FreqType) Freq {
	return Freq{negative, float64(negative)}
}

func isFinite(number float64) bool {
	return !math.IsNaN(number) && !math.IsInf(number, 0)
}

// MarshalJSON writes the shortest form that the frequency has.
func (f Freq) MarshalJSON() ([]byte, error) {
	switch {
	case f.Type == freqExact && isFinite(f.Value):
		return json.Marshal(f.Value)
	case f.Type < 0 && f == noCount(f.Type):
		return json.Marshal(map[string]any{"type": freqTypeNames[f.Type]})
	}
	return json.Marshal(map[string]any{"type": freqTypeNames[f.Type], "value": protocol.Float64(f.Value)})
}

func (f *Freq) UnmarshalJSON(text []byte) (err error) {
	if text[0] != '{' {
		f.Type = freqExact
		f.Value, err = parseCount(string(text))
		return err
	}
	var form struct {
		Type  string          `json:"type"`
		Value json.RawMessage `json:"value"`
	}
	if err := protocol.Unmarshal(text, &form); err != nil {
		return err
	}
	if f.Type, err = parseFreqType(form.Type); err != nil {
		return err
	}
	switch {
	case form.Value == nil && f.Type < 0:
		*f = noCount(f.Type)
	case form.Value == nil:
		err = fmt.Errorf("the frequency %s has no value", text)
	case form.Value[0] == '"':
		err = json.Unmarshal(form.Value, (*protocol.Float64)(&f.Value))
	default:
		f.Value, err = parseCount(string(form.Value))
	}
	return err
}

func parseFreqType(name string) (FreqType, error) {
	for freqType, known := range freqTypeNames {
		if name == known {
			return freqType, nil
		}
	}
	return 0, fmt.Errorf("%q is not a type of frequency", name)
}

// parseCount reads a JSON number as a finite binary64 number that rounds to the
// same binary32 number as the text itself does (O64-WRITE-ROUND).
func parseCount(text string) (float64, error) {
	double, err := strconv.ParseFloat(text, 64)
	if errors.Is(err, strconv.ErrRange) {
		return math.Copysign(math.MaxFloat64, double), nil
	} else if err != nil {
		return 0, fmt.Errorf("%s is not a number", text)
	}
	// Only overflow can fail here, and it gives the infinity that is wanted.
	single, _ := strconv.ParseFloat(text, 32)
	if float32(double) != float32(single) {
		// The first rounding landed on a tie, so step off it towards the text.
		return math.Nextafter(double, single), nil
	}
	return double, nil
}
