"""Writing the trap history, and a line's `orig`."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot.history import (
    LEN_COUNTERS,
    LOCK_NAME,
    LONG_FROM,
    Places,
    lock_in,
    short_length,
)
from profspec.hotspot.releases import Release
from profspec.hotspot.variants import Geometry, piece
from profspec.schema import kaitai
from profspec.values.wording import brief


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


def write_orig(
    method: doc.Method, len_main: int, places: Places, geometry: Geometry, path: str
) -> bytes:
    """The opaque bytes, with the fields that the document gives laid over them."""
    orig = bytearray.fromhex(method.opaque or "")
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
        orig[places.counters] = kaitai.write(stored, LEN_COUNTERS)
    return bytes(orig)


def blank_orig(release: Release, geometry: Geometry, like: str | None = None) -> bytes:
    """The `orig` of a method that never trapped: in the form of `like`, or the release's usual."""
    other = bytes.fromhex(like or "")
    if geometry.is_wide and 0 < len(other) < LONG_FROM:
        return bytes(len(other))
    if len(other) >= LONG_FROM:
        lock = lock_in(other)
        return (bytes(lock) + LOCK_NAME if lock >= 0 else b"").ljust(len(other), b"\0")[
            : len(other)
        ]
    if geometry.is_wide:
        is_jvmci = geometry.has_nonprofiled_cell or (
            release.has_handlers and geometry.len_cell == 8
        )
        return bytes(short_length(release, geometry.len_cell, is_jvmci))
    length = 264 if release.is_main_only else 312
    return (bytes(80) + LOCK_NAME).ljust(length if geometry.len_cell == 8 else 232, b"\0")
