"""Writing a line's `orig`."""

from msgspec.structs import replace

from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.history import counters_bytes, history_bytes
from profspec.hotspot.codec.replay.orig import (
    LOCK_NAME,
    LONG_FROM,
    OrigFields,
    lock_in,
    short_length,
)
from profspec.hotspot.releases import Release
from profspec.hotspot.variants import RecordLayout


def write_orig(
    method: doc.Method, len_main: int, fields: OrigFields, layout: RecordLayout, path: str
) -> bytes:
    """The opaque bytes, with the fields that the document gives laid over them."""
    orig = bytearray.fromhex(method.opaque or "")
    orig[fields.history] = history_bytes(method.trap_history, fields.keys, path)
    if fields.len_main:
        orig[fields.len_main] = len_main.to_bytes(4, layout.byte_order)
    if method.counters is not None:
        if fields.counters is None:
            message = "the place of the counters is not known; set `variant` and drop `candidates`"
            raise refuse(f"{path}.counters", message, "HS-WRITE-RANGE")
        orig[fields.counters] = counters_bytes(method.counters, layout)
    return bytes(orig)


def without_counters(method: doc.Method, path: str) -> doc.Method:
    """For an `orig` that has no place for counters. There, zeros are a second spelling of null."""
    if method.counters not in (None, doc.Counters()):
        message = "this `opaque` has no place for a counter other than 0; drop `opaque`"
        raise refuse(f"{path}.counters", message, "HS-WRITE-RANGE")
    return replace(method, counters=None)


def blank_orig(release: Release, layout: RecordLayout, like: str | None = None) -> bytes:
    """The `orig` of a method that never trapped: in the form of `like`, or the release's usual."""
    other = bytes.fromhex(like or "")
    if layout.is_wide and like is not None and len(other) < LONG_FROM:
        return bytes(len(other))
    if len(other) >= LONG_FROM:
        start = bytes(lock) + LOCK_NAME if (lock := lock_in(other)) >= 0 else b""
        return start.ljust(len(other), b"\0")[: len(other)]
    if layout.is_wide:
        # From JDK 22 no build has the nonprofiled cell, and the usual 64-bit one has JVMCI.
        is_jvmci = layout.has_nonprofiled_cell or (release.has_handlers and layout.len_cell == 8)
        return bytes(short_length(release, layout.len_cell, is_jvmci))
    length = 264 if release.is_main_only else 312
    return (bytes(80) + LOCK_NAME).ljust(length if layout.len_cell == 8 else 232, b"\0")
