package open64

import (
	"math"

	"profspec/second/protocol"
)

// A reader takes fields and records off the front of bytes that are known to hold them.
type reader struct {
	fault
	variant
	rest []byte
}

func (r *reader) skip(size int) {
	r.rest = r.rest[size:]
}

func (r *reader) u32() uint32 {
	n := r.order().Uint32(r.rest)
	r.skip(4)
	return n
}

func (r *reader) s32() int32 {
	return int32(r.u32())
}

func (r *reader) u64() uint64 {
	n := r.order().Uint64(r.rest)
	r.skip(8)
	return n
}

// word reads an unsigned field that has 32 bits in SL and 64 elsewhere.
func (r *reader) word() uint64 {
	if r.build == sl {
		return uint64(r.u32())
	}
	return r.u64()
}

func (r *reader) signedWord() int64 {
	if r.build == sl {
		return int64(r.s32())
	}
	return int64(r.u64())
}

func (r *reader) freq() Freq {
	freqType, stored := FreqType(r.s32()), r.u32()
	if freqType < freqError || freqType > freqExact {
		r.reject("O64-FREQ-TYPE", "a frequency has the type %d, not one from %d to %d", freqType, freqError, freqExact)
	}
	switch {
	case r.build != sl:
		return Freq{freqType, float64(math.Float32frombits(stored))}
	case freqType < 0: // only a count wraps as it loses its bias (O64-FREQ-SL)
		return Freq{freqType, float64(int64(stored) - slBias)}
	}
	return Freq{freqType, float64(stored - slBias)}
}

func (r *reader) invoke() Invoke {
	return Invoke{Invoke: r.freq()}
}

func (r *reader) branch() Branch {
	return Branch{Taken: r.freq(), NotTaken: r.freq()}
}

func (r *reader) loop() Loop {
	return Loop{Zero: r.freq(), Positive: r.freq(), Out: r.freq(), Back: r.freq(), Exit: r.freq(), Iterate: r.freq()}
}

func (r *reader) shortCircuit() ShortCircuit {
	return ShortCircuit{Left: r.freq(), Right: r.freq(), Neither: r.freq()}
}

func (r *reader) call() Call {
	record := Call{Entry: r.freq(), Exit: r.freq(), InOutSame: r.s32() != 0}
	r.skip(4) // garbage
	return record
}

func (r *reader) value() Value {
	numUsed := r.signedWord()
	if numUsed < 0 || numUsed > numSlots {
		r.reject("O64-VALUE-COUNT", "a value record uses %d slots, not from 0 to %d", numUsed, numSlots)
		numUsed = 0
	}
	record := Value{ExeCounter: r.freq(), Values: make([]ValueFreq, numUsed)}
	var values [numSlots]int64
	for i := range values {
		values[i] = r.signedWord()
	}
	for i := range record.Values {
		record.Values[i] = ValueFreq{protocol.Int64(values[i]), r.freq()}
	}
	r.skip((numSlots - len(record.Values)) * freqSize) // O64-GARBAGE
	return record
}

func (r *reader) valueFPBin() ValueFPBin {
	return ValueFPBin{ExeCounter: r.freq(), Zopnd0: r.freq(), Zopnd1: r.freq(), Uopnd0: r.freq(), Uopnd1: r.freq()}
}

func (r *reader) edge() Edge {
	return Edge{Edge: r.freq()}
}

func (r *reader) topValues() TopValues {
	record := TopValues{
		ID:             r.u32(),
		Flag:           r.s32(),
		Address:        protocol.Address(r.word()),
		ExecCounter:    protocol.Uint64(r.word()),
		ClearCounter:   protocol.Uint64(r.word()),
		SampleCounter:  protocol.Uint64(r.word()),
		StrideSteps:    protocol.Uint64(r.word()),
		ZeroStdCounter: protocol.Uint64(r.word()),
	}
	for i := range record.Values {
		record.Values[i] = protocol.Uint64(r.word())
	}
	for i := range record.Counters {
		record.Counters[i] = protocol.Uint64(r.word())
	}
	return record
}

func (r *reader) cache() Cache {
	return Cache{
		ID:             r.u32(),
		Flag:           r.u32(),
		ExecCounter:    protocol.Uint64(r.u64()),
		L1MissCounter:  protocol.Uint64(r.u64()),
		L1HitCounter:   protocol.Uint64(r.u64()),
		TLBMissCounter: protocol.Uint64(r.u64()),
		TLBHitCounter:  protocol.Uint64(r.u64()),
	}
}
