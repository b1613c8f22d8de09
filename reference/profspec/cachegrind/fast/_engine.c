/* The loops of the fast engine. batches.py and simulator.py own the buffers and call these.
 *
 * The parser takes only ordinary valid lines, and stops at any other, which Python then
 * reads. So each format's grammar, with all of its errors, is stated once. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

enum { FETCH, LOAD, STORE, MODIFY };
enum { LACKEY, DIN, XDIN };
enum { LARGEST_SIZE = 65535, LONGEST_LINE_TAKEN = 4096, NOT_HEX = 16 };

/* batches.py packs the same layout. `order` is the record's place in its batch. */
typedef struct {
    uint64_t address;
    uint32_t order;
    uint16_t size;
    uint16_t kind;
} Record;

typedef const unsigned char *Text;

typedef struct {
    int format, is_ordinary_so_far;
} Syntax;

/* Parsing. The text ends in a line end, which stops every scan. */

static inline int is_blank(unsigned char c) { return c == ' ' || c == '\t'; }
static inline int is_line_end(unsigned char c) { return c == '\n' || c == '\r'; }

static inline Text skip_blanks(Text p) {
    while (is_blank(*p)) p++;
    return p;
}

static inline unsigned hex_digit(unsigned c) {
    if (c - '0' < 10) return c - '0';
    return (c | 32) - 'a' < 6 ? (c | 32) - 'a' + 10 : NOT_HEX;
}

/* The value of every pair of bytes as two hexadecimal digits, or -1. Filled on import. */
static int16_t digit_pairs[65536];

static void fill_digit_pairs(void) {
    for (unsigned pair = 0; pair < 65536; pair++) {
        unsigned high = hex_digit(pair & 255), low = hex_digit(pair >> 8);
        digit_pairs[pair] = (high | low) < NOT_HEX ? (int16_t)(high << 4 | low) : -1;
    }
}

/* A bad pair sets the top bit, and it stays set as the pairs of one address are joined. */
static inline uint64_t two_digits(Text p) { return (uint64_t)digit_pairs[p[0] | p[1] << 8]; }

/* Blanks, an optional 0x and 1 to 16 digits. Like all the scanners, returns its end or NULL. */
static inline Text hex_field(Text p, uint64_t *value) {
    if (!is_blank(*p)) return NULL;
    p = skip_blanks(p);
    if (p[0] == '0' && (p[1] | 32) == 'x') p += 2;
    Text start = p;
    uint64_t number = 0;
    for (unsigned digit; (digit = hex_digit(*p)) != NOT_HEX; p++) number = number << 4 | digit;
    *value = number;
    return p > start && p - start <= 16 ? p : NULL;
}

/* Each letter's kind plus one, so that 0 is left for every other byte. */
static const unsigned char KINDS[3][256] = {
    [LACKEY] = {['I'] = FETCH + 1, ['L'] = LOAD + 1, ['S'] = STORE + 1, ['M'] = MODIFY + 1,
                ['i'] = FETCH + 1, ['l'] = LOAD + 1, ['s'] = STORE + 1, ['m'] = MODIFY + 1},
    [DIN] = {['0'] = LOAD + 1, ['1'] = STORE + 1, ['2'] = FETCH + 1, ['3'] = LOAD + 1},
    [XDIN] = {['r'] = LOAD + 1, ['w'] = STORE + 1, ['i'] = FETCH + 1, ['m'] = LOAD + 1,
              ['R'] = LOAD + 1, ['W'] = STORE + 1, ['I'] = FETCH + 1, ['M'] = LOAD + 1},
};

/* Nearly every line that Lackey writes: 8 or 10 digits of address, and 1 of size. */
enum { LONGEST_USUAL_LINE = 16 };

static inline Text usual_lackey_line(Text p, Record *record) {
    /* The two bytes are a letter and a space, in either order, if one of them is a space. */
    unsigned kind = KINDS[LACKEY][p[0] ^ p[1] ^ ' '];
    if (!kind || (p[0] ^ ' ') * (p[1] ^ ' ') != 0 || p[2] != ' ') return NULL;
    uint64_t address = two_digits(p + 3) << 24 | two_digits(p + 5) << 16 | two_digits(p + 7) << 8 |
                       two_digits(p + 9);
    if (p[11] != ',') {
        address = address << 8 | two_digits(p + 11);
        p += 2;
    }
    if (address >> 63 || p[11] != ',' || p[12] < '1' || p[12] > '9' || p[13] != '\n') return NULL;
    record->address = address;
    record->size = (uint16_t)(p[12] - '0');
    record->kind = (uint16_t)(kind - 1);
    return p + 14;
}

/* Any valid record, up to its line end. A note after a Lackey record is left to Python. While the
 * trace is ordinary so far, Python must also see an address that Lackey would not write and an xdin
 * size of two digits, since the first of these changes what it says of the trace. */
static Text any_record(Syntax syntax, Text start, Record *record) {
    uint64_t address, size = 0;
    unsigned kind = KINDS[syntax.format][*start];
    Text p = kind ? hex_field(start + 1, &address) : NULL;
    if (!p) return NULL;
    if (syntax.format == LACKEY) {
        Text first = skip_blanks(start + 1);
        if (syntax.is_ordinary_so_far && (p - first < 8 || (first[1] | 32) == 'x')) return NULL;
        p = skip_blanks(p);
        if (*p != ',') return NULL;
        for (p = skip_blanks(p + 1); *p >= '0' && *p <= '9' && size <= LARGEST_SIZE; p++)
            size = size * 10 + (*p - '0');
        p = skip_blanks(p);
    } else {
        if (syntax.format == DIN) {
            address &= ~UINT64_C(3);
            size = 4;
        } else if (!(p = hex_field(p, &size)) || (syntax.is_ordinary_so_far && size > 15)) {
            return NULL;
        }
        if (is_blank(*p))
            while (!is_line_end(*p)) p++;
    }
    if (size == 0 || size > LARGEST_SIZE || address + (size - 1) < address) return NULL;
    record->address = address;
    record->size = (uint16_t)size;
    record->kind = (uint16_t)(kind - 1);
    return p;
}

/* A record, or a blank or superblock line, which leaves `record` as it is. */
static Text any_line(Syntax syntax, Text start, Text end, Record *record) {
    Text p = skip_blanks(start);
    uint64_t unused;
    if (syntax.format == LACKEY && start[0] == 'S' && start[1] == 'B')
        p = hex_field(start + 2, &unused);
    else if (!is_line_end(*p))
        p = any_record(syntax, p, record);
    if (!p || !is_line_end(*p) || p - start > LONGEST_LINE_TAKEN) return NULL;
    return p + (p[0] == '\r' && p + 1 < end && p[1] == '\n' ? 2 : 1);
}

/* Two runs of records, each with room for `capacity`, which is also the most in both together. */
typedef struct {
    Record *fetches, *data;
    Py_ssize_t num_fetches, num_data, capacity, num_lines;
} Batch;

static inline void append(Batch *batch, Record record) {
    int is_fetch = record.kind == FETCH;
    Record *place = is_fetch ? batch->fetches + batch->num_fetches : batch->data + batch->num_data;
    record.order = (uint32_t)(batch->num_fetches + batch->num_data);
    *place = record;
    batch->num_fetches += is_fetch;
    batch->num_data += !is_fetch;
}

static inline Py_ssize_t room_left(const Batch *batch) {
    return batch->capacity - batch->num_fetches - batch->num_data;
}

/* The hot loop. It is kept apart, and works on a copy, so that all it needs stays in registers. */
Py_NO_INLINE static Text usual_lackey_lines(Text p, Text end, Batch *batch) {
    Batch copy = *batch;
    Py_ssize_t most = Py_MIN(room_left(batch), (end - p) / LONGEST_USUAL_LINE), count = 0;
    Record record;
    for (Text next; count < most && (next = usual_lackey_line(p, &record)); p = next, count++)
        append(&copy, record);
    copy.num_lines += count;
    *batch = copy;
    return p;
}

static Text parse_lines(Syntax syntax, Text p, Text end, Batch *batch) {
    for (batch->num_lines = 0;; batch->num_lines++) {
        if (syntax.format == LACKEY) p = usual_lackey_lines(p, end, batch);
        Record record = {0};
        Text next = p < end && room_left(batch) ? any_line(syntax, p, end, &record) : NULL;
        if (!next) return p;
        if (record.size) append(batch, record);
        p = next;
    }
}

/* Simulation. A way holds its block number plus one, or 0 while it is empty. */

typedef struct {
    uint64_t *ways;
    uint64_t set_mask;
    size_t assoc;
    int line_bits;
} Cache;

static inline int touch_misses(Cache cache, uint64_t block) {
    uint64_t *set = cache.ways + (block & cache.set_mask) * cache.assoc;
    uint64_t tag = block + 1, moved = set[0];
    if (moved == tag) return 0;
    set[0] = tag;
    for (size_t way = 1; way < cache.assoc && moved; way++) {
        uint64_t found = set[way];
        set[way] = moved;
        if (found == tag) return 0;
        moved = found;
    }
    return 1;
}

static Py_ssize_t keep_misses(Cache cache, unsigned clip, const Record *records, Py_ssize_t count,
                              Record *misses) {
    Py_ssize_t num_misses = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        uint64_t address = records[i].address;
        unsigned size = records[i].size < clip ? records[i].size : clip;
        uint64_t block = address >> cache.line_bits, last = (address + size - 1) >> cache.line_bits;
        int is_miss = touch_misses(cache, block);
        while (block < last) is_miss |= touch_misses(cache, ++block);
        if (is_miss) {
            misses[num_misses] = records[i];
            misses[num_misses++].size = (uint16_t)size;
        }
    }
    return num_misses;
}

/* The functions that Python calls. Each checks its buffers, then lets other threads run. */

static Py_ssize_t room(const Py_buffer *buffer) { return buffer->len / (Py_ssize_t)sizeof(Record); }

static int is_aligned(const Py_buffer *buffer) {
    return buffer->len == 0 || (uintptr_t)buffer->buf % sizeof(uint64_t) == 0;
}

static PyObject *misfit(void) {
    PyErr_SetString(PyExc_ValueError, "the buffers do not fit the arguments");
    return NULL;
}

static PyObject *release(PyObject *result, Py_buffer *buffers, int count) {
    while (count--) PyBuffer_Release(&buffers[count]);
    return result;
}

static PyObject *parse(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[3], *text = views, *fetches = views + 1, *data = views + 2;
    Py_ssize_t start, stop;
    Batch batch;
    Syntax syntax;
    if (!PyArg_ParseTuple(args, "iiy*nnw*nw*n", &syntax.format, &syntax.is_ordinary_so_far, text,
                          &start, &stop, fetches, &batch.num_fetches, data, &batch.num_data))
        return NULL;
    batch.fetches = fetches->buf;
    batch.data = data->buf;
    batch.capacity = Py_MIN(room(fetches), room(data));
    if (syntax.format < LACKEY || syntax.format > XDIN || start < 0 || start > stop ||
        stop > text->len || batch.num_fetches < 0 || batch.num_data < 0 ||
        batch.num_fetches > batch.capacity - batch.num_data || !is_aligned(fetches) ||
        !is_aligned(data))
        return release(misfit(), views, 3);
    Text base = text->buf, p = base + start, end = base + stop;
    Py_BEGIN_ALLOW_THREADS
    while (end > p && !is_line_end(end[-1])) end--;
    p = parse_lines(syntax, p, end, &batch);
    Py_END_ALLOW_THREADS
    return release(Py_BuildValue("nnnn", (Py_ssize_t)(p - base), batch.num_lines,
                                 batch.num_fetches, batch.num_data),
                   views, 3);
}

static PyObject *reference(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[3], *ways = views, *records = views + 1, *misses = views + 2;
    Py_ssize_t assoc, count;
    int line_bits, clip;
    if (!PyArg_ParseTuple(args, "w*niiy*w*", ways, &assoc, &line_bits, &clip, records, misses))
        return NULL;
    Py_ssize_t sets = assoc > 0 ? ways->len / (Py_ssize_t)sizeof(uint64_t) / assoc : 0;
    if (sets == 0 || (sets & (sets - 1)) || line_bits < 1 || line_bits > 31 || clip < 1 ||
        room(misses) < room(records) || !is_aligned(ways) || !is_aligned(records) ||
        !is_aligned(misses))
        return release(misfit(), views, 3);
    Cache cache = {ways->buf, (uint64_t)sets - 1, (size_t)assoc, line_bits};
    Py_BEGIN_ALLOW_THREADS
    count = keep_misses(cache, (unsigned)clip, records->buf, room(records), misses->buf);
    Py_END_ALLOW_THREADS
    return release(PyLong_FromSsize_t(count), views, 3);
}

static PyObject *merge(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[3];
    if (!PyArg_ParseTuple(args, "y*y*w*", views, views + 1, views + 2)) return NULL;
    Py_ssize_t left = room(views), right = room(views + 1);
    if (room(views + 2) < left + right || !is_aligned(views) || !is_aligned(views + 1) ||
        !is_aligned(views + 2))
        return release(misfit(), views, 3);
    const Record *a = views[0].buf, *b = views[1].buf;
    Record *merged = views[2].buf;
    Py_BEGIN_ALLOW_THREADS
    for (Py_ssize_t i = 0, j = 0; i < left || j < right;)
        *merged++ = j == right || (i < left && a[i].order < b[j].order) ? a[i++] : b[j++];
    Py_END_ALLOW_THREADS
    return release(PyLong_FromSsize_t(left + right), views, 3);
}

static PyObject *tally(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer view;
    if (!PyArg_ParseTuple(args, "y*", &view)) return NULL;
    if (!is_aligned(&view)) return release(misfit(), &view, 1);
    const Record *records = view.buf;
    Py_ssize_t count = room(&view), fetches = 0, writes = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        fetches += records[i].kind == FETCH;
        writes += records[i].kind == STORE;
    }
    return release(Py_BuildValue("nnn", fetches, count - fetches - writes, writes), &view, 1);
}

static PyMethodDef functions[] = {
    {"parse", parse, METH_VARARGS, NULL},
    {"reference", reference, METH_VARARGS, NULL},
    {"merge", merge, METH_VARARGS, NULL},
    {"tally", tally, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "_engine", .m_methods = functions,
};

PyMODINIT_FUNC PyInit__engine(void) {
    fill_digit_pairs();
    return PyModuleDef_Init(&definition);
}
