"""The compiler's counters and the trap history: how often a method's code gave up, by reason.

They come before the records: in an object's header, or in the `orig` of a replay line.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot.variants import layout_table
from profspec.schema.kaitai import Struct
from profspec.values.wording import brief

LEN_COUNTERS = layout_table("jdk8").types["counters"].size


def counters_from(stored: Struct) -> doc.Counters:
    return doc.Counters(**{name: getattr(stored, name) for name in doc.Counters.__struct_fields__})


def set_counters(stored: Struct, counters: doc.Counters) -> None:
    for name, value in asdict(counters).items():
        setattr(stored, name, value)
    stored._check()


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
