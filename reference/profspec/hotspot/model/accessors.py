"""What JVMCI's accessors answer for one record, to the last bit (spec/hotspot/accessors.md).

JVMCI is the interface through which Graal reads a profile. It reads only 32 bits of each cell,
and returns Java's `int`, so a large count wraps at 2^32 and then saturates at 2^31 - 1.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from profspec.hotspot import document as doc
from profspec.hotspot.model import java_text
from profspec.hotspot.variants import RecordLayout
from profspec.values.scalars import Name, Real

_LOW = 0xFFFF_FFFF
"""Only these bits of a counter are read, unsigned."""
_LARGEST_INT = 0x7FFF_FFFF
_ZERO, _ONE = Real(0), Real(1)
_PROBABILITY = attrgetter("probability")


class _Tally(Struct, frozen=True, gc=False):
    """The rows that count, in row order, and the total that their shares are of."""

    rows: list[tuple[Name, int]]
    total: int


_NO_ROWS = _Tally([], 0)


def profile(site: doc.Site, layout: RecordLayout, displacements: Sequence[int]) -> doc.Profile:
    """Every answer for a record of the main area. Only the text shows the displacements."""
    threw = "exception_seen" in site.flags
    if type(site) is doc.Branch:
        return _branch(site, threw, displacements[0])
    if type(site) is doc.Counter or type(site) is doc.Ret:
        return _counter(site.count, "null_seen" in site.flags, threw)
    if type(site) is doc.Jump:
        return _jump(site, threw, displacements[0])
    if isinstance(site, (doc.VirtualCall, doc.ReceiverType)):
        return _receivers(site, threw, layout)
    if isinstance(site, doc.MultiBranch):
        return _switch(site, threw, displacements)
    if isinstance(site, doc.CallType):
        return undecoded(doc.tag_of(site), threw)
    null_seen = "null_seen" in site.flags
    return doc.Profile(null_seen=null_seen, exception_seen=threw, text=java_text.thrown(threw))


def undecoded(tag: int, threw: bool) -> doc.Profile:
    """The answers for tags 10, 12 and 13, whose cells JVMCI skips."""
    return doc.Profile(exception_seen=threw, text=f"unknown profile data with tag: {tag}")


def _saturated(cell: int) -> int:
    return _capped(cell & _LOW)


def _capped(total: int) -> int:
    return total if total < _LARGEST_INT else _LARGEST_INT


def _signed(cell: int) -> int:
    return cell if abs(cell) <= _LARGEST_INT else (cell + 2**31 & _LOW) - 2**31


@lru_cache(maxsize=4096)  # Small counts recur.
def _counter(cell: int, null_seen: bool, threw: bool) -> doc.Profile:
    count = _saturated(cell)
    words = java_text.counted(count, null_seen, threw)
    return doc.Profile(execution_count=count, null_seen=null_seen, exception_seen=threw, text=words)


def _jump(site: doc.Jump, threw: bool, displacement: int) -> doc.Profile:
    taken = _saturated(site.taken)
    return doc.Profile(
        execution_count=taken,
        branch_taken_probability=_ONE if taken else _ZERO,
        exception_seen=threw,
        text=f"taken({taken}) displacement({_signed(displacement)})",
    )


def _branch(site: doc.Branch, threw: bool, displacement: int) -> doc.Profile:
    taken, not_taken = site.taken & _LOW, site.not_taken & _LOW
    total = taken + not_taken
    share = taken / total if total else -1.0
    return doc.Profile(
        execution_count=_capped(total),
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
        execution_count=_capped(total),
        switch_probabilities=[Real(count / total) for count in default_last] if total else None,
        exception_seen=threw,
        text=f"entries({len(counts)}){''.join(lines)}",
    )


def _receivers(
    site: doc.ReceiverType | doc.VirtualCall, threw: bool, layout: RecordLayout
) -> doc.Profile:
    null_seen, count = "null_seen" in site.flags, _saturated(site.count)
    nonprofiled = _saturated(site.nonprofiled_count) if site.nonprofiled_count else 0
    is_check = type(site) is doc.ReceiverType
    missed = nonprofiled if is_check and layout.has_nonprofiled_cell else count
    types = _tally_types(site.receivers, missed) if site.receivers else _NO_ROWS
    words = java_text.counted(count, null_seen, threw)
    extra = f" nonprofiled_count({nonprofiled})" if layout.has_nonprofiled_cell else ""
    words = f"{words}{extra} {_entries(types, java_text.class_name)}"
    execution_count = method_profile = type_profile = None
    if isinstance(site, doc.VirtualCall):
        in_rows = 0
        for row in site.receivers:
            in_rows += row.count & _LOW
        execution_count = _capped(in_rows + count)
        methods = _tally_methods(site.methods, nonprofiled) if site.methods else _NO_ROWS
        listed = _entries(methods, java_text.method_name)
        words = f"{java_text.thrown(threw)} {words}\nmethod_{listed}"
        if methods.rows and methods.total:
            items, rest = _shares(methods, layout.method_profile_width)
            method_profile = doc.MethodProfile(items=items, not_recorded_probability=rest)
    if types.rows and types.total:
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


def _entries(tally: _Tally, spelt: Callable[[Name], str]) -> str:
    text = f"entries({len(tally.rows)})"
    for name, count in tally.rows:
        share = java_text.two_places(count / tally.total) if tally.total else " NaN"
        text += f"\n  {spelt(name)} ({count}, {share})"
    return text


def _label(row: doc.Row) -> Name:
    return _unnamed(row.address or 0) if row.name is None else row.name


@lru_cache(maxsize=4096)
def _unnamed(address: int) -> Name:
    return Name(hex(address).encode())


def _tally_types(rows: list[doc.Row], missed: int) -> _Tally:
    """Rows with the same pointer merge into the first."""
    merged: dict[int, tuple[Name, int]] = {}
    total = missed
    for row in rows:
        if row.address:
            count = row.count & _LOW
            total += count
            if earlier := merged.get(row.address):
                merged[row.address] = earlier[0], earlier[1] + count
            else:
                merged[row.address] = _label(row), count
    return _Tally([*merged.values()], total)


def _tally_methods(rows: list[doc.Row], missed: int) -> _Tally:
    """Rows do not merge, and a single one takes the whole total."""
    used = [(_label(row), row.count & _LOW) for row in rows if row.address]
    total = sum(count for _, count in used) + missed
    return _Tally([(used[0][0], total)] if len(used) == 1 else used, total)


def _shares(tally: _Tally, width: int) -> tuple[list[doc.Share], Real]:
    """The items, likeliest first, and the probability of anything else."""
    # One by one and in row order: `sum` compensates for rounding, and JVMCI does not.
    items, recorded = [], 0.0
    for name, count in tally.rows:
        probability = count / tally.total
        items.append(doc.Share(name=name, probability=Real(probability)))
        recorded += probability
    if len(items) > 1:
        items.sort(key=_PROBABILITY, reverse=True)
    return items, _ZERO if len(items) < width or recorded > 1 else Real(1 - recorded)
