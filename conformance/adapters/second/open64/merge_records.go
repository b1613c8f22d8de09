package open64

import (
	"math"
	"sort"

	"profspec/second/protocol"
)

// exactZero is where every sum of frequencies starts (O64-MERGE-SUM).
var exactZero = Freq{freqExact, 0}

func (m *merger) addFreq(sum *Freq, term Freq) {
	if term.Type < sum.Type {
		sum.Type = term.Type
	}
	switch {
	case sum.Type < 0:
		*sum = noCount(sum.Type)
	case m.build == sl:
		sum.Value += term.Value
		if sum.Value > math.MaxUint32 {
			m.reject("O64-MERGE-RANGE", "a sum of frequencies, %.0f, passes 32 bits", sum.Value)
		}
	default:
		total := float64(float32(sum.Value) + float32(term.Value))
		if isFinite(sum.Value) && isFinite(term.Value) && !isFinite(total) {
			m.reject("O64-MERGE-RANGE", "the sum of the frequencies %g and %g overflows binary32", sum.Value, term.Value)
		}
		sum.Value = total
	}
}

func (m *merger) addCounter(sum *protocol.Uint64, term protocol.Uint64) {
	highest := protocol.Uint64(math.MaxUint64)
	if m.build == sl {
		highest = math.MaxUint32
	}
	if term > highest-*sum {
		m.reject("O64-MERGE-RANGE", "the sum of the counters %d and %d passes %d", *sum, term, highest)
	}
	*sum += term
}

func (m *merger) invoke(records []Invoke) Invoke {
	sum := Invoke{exactZero}
	for _, record := range records {
		m.addFreq(&sum.Invoke, record.Invoke)
	}
	return sum
}

func (m *merger) branch(records []Branch) Branch {
	sum := Branch{exactZero, exactZero}
	for _, record := range records {
		m.addFreq(&sum.Taken, record.Taken)
		m.addFreq(&sum.NotTaken, record.NotTaken)
	}
	return sum
}

func (m *merger) targets(records []Switch) Switch {
	sums := make([]Freq, len(records[0].Targets))
	for i := range sums {
		sums[i] = exactZero
		for _, record := range records {
			m.addFreq(&sums[i], record.Targets[i])
		}
	}
	return Switch{sums}
}

func (m *merger) loop(records []Loop) Loop {
	sum := Loop{exactZero, exactZero, exactZero, exactZero, exactZero, exactZero}
	for _, record := range records {
		m.addFreq(&sum.Zero, record.Zero)
		m.addFreq(&sum.Positive, record.Positive)
		m.addFreq(&sum.Out, record.Out)
		m.addFreq(&sum.Back, record.Back)
		m.addFreq(&sum.Exit, record.Exit)
		m.addFreq(&sum.Iterate, record.Iterate)
	}
	return sum
}

func (m *merger) shortCircuit(records []ShortCircuit) ShortCircuit {
	sum := ShortCircuit{exactZero, exactZero, exactZero}
	for _, record := range records {
		m.addFreq(&sum.Left, record.Left)
		m.addFreq(&sum.Right, record.Right)
		m.addFreq(&sum.Neither, record.Neither)
	}
	return sum
}

func (m *merger) call(records []Call) Call {
	sum := Call{Entry: exactZero, Exit: exactZero}
	for _, record := range records {
		m.addFreq(&sum.Entry, record.Entry)
		m.addFreq(&sum.Exit, record.Exit)
	}
	sum.InOutSame = nearlyEqual(float32(sum.Entry.Value), float32(sum.Exit.Value))
	return sum
}

// nearlyEqual is the compiler's equality, which holds for NaN too (O64-MERGE-CALL).
func nearlyEqual(a, b float32) bool {
	const tolerance float32 = 0.0001
	low, high := a, b
	if high < low {
		low, high = high, low
	}
	return !(low < high) || high < tolerance || high*(1-tolerance) < low
}

// value follows O64-MERGE-VALUE.
func (m *merger) value(records []Value) Value {
	sum := Value{ExeCounter: exactZero}
	for _, record := range records {
		m.addFreq(&sum.ExeCounter, record.ExeCounter)
	}
	if len(records) == 1 {
		sum.Values = records[0].Values
	} else {
		sum.Values = m.commonestPairs(records)
	}
	return sum
}

func (m *merger) commonestPairs(records []Value) []ValueFreq {
	pairs := []ValueFreq{}
	indexOf := map[protocol.Int64]int{}
	for _, record := range records {
		for _, pair := range record.Values {
			if _, seen := indexOf[pair.Value]; !seen {
				indexOf[pair.Value] = len(pairs)
				pairs = append(pairs, ValueFreq{pair.Value, exactZero})
			}
			m.addFreq(&pairs[indexOf[pair.Value]].Freq, pair.Freq)
		}
	}
	sort.Slice(pairs, func(i, j int) bool { return pairs[i].ranksBefore(pairs[j]) })
	if len(pairs) > numSlots {
		return pairs[:numSlots]
	}
	return pairs
}

func (p ValueFreq) ranksBefore(other ValueFreq) bool {
	mine, theirs := p.Freq.Value, other.Freq.Value
	switch {
	case mine == theirs || math.IsNaN(mine) && math.IsNaN(theirs):
		return p.Value < other.Value
	case math.IsNaN(theirs):
		return true
	}
	return mine > theirs
}

// valueFPBin keeps what the compiler drops (O64-MERGE-FP-BIN).
func (m *merger) valueFPBin(records []ValueFPBin) ValueFPBin {
	sum := ValueFPBin{exactZero, exactZero, exactZero, exactZero, exactZero}
	for _, record := range records {
		m.addFreq(&sum.ExeCounter, record.ExeCounter)
		m.addFreq(&sum.Zopnd0, record.Zopnd0)
		m.addFreq(&sum.Zopnd1, record.Zopnd1)
		m.addFreq(&sum.Uopnd0, record.Uopnd0)
		m.addFreq(&sum.Uopnd1, record.Uopnd1)
	}
	return sum
}

func (m *merger) edge(records []Edge) Edge {
	sum := Edge{exactZero}
	for _, record := range records {
		m.addFreq(&sum.Edge, record.Edge)
	}
	return sum
}

// topValues leaves at 0 the fields that describe one run (O64-MERGE-COUNTERS).
func (m *merger) topValues(records []TopValues) TopValues {
	sum := TopValues{Flag: records[0].Flag}
	for _, record := range records {
		if record.ID > sum.ID {
			sum.ID = record.ID
		}
		m.addCounter(&sum.ExecCounter, record.ExecCounter)
		m.addCounter(&sum.ZeroStdCounter, record.ZeroStdCounter)
	}
	for i, common := range m.commonestSlots(records) {
		sum.setSlot(i, common)
	}
	return sum
}

// commonestSlots follows O64-MERGE-TOP.
func (m *merger) commonestSlots(records []TopValues) []slot {
	var slots []slot
	indexOf := map[protocol.Uint64]int{}
	for _, record := range records {
		for _, filled := range record.filledSlots() {
			if _, seen := indexOf[filled.value]; !seen {
				indexOf[filled.value] = len(slots)
				slots = append(slots, slot{value: filled.value})
			}
			m.addCounter(&slots[indexOf[filled.value]].count, filled.count)
		}
	}
	sort.Slice(slots, func(i, j int) bool {
		if slots[i].count != slots[j].count {
			return slots[i].count > slots[j].count
		}
		return slots[i].value < slots[j].value
	})
	if len(slots) > numSlots {
		return slots[:numSlots]
	}
	return slots
}

func (m *merger) cache(records []Cache) Cache {
	sum := Cache{Flag: records[0].Flag}
	for _, record := range records {
		if record.ID > sum.ID {
			sum.ID = record.ID
		}
		m.addCounter(&sum.ExecCounter, record.ExecCounter)
		m.addCounter(&sum.L1MissCounter, record.L1MissCounter)
		m.addCounter(&sum.L1HitCounter, record.L1HitCounter)
		m.addCounter(&sum.TLBMissCounter, record.TLBMissCounter)
		m.addCounter(&sum.TLBHitCounter, record.TLBHitCounter)
	}
	return sum
}
