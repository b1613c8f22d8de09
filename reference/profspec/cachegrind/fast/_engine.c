/* What Python calls of the loops in loops/. _engine.pyi describes each function.
 *
 * Python owns every buffer. A function checks that they fit, then lets other threads run. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "loops/records.h"

#include "loops/caches.h"
#include "loops/instructions.h"
#include "loops/packed.h"
#include "loops/text.h"

#define ROOM(view, type) ((view)->len / (Py_ssize_t)sizeof(type))

static int are_aligned(const Py_buffer *views, int count) {
    while (count--)
        if (views[count].len && (uintptr_t)views[count].buf % sizeof(uint64_t)) return 0;
    return 1;
}

static int is_power_of_two(Py_ssize_t number) { return number > 0 && !(number & (number - 1)); }

static PyObject *misfit(void) {
    PyErr_SetString(PyExc_ValueError, "the buffers do not fit the arguments");
    return NULL;
}

static PyObject *release(PyObject *result, Py_buffer *views, int count) {
    while (count--) PyBuffer_Release(&views[count]);
    return result;
}

/* Points the batch at its two runs, if they can hold what it says that they do. */
static int place_batch(Batch *batch, const Py_buffer *runs, Py_ssize_t line_size) {
    batch->fetches = runs[0].buf;
    batch->data = runs[1].buf;
    batch->capacity = Py_MIN(ROOM(runs, Record), ROOM(runs + 1, Record));
    batch->line_size = (uint64_t)line_size;
    return are_aligned(runs, 2) && 0 <= batch->num_kept && batch->num_kept <= batch->num_fetches &&
           0 <= batch->num_data && batch->num_fetches <= batch->capacity - batch->num_data;
}

static PyObject *parse(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[3], *text = views, *runs = views + 1;
    Py_ssize_t start, stop, line_size, num_lines;
    Batch batch = {0};
    Syntax syntax;
    if (!PyArg_ParseTuple(args, "iiy*nnnw*w*nnn", &syntax.format, &syntax.is_ordinary_so_far, text,
                          &start, &stop, &line_size, runs, runs + 1, &batch.num_fetches,
                          &batch.num_kept, &batch.num_data))
        return NULL;
    if (syntax.format < LACKEY || syntax.format > XDIN || start < 0 || start > stop ||
        stop > text->len || !place_batch(&batch, runs, line_size))
        return release(misfit(), views, 3);
    Bytes base = text->buf, p = base + start, end = base + stop;
    Py_BEGIN_ALLOW_THREADS
    while (end > p && !is_line_end(end[-1])) end--;
    p = parse_lines(syntax, p, end, &batch, &num_lines);
    Py_END_ALLOW_THREADS
    return release(Py_BuildValue("nnnnn", (Py_ssize_t)(p - base), num_lines, batch.num_fetches,
                                 batch.num_kept, batch.num_data),
                   views, 3);
}

static Numbers numbers_in(const Py_buffer *view) {
    return (Numbers){view->buf, (Bytes)view->buf + view->len, 0};
}

static PyObject *unpack(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[6], *fetches = views, *data = views + 2, *runs = views + 4;
    Py_ssize_t line_size;
    if (!PyArg_ParseTuple(args, "y*y*y*y*nw*w*", fetches, fetches + 1, data, data + 1, &line_size,
                          runs, runs + 1))
        return NULL;
    Batch batch = {.num_fetches = fetches->len, .num_data = data->len / DATA_HEAD};
    if (!place_batch(&batch, runs, line_size)) return release(misfit(), views, 6);
    int is_valid;
    Py_BEGIN_ALLOW_THREADS
    is_valid = unpack_fetches(fetches->buf, batch.num_fetches, numbers_in(fetches + 1), &batch) &&
               unpack_data(data->buf, batch.num_data, numbers_in(data + 1), &batch);
    Py_END_ALLOW_THREADS
    return release(is_valid ? PyLong_FromSsize_t(batch.num_kept) : Py_NewRef(Py_None), views, 6);
}

static PyObject *reference(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[4] = {0}, *ways = views, *records = views + 1, *kept = views + 2;
    Py_buffer *at_depth = views + 3;
    Py_ssize_t assoc, count;
    int line_bits, clip;
    if (!PyArg_ParseTuple(args, "w*niiy*w*|w*", ways, &assoc, &line_bits, &clip, records, kept,
                          at_depth))
        return NULL;
    Py_ssize_t sets = assoc > 0 ? ROOM(ways, uint64_t) / assoc : 0;
    count = ROOM(records, Record);
    if (!is_power_of_two(sets) || line_bits < 1 || line_bits > 31 || clip < 1 ||
        ROOM(kept, Record) < count || (at_depth->obj && ROOM(at_depth, uint64_t) <= assoc) ||
        !are_aligned(views, 4))
        return release(misfit(), views, 4);
    Cache cache = {ways->buf, (uint64_t)sets - 1, (size_t)assoc, line_bits, (unsigned)clip};
    Result result;
    Py_BEGIN_ALLOW_THREADS
    result = filter(cache, records->buf, count, kept->buf, at_depth->buf);
    Py_END_ALLOW_THREADS
    return release(Py_BuildValue("nnnn", result.num_stores, result.num_kept, result.fetches_kept,
                                 result.stores_kept),
                   views, 4);
}

static PyObject *merge(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[3];
    if (!PyArg_ParseTuple(args, "y*y*w*", views, views + 1, views + 2)) return NULL;
    Py_ssize_t left = ROOM(views, Record), right = ROOM(views + 1, Record);
    if (ROOM(views + 2, Record) < left + right || !are_aligned(views, 3))
        return release(misfit(), views, 3);
    const Record *a = views[0].buf, *b = views[1].buf;
    Record *merged = views[2].buf;
    Py_BEGIN_ALLOW_THREADS
    for (Py_ssize_t i = 0, j = 0; i < left || j < right;)
        *merged++ = j == right || (i < left && a[i].order <= b[j].order) ? a[i++] : b[j++];
    Py_END_ALLOW_THREADS
    return release(PyLong_FromSsize_t(left + right), views, 3);
}

static PyObject *number(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[5], *index = views, *addresses = views + 1, *counts = views + 2;
    Py_buffer *fetches = views + 3, *owners = views + 4;
    unsigned count, line_size;
    if (!PyArg_ParseTuple(args, "w*w*w*Iw*w*I", index, addresses, counts, &count, fetches, owners,
                          &line_size))
        return NULL;
    Py_ssize_t places = ROOM(index, uint32_t), num_fetches = ROOM(fetches, Record);
    Py_ssize_t rows = Py_MIN(ROOM(addresses, uint64_t), ROOM(counts, uint64_t[NUM_COLUMNS]));
    if (!is_power_of_two(places) || ROOM(owners, uint32_t) <= num_fetches ||
        count >= Py_MIN(places, rows) - num_fetches || !are_aligned(views, 5))
        return release(misfit(), views, 5);
    Numbering numbering = {index->buf, (uint64_t)places - 1, addresses->buf, count};
    Batch batch = {.fetches = fetches->buf, .line_size = line_size};
    Py_BEGIN_ALLOW_THREADS
    count_fetches(&numbering, &batch, num_fetches, owners->buf, counts->buf);
    Py_END_ALLOW_THREADS
    return release(Py_BuildValue("In", (unsigned)numbering.count, batch.num_kept), views, 5);
}

static PyObject *charge(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer views[3], *counts = views, *owners = views + 1, *records = views + 2;
    int level, fits;
    if (!PyArg_ParseTuple(args, "w*y*y*i", counts, owners, records, &level)) return NULL;
    if (level < 0 || level > 2 || !are_aligned(views, 3)) return release(misfit(), views, 3);
    Py_BEGIN_ALLOW_THREADS
    fits = charge_each(records->buf, ROOM(records, Record), owners->buf, ROOM(owners, uint32_t),
                       counts->buf, ROOM(counts, uint64_t[NUM_COLUMNS]), level);
    Py_END_ALLOW_THREADS
    return release(fits ? Py_NewRef(Py_None) : misfit(), views, 3);
}

static PyMethodDef functions[] = {
    {"parse", parse, METH_VARARGS, NULL},
    {"unpack", unpack, METH_VARARGS, NULL},
    {"reference", reference, METH_VARARGS, NULL},
    {"merge", merge, METH_VARARGS, NULL},
    {"number", number, METH_VARARGS, NULL},
    {"charge", charge, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "_engine", .m_methods = functions,
};

PyMODINIT_FUNC PyInit__engine(void) {
    fill_digit_pairs();
    return PyModuleDef_Init(&definition);
}
