package zstd

import (
	"encoding/binary"
	"math/bits"
)

const (
	prime1 uint64 = 0x9E3779B185EBCA87
	prime2 uint64 = 0xC2B2AE3D27D4EB4F
	prime3 uint64 = 0x165667B19E3779F9
	prime4 uint64 = 0x85EBCA77C2B2AE63
	prime5 uint64 = 0x27D4EB2F165667C5

	stripeSize = 32
)

// xxhash64 is XXH64 with the seed 0. Its low half is a frame's checksum.
func xxhash64(data []byte) uint64 {
	hash := prime5
	if len(data) >= stripeSize {
		hash = hashStripes(data)
	}
	hash += uint64(len(data))
	data = data[len(data)-len(data)%stripeSize:]
	for ; len(data) >= 8; data = data[8:] {
		hash = bits.RotateLeft64(hash^mix(0, binary.LittleEndian.Uint64(data)), 27)*prime1 + prime4
	}
	if len(data) >= 4 {
		hash = bits.RotateLeft64(hash^uint64(binary.LittleEndian.Uint32(data))*prime1, 23)*prime2 + prime3
		data = data[4:]
	}
	for _, b := range data {
		hash = bits.RotateLeft64(hash^uint64(b)*prime5, 11) * prime1
	}
	hash = (hash ^ hash>>33) * prime2
	hash = (hash ^ hash>>29) * prime3
	return hash ^ hash>>32
}

func hashStripes(data []byte) uint64 {
	lanes := [4]uint64{prime1, prime2, 0, 0}
	lanes[0] += prime2 // These two wrap, which constants may not.
	lanes[3] -= prime1
	for ; len(data) >= stripeSize; data = data[stripeSize:] {
		for i := range lanes {
			lanes[i] = mix(lanes[i], binary.LittleEndian.Uint64(data[8*i:]))
		}
	}
	hash := bits.RotateLeft64(lanes[0], 1) + bits.RotateLeft64(lanes[1], 7) +
		bits.RotateLeft64(lanes[2], 12) + bits.RotateLeft64(lanes[3], 18)
	for _, lane := range lanes {
		hash = (hash^mix(0, lane))*prime1 + prime4
	}
	return hash
}

func mix(lane, word uint64) uint64 {
	return bits.RotateLeft64(lane+word*prime2, 31) * prime1
}
