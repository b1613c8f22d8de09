/* Records, and the batches that hold them. batches.py describes both. */

enum { FETCH, LOAD, STORE, MODIFY };
enum { LARGEST_SIZE = 65535 };

typedef struct {
    uint64_t address;
    uint32_t order;
    uint16_t size;
    uint16_t kind;
} Record;

typedef const unsigned char *Bytes;

/* A batch that is being filled. Each run has room for `capacity`, the most records in all. */
typedef struct {
    Record *fetches, *data;
    Py_ssize_t num_fetches, num_kept, num_data, capacity;
    /* A fetch is left out if it lies in the `line_size` bytes where the last one ended. */
    uint64_t line_size, last_byte;
    uint64_t reach; /* The same as `line_size`, but 0 until there is a `last_byte`. */
} Batch;

static inline void add_fetch(Batch *batch, uint64_t address, uint16_t size) {
    uint64_t last_byte = address + size - 1;
    batch->num_fetches++;
    if (((address ^ batch->last_byte) | (last_byte ^ batch->last_byte)) < batch->reach) return;
    batch->fetches[batch->num_kept++] = (Record){address, (uint32_t)batch->num_fetches, size, FETCH};
    batch->last_byte = last_byte;
    batch->reach = batch->line_size;
}

static inline void add(Batch *batch, Record record) {
    if (record.kind == FETCH) {
        add_fetch(batch, record.address, record.size);
    } else {
        record.order = (uint32_t)batch->num_fetches;
        batch->data[batch->num_data++] = record;
    }
}

static inline Py_ssize_t room_left(const Batch *batch) {
    return batch->capacity - batch->num_fetches - batch->num_data;
}
