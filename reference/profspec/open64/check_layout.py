"""The checks that must pass before a table is read: every region in the file, and by itself."""

from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from profspec.errors import Finding
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.identify import check_field, check_signature
from profspec.open64.regions import Integers, Regions, disjoint, inside
from profspec.open64.variants import Table, Variant, family_of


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
    regions = {}
    for name, region in _top_regions(header, variant).items():
        regions[name] = yield from inside(region, len(data))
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


def _top_regions(header: np.void, variant: Variant) -> dict[str, Regions]:
    def region(
        label: str, rule: str, item_size: int, start: int, count: int, blame: int
    ) -> Regions:
        columns = np.array([[0], [start], [count], [blame]], np.int64)
        return Regions(label, rule, item_size, *columns).only(np.array([count > 0]))

    def placed(label: str, rule: str, item_size: int, start: str, count: str) -> Regions:
        blame = variant.header.fields[start].offset
        return region(label, rule, item_size, int(header[start]), int(header[count]), blame)

    pu_size = variant.pu_header.size
    return {
        "header": region("the file header", "O64-HEADER-SIZE", variant.header.size, 0, 1, 0),
        "pus": placed("the PU header array", "O64-PU-BOUNDS", pu_size, "ofs_pus", "num_pus"),
        "strings": placed("the string table", "O64-STRING-BOUNDS", 1, "ofs_strings", "len_strings"),
    }


def _field_offsets(file: FeedbackArrays, units: Integers, name: str) -> Integers:
    layout = file.variant.pu_header
    return units * layout.size + (int(file.header["ofs_pus"]) + layout.fields[name].offset)


def _bases(file: FeedbackArrays, units: Integers) -> Integers:
    bases: Integers = file.units["ofs_data"][units].astype(np.int64)
    return bases + int(file.header["ofs_profile"])


def _table_regions(
    file: FeedbackArrays, table: Table, units: Integers, counts: Integers
) -> Regions:
    return Regions(
        label=f"the {table.name} table of PU {{}}",
        bounds_rule="O64-TABLE-BOUNDS",
        item_size=file.variant.size_of(table),
        unit=units,
        start=_bases(file, units) + file.units[table.offset_field][units],
        count=counts,
        blame=_field_offsets(file, units, table.offset_field),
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
    totals = np.add.reduceat(lengths, firsts, dtype=np.int64)
    regions = _table_regions(file, table, arrays.unit, totals)
    return replace(regions, label=f"the {table.name} frequency table of PU {{}}").only(
        ~np.logical_or.reduceat(is_wrong, firsts)
    )


def _check_names(file: FeedbackArrays) -> Iterator[Finding]:
    strings = file.regions["strings"].view(file.data, np.dtype(np.uint8))
    starts = file.units["ofs_name"].astype(np.int64)
    blame = _field_offsets(file, np.arange(starts.size), "ofs_name")
    is_terminated = starts <= strings.tobytes().rfind(0)
    for unit in np.flatnonzero(~is_terminated):
        fault = "has no terminator in" if starts[unit] < strings.size else "starts outside"
        message = (
            f"the name of PU {unit}, at index {starts[unit]}, {fault} the string table of "
            f"{strings.size} bytes"
        )
        yield Finding("O64-NAME-BOUNDS", message, int(blame[unit]))

    units = np.flatnonzero(is_terminated)
    units = units[np.argsort(starts[units], kind="stable")]
    ordered = starts[units]
    # A name runs into the next unless a zero byte lies between their starts.
    least_byte = np.minimum.reduceat(strings, ordered)
    for before in np.flatnonzero((ordered[1:] == ordered[:-1]) | (least_byte[:-1] != 0)):
        first, second = units[before : before + 2]
        message = (
            f"the name of PU {second}, at index {starts[second]}, shares bytes with that of "
            f"PU {first}, at index {starts[first]}; each name must have its own"
        )
        yield Finding("O64-NAME-OVERLAP", message, int(blame[second]))


def _check_stride_base(file: FeedbackArrays) -> Iterator[Finding]:
    units = np.flatnonzero(file.units["num_strides"])
    units = units[_bases(file, units) != 0]
    blames = _field_offsets(file, units, "ofs_data")
    for unit, base, blame in zip(units, _bases(file, units), blames, strict=True):
        message = f"PU {unit} has stride records and its base is {base}, expected 0"
        yield Finding("O64-STRIDE-BASE", message, int(blame))


def _check_end(file: FeedbackArrays) -> Iterator[Finding]:
    size = len(file.data)
    if any((regions.end == size).any() for regions in file.regions.values()):
        message = "the file ends with its last region, but a CG file has one more byte"
        yield Finding("O64-CG-END", message, size)
