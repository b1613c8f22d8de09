package zstd

import "errors"

// The types of literals (section 3.1.1.3.1). Those of the fourth type reuse the last Huffman tree.
const (
	rawLiterals = iota
	runLiterals
	huffmanLiterals
)

func (d *decoder) readLiterals(in *input) ([]byte, error) {
	if len(in.rest) == 0 {
		return nil, errTruncated
	}
	kind, sizeFormat := in.rest[0]&3, in.rest[0]>>2&3
	if kind != rawLiterals && kind != runLiterals {
		return d.readCodedLiterals(in, sizeFormat, kind == huffmanLiterals)
	}
	headerSize := []int{1, 2, 1, 3}[sizeFormat]
	header, err := in.number(headerSize)
	if err != nil {
		return nil, err
	}
	count := int(header >> 4)
	if headerSize == 1 {
		count = int(header >> 3)
	}
	if kind == runLiterals {
		return in.run(count)
	}
	return in.bytes(count)
}

func (d *decoder) readCodedLiterals(in *input, sizeFormat byte, hasTree bool) ([]byte, error) {
	width := []int{10, 10, 14, 18}[sizeFormat] // of each of the two sizes
	header, err := in.number((4 + 2*width) / 8)
	if err != nil {
		return nil, err
	}
	data, err := in.bytes(int(header >> (4 + width)))
	if err != nil {
		return nil, err
	}
	coded := &input{rest: data}
	if hasTree {
		if d.huffman, err = readHuffmanTable(coded); err != nil {
			return nil, err
		}
	}
	if d.huffman == nil {
		return nil, errors.New("literals reuse a Huffman tree, and there is none")
	}
	literals := make([]byte, header>>4&(1<<width-1))
	if sizeFormat == 0 {
		return literals, d.huffman.decodeStream(literals, coded.rest)
	}
	return literals, d.huffman.decodeFourStreams(literals, coded)
}
