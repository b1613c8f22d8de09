"""Finding the counters and the trap history in a line's `orig` (HS-REPLAY-ORIG).

`orig` is a copy of bytes from the object's header, and has two forms. The *long* one, of the older
JDKs and of `jhsdb`, is the whole header. A lock comes before the counters there, and its size
differs by system, so the lock's name is the landmark. The *short* one is only the counters and the
history. In JDK 11 to 16, it begins with four bytes for the method's age.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from profspec.hotspot.codec.records.history import LEN_COUNTERS, history_from, read_counters
from profspec.hotspot.releases import Release, Releases, history_keys
from profspec.hotspot.variants import Jvm, RecordLayout

LONG_FROM = 128
"""An `orig` of this length or more is a whole object header. A shorter one is only counters."""
JVMCI_SHORT = 80
"""The length of the short form in a JVMCI build, whose history has more reasons."""
MEASURED_LONG = (264, 312, 320, 328)
"""The lengths of the long forms that have been seen with the lock's name."""
EARLY_JDK_8 = 144
"""The length of the long form from before the object had a lock."""
JHSDB_17 = 312
"""The length of what `jhsdb` writes for JDK 17 to 21, whose lock holds no name."""
LOCK_NAME = b"MDO extra data lock".ljust(64, b"\0")
_WITH_AGE = ("jdk11", "jdk16")


class OrigFields(NamedTuple):
    """Where the fields of one `orig` lie. A field whose place is not known is None, or empty."""

    counters: slice | None = None
    history: slice = slice(0)
    keys: tuple[str, ...] = ()
    len_main: slice | None = None


def short_length(release: Release, len_cell: int, is_jvmci: bool) -> int:
    """The length of the short `orig` in one build."""
    start = history_after(4 * (release.name in _WITH_AGE), len_cell)
    return _aligned(start + len(release.history(is_jvmci)), len_cell)


def read_orig(orig: bytes, fields: OrigFields, layout: RecordLayout) -> dict[str, Any]:
    """The document's keys for an `orig`. What no key gives stays in `opaque`."""
    opaque, counters = bytearray(orig), None
    if fields.counters:
        counters = read_counters(orig[fields.counters], layout)
    for place in filter(None, (fields.counters, fields.history, fields.len_main)):
        opaque[place] = bytes(len(orig[place]))
    history = history_from(orig[fields.history], fields.keys)
    return {"counters": counters, "trap_history": history, "opaque": opaque.hex()}


def is_jvmci_build(len_orig: int, layout: RecordLayout) -> bool:
    """The short form shows this by its length. For the long one, the records' layout must."""
    return layout.has_nonprofiled_cell if len_orig >= LONG_FROM else len_orig >= JVMCI_SHORT - 8


def lock_in(orig: bytes) -> int:
    """Where the lock's name starts, or -1."""
    return orig.find(LOCK_NAME[:20])


def fields_in(orig: bytes, jvm: Jvm, is_from_jhsdb: bool = False) -> OrigFields:
    """A field is placed only if all of the JVM's releases have it in the same place."""
    return _fields(len(orig), lock_in(orig), jvm, is_from_jhsdb)


def may_hold_counters(orig: bytes, jvm: Jvm) -> bool:
    """Whether any one of the JVM's releases has a place for the counters."""
    return any(fields_in(orig, Jvm((each,), jvm.layout)).counters for each in jvm.releases)


@lru_cache(maxsize=64)
def _fields(length: int, lock: int, jvm: Jvm, is_from_jhsdb: bool) -> OrigFields:
    releases, layout = jvm
    len_cell, is_jvmci = layout.len_cell, is_jvmci_build(length, layout)
    len_main, end = None, length
    if length in ((JHSDB_17,) if is_from_jhsdb else MEASURED_LONG) and len_cell == 8:
        len_main, end = slice(end - 16, end - 12), end - 16
    starts = _counter_starts(length, lock, releases, len_cell, is_from_jhsdb)
    histories = {history_after(start, len_cell) for start in starts}
    keys = history_keys(releases, is_jvmci)
    if len(histories) != 1 or max(histories) + len(keys) > end:
        return OrigFields(len_main=len_main)
    (history,), start = histories, min(starts)
    if length >= LONG_FROM:
        longest = max(len(release.history(is_jvmci)) for release in releases)
        end = min(history + _aligned(longest, len_cell), end)
    # The JVM clears the padding too, so a count there is of a reason that is not known here.
    keys += tuple(map(str, range(len(keys), end - history)))
    counters = slice(start, start + LEN_COUNTERS) if len(starts) == 1 else None
    return OrigFields(counters, slice(history, end), keys, len_main)


def _counter_starts(
    length: int, lock: int, releases: Releases, len_cell: int, is_from_jhsdb: bool
) -> set[int]:
    """Each place that the counters may have."""
    if length < LONG_FROM:
        return {4 * (release.name in _WITH_AGE) for release in releases}
    if lock >= 0:
        # Only jhsdb writes the long form for those updates of 11 that put the age after the lock.
        start = _aligned(lock + len(LOCK_NAME), len_cell)
        has_age = is_from_jhsdb and any(each.name in _WITH_AGE for each in releases)
        return {start, start + 4 * has_age}
    if len_cell == 8 and is_from_jhsdb and length == JHSDB_17:
        return {128}
    if len_cell == 8 and releases[0].is_main_only and length == EARLY_JDK_8:
        return {24}
    return set()


def history_after(counters: int, len_cell: int) -> int:
    return _aligned(counters + LEN_COUNTERS, len_cell)


def _aligned(offset: int, len_cell: int) -> int:
    return offset + -offset % len_cell
