"""The grammar of a Lackey trace: records in each form, messages and the program's output."""

from collections.abc import Callable, Iterator

from casegen.cachegrind.common import Access, spelt
from casegen.cachegrind.points.meaning import read, refused, written
from casegen.cachegrind.points.probe import POSITIONS, Probe, in_turn
from casegen.cachegrind.points.traces import (
    NOT_BLANKS,
    NOT_LINE_ENDS,
    out_of_range,
    plain,
    respelt,
    sample,
    wide_addresses,
    with_line,
)

_MESSAGE = "==7== Command: ./a\n"
_STORE = " S 00001000,4"
_Changes = dict[str, Callable[[str], str]]
_EXACT: _Changes = {
    "upper-case digits": str.upper,
    "an address of 16 digits": lambda line: line[:3] + "0" * 8 + line[3:],
    "a zero before the size": lambda line: line.replace(",", ",0"),
    "40 zeros before the size": lambda line: line.replace(",", "," + "0" * 40),
}
_TYPED: _Changes = {
    "no blank before the kind, and one after": lambda line: " ".join(line.split()),
    "runs of both blanks": lambda line: "\t \t" + " \t ".join(line.split()) + "\t \t",
    "an address of 17 digits": lambda line: line[:3] + "0" * 9 + line[3:],
    "an address of 48 digits": lambda line: line[:3] + "0" * 40 + line[3:],
    "upper-case digits and 40 zeros before the size": lambda line: (
        "\t" + line.upper().replace(",", "," + "0" * 40)
    ),
}
_MESSAGES = {
    "messages with no text": "==7==\n--7--\n==7== \n--7-- \n",
    "stamps on both kinds": f"==00:01.250 7== a{_STORE}\n--1 7-- a{_STORE}\n==:. 7==\n",
    "a text that is a record": f"==7=={_STORE}\n--7--{_STORE}\n==7== I  00001000,4\n",
    "a text with bytes that end no line": "".join(f"==7== a{c}{_STORE}\n" for c in NOT_LINE_ENDS),
    "a text that is a record of size 0": "==7== S 00001000,0\n",
    "a pid of 25 digits": f"--{'9' * 25}-- a{_STORE}\n",
    "superblocks of 1 and 16 digits": "SB 0\nSB FFFFffffFFFFffff\n",
}
_NEAR_MESSAGES = {
    "opens with equals and closes with dashes": "==7-- a",
    "opens with dashes and closes with equals": "--7== a",
    "has no pid": "==== a",
    "has dashes and no pid": "---- a",
    "has a letter for a pid": "==a== a",
    "has a signed pid": "==+7== a",
    "has a dot in its pid": "==7.0== a",
    "is not closed": "==7 a",
    "has single marks": "=7= a",
    "has stars for marks": "**7** a",
    "has no space before its text": "==7==a",
    "has dashes and no space before its text": "--7--a",
    "has a tab before its text": "==7==\ta",
    "is indented": " ==7== a",
    "follows other text": "a==7== a",
    "has an empty stamp": "== 7== a",
    "has a stamp and no pid": "==0:1 == a",
    "has a letter in its stamp": "==0a 7== a",
    "has two spaces after its stamp": "==0:1  7== a",
    "has two stamps": "==0 1 7== a",
}
_GLUED_TO = {
    "a record": f"a{_STORE}",
    "a superblock line": "SB 00001000",
    "a comma": "1,2,",
    "bytes that end no line": f"a{NOT_LINE_ENDS}\udcff",
}
_OUTPUT = {
    "7 digits of address": "a S 0001000,4",
    "17 digits of address": "a S 00000000000001000,4",
    "one space after I": "a I 00001000,4",
    "two spaces after S": "a S  00001000,4",
    "no space before the kind": "aL 00001000,4\naS 00001000,4\naM 00001000,4",
    "a tab in the prefix": "a\tS 00001000,4\na S\t00001000,4\naI \t00001000,4",
    "another kind": "a s 00001000,4\na X 00001000,4\nai  00001000,4",
    "a bad address": "a S 0x00001000,4\na S 0000100g,4\na S +0001000,4",
    "a bad size": "a S 00001000,\na S 00001000,+4\na S 00001000,a\na S 00001000, 4",
    "text after the size": "a S 00001000,4a\na S 00001000,4 a\na S 00001000,4,",
    "no blank after the size": "\n".join(f"a{_STORE}{byte}" for byte in NOT_BLANKS.values()),
    "the typed form": "I 1000,4\nL 1000,4\n\tS 1000,0\nM 0001000,65536",
}
_BAD_FIELDS = {
    "no address": ",4",
    "no size": "00001000,",
    "no comma or size": "00001000",
    "a semicolon for its comma": "00001000;4",
    "two commas": "00001000,,4",
    "a comma after its size": "00001000,4,",
    "two sizes": "00001000,4,4",
    "a plus before its address": "+00001000,4",
    "a minus before its address": "-00001000,4",
    "an underscore in its address": "0000_1000,4",
    "a space in its address": "0000 1000,4",
    **{f"the byte {ord(c):#x} in its address": f"0000100{c},4" for c in "/:@G`g"},
    "a plus before its size": "00001000,+4",
    "a hexadecimal size": "00001000,0x4",
    "an exponent in its size": "00001000,1e1",
    "a fraction in its size": "00001000,4.0",
    "an underscore in its size": "00001000,1_0",
    "an Arabic digit for its size": "00001000,\u0664",
    **{f"the byte {ord(c):#x} in its size": f"00001000,4{c}" for c in "/:a"},
}
_BAD_LINES = {
    **{f"a record has the kind {kind}": f" {kind} 00001000,4" for kind in ("R", "X", "LS", "0")},
    "a record has no blank after its kind": " L00001000,4",
    "a record has FF after its kind": " L\f00001000,4",
    "a record has VT after its kind": " L\v00001000,4",
    "a line only starts like a message": "==7 a",
    "a line only starts like a warning": "-- a",
    "a kind stands alone": "I",
    "a superblock line is indented": " SB 00001000",
    "a superblock line is in lower case": "sb 00001000",
    "output is glued to a fetch": "aI  00001000,4",
}


def probes() -> Iterator[Probe]:
    yield from _records()
    yield from _messages()
    yield from _output()
    yield from _mistakes()


def _sample(rule: str, clause: str, text: str, *parts: str) -> list[Probe]:
    return read("lackey", rule, clause, text, sample("lackey"), *parts)


def _records() -> Iterator[Probe]:
    for clause, change in _EXACT.items():
        text = _MESSAGE + respelt("lackey", change)
        yield from _sample("CG-LACKEY-RECORD", f"in a log, {clause}", text, "typed")
        text = _MESSAGE + respelt("lackey", change).replace("\n", "\na")[:-1]
        yield from _sample("CG-LACKEY-GLUED", clause, text, "program-output")
    typed = {
        clause: _sample("CG-LACKEY-TYPED", clause, respelt("lackey", change), "typed")
        for clause, change in _TYPED.items()
    }
    yield from (probe for pair in typed.values() for probe in pair)
    yield from out_of_range(typed["runs of both blanks"], "typed, ", lambda line: f"\t{line}")
    yield from wide_addresses(typed["an address of 17 digits"])


def _messages() -> Iterator[Probe]:
    rule = "CG-LACKEY-MESSAGE"
    for clause, lines in _MESSAGES.items():
        yield from _sample(rule, clause, with_line("lackey", "middle", lines))
    text = f"\ufeff==7== a{_STORE}\r\ufeffSB 0\r\n" + spelt("lackey", sample("lackey"))
    yield from _sample(rule, "a message and a superblock as an editor saves them", text, "typed")
    for clause, text in (("a superblock line", "SB 00001000\n"), ("a warning", "--7-- a\n")):
        yield from refused(plain("lackey"), "CG-TRACE-EMPTY", f"only {clause}", text)
    for clause, line in _NEAR_MESSAGES.items():
        text = _MESSAGE + with_line("lackey", "middle", line)
        yield from _sample(
            "CG-LACKEY-GLUED", f"what would be a message {clause}", text, "program-output"
        )
    near = [line.replace("=", "-") for line in _NEAR_MESSAGES.values() if "-" not in line]
    text = _MESSAGE + "".join(f"{line}{_STORE}\n" for line in near)
    clause, stores = "a store is glued to each near warning", [Access("S", 0x1000)] * len(near)
    yield from read("lackey", "CG-LACKEY-GLUED", clause, text, stores, "program-output")
    yield written("lackey", "a run of equal stores", stores)


def _output() -> Iterator[Probe]:
    def log(rule: str, clause: str, text: str) -> list[Probe]:
        return _sample(rule, clause, text, "program-output")

    for clause, output in _GLUED_TO.items():
        text = _MESSAGE + respelt("lackey", output.__add__)
        yield from log("CG-LACKEY-GLUED", f"each kind is glued to {clause}", text)
    text = _MESSAGE + respelt("lackey", lambda line: f"{line}\t ")
    yield from (parents := log("CG-LACKEY-GLUED", "blanks follow each kind", text))
    yield from out_of_range(parents, "glued, ", lambda line: f"a{line}")
    for clause, lines in _OUTPUT.items():
        text = _MESSAGE + with_line("lackey", "middle", f"{lines}\n")
        yield from log("CG-LACKEY-OUTPUT", f"what would be a record has {clause}", text)
    for clause, message in (
        ("a warning", "--7-- a\n"),
        ("empty", "==7==\n"),
        ("stamped", "==0:1 7== a\n"),
        ("cut short", "==7== a"),
    ):
        text = "output\n" + respelt("lackey", "a".__add__) + message
        yield from log("CG-LACKEY-OUTPUT", f"the only message comes last and is {clause}", text)


def _mistakes() -> Iterator[Probe]:
    lines = dict(_BAD_LINES)
    for prefix, (clause, fields) in in_turn(("I  ", " L ", " S ", " M "), _BAD_FIELDS.items()):
        lines[f"a record has {clause}"] = prefix + fields

    for position, (clause, line) in in_turn(POSITIONS, lines.items()):
        text = with_line("lackey", position, f"{line}\n")
        yield from refused(plain("lackey"), "CG-LACKEY-SYNTAX", clause, text)
    text = with_line("lackey", "first", "SB 00001000\noutput\n")
    yield from refused(plain("lackey"), "CG-LACKEY-SYNTAX", "a superblock line makes no log", text)
