package zstd

import (
	"errors"
	"math/bits"
)

const (
	maxCodeBits       = 11
	maxWeights        = 255
	maxWeightAccuracy = 6
)

// A huffmanTable has an entry for each value of the next maxBits bits (section 4.2).
type huffmanTable struct {
	maxBits int
	codes   []huffmanCode
}

type huffmanCode struct {
	symbol  byte
	numBits int
}

func readHuffmanTable(in *input) (*huffmanTable, error) {
	header, err := in.number(1)
	if err != nil {
		return nil, err
	}
	var weights []uint8
	if header < 128 {
		weights, err = readCompressedWeights(in, int(header))
	} else {
		weights, err = readPlainWeights(in, int(header)-127)
	}
	if err != nil {
		return nil, err
	}
	return newHuffmanTable(weights)
}

func readPlainWeights(in *input, count int) ([]uint8, error) {
	data, err := in.bytes((count + 1) / 2)
	if err != nil {
		return nil, err
	}
	var weights []uint8
	for _, pair := range data {
		weights = append(weights, pair>>4, pair&15)
	}
	return weights[:count], nil
}

// readCompressedWeights lets two states take turns until the stream runs dry.
func readCompressedWeights(in *input, size int) ([]uint8, error) {
	data, err := in.bytes(size)
	if err != nil {
		return nil, err
	}
	description := &input{rest: data}
	table, err := readFSETable(description, maxWeightAccuracy, maxCodeBits)
	if err != nil {
		return nil, err
	}
	stream, err := newBitstream(description.rest)
	if err != nil {
		return nil, err
	}
	state, other := table.first(stream), table.first(stream)
	if stream.left < 0 {
		return nil, errTruncated
	}
	var weights []uint8
	for len(weights) < maxWeights-1 {
		weights = append(weights, state.symbol)
		state, other = other, table.next(state, stream)
		if stream.left < 0 {
			return append(weights, state.symbol), nil
		}
	}
	return nil, errors.New("a Huffman tree has too many weights")
}

// newHuffmanTable adds the last weight, which brings the total to a power of two.
func newHuffmanTable(weights []uint8) (*huffmanTable, error) {
	var total uint
	for _, weight := range weights {
		total += 1 << weight >> 1
	}
	maxBits := bits.Len(total)
	rest := 1<<maxBits - total
	if total == 0 || maxBits > maxCodeBits || bits.OnesCount(rest) != 1 {
		return nil, errors.New("the weights make no Huffman tree")
	}
	weights = append(weights, uint8(bits.Len(rest)))
	table := &huffmanTable{maxBits: maxBits}
	for weight := 1; weight <= maxBits; weight++ {
		for symbol := range weights {
			if int(weights[symbol]) != weight {
				continue
			}
			for i := 0; i < 1<<(weight-1); i++ {
				table.codes = append(table.codes, huffmanCode{symbol: byte(symbol), numBits: maxBits + 1 - weight})
			}
		}
	}
	return table, nil
}

// decodeStream fills out from data, which it has to use up.
func (t *huffmanTable) decodeStream(out, data []byte) error {
	stream, err := newBitstream(data)
	if err != nil {
		return err
	}
	for i := range out {
		code := t.codes[stream.peek(t.maxBits)]
		out[i] = code.symbol
		stream.left -= code.numBits
	}
	if stream.left != 0 {
		return errors.New("a stream of literals has the wrong length")
	}
	return nil
}

// decodeFourStreams fills a quarter of out from each stream. The first three state their sizes.
func (t *huffmanTable) decodeFourStreams(out []byte, in *input) error {
	sizes, err := in.bytes(6)
	if err != nil {
		return err
	}
	quarter := (len(out) + 3) / 4
	if 3*quarter > len(out) {
		return errors.New("there are too few literals for four streams")
	}
	for i := 0; i < 3; i++ {
		data, err := in.bytes(int(littleEndian(sizes[2*i : 2*i+2])))
		if err != nil {
			return err
		}
		if err := t.decodeStream(out[i*quarter:(i+1)*quarter], data); err != nil {
			return err
		}
	}
	return t.decodeStream(out[3*quarter:], in.rest)
}
