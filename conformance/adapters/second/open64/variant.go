package open64

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// A build is a set of switches that Open64 was compiled with.
type build string

const (
	key      build = "key"
	nokey    build = "nokey"
	sl       build = "sl"
	loongson build = "loongson"
)

// A variant is what decides a file's layout.
type variant struct {
	build     build
	bigEndian bool
}

const bigEndianSuffix = "-be"

func parseVariant(name string) (variant, error) {
	v := variant{build(strings.TrimSuffix(name, bigEndianSuffix)), strings.HasSuffix(name, bigEndianSuffix)}
	switch v.build {
	case key, nokey, sl, loongson:
		return v, nil
	}
	return v, fmt.Errorf("%q is not a variant of %s", name, formatName)
}

func (v variant) String() string {
	if v.bigEndian {
		return string(v.build) + bigEndianSuffix
	}
	return string(v.build)
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

// order applies to every integer and floating-point field (O64-BYTE-ORDER).
func (v variant) order() byteOrder {
	if v.bigEndian {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// Sizes in bytes that are the same in every variant.
const (
	fileHeaderSize   = 48
	freqSize         = 8
	lengthSize       = 4
	invokeSize       = 8
	branchSize       = 16
	loopSize         = 48
	shortCircuitSize = 24
	callSize         = 24
	valueFPBinSize   = 40
	edgeSize         = 8
	cacheSize        = 48
)

// The sizes of a PU header.
const (
	keyPUHeaderSize   = 152 // Loongson's too
	nokeyPUHeaderSize = 128
	slPUHeaderSize    = 148
)

func (v variant) puHeaderSize() uint32 {
	switch v.build {
	case nokey:
		return nokeyPUHeaderSize
	case sl:
		return slPUHeaderSize
	}
	return keyPUHeaderSize
}

func (v variant) valueSize() uint64 {
	if v.build == sl {
		return 132
	}
	return 176
}

func (v variant) topValuesSize() uint64 {
	if v.build == sl {
		return 112
	}
	return 216
}
