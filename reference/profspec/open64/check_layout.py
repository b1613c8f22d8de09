"""The checks that must pass before a table is read: every region in the file, and by itself."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from profspec.errors import Finding
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.check_regions import disjoint, inside
from profspec.open64.identify import check_field, check_signature
from profspec.open64.placement import starts
from profspec.open64.regions import Integers, Regions, Source
from profspec.open64.variants import Table, Variant, family_of
from profspec.rules import RuleId


def check_layout(data: bytes, variant: Variant) -> Generator[Finding, None, FeedbackArrays | None]:
    """Report the faults in the layout. Return the sound regions, if the header can be trusted."""
    fatal = (
        list(check_signature(data))
        or list(check_field(data, variant, "version"))
        or list(check_field(data, variant, "len_pu_header"))
    )
    yield from fatal
    family = family_of(data)
    if fatal or family is None:
        return None
    yield from check_field(data, variant, "phase")

    header = np.frombuffer(data, variant.layouts.dtype("header"), count=1)[0]
    regions = _top_regions(header, variant)
    ends = [end for region in regions.values() for end in region.end.tolist()]
    for name, region in regions.items():
        regions[name] = yield from inside(region, len(data), ends)
    regions = yield from disjoint(regions)
    units = regions["pus"].view(data, variant.layouts.dtype("pu_header"))
    file = FeedbackArrays(data, variant, family, header, units, regions)
    is_whole = (
        len(units) == header["num_pus"] and _total(regions["strings"]) == header["len_strings"]
    )
    if is_whole:
        yield from _check_names(file)
    yield from _check_tables(file)
    if family == "cg":
        yield from _check_stride_base(file)
        yield from _check_end(file)
    return file


def _total(regions: Regions) -> int:
    return int(regions.count.sum())


def _header_field(header: np.void, variant: Variant, name: str) -> Source:
    return Source(f"header.{name}", int(header[name]), variant.header.fields[name].offset)


def _pu_field(file: FeedbackArrays, unit: int, name: str) -> Source:
    layout = file.variant.pu_header
    offset = int(file.header["ofs_pus"]) + unit * layout.size + layout.fields[name].offset
    return Source(f"pus[{unit}].{name}", int(file.units[name][unit]), offset)


def _top_regions(header: np.void, variant: Variant) -> dict[str, Regions]:
    def region(label: str, rule: RuleId, item_size: int, start: Source, count: Source) -> Regions:
        units, starts, counts = np.array([[0], [start.value], [count.value]], np.int64)
        regions = Regions(
            label, rule, item_size, units, starts, counts, lambda _: start, lambda _: [count]
        )
        return regions.only(counts > 0)

    field = partial(_header_field, header, variant)
    # No field gives the header's own place, and no finding blames it.
    start, once = Source("", 0, 0), Source("", 1, 0)
    pus = variant.pu_header.size, field("ofs_pus"), field("num_pus")
    strings = 1, field("ofs_strings"), field("len_strings")
    return {
        "header": region("the file header", "O64-HEADER-SIZE", variant.header.size, start, once),
        "pus": region("the PU header array", "O64-PU-BOUNDS", *pus),
        "strings": region("the string table", "O64-STRING-BOUNDS", *strings),
    }


def _bases(file: FeedbackArrays, units: Integers) -> Integers:
    bases: Integers = file.units["ofs_data"][units].astype(np.int64)
    return bases + int(file.header["ofs_profile"])


def _table_regions(
    file: FeedbackArrays, table: Table, units: Integers, counts: Integers
) -> Regions:
    def placed_by(unit: int) -> Source:
        """Of the three offsets that add up to a table's, the first that leaves the file."""
        own = _pu_field(file, unit, table.offset_field)
        base = _header_field(file.header, file.variant, "ofs_profile")
        terms = base, _pu_field(file, unit, "ofs_data")
        return next((term for term in terms if term.value >= len(file.data)), own)

    return Regions(
        label=f"the {table.name} table of PU {{}}",
        bounds_rule="O64-TABLE-BOUNDS",
        item_size=file.variant.size_of(table),
        unit=units,
        start=_bases(file, units) + file.units[table.offset_field][units],
        count=counts,
        placed_by=placed_by,
        sized_by=lambda unit: [_pu_field(file, unit, table.count_field)],
    )


def _check_tables(file: FeedbackArrays) -> Iterator[Finding]:
    tables = file.kinds.values()
    for table in (table for table in tables if not table.lengths):
        counts = file.units[table.count_field].astype(np.int64)
        units = np.flatnonzero(counts)
        regions = _table_regions(file, table, units, counts[units])
        file.regions[table.name] = yield from inside(regions, len(file.data))
    # The lengths say how large the switch tables are, so they must be sound first.
    file.regions = yield from disjoint(file.regions)
    has_switches = False
    for table in tables:
        if table.lengths:
            regions = yield from _switch_regions(file, table, table.lengths)
            file.regions[table.name] = yield from inside(regions, len(file.data))
            has_switches = has_switches or regions.start.size > 0
    if has_switches:
        file.regions = yield from disjoint(file.regions)


def _switch_regions(
    file: FeedbackArrays, table: Table, lengths_table: Table
) -> Generator[Finding, None, Regions]:
    arrays = file.regions[lengths_table.name]
    lengths = arrays.gather(file.data, file.variant.layouts.dtype("switch_length"))["num_targets"]
    field = file.variant.layouts.types["switch_length"].fields["num_targets"]
    is_wrong = field.refuses(lengths)
    wrong = np.flatnonzero(is_wrong)
    for length, (unit, site, offset) in zip(lengths[wrong], arrays.locate(wrong), strict=True):
        message = f"{table.name} {site} of PU {unit} has length {length}, expected {field.allowed}"
        yield Finding("O64-SWITCH-LENGTH", message, offset)
    firsts = arrays.firsts

    def lengths_of(unit: int) -> Integers:
        index = arrays.unit.searchsorted(unit)
        return lengths[firsts[index] :][: arrays.count[index]].astype(np.int64)

    def excess_count(unit: int) -> list[Source]:
        """The number of sites, if fewer of them would fill the room before the lengths array."""
        header = file.units[unit]
        room = int(header[lengths_table.offset_field]) - int(header[table.offset_field])
        is_excess = room in starts(lengths_of(unit)) * file.variant.size_of(table)
        return arrays.sized_by(unit) if is_excess else []

    def sized_by(unit: int) -> list[Source]:
        """Any length may be the damaged one, unless some are too large for the whole file."""
        own, start = lengths_of(unit), int(arrays.start[arrays.unit.searchsorted(unit)])
        huge = np.flatnonzero(own * file.variant.size_of(table) > len(file.data)).tolist()
        path = f"pus[{unit}].{lengths_table.plural}[{{}}].num_targets"
        return excess_count(unit) + [
            Source(path.format(site), int(own[site]), start + site * arrays.item_size)
            for site in huge or range(own.size)
        ]

    is_sound = ~np.logical_or.reduceat(is_wrong, firsts)
    for unit in arrays.unit[~is_sound].tolist():
        for count in excess_count(unit):
            yield count.blamed("O64-SWITCH-LENGTH", "other bytes are taken for lengths")
    totals = np.add.reduceat(lengths, firsts, dtype=np.int64)
    regions = _table_regions(file, table, arrays.unit, totals)
    label = f"the {table.name} frequency table of PU {{}}"
    return replace(regions, label=label, sized_by=sized_by).only(is_sound)


def _check_names(file: FeedbackArrays) -> Iterator[Finding]:
    strings = file.regions["strings"].view(file.data, np.dtype(np.uint8))
    indices = file.units["ofs_name"].astype(np.int64)
    is_terminated = indices <= strings.tobytes().rfind(0)
    if (indices[~is_terminated] + int(file.header["ofs_strings"]) < len(file.data)).any():
        size = _header_field(file.header, file.variant, "len_strings")
        yield size.blamed("O64-NAME-BOUNDS", "the string table ends before one of its names does")
    for unit in np.flatnonzero(~is_terminated):
        fault = "has no terminator in" if indices[unit] < strings.size else "starts outside"
        message = (
            f"the name of PU {unit}, at index {indices[unit]}, {fault} the string table of "
            f"{strings.size} bytes"
        )
        yield Finding("O64-NAME-BOUNDS", message, _pu_field(file, int(unit), "ofs_name").offset)

    units = np.flatnonzero(is_terminated)
    units = units[np.argsort(indices[units], kind="stable")]
    ordered = indices[units]
    # A name runs into the next unless a zero byte lies between their starts.
    least_byte = np.minimum.reduceat(strings, ordered)
    for before in np.flatnonzero((ordered[1:] == ordered[:-1]) | (least_byte[:-1] != 0)):
        first, second = units[before : before + 2]
        message = (
            f"the name of PU {second}, at index {indices[second]}, shares bytes with that of "
            f"PU {first}, at index {indices[first]}; each name must have its own"
        )
        yield Finding("O64-NAME-OVERLAP", message, _pu_field(file, int(second), "ofs_name").offset)


def _check_stride_base(file: FeedbackArrays) -> Iterator[Finding]:
    units = np.flatnonzero(file.units["num_strides"])
    units = units[_bases(file, units) != 0]
    for unit, base in zip(units.tolist(), _bases(file, units), strict=True):
        message = f"PU {unit} has stride records and its base is {base}, expected 0"
        yield Finding("O64-STRIDE-BASE", message, _pu_field(file, unit, "ofs_data").offset)


def _check_end(file: FeedbackArrays) -> Iterator[Finding]:
    size = len(file.data)
    if any((regions.end == size).any() for regions in file.regions.values()):
        message = "the file ends with its last region, but a CG file has one more byte"
        yield Finding("O64-CG-END", message, size)
