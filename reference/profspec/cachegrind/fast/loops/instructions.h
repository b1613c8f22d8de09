/* Counters for each instruction. instructions.py describes the tables. */

/* An instruction's row is its nine counters, then its size. */
enum { SIZE_COLUMN = 9, NUM_COLUMNS };

typedef struct {
    uint32_t *index;
    uint64_t mask;
    uint64_t *addresses;
    uint32_t count; /* The highest number given so far. */
} Numbering;

/* Neighbours in the program start at neighbouring places, so that the index is read in order. */
static inline uint32_t number_of(Numbering *numbering, uint64_t address) {
    for (uint64_t place = address;; place += (address * UINT64_C(0x9e3779b97f4a7c15)) >> 32 | 1) {
        uint32_t *number = numbering->index + (place & numbering->mask);
        if (!*number) numbering->addresses[*number = ++numbering->count] = address;
        if (*number <= numbering->count && numbering->addresses[*number] == address) return *number;
    }
}

/* Numbers and counts each of the batch's fetches, and then leaves out those that I1 need not see. */
static void count_fetches(Numbering *numbering, Batch *batch, Py_ssize_t count, uint32_t *owners,
                          uint64_t *counts) {
    Numbering table = *numbering;
    Batch kept = *batch;
    for (Py_ssize_t i = 0; i < count; i++) {
        Record fetch = kept.fetches[i];
        owners[i + 1] = number_of(&table, fetch.address);
        uint64_t *row = counts + (size_t)owners[i + 1] * NUM_COLUMNS;
        row[0]++;
        row[SIZE_COLUMN] = fetch.size;
        add_fetch(&kept, fetch.address, fetch.size);
    }
    *numbering = table;
    *batch = kept;
}

/* Adds 1 to a counter of each record's instruction. Returns 0 if a record has none. */
static int charge_each(const Record *records, Py_ssize_t count, const uint32_t *owners,
                       size_t num_owners, uint64_t *counts, size_t num_rows, int level) {
    static const int FIRST_EVENT[4] = {[FETCH] = 0, [LOAD] = 3, [MODIFY] = 3, [STORE] = 6};
    for (const Record *record = records; record < records + count; record++) {
        if (record->order >= num_owners || owners[record->order] >= num_rows) return 0;
        uint64_t *row = counts + (size_t)owners[record->order] * NUM_COLUMNS;
        row[FIRST_EVENT[record->kind & 3] + level]++;
    }
    return 1;
}
