"""Which field to blame for a region that leaves the file or overlaps another.

A region is given by an offset and a count, and either may be the damaged one. Each that could be
gets a finding, so that `explain` marks it. This is guesswork for the user's sake: it never decides
whether a file is valid, and a port can leave it out.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from itertools import accumulate
from typing import NamedTuple

from profspec.errors import Finding
from profspec.open64.codec.file import FeedbackFile, Region, table_region
from profspec.open64.variants import ALIGNMENT, Table
from profspec.rules import RuleId

_BOUNDS_RULES: dict[str, RuleId] = {"pus": "O64-PU-BOUNDS", "strings": "O64-STRING-BOUNDS"}
_LABELS = {"header": "file header", "pus": "PU header array", "strings": "string table"}


class Suspect(NamedTuple):
    """A field of the file that says where a region lies, or how large it is."""

    path: str
    value: int
    offset: int

    def blamed(self, rule: RuleId, fault: str) -> Finding:
        return Finding(rule, f"{self.path} is {self.value}, so {fault}", self.offset)


def header_field(file: FeedbackFile, name: str) -> Suspect:
    offset = file.variant.header.fields[name].offset
    return Suspect(f"header.{name}", getattr(file.header, name), offset)


def pu_field(file: FeedbackFile, unit: int, name: str) -> Suspect:
    field, start = file.variant.pu_header.fields[name], file.pu_offset(unit)
    value = file.variant.layouts.integer(file.data[start : file.pu_offset(unit + 1)], field)
    return Suspect(f"pus[{unit}].{name}", value, start + field.offset)


def for_leaving_the_file(
    file: FeedbackFile, region: Region, other_ends: Container[int]
) -> Iterator[Finding]:
    """Writers put regions end to end, so a start that is among `other_ends` is no accident."""
    size, rule = len(file.data), _BOUNDS_RULES.get(region.kind, "O64-TABLE-BOUNDS")
    fault = f"{_describe(file, region)} does not fit: the file ends at {size:#x}"
    fits_nowhere, starts_outside = region.end - region.start > size, region.start >= size
    if fits_nowhere or not starts_outside:
        yield from (field.blamed(rule, fault) for field in _size_fields(file, region))
    if starts_outside or not (fits_nowhere or region.start in other_ends):
        yield _start_field(file, region).blamed(rule, fault)


def for_overlaps(
    file: FeedbackFile, ordered: list[Region]
) -> Iterator[tuple[Region, list[Finding]]]:
    """Each region to blame, with its findings. The regions that are left share no byte.

    `ordered` is sorted by start, so it begins with the file header, which no field places.
    """
    starts, ends = [each.start for each in ordered], sorted(each.end for each in ordered)
    furthest_ends = list(accumulate((each.end for each in ordered), max))
    natural_starts = {*ends, *(end + -end % ALIGNMENT for end in ends)}

    def overlaps(region: Region) -> int:
        return bisect_left(starts, region.end) - bisect_right(ends, region.start) - 1

    for position, region in enumerate(ordered):
        if region.kind == "header" or not overlaps(region):
            continue
        # The message names an earlier region that reaches into this one or, failing that, the next.
        earliest = bisect_right(furthest_ends, region.start)
        other = ordered[earliest if earliest < position else position + 1]
        # Where one region runs over several, they are its victims, and only it is to blame.
        if overlaps(region) == 1 and overlaps(other) > 1 and other.kind != "header":
            continue
        ended = bisect_right(ends, region.start)
        starts_inside_another = bisect_left(starts, region.start) > ended
        starts_alone = bisect_right(starts, region.start) == ended + 1
        # A wrong start alone explains a region that begins inside the only one that it overlaps.
        is_size_sound = starts_inside_another and overlaps(region) == 1
        fields = [] if is_size_sound else _size_fields(file, region)
        if not (starts_alone and region.start in natural_starts):
            fields.append(_start_field(file, region))
        both = f"{_describe(file, region)} overlaps {_describe(file, other)}"
        fault = f"{both}; no byte may be in both"
        yield region, [field.blamed("O64-OVERLAP", fault) for field in fields]


def excess_sites(file: FeedbackFile, table: Table, lengths: Table, unit: int) -> list[Suspect]:
    """A PU's number of switches, if that seems too large.

    The runtimes put a switch table just before its lengths. If the first few lengths alone fill
    that room, the later ones are probably other bytes.
    """
    pu = file.pu(unit)
    room = getattr(pu, lengths.offset_field) - getattr(pu, table.offset_field)
    totals = accumulate(file.switch_lengths(table_region(lengths, unit, pu))[:-1], initial=0)
    is_excess = any(total * table.record_size == room for total in totals)
    return [pu_field(file, unit, table.count_field)] if is_excess else []


def _start_field(file: FeedbackFile, region: Region) -> Suspect:
    """Three offsets add up to a table's start. Blame its own, unless another is past the end."""
    if region.kind not in file.kinds:
        return header_field(file, f"ofs_{region.kind}")
    for base in header_field(file, "ofs_profile"), pu_field(file, region.unit, "ofs_data"):
        if base.value >= len(file.data):
            return base
    return pu_field(file, region.unit, file.kinds[region.kind].offset_field)


def _size_fields(file: FeedbackFile, region: Region) -> list[Suspect]:
    if region.kind not in file.kinds:
        return [header_field(file, "num_pus" if region.kind == "pus" else "len_strings")]
    table, unit = file.kinds[region.kind], region.unit
    if not table.lengths:
        return [pu_field(file, unit, table.count_field)]
    array = table_region(table.lengths, unit, file.pu(unit))
    lengths = [
        Suspect(f"pus[{unit}].{array.kind}[{site}].num_targets", length, array.offsets[site])
        for site, length in enumerate(file.switch_lengths(array))
    ]
    # Any of a switch table's lengths may be the damaged one, unless some exceed the whole file.
    huge = [length for length in lengths if length.value * table.record_size > len(file.data)]
    return excess_sites(file, table, table.lengths, unit) + (huge or lengths)


def _describe(file: FeedbackFile, region: Region) -> str:
    label = _LABELS.get(region.kind)
    if label is None:
        noun = "frequency table" if file.kinds[region.kind].lengths else "table"
        label = f"{region.kind} {noun} of PU {region.unit}"
    size = region.item_size if region.count == 1 else f"{region.count} x {region.item_size}"
    return f"the {label} ({size} bytes at {region.start:#x})"
