/* For each node that the program registers, prints a line of JSON: what the runtime's lookupIPE
 * answers for each entry, and the memory that holds the node.  Every field is read through the
 * installed Rts.h.  Link with -optl-Wl,--wrap=registerInfoProvList. */
#include "Rts.h"
#include <stdio.h>
#include <string.h>

extern char __executable_start;
static IpeBufferListNode *nodes[1000];
static int count;

void __real_registerInfoProvList(IpeBufferListNode *node);
void __wrap_registerInfoProvList(IpeBufferListNode *node)
{
    __real_registerInfoProvList(nodes[count++] = node);
}

static void text(const char *key, const char *s)
{
    printf(",\"%s\":\"", key);
    for (; *s; s++) printf(*s == '"' || *s == '\\' ? "\\%c" : (unsigned char)*s < ' ' ? "\\u%04x" : "%c", *s);
    putchar('"');
}

static void range(const char *before, const void *at, size_t size)
{
    printf("%s{\"addr\":%zu,\"hex\":\"", before, (size_t)at);
    for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)at)[i]);
    printf("\"}");
}

#if __GLASGOW_HASKELL__ >= 910
static InfoProvEnt look_up(IpeBufferListNode *node, StgWord i)
{
    InfoProvEnt found;
    if (!lookupIPE(node->tables[i], &found)) abort();
    printf("\"closure_type\":%u", found.prov.closure_desc);
    text("unit", found.prov.unit_id);
    return found;
}

static void ranges(IpeBufferListNode *node)
{
    range("", node, sizeof *node);
    range(",", node->tables, node->count * sizeof *node->tables);
    range(",", node->entries, node->entries_size);
    range(",", node->string_table, node->string_table_size);
}
#else
static InfoProvEnt look_up(IpeBufferListNode *node, StgWord i)
{
    InfoProvEnt found = *lookupIPE(node->entries[i].info);
    printf("\"closure_type\":%s,\"unit\":\"\"", found.prov.closure_desc);
    return found;
}

static void ranges(IpeBufferListNode *node)
{
    range("", node, sizeof *node + node->count * sizeof *node->entries);
    for (IpeBufferEntry *e = node->entries; e < node->entries + node->count; e++)
        for (StringIdx *at = &e->table_name; at <= &e->src_span; at++)
            range(",", node->string_table + *at, strlen(node->string_table + *at) + 1);
}
#endif

void ipe_probe(void)
{
    for (IpeBufferListNode **node = nodes; *node; node++) {
        printf("{\"base\":%zu,\"start\":%zu,\"entries\":[", (size_t)&__executable_start, (size_t)*node);
        for (StgWord i = 0; i < (*node)->count; i++) {
            printf(i ? ",{" : "{");
            InfoProvEnt e = look_up(*node, i);
            text("table_name", e.prov.table_name); text("type", e.prov.ty_desc);
            text("label", e.prov.label); text("module", e.prov.module);
            text("file", e.prov.src_file); text("span", e.prov.src_span);
            printf(",\"info\":%zu}", (size_t)e.info);
        }
        printf("],\"next\":%zu,\"ranges\":[", (size_t)(*node)->next);
        ranges(*node);
        puts("]}");
    }
}
