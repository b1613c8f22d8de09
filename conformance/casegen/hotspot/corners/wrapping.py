"""Bad values, with all around them right for the value that a lax implementation makes of them."""

from collections.abc import Iterator
from itertools import product

from casegen.hotspot.corners.corner import (
    Corner,
    body_of,
    jvm_of,
    marked,
    object_bytes,
    object_document,
    profile,
    read_lines,
    read_object,
    refused,
    stored,
)
from casegen.hotspot.medleys import valid
from casegen.hotspot.medleys.storing import Cell
from casegen.hotspot.replays import line as line_of

_BAD_BCIS = (2**16, 2**16 + 1, 2**17 - 1, 2**31 - 1, -2, -(2**16), -(2**31))
_BAD_WIDE_BCIS = (2**32 - 1, 2**32, 2**63 - 1, -(2**32) - 1, -(2**63))
_BAD_INDICES = (2**8, 2**16, 2**16 + 1, 2**31, 2**32, 2**64)
_NO_METHODS = (
    "", "a", "()V", "a ()V", "a/B  ()V", " f ()V", "a/B f", "a/B fg()V", "a/B f (V)V", "a/B f ()"
)  # fmt: skip


def corners() -> Iterator[Corner]:
    for some in (_ret_bcis, _history_indices, _uncut_methods, _list_start, _ignored_entries):
        yield from some()


def _ret_bcis() -> Iterator[Corner]:
    """The `ret` has the last bci. So a row leads to it, whether its bci is wrapped or clamped."""
    for variant in ("jdk8", "jdk17", "jdk17-32bit"):
        jvm, parent = jvm_of(variant), f"ret-to-itself-{variant}"
        ret = marked(65535, tag=6, count="1", returns=[{"bci": 0, "count": "1"}])
        body = body_of(records=[ret], arg_info=[])
        yield read_object("HS-RET", parent, "A row leads to its own record.", jvm, body)
        record, *others = stored(body, jvm)
        for bci in (*_BAD_BCIS, *_BAD_WIDE_BCIS * (jvm.cell == 8)):
            cells = [record.cells[0], Cell("bci", bci), *record.cells[2:]]
            data = object_bytes([record._replace(cells=cells), *others], jvm)
            name = f"{parent}-from-{bci}".replace("--", "-minus-")
            about = f"A ret row has the bci {bci}, and the displacement of any that is in range."
            yield Corner("decode", "HS-RANGE", name, about, {"data": data}, parent)


def _history_indices() -> Iterator[Corner]:
    jvm, about = jvm_of("jdk17"), "The index would have room in the history if it were wrapped."
    for kind, index in product(("object", "line"), _BAD_INDICES):
        if kind == "object":
            document = body = object_document(body_of(arg_info=[]), jvm)
        else:
            document = valid.document_of(jvm, [profile(body_of(), jvm, bytes(80))])
            (body,) = document["methods"]
        body["trap_history"] = {str(index): 1}
        yield refused("HS-WRITE-RANGE", f"{kind}-history-index-{index}", about, document)


def _uncut_methods() -> Iterator[Corner]:
    jvm = jvm_of("jdk17")
    for number, name in enumerate(_NO_METHODS):
        pointer = {"address": "0x1000", "name": name}
        body = body_of(traps=[marked(1, tag=13, method=pointer)], arg_info=[])
        document = valid.document_of(jvm, [profile(body, jvm, bytes(80))])
        about = f"No way to cut {name!r} gives a holder, a name and a descriptor."
        yield refused("HS-WRITE-NAMES", f"pointer-to-no-method-{number}", about, document)


def _list_start() -> Iterator[Corner]:
    jvm = jvm_of("jdk8")
    rows = [{"address": address, "name": None, "count": "1"} for address in ("0x1000", "0x2000")]
    check = marked(1, tag=4, count="0", nonprofiled_count=None, receivers=rows)
    classes = [(2, r"\u006dethods"), (4, "7x")]
    line = profile(body_of(records=[check]), jvm, bytes(128), classes=classes)
    about = "Without its escape, the first class would start a `methods` list."
    yield read_lines("HS-REPLAY-NAMES", "class-called-methods-before-a-digit", about, jvm, line)


def _ignored_entries() -> Iterator[Corner]:
    """A line of `jhsdb` with no cell ignores every index, so no second check rejects these."""
    lists = (
        "oops 1 x a/X methods 0", "oops 1 -1 a/X methods 0", "oops 1 12345678901 a/X methods 0",
        "oops 1 5 methods 0", "oops 1 5 @bci a methods 0", "oops 2 5 a/X methods 0",
        "oops 0 5 a/X methods 0", "oops 0 methods 1 5x a/B f ()V", "oops 0 methods 1 5",
        "oops 0 methods 1 5 a/B f", "oops 0 methods 2 5 a/B f ()V 5 a/B f ()V",
        "oops 0 methods 2 5 a/B f ()V", "oops 0 methods 0 5 a/B f ()V",
    )  # fmt: skip
    for number, text in enumerate(lists):
        fields = {"data": line_of("", text, length=128, orig={17: 1})}
        name, about = f"ignored-entry-{number}", f"A line of `jhsdb` ends in `{text}`."
        yield Corner("decode", "HS-REPLAY-SYNTAX", name, about, fields, "replay-smallest-jdk17")
