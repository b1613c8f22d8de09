package zstd

import (
	"errors"
	"math/bits"
)

// lessThanOne is the probability of a symbol too rare for a share of its own.
const lessThanOne = -1

// An fseTable decodes finite state entropy (section 4.1).
type fseTable struct {
	accuracy int // the base 2 logarithm of the number of states
	states   []fseState
}

type fseState struct {
	symbol   uint8
	numBits  int
	baseline int
}

func (t *fseTable) first(stream *bitstream) fseState {
	return t.states[stream.take(t.accuracy)]
}

func (t *fseTable) next(state fseState, stream *bitstream) fseState {
	return t.states[state.baseline+stream.take(state.numBits)]
}

// readFSETable reads a table's description: the probabilities of its symbols.
func readFSETable(in *input, maxAccuracy, maxSymbol int) (*fseTable, error) {
	position := 0
	take := func(count int) int {
		position += count
		return bitsAt(in.rest, position-count, count)
	}
	accuracy := take(4) + 5
	if accuracy > maxAccuracy {
		return nil, errors.New("an FSE table has too many states")
	}
	var probabilities []int
	for remaining := 1 << accuracy; remaining > 0; {
		// The smallest values are stored in one bit less than the others.
		width := bits.Len(uint(remaining + 1))
		numShort := 1<<width - 1 - (remaining + 1)
		value := take(width - 1)
		if value >= numShort && take(1) == 1 {
			value += 1<<(width-1) - numShort
		}
		probability := value - 1
		probabilities = append(probabilities, probability)
		switch probability {
		case lessThanOne:
			remaining--
		case 0:
			for repeats := 3; repeats == 3; {
				repeats = take(2)
				probabilities = append(probabilities, make([]int, repeats)...)
			}
		default:
			remaining -= probability
		}
		if len(probabilities) > maxSymbol+1 {
			return nil, errors.New("an FSE table has too many symbols")
		}
	}
	if _, err := in.bytes((position + 7) / 8); err != nil {
		return nil, err
	}
	return newFSETable(accuracy, probabilities), nil
}

func newFSETable(accuracy int, probabilities []int) *fseTable {
	size := 1 << accuracy
	states := make([]fseState, size)
	counters := append([]int{}, probabilities...)
	shared := size // The states from here on belong to the rare symbols.
	for symbol, probability := range probabilities {
		if probability == lessThanOne {
			shared--
			states[shared].symbol = uint8(symbol)
			counters[symbol] = 1
		}
	}
	position, step := 0, size/2+size/8+3
	for symbol, probability := range probabilities {
		for placed := 0; placed < probability; position = (position + step) % size {
			if position < shared {
				states[position].symbol = uint8(symbol)
				placed++
			}
		}
	}
	for i := range states {
		state := &states[i]
		counter := counters[state.symbol]
		counters[state.symbol]++
		state.numBits = accuracy + 1 - bits.Len(uint(counter))
		state.baseline = counter<<state.numBits - size
	}
	return &fseTable{accuracy: accuracy, states: states}
}
