"""The `cachegrind.out` files that a reader rejects, and the documents that a writer does.

Nearly every count is 0, so that a reader which skips or misreads the defect finds the totals right.
"""

from collections.abc import Iterator
from copy import deepcopy
from itertools import product

from casegen.cachegrind.common import LEVELS, OUT, caches
from casegen.cachegrind.points.meaning import versioned
from casegen.cachegrind.points.probe import POSITIONS, WHITE_SPACE, Probe, in_turn, placed
from casegen.cachegrind.points.profiles import (
    CACHES,
    EMPTY,
    HEAD,
    NUMBERS,
    Row,
    body,
    document,
    in_column,
    name,
)
from profspec.values.scalars import Json

_ROWS: list[Row] = [(file, function, 1, [0, 0, 0]) for file, function in ("af", "bg", "ch")]
_TEXT = HEAD + body(_ROWS)
READ = Probe("CG-OUT-BODY", OUT, "decode", "three places of zeros", _TEXT, None, document(_ROWS))
_WRITTEN = Probe(
    "CG-OUT-WRITE", OUT, "encode", "three places of zeros", given={"document": document(_ROWS)}
)
_HEADERS = {
    "the file is empty": "",
    "the file is only a comment": "#a\n",
    "other text comes first": f"version: 1\n{EMPTY}",
    "other text follows a description": f"desc: a\nb\n{EMPTY}",
    "a description is indented": f" desc: a\n{EMPTY}",
    "a description has no colon": f"desc a\n{EMPTY}",
    "a description is in upper case": f"DESC: a\n{EMPTY}",
    "a comment is indented": f" #a\n{EMPTY}",
    "two byte-order marks come first": f"\ufeff\ufeff{EMPTY}",
    "a byte-order mark starts the second line": f"\n\ufeff{EMPTY}",
    "the command is indented": f"\t{EMPTY}",
    "the command has no colon": EMPTY.replace("cmd:", "cmd"),
    "the command is in upper case": EMPTY.replace("cmd:", "CMD:"),
    "the events come first": "events: A B C\ncmd: a\nsummary: 0 0 0\n",
    "the events are indented": EMPTY.replace("events", " events"),
    "the events have no colon": EMPTY.replace("events:", "events"),
    "there is no event and no count": "cmd: a\nevents:\nsummary:\n",
    "there is no events line and no count": "cmd: a\nsummary:\n",
    **{
        f"the events are {names}": EMPTY.replace("A B C", names)
        for names in ("A A C", "A B A", "A B B")
    },
    **{
        f"the {position} event has the byte {byte:#x}": EMPTY.replace(
            event, event + bytes([byte]).decode(errors="surrogateescape")
        )
        for (position, event), byte in in_turn(
            zip(POSITIONS, "ABC", strict=True), (0x7F, 0xA0, 0x1F, 0)
        )
    },
    "an event starts with the byte 0x7f": EMPTY.replace("B", "\x7fB"),
    "an event has the byte 0x1f inside it": EMPTY.replace("B", "B\x1fB"),
}
_BAD_LINES = {
    **{
        f"a line begins with {key}": f"{key}a"
        for key in ("fi=", "fe=", "ob=", "cfn=", "desc: ", "cmd: ")
    },
    "a second events line": "events: A B C",
    "a totals line": "totals: 0 0 0",
    "fl is in upper case": "FL=a",
    "fn is in upper case": "FN=a",
    "fl has no equals sign": "fl a",
    "fn has no equals sign": "fn a",
    "a summary has no colon": "summary 0 0 0",
    "a byte-order mark starts a line": "\ufefffn=a",
    "a line is only U+00A0": "\xa0",
    "a line is only NUL": "\0",
    **{
        f"{called} indents {kind}": gap + line
        for (called, gap), (kind, line) in in_turn(
            WHITE_SPACE.items(),
            {"a file": "fl=a", "a function": "fn=a", "counts": "1 0", "a comment": "#a"}.items(),
        )
    },
    **{
        f"a line number {clause}": f"{word} 0"
        for clause, word in {
            "has a plus": "+1",
            "has a minus": "-1",
            "is minus 0": "-0",
            "is a dot": ".",
            "is a star": "*",
            "has a letter": "1a",
            "is hexadecimal": "0x1",
            "has an exponent": "1e0",
            "has an underscore": "0_1",
            "runs into a count": "1-0",
            "runs into a dot": "1.",
            "has 11 digits": f"{1:011}",
            "is 2^32": 2**32,
            "is 2^32 + 1": 2**32 + 1,
            "is 2^64 + 1": 2**64 + 1,
        }.items()
    },
}
BAD_COUNTS = {
    "has a plus": "+0",
    "has two minus signs": "--0",
    "is only a minus": "-",
    "is a negative dot": "-.",
    "is two dots": "..",
    "has a dot before it": ".0",
    "has a dot after it": "0.",
    "has an exponent": "0e0",
    "is hexadecimal": "0x0",
    "has a comma": "0,0",
    "has an underscore": "0_0",
    "has a letter": "0a",
    "has a comment": "#0",
    "is an Arabic digit": "\u0660",
    "has U+00A0 after it": "0\xa0",
    "has 21 digits": "0" * 21,
    "is negative and has 21 digits": "-" + "0" * 21,
}
_COLUMNS = list(enumerate(POSITIONS))
_MOST, _LEAST = 2**64 - 1, -(2**63)
# Line numbers with their counts, and the summary. Only the named number is out of range.
_OUT_OF_RANGE = {
    "count is 2^64": ([(1, -1), (1, _MOST + 1)], _MOST),
    "count is one below the least": ([(1, 1), (1, _LEAST - 1)], _LEAST),
    "count is minus the greatest": ([(1, _MOST), (1, -_MOST)], 0),
    "count wraps to the summary": ([(1, 2**64 + 5)], 5),
    "count would be capped to the summary": ([(1, 10**20 - 1)], _MOST),
    "sum passes the greatest and comes back": ([(1, _MOST), (1, 1), (1, -1)], _MOST),
    "sum passes the least and comes back": ([(1, _LEAST), (1, -1), (1, 1)], _LEAST),
    "sum ends at twice the greatest": ([(1, _MOST)] * 2 + [(2, _LEAST), (3, _LEAST)], _MOST - 1),
    "sum is twice the least and comes back": ([(1, _LEAST)] * 2 + [(1, _MOST)], -1),
    "sum is twice 2^63 and comes back": ([(1, 2**63)] * 2 + [(1, _LEAST)], 2**63),
    "sum ends above the range, after another place": ([(1, _MOST), (2, -1), (1, 1)], _MOST),
    "sum ends below the range, after another place": ([(1, _LEAST), (2, 1), (1, -1)], _LEAST),
    "total is 2^64": ([(1, _MOST), (2, 1)], _MOST + 1),
    "total is one below the least": ([(1, _LEAST), (2, -1)], _LEAST - 1),
}
_WRONG_TOTALS = {
    "is one too few": ([5], 4),
    "has the wrong sign": ([5], -5),
    "is 0": ([5], 0),
    "is off by 2^32": ([5], 2**32 + 5),
    "is the same double": ([2**53, 1], 2**53),
    "is the unsigned form of a negative sum": ([-1], _MOST),
    "is a sum wrapped at 2^64": ([_MOST, 6], 5),
    "is a sum capped at the greatest": ([_MOST, 6], _MOST),
    "is not 0, with no place": ([], 1),
    "is a sum wrapped below the least": ([_LEAST, -1], 2**63 - 1),
    "is a sum wrapped at minus 2^64": ([_LEAST, _LEAST, -1], -1),
    "is a sum capped at the least": ([_LEAST, -1], _LEAST),
}


def probes() -> Iterator[Probe]:
    yield from (READ, _WRITTEN, versioned(_WRITTEN))
    for clause, text in _HEADERS.items():
        yield READ.broken("CG-OUT-HEADER", clause, text)
    yield from _lines()
    yield from _counts()
    yield from _totals()
    yield from _losses()
    yield from _negative_caches()


def _with_line(position: str, line: str) -> str:
    first, *middle, summary = body(_ROWS).splitlines(keepends=True)
    return "".join([HEAD, first, *placed(position, f"{line}\n", middle), summary])


def _lines() -> Iterator[Probe]:
    for position, (clause, line) in in_turn(POSITIONS, _BAD_LINES.items()):
        yield READ.broken("CG-OUT-LINE", clause, _with_line(position, line))
    for clause, lines in (
        ("first", "1 0"),
        ("after only a function", "fn=f\n1 0"),
        ("first, with no count", "1"),
    ):
        yield READ.broken(
            "CG-OUT-LINE", f"a count line comes {clause}", f"{HEAD}{lines}\n{body(_ROWS)}"
        )
    text = _with_line("last", " summary: 0 0 0")
    yield READ.broken("CG-OUT-LINE", "the summary is indented", text)
    rule = "CG-OUT-SUMMARY"
    yield READ.broken(rule, "the file ends after its header", HEAD)
    yield READ.broken(rule, "the file ends after zeros", _TEXT.partition("summary")[0])
    yield READ.broken(rule, "the only summary is in the command", "cmd: a\nsummary: 0\nevents: A\n")
    for clause, line in {
        "a file": "fl=a\n",
        "a function": "fn=f\n",
        "a second summary": "summary: 0 0 0\n",
        "a description": "desc: a\n",
        "an indented comment": " #a\n",
        "a count line after a comment and a blank line": "#a\n\n1 0\n",
        "a letter with no line end": "a",
    }.items():
        yield READ.broken(rule, f"{clause} follows the summary", _TEXT + line)


def _counts() -> Iterator[Probe]:
    rule = "CG-OUT-COUNTS"
    rows = [
        (f"the {position} count {clause}", " ".join(placed(position, word, ["0", "0"])))
        for position, (clause, word) in in_turn(POSITIONS, BAD_COUNTS.items())
    ]
    rows += [("a fourth count is 0", "0 0 0 0"), ("a fourth count is a dot", "0 0 0 .")]
    rows += [("a comment follows the counts", "0 0 0 # a"), ("a comment follows a count", "0 # 0")]
    for position, (clause, words) in in_turn(reversed(POSITIONS), rows):
        yield READ.broken(rule, f"in a count line, {clause}", _with_line(position, f"1 {words}"))
        yield READ.broken(rule, f"in the summary, {clause}", _TEXT.replace(": 0 0 0", f": {words}"))
    yield READ.broken(rule, "the summary has two colons", _TEXT.replace("summary:", "summary::"))
    for (column, position), (clause, (counts, total)) in in_turn(_COLUMNS, _OUT_OF_RANGE.items()):
        lines = [("a", "f", line, in_column(column, count)) for line, count in counts]
        yield READ.broken(
            rule, f"the {position} {clause}", HEAD + body(lines, in_column(column, total))
        )


def _totals() -> Iterator[Probe]:
    def wrong(clause: str, rows: list[Row], totals: list[int]) -> Iterator[Probe]:
        yield READ.broken(rule, clause, HEAD + body(rows, totals))
        whole = document(rows, summary=dict(zip("ABC", map(str, totals), strict=True)))
        yield _WRITTEN.broken(rule, clause, given={"document": whole})

    rule = "CG-OUT-TOTALS"
    for (column, position), (clause, (counts, total)) in [
        *product(_COLUMNS, [("is one too many", ([5], 6))]),
        *in_turn(_COLUMNS, _WRONG_TOTALS.items()),
    ]:
        rows: list[Row] = [
            ("a", "f", n, in_column(column, count)) for n, count in enumerate(counts)
        ]
        yield from wrong(f"the {position} total {clause}", rows, in_column(column, total))
    rows = [("a", "f", 1, [1, 2, 3])]
    yield from wrong("two totals are exchanged", rows, [1, 3, 2])
    for clause, words in (
        ("is left out", " 1 2"),
        ("is a dot", " 1 . 3"),
        ("is in an empty summary", ""),
    ):
        text = HEAD + body(rows).replace(": 1 2 3", f":{words}")
        yield READ.broken(rule, f"a total that is not 0 {clause}", text)


def _lost(clause: str, whole: Json) -> Probe:
    return _WRITTEN.broken("CG-OUT-LOSS", clause, given={"document": whole})


def _losses() -> Iterator[Probe]:
    def holding(key: str, index: int, text: str) -> Json:
        whole = document(_ROWS)
        if key == "command":
            whole[key] = name(text.format("a"))
        elif key == "description":
            whole["descriptions"] = placed(POSITIONS[index], name(text.format("a")), ["b", "c"])
        else:
            whole["lines"][index][key] = name(text.format(whole["lines"][index][key]))
        return whole

    for key in ("command", "description", "file", "function"):
        texts = {"holds CR": "{}\rb", "ends in LF": "{}\n", "ends in CR": "{}\r"}
        texts |= {"holds LF and is not UTF-8": "{}\n\udcff"}
        texts |= {f"ends in {called}": "{}" + gap for called, gap in WHITE_SPACE.items()}
        if key in ("command", "description"):
            texts |= {f"starts with {called}": gap + "{}" for called, gap in WHITE_SPACE.items()}
            texts |= {"starts with LF": "\n{}", "is only a space": " "}
        for index, (clause, text) in in_turn(range(3), texts.items()):
            yield _lost(f"a {key} {clause}", holding(key, index, text))
        if key != "command":
            for index, position in enumerate(POSITIONS):
                yield _lost(f"the {position} {key} holds LF", holding(key, index, "{}\n#b"))
    described = [f"{level} cache: 4096 B, 64 B, direct-mapped" for level in LEVELS]
    yield _lost("descriptions would be read as caches", document(descriptions=described))
    later = document([("a", "f", 1, [0] * 3), ("a", "g\n#b", 1, [0] * 3)])
    yield _lost("a later function of one file holds LF", later)
    yield _lost(
        "a description after the caches holds LF",
        document(caches=caches(*CACHES), descriptions=["a\n#b"]),
    )


def _negative_caches() -> Iterator[Probe]:
    for (at, level), (index, field) in product(enumerate(LEVELS), enumerate(NUMBERS)):
        numbers = deepcopy(CACHES)
        numbers[at][index] = -(2**31) if at == index else -1
        yield _lost(f"the {field} of {level} is negative", document(caches=caches(*numbers)))
    for at, level in enumerate(LEVELS):
        for clause, own in (("two", [1 if n == at else -1 for n in range(3)]), ("all", [-1] * 3)):
            numbers = [*CACHES[:at], own, *CACHES[at + 1 :]]
            yield _lost(
                f"{clause} numbers of {level} are minus 1", document(caches=caches(*numbers))
            )
    yield _lost("every cache is undefined", document(caches=caches(*[[-1] * 3] * 3)))
