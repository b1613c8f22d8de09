"""Lists and names whose length is 0, or small, if it is held in too few bits."""

from collections.abc import Iterator

from casegen.hotspot.corners.corner import (
    Corner,
    body_of,
    jvm_of,
    marked,
    object_document,
    profile,
    read_lines,
    read_object,
    respelt,
    stored,
)
from casegen.hotspot.corners.defaults import question, summaries_of, words_of
from casegen.hotspot.medleys import text, valid
from casegen.hotspot.medleys.storing import cells_of
from casegen.hotspot.model.answers import UNANSWERED
from profspec.values.scalars import Json

_JVM = jvm_of("jdk25", method_profile_width=1)


def corners() -> Iterator[Corner]:
    about = "Each list in a record, and each area but the main one, has {} items."
    yield read_object("HS-CELLS", "lists-of-256", about.format(256), _JVM, _lists(256))
    body = _lists(257)
    named = [(at, cell.list_for_name) for at, cell in enumerate(cells_of(stored(body, _JVM), _JVM))]
    classes = [(at, f"a/C{at}") for at, word in named if word == "oops"]
    line = profile(body, _JVM, b"", classes=classes)
    yield read_lines("HS-REPLAY-CELLS", "lists-of-257", about.format(257), _JVM, line)
    yield from _many_records()
    yield from _many_free_slots()
    yield from _long_names()
    yield _unbounded_names()
    yield _many_words()
    yield _many_arguments()


def _entry(at: int) -> Json:
    return {"address": hex(4 + 4 * at), "name": None, "null_seen": False, "unknown": False}


def _arguments(length: int) -> list[Json]:
    return [_entry(at) | {"slot": at % 255} for at in range(length)]


def _many_arguments() -> Corner:
    records = []
    for bci, length in enumerate((4, 5, 8, 9, 16, 128)):
        call = marked(bci, tag=10, count="1", arguments=_arguments(length), returned=_entry(300))
        rows: Json = {"tag": 11, "nonprofiled_count": None, "receivers": [], "methods": []}
        records.append(call | rows if bci % 2 else call)
    body, about = body_of(records=records, arg_info=[]), "Calls with many arguments and a result."
    return read_object("HS-CALL-TYPES", "many-arguments", about, _JVM, body)


def _lists(length: int) -> Json:
    arms = [{"count": str(at), "target": (1, 2, None)[at % 3]} for at in range(length)]
    switch = marked(1, tag=8, default=arms[0], cases=arms[1:])
    call = marked(2, tag=10, count="1", arguments=_arguments(length), returned=None)
    return body_of(
        records=[switch, call],
        traps=[marked(at, tag=1) for at in range(length)],
        free_slots=length,
        arg_info=[str(at) for at in range(length)],
        parameters=_arguments(length),
        handlers=[marked(at) for at in range(length)],
    )


def _many_records() -> Iterator[Corner]:
    """Jumps from both ends to the records on both sides of the 256th."""
    targets = (0, 255, 256, 257, 261, None)
    arms = [{"count": "1", "target": target} for target in targets]
    returns = [{"bci": bci, "count": "1"} for bci in (256, 261)]
    records = [marked(bci, tag=1) for bci in range(262)]
    for bci in (0, 260):
        records[bci] = marked(bci, tag=8, default=arms[0], cases=arms[1:])
        records[bci + 1] = marked(bci + 1, tag=6, count="1", returns=returns)
    body, about = body_of(records=records), "A main area of 262 records."
    yield read_object("HS-TARGET", "many-records", about, _JVM, body | {"arg_info": []})
    slots = [marked(1000 + at, tag=1) for at in range(257)]
    slots[-1]["flags"] = ["exception_seen"]
    request = {"cells": words_of(body, _JVM), "bcis": [261, 1256, 1257]}
    request["trap_slots"] = words_of(body_of(traps=slots, free_slots=1), _JVM)
    summaries = summaries_of(body, _JVM)
    by_bci = [summaries[261]["profile"] | {"text": None}]
    by_bci += [UNANSWERED | {"exception_seen": threw} for threw in (True, False)]
    about = "Searches that pass more than 256 records and trap slots."
    yield question("many-records", about, _JVM, request, {"records": summaries, "by_bci": by_bci})


def _many_free_slots() -> Iterator[Corner]:
    document = valid.document_of(_JVM, [profile(body_of(free_slots=256, arg_info=[]), _JVM, b"")])
    about = "A line needs a tag 9 for its 256 free slots, although `arg_info` is null."
    yield respelt("only-256-free-slots", about, document, arg_info=None)
    document = object_document(body_of(free_slots=2**16, arg_info=[]), jvm_of("jdk17"))
    fields = {"input": {"document": document}, "expected": document}
    yield Corner("encode", "HS-WRITE", "65536-free-slots", "They do not fit 16 bits.", fields)


def _calling(method: str, receiver: str) -> text.Profile:
    """The method's own line, with a call to itself on one class."""
    rows = [[{"address": "0x1000", "name": None, "count": "1"}] for _ in range(2)]
    call = marked(1, tag=5, count="1", nonprofiled_count=None, receivers=rows[0], methods=rows[1])
    names = {"method": method, "classes": [(2, receiver)], "methods": [(6, method)]}
    return profile(body_of(records=[call], arg_info=[]), _JVM, b"", **names)


def _long_names() -> Iterator[Corner]:
    """The low 16 bits of U+1FFFD are those of the character that stands for a bad byte."""
    long = "p" * 255 + r"/\u0020\u00e9/C\ud83f\udffd"
    methods = ["a f ()V", f"{long} {'f' * 256} ({'I' * 254}[L{long};)L{long};"]
    profiles = map(_calling, methods, ("a" * 256, f"{'[' * 255}L{long};"))
    about = "The shortest method, and names of 256 bytes and more."
    yield read_lines("HS-REPLAY-NAMES", "long-names", about, _JVM, *profiles)


def _unbounded_names() -> Corner:
    classes = [f"a/B+0x{'f' * digits}" for digits in (1, 8, 16, 17, 40)]
    classes += ["[" * 256 + "I", "[" * 300 + "La/B;", "p/" * 300 + "C"]
    methods = [f"a/B f ({'[' * 256}I){'[' * 300}La/B;", f"a/B f ({'ILa/B;' * 150})V"] * 4
    about = "More dimensions, parameters, packages and digits of a suffix than a JVM allows."
    profiles = map(_calling, methods, classes)
    return read_lines("HS-REPLAY-NAMES", "unbounded-names", about, _JVM, *profiles)


def _many_words() -> Corner:
    rows = [{"address": address, "name": None, "count": "1"} for address in ("0x1000", "0x2000")]
    check = marked(1, tag=4, count="0", nonprofiled_count=None, receivers=rows)
    classes = [(2, f"a{' b' * 299}"), (4, f"@bci{' 7' * 298} ;")]
    line = profile(body_of(records=[check], arg_info=[]), _JVM, b"", classes=classes)
    about = "Only a method is limited to 256 pieces, and not a class."
    return read_lines("HS-REPLAY-NAMES", "classes-of-300-words", about, _JVM, line)
