"""The compiler's counters and the trap history, in an object's header or a line's `orig`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict

from profspec import kaitai
from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot.releases import Candidates, Release, history_keys
from profspec.hotspot.variants import Geometry, piece
from profspec.kaitai import Struct
from profspec.scalars import brief

LONG_FROM = 128
"""An `orig` of this length or more is a whole object header. A shorter one is only counters."""
JVMCI_SHORT = 80
MEASURED_LONG = {264: "jdk8", 312: "jdk10", 320: "jdk11", 328: "jdk16"}
"""The long forms that have been seen, each with the last release that writes it."""
_LOCK_NAME = b"MDO extra data lock".ljust(64, b"\0")
_LEN_COUNTERS = 12
_WITH_MILEAGE = ("jdk11", "jdk16")


def counters_from(stored: Struct) -> doc.Counters:
    return doc.Counters(**{name: getattr(stored, name) for name in doc.Counters.__struct_fields__})


def history_from(stored: bytes, keys: Sequence[str]) -> dict[str, int]:
    return {key: count for key, count in zip(keys, stored, strict=False) if count}


def history_bytes(history: Mapping[str, int], keys: Sequence[str], path: str) -> bytes:
    """A reason may be given by its number even if it has a name."""
    indices = {str(index): index for index in range(len(keys))}
    indices |= {key: index for index, key in enumerate(keys)}
    stored = bytearray(len(keys))
    for key, count in history.items():
        if key not in indices:
            allowed = ", ".join(each for each in keys if not each.startswith("osr:")) or "none"
            message = f"this layout does not count the reason {brief(key)}; it has {allowed}"
            raise refuse(f"{path}.trap_history", message, "HS-WRITE-RANGE")
        if stored[indices[key]]:
            message = f"the reason {brief(key)} is given both by name and by number"
            raise refuse(f"{path}.trap_history", message, "HS-WRITE-RANGE")
        stored[indices[key]] = count
    return bytes(stored)


class _Places(NamedTuple):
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
    places, opaque, counters = _places(orig, candidates, geometry), bytearray(orig), None
    if places.counters:
        stored = piece("Counters", orig[places.counters], geometry)
        stored._read()
        counters = counters_from(stored)
    for place in filter(None, (places.counters, places.history, places.len_main)):
        opaque[place] = bytes(len(orig[place]))
    history = history_from(orig[places.history], places.keys)
    return {"counters": counters, "trap_history": history, "opaque": opaque.hex()}


def write_orig(
    method: doc.Method, len_main: int, candidates: Candidates, geometry: Geometry, path: str
) -> bytes:
    """The opaque bytes, with the fields that the document gives laid over them."""
    orig = bytearray.fromhex(method.opaque or "")
    places = _places(bytes(orig), candidates, geometry)
    orig[places.history] = history_bytes(method.trap_history, places.keys, path)
    if places.len_main:
        orig[places.len_main] = len_main.to_bytes(4, geometry.byte_order)
    if method.counters is not None:
        if places.counters is None:
            message = "the place of the counters is not known; set `variant` and drop `candidates`"
            raise refuse(f"{path}.counters", message, "HS-WRITE-RANGE")
        stored = piece("Counters", b"", geometry)
        for name, value in asdict(method.counters).items():
            setattr(stored, name, value)
        stored._check()
        orig[places.counters] = kaitai.write(stored, _LEN_COUNTERS)
    return bytes(orig)


def blank_orig(release: Release, geometry: Geometry, like: str | None = None) -> bytes:
    """The `orig` of a method that never trapped: in the form of `like`, or the release's usual."""
    other = bytes.fromhex(like or "")
    if geometry.is_wide and 0 < len(other) < LONG_FROM:
        return bytes(len(other))
    if len(other) >= LONG_FROM:
        lock = other.find(_LOCK_NAME[:20])
        return (bytes(lock) + _LOCK_NAME if lock >= 0 else b"").ljust(len(other), b"\0")[
            : len(other)
        ]
    if geometry.is_wide:
        is_jvmci = geometry.has_nonprofiled_cell or (
            release.has_handlers and geometry.len_cell == 8
        )
        return bytes(short_length(release, geometry.len_cell, is_jvmci))
    length = 264 if release.is_main_only else 312
    return (bytes(80) + _LOCK_NAME).ljust(length if geometry.len_cell == 8 else 232, b"\0")


def _places(orig: bytes, candidates: Candidates, geometry: Geometry) -> _Places:
    len_main = None
    if len(orig) < LONG_FROM:
        starts = {4 * (release.name in _WITH_MILEAGE) for release in candidates}
        is_jvmci = len(orig) >= JVMCI_SHORT - 8
    else:
        # The counters follow the name of the lock, whose own size differs by system.
        lock = orig.find(_LOCK_NAME[:20])
        starts = {lock + len(_LOCK_NAME)} if lock >= 0 else set()
        is_jvmci = geometry.has_nonprofiled_cell
        if len(orig) in MEASURED_LONG and geometry.len_cell == 8:
            len_main = slice(len(orig) - 16, len(orig) - 12)
    histories = {_history_after(start, geometry.len_cell) for start in starts}
    keys = history_keys(candidates, is_jvmci)
    if len(histories) != 1 or max(histories) + len(keys) > (len_main or slice(len(orig), 0)).start:
        return _Places(len_main=len_main)
    (history,), start = histories, min(starts)
    counters = slice(start, start + _LEN_COUNTERS) if len(starts) == 1 else None
    return _Places(counters, slice(history, history + len(keys)), keys, len_main)


def _history_after(counters: int, len_cell: int) -> int:
    return _aligned(counters + _LEN_COUNTERS, len_cell)


def _aligned(offset: int, len_cell: int) -> int:
    return offset + -offset % len_cell
