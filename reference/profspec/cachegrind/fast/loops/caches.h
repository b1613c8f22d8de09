/* Records through caches. A way holds its block number plus one, or 0 while it is empty. */

typedef struct {
    uint64_t *ways;
    uint64_t set_mask;
    size_t assoc;
    int line_bits;
    unsigned clip;
} Cache;

/* Makes the block the most recent of its set. Returns its depth before, or `assoc` for a miss. */
static inline size_t touch(Cache cache, uint64_t block) {
    uint64_t *set = cache.ways + (block & cache.set_mask) * cache.assoc;
    uint64_t tag = block + 1, moved = set[0];
    if (moved == tag) return 0;
    set[0] = tag;
    for (size_t way = 1; way < cache.assoc && moved; way++) {
        uint64_t found = set[way];
        set[way] = moved;
        if (found == tag) return way;
        moved = found;
    }
    return cache.assoc;
}

/* Clips the record and touches each of its blocks. Returns the greatest depth. */
static inline size_t refer(Cache cache, Record *record) {
    if (record->size > cache.clip) record->size = (uint16_t)cache.clip;
    uint64_t block = record->address >> cache.line_bits;
    uint64_t last = (record->address + record->size - 1) >> cache.line_bits;
    size_t deepest = touch(cache, block);
    while (block < last) {
        size_t depth = touch(cache, ++block);
        if (depth > deepest) deepest = depth;
    }
    return deepest;
}

static Py_ssize_t keep_misses(Cache cache, const Record *records, Py_ssize_t count, Record *kept) {
    Py_ssize_t num_kept = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        Record record = records[i];
        if (refer(cache, &record) == cache.assoc) kept[num_kept++] = record;
    }
    return num_kept;
}

/* Counts the records at each depth but 0, and keeps those. */
static Py_ssize_t keep_deep(Cache cache, const Record *records, Py_ssize_t count, Record *kept,
                            uint64_t *at_depth) {
    Py_ssize_t num_kept = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        Record record = records[i];
        size_t depth = refer(cache, &record);
        if (depth) {
            at_depth[depth]++;
            kept[num_kept++] = record;
        }
    }
    return num_kept;
}
