"""Replay documents of version 1, whose `opaque` was cut from `orig` at other places."""

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot import history
from profspec.hotspot.history import LEN_COUNTERS, LOCK_NAME, LONG_FROM, Places, places_in
from profspec.hotspot.history_writer import write_orig
from profspec.hotspot.releases import Candidates, history_keys
from profspec.hotspot.variants import Geometry


def from_version_1(document: doc.Replay, candidates: Candidates, geometry: Geometry) -> doc.Replay:
    """Put each `orig` together as version 1 did, and read it again."""
    methods = list(document.methods)
    for index, method in enumerate(methods):
        if opaque := bytes.fromhex(method.opaque or ""):
            old = _old_places(opaque, candidates, geometry)
            orig = write_orig(method, 0, old, geometry, f"$.methods[{index}]")
            new = places_in(orig, candidates, geometry)
            methods[index] = replace(method, **history.read_orig(orig, new, geometry))
    return replace(document, document_version=2, methods=methods)


def _old_places(orig: bytes, candidates: Candidates, geometry: Geometry) -> Places:
    """The counters came straight after the lock's name, and the history had no padding."""
    places, lock = places_in(orig, candidates, geometry), history.lock_in(orig)
    if not places.keys or (len(orig) >= LONG_FROM and lock < 0):
        return Places()
    counters, start = places.counters, places.history.start
    if len(orig) >= LONG_FROM:
        counters = slice(lock + len(LOCK_NAME), lock + len(LOCK_NAME) + LEN_COUNTERS)
        start = history.history_after(counters.start, geometry.len_cell)
    keys = history_keys(candidates, history.is_jvmci_build(len(orig), geometry))
    return Places(counters, slice(start, start + len(keys)), keys)
