package open64

import "math"

// A writer appends fields and records, and rejects values that do not fit them.
type writer struct {
	fault
	variant
	data []byte
}

func (w *writer) cannotHold(format string, args ...any) {
	w.reject("O64-WRITE-RANGE", "the file cannot hold "+format, args...)
}

func (w *writer) offset() uint32 {
	return uint32(len(w.data))
}

func (w *writer) u32(n uint32) {
	w.data = w.order().AppendUint32(w.data, n)
}

func (w *writer) s32(n int32) {
	w.u32(uint32(n))
}

func (w *writer) u64(n uint64) {
	w.data = w.order().AppendUint64(w.data, n)
}

// word writes an unsigned field that has 32 bits in SL and 64 elsewhere.
func (w *writer) word(n uint64) {
	if w.build != sl {
		w.u64(n)
		return
	}
	if n > math.MaxUint32 {
		w.cannotHold("%d in an unsigned 32-bit field", n)
	}
	w.u32(uint32(n))
}

func (w *writer) signedWord(n int64) {
	if w.build != sl {
		w.u64(uint64(n))
		return
	}
	if n < math.MinInt32 || n > math.MaxInt32 {
		w.cannotHold("%d in a signed 32-bit field", n)
	}
	w.s32(int32(n))
}

func (w *writer) freq(f Freq) {
	w.s32(int32(f.Type))
	if w.build == sl {
		w.biasedValue(f)
		return
	}
	rounded := float32(f.Value)
	if isFinite(f.Value) && !isFinite(float64(rounded)) {
		w.cannotHold("the frequency %g as a binary32 number", f.Value)
	}
	w.u32(math.Float32bits(rounded))
}

func (w *writer) biasedValue(f Freq) {
	lowest, highest := 0.0, float64(math.MaxUint32)
	if f.Type < 0 {
		lowest, highest = -slBias, math.MaxUint32-slBias
	}
	if f.Value != math.Trunc(f.Value) || f.Value < lowest || f.Value > highest {
		w.cannotHold("the frequency %g, which is not a whole number from %.0f to %.0f", f.Value, lowest, highest)
	}
	w.u32(uint32(int64(f.Value) + slBias))
}

func (w *writer) invoke(record Invoke) {
	w.freq(record.Invoke)
}

func (w *writer) branch(record Branch) {
	w.freq(record.Taken)
	w.freq(record.NotTaken)
}

func (w *writer) loop(record Loop) {
	w.freq(record.Zero)
	w.freq(record.Positive)
	w.freq(record.Out)
	w.freq(record.Back)
	w.freq(record.Exit)
	w.freq(record.Iterate)
}

func (w *writer) shortCircuit(record ShortCircuit) {
	w.freq(record.Left)
	w.freq(record.Right)
	w.freq(record.Neither)
}

func (w *writer) call(record Call) {
	w.freq(record.Entry)
	w.freq(record.Exit)
	if record.InOutSame {
		w.s32(1)
	} else {
		w.s32(0)
	}
	w.s32(0) // O64-WRITE-ZERO
}

func (w *writer) value(record Value) {
	slots := append([]ValueFreq(nil), record.Values...)
	for len(slots) < numSlots {
		slots = append(slots, ValueFreq{Value: 0, Freq: noCount(freqUninit)}) // O64-WRITE-ZERO
	}
	w.signedWord(int64(len(record.Values)))
	w.freq(record.ExeCounter)
	for _, slot := range slots {
		w.signedWord(int64(slot.Value))
	}
	for _, slot := range slots {
		w.freq(slot.Freq)
	}
}

func (w *writer) valueFPBin(record ValueFPBin) {
	w.freq(record.ExeCounter)
	w.freq(record.Zopnd0)
	w.freq(record.Zopnd1)
	w.freq(record.Uopnd0)
	w.freq(record.Uopnd1)
}

func (w *writer) edge(record Edge) {
	w.freq(record.Edge)
}

func (w *writer) topValues(record TopValues) {
	w.u32(record.ID)
	w.s32(record.Flag)
	w.word(uint64(record.Address))
	w.word(uint64(record.ExecCounter))
	w.word(uint64(record.ClearCounter))
	w.word(uint64(record.SampleCounter))
	w.word(uint64(record.StrideSteps))
	w.word(uint64(record.ZeroStdCounter))
	for _, value := range record.Values {
		w.word(uint64(value))
	}
	for _, counter := range record.Counters {
		w.word(uint64(counter))
	}
}

func (w *writer) cache(record Cache) {
	w.u32(record.ID)
	w.u32(record.Flag)
	w.u64(uint64(record.ExecCounter))
	w.u64(uint64(record.L1MissCounter))
	w.u64(uint64(record.L1HitCounter))
	w.u64(uint64(record.TLBMissCounter))
	w.u64(uint64(record.TLBHitCounter))
}
