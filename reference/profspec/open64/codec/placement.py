"""Laying a file out as the runtimes do: every header field that says where something lies.

A WHIRL file has its tables first, then the PU headers and the names. A CG file has its tables last.
Any other layout would be valid too (O64-FREE-LAYOUT), so a port need not follow this one. That is
why both engines share it, and why it may work on arrays over all the PUs.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from profspec.documents import refuse
from profspec.open64 import MAGIC, Family
from profspec.open64.variants import ALIGNMENT, MARKERS, Variant

Integers = NDArray[np.integer[Any]]
Records = NDArray[Any]
"""A structured array with one of the schema's layouts."""

DATA_FIELDS = {
    "whirl": {"checksum": "checksum", "num_nodes": "size", "address": "address"},
    "cg": {"checksum": "checksum", "instr_exec_count": "instr_exec_count"},
}
"""The fields of a PU header that are data and not layout, each with its key in a document."""
# What the runtimes write in the fields that their family does not use.
_PLACEHOLDERS = {
    "whirl": {"ofs_edges": 222, "ofs_values_nokey": 444, "ofs_strides": 555},
    "cg": {"num_nodes": 54321, "ofs_icalls": 333},
}


class Headers(NamedTuple):
    """All of a file but its tables."""

    header: Records
    """An array of no dimensions."""
    units: Records
    """The PU headers. Garbage and the `DATA_FIELDS` are zero."""
    strings: bytes
    file_size: int


def place(
    variant: Variant,
    family: Family,
    phase: int,
    names: Sequence[bytes],
    counts: Mapping[str, Integers],
) -> Headers:
    """`counts` has, for each of `variant.kinds(family)`, how many records each PU owns."""
    header = np.zeros((), variant.layouts.dtype("header"))
    units = np.zeros(len(names), variant.layouts.dtype("pu_header"))
    for name, value in (_PLACEHOLDERS[family] | MARKERS | {"handle": 11111}).items():
        if name in variant.pu_header.fields:
            units[name] = value
    units["ofs_name"] = starts(np.array([len(name) + 1 for name in names], np.int64))
    strings = b"\0".join([*names, b""])

    sizes = np.zeros(len(names), np.int64)
    for table in variant.kinds(family).values():
        if family == "whirl" and table.record != "switch_length":
            sizes += -sizes % ALIGNMENT
        units[table.offset_field] = sizes
        if not table.lengths:
            units[table.count_field] = counts[table.name]
        sizes += counts[table.name] * table.record_size
    total = header.nbytes + units.nbytes + len(strings) + int(sizes.sum())
    if total >= 2**32 - 2:
        message = f"the file would take {total} bytes, but its offsets have 32 bits"
        raise refuse("$", message, "O64-WRITE-RANGE")

    if family == "whirl":
        units["ofs_data"] = starts(sizes)
        header["ofs_profile"], header["ofs_pus"] = header.nbytes, header.nbytes + sizes.sum()
    else:
        header["ofs_pus"] = header.nbytes
        total += _place_cg_tables(variant, units, total - sizes.sum() + starts(sizes))
    header["ident"][: len(MAGIC[family])] = list(MAGIC[family])
    header["ofs_strings"], header["len_strings"] = header["ofs_pus"] + units.nbytes, len(strings)
    header["len_pu_header"], header["num_pus"] = units.itemsize, len(units)
    header["version"], header["phase"] = 2, phase
    return Headers(header, units, strings, total)


def starts(sizes: Integers) -> Integers:
    """Where each item starts, if they lie end to end from 0."""
    return np.cumsum(sizes) - sizes


def _place_cg_tables(variant: Variant, units: Records, firsts: Integers) -> int:
    """Make the tables' offsets count from the file's start. Returns the bytes that this adds."""
    gap = 0
    if "num_caches" in variant.pu_header.fields:
        count, offset = MARKERS.values()
        # If a Loongson PU had 444 cache records at offset 666, it would pass for KEY's. Moving
        # the tables by one byte prevents that (O64-WRITE-MARKERS).
        gap = int(np.any((units["num_caches"] == count) & (units["ofs_caches"] + firsts == offset)))
    for table in variant.tables("cg"):
        units[table.offset_field] = units[table.offset_field] + firsts + gap
    # The CG runtime points most of the WHIRL tables, which it lacks, at its edge table.
    for name, table in variant.kinds("whirl").items():
        if name not in ("value", "value_fp_bin", "icall"):
            units[table.offset_field] = units["ofs_edges"]
    return gap + 1  # The last byte (O64-CG-END).
