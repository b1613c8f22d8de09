package target

import (
	"math"

	"profspec/second/protocol"
)

// A Writer appends fields in order. It remembers a value that did not fit,
// so that its caller checks once, at Finish.
type Writer struct {
	target *Target
	data   []byte
	err    error
}

// Writer returns an empty Writer.
func (t *Target) Writer() *Writer {
	return &Writer{target: t}
}

func (w *Writer) Bytes(data []byte) { w.data = append(w.data, data...) }
func (w *Writer) Zeros(size uint64) { w.Bytes(make([]byte, size)) }
func (w *Writer) Uint8(n uint8)     { w.data = append(w.data, n) }
func (w *Writer) Uint32(n uint32)   { w.data = w.target.Order.AppendUint32(w.data, n) }
func (w *Writer) Uint64(n uint64)   { w.data = w.target.Order.AppendUint64(w.data, n) }

// Word appends the named field as an unsigned word.
func (w *Writer) Word(field string, n uint64) {
	if w.target.WordSize == 8 {
		w.Uint64(n)
		return
	}
	if n > math.MaxUint32 {
		w.err = protocol.Reject("GHC-WRITE-RANGE", "%s is %d, which does not fit a word of %s", field, n, w.target.Name)
	}
	w.Uint32(uint32(n))
}

// SignedWord appends the named field as a word in two's complement.
func (w *Writer) SignedWord(field string, n int64) {
	if w.target.WordSize == 8 {
		w.Uint64(uint64(n))
		return
	}
	if n < math.MinInt32 || n > math.MaxInt32 {
		w.err = protocol.Reject("GHC-WRITE-RANGE", "%s is %d, which does not fit a signed word of %s", field, n, w.target.Name)
	}
	w.Uint32(uint32(n))
}

// Finish returns all that was written, unless a value did not fit.
func (w *Writer) Finish() ([]byte, error) {
	if w.err != nil {
		return nil, w.err
	}
	return w.data, nil
}
