package open64

import "profspec/second/protocol"

// pairsKept is how many pairs survive when a full list makes room.
const pairsKept = 5

type countedValue struct {
	value protocol.Int64
	count int64
}

// A valueFiller is a value record as the runtime holds it, in integers.
type valueFiller struct {
	exeCounter int64
	pairs      []countedValue
}

// fillValue returns the record that a file would hold after the hits (O64-FILL-VALUE).
func fillValue(runs []hits[protocol.Int64], v variant) Value {
	var filler valueFiller
	for _, run := range runs {
		filler.feed(run.value, int64(run.times))
	}
	record := Value{ExeCounter: storedCount(filler.exeCounter, v), Values: []ValueFreq{}}
	for _, pair := range filler.pairs {
		record.Values = append(record.Values, ValueFreq{pair.value, storedCount(pair.count, v)})
	}
	return record
}

func storedCount(count int64, v variant) Freq {
	if v.build == sl {
		return Freq{freqExact, float64(count)}
	}
	return Freq{freqExact, float64(float32(count))}
}

func (f *valueFiller) feed(value protocol.Int64, times int64) {
	i := f.find(value)
	if i == numSlots {
		times -= f.miss(times)
		i = len(f.pairs)
	}
	if times == 0 {
		return
	}
	if i == len(f.pairs) {
		f.pairs = append(f.pairs, countedValue{value: value})
	}
	f.exeCounter += times
	f.pairs[i].count += times
	for ; i > 0 && f.pairs[i-1].count < f.pairs[i].count; i-- {
		f.pairs[i-1], f.pairs[i] = f.pairs[i], f.pairs[i-1]
	}
}

// find returns the index of the value's pair, or else the number of pairs.
func (f *valueFiller) find(value protocol.Int64) int {
	for i, pair := range f.pairs {
		if pair.value == value {
			return i
		}
	}
	return len(f.pairs)
}

// miss takes hits that a full list has no pair for, until the list makes room or
// the hits run out. It returns how many it took.
func (f *valueFiller) miss(times int64) int64 {
	untilRoom := 2*f.pairs[0].count + 1 - f.exeCounter
	if untilRoom < 1 {
		untilRoom = 1
	}
	if times < untilRoom {
		f.exeCounter += times
		return times
	}
	f.exeCounter += untilRoom
	f.pairs = f.pairs[:pairsKept]
	return untilRoom
}
