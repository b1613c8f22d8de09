/* From the columns of a packed block to records. At any fault a loop returns 0, and Python then
 * reads the block to say what the fault is. */

enum { LONG_GAP = 255, DATA_HEAD = 4 };

typedef struct {
    Bytes next, end;
    int is_short; /* A number was asked for that the column does not have. */
} Numbers;

static inline uint64_t take(Numbers *numbers, unsigned size) {
    static const uint64_t MASKS[9] = {0, 0xff, 0xffff, 0xffffff, 0xffffffff, 0xffffffffff,
                                      0xffffffffffff, 0xffffffffffffff, UINT64_MAX};
    Bytes p = numbers->next;
    uint64_t number = 0;
    if (PY_LITTLE_ENDIAN && numbers->end - p >= 8) {
        memcpy(&number, p, 8);
    } else if (numbers->end - p >= (ptrdiff_t)size) {
        for (unsigned i = 0; i < size; i++) number |= (uint64_t)p[i] << 8 * i;
    } else {
        numbers->is_short = 1;
        return 0;
    }
    numbers->next += size;
    return number & MASKS[size];
}

static inline uint64_t take_step(Numbers *numbers, unsigned head) {
    static const unsigned char WIDTHS[8] = {0, 1, 2, 3, 4, 5, 6, 8};
    uint64_t step = take(numbers, WIDTHS[head >> 5]);
    return step >> 1 ^ (0 - (step & 1));
}

static inline int is_used_up(Numbers numbers) {
    return numbers.next == numbers.end && !numbers.is_short;
}

Py_NO_INLINE static int unpack_fetches(Bytes heads, Py_ssize_t count, Numbers numbers, Batch *batch) {
    Batch copy = *batch;
    uint64_t base = 0;
    for (Py_ssize_t i = 0; i < count;) {
        unsigned head = heads[i];
        uint64_t size = head & 31 ? head & 31 : take(&numbers, 2);
        uint64_t address = base + take_step(&numbers, head);
        if (size == 0 || address + (size - 1) < address) return 0;
        copy.num_fetches = i++;
        add_fetch(&copy, address, (uint16_t)size);
        base = address + size;
        if (!copy.line_size) continue;
        /* Pass over the fetches that follow on, as far as the line's end. Their heads are sizes. */
        uint64_t room = (0 - base) & (copy.line_size - 1), end = base + room;
        for (; i < count && (head = heads[i]) - 1 < Py_MIN(room, 31); i++) room -= head;
        base = end - room;
    }
    copy.num_fetches = count;
    *batch = copy;
    return is_used_up(numbers);
}

Py_NO_INLINE static int unpack_data(Bytes heads, Py_ssize_t count, Numbers numbers, Batch *batch) {
    uint64_t bases[256] = {0}, order = 0;
    for (Record *record = batch->data, *end = record + count; record < end; heads += DATA_HEAD) {
        unsigned kind = heads[3] & 31;
        order += heads[0] == LONG_GAP ? take(&numbers, 4) : heads[0];
        uint64_t size = heads[2] ? heads[2] : take(&numbers, 2);
        uint64_t address = bases[heads[1]] += take_step(&numbers, heads[3]);
        if (kind - LOAD > MODIFY - LOAD || size == 0 || address + (size - 1) < address) return 0;
        *record++ = (Record){address, (uint32_t)order, (uint16_t)size, (uint16_t)kind};
    }
    return order <= (uint64_t)batch->num_fetches && is_used_up(numbers);
}
