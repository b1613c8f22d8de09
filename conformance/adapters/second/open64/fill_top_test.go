package open64

import (
	"math/rand"
	"testing"

	"profspec/second/protocol"
)

func TestHitsInBulkEqualHitsOneByOne(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for trial := 0; trial < 4000; trial++ {
		bulk := topFiller{site: 1, strides: trial&1 != 0, movesFully: trial&2 != 0}
		single := bulk
		for run := 0; run < 60; run++ {
			value, times := protocol.Uint64(random.Intn(14)), random.Intn(2<<random.Intn(7))
			bulk.feed(value, uint32(times))
			for i := 0; i < times; i++ {
				single.hit(value)
			}
			if bulk.record != single.record {
				t.Fatalf("trial %d, run %d: got %v, want %v", trial, run, bulk.record, single.record)
			}
		}
	}
}
