/* A reader to copy: it prints the invoke and branch tables of a little-endian KEY feedback file.
 *
 * It is a one-shot command: the file comes on standard input, and its document goes to standard
 * output. It passes the core level. For the standard level, add the checks with `require`. */
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_REJECTED = 65, PU_HEADER_SIZE = 152, FREQUENCY_SIZE = 8 };
/* Where fields lie in the file header, and in a PU header. */
enum { VERSION = 16, OFS_PROFILE = 20, OFS_PUS = 24, NUM_PUS = 32, OFS_STRINGS = 36, PHASE = 44 };
enum { CHECKSUM = 0, NUM_NODES = 4, ADDRESS = 8, OFS_NAME = 16, OFS_DATA = 20, EXEC_COUNT = 128 };

/* `field` is where a PU header holds the table's offset. The number of records follows it. */
static const struct table {
    const char *name;
    int field;
    const char *keys[7]; /* one for each frequency of a record, then NULL */
} TABLES[] = {
    {"invoke", 24, {"invoke"}},
    {"branch", 32, {"taken", "not_taken"}},
};

static unsigned char *file;
static size_t file_size;

static void require(bool condition, const char *message) {
    if (condition) return;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_REJECTED);
}

/* Offsets have 64 bits, so that a sum of the file's 32-bit ones cannot wrap. */
static uint64_t number(uint64_t at, int size) {
    require(at + size <= file_size, "the file ends too soon");
    uint64_t value = 0;
    while (size--) value = value << 8 | file[at + size];
    return value;
}
static uint64_t u32(uint64_t at) { return number(at, 4); }
static int32_t i32(uint64_t at) { return (int32_t)number(at, 4); }

static void print_frequency(uint64_t at) {
    static const char *const TYPES[] = {"error", "uninit", "unknown", "guess", "exact"};
    int32_t type = i32(at);
    require(-3 <= type && type <= 1, "O64-FREQ-TYPE: a frequency of no known type");
    union { uint32_t bits; float value; } stored = {u32(at + 4)};
    printf("{\"type\": \"%s\", \"value\": ", TYPES[type + 3]);
    /* JSON has no NaN or Infinity, so documents hold them as strings. */
    if (isnan(stored.value)) printf("\"NaN\"}");
    else if (isinf(stored.value)) printf("\"%sInfinity\"}", stored.value < 0 ? "-" : "");
    else printf("%.9g}", stored.value);
}

static void print_table(const struct table *table, uint64_t header) {
    uint64_t at = u32(OFS_PROFILE) + u32(header + OFS_DATA) + u32(header + table->field);
    printf("\"%s\": [", table->name);
    for (uint64_t record = 0; record < u32(header + table->field + 4); record++) {
        printf(record ? ", {" : "{");
        for (int key = 0; table->keys[key]; key++, at += FREQUENCY_SIZE) {
            printf("%s\"%s\": ", key ? ", " : "", table->keys[key]);
            print_frequency(at);
        }
        printf("}");
    }
    printf("]");
}

static void print_unit(uint64_t header, bool is_cg) {
    /* Any name may be given in hexadecimal, which needs no escapes and no test for UTF-8. */
    printf("{\"name\": {\"hex\": \"");
    for (uint64_t at = u32(OFS_STRINGS) + u32(header + OFS_NAME); number(at, 1); at++)
        printf("%02x", file[at]);
    printf("\"}, \"checksum\": %" PRId32 ", ", i32(header + CHECKSUM));
    if (is_cg) {
        printf("\"instr_exec_count\": %" PRIu64 ", \"tables\": {}}", u32(header + EXEC_COUNT));
        return;
    }
    printf("\"size\": %" PRId32 ", ", i32(header + NUM_NODES));
    printf("\"address\": \"0x%" PRIx64 "\", \"tables\": {", number(header + ADDRESS, 8));
    for (size_t table = 0; table < sizeof TABLES / sizeof *TABLES; table++) {
        if (table) printf(", ");
        print_table(&TABLES[table], header);
    }
    printf("}}");
}

int main(void) {
    for (size_t room = BUFSIZ; !feof(stdin); room *= 2) {
        if (ferror(stdin) || !(file = realloc(file, room))) return EXIT_FAILURE;
        file_size += fread(file + file_size, 1, room - file_size, stdin);
    }
    require(u32(VERSION) == 2, "O64-VERSION: the version is not 2");
    bool is_cg = memcmp(file, "0123456789abcde", 16) == 0;
    printf("{\"format\": \"open64\", \"variant\": \"key\", ");
    printf("\"family\": \"%s\", \"phase\": %" PRId32, is_cg ? "cg" : "whirl", i32(PHASE));
    printf(", \"units\": [");
    for (uint64_t unit = 0; unit < u32(NUM_PUS); unit++) {
        printf(unit ? ",\n" : "\n");
        print_unit(u32(OFS_PUS) + unit * PU_HEADER_SIZE, is_cg);
    }
    printf("]}\n");
}
