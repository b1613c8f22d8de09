"""Replay documents of version 1, whose `opaque` was cut from `orig` at other places."""

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.history import LEN_COUNTERS
from profspec.hotspot.codec.replay.orig import (
    LOCK_NAME,
    LONG_FROM,
    OrigFields,
    fields_in,
    history_after,
    is_jvmci_build,
    lock_in,
    read_orig,
)
from profspec.hotspot.codec.replay.orig_writer import write_orig
from profspec.hotspot.releases import history_keys
from profspec.hotspot.variants import Jvm


def from_version_1(document: doc.Replay, jvm: Jvm) -> doc.Replay:
    """Put each `orig` together as version 1 did, and read it again."""
    methods = list(document.methods)
    for index, method in enumerate(methods):
        if opaque := bytes.fromhex(method.opaque or ""):
            old = _old_fields(opaque, jvm)
            orig = write_orig(method, 0, old, jvm.layout, f"$.methods[{index}]")
            new = fields_in(orig, jvm)
            methods[index] = replace(method, **read_orig(orig, new, jvm.layout))
    return replace(document, document_version=2, methods=methods)


def _old_fields(orig: bytes, jvm: Jvm) -> OrigFields:
    """Version 1 put the counters straight after the lock's name, and gave no padding."""
    fields, lock = fields_in(orig, jvm), lock_in(orig)
    if not fields.keys or (len(orig) >= LONG_FROM and lock < 0):
        return OrigFields()
    counters, start = fields.counters, fields.history.start
    if len(orig) >= LONG_FROM:
        counters = slice(lock + len(LOCK_NAME), lock + len(LOCK_NAME) + LEN_COUNTERS)
        start = history_after(counters.start, jvm.layout.len_cell)
    keys = history_keys(jvm.releases, is_jvmci_build(len(orig), jvm.layout))
    return OrigFields(counters, slice(start, start + len(keys)), keys)
