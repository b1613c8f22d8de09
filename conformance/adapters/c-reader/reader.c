/* A reader of part of the Open64 feedback format, written from the specification alone.
 *
 *     reader VARIANT FILE
 *
 * It prints the file's document, or names the broken rule and exits with status 65.
 * README.md says how to check it.
 */
#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REJECTED = 65, HEADER_SIZE = 48, FREQ_SIZE = 8, CALL_SIZE = 24, TOP_SIZE = 216, SLOTS = 10 };

/* Where the fields of a PU header that move between variants are. */
static const struct layout {
    const char *name;
    unsigned size, icalls, edges, exec_count;
} layouts[] = {
    {"key", 152, 104, 116, 128},
    {"loongson", 152, 104, 116, 128},
    {"nokey", 128, 88, 100, 112},
};

static const struct layout *layout;
static bool is_big_endian;
static unsigned char *file;
static uint64_t file_size;
static bool *in_region, *in_name;

static void require(bool condition, const char *rule) {
    if (!condition) {
        fprintf(stderr, "invalid feedback file [%s]\n", rule);
        exit(REJECTED);
    }
}

static void *or_die(void *pointer, const char *what) {
    if (!pointer) {
        perror(what);
        exit(2);
    }
    return pointer;
}

static uint64_t number(uint64_t at, unsigned size) {
    uint64_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value = value << 8 | file[at + (is_big_endian ? i : size - 1 - i)];
    return value;
}

static uint64_t u4(uint64_t at) { return number(at, 4); }
static uint64_t u8(uint64_t at) { return number(at, 8); }
static int64_t s4(uint64_t at) { return (int64_t)(u4(at) ^ 0x80000000) - 0x80000000; }

static void occupy(bool *taken, uint64_t at, uint64_t size, const char *rule) {
    for (uint64_t i = 0; i < size; i++) {
        require(!taken[at + i], rule);
        taken[at + i] = true;
    }
}

/* Dividing, where the size could be multiplied, keeps any count from wrapping. */
static void region(uint64_t at, uint64_t count, uint64_t each, const char *bounds_rule) {
    if (count == 0)
        return;
    require(at <= file_size && count <= (file_size - at) / each, bounds_rule);
    occupy(in_region, at, count * each, "O64-OVERLAP");
}

static void print_frequency(uint64_t at) {
    static const char *const types[] = {"error", "uninit", "unknown", "guess", "exact"};
    int64_t type = s4(at);
    require(type >= -3 && type <= 1, "O64-FREQ-TYPE");
    uint32_t bits = (uint32_t)u4(at + 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    printf("{\"type\":\"%s\",\"value\":", types[type + 3]);
    if (isfinite(value))
        printf("%.17g}", value);
    else
        printf("\"%s\"}", isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
}

/* A table whose records begin with frequencies. `field` is its offset, and its count follows. */
static void print_table(const char *name, uint64_t base, uint64_t field, const char *const *keys) {
    unsigned width = 0;
    while (keys[width])
        width++;
    bool is_call = strcmp(name, "call") == 0;
    uint64_t at = base + u4(field), count = u4(field + 4);
    uint64_t size = is_call ? CALL_SIZE : width * FREQ_SIZE;
    region(at, count, size, "O64-TABLE-BOUNDS");
    printf("\"%s\":[", name);
    for (uint64_t i = 0; i < count; i++, at += size) {
        printf(i ? ",{" : "{");
        for (unsigned k = 0; k < width; k++) {
            printf("%s\"%s\":", k ? "," : "", keys[k]);
            print_frequency(at + k * FREQ_SIZE);
        }
        if (is_call)
            printf(",\"in_out_same\":%s", u4(at + 16) ? "true" : "false");
        printf("}");
    }
    printf("]");
}

static void print_switches(const char *name, uint64_t base, uint64_t field) {
    uint64_t at = base + u4(field), lengths = base + u4(field + 4), count = u4(field + 8);
    region(lengths, count, 4, "O64-TABLE-BOUNDS");
    printf(",\"%s\":[", name);
    for (uint64_t i = 0; i < count; i++) {
        int64_t length = s4(lengths + 4 * i);
        require(length >= 1, "O64-SWITCH-LENGTH");
        region(at, (uint64_t)length, FREQ_SIZE, "O64-TABLE-BOUNDS");
        printf("%s{\"targets\":[", i ? "," : "");
        for (int64_t k = 0; k < length; k++, at += FREQ_SIZE) {
            printf("%s", k ? "," : "");
            print_frequency(at);
        }
        printf("]}");
    }
    printf("]");
}

static void print_icalls(uint64_t base, uint64_t field) {
    static const char *const scalars[] = {"address",        "exec_counter", "clear_counter",
                                          "sample_counter", "stride_steps", "zero_std_counter"};
    uint64_t at = base + u4(field), count = u4(field + 4);
    region(at, count, TOP_SIZE, "O64-TABLE-BOUNDS");
    printf(",\"icall\":[");
    for (uint64_t i = 0; i < count; i++, at += TOP_SIZE) {
        printf("%s{\"id\":%" PRIu64 ",\"flag\":%" PRId64, i ? "," : "", u4(at), s4(at + 4));
        for (unsigned k = 0; k < 6; k++)
            printf(",\"%s\":%" PRIu64, scalars[k], u8(at + 8 + 8 * k));
        for (unsigned k = 0; k < 2 * SLOTS; k++) {
            const char *before = k == 0 ? ",\"values\":[" : k == SLOTS ? "],\"counters\":[" : ",";
            printf("%s%" PRIu64, before, u8(at + 56 + 8 * k));
        }
        printf("]}");
    }
    printf("]");
}

static void print_name(uint64_t index) {
    uint64_t strings = u4(36), size = u4(40);
    require(index < size, "O64-NAME-BOUNDS");
    const unsigned char *name = file + strings + index, *end = memchr(name, 0, size - index);
    require(end != NULL, "O64-NAME-BOUNDS");
    occupy(in_name, strings + index, (uint64_t)(end - name) + 1, "O64-NAME-OVERLAP");
    /* The hexadecimal form is right for any name, and needs no escapes. */
    printf("\"name\":{\"hex\":\"");
    while (name < end)
        printf("%02x", *name++);
    printf("\"}");
}

#define KEYS(...) (const char *const[]){__VA_ARGS__, NULL}

static void print_unit(uint64_t pu, bool is_cg) {
    uint64_t base = u4(20) + u4(pu + 20);
    printf("{");
    print_name(u4(pu + 16));
    printf(",\"checksum\":%" PRId64, s4(pu));
    if (is_cg) {
        printf(",\"instr_exec_count\":%" PRIu64 ",\"tables\":{", u4(pu + layout->exec_count));
        print_table("edge", base, pu + layout->edges, KEYS("edge"));
    } else {
        printf(",\"size\":%" PRId64 ",\"address\":%" PRIu64 ",\"tables\":{", s4(pu + 4), u8(pu + 8));
        print_table("invoke", base, pu + 24, KEYS("invoke"));
        printf(",");
        print_table("branch", base, pu + 32, KEYS("taken", "not_taken"));
        printf(",");
        print_table("loop", base, pu + 64, KEYS("zero", "positive", "out", "back", "exit", "iterate"));
        printf(",");
        print_table("short_circuit", base, pu + 72, KEYS("left", "right", "neither"));
        printf(",");
        print_table("call", base, pu + 80, KEYS("entry", "exit"));
        print_switches("switch", base, pu + 40);
        print_switches("compgoto", base, pu + 52);
        print_icalls(base, pu + layout->icalls);
    }
    printf("}}");
}

static void print_document(const char *variant) {
    region(0, 1, HEADER_SIZE, "O64-HEADER-SIZE");
    bool is_cg = memcmp(file, "0123456789abcde", 16) == 0;
    require(is_cg || memcmp(file, "\177INS", 5) == 0, "O64-MAGIC");
    require(u4(16) == 2, "O64-VERSION");
    require(u4(28) == layout->size, "O64-PU-HEADER-SIZE");
    require(u4(44) <= 4, "O64-PHASE");
    region(u4(24), u4(32), layout->size, "O64-PU-BOUNDS");
    region(u4(36), u4(40), 1, "O64-STRING-BOUNDS");
    printf("{\"format\":\"open64\",\"variant\":\"%s\",\"family\":\"%s\"", variant,
           is_cg ? "cg" : "whirl");
    printf(",\"phase\":%" PRIu64 ",\"units\":[", u4(44));
    for (uint64_t i = 0; i < u4(32); i++) {
        printf("%s", i ? "," : "");
        print_unit(u4(24) + i * layout->size, is_cg);
    }
    printf("]}\n");
}

static void choose_layout(const char *variant) {
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        size_t length = strlen(layouts[i].name);
        if (strncmp(variant, layouts[i].name, length) != 0)
            continue;
        is_big_endian = strcmp(variant + length, "-be") == 0;
        if (is_big_endian || !variant[length])
            layout = &layouts[i];
    }
}

static void load(const char *path) {
    FILE *source = or_die(fopen(path, "rb"), path);
    for (size_t room = 1 << 16; !feof(source); room *= 2) {
        file = or_die(realloc(file, room), path);
        file_size += fread(file + file_size, 1, room - file_size, source);
        or_die(ferror(source) ? NULL : source, path);
    }
    fclose(source);
    in_region = or_die(calloc(file_size + 1, sizeof(bool)), path);
    in_name = or_die(calloc(file_size + 1, sizeof(bool)), path);
}

int main(int argc, char **argv) {
    if (argc == 3)
        choose_layout(argv[1]);
    if (!layout) {
        fprintf(stderr, "usage: reader key|nokey|loongson[-be] FILE\n");
        return 2;
    }
    load(argv[2]);
    print_document(argv[1]);
    return 0;
}
