package memory

import (
	"bytes"
	"encoding/binary"
	"math"
	"sort"

	"profspec/second/ghc/document"
	"profspec/second/ghc/target"
	"profspec/second/protocol"
)

const (
	imageMagic      = "GHCIMG\r\n"
	imageVersion    = 1
	imageHeaderSize = 32
	rangeHeaderSize = 12
)

// Content says what an image holds.
type Content uint8

// The kinds of content: a tree of stacks, or info-table provenance in one of three layouts.
const (
	Stacks    Content = 1
	IPE9_10_1 Content = 2
	IPE9_12   Content = 3
	IPE9_6    Content = 6
)

// Format returns the name of the format that has this content.
func (c Content) Format() string {
	if c == Stacks {
		return document.Memory
	}
	return document.IPE
}

// imageTargets are in the order of their numbers, which start at 1.
var imageTargets = []*target.Target{target.AMD64, target.I386, target.ARMHF, target.S390X}

// A Header is the start of an image.
type Header struct {
	Content Content
	Target  *target.Target
	Start   protocol.Address // of CCS_MAIN, or of the IPE node
	CCList  protocol.Address // of the variable CC_LIST
}

// An Image is a Space that was read from a file.
type Image struct {
	Header
	ranges []memoryRange // by rising address, and none empty
}

type memoryRange struct {
	address protocol.Address
	data    []byte
}

// IsImage tells whether data starts with an image's magic.
func IsImage(data []byte) bool {
	return bytes.HasPrefix(data, []byte(imageMagic))
}

// ReadHeader reads an image's header alone.
func ReadHeader(data []byte) (Header, error) {
	if !IsImage(data) {
		return Header{}, protocol.Reject("GHC-IMAGE-HEADER", "the input does not start with %q", imageMagic)
	}
	if len(data) < imageHeaderSize {
		return Header{}, protocol.Reject("GHC-IMAGE-BOUNDS", "the image ends inside its header")
	}
	version, content, targetNumber := data[8], Content(data[9]), int(data[10])
	if version != imageVersion {
		return Header{}, protocol.Reject("GHC-IMAGE-HEADER", "the version is %d, expected %d", version, imageVersion)
	}
	if (content < Stacks || content > IPE9_12) && content != IPE9_6 {
		return Header{}, protocol.Reject("GHC-IMAGE-HEADER", "the content %d is unknown", content)
	}
	if targetNumber < 1 || targetNumber > len(imageTargets) {
		return Header{}, protocol.Reject("GHC-IMAGE-HEADER", "the target %d is unknown", targetNumber)
	}
	return Header{
		Content: content,
		Target:  imageTargets[targetNumber-1],
		Start:   protocol.Address(binary.LittleEndian.Uint64(data[16:])),
		CCList:  protocol.Address(binary.LittleEndian.Uint64(data[24:])),
	}, nil
}

// ReadImage reads an image of the given format and target. A nil target allows any.
func ReadImage(format string, t *target.Target, data []byte) (*Image, error) {
	header, err := ReadHeader(data)
	if err != nil {
		return nil, err
	}
	if header.Content.Format() != format {
		return nil, protocol.Reject("GHC-IMAGE-HEADER", "the image holds %s, expected %s", header.Content.Format(), format)
	}
	if t != nil && header.Target != t {
		return nil, protocol.Reject("GHC-IMAGE-HEADER", "the image is of %s, expected %s", header.Target.Name, t.Name)
	}
	ranges, err := splitRanges(data[imageHeaderSize:], binary.LittleEndian.Uint32(data[12:]))
	if err != nil {
		return nil, err
	}
	if err := checkRanges(header.Target, ranges); err != nil {
		return nil, err
	}
	image := &Image{Header: header}
	for _, r := range ranges {
		if len(r.data) > 0 {
			image.ranges = append(image.ranges, r)
		}
	}
	return image, nil
}

func splitRanges(data []byte, count uint32) ([]memoryRange, error) {
	var ranges []memoryRange
	for i := uint32(0); i < count; i++ {
		if len(data) < rangeHeaderSize {
			return nil, protocol.Reject("GHC-IMAGE-BOUNDS", "the image ends inside the header of range %d", i)
		}
		address, size := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint32(data[8:])
		data = data[rangeHeaderSize:]
		if uint64(len(data)) < uint64(size) {
			return nil, protocol.Reject("GHC-IMAGE-BOUNDS", "the image ends inside range %d", i)
		}
		ranges = append(ranges, memoryRange{protocol.Address(address), data[:size]})
		data = data[size:]
	}
	if len(data) > 0 {
		return nil, protocol.Reject("GHC-IMAGE-BOUNDS", "%d bytes follow the last range", len(data))
	}
	return ranges, nil
}

// checkRanges never computes a range's end, which may be 2^64.
func checkRanges(t *target.Target, ranges []memoryRange) error {
	lastAddress := protocol.Address(t.Wrap(math.MaxUint64))
	var previous memoryRange
	for i, r := range ranges {
		if r.address < previous.address || uint64(r.address-previous.address) < uint64(len(previous.data)) {
			return protocol.Reject("GHC-IMAGE-RANGES", "range %d starts at %#x, below the end of the one before", i, r.address)
		}
		size := protocol.Address(len(r.data))
		if size > 0 && r.address > lastAddress-(size-1) || size == 0 && r.address > 0 && r.address-1 > lastAddress {
			return protocol.Reject("GHC-IMAGE-RANGES", "range %d ends past the address space of %s", i, t.Name)
		}
		previous = r
	}
	return nil
}

// Run returns the rest of the range that holds address.
func (m *Image) Run(address protocol.Address) []byte {
	after := sort.Search(len(m.ranges), func(i int) bool { return m.ranges[i].address > address })
	if after == 0 {
		return nil
	}
	r := m.ranges[after-1]
	if offset := uint64(address - r.address); offset < uint64(len(r.data)) {
		return r.data[offset:]
	}
	return nil
}

// WriteImage returns an image with one range, which holds data at address.
func WriteImage(header Header, address protocol.Address, data []byte) []byte {
	var targetNumber byte
	for i, t := range imageTargets {
		if t == header.Target {
			targetNumber = byte(i + 1)
		}
	}
	image := append([]byte(imageMagic), imageVersion, byte(header.Content), targetNumber, 0)
	image = binary.LittleEndian.AppendUint32(image, 1)
	image = binary.LittleEndian.AppendUint64(image, uint64(header.Start))
	image = binary.LittleEndian.AppendUint64(image, uint64(header.CCList))
	image = binary.LittleEndian.AppendUint64(image, uint64(address))
	image = binary.LittleEndian.AppendUint32(image, uint32(len(data)))
	return append(image, data...)
}
