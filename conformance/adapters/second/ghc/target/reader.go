package target

// A Reader takes the fields of a record in order. Its caller has checked the record's size.
type Reader struct {
	target *Target
	rest   []byte
}

// Reader returns a Reader at the start of data.
func (t *Target) Reader(data []byte) *Reader {
	return &Reader{target: t, rest: data}
}

// Bytes takes the next size bytes.
func (r *Reader) Bytes(size uint64) []byte {
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *Reader) Uint8() uint8   { return r.Bytes(1)[0] }
func (r *Reader) Uint16() uint16 { return r.target.Order.Uint16(r.Bytes(2)) }
func (r *Reader) Uint32() uint32 { return r.target.Order.Uint32(r.Bytes(4)) }
func (r *Reader) Uint64() uint64 { return r.target.Order.Uint64(r.Bytes(8)) }
func (r *Reader) Word() uint64   { return r.target.Word(r.Bytes(r.target.WordSize)) }

// SignedWord takes a word in two's complement.
func (r *Reader) SignedWord() int64 {
	if r.target.WordSize == 4 {
		return int64(int32(r.Uint32()))
	}
	return int64(r.Uint64())
}
