"""Laying a file out as the runtimes do: every header field that says where something lies."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from profspec.documents import refuse
from profspec.open64.document import Family
from profspec.open64.regions import Integers, Records
from profspec.open64.variants import MAGIC, MARKERS, Variant

ALIGNMENT = 8
_PLACEHOLDERS = {
    "whirl": {
        "handle": 11111,
        **MARKERS,
        "ofs_edges": 222,
        "ofs_values_nokey": 444,
        "ofs_strides": 555,
    },
    "cg": {"handle": 11111, **MARKERS, "num_nodes": 54321, "ofs_icalls": 333},
}
# The CG runtime points the tables that it lacks at its edge table.
_AT_EDGES = (
    *("ofs_invokes", "ofs_branches", "ofs_switches", "ofs_switch_lengths", "ofs_compgotos"),
    *("ofs_compgoto_lengths", "ofs_loops", "ofs_short_circuits", "ofs_calls"),
)
MEANINGFUL = {"whirl": ["checksum", "num_nodes", "address"], "cg": ["checksum", "instr_exec_count"]}
"""The fields of a PU header that are data, and not layout."""


class Placement(NamedTuple):
    header: Records
    """Of no dimensions."""
    units: Records
    """The PU headers. Garbage and the `MEANINGFUL` fields are zero."""
    strings: bytes
    size: int


def place(
    variant: Variant,
    family: Family,
    phase: int,
    names: Sequence[bytes],
    counts: Mapping[str, Integers],
) -> Placement:
    """`counts` has, for each of `variant.kinds(family)`, how many records each PU owns."""
    header = np.zeros((), variant.layouts.dtype("header"))
    units = np.zeros(len(names), variant.layouts.dtype("pu_header"))
    for name, value in _PLACEHOLDERS[family].items():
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
        sizes += counts[table.name] * variant.size_of(table)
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
    return Placement(header, units, strings, total)


def starts(sizes: Integers) -> Integers:
    """Where each item starts, if they lie end to end from 0."""
    return np.cumsum(sizes) - sizes


def _place_cg_tables(variant: Variant, units: Records, firsts: Integers) -> int:
    """Make the tables' offsets count from the file's start. Returns the bytes that this adds."""
    gap = 0
    if "num_caches" in variant.pu_header.fields:
        count, offset = MARKERS.values()
        # One byte of gap, where a PU would otherwise pass for KEY's (O64-WRITE-MARKERS).
        gap = int(np.any((units["num_caches"] == count) & (units["ofs_caches"] + firsts == offset)))
    for table in variant.tables("cg"):
        units[table.offset_field] = units[table.offset_field] + firsts + gap
    for name in _AT_EDGES:
        units[name] = units["ofs_edges"]
    return gap + 1
