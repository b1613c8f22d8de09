"""Valid `cachegrind.out` files: each text, each number of a description, each column of counts."""

import json
from collections.abc import Iterator, Sequence
from itertools import product

from casegen.cachegrind.common import LEVELS, OUT, caches
from casegen.cachegrind.points.probe import POSITIONS, WHITE_SPACE, Probe, raw
from profspec.values.scalars import Json

Row = tuple[str, str, int, Sequence[int]]
"""A file, a function, a line number and counts."""
HEAD = "cmd: a\nevents: A B C\n"
EMPTY = f"{HEAD}summary: 0 0 0\n"
CACHES = [[4096, 2, 32], [49152, 12, 64], [262144, 8, 128]]
NUMBERS = ("size", "assoc", "line_size")
_TEXTS = {
    "letters past ASCII": "é𝄞",
    "bytes that are not UTF-8": "\udcffa\udcc3",
    "U+00A0 at both ends": "\xa0a\xa0",
    "U+0085 at both ends": "\x85a\x85",
    "the bytes 0x85 and 0xA0 at its ends": "\udc85a\udca0",
    "a byte-order mark at both ends": "\ufeffa\ufeff",
    "control bytes at both ends": "\0\x1ca\x1f\0",
    "bytes that end no line": "a\v\f\x1c\u2028\u2029b",
    "keywords": "fl=fn=desc: cmd: events: summary: a=b",
    "marks that other formats use": '(1) #a \\n "b" %s $& .',
    "the name of a property": "__proto__",
    "nothing": "",
}
_UNFIT = {
    "has no space after its colon": ("cache: ", "cache:"),
    "has a tab after its colon": ("cache: ", "cache:\t"),
    "has two spaces before its colon's word": (" cache", "  cache"),
    "has two spaces after a comma": (", ", ",  "),
    "has another unit": (" B,", " KB,"),
    "has text after it": ("associative", "associative a"),
    "stops after its ways": (" associative", ""),
}
_UNFIT_NUMBERS = (
    ("is 2^32 + 64", 2**32 + 64),
    ("has 11 digits", "00000000064"),
    ("has a plus", "+64"),
)
_CONTINUED = {
    "keywords": (
        "a\ndesc: b\ncmd: c\nfl=d\n1 2\nsummary: 0",
        "a\ndesc: b\ncmd: c\nfl=d\n1 2\nsummary: 0",
    ),
    "lines like the events line": (
        "a\n events: b\nevents\nEvents: c",
        "a\n events: b\nevents\nEvents: c",
    ),
    "white space, a comment and a blank line": ("a \t\n\n#b\n \n\t c \n #d\f", "a\n\t c\n #d"),
    "an empty first line, CR and CRLF": ("\n a\rb\r\nc", "a\nb\nc"),
}
_SUMS = {
    "pass 2^31": (2**31 - 1, 1, 5),
    "pass 2^32": (2**32 - 1, 1, 5),
    "pass 2^53": (2**53, 1, 2),
    "pass 2^63": (2**63 - 1, 1, 5),
    "reach the greatest count": (2**63, 2**63 - 2, 1),
    "reach the least count": (-(2**62), 1 - 2**62, -1),
    "fall below 0": (3, -9, 1),
    "fall from the greatest count": (2**64 - 1, -(2**63), -(2**63)),
    "rise from the least count": (-(2**63), 2**64 - 1, 2**63),
    "are negative and no double": (-(2**53) - 5, 0, 0),
    "have bit 31 as their highest": (2**31 + 5, 0, 0),
    "cancel": (7, -7, 0),
}
_ORDERS: dict[str, tuple[str, ...]] = {
    "case and digits": ("10", "9", "B", "_", "a"),
    "unsigned bytes": ("z", "\udc80", "é", "\udcfe", "\udcff"),
    "UTF-8 and not UTF-16": ("\ud7ff", "\uff5e", "𝄞"),
    "a prefix first": ("", "a", "a\0", "a\0b", "a\tb", "a b", "a.c", "ab"),
    "bytes, with no normalising": ("./a", "A", "a", "e\u0301", "é"),
}


def name(text: str) -> Json:
    is_utf8 = raw(text).decode(errors="replace") == text
    return text if is_utf8 else {"hex": raw(text).hex()}


def document(rows: Sequence[Row] = (), events: str = "A B C", **changes: Json) -> Json:
    """The rows are the document's own: one for each place, and in order."""
    names = events.split()

    def named(counts: Sequence[int]) -> Json:
        return dict(zip(names, map(str, counts), strict=True))

    return {
        "format": OUT,
        "variant": None,
        "caches": None,
        "descriptions": [],
        "command": "a",
        "events": names,
        "lines": [
            {"file": name(file), "function": name(function), "line": line, "counts": named(counts)}
            for file, function, line, counts in rows
        ],
        "summary": named([sum(row[3][n] for row in rows) for n in range(len(names))]),
    } | changes


def body(rows: Sequence[Row], summary: Sequence[int] | None = None) -> str:
    """The rows as they come, and a summary, which by default is their totals."""
    totals = summary or [sum(row[3][n] for row in rows) for n in range(3)]
    lines = (
        f"fl={file}\nfn={function}\n{line} {_words(counts)}\n"
        for file, function, line, counts in rows
    )
    return f"{''.join(lines)}summary: {_words(totals)}\n"


def in_column(column: int, count: int) -> list[int]:
    return [count if n == column else 0 for n in range(3)]


def probes() -> Iterator[Probe]:
    """A writer is given each document once, and has to refuse a command of several lines."""
    asked, parent = set(), None
    for rule, clause, text, whole in (*_header(), *_descriptions(), *_places(), *_counts()):
        yield Probe(rule, OUT, "decode", clause, text, None, whole)
        if (key := json.dumps(whole)) not in asked:
            asked.add(key)
            writer = Probe(rule, OUT, "encode", clause, given={"document": whole})
            parent = parent or writer
            is_lost = "\n" in whole["command"]
            yield parent.broken("CG-OUT-LOSS", clause, given=writer.given) if is_lost else writer
    yield from _changes_of_name()


def _changes_of_name() -> Iterator[Probe]:
    """A writer names what differs from the place just before, and not from any earlier one."""
    runs = ("f", "ef", "fg", "efg", "g", "eg", "e", "e")
    for first in "efg":
        places = [
            (file, function, line)
            for file, functions in zip("abcdefghi", (first, *runs), strict=True)
            for function in functions
            for line in (1, 2)[: 1 + (function == "g")]
        ]
        whole = document([(*place, [n, 0, 1]) for n, place in enumerate(places, 1)])
        clause = f"later files come back to the first function, {first}"
        yield Probe("CG-OUT-BODY", OUT, "encode", clause, given={"document": whole})


_Files = Iterator[tuple[str, str, str, Json]]


def _words(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def _header() -> _Files:
    rule, nothing = "CG-OUT-HEADER", document()
    yield rule, "no blank follows a keyword", "cmd:a\nevents:A B C\nsummary:0 0 0", nothing
    rows: list[Row] = [("fl=", "fn=", 1, [1, 2, 3])]
    text = f"desc:desc:\ncmd:cmd:\nevents:events: B C\n{body(rows)}"
    whole = document(rows, "events: B C", descriptions=["desc:"], command="cmd:")
    yield rule, "each keyword is followed by itself", text, whole
    skipped = "\n#a\n \t\v\f\n"
    text = skipped + f"desc: b\n{EMPTY}".replace("\n", f"\n{skipped}")
    yield rule, "comments and blank lines are everywhere", text, document(descriptions=["b"])
    yield rule, "a byte-order mark comes before a comment", f"\ufeff#a\n{EMPTY}", nothing
    text = f"desc:b\ndesc: a\ndesc: b\n{EMPTY}"
    yield rule, "descriptions keep their order and repeats", text, document(descriptions=[*"bab"])
    for called, gap in WHITE_SPACE.items():
        text = "desc:_b_c_\ncmd:_a_b_\nevents:_A_B__C_\nfl=_d_e\nfn=_f_g\n1_2__3_4_\n_\n"
        text += "summary:_2_3__4_\n"
        rows = [(f"{gap}d{gap}e", f"{gap}f{gap}g", 1, [2, 3, 4])]
        whole = document(rows, descriptions=[f"b{gap}c"], command=f"a{gap}b")
        yield rule, f"all white space is {called}", text.replace("_", gap), whole
    for clause, each in _TEXTS.items():
        rows = [(each, each, 1, [1, 2, 3])]
        text = f"desc: {each}\ncmd: {each}\nevents: A B C\n{body(rows)}"
        whole = document(rows, descriptions=[name(each)], command=name(each))
        yield "CG-OUT-BODY", f"every text holds {clause}", text, whole
    for clause, (given, command) in _CONTINUED.items():
        text = EMPTY.replace("cmd: a", f"cmd: {given}")
        yield rule, f"the command goes on with {clause}", text, document(command=command)
    for clause, events in (
        ("the first and last bytes", "! ~ #a:b,c"),
        ("names that differ in case or length", "Ir ir I"),
        ("numbers", "10 9 09"),
        ("names of properties", "__proto__ constructor toString"),
        ("the names from before 3.6", "I2mr D2mr D2mw"),
    ):
        rows = [("a", "f", 1, [1, 2, 3])]
        text = f"cmd: a\nevents: {events}\n{body(rows)}"
        yield rule, f"the events are {clause}", text, document(rows, events)
    events, rows = " ".join(f"E{n}" for n in range(64)), [("a", "f", 1, list(range(64)))]
    text = f"cmd: a\nevents: {events}\n{body(rows, range(64))}"
    yield rule, "64 events each have a count", text, document(rows, events)
    rows = [("a" * 70_000, "f", 1, [1, 2, 3])]
    yield "CG-OUT-BODY", "a line passes 64 KiB", HEAD + body(rows), document(rows)


def _descriptions() -> _Files:
    rule = "CG-OUT-CACHES"

    def described(numbers: Sequence[Sequence[object]]) -> list[str]:
        return [
            f"{level} cache: {size} B, {line_size} B, {assoc}-way associative"
            for level, (size, assoc, line_size) in zip(LEVELS, numbers, strict=True)
        ]

    def file(texts: list[str]) -> str:
        return "".join(f"desc: {each}\n" for each in texts) + EMPTY

    def only_text(clause: str, texts: list[str]) -> tuple[str, str, str, Json]:
        return rule, clause, file(texts), document(descriptions=texts)

    usual, whole = described(CACHES), document(caches=caches(*CACHES))
    padded = described([[f"{number:010}" for number in each] for each in CACHES])
    yield rule, "every number has 10 digits", file(padded), whole
    yield rule, "white space is around each", file([f"\t{each} \f" for each in usual]), whole
    yield rule, "the three come twice", file(usual + padded), whole | {"descriptions": padded}
    for number in (0, 1, 2**31 - 1):
        same = [[number] * 3] * 3
        yield (
            rule,
            f"every number is {number}",
            file(described(same)),
            document(caches=caches(*same)),
        )
    direct = [[size, 1, line_size] for size, _, line_size in CACHES]
    texts = [each.replace("1-way associative", "direct-mapped") for each in described(direct)]
    yield rule, "each is direct-mapped", file(texts), document(caches=caches(*direct))
    yield only_text("text follows direct-mapped", [*texts[:2], f"{texts[2]} a"])
    yield only_text("the last level is called L2", [each.replace("LL", "L2") for each in usual])
    yield only_text("a number is negative", [usual[0].replace("4096", "-4096"), *usual[1:]])
    for order in ((0, 2, 1), (2, 1, 0)):
        yield only_text(
            f"the order is {', '.join(LEVELS[n] for n in order)}", [usual[n] for n in order]
        )
    for at, level in enumerate(LEVELS):
        before, own, after = usual[:at], usual[at], usual[at + 1 :]
        yield only_text(f"another description comes before {level}", [*before, "a", own, *after])
        yield only_text(f"{level} has another's name", [*before, LEVELS[at - 1] + own[2:], *after])
        yield only_text(f"{level} is in lower case", [*before, level.lower() + own[2:], *after])
        yield only_text(f"{level} has text before it", [*before, f"a {own}", *after])
        for clause, (old, new) in list(_UNFIT.items())[at::3]:
            yield only_text(f"{level} {clause}", [*before, own.replace(old, new, 1), *after])
        for index, field in enumerate(NUMBERS):
            for clause, spelling in (("is 2^31", 2**31), _UNFIT_NUMBERS[(at + index) % 3]):
                numbers: list[list[object]] = [list(each) for each in CACHES]
                numbers[at][index] = spelling
                yield only_text(f"the {field} of {level} {clause}", described(numbers))


def _places() -> _Files:
    rule = "CG-OUT-BODY"

    def shuffled(clause: str, places: Sequence[tuple[str, str, int]]) -> tuple[str, str, str, Json]:
        """The places are in order. The file has them out of order, and comes back to each."""
        halves = [(*place, [n + 1, 0, 1]) for n, place in enumerate(places)]
        rows = [(*place, [2 * n + 2, 0, 2]) for n, place in enumerate(places)]
        return rule, clause, HEAD + body(halves[1::2] + halves[::2] + halves[::-1]), document(rows)

    for clause, names in _ORDERS.items():
        yield shuffled(f"files are sorted by {clause}", [(each, "f", 1) for each in names])
        yield shuffled(f"functions are sorted by {clause}", [("a", each, 1) for each in names])
    lines = (0, 2, 10, 2**16 + 2, 2**31 - 1, 2**31 + 5, 2**32 - 1)
    yield shuffled("line numbers are sorted unsigned", [("a", "f", line) for line in lines])
    yield shuffled("the file sorts first and the line last", list(product("ab", "fg", (1, 2))))
    joints = ("", "\0", "\t", " ", ",", "/", ":", "|")
    places = [each for c in joints for each in ((f"a{c}b", "c", 1), ("a", f"b{c}c", 1))]
    places += [("a", "f", 11), ("a", "f1", 1)]
    yield shuffled("places would be equal if their names were joined", sorted(places))
    yield shuffled(
        "a function sorts before the unspecified one", [("a", "0", 1), ("a", "<unspecified>", 1)]
    )

    zeros, some = [0, 0, 0], [1, 2, 3]
    for clause, text, rows in (
        (
            "a place has only zeros",
            "fl=a\nfn=f\n1 0 0 0\n2\n3 0\nsummary:",
            [("a", "f", n, zeros) for n in (1, 2, 3)],
        ),
        (
            "names have no count line",
            "fl=b\nfn=g\nfl=a\nfn=h\nfn=f\n1 1 2 3\nfn=i\nfl=c\nsummary: 1 2 3",
            [("a", "f", 1, some)],
        ),
        (
            "the unspecified function is also named",
            "fl=a\n1 1\nfn=<unspecified>\n1 0 2 3\nsummary: 1 2 3",
            [("a", "<unspecified>", 1, some)],
        ),
        (
            "a line number has zeros before it",
            "fl=a\nfn=f\n10 1\n010 0 2\n0000000010 0 0 3\nsummary: 1 2 3",
            [("a", "f", 10, some)],
        ),
        (
            "a short line follows a full one",
            "fl=a\nfn=f\n1 1 2 3\n2 4\n1\nsummary: 5 2 3",
            [("a", "f", 1, some), ("a", "f", 2, [4, 0, 0])],
        ),
        (
            "a comment keeps the function",
            "fl=a\nfn=f\n#fl=b\n\n1 1 2 3\nsummary: 1 2 3",
            [("a", "f", 1, some)],
        ),
        (
            "a return to a file forgets its function",
            "fl=a\nfn=f\nfl=b\nfl=a\n1 1 2 3\nsummary: 1 2 3",
            [("a", "<unspecified>", 1, some)],
        ),
    ):
        yield rule, clause, f"{HEAD}{text}\n", document(rows)


def _counts() -> _Files:
    rule = "CG-OUT-COUNTS"
    for clause, word, count in (
        ("a dot", ".", 0),
        ("minus 0", "-0", 0),
        ("led by a zero", "010", 10),
        ("20 digits long", f"{10:020}", 10),
        ("negative and 20 digits long", f"-{10:020}", -10),
    ):
        text = f"{HEAD}fl=a\nfn=f\n1 {word} {word} {word}\nsummary: {word} {word} {word}\n"
        yield rule, f"every count is {clause}", text, document([("a", "f", 1, [count] * 3)])
    text = f"{HEAD}fl=a\nfn=f\n1 5\nsummary: 5\n"
    yield "CG-OUT-SUMMARY", "the summary is short", text, document([("a", "f", 1, [5, 0, 0])])
    for clause, terms in _SUMS.items():
        rows: list[Row] = [("a", "f", 1, [term] * 3) for term in terms]
        whole = document([("a", "f", 1, [sum(terms)] * 3)])
        yield rule, f"the counts of one place {clause}", HEAD + body(rows), whole
        rows = [("a", "f", line, [term] * 3) for line, term in enumerate(terms)]
        yield "CG-OUT-TOTALS", f"the totals {clause}", HEAD + body(rows), document(rows)
    for column, position in enumerate(POSITIONS):
        for clause, terms in (
            ("above", (2**64 - 1, 2**63, -(2**63))),
            ("below", (-(2**63), -(2**63), 2**64 - 1)),
        ):
            rows = [("a", "f", line, in_column(column, term)) for line, term in enumerate(terms)]
            about = f"the {position} total goes {clause} the range and comes back"
            yield "CG-OUT-TOTALS", about, HEAD + body(rows), document(rows)
