"""Where the fields lie in an object's header and in a line's `orig`, and what they say."""

from typing import NamedTuple

from casegen.hotspot.model.jvms import Jvm
from casegen.hotspot.model.lines import LOCK_NAME, Line
from profspec.values.scalars import Json

_OBJECTS = {
    "jdk8": (144, 160, 248),
    "jdk8-graal": (144, 160, 248),
    "jdk11": (148, 160, 300),
    "jdk17": (128, 144, 296),
    "jdk17-32bit": (96, 108, 196),
    "jdk21": (128, 144, 296),
    "jdk25": (32, 48, 196),
}
"""The offsets of the counters, the history and `len_main`."""


class Places(NamedTuple):
    counters: int | None
    history: dict[int, str]
    """The key of the byte at each offset."""
    sizes: dict[str, int]
    """The offsets of the fields of 4 bytes that follow from the records."""


def in_object(jvm: Jvm) -> Places:
    counters, history, len_main = _OBJECTS[jvm.variant]
    keys = jvm.history_keys(jvm.variant != "jdk17-32bit")
    sizes = {"len_object": 2 * jvm.cell, "len_main": len_main, "ofs_parameters": len_main + 4}
    sizes |= {"ofs_handlers": len_main + 8} if jvm.jdk >= 22 else {}
    return Places(counters, dict(enumerate(keys, history)), sizes)


def in_orig(jvm: Jvm, line: Line) -> Places:
    length, form = len(line.orig), line.form
    with_len_main = (312,) if "jhsdb" in form else (264, 312, 320, 328)
    sizes = {"len_main": length - 16} if jvm.cell == 8 and length in with_len_main else {}
    counters, end = _counters(jvm, line), sizes.get("len_main", length)
    is_in_doubt = "jhsdb" in form and 11 <= jvm.jdk <= 16
    if counters is None or (is_in_doubt and jvm.cell == 4):
        return Places(None, {}, sizes)
    start = jvm.up(counters + 12)
    keys = jvm.history_keys(length >= 72 if form == "short" else jvm.layout["nonprofiled_cells"])
    if start + len(keys) > end:
        return Places(None, {}, sizes)
    if form != "short":
        end = min(end, start + jvm.up(len(keys)))
    keys = [*keys, *map(str, range(len(keys), end - start))]
    return Places(None if is_in_doubt else counters, dict(enumerate(keys, start)), sizes)


def _counters(jvm: Jvm, line: Line) -> int | None:
    if line.form == "short":
        return 4 if jvm.jdk <= 16 else 0
    if LOCK_NAME in line.orig:
        return jvm.up(line.orig.index(LOCK_NAME) + 64)
    return {(144, 8, "old"): 24, (312, 8, "jhsdb"): 128}.get((len(line.orig), jvm.cell, line.form))


def keys_of(header: bytes, places: Places, jvm: Jvm) -> Json:
    """`counters`, `trap_history` and `opaque`."""
    names = "decompiles", "overflow_recompiles", "overflow_traps"
    first = places.counters
    offsets = {} if first is None else {name: first + 4 * at for at, name in enumerate(names)}
    counters = {key: int.from_bytes(header[at : at + 4], jvm.order) for key, at in offsets.items()}
    words = (offsets | places.sizes).values()
    read = {*places.history, *(at + byte for at in words for byte in range(4))}
    return {
        "counters": counters or None,
        "trap_history": {key: header[at] for at, key in places.history.items() if header[at]},
        "opaque": bytes(0 if at in read else byte for at, byte in enumerate(header)).hex(),
    }
