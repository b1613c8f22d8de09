"""Lengths of `orig`, and what a writer has to make of the bytes in `opaque`."""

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
    respelt,
)
from casegen.hotspot.medleys import valid
from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.model.jvms import JDKS
from casegen.hotspot.model.lines import LOCK_NAME
from casegen.patches import patched
from profspec.values.scalars import Json

_NO_COUNTS = dict.fromkeys(("decompiles", "overflow_recompiles", "overflow_traps"), 0)
_JDK_11 = jvm_of("jdk11")


def corners() -> Iterator[Corner]:
    for some in (_wrapping_lengths, _stale_histories, _zero_counters, _like_jhsdb):
        yield from some()


def _wrapping_lengths() -> Iterator[Corner]:
    """In 8 bits, each is the length of a short form or of a long form with a known layout."""
    for variant, length in product(("jdk8", "jdk11"), (255, 256, 257, 400, 512, 520, 568)):
        name, jvm = f"orig-of-{length}-{variant}", jvm_of(variant)
        # The object's size is out of range, so that no line passes the test for `jhsdb`.
        filled = patched(Draw(name).garbage(length), 8, b"\xff" * 12)
        origs = [filled, *(patched(filled, at, LOCK_NAME) for at in (80, length - 160))]
        about = "With no lock's name, with one in its usual place, and with a late one."
        profiles = (profile(body_of(), jvm, orig) for orig in origs)
        yield read_lines("HS-REPLAY-ORIG", name, about, jvm, *profiles)


def _stale_histories() -> Iterator[Corner]:
    """The history ends with `orig`, or with its padding, at each distance from a whole cell."""
    forms = [(variant, n) for variant in JDKS if "8" not in variant for n in (43, 45, 46, 79, 81)]
    forms += product(("jdk8", "jdk8-graal"), (181, 182, 183, 185, 301))
    forms += product(["jdk11"], (219, 221, 223, 225, 339))
    for variant, length in forms:
        jvm, stale = jvm_of(variant), b"\xee" * length
        if length >= 128:
            stale = patched(stale, 80 if length < 256 else 200, LOCK_NAME)
        name, full = f"history-in-{length}-{variant}", profile(body_of(), jvm, stale)
        yield read_lines("HS-REPLAY-ORIG", name, "Every byte of the history counts.", jvm, full)
        document = valid.document_of(jvm, [full])
        document["methods"][0] |= {"counters": _NO_COUNTS, "trap_history": {}}
        about = "The history is empty, but `opaque` has a count in each of its bytes."
        yield respelt(f"stale-{name}", about, document, opaque=stale.hex())


def _zero_counters() -> Iterator[Corner]:
    forms = ("jdk8", 128), ("jdk11", 0), ("jdk11", 320), ("jdk17", 41), ("jdk17-32bit", 12)
    for variant, length in forms:
        jvm = jvm_of(variant)
        document = valid.document_of(jvm, [profile(body_of(), jvm, b"\xee" * length)])
        about = "Counters of 0 have no place in `orig`, and read back as null."
        yield respelt(f"zero-counters-in-{length}-{variant}", about, document, counters=_NO_COUNTS)


def _like_jhsdb() -> Iterator[Corner]:
    """A line of one call and a tag 9 has 4 cells."""
    about = "`opaque` has a stale `len_main`, with which the line would pass the test for `jhsdb`."
    for length in (264, 312, 320, 328):
        stale = _with_sizes(length, {16: 4096, length - 16: 8 * 4})
        document = _lines(_with_sizes(length, {16: 4096}), [True])
        yield respelt(f"stale-len-main-in-{length}", about, document, opaque=stale.hex())
    about = "With this `opaque`, a line that has a tag 9 would pass the test for `jhsdb`."
    for before_end, at, cell in ((16, 16, 8), (20, 16, 8), (12, 8, 4)):
        document = _lines(_with_sizes(336, {}), [True])
        opaque = _with_sizes(336, {at: 4096, 336 - before_end: cell * 4})
        document["methods"][0]["opaque"] = opaque.hex()
        yield refused("HS-WRITE-RANGE", f"size-of-jhsdb-at-minus-{before_end}", about, document)
    about = "The line with no cell would pass the test for `jhsdb`, and the others would not."
    for empty in range(3):
        document = _lines(_with_sizes(320, {}), [at != empty for at in range(3)])
        for method in document["methods"]:
            method["opaque"] = _with_sizes(320, {16: 4096}).hex()
        yield refused("HS-REPLAY-ONE-JVM", f"line-{empty}-like-jhsdb", about, document)


def _with_sizes(length: int, sizes: dict[int, int]) -> bytes:
    orig = patched(bytes(length), 80, LOCK_NAME)
    for at, size in sizes.items():
        orig = patched(orig, at, size.to_bytes(4, "little"))
    return orig


def _lines(orig: bytes, have_cells: list[bool]) -> Json:
    called = body_of(records=[marked(1, tag=2, count="1")], arg_info=[])
    profiles = [profile(called if each else body_of(), _JDK_11, orig) for each in have_cells]
    return valid.document_of(_JDK_11, profiles)
