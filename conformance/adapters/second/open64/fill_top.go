package open64

import (
	"math"

	"profspec/second/protocol"
)

// numSteady is the number of slots in the steady part. The rest are the scratch part.
const numSteady = 6

// A topFiller fills a TopValues as a runtime does (O64-FILL-TOP).
type topFiller struct {
	record     TopValues
	site       uint32
	strides    bool // whether hits are addresses, whose differences are recorded
	movesFully bool // whether one hit can move a slot by more than one place
	narrow     bool // whether values have 32 bits
}

// feed takes hits one by one where they rearrange the record, and otherwise in
// bulk, because there may be billions.
func (f *topFiller) feed(value protocol.Uint64, times uint32) {
	value = f.wrap(value)
	for left := protocol.Uint64(times); left > 0; {
		f.hit(value)
		left--
		if !f.strides {
			left -= f.repeat(value, left)
		} else if f.record.StrideSteps == 0 {
			// From here on the address stays, so each stride is 0 like the one before.
			taken := f.repeat(0, left)
			f.record.ZeroStdCounter += taken
			left -= taken
		}
	}
}

func (f *topFiller) wrap(value protocol.Uint64) protocol.Uint64 {
	if f.narrow {
		return value & math.MaxUint32
	}
	return value
}

func (f *topFiller) hit(value protocol.Uint64) {
	r := &f.record
	r.ID = f.site
	r.ExecCounter++
	r.ClearCounter++
	if r.ClearCounter >= f.clearingInterval() {
		f.clear()
	}
	if f.strides {
		value = f.stride(value)
	}
	switch i := f.find(value); {
	case i == numSlots: // the value is not recorded
	case r.Counters[i] == 0:
		r.setSlot(i, slot{value, 1})
	default:
		r.Counters[i]++
		f.moveForward(i)
	}
}

func (f *topFiller) clearingInterval() protocol.Uint64 {
	return f.record.Counters[3] + f.record.Counters[4]
}

// find returns the first slot that is empty or holds the value, or else numSlots.
func (f *topFiller) find(value protocol.Uint64) int {
	for i, count := range f.record.Counters {
		if count == 0 || f.record.Values[i] == value {
			return i
		}
	}
	return numSlots
}

// clear merges the scratch part into the steady one. A tie goes to the queue
// that gave the last slot, so this is not a stable sort.
func (f *topFiller) clear() {
	var slots [numSlots]slot
	for i := range slots {
		slots[i] = f.record.slot(i)
	}
	current, other := slots[:numSteady], slots[numSteady:]
	var list []slot
	for len(current) > 0 && len(other) > 0 {
		if current[0].count >= other[0].count {
			list, current = append(list, current[0]), current[1:]
		} else {
			current, other = other, current
		}
	}
	list = append(append(list, current...), other...)
	for i := 0; i < numSteady; i++ {
		f.record.setSlot(i, list[i])
	}
	for i := numSteady; i < numSlots; i++ {
		f.record.setSlot(i, slot{})
	}
	f.record.ClearCounter = 0
}

// stride follows O64-FILL-STRIDE.
func (f *topFiller) stride(address protocol.Uint64) protocol.Uint64 {
	r := &f.record
	stride := f.wrap(address - protocol.Uint64(r.Address))
	if stride == r.StrideSteps {
		r.ZeroStdCounter++
	}
	r.StrideSteps, r.Address = stride, protocol.Address(address)
	return stride
}

func leadsItsPart(i int) bool {
	return i == 0 || i == numSteady
}

// moveForward follows O64-FILL-TOP-MOVE.
func (f *topFiller) moveForward(i int) {
	r := &f.record
	for ; !leadsItsPart(i) && r.Counters[i-1] < r.Counters[i]; i-- {
		ahead := r.slot(i - 1)
		r.setSlot(i-1, r.slot(i))
		r.setSlot(i, ahead)
		if !f.movesFully {
			return
		}
	}
}

// repeat takes more hits of the value that was just seen, up to times of them. It
// stops before one that would rearrange the slots, and returns how many it took.
func (f *topFiller) repeat(value, times protocol.Uint64) protocol.Uint64 {
	r := &f.record
	i := f.find(value)
	if i < numSlots && !leadsItsPart(i) {
		times = lesser(times, excess(r.Counters[i-1], r.Counters[i]))
	}
	interval := f.clearingInterval()
	beforeClearing := excess(interval, r.ClearCounter+1)
	switch {
	case i == 3 || i == 4:
		// The interval grows with each hit, so only the very next one can clear.
		if beforeClearing == 0 {
			return 0
		}
		r.ClearCounter += times
	case times <= beforeClearing || r.Counters[numSteady] != 0:
		times = lesser(times, beforeClearing)
		r.ClearCounter += times
	case interval == 0: // every hit clears, but finds the scratch part empty
		r.ClearCounter = 0
	default: // with the scratch part empty, clearing only resets its counter
		r.ClearCounter = (times - beforeClearing - 1) % interval
	}
	r.ExecCounter += times
	if i < numSlots {
		r.Counters[i] += times
	}
	return times
}

func lesser(a, b protocol.Uint64) protocol.Uint64 {
	if a < b {
		return a
	}
	return b
}

// excess returns a - b, or 0 if that would be negative.
func excess(a, b protocol.Uint64) protocol.Uint64 {
	return a - lesser(a, b)
}
