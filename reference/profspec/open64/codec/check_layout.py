"""The checks that must pass before a table is read: every region in the file, and by itself.

A region that passes goes into `file.regions`. Those share no byte, so reading them all takes time
and memory in proportion to the file, whatever its counts claim. No sum here may wrap: a port needs
64-bit arithmetic.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from profspec.errors import Finding
from profspec.open64.codec import blame
from profspec.open64.codec.file import FeedbackFile, Region, table_region
from profspec.open64.codec.identify import check_field, check_signature
from profspec.open64.variants import Table
from profspec.rules import RuleId


def check_header(file: FeedbackFile) -> Iterator[Finding]:
    """Check the file header, and the two regions that it locates.

    With a wrong magic, version or size of a PU header, the other fields could mean anything. Then
    nothing more is checked, and `file.regions` stays empty.
    """
    data, variant, header = file.data, file.variant, file.header
    fatal = (
        list(check_signature(data))
        or list(check_field(data, variant, "version"))
        or list(check_field(data, variant, "len_pu_header"))
    )
    if fatal:
        yield from fatal
        return
    yield from check_field(data, variant, "phase")

    regions = [
        Region("header", 0, 1, variant.header.size),
        Region("pus", header.ofs_pus, header.num_pus, variant.pu_header.size),
        Region("strings", header.ofs_strings, header.len_strings, 1),
    ]
    ends = [region.end for region in regions if region.count]
    for region in regions:
        yield from _check_bounds(file, region.kind, [region] if region.count else [], ends)
    yield from _check_overlaps(file)
    file.num_units = sum(region.count for region in file.regions["pus"])


def check_names(file: FeedbackFile, units: Sequence[int]) -> Iterator[Finding]:
    """Check that each name ends inside the string table, and before the next name starts."""

    def finding(rule: RuleId, unit: int, fault: str) -> Finding:
        _, index, offset = blame.pu_field(file, unit, "ofs_name")
        return Finding(rule, f"the name of PU {unit}, at index {index}, {fault}", offset)

    strings = file.strings()
    if len(strings) != file.header.len_strings:
        return  # The string table itself was at fault.
    last_terminator = strings.rfind(0)
    names = [(file.pu(unit).ofs_name, unit) for unit in units]

    unterminated = [(index, unit) for index, unit in names if index > last_terminator]
    if any(file.header.ofs_strings + index < len(file.data) for index, _ in unterminated):
        size = blame.header_field(file, "len_strings")
        yield size.blamed("O64-NAME-BOUNDS", "the string table ends before one of its names does")
    for index, unit in unterminated:
        fault = "has no terminator in" if index < len(strings) else "starts outside"
        yield finding("O64-NAME-BOUNDS", unit, f"{fault} the string table of {len(strings)} bytes")

    terminated = sorted((index, unit) for index, unit in names if index <= last_terminator)
    for (earlier_index, earlier), (index, unit) in pairwise(terminated):
        if 0 not in strings[earlier_index:index]:
            fault = f"shares bytes with that of PU {earlier}, at index {earlier_index}"
            yield finding("O64-NAME-OVERLAP", unit, f"{fault}; each name must have its own")


def check_tables(file: FeedbackFile, units: Sequence[int]) -> Iterator[Finding]:
    """Check where these PUs' tables lie.

    The size of a switch table is the sum of its lengths, which are an array of their own. So the
    switch tables wait until everything else, those arrays included, is known to be safe to read.
    """
    claimed: dict[str, list[Region]] = {name: [] for name, t in file.kinds.items() if not t.lengths}
    for unit in units:
        pu = file.pu(unit)
        for name, regions in claimed.items():
            # The offset of an empty table means nothing (O64-EMPTY-REGION).
            if getattr(pu, file.kinds[name].count_field) > 0:
                regions.append(table_region(file.kinds[name], unit, pu))
    for name, regions in claimed.items():
        yield from _check_bounds(file, name, regions)
    yield from _check_overlaps(file)

    for table in file.kinds.values():
        if table.lengths:
            yield from _check_switches(file, table, table.lengths)
    yield from _check_overlaps(file)

    if file.family == "cg":
        yield from _check_stride_bases(file, units)
        yield from _check_last_byte(file)


def _check_bounds(
    file: FeedbackFile, kind: str, regions: list[Region], other_ends: Container[int] = ()
) -> Iterator[Finding]:
    """Report the regions that leave the file, and keep the others."""
    file.regions[kind] = []
    for region in regions:
        if region.end <= len(file.data):
            file.regions[kind].append(region)
        else:
            yield from blame.for_leaving_the_file(file, region, other_ends)


def _check_overlaps(file: FeedbackFile) -> Iterator[Finding]:
    """Report and drop regions that share bytes."""
    # In order of their starts, if any two regions overlap then two neighbours do.
    ordered = sorted(file.safe_regions(), key=lambda region: region.start)
    if all(earlier.end <= later.start for earlier, later in pairwise(ordered)):
        return
    dropped = set()
    for region, findings in blame.for_overlaps(file, ordered):
        dropped.add(region)
        yield from findings
    for regions in file.regions.values():
        regions[:] = [region for region in regions if region not in dropped]


def _check_switches(file: FeedbackFile, table: Table, lengths_table: Table) -> Iterator[Finding]:
    """Check that every switch has a target, and that the targets' frequencies are in the file."""
    field = lengths_table.fields["num_targets"]
    frequencies, units_at_fault = [], []
    for array in file.regions[lengths_table.name]:
        unit, lengths = array.unit, file.switch_lengths(array)
        wrong = [(site, length) for site, length in enumerate(lengths) if field.refuses(length)]
        for site, length in wrong:
            fault = f"has length {length}, expected {field.allowed}"
            message = f"{table.name} {site} of PU {unit} {fault}"
            yield Finding("O64-SWITCH-LENGTH", message, array.offsets[site])
        if wrong:
            units_at_fault.append(unit)
        else:
            region = table_region(table, unit, file.pu(unit))
            frequencies.append(replace(region, count=sum(lengths)))
    for unit in units_at_fault:
        for count in blame.excess_sites(file, table, lengths_table, unit):
            yield count.blamed("O64-SWITCH-LENGTH", "other bytes are taken for lengths")
    yield from _check_bounds(file, table.name, frequencies)


def _check_stride_bases(file: FeedbackFile, units: Sequence[int]) -> Iterator[Finding]:
    """Upstream seeks the stride table without adding the base, so a base gives two meanings."""
    for unit in units:
        pu = file.pu(unit)
        if pu.num_strides > 0 and pu.base != 0:
            message = f"PU {unit} has stride records and its base is {pu.base}, expected 0"
            yield Finding("O64-STRIDE-BASE", message, blame.pu_field(file, unit, "ofs_data").offset)


def _check_last_byte(file: FeedbackFile) -> Iterator[Finding]:
    """The CG runtime writes one byte after the last region. A file without it is still valid."""
    if any(region.end == len(file.data) for region in file.safe_regions()):
        message = "the file ends with its last region, but the CG runtime writes one more byte"
        yield Finding("O64-CG-END", message, len(file.data))
