"""Cases for `cachegrind.out` files."""

from collections.abc import Iterator

from casegen.cachegrind.common import CAPTURED, EVENTS, OUT, caches, case, refused, swap
from casegen.store import Store
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data, StoredCase

_TEXT = """\
desc: I1 cache:         4096 B, 32 B, direct-mapped
desc: D1 cache:         49152 B, 64 B, 12-way associative
desc: LL cache:         262144 B, 128 B, 8-way associative
cmd: ./a -n 3
events: Ir Dr Dw
fl=a.c
fn=f(int, char)
9 70 5 0
10 30 0 2
fl=b.c
fn=f(int, char)
4 11 3 1
summary: 111 8 3
"""
_ROWS = [("a.c", "f(int, char)", 9, 70, 5, 0), ("a.c", "f(int, char)", 10, 30, 0, 2)]
_ROWS += [("b.c", "f(int, char)", 4, 11, 3, 1)]
# The captures' geometries, in the order of an option.
_DESKTOP = ("32768,8,64", "32768,8,64", "8388608,16,64")
_GIVEN = {"3.27.1-branch": ("4096,1,64", "4096,1,64", "32768,1,64")}
_PLAIN = "cachegrind/decode/out/plain"


def _document(rows: list[Json], events: str = "Ir Dr Dw", **changes: Json) -> Json:
    names = events.split()
    totals = [sum(row[3 + index] for row in rows) for index in range(len(names))]

    def named(counts: list[int]) -> Json:
        return dict(zip(names, map(str, counts), strict=True))

    return {
        "format": OUT,
        "variant": None,
        "caches": caches("4096,1,32", "49152,12,64", "262144,8,128"),
        "descriptions": [],
        "command": "./a -n 3",
        "events": names,
        "lines": [
            {"file": file, "function": function, "line": line, "counts": named(counts)}
            for file, function, line, *counts in rows
        ],
        "summary": named(totals),
    } | changes


def cases(store: Store) -> Iterator[StoredCase]:
    yield from _captured(store)
    yield from _constructed()
    yield from _spellings()
    yield from _damaged()
    yield from _unwritable()


def _both(
    name: str, rules: str, about: str, data: Data, document: Json, origin: str = "constructed"
) -> Iterator[StoredCase]:
    yield case(
        "decode", OUT, f"out/{name}", about, rules, data=data, expected=document, origin=origin
    )
    yield case(
        "encode", OUT, f"out/{name}", about, f"OUT-WRITE {rules}", input={"document": document}
    )


def _captured(store: Store) -> Iterator[StoredCase]:
    """Cachegrind writes each line once and in order, so its rows are the document's."""
    for path in sorted(CAPTURED.glob("*.cgout")):
        state: dict[str, str] = {}
        rows = []
        for line in path.read_text().splitlines():
            if line[0].isdigit():
                rows.append((state["fl"], state["fn"], *map(int, line.split())))
            else:
                key, _, value = line.replace(": ", "=", 1).partition("=")
                state[key] = value
        used = caches(*_GIVEN.get(path.stem, _DESKTOP)) if "desc" in state else None
        document = _document(rows, state["events"], caches=used, command="./sample")
        assert list(document["summary"].values()) == state["summary"].split()
        assert "nosim" in path.name or document["events"][:9] == EVENTS
        stored = store.json(f"captured/{path.stem}.json", document)
        about, data = f"What Cachegrind wrote: {path.stem}.", Data(file=f"captured/{path.name}")
        yield from _both(
            path.stem, "OUT-BODY OUT-CACHES OUT-HEADER", about, data, stored, "captured"
        )
        identity = {"format": OUT, "variant": None}
        fields = {"origin": "captured", "data": data, "expected": identity}
        yield case("identify", OUT, f"out-{path.stem}", about, "IDENTIFY", **fields)


def _constructed() -> Iterator[StoredCase]:
    head, _, _ = _TEXT.partition("fl=")
    described = [line.removeprefix("desc: ") for line in _TEXT.splitlines()[:3]]
    many = " ".join(f"E{number}" for number in range(64))
    largest = _TEXT.replace("262144", str(2**31 - 1))
    extremes = [("a.c", "f", 0, 2**64 - 1, -(2**63), 2**53 + 1), ("a.c", "g", 2**32 - 1, 0, 1, 0)]
    for name, rules, about, text, document in (
        (
            "plain",
            "OUT-CACHES OUT-BODY",
            "Size, line and ways all differ.",
            _TEXT,
            _document(_ROWS),
        ),
        (
            "free-description",
            "OUT-HEADER",
            "A fourth description.",
            _TEXT.replace("cmd:", "desc:  Files compared:   x; y \ncmd:"),
            _document(_ROWS, descriptions=["Files compared:   x; y"]),
        ),
        (
            "two-caches",
            "OUT-CACHES",
            "Without LL, the descriptions are only text.",
            _TEXT.replace(f"desc: {described[2]}\n", ""),
            _document(_ROWS, caches=None, descriptions=described[:2]),
        ),
        (
            "caches-out-of-order",
            "OUT-CACHES",
            "With D1 first, the descriptions are only text.",
            _TEXT.replace(described[0], "?")
            .replace(described[1], described[0])
            .replace("?", described[1]),
            _document(_ROWS, caches=None, descriptions=[described[i] for i in (1, 0, 2)]),
        ),
        (
            "largest-cache",
            "OUT-CACHES",
            "A size of 2^31 - 1 is read, and not checked.",
            largest,
            _document(_ROWS, caches=caches("4096,1,32", "49152,12,64", [2**31 - 1, 8, 128])),
        ),
        (
            "too-large-a-cache",
            "OUT-CACHES",
            "With a size of 2^31, the descriptions are only text.",
            _TEXT.replace("262144", str(2**31)),
            _document(
                _ROWS,
                caches=None,
                descriptions=[text.replace("262144", str(2**31)) for text in described],
            ),
        ),
        (
            "one-event",
            "OUT-HEADER",
            "The fewest events.",
            "cmd: ./a -n 3\nevents: Ir\nfl=a.c\nfn=f\n9 70\nsummary: 70\n",
            _document([("a.c", "f", 9, 70)], "Ir", caches=None),
        ),
        (
            "most-events",
            "OUT-HEADER",
            "64 events.",
            head.replace("Ir Dr Dw", many) + "summary:\n",
            _document([], many),
        ),
        (
            "file-without-function",
            "OUT-BODY",
            "fl= forgets the function, as in the cg_annotate of 3.27.1.",
            _TEXT.replace("b.c\nfn=f(int, char)", "b.c"),
            _document([*_ROWS[:2], ("b.c", "<unspecified>", *_ROWS[2][2:])]),
        ),
        (
            "same-file-again",
            "OUT-BODY",
            "fl= forgets the function even if the file is the same.",
            _TEXT.replace("b.c\nfn=f(int, char)", "a.c"),
            _document([("a.c", "<unspecified>", *_ROWS[2][2:]), *_ROWS[:2]]),
        ),
        (
            "function-before-file",
            "OUT-BODY OUT-LINE",
            "No function is named after the first file.",
            "cmd: ./a -n 3\nevents: Ir\nfn=f\nfl=a.c\n9 70\nsummary: 70\n",
            _document([("a.c", "<unspecified>", 9, 70)], "Ir", caches=None),
        ),
        ("no-lines", "OUT-BODY", "Nothing was counted.", f"{head}summary: 0 0 0\n", _document([])),
        (
            "extremes",
            "OUT-BODY OUT-COUNTS",
            "The limits of counts and line numbers.",
            f"{head}fl=a.c\nfn=f\n0 {2**64 - 1} {-(2**63)} {2**53 + 1}\nfn=g\n{2**32 - 1} 0 1 0\n"
            f"summary: {2**64 - 1} {1 - 2**63} {2**53 + 1}\n",
            _document(extremes),
        ),
    ):
        yield from _both(name, rules, about, Data(text=text), document)
    data, about = Data(text=_TEXT.replace("-n 3", "-n\n3")), "An argument holds a line feed."
    document = _document(_ROWS, command="./a -n\n3")
    name = "out/command-of-two-lines"
    yield case("decode", OUT, name, about, "OUT-HEADER", data=data, expected=document)
    data = Data(hex=_TEXT.replace("b.c", "é.c").encode("latin-1").hex())
    document = _document([*_ROWS[:2], ({"hex": "e92e63"}, *_ROWS[2][1:])])
    yield from _both("latin-1", "OUT-BODY", "A file name is not UTF-8.", data, document)


def _spellings() -> Iterator[StoredCase]:
    """Other ways to write the plain file."""
    for name, rule, about, old, new in (
        ("short-line", "OUT-BODY", "A missing last count is 0.", "70 5 0", "70 5"),
        ("dot", "OUT-BODY", "A dot is 0.", "30 0 2", "30 . 2"),
        ("repeated", "OUT-BODY", "Counts of one line add up.", "9 70 5 0", "9 71 2 0\n9 -1 3 0"),
        (
            "unsorted",
            "OUT-BODY",
            "Lines are sorted by number.",
            "9 70 5 0\n10 30 0 2",
            "10 30 0 2\n9 70 5 0",
        ),
        ("comments", "OUT-BODY", "A blank line and a comment.", "fl=b.c", "\n# 1 2 3\nfl=b.c"),
        ("tabs", "OUT-BODY", "Any blanks part the counts.", "4 11 3 1", "4\t11  3 1 "),
        ("crlf", "OUT-BODY", "Lines end in CRLF.", "\n", "\r\n"),
        ("cr", "OUT-BODY", "Lines end in CR.", "\n", "\r"),
        ("trailing-blanks", "OUT-BODY", "Blanks end a count line.", "0 2\n", "0 2 \t\n"),
        ("bom", "OUT-HEADER", "A byte-order mark.", "desc: I1", "\ufeffdesc: I1"),
    ):
        data = Data(text=_TEXT.replace(old, new))
        yield case("decode", OUT, f"out/{name}", about, rule, data=data, expected=_document(_ROWS))


def _damaged() -> Iterator[StoredCase]:
    summary = "summary: 111 8 3\n"
    for name, rule, about, old, new in (
        ("no-command", "OUT-HEADER", "The cmd line is gone.", "cmd: ./a -n 3\n", ""),
        (
            "only-descriptions",
            "OUT-HEADER",
            "The file ends early.",
            _TEXT[_TEXT.index("cmd:") :],
            "",
        ),
        ("no-events", "OUT-HEADER", "The events line is gone.", "events: Ir Dr Dw\n", ""),
        ("event-twice", "OUT-HEADER", "Two events have one name.", "Dr Dw", "Dr Dr"),
        ("no-event", "OUT-HEADER", "The events line is empty.", " Ir Dr Dw", ""),
        ("event-not-ascii", "OUT-HEADER", "An event's name has an é.", "Dw", "Dé"),
        ("65-events", "OUT-HEADER", "65 events.", "Dw", " ".join(f"E{n}" for n in range(63))),
        ("unknown-line", "OUT-LINE", "A line of Callgrind's.", "fl=b.c", "fi=b.c"),
        ("no-file", "OUT-LINE", "Counts come before any fl=.", "fl=a.c\n", ""),
        ("line-2-32", "OUT-LINE", "The line number is 2^32.", "4 11", f"{2**32} 11"),
        ("extra-count", "OUT-COUNTS", "Four counts for three events.", "11 3 1", "11 3 1 0"),
        ("not-a-count", "OUT-COUNTS", "A count has an underscore.", "4 11", "4 1_1"),
        (
            "count-2-64",
            "OUT-COUNTS",
            "Counts pass 2^64 and cancel.",
            "4 11",
            f"5 {2**64}\n6 {-(2**63)}\n7 {-(2**63)}\n4 11",
        ),
        (
            "sum-2-64",
            "OUT-COUNTS",
            "The running sum of one place passes 2^64, and comes back.",
            "4 11 3 1",
            f"4 11 3 1\n4 {2**64 - 11}\n4 {-(2**63)}\n4 {11 - 2**63}",
        ),
        ("no-summary", "OUT-SUMMARY", "The summary is gone.", summary, ""),
        (
            "after-summary",
            "OUT-SUMMARY",
            "A line follows the summary.",
            summary,
            f"{summary}5 0 0 0\n",
        ),
        ("wrong-first-total", "OUT-TOTALS", "Ir is one too many.", "111 8", "112 8"),
        ("wrong-last-total", "OUT-TOTALS", "Dw is one too few.", "8 3\n", "8 2\n"),
    ):
        change = swap(_TEXT, old, new)
        made = case(
            "decode", OUT, f"out/invalid/{name}", about, rule, origin="damaged", change=change
        )
        yield refused(made, _PLAIN)


def _unwritable() -> Iterator[StoredCase]:
    for name, rule, about, document in (
        (
            "name-of-two-lines",
            "OUT-LOSS",
            "A name holds a line feed.",
            _document([("a.c", "f\nfn=g", 1, 1, 1, 1)]),
        ),
        (
            "command-of-two-lines",
            "OUT-LOSS",
            "No cg_annotate would read the file.",
            _document(_ROWS, command="./a -n\n3"),
        ),
        (
            "description-of-two-lines",
            "OUT-LOSS",
            "A description holds a carriage return.",
            _document(_ROWS, descriptions=["a\rb"]),
        ),
        (
            "command-with-events",
            "OUT-LOSS",
            "The command would end early.",
            _document(_ROWS, command="a\nevents: b"),
        ),
        (
            "wrong-total",
            "OUT-TOTALS",
            "The summary is not the sum.",
            _document(_ROWS, summary={"Ir": "1", "Dr": "8", "Dw": "3"}),
        ),
    ):
        made = case("encode", OUT, f"out/invalid/{name}", about, rule, input={"document": document})
        yield refused(made, "cachegrind/encode/out/plain")
