"""Words that all but have a meaning, and values that are empty or 0 without being absent."""

from collections.abc import Iterator
from itertools import product

from casegen.hotspot.corners.corner import (
    Corner,
    body_of,
    jvm_of,
    marked,
    profile,
    read_lines,
    refused,
)
from casegen.hotspot.medleys import valid
from casegen.hotspot.model.names import split_method
from profspec.values.scalars import Json

_JVM = jvm_of("jdk17")
_MARKS = {
    "<init>": "a b {} ()V",
    "<clinit>": "a b {} ()V",
    "@bci": "{} a ; f ()V",
    "@cpi": "{} a ; f ()V",
    ";": "@bci a {} b ; f ()V",
}
"""Each word that ends a holder in another place, and a method in which it does so."""
_NULL = {"address": "0x0", "name": None}
_ALL_BUT_EMPTY: Json = {
    "slot": {"traps": [marked(0, tag=1)]},
    "speculation": {"traps": [marked(0, tag=13, method=_NULL)]},
    "parameter": {"parameters": [_NULL | {"slot": 0, "null_seen": False, "unknown": False}]},
}
_NO_REASONS = ("", "0x5", "1_0", "1e1", "1.0", "null_chec", "null_checks", "osr:osr:none")


def corners() -> Iterator[Corner]:
    methods = [pattern.format(word) for mark, pattern in _MARKS.items() for word in _near(mark)]
    methods += ["a <init> b ()V", "<init> a b ()V", "a @bci b ; f ()V", r"a b\c.d f ()V"]
    profiles = (profile(body_of(), _JVM, b"", method=m) for m in filter(split_method, methods))
    about = "Each word that marks a holder's end, with a character more or less, or out of place."
    yield read_lines("HS-REPLAY-NAMES", "near-marks", about, _JVM, *profiles)
    histories = [*({key: 1} for key in _NO_REASONS), {"no_reason": 0}, {"64": 0}]
    for number, history in enumerate(histories):
        document = _lines("jdk17", 80)
        document["methods"][0]["trap_history"] = history
        about = f"The history is {history}, whose key is no reason and no index with a place."
        yield refused("HS-WRITE-RANGE", f"history-near-key-{number}", about, document)
    for variant, length in product(("jdk8", "jdk8-graal"), (0, 80)):
        about = "A line with no `methods` list cannot have so short an `orig`."
        name = f"opaque-of-{length}-{variant}"
        yield refused("HS-WRITE-RANGE", name, about, _lines(variant, length))
    for variant, (what, areas) in product(("jdk8", "jdk8-graal"), _ALL_BUT_EMPTY.items()):
        document = _lines(variant, 128, 128)
        document["methods"][1] |= areas
        about = "A line with no `methods` list cannot hold this record, although it is all zeros."
        yield refused("HS-WRITE-RANGE", f"blank-{what}-{variant}", about, document)
    for first, second in ((0, 80), (80, 0)):
        name, about = f"opaques-of-{first}-and-{second}", "An empty `opaque` is not an absent one."
        yield refused("HS-REPLAY-ONE-JVM", name, about, _lines("jdk17", first, second))


def _near(mark: str) -> list[str]:
    changed = (mark[:at] + new + mark[at + 1 :] for at in range(len(mark)) for new in ("", "x"))
    return [*changed, f"x{mark}", f"{mark}x", mark * 2, mark.upper()]


def _lines(variant: str, *lengths: int) -> Json:
    jvm = jvm_of(variant)
    return valid.document_of(jvm, [profile(body_of(), jvm, bytes(each)) for each in lengths])
