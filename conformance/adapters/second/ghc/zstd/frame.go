// Package zstd unpacks Zstandard frames (RFC 8878) that need no dictionary,
// and packs bytes into a frame without compressing them.
package zstd

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	frameMagic   = 0xFD2FB528
	maxBlockSize = 128 << 10
)

// The flags of a frame's descriptor.
const (
	flagChecksum      = 1 << 2
	flagReserved      = 1 << 3
	flagSingleSegment = 1 << 5
)

// The types of block.
const (
	rawBlock = iota
	runBlock
	compressedBlock
)

// A decoder holds what one block of a frame hands on to the next.
type decoder struct {
	out           []byte
	huffman       *huffmanTable
	literalLength *fseTable
	offset        *fseTable
	matchLength   *fseTable
	recentOffsets [3]int
}

// Unpack returns the content of the frame at the start of data, which has to be size bytes.
func Unpack(data []byte, size int) ([]byte, error) {
	in := &input{rest: data}
	blockLimit, hasChecksum, err := readFrameHeader(in, size)
	if err != nil {
		return nil, err
	}
	d := &decoder{out: make([]byte, 0, size), recentOffsets: [3]int{1, 4, 8}}
	for isLast := false; !isLast; {
		if isLast, err = d.readBlock(in, blockLimit); err != nil {
			return nil, err
		}
		if len(d.out) > size {
			return nil, fmt.Errorf("the frame holds more than %d bytes", size)
		}
	}
	if len(d.out) < size {
		return nil, fmt.Errorf("the frame holds %d bytes, expected %d", len(d.out), size)
	}
	if hasChecksum {
		checksum, err := in.number(4)
		if err != nil {
			return nil, err
		}
		if uint32(checksum) != uint32(xxhash64(d.out)) {
			return nil, errors.New("the checksum is wrong")
		}
	}
	return d.out, nil
}

func readFrameHeader(in *input, size int) (blockLimit int, hasChecksum bool, err error) {
	start, err := in.bytes(5)
	if err != nil {
		return 0, false, err
	}
	if binary.LittleEndian.Uint32(start) != frameMagic {
		return 0, false, errors.New("the magic number is wrong")
	}
	descriptor := start[4]
	if descriptor&flagReserved != 0 {
		return 0, false, errors.New("the frame's reserved bit is set")
	}
	window := uint64(size)
	if descriptor&flagSingleSegment == 0 {
		code, err := in.number(1)
		if err != nil {
			return 0, false, err
		}
		base := uint64(1) << (10 + code>>3)
		window = base + base/8*(code&7)
	}
	dictionary, err := in.number([]int{0, 1, 2, 4}[descriptor&3])
	if err != nil {
		return 0, false, err
	}
	if dictionary != 0 {
		return 0, false, errors.New("the frame needs a dictionary")
	}
	if window > maxBlockSize {
		window = maxBlockSize
	}
	return int(window), descriptor&flagChecksum != 0, checkContentSize(in, descriptor, size)
}

func checkContentSize(in *input, descriptor byte, size int) error {
	width := 1 << (descriptor >> 6)
	if width == 1 && descriptor&flagSingleSegment == 0 {
		return nil // The frame does not state its size.
	}
	stated, err := in.number(width)
	if err != nil {
		return err
	}
	if width == 2 {
		stated += 256
	}
	if stated != uint64(size) {
		return fmt.Errorf("the frame says that it holds %d bytes, expected %d", stated, size)
	}
	return nil
}

func (d *decoder) readBlock(in *input, limit int) (isLast bool, err error) {
	header, err := in.number(3)
	if err != nil {
		return false, err
	}
	kind, size := header>>1&3, int(header>>3)
	if size > maxBlockSize {
		return false, errors.New("a block is too large")
	}
	start := len(d.out)
	var content []byte
	switch kind {
	case rawBlock:
		content, err = in.bytes(size)
	case runBlock:
		content, err = in.run(size)
	case compressedBlock:
		err = d.readCompressedBlock(in, size)
	default:
		err = errors.New("a block has the reserved type")
	}
	if err != nil {
		return false, err
	}
	d.out = append(d.out, content...)
	if len(d.out)-start > limit {
		return false, errors.New("a block holds more than the frame allows")
	}
	return header&1 != 0, nil
}

func (d *decoder) readCompressedBlock(in *input, size int) error {
	data, err := in.bytes(size)
	if err != nil {
		return err
	}
	block := &input{rest: data}
	literals, err := d.readLiterals(block)
	if err != nil {
		return err
	}
	sequences, err := d.readSequences(block)
	if err != nil {
		return err
	}
	return d.execute(sequences, literals)
}

// Pack returns a frame of raw blocks that holds data.
func Pack(data []byte) []byte {
	const fourByteSize = 2 << 6
	frame := binary.LittleEndian.AppendUint32(nil, frameMagic)
	frame = append(frame, fourByteSize|flagSingleSegment)
	frame = binary.LittleEndian.AppendUint32(frame, uint32(len(data)))
	for len(data) > maxBlockSize {
		frame = appendRawBlock(frame, data[:maxBlockSize], false)
		data = data[maxBlockSize:]
	}
	return appendRawBlock(frame, data, true)
}

func appendRawBlock(frame, content []byte, isLast bool) []byte {
	header := len(content)<<3 | rawBlock<<1
	if isLast {
		header |= 1
	}
	return append(append(frame, byte(header), byte(header>>8), byte(header>>16)), content...)
}
