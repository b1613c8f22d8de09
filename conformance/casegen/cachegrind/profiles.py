"""Cases for `cachegrind.out` files."""

from functools import partial

from casegen.builder import Cases, Input
from casegen.cachegrind.common import CAPTURED, EVENTS, OUT, caches
from casegen.patches import swapped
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
_FROM_COMMAND = _TEXT[_TEXT.index("cmd:") :]
_ROWS = [("a.c", "f(int, char)", 9, 70, 5, 0), ("a.c", "f(int, char)", 10, 30, 0, 2)]
_ROWS += [("b.c", "f(int, char)", 4, 11, 3, 1)]
# The captures' geometries, in the order of an option.
_DESKTOP = ("32768,8,64", "32768,8,64", "8388608,16,64")
_GIVEN = {"3.27.1-branch": ("4096,1,64", "4096,1,64", "32768,1,64")}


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


def add(cases: Cases) -> None:
    _captured(cases)
    _descriptions(cases)
    _bodies(cases)
    _spellings(cases)
    _damaged(cases)
    _unwritable(cases)


def _both(
    cases: Cases, name: str, rules: str, about: str, data: Input, document: Json, **fields: Json
) -> StoredCase:
    """Ask a reader about the file, and a writer about its document."""
    read = cases.add("decode", f"out/{name}", about, rules, data, expected=document, **fields)
    cases.also_written(read, f"CG-OUT-WRITE {rules}")
    return read


def _captured(cases: Cases) -> None:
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
        about, data = f"What Cachegrind wrote: {path.stem}.", Data(file=f"captured/{path.name}")
        rules = "CG-OUT-BODY CG-OUT-CACHES CG-OUT-HEADER"
        read = _both(cases, path.stem, rules, about, data, document, origin="captured")
        cases.also_identified(read, "CG-IDENTIFY", name=f"out-{path.stem}")


def _descriptions(cases: Cases) -> None:
    def described(name: str, about: str, texts: list[str]) -> None:
        """The plain file, with descriptions that do not make up three caches."""
        text = "".join(f"desc: {each}\n" for each in texts) + _FROM_COMMAND
        document = _document(_ROWS, caches=None, descriptions=texts)
        _both(cases, name, "CG-OUT-CACHES", about, text, document)

    i1, d1, ll = (line.removeprefix("desc: ") for line in _TEXT.splitlines()[:3])
    about = "Size, line and ways all differ."
    _both(cases, "plain", "CG-OUT-CACHES CG-OUT-BODY", about, _TEXT, _document(_ROWS))
    text = _TEXT.replace("cmd:", "desc:  Files compared:   x; y \ncmd:")
    document = _document(_ROWS, descriptions=["Files compared:   x; y"])
    _both(cases, "free-description", "CG-OUT-HEADER", "A fourth description.", text, document)
    described("two-caches", "Without LL, the descriptions are only text.", [i1, d1])
    described("caches-out-of-order", "With D1 first, the descriptions are only text.", [d1, i1, ll])
    about = "A size of 2^31 - 1 is read, and not checked."
    text = _TEXT.replace("262144", str(2**31 - 1))
    document = _document(_ROWS, caches=caches("4096,1,32", "49152,12,64", [2**31 - 1, 8, 128]))
    _both(cases, "largest-cache", "CG-OUT-CACHES", about, text, document)
    about = "With a size of 2^31, the descriptions are only text."
    described("too-large-a-cache", about, [i1, d1, ll.replace("262144", str(2**31))])


def _bodies(cases: Cases) -> None:
    both, head = partial(_both, cases), _TEXT.partition("fl=")[0]

    text = "cmd: ./a -n 3\nevents: Ir\nfl=a.c\nfn=f\n9 70\nsummary: 70\n"
    document = _document([("a.c", "f", 9, 70)], "Ir", caches=None)
    both("one-event", "CG-OUT-HEADER", "The fewest events.", text, document)

    many = " ".join(f"E{number}" for number in range(64))
    text = head.replace("Ir Dr Dw", many) + "summary:\n"
    both("most-events", "CG-OUT-HEADER", "64 events.", text, _document([], many))

    def without_function(name: str, file: str, about: str) -> None:
        document = _document(sorted([*_ROWS[:2], (file, "<unspecified>", *_ROWS[2][2:])]))
        both(name, "CG-OUT-BODY", about, _TEXT.replace("b.c\nfn=f(int, char)", file), document)

    about = "fl= forgets the function, as in the cg_annotate of 3.27.1."
    without_function("file-without-function", "b.c", about)
    about = "fl= forgets the function even if the file is the same."
    without_function("same-file-again", "a.c", about)

    about = "No function is named after the first file."
    text = "cmd: ./a -n 3\nevents: Ir\nfn=f\nfl=a.c\n9 70\nsummary: 70\n"
    document = _document([("a.c", "<unspecified>", 9, 70)], "Ir", caches=None)
    both("function-before-file", "CG-OUT-BODY CG-OUT-LINE", about, text, document)

    text = f"{head}summary: 0 0 0\n"
    both("no-lines", "CG-OUT-BODY", "Nothing was counted.", text, _document([]))

    about = "The limits of counts and line numbers."
    rows = [("a.c", "f", 0, 2**64 - 1, -(2**63), 2**53 + 1), ("a.c", "g", 2**32 - 1, 0, 1, 0)]
    body = f"fl=a.c\nfn=f\n0 {2**64 - 1} {-(2**63)} {2**53 + 1}\nfn=g\n{2**32 - 1} 0 1 0\n"
    text = f"{head}{body}summary: {2**64 - 1} {1 - 2**63} {2**53 + 1}\n"
    both("extremes", "CG-OUT-BODY CG-OUT-COUNTS", about, text, _document(rows))

    # No writer may write this one.
    about, text = "An argument holds a line feed.", _TEXT.replace("-n 3", "-n\n3")
    document = _document(_ROWS, command="./a -n\n3")
    cases.add("decode", "out/command-of-two-lines", about, "CG-OUT-HEADER", text, expected=document)

    about = "White space inside a command or a name is kept as it is."
    text = _TEXT.replace("a -n", "a  -n").replace("(int, char)", "(int,  \tchar)")
    rows = [(row[0], "f(int,  \tchar)", *row[2:]) for row in _ROWS]
    both(
        "inner-spaces",
        "CG-OUT-BODY CG-OUT-HEADER",
        about,
        text,
        _document(rows, command="./a  -n 3"),
    )

    about = "U+00A0 is not white space, so it stays at the end of the command."
    text, document = _TEXT.replace("-n 3", "-n 3\xa0"), _document(_ROWS, command="./a -n 3\xa0")
    both("no-break-space", "CG-OUT-HEADER", about, text, document)

    data = _TEXT.replace("b.c", "é.c").encode("latin-1")
    document = _document([*_ROWS[:2], ({"hex": "e92e63"}, *_ROWS[2][1:])])
    both("latin-1", "CG-OUT-BODY", "A file name is not UTF-8.", data, document)


def _spellings(cases: Cases) -> None:
    """Other ways to write the plain file."""
    nine, ten = "9 70 5 0\n", "10 30 0 2\n"
    for name, rule, about, old, new in (
        ("short-line", "CG-OUT-BODY", "A missing last count is 0.", "70 5 0", "70 5"),
        ("dot", "CG-OUT-BODY", "A dot is 0.", "30 0 2", "30 . 2"),
        ("repeated", "CG-OUT-BODY", "Counts of one line add up.", "9 70 5 0", "9 71 2 0\n9 -1 3 0"),
        ("unsorted", "CG-OUT-BODY", "Lines are sorted by number.", nine + ten, ten + nine),
        ("comments", "CG-OUT-BODY", "A blank line and a comment.", "fl=b.c", "\n# 1 2 3\nfl=b.c"),
        ("tabs", "CG-OUT-BODY", "Any blanks part the counts.", "4 11 3 1", "4\t11  3 1 "),
        ("form-feed", "CG-OUT-BODY", "FF and VT are white space.", "4 11 3", "4\f11\v3"),
        ("crlf", "CG-OUT-BODY", "Lines end in CRLF.", "\n", "\r\n"),
        ("cr", "CG-OUT-BODY", "Lines end in CR.", "\n", "\r"),
        ("trailing-blanks", "CG-OUT-BODY", "Blanks end a count line.", "0 2\n", "0 2 \t\n"),
        ("bom", "CG-OUT-HEADER", "A byte-order mark.", "desc: I1", "\ufeffdesc: I1"),
    ):
        text = _TEXT.replace(old, new)
        cases.add("decode", f"out/{name}", about, rule, text, expected=_document(_ROWS))


def _damaged(cases: Cases) -> None:
    plain, summary = cases["decode/out/plain"], "summary: 111 8 3\n"
    cancelling = f"5 {2**64}\n6 {-(2**63)}\n7 {-(2**63)}\n4 11"
    for name, rule, about, old, new in (
        ("no-command", "CG-OUT-HEADER", "The cmd line is gone.", "cmd: ./a -n 3\n", ""),
        ("only-descriptions", "CG-OUT-HEADER", "The file ends early.", _FROM_COMMAND, ""),
        ("no-events", "CG-OUT-HEADER", "The events line is gone.", "events: Ir Dr Dw\n", ""),
        ("event-twice", "CG-OUT-HEADER", "Two events have one name.", "Dr Dw", "Dr Dr"),
        ("no-event", "CG-OUT-HEADER", "The events line is empty.", " Ir Dr Dw", ""),
        ("event-not-ascii", "CG-OUT-HEADER", "An event's name has an é.", "Dw", "Dé"),
        ("65-events", "CG-OUT-HEADER", "65 events.", "Dw", " ".join(f"E{n}" for n in range(63))),
        ("unknown-line", "CG-OUT-LINE", "A line of Callgrind's.", "fl=b.c", "fi=b.c"),
        ("no-file", "CG-OUT-LINE", "Counts come before any fl=.", "fl=a.c\n", ""),
        ("indented", "CG-OUT-LINE", "A space comes before a line number.", "4 11", " 4 11"),
        ("line-2-32", "CG-OUT-LINE", "The line number is 2^32.", "4 11", f"{2**32} 11"),
        ("extra-count", "CG-OUT-COUNTS", "Four counts for three events.", "11 3 1", "11 3 1 0"),
        ("not-a-count", "CG-OUT-COUNTS", "A count has an underscore.", "4 11", "4 1_1"),
        ("no-break-space", "CG-OUT-COUNTS", "U+00A0 parts no words.", "11 3 1", "11\xa03 1"),
        ("count-2-64", "CG-OUT-COUNTS", "Counts pass 2^64 and cancel.", "4 11", cancelling),
        (
            "sum-2-64",
            "CG-OUT-COUNTS",
            "The running sum of one place passes 2^64, and comes back.",
            "4 11 3 1",
            f"4 11 3 1\n4 {2**64 - 11}\n4 {-(2**63)}\n4 {11 - 2**63}",
        ),
        ("no-summary", "CG-OUT-SUMMARY", "The summary is gone.", summary, ""),
        (
            "after-summary",
            "CG-OUT-SUMMARY",
            "A line follows the summary.",
            "8 3\n",
            "8 3\n5 0 0 0\n",
        ),
        ("wrong-first-total", "CG-OUT-TOTALS", "Ir is one too many.", "111 8", "112 8"),
        ("wrong-last-total", "CG-OUT-TOTALS", "Dw is one too few.", "8 3\n", "8 2\n"),
    ):
        cases.damaged(plain, f"out/invalid/{name}", about, rule, swapped(_TEXT, old, new))


def _unwritable(cases: Cases) -> None:
    def refused(
        name: str, about: str, rule: str = "CG-OUT-LOSS", rows: list[Json] = _ROWS, **changes: Json
    ) -> None:
        plain, given = cases["encode/out/plain"], {"document": _document(rows, **changes)}
        cases.damaged(plain, f"out/invalid/{name}", about, rule, input=given, origin="constructed")

    refused("name-of-two-lines", "A name holds a line feed.", rows=[("a.c", "f\nfn=g", 1, 1, 1, 1)])
    refused("command-of-two-lines", "No cg_annotate would read the file.", command="./a -n\n3")
    about = "A description holds a carriage return."
    refused("description-of-two-lines", about, descriptions=["a\rb"])
    refused("command-with-events", "The command would end early.", command="a\nevents: b")
    totals = {"Ir": "1", "Dr": "8", "Dw": "3"}
    refused("wrong-total", "The summary is not the sum.", "CG-OUT-TOTALS", summary=totals)
