/* From text to records. The text ends in a line end, which stops every scan.
 *
 * The parser takes only ordinary valid lines, and stops at any other, which Python then
 * reads. So each format's grammar, with all of its errors, is stated once. */

enum { LACKEY, DIN, XDIN };
enum { LONGEST_LINE_TAKEN = 4096, NOT_HEX = 16 };

typedef struct {
    int format, is_ordinary_so_far;
} Syntax;

static inline int is_blank(unsigned char c) { return c == ' ' || c == '\t'; }
static inline int is_line_end(unsigned char c) { return c == '\n' || c == '\r'; }

static inline Bytes skip_blanks(Bytes p) {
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
static inline uint64_t two_digits(Bytes p) { return (uint64_t)digit_pairs[p[0] | p[1] << 8]; }

/* Blanks, an optional 0x and 1 to 16 digits. Like all the scanners, returns its end or NULL. */
static inline Bytes hex_field(Bytes p, uint64_t *value) {
    if (!is_blank(*p)) return NULL;
    p = skip_blanks(p);
    if (p[0] == '0' && (p[1] | 32) == 'x') p += 2;
    Bytes start = p;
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

static inline Bytes usual_lackey_line(Bytes p, Record *record) {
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
static Bytes any_record(Syntax syntax, Bytes start, Record *record) {
    uint64_t address, size = 0;
    unsigned kind = KINDS[syntax.format][*start];
    Bytes p = kind ? hex_field(start + 1, &address) : NULL;
    if (!p) return NULL;
    if (syntax.format == LACKEY) {
        Bytes first = skip_blanks(start + 1);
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
static Bytes any_line(Syntax syntax, Bytes start, Bytes end, Record *record) {
    Bytes p = skip_blanks(start);
    uint64_t unused;
    if (syntax.format == LACKEY && start[0] == 'S' && start[1] == 'B')
        p = hex_field(start + 2, &unused);
    else if (!is_line_end(*p))
        p = any_record(syntax, p, record);
    if (!p || !is_line_end(*p) || p - start > LONGEST_LINE_TAKEN) return NULL;
    return p + (p[0] == '\r' && p + 1 < end && p[1] == '\n' ? 2 : 1);
}

/* The hot loop. It is kept apart, and works on a copy, so that all it needs stays in registers. */
Py_NO_INLINE static Bytes usual_lackey_lines(Bytes p, Bytes end, Batch *batch, Py_ssize_t *num_lines) {
    Batch copy = *batch;
    Py_ssize_t most = Py_MIN(room_left(batch), (end - p) / LONGEST_USUAL_LINE), count = 0;
    Record record;
    for (Bytes next; count < most && (next = usual_lackey_line(p, &record)); p = next, count++)
        add(&copy, record);
    *num_lines += count;
    *batch = copy;
    return p;
}

static Bytes parse_lines(Syntax syntax, Bytes p, Bytes end, Batch *batch, Py_ssize_t *num_lines) {
    for (*num_lines = 0;; ++*num_lines) {
        if (syntax.format == LACKEY) p = usual_lackey_lines(p, end, batch, num_lines);
        Record record = {0};
        Bytes next = p < end && room_left(batch) ? any_line(syntax, p, end, &record) : NULL;
        if (!next) return p;
        if (record.size) add(batch, record);
        p = next;
    }
}
