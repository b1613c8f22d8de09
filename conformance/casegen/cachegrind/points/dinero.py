"""The grammars of din and extended din, in each field."""

from collections.abc import Callable, Iterator
from itertools import product

from casegen.cachegrind.common import Access, spelt
from casegen.cachegrind.points.meaning import read, refused, written
from casegen.cachegrind.points.probe import POSITIONS, Probe, in_turn
from casegen.cachegrind.points.traces import (
    NOT_BLANKS,
    NOT_LINE_ENDS,
    plain,
    respelt,
    sample,
    with_line,
)

_FIELDS = {"din": ("label", "address"), "xdin": ("letter", "address", "size")}
_RECORD = {"din": ("1", "1000"), "xdin": ("w", "1000", "4")}
_NUMBERS = {
    "0x": "0x",
    "an upper-case 0X": "0X",
    "a zero": "0",
    "40 zeros": "0" * 40,
    "0x and 40 zeros": "0x" + "0" * 40,
}
_LINES: dict[str, Callable[[str], str]] = {
    "upper case": str.upper,
    "single tabs": lambda line: "\t" + line.replace(" ", "\t"),
    "runs of both blanks": lambda line: " \t " + line.replace(" ", "\t \t"),
    "a space and no remark": lambda line: f"{line} ",
    "a remark after a tab": lambda line: f"{line}\tremark",
    "a remark that is a number": lambda line: f"{line} 40",
    "a remark that is a record": lambda line: f"{line} {line}",
    "a remark with bytes that end no line": lambda line: (
        f"{line} #" + "".join(byte + line for byte in NOT_LINE_ENDS)
    ),
}
_BAD_NUMBERS = {
    "is only 0x": "0x",
    "has 0x twice": "0x0x{}",
    "has x with no zero": "x{}",
    "has two zeros before x": "00x{}",
    "has a plus": "+{}",
    "has a minus": "-{}",
    "has a plus after 0x": "0x+{}",
    "has an underscore": "0_{}",
    "has a fraction": "{}.0",
    **{f"ends in the byte {ord(byte):#x}": "{}" + byte for byte in "#/:@G`g"},
}
_BAD_LABELS = {
    "din": ("6", "8", "a", "10", "11", "101", "100000001", "10000000000000001", "w"),
    "xdin": ("l", "s", "x", "1", "ww", "write", "rw", "0xw"),
}
_CONTROLS = {"din": ("4", "5", "04", "0x5"), "xdin": ("c", "v", "C", "V")}
# A reader may have code of its own for a control at address 0, or a miscellaneous access.
_RARE = {
    "din": [
        ("CG-DINERO-CONTROL", "4 0"),
        ("CG-DINERO-CONTROL", "5 0"),
        ("CG-TRACE-RANGE", f"3 {2**64:x}"),
    ],
    "xdin": [
        *(("CG-DINERO-CONTROL", line) for line in ("c 0 4", "v 0 4", "c 0 0", "v 0 0")),
        *(("CG-TRACE-SIZE", line) for line in ("m 1000 0", "m 1000 10000")),
        ("CG-TRACE-RANGE", f"m {2**64 - 1:x} 2"),
    ],
}


def probes() -> Iterator[Probe]:
    for format in _FIELDS:
        yield from _spellings(format)
        yield from _mistakes(format)
        yield from _rare_labels(format)
    accesses = [Access(kind, at) for kind, at in product("ILSM", (0x103C, 2**32 + 60, 2**64 - 4))]
    rounded = [each._replace(kind=each.kind.replace("M", "L")) for each in accesses]
    yield written("din", "addresses at the ends of lines", rounded)
    for excess in (1, 2, 3):
        text = spelt("din", [each._replace(address=each.address + excess) for each in accesses])
        yield from read(
            "din", "CG-DIN-RECORD", f"each label is rounded down by {excess}", text, rounded
        )


def _spellings(format: str) -> Iterator[Probe]:
    def valid(clause: str, change: Callable[[str], str]) -> list[Probe]:
        rule = f"CG-{format.upper()}-RECORD"
        return read(format, rule, clause, respelt(format, change), sample(format))

    def prefixed(index: int, prefix: str) -> Callable[[str], str]:
        return lambda line: " ".join(
            prefix * (n == index) + word for n, word in enumerate(line.split())
        )

    for clause, change in _LINES.items():
        yield from valid(clause, change)
    for (index, field), (name, prefix) in product(enumerate(_FIELDS[format]), _NUMBERS.items()):
        if field != "letter":
            yield from valid(f"the {field} has {name} before it", prefixed(index, prefix))
    if format == "xdin":
        yield from valid(
            "a miscellaneous access in lower case", lambda line: line.replace("r", "m")
        )
        yield from valid(
            "a miscellaneous access in upper case", lambda line: line.replace("r", "M")
        )


def _mistakes(format: str) -> Iterator[Probe]:
    words = _RECORD[format]

    def with_word(index: int, word: str) -> str:
        return " ".join([*words[:index], word, *words[index + 1 :]])

    lines = {f"the {_FIELDS[format][0]} is {bad}": with_word(0, bad) for bad in _BAD_LABELS[format]}
    for index, field in enumerate(_FIELDS[format]):
        if field != "letter":
            for clause, bad in _BAD_NUMBERS.items():
                lines[f"the {field} {clause}"] = with_word(index, bad.format(words[index]))
        if index:
            before, after = " ".join(words[:index]), " ".join(words[index:])
            lines[f"the line ends before the {field}"] = before
            lines[f"a blank ends the line before the {field}"] = f"{before} "
            lines[f"the {field} is on the next line"] = f"{before}\n{after}"
            for name, gap in (NOT_BLANKS | {"a comma": ",", "nothing": ""}).items():
                lines[f"{name} comes before the {field}"] = before + gap + after
    for position, (clause, line) in in_turn(POSITIONS, lines.items()):
        yield from refused(
            plain(format), "CG-DINERO-SYNTAX", clause, with_line(format, position, f"{line}\n")
        )
    for position, label in in_turn(POSITIONS, _CONTROLS[format]):
        clause = f"the {position} line begins with {label}" + " in upper case" * label.isupper()
        text = with_line(format, position, f"{with_word(0, label)}\n")
        yield from refused(plain(format), "CG-DINERO-CONTROL", clause, text)


def _rare_labels(format: str) -> Iterator[Probe]:
    for rule, line in _RARE[format]:
        yield from refused(
            plain(format), rule, f"a line is {line}", with_line(format, "middle", f"{line}\n")
        )
