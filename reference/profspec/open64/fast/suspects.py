"""Finding, with numpy, the few PUs and records of a file that the plain checks need to see.

Nothing here decides what is wrong, or words a finding. Each test may suspect too much, which only
costs time, but must suspect everything that could change the findings.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from profspec.errors import Finding
from profspec.open64.arrays import FeedbackArrays, Integers, Records, starts
from profspec.open64.codec.check_layout import check_names, check_tables
from profspec.open64.codec.check_records import check_records
from profspec.open64.document import SLOTS
from profspec.open64.fast.sums import frequency_columns
from profspec.open64.frequency import TYPE_NAMES
from profspec.open64.variants import Table

Mask = NDArray[np.bool_]


def check_suspects(arrays: FeedbackArrays) -> Iterator[Finding]:
    """What the plain checks would find in all the PUs."""
    yield from check_names(arrays.file, np.flatnonzero(_has_odd_name(arrays)).tolist())
    yield from check_suspect_tables(arrays)
    for name, table in arrays.kinds.items():
        if (rows := np.flatnonzero(_is_odd_record(table, arrays.table(name)))).size:
            yield from check_records(arrays.file, table, partial(arrays.locate, name, rows))


def check_suspect_tables(arrays: FeedbackArrays) -> Iterator[Finding]:
    """Check where the tables lie, and leave in `arrays` only those that are safe to read."""
    units = np.flatnonzero(_has_odd_table(arrays))
    yield from check_tables(arrays.file, units.tolist())
    for name, sizes in arrays.sizes.items():
        sizes[units] = 0
        for region in arrays.file.regions[name]:
            sizes[region.unit] = region.count


def _has_odd_name(arrays: FeedbackArrays) -> Mask:
    """For each PU, whether its name has no terminator or shares bytes with another."""
    strings, indices = arrays.file.strings(), arrays.units["ofs_name"].astype(np.int64)
    is_odd: Mask = indices > strings.rfind(0)
    units = np.flatnonzero(~is_odd)
    units = units[np.argsort(indices[units], kind="stable")]
    # A name runs into the next unless the least byte between their starts is 0.
    least = np.minimum.reduceat(np.frombuffer(strings, np.uint8), indices[units])
    runs_on = (least[:-1] != 0) | (np.diff(indices[units]) == 0)
    is_odd[units[:-1][runs_on]] = is_odd[units[1:][runs_on]] = True
    return is_odd


def _has_odd_table(arrays: FeedbackArrays) -> Mask:
    """For each PU, whether a table of it is out of place. It also sizes the switch tables."""
    file, size = arrays.file, len(arrays.data)
    is_odd = np.zeros(file.num_units, bool)
    if file.family == "cg":
        is_odd |= (arrays.units["num_strides"] > 0) & (arrays.bases != 0)
    # The start, end and PU of every region, and whether it is a switch table. The regions that the
    # file header locates have no PU.
    regions: list[Any] = [([r.start], [r.end], [-1], [False]) for r in file.safe_regions()]
    for table in sorted(arrays.kinds.values(), key=lambda table: table.lengths is not None):
        sizes = arrays.sizes[table.name]
        if table.lengths:
            counts = arrays.sizes[table.lengths.name]
            if counts.sum() * table.lengths.record_size > size:
                return np.ones_like(is_odd)  # The lengths overlap too much to gather them.
            lengths, owners = arrays.gather(table.lengths.name)["num_targets"], counts > 0
            firsts, field = starts(counts[owners]), table.lengths.fields["num_targets"]
            is_odd[owners] |= np.logical_or.reduceat(field.refuses(lengths), firsts)
            sizes[owners] = np.add.reduceat(lengths, firsts, dtype=np.int64)
        units = np.flatnonzero(sizes > 0)
        firsts = arrays.starts[table.name][units]
        ends = firsts + sizes[units] * table.record_size
        # A table that ends with the file is suspect too, as a CG file should have one more byte.
        is_odd[units[ends >= size]] = True
        if not (fits := ends <= size).all():
            sizes[units[~fits]] = 0
            firsts, ends, units = firsts[fits], ends[fits], units[fits]
        regions.append((firsts, ends, units, np.full(units.size, bool(table.lengths))))
    firsts, ends, units, is_switch = map(np.concatenate, zip(*regions, strict=True))
    order = np.argsort(firsts, kind="stable")
    if (firsts[order[1:]] >= ends[order[:-1]]).all():
        return is_odd
    crowded = units[order[_is_crowded(firsts[order], ends[order], is_switch[order])]]
    is_odd[crowded[crowded >= 0]] = True
    return is_odd


def _is_crowded(firsts: Integers, ends: Integers, is_switch: Mask) -> Mask:
    """Of regions in order of their starts, those that overlap, and the one before each culprit.

    One damaged count can run over most of a file. `blame` spares the victims of a region that has
    two or more, so all but the first two are left out. Switch tables are checked in a later round,
    and do not count towards the two.
    """
    ended = np.sort(ends).searchsorted(firsts, "right")
    overlaps = firsts.searchsorted(ends) - ended - 1
    is_culprit = (overlaps > 1) | ((overlaps == 1) & (ended == np.arange(firsts.size)))
    rank = np.cumsum(~is_switch)
    is_early = rank - np.maximum.accumulate(rank * is_culprit) <= 2
    is_crowded: Mask = ((overlaps > 0) & is_early) | np.roll(is_culprit, -1)
    return is_crowded


def _is_odd_record(table: Table, records: Records) -> Mask:
    is_odd = np.zeros(len(records), bool)
    for column in frequency_columns(records):
        is_odd |= _is_odd_frequency(column)
    if table.name == "value":
        is_used = np.arange(SLOTS) < records["num_used"][:, None]
        is_odd |= (_is_odd_frequency(records["freqs"]) & is_used).any(axis=1)
        is_odd |= table.fields["num_used"].refuses(records["num_used"])
    return is_odd


def _is_odd_frequency(frequencies: Records) -> Mask:
    types = frequencies["type"]
    is_odd: Mask = (types < min(TYPE_NAMES)) | (types > max(TYPE_NAMES))
    if "value" in (frequencies.dtype.names or ()):
        is_odd |= (types >= 0) & ~((frequencies["value"] >= 0) & (frequencies["value"] < np.inf))
    return is_odd
