package cachegrind

// A cache keeps only the sets that were touched, since it may have 2^26 of them.
type cache struct {
	lineSize uint64
	numSets  uint64
	assoc    int
	sets     map[uint64][]uint64 // block numbers, the most recently used first
}

func newCache(g geometry) *cache {
	return &cache{
		lineSize: uint64(g.LineSize),
		numSets:  uint64(g.Size / (g.Assoc * g.LineSize)),
		assoc:    int(g.Assoc),
		sets:     map[uint64][]uint64{0: {0}}, // CG-COLD
	}
}

// touch brings block to the front of its set (CG-SET-INDEX, CG-LRU).
func (c *cache) touch(block uint64) (missed bool) {
	index := block % c.numSets
	set := c.sets[index]
	for way, held := range set {
		if held == block {
			copy(set[1:], set[:way])
			set[0] = block
			return false
		}
	}
	if len(set) < c.assoc {
		set = append(set, 0)
		c.sets[index] = set
	}
	copy(set[1:], set)
	set[0] = block
	return true
}

// reference touches every block that holds one of the bytes, lowest first and
// even after a miss (CG-STRADDLE-ORDER, CG-STRADDLE-ALWAYS, CG-LONG-FETCH).
func (c *cache) reference(address uint64, size uint32) (missed bool) {
	first := address / c.lineSize
	last := (address + uint64(size) - 1) / c.lineSize
	for block := first; block <= last; block++ {
		if c.touch(block) {
			missed = true
		}
	}
	return missed
}

// A tally is one row of the table of counters.
type tally struct {
	accesses, firstLevelMisses, lastLevelMisses uint64
}

// counters are Cachegrind's nine (CG-COUNTERS).
type counters struct {
	Ir, I1mr, ILmr uint64
	Dr, D1mr, DLmr uint64
	Dw, D1mw, DLmw uint64
}

// A hierarchy is two first levels over one last level (CG-SPLIT, CG-LL-SHARED).
type hierarchy struct {
	i1, d1, ll             *cache
	clippingSize           uint32
	fetches, reads, writes tally
}

// simulate runs records through caches, whose geometries have to be valid.
func simulate(records []record, c caches) counters {
	h := hierarchy{
		i1:           newCache(c.I1),
		d1:           newCache(c.D1),
		ll:           newCache(c.LL),
		clippingSize: uint32(c.smallestLineSize()), // CG-CLIP-SMALLEST
	}
	for _, r := range records {
		h.run(r)
	}
	return counters{
		Ir: h.fetches.accesses, I1mr: h.fetches.firstLevelMisses, ILmr: h.fetches.lastLevelMisses,
		Dr: h.reads.accesses, D1mr: h.reads.firstLevelMisses, DLmr: h.reads.lastLevelMisses,
		Dw: h.writes.accesses, D1mw: h.writes.firstLevelMisses, DLmw: h.writes.lastLevelMisses,
	}
}

func (h *hierarchy) run(r record) {
	address := uint64(r.Address)
	switch r.Kind {
	case fetch:
		h.access(h.i1, &h.fetches, address, r.Size)
	case load, modify: // CG-MODIFY-ONCE, CG-MODIFY-READ
		h.access(h.d1, &h.reads, address, h.clip(r.Size))
	case store: // it changes the caches as a load does (CG-WRITE-ALLOCATE, CG-WRITE-REFRESH)
		h.access(h.d1, &h.writes, address, h.clip(r.Size))
	}
}

// clip cuts down the size of a data record (CG-CLIP).
func (h *hierarchy) clip(size uint32) uint32 {
	if size > h.clippingSize {
		return h.clippingSize
	}
	return size
}

func (h *hierarchy) access(firstLevel *cache, t *tally, address uint64, size uint32) {
	t.accesses++
	if !firstLevel.reference(address, size) {
		return // CG-HIT-STOPS
	}
	t.firstLevelMisses++
	if h.ll.reference(address, size) { // CG-FORWARD-WHOLE, CG-FORWARD-SIZE
		t.lastLevelMisses++
	}
}
