/* Records through caches. A way holds its block number plus one, or 0 while it is empty. */

enum { FEW_WAYS = 16 }; /* Up to here, stopping at the first empty way costs more than it saves. */

typedef struct {
    uint64_t *ways;
    uint64_t set_mask;
    size_t assoc;
    int line_bits;
    unsigned clip;
} Cache;

/* Makes the block the most recent of its set. Returns its depth before, or `assoc` for a miss. */
static inline Py_ALWAYS_INLINE size_t touch(Cache cache, uint64_t block) {
    uint64_t *set = cache.ways + (block & cache.set_mask) * cache.assoc;
    uint64_t tag = block + 1, moved = set[0];
    if (cache.assoc > 1 && moved == tag) return 0;
    set[0] = tag;
    if (cache.assoc == 1) return moved != tag;
    for (size_t way = 1; way < cache.assoc && (cache.assoc <= FEW_WAYS || moved); way++) {
        uint64_t found = set[way];
        set[way] = moved;
        if (found == tag) return way;
        moved = found;
    }
    return cache.assoc;
}

/* Clips the record and touches each of its blocks. Returns the greatest depth. */
static inline Py_ALWAYS_INLINE size_t refer(Cache cache, Record *record) {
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

typedef struct {
    Py_ssize_t num_stores, num_kept, fetches_kept, stores_kept;
} Result;

/* Keeps the records that miss. Given `at_depth`, it keeps all but those at depth 0, and counts. */
static inline Py_ALWAYS_INLINE Result filter_with(size_t assoc, Cache cache, const Record *records,
                                                  Py_ssize_t count, Record *kept,
                                                  uint64_t *at_depth) {
    Result result = {0};
    cache.assoc = assoc;
    for (const Record *next = records; next < records + count; next++) {
        Record record = *next;
        size_t depth = refer(cache, &record);
        result.num_stores += record.kind == STORE;
        int is_kept = at_depth ? depth > 0 : depth == assoc;
        if (assoc > 1 && !is_kept) continue; /* With one way, no branch depends on the data. */
        if (at_depth) at_depth[depth] += is_kept;
        kept[result.num_kept] = record;
        result.num_kept += is_kept;
        result.fetches_kept += is_kept & (record.kind == FETCH);
        result.stores_kept += is_kept & (record.kind == STORE);
    }
    return result;
}

/* The compiler unrolls a copy of the loop for each usual number of ways. */
static Result filter(Cache cache, const Record *records, Py_ssize_t count, Record *kept,
                     uint64_t *at_depth) {
    if (at_depth && cache.assoc == 16) return filter_with(16, cache, records, count, kept, at_depth);
    switch (at_depth ? 0 : cache.assoc) {
    case 1: return filter_with(1, cache, records, count, kept, NULL);
    case 2: return filter_with(2, cache, records, count, kept, NULL);
    case 4: return filter_with(4, cache, records, count, kept, NULL);
    case 8: return filter_with(8, cache, records, count, kept, NULL);
    case 16: return filter_with(16, cache, records, count, kept, NULL);
    default: return filter_with(cache.assoc, cache, records, count, kept, at_depth);
    }
}
