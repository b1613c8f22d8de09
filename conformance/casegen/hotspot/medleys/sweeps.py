"""What drawing seldom hits: near misses of the format's landmarks, and very long lists."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.constructed import add_both_ways
from casegen.hotspot.medleys import spelling, text, valid
from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.medleys.storing import Storing, cells_of
from casegen.hotspot.model.jvms import Jvm
from casegen.hotspot.model.lines import Line, take_apart
from casegen.hotspot.model.names import split_method, unescaped
from casegen.hotspot.points.listed import listed
from casegen.patches import patched
from profspec.values.scalars import Json

_JVM = Jvm("jdk11", 11, documents.layout_of("jdk11"))
_PLAIN = "a/B f ()V"
_MARK: Json = {"bci": 0, "flags": [], "trap": None}
_NEAR_NUMBERS = ("7x", "x7", "-7", "--7", "+7", "-", "7.0", "12345678901", "9999999999", "\u0663")
_LATE_LINE = listed("HS-REPLAY-ONE-JVM", "the last of 300 lines is longer")
_VAST_OBJECT = listed("HS-TARGET", "an object with a main area past 64 KiB")


def points() -> list[Point]:
    return [*(listed(each.rule, each.name) for each in _replays()), _LATE_LINE, _VAST_OBJECT]


def add(cases: Cases) -> None:
    for each in _replays():
        valid.add_replay(cases, each.name, [each.rule], each.jvm, each.content(), each.document())
    parent = cases["decode/valid/sweep-many-lines"]
    longer = text.joined(_profile(text.empty_body(), orig=b"\0").words)
    data, about = cases.bytes_of(parent) + f"{longer}\n".encode(), "The last `orig` is longer."
    cases.damaged(
        parent, "invalid/sweep-late-line", about, _LATE_LINE.rule, data, points=[_LATE_LINE]
    )
    document = documents.method_data("jdk25") | {"records": _far_apart()}
    traps = [{"reason": 2**bits - 1, "recompiled": bits % 2 == 0} for bits in range(5, 31)]
    document["traps"] = [_MARK | {"tag": 1, "trap": trap} for trap in traps]
    about = "Lengths, positions, displacements and reasons that do not fit 8 or 16 bits."
    add_both_ways(cases, "sweep-vast-object", about, document, {}, points=[_VAST_OBJECT])


@cache
def _replays() -> list[valid.Replay]:
    many = [_profile(text.empty_body(), runs=number) for number in range(299)]
    return [
        valid.Replay("sweep-methods", "HS-REPLAY-NAMES", _JVM, list(_methods())),
        valid.Replay("sweep-nearly-jhsdb", "HS-REPLAY-CELLS", _JVM, list(_nearly_jhsdb())),
        valid.Replay("sweep-many-lines", "HS-REPLAY-LINES", _JVM, many),
        valid.Replay("sweep-long-lists", "HS-REPLAY-CELLS", _JVM, [_long_lists()]),
    ]


def _profile(body: Json, **parts: Json) -> text.Profile:
    records = Storing(Draw("sweep"), _JVM).areas(body)
    cells = [cell.value for cell in cells_of(records, _JVM)]
    line = Line(_PLAIN, 2, 1, b"", cells, [], [])._replace(**parts)
    return text.Profile(body, records, line, list(text.words_of(line)))


def _speculations(number: int) -> Json:
    slots = [_MARK | {"tag": 13, "method": {"address": "0x4", "name": None}} for _ in range(number)]
    return text.empty_body() | {"traps": slots, "arg_info": []}


def _near_landmarks() -> Iterator[str]:
    """A run of words that a reader looks for, with one word changed."""
    for landmark in ("1 2 orig 3", "methods 1 2", "; 7"):
        words = landmark.split()
        yield landmark
        for at, word in enumerate(words):
            nears = _NEAR_NUMBERS if word.isdigit() else (f"{word}x", f"x{word}", word.title())
            yield from (" ".join([*words[:at], near, *words[at + 1 :]]) for near in nears)


def _methods() -> Iterator[text.Profile]:
    """Each as a line's own method and as a listed one, wherever the line is then valid."""
    methods = [*spelling.BORDERLINE, *spelling.with_edited_descriptors()]
    methods += [f"@bci {words} ; f ()V" for words in _near_landmarks()]
    methods += [f"a/B f {word} ()V" for word in _NEAR_NUMBERS]
    for word in ("0", "9999999999", "methods", "@bci", "@cpi", ";", "<init>", "-7"):
        escaped = f"\\u{ord(word[0]):04x}{word[1:]}"
        methods += [f"{escaped} f ()V", f"a/B {escaped} ()V", rf"a/B {escaped}\u00207 ()V"]
    methods.append(r"a\u005cu0041 \u005cu0041 (L\u005cu0041;)V")
    units = [rf"\u{unit}" for unit in ("d7ff", "d800", "dbff", "dc00", "dfff", "e000", "fffd")]
    for first, between in product(units, ("", " ", "\\")):
        methods.append(f"a/B {'-'.join(first + between + second for second in units)} ()V")
    for method in methods:
        tries = [_profile(text.empty_body(), method=method)]
        if split_method(unescaped(method)):
            tries.append(_profile(_speculations(1), methods=[(1, method)]))
        yield from (each for each in tries if take_apart(text.joined(each.words), _JVM.cell))


def _nearly_jhsdb() -> Iterator[text.Profile]:
    """Lines of the JVM, which has a tag 9, with sizes that all but pass the test for `jhsdb`."""
    errors = [(more, 0) for more in (0, 1, 4, 2**8, 2**16, 2**31)] + [(0, 2**24), (0, 2**31)]
    for before_end, at, cell, (in_main, in_object) in product(
        (12, 16, 20), (8, 16), (4, 8), errors
    ):
        is_a_row = (before_end, at, cell) in ((16, 16, 8), (20, 16, 8), (12, 8, 4))
        if is_a_row == bool(in_main or in_object):
            orig = patched(bytes(128), at, (512 + in_object).to_bytes(4, "little"))
            orig = patched(orig, 128 - before_end, (2 * cell + in_main).to_bytes(4, "little"))
            yield _profile(_speculations(0), orig=orig)


def _long_lists() -> text.Profile:
    """Over 256 methods, and a class whose index does not fit 16 bits."""
    entry = {"slot": 0, "address": "0x4", "name": None, "null_seen": False, "unknown": False}
    body = _speculations(260) | {"arg_info": ["0"] * 2**16, "parameters": [entry]}
    last = 2 * 260 + 2 + 2**16 + 3
    methods = [(2 * at + 1, f"a/B f{at} ()V") for at in range(260)]
    return _profile(body, classes=[(last, "a/X")], methods=methods)


def _far_apart() -> list[Json]:
    """Each kind of jump, both ways over a switch of 4100 arms."""

    def jumps(first: int, target: int) -> list[Json]:
        return [
            {"tag": 3, "bci": first, "taken": "1", "target": target},
            {"tag": 7, "bci": first + 1, "taken": "1", "not_taken": "2", "target": target},
            {"tag": 6, "bci": first + 2, "count": "1", "returns": [{"bci": target, "count": "1"}]},
        ]

    arms = [
        {"count": str(at % 2 * (2**32 - 1)), "target": (1, 8, None)[at % 3]} for at in range(4100)
    ]
    switch = {"tag": 8, "bci": 4, "default": arms[0], "cases": arms[1:]}
    return [*jumps(1, 7), switch, *jumps(6, 2)]
