"""The compiler's counters and the trap history, in an object's header or a line's `orig`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from profspec.hotspot import document as doc
from profspec.hotspot.releases import Candidates, Release, history_keys
from profspec.hotspot.variants import Geometry, piece
from profspec.kaitai import Struct

LONG_FROM = 128
"""An `orig` of this length or more is a whole object header. A shorter one is only counters."""
JVMCI_SHORT = 80
MEASURED_LONG = (264, 312, 320, 328)
"""The lengths of the long forms that have been seen."""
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
    start = _history_after(4 * (release.name in _WITH_MILEAGE), len_cell)
    return _aligned(start + len(release.history(is_jvmci)), len_cell)


def read_orig(orig: bytes, candidates: Candidates, geometry: Geometry) -> dict[str, Any]:
    """The document's keys for an `orig`."""
    places, opaque, counters = places_in(orig, candidates, geometry), bytearray(orig), None
    if places.counters:
        stored = piece("Counters", orig[places.counters], geometry)
        stored._read()
        counters = counters_from(stored)
    for place in filter(None, (places.counters, places.history, places.len_main)):
        opaque[place] = bytes(len(orig[place]))
    history = history_from(orig[places.history], places.keys)
    return {"counters": counters, "trap_history": history, "opaque": opaque.hex()}


def places_in(orig: bytes, candidates: Candidates, geometry: Geometry) -> Places:
    len_main = None
    if len(orig) < LONG_FROM:
        starts = {4 * (release.name in _WITH_MILEAGE) for release in candidates}
        is_jvmci = len(orig) >= JVMCI_SHORT - 8
    else:
        # The counters follow the name of the lock, whose own size differs by system.
        lock = orig.find(LOCK_NAME[:20])
        starts = {lock + len(LOCK_NAME)} if lock >= 0 else set()
        is_jvmci = geometry.has_nonprofiled_cell
        if len(orig) in MEASURED_LONG and geometry.len_cell == 8:
            len_main = slice(len(orig) - 16, len(orig) - 12)
    histories = {_history_after(start, geometry.len_cell) for start in starts}
    keys = history_keys(candidates, is_jvmci)
    if len(histories) != 1 or max(histories) + len(keys) > (len_main or slice(len(orig), 0)).start:
        return Places(len_main=len_main)
    (history,), start = histories, min(starts)
    counters = slice(start, start + LEN_COUNTERS) if len(starts) == 1 else None
    return Places(counters, slice(history, history + len(keys)), keys, len_main)


def _history_after(counters: int, len_cell: int) -> int:
    return _aligned(counters + LEN_COUNTERS, len_cell)


def _aligned(offset: int, len_cell: int) -> int:
    return offset + -offset % len_cell
