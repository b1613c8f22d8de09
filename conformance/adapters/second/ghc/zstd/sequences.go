package zstd

import "errors"

// A sequence copies some literals, and then some earlier output (section 3.1.1.3.2).
type sequence struct {
	literalLength int
	offsetValue   int
	matchLength   int
}

// An alphabet is the codes for one of a sequence's three numbers.
type alphabet struct {
	maxAccuracy int
	maxSymbol   int
	predefined  *fseTable
}

var (
	literalLengthAlphabet = alphabet{maxAccuracy: 9, maxSymbol: 35, predefined: newFSETable(6, []int{
		4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1, 1, 1,
		-1, -1, -1, -1,
	})}
	offsetAlphabet = alphabet{maxAccuracy: 8, maxSymbol: 31, predefined: newFSETable(5, []int{
		1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1,
	})}
	matchLengthAlphabet = alphabet{maxAccuracy: 9, maxSymbol: 52, predefined: newFSETable(6, []int{
		1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
		1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1,
	})}

	literalLengthCodes = lengthCodes(0, 16, []int{1, 1, 1, 1, 2, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16})
	matchLengthCodes   = lengthCodes(3, 32, []int{1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16})
)

type lengthCode struct {
	baseline  int
	extraBits int
}

// lengthCodes returns codes that cover the lengths from shortest on without a
// gap: numExact that stand for one length each, and then those with extra bits.
func lengthCodes(shortest, numExact int, extraBits []int) []lengthCode {
	var codes []lengthCode
	baseline := shortest
	for _, count := range append(make([]int, numExact), extraBits...) {
		codes = append(codes, lengthCode{baseline: baseline, extraBits: count})
		baseline += 1 << count
	}
	return codes
}

func (c lengthCode) read(stream *bitstream) int {
	return c.baseline + stream.take(c.extraBits)
}

// The ways in which a block gives a table. In the fourth it repeats the last one.
const (
	predefinedMode = iota
	runMode
	describedMode
)

func (a alphabet) readTable(in *input, mode uint64, previous *fseTable) (*fseTable, error) {
	switch mode {
	case predefinedMode:
		return a.predefined, nil
	case runMode:
		symbol, err := in.number(1)
		if int(symbol) > a.maxSymbol {
			return nil, errors.New("a sequence has an unknown code")
		}
		return &fseTable{states: []fseState{{symbol: uint8(symbol)}}}, err
	case describedMode:
		return readFSETable(in, a.maxAccuracy, a.maxSymbol)
	}
	if previous == nil {
		return nil, errors.New("a block repeats an FSE table, and there is none")
	}
	return previous, nil
}

func (d *decoder) readTables(in *input) error {
	modes, err := in.number(1)
	if err != nil {
		return err
	}
	if modes&3 != 0 {
		return errors.New("a block's reserved bits are set")
	}
	if d.literalLength, err = literalLengthAlphabet.readTable(in, modes>>6, d.literalLength); err != nil {
		return err
	}
	if d.offset, err = offsetAlphabet.readTable(in, modes>>4&3, d.offset); err != nil {
		return err
	}
	d.matchLength, err = matchLengthAlphabet.readTable(in, modes>>2&3, d.matchLength)
	return err
}

func readSequenceCount(in *input) (uint64, error) {
	first, err := in.number(1)
	if err != nil || first < 128 {
		return first, err
	}
	if first < 255 {
		second, err := in.number(1)
		return (first-128)<<8 + second, err
	}
	rest, err := in.number(2)
	return rest + 0x7F00, err
}

func (d *decoder) readSequences(in *input) ([]sequence, error) {
	count, err := readSequenceCount(in)
	if err != nil {
		return nil, err
	}
	if count == 0 {
		if len(in.rest) > 0 {
			return nil, errors.New("a block without sequences has bytes left over")
		}
		return nil, nil
	}
	if err := d.readTables(in); err != nil {
		return nil, err
	}
	stream, err := newBitstream(in.rest)
	if err != nil {
		return nil, err
	}
	literal, offset, match := d.literalLength.first(stream), d.offset.first(stream), d.matchLength.first(stream)
	sequences := make([]sequence, count)
	for i := range sequences {
		if i > 0 {
			literal = d.literalLength.next(literal, stream)
			match = d.matchLength.next(match, stream)
			offset = d.offset.next(offset, stream)
		}
		sequences[i].offsetValue = 1<<offset.symbol + stream.take(int(offset.symbol))
		sequences[i].matchLength = matchLengthCodes[match.symbol].read(stream)
		sequences[i].literalLength = literalLengthCodes[literal.symbol].read(stream)
	}
	if stream.left != 0 {
		return nil, errors.New("a stream of sequences has the wrong length")
	}
	return sequences, nil
}

// execute appends what a block's sequences and literals stand for (section 3.1.1.4).
func (d *decoder) execute(sequences []sequence, literals []byte) error {
	start := len(d.out)
	for _, s := range sequences {
		if s.literalLength > len(literals) {
			return errors.New("a sequence needs more literals than there are")
		}
		d.out = append(d.out, literals[:s.literalLength]...)
		literals = literals[s.literalLength:]
		offset := d.resolveOffset(s)
		if offset == 0 || offset > len(d.out) {
			return errors.New("a match starts outside the output")
		}
		if len(d.out)-start+s.matchLength > maxBlockSize {
			return errors.New("a block's matches are too long")
		}
		for i := 0; i < s.matchLength; i++ { // A match may overlap its own output.
			d.out = append(d.out, d.out[len(d.out)-offset])
		}
	}
	d.out = append(d.out, literals...)
	return nil
}

// resolveOffset returns a sequence's offset, and makes it the most recent (section 3.1.1.5).
func (d *decoder) resolveOffset(s sequence) int {
	recent := &d.recentOffsets
	index := s.offsetValue - 1
	if s.literalLength == 0 {
		index++
	}
	switch {
	case s.offsetValue > 3:
		*recent = [3]int{s.offsetValue - 3, recent[0], recent[1]}
	case index == 1:
		*recent = [3]int{recent[1], recent[0], recent[2]}
	case index == 2:
		*recent = [3]int{recent[2], recent[0], recent[1]}
	case index == 3:
		*recent = [3]int{recent[0] - 1, recent[0], recent[1]}
	}
	return recent[0]
}
