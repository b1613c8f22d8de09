"""The compiler's counters and the trap history: how often a method's code gave up, by reason.

They come before the records: in an object's header, or in the `orig` of a replay line.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress

from msgspec.structs import asdict

from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot.codec.schema import Schema, unread
from profspec.hotspot.variants import RecordLayout, layout_table
from profspec.schema import kaitai
from profspec.schema.kaitai import Struct
from profspec.values.wording import brief

LEN_COUNTERS = layout_table("jdk8").types["counters"].size


def counters_from(stored: Struct) -> doc.Counters:
    return doc.Counters(
        decompiles=stored.decompiles,
        overflow_recompiles=stored.overflow_recompiles,
        overflow_traps=stored.overflow_traps,
    )


def set_counters(stored: Struct, counters: doc.Counters) -> None:
    for name, value in asdict(counters).items():
        setattr(stored, name, value)
    stored._check()


@lru_cache(maxsize=256)  # Nearly every method has one of a few values.
def read_counters(data: bytes, layout: RecordLayout) -> doc.Counters:
    stored = unread(Schema.Counters, data, layout)
    stored._read()
    return counters_from(stored)


@lru_cache(maxsize=256)
def counters_bytes(counters: doc.Counters, layout: RecordLayout) -> bytes:
    stored = unread(Schema.Counters, b"", layout)
    set_counters(stored, counters)
    return kaitai.write(stored, LEN_COUNTERS)


def history_from(stored: bytes, keys: tuple[str, ...]) -> dict[str, int]:
    counts = stored.replace(b"\0", b"")
    return dict(zip(compress(keys, stored), counts, strict=False)) if counts else {}


def history_bytes(history: Mapping[str, int], keys: tuple[str, ...], path: str) -> bytes:
    """A reason may be given by its number even if it has a name."""
    indices, stored = _indices(keys), bytearray(len(keys))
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


@lru_cache(maxsize=64)
def _indices(keys: tuple[str, ...]) -> dict[str, int]:
    by_number = {str(index): index for index in range(len(keys))}
    return by_number | {key: index for index, key in enumerate(keys)}
