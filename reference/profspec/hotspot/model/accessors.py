"""What JVMCI's accessors answer for one record, to the last bit (spec/hotspot/accessors.md).

JVMCI is the interface through which Graal reads a profile. It reads only 32 bits of each cell,
and returns Java's `int`, so a large count wraps at 2^32 and then saturates at 2^31 - 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

from profspec.hotspot import document as doc
from profspec.hotspot.model import java_text
from profspec.hotspot.variants import RecordLayout
from profspec.values.scalars import Name, Real

_LOW = 0xFFFF_FFFF
"""Only these bits of a counter are read, unsigned."""
_LARGEST_INT = 0x7FFF_FFFF


class _Tally(NamedTuple):
    """The rows that count, in row order, and the total that their shares are of."""

    names: list[Name]
    counts: list[int]
    total: int


def profile(site: doc.Site, layout: RecordLayout, displacements: Sequence[int]) -> doc.Profile:
    """Every answer for a record of the main area. Only the text shows the displacements."""
    threw = "exception_seen" in site.flags
    match site:
        case doc.Branch():
            return _branch(site, threw, displacements[0])
        case doc.Jump():
            taken = _saturated(site.taken)
            return doc.Profile(
                execution_count=taken,
                branch_taken_probability=Real(1 if taken else 0),
                exception_seen=threw,
                text=f"taken({taken}) displacement({_signed(displacements[0])})",
            )
        case doc.MultiBranch():
            return _switch(site, threw, displacements)
        case doc.ReceiverType() | doc.VirtualCall():
            return _receivers(site, threw, layout)
        case doc.CallType():
            return undecoded(doc.tag_of(site), threw)
    null_seen = "null_seen" in site.flags
    if isinstance(site, doc.Bit):
        return doc.Profile(null_seen=null_seen, exception_seen=threw, text=java_text.thrown(threw))
    count = _saturated(site.count)
    words = java_text.counted(count, null_seen, threw)
    return doc.Profile(execution_count=count, null_seen=null_seen, exception_seen=threw, text=words)


def undecoded(tag: int, threw: bool) -> doc.Profile:
    """The answers for tags 10, 12 and 13, whose cells JVMCI skips."""
    return doc.Profile(exception_seen=threw, text=f"unknown profile data with tag: {tag}")


def _saturated(cell: int) -> int:
    return min(cell & _LOW, _LARGEST_INT)


def _signed(cell: int) -> int:
    return (cell + 2**31 & _LOW) - 2**31


def _branch(site: doc.Branch, threw: bool, displacement: int) -> doc.Profile:
    taken, not_taken = site.taken & _LOW, site.not_taken & _LOW
    total = taken + not_taken
    share = taken / total if total else -1.0
    return doc.Profile(
        execution_count=min(total, _LARGEST_INT),
        branch_taken_probability=Real(share) if total else None,
        exception_seen=threw,
        text=(
            f"taken({taken}, {java_text.two_places(share)}) "
            f"not_taken({not_taken}, {java_text.two_places(1 - share)}) "
            f"displacement({_signed(displacement)})"
        ),
    )


def _switch(site: doc.MultiBranch, threw: bool, displacements: Sequence[int]) -> doc.Profile:
    counts = [arm.count & _LOW for arm in (site.default, *site.cases)]
    total = sum(counts)
    lines = (
        f"\n  {index}: count({count}) displacement({displacement & _LOW})"
        for index, (count, displacement) in enumerate(zip(counts, displacements, strict=True))
    )
    default_last = counts[1:] + counts[:1]
    return doc.Profile(
        execution_count=min(total, _LARGEST_INT),
        switch_probabilities=[Real(count / total) for count in default_last] if total else None,
        exception_seen=threw,
        text=f"entries({len(counts)}){''.join(lines)}",
    )


def _receivers(
    site: doc.ReceiverType | doc.VirtualCall, threw: bool, layout: RecordLayout
) -> doc.Profile:
    null_seen, count = "null_seen" in site.flags, _saturated(site.count)
    nonprofiled = _saturated(site.nonprofiled_count or 0)
    is_check = isinstance(site, doc.ReceiverType)
    missed = nonprofiled if is_check and layout.has_nonprofiled_cell else count
    types = _tally_types(site.receivers, missed)
    words = java_text.counted(count, null_seen, threw)
    if layout.has_nonprofiled_cell:
        words += f" nonprofiled_count({nonprofiled})"
    words += " " + java_text.entries(
        map(java_text.class_name, types.names), types.counts, types.total
    )
    execution_count = method_profile = type_profile = None
    if isinstance(site, doc.VirtualCall):
        in_rows = sum(row.count & _LOW for row in site.receivers)
        execution_count = min(in_rows + count, _LARGEST_INT)
        methods = _tally_methods(site.methods, nonprofiled)
        listed = java_text.entries(
            map(java_text.method_name, methods.names), methods.counts, methods.total
        )
        words = f"{java_text.thrown(threw)} {words}\nmethod_{listed}"
        if methods.names and methods.total:
            items, rest = _shares(methods, layout.method_profile_width)
            method_profile = doc.MethodProfile(items=items, not_recorded_probability=rest)
    if types.names and types.total:
        items, rest = _shares(types, layout.type_profile_width)
        type_profile = doc.TypeProfile(
            items=items, not_recorded_probability=rest, null_seen=null_seen
        )
    return doc.Profile(
        execution_count=execution_count,
        type_profile=type_profile,
        method_profile=method_profile,
        null_seen=null_seen,
        exception_seen=threw,
        text=words,
    )


def _label(row: doc.Row) -> Name:
    return Name(hex(row.address or 0).encode()) if row.name is None else row.name


def _tally_types(rows: list[doc.Row], missed: int) -> _Tally:
    """Rows with the same pointer merge into the first."""
    names: dict[int, Name] = {}
    counts: dict[int, int] = {}
    for row in rows:
        if row.address:
            names.setdefault(row.address, _label(row))
            counts[row.address] = counts.get(row.address, 0) + (row.count & _LOW)
    return _Tally(list(names.values()), list(counts.values()), sum(counts.values()) + missed)


def _tally_methods(rows: list[doc.Row], missed: int) -> _Tally:
    """Rows do not merge, and a single one takes the whole total."""
    used = [row for row in rows if row.address]
    counts = [row.count & _LOW for row in used]
    total = sum(counts) + missed
    return _Tally([_label(row) for row in used], [total] if len(used) == 1 else counts, total)


def _shares(tally: _Tally, width: int) -> tuple[list[doc.Share], Real]:
    """The items, likeliest first, and the probability of anything else."""
    items = [
        doc.Share(name=name, probability=Real(count / tally.total))
        for name, count in zip(tally.names, tally.counts, strict=True)
    ]
    # One by one and in row order: `sum` compensates for rounding, and JVMCI does not.
    recorded = 0.0
    for item in items:
        recorded += item.probability
    rest = 0.0 if len(items) < width else min(max(1 - recorded, 0.0), 1.0)
    return sorted(items, key=lambda item: -item.probability), Real(rest)
