"""The compiler's counters and the trap history, in an object's header or a line's `orig`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from profspec.hotspot import document as doc
from profspec.hotspot.releases import Candidates, Release, history_keys
from profspec.hotspot.variants import Geometry, piece
from profspec.schema.kaitai import Struct

LONG_FROM = 128
"""An `orig` of this length or more is a whole object header. A shorter one is only counters."""
JVMCI_SHORT = 80
MEASURED_LONG = (264, 312, 320, 328)
"""The lengths of the long forms that have been seen with the lock's name."""
EARLY_JDK_8 = 144
"""The length of the long form from before the object had a lock."""
JHSDB_17 = 312
"""The length of what `jhsdb` writes for JDK 17 to 21, whose lock holds no name."""
LOCK_NAME = b"MDO extra data lock".ljust(64, b"\0")
LEN_COUNTERS = 12
_WITH_MILEAGE = ("jdk11", "jdk16")


def counters_from(stored: Struct) -> doc.Counters:
    return doc.Counters(**{name: getattr(stored, name) for name in doc.Counters.__struct_fields__})


def history_from(stored: bytes, keys: Sequence[str]) -> dict[str, int]:
    return {key: count for key, count in zip(keys, stored, strict=False) if count}


class Places(NamedTuple):
    """Where the fields of one `orig` lie. None if it is not known (HS-REPLAY-ORIG)."""

    counters: slice | None = None
    history: slice = slice(0)
    keys: tuple[str, ...] = ()
    len_main: slice | None = None


def short_length(release: Release, len_cell: int, is_jvmci: bool) -> int:
    """The length of the short `orig` in one build."""
    start = history_after(4 * (release.name in _WITH_MILEAGE), len_cell)
    return _aligned(start + len(release.history(is_jvmci)), len_cell)


def read_orig(orig: bytes, places: Places, geometry: Geometry) -> dict[str, Any]:
    """The document's keys for an `orig`."""
    opaque, counters = bytearray(orig), None
    if places.counters:
        stored = piece("Counters", orig[places.counters], geometry)
        stored._read()
        counters = counters_from(stored)
    for place in filter(None, (places.counters, places.history, places.len_main)):
        opaque[place] = bytes(len(orig[place]))
    history = history_from(orig[places.history], places.keys)
    return {"counters": counters, "trap_history": history, "opaque": opaque.hex()}


def is_jvmci_build(len_orig: int, geometry: Geometry) -> bool:
    return geometry.has_nonprofiled_cell if len_orig >= LONG_FROM else len_orig >= JVMCI_SHORT - 8


def lock_in(orig: bytes) -> int:
    """Where the lock's name starts, or -1."""
    return orig.find(LOCK_NAME[:20])


def places_in(
    orig: bytes, candidates: Candidates, geometry: Geometry, is_from_jhsdb: bool = False
) -> Places:
    len_cell, is_jvmci = geometry.len_cell, is_jvmci_build(len(orig), geometry)
    len_main, end = None, len(orig)
    if len(orig) in ((JHSDB_17,) if is_from_jhsdb else MEASURED_LONG) and len_cell == 8:
        len_main, end = slice(end - 16, end - 12), end - 16
    starts = _counter_starts(orig, candidates, len_cell, is_from_jhsdb)
    histories = {history_after(start, len_cell) for start in starts}
    keys = history_keys(candidates, is_jvmci)
    if len(histories) != 1 or max(histories) + len(keys) > end:
        return Places(len_main=len_main)
    (history,), start = histories, min(starts)
    if len(orig) >= LONG_FROM:
        longest = max(len(release.history(is_jvmci)) for release in candidates)
        end = min(history + _aligned(longest, len_cell), end)
    # The JVM clears the padding too, so a count there is of a reason that is not known here.
    keys += tuple(map(str, range(len(keys), end - history)))
    counters = slice(start, start + LEN_COUNTERS) if len(starts) == 1 else None
    return Places(counters, slice(history, end), keys, len_main)


def _counter_starts(
    orig: bytes, candidates: Candidates, len_cell: int, is_from_jhsdb: bool
) -> set[int]:
    """Each place that the counters may have."""
    if len(orig) < LONG_FROM:
        return {4 * (release.name in _WITH_MILEAGE) for release in candidates}
    if (lock := lock_in(orig)) >= 0:
        # The lock's own size differs by system. In later updates of 11, the method's age follows.
        start = _aligned(lock + len(LOCK_NAME), len_cell)
        has_age = is_from_jhsdb and any(each.name in _WITH_MILEAGE for each in candidates)
        return {start, start + 4 * has_age}
    if len_cell == 8 and is_from_jhsdb and len(orig) == JHSDB_17:
        return {128}
    if len_cell == 8 and candidates[0].is_main_only and len(orig) == EARLY_JDK_8:
        return {24}
    return set()


def history_after(counters: int, len_cell: int) -> int:
    return _aligned(counters + LEN_COUNTERS, len_cell)


def _aligned(offset: int, len_cell: int) -> int:
    return offset + -offset % len_cell
