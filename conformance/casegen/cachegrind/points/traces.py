"""What the three trace formats share: lines, the limits of a record, and writing."""

from collections.abc import Callable, Iterator
from itertools import cycle, product

from casegen.cachegrind.common import KINDS, Access, spelt
from casegen.cachegrind.points.meaning import document, read, refused, versioned, written
from casegen.cachegrind.points.probe import POSITIONS, Probe, in_turn, placed

BOM = "\ufeff"
NOT_BLANKS = {"FF": "\f", "VT": "\v", "NUL": "\0", "U+00A0": "\xa0", "the byte 0xA0": "\udca0"}
NOT_LINE_ENDS = "\f\v\x1c\x85\udc85\u2028\u2029\0\x1a"
NAMES = {"I": "a fetch", "L": "a load", "S": "a store", "M": "a modify"}
LONGEST_LINE = 2**22
_SAVED: dict[str, Callable[[str], str]] = {
    "lines end in CR": lambda text: text.replace("\n", "\r"),
    "lines end in LF, CR and CRLF in turn": lambda text: "".join(
        map(str.__add__, text.splitlines(), cycle(["\n", "\r", "\r\n", "\n\r"]))
    ),
    "each line has a byte-order mark": lambda text: BOM + text.replace("\n", f"\n{BOM}"),
    "blank lines come first and last": lambda text: f"\n \n\t\n{BOM} \n{text}\n\t \n ",
    "the last line has no end": lambda text: text[:-1],
}
_ADDRESSES = (
    0,
    2**31 + 4,
    2**32 - 4,
    2**32 + 4,
    2**53 + 2**32 + 4,
    2**62 + 4,
    2**63 + 4,
    2**64 - 4,
)
_SIZES = (1, 9, 10, 16, 128, 255, 256, 512, 513, 2**15 + 5, 65535)
_BAD_IN_EACH_KIND = (
    ("CG-TRACE-SIZE", "has the size 0", 0x1000, 0),
    ("CG-TRACE-SIZE", "has the size 2^16", 0x1000, 2**16),
    ("CG-TRACE-SIZE", "has the size 2^32 + 4", 0x1000, 2**32 + 4),
    ("CG-TRACE-RANGE", "of 2 bytes ends at 2^64", 2**64 - 1, 2),
    ("CG-TRACE-RANGE", "of 65535 bytes ends at 2^64", 2**64 - 65534, 65535),
)
_BAD_SIZES = {f"2^{bits} + 4": 2**bits + 4 for bits in (16, 31, 63, 64, 128)} | {
    "100004": 100004,
    "2^32 less 4": 2**32 - 4,
}
_BAD_ADDRESSES = {"2^64": 2**64, "2^64 + 4096": 2**64 + 4096, "2^128 + 4096": 2**128 + 4096}


def sample(format: str) -> list[Access]:
    """Each kind of record. The last records hit or miss by the addresses and sizes of the first."""
    if format == "din":
        first = [Access(kind, 0xABCDEF3C + 0x100 * n) for n, kind in enumerate("ILS")]
        return [*first, *(each._replace(address=each.address - 60) for each in first)]
    # A record of 18 bytes reaches the next line from 0x2f, and not from 0x2e.
    first = [Access(k, 0xABCDEF2F + 0x100 * n - n % 2, 18) for n, k in enumerate(KINDS[format])]
    return [*first, *(Access(each.kind, (each.address | 63) + 1, 1) for each in first)]


def respelt(format: str, change: Callable[[str], str]) -> str:
    """The sample, with the lines of its first half changed. The rest show how those were read."""
    lines = spelt(format, sample(format)).splitlines()
    half = len(lines) // 2
    return "".join(f"{line}\n" for line in [*map(change, lines[:half]), *lines[half:]])


def plain(format: str) -> list[Probe]:
    rule, accesses = f"CG-{format.upper()}-RECORD", sample(format)
    return read(format, rule, "each kind of record", spelt(format, accesses), accesses)


def with_line(format: str, position: str, line: str) -> str:
    """The sample with one more line, so that a reader that skips the line has a valid trace."""
    return "".join(placed(position, line, spelt(format, sample(format)).splitlines(keepends=True)))


def probes() -> Iterator[Probe]:
    for format in KINDS:
        yield from plain(format)
        yield from _lines(format)
        yield from _long_lines(format)
        yield from _extremes(format)
        yield from _unwritable(format)
    for format in ("lackey", "xdin"):
        yield from out_of_range(plain(format), "", lambda line: line)
    for format in ("din", "xdin"):
        yield from wide_addresses(plain(format))


def out_of_range(parents: list[Probe], form: str, change: Callable[[str], str]) -> Iterator[Probe]:
    """The parents' trace with one more record, which `change` respells, that is past a limit."""
    format, positions = parents[0].format, cycle(POSITIONS)
    # The other forms have code of their own for their numbers, but hardly for each kind.
    kinds = KINDS[format]
    pairs = in_turn(kinds, _BAD_IN_EACH_KIND) if form else product(kinds, _BAD_IN_EACH_KIND)
    rows = [(kind, *row) for kind, row in pairs]
    for kind, (name, size) in in_turn(KINDS[format], _BAD_SIZES.items()):
        rows.append((kind, "CG-TRACE-SIZE", f"has the size {name}", 0x1000, size))
    for kind, rule, clause, address, size in rows:
        text = _added(
            parents[0], next(positions), change(spelt(format, [Access(kind, address, size)]))
        )
        yield from refused(parents, rule, f"{form}{NAMES[kind]} {clause}", text)


def wide_addresses(parents: list[Probe]) -> Iterator[Probe]:
    for kind, position, (name, address) in zip(
        "ILS", POSITIONS, _BAD_ADDRESSES.items(), strict=True
    ):
        text = _added(parents[0], position, spelt(parents[0].format, [Access(kind, address)]))
        yield from refused(parents, "CG-TRACE-RANGE", f"{NAMES[kind]} is at {name}", text)


def _added(parent: Probe, position: str, line: str) -> str:
    return "".join(placed(position, line, (parent.text or "").splitlines(keepends=True)))


def _lines(format: str) -> Iterator[Probe]:
    accesses, parts = sample(format), ["typed"] * (format == "lackey")
    text = spelt(format, accesses)
    for clause, save in _SAVED.items():
        yield from read(format, "CG-TRACE-LINES", clause, save(text), accesses, *parts)
    for clause, nothing in (("blank lines", "\n \t\r\n"), ("a byte-order mark", BOM)):
        yield from refused(plain(format), "CG-TRACE-EMPTY", f"only {clause}", nothing)
    rule = "CG-LACKEY-SYNTAX" if format == "lackey" else "CG-DINERO-SYNTAX"
    record = spelt(format, [Access("L", 0x1000)])
    lines = {
        "two byte-order marks start a line": BOM * 2 + record,
        "a byte-order mark follows a blank": f" {BOM}{record}",
        "a byte-order mark ends a line": record.replace("\n", f"{BOM}\n"),
        "two bytes of a byte-order mark start a line": f"\udcef\udcbb{record}",
        "a line is only Ctrl-Z": "\x1a\n",
    }
    for name, byte in NOT_BLANKS.items():
        lines[f"a line is only {name}"] = f"{byte}\n"
        lines[f"{name} starts a line"] = byte + record
        lines[f"{name} ends a line"] = record.replace("\n", f"{byte}\n")
    for position, (clause, line) in in_turn(POSITIONS, lines.items()):
        yield from refused(plain(format), rule, clause, with_line(format, position, line))
    text = with_line(format, "last", "?")
    yield from refused(plain(format), rule, "a bad last line has no end", text)


def _long_lines(format: str) -> Iterator[Probe]:
    """The long line has fewer characters than bytes."""
    accesses, rule = sample(format), "CG-TRACE-LIMIT"
    text = spelt(format, accesses)
    start = f"{text}==7== é" if format == "lackey" else f"{text[:-1]} é"
    whole = start + "x" * (LONGEST_LINE - len(start.rpartition("\n")[2].encode()))
    parts = ["typed"] * (format == "lackey")
    longest = read(format, rule, "2^22 bytes and CRLF", f"{whole}\r\n", accesses, *parts)
    yield from longest
    yield from refused(longest, rule, "one byte more, and LF", f"{whole}x\n")
    yield longest[0].broken(rule, "one byte more, and no line end", f"{whole}x")
    before, _, last = whole.rpartition("\n")
    text = f"{before}\n{BOM}{last[:-2]}\n"
    yield longest[0].broken(rule, "one byte more, counting a byte-order mark", text)


def _extremes(format: str) -> Iterator[Probe]:
    kinds = KINDS[format]
    accesses = [Access(kind, address) for kind, address in product(kinds, _ADDRESSES)]
    if format != "din":
        accesses += [Access(kind, 0x10001 * size, size) for kind, size in product(kinds, _SIZES)]
        accesses += [Access(kind, 2**64 - size, size) for kind, size in product(kinds, (1, 65535))]
    clause = "each kind at the edges of its address and size"
    yield from read(format, "CG-TRACE-RANGE", clause, spelt(format, accesses), accesses)
    yield written(format, clause, accesses)
    pairs = [Access(kind, 0x1000) for pair in product(kinds, repeat=2) for kind in pair]
    clause = "each kind follows each kind at one address"
    yield from read(format, f"CG-{format.upper()}-RECORD", clause, spelt(format, pairs), pairs)
    yield written(format, clause, pairs)
    for kind in kinds:
        clause, alone = f"{NAMES[kind]} is the only record", [Access(kind, 0x1000)]
        yield from read(format, "CG-TRACE-EMPTY", clause, spelt(format, alone), alone)
        yield written(format, clause, alone)


def _unwritable(format: str) -> Iterator[Probe]:
    yield (parent := written(format, "each kind of record", sample(format)))
    yield versioned(parent)
    rows: list[tuple[str, str, Access]] = []
    for kind in KINDS[format]:
        name, rule = NAMES[kind], "CG-TRACE-LOSS"
        if format == "din":
            rows += [(rule, f"{name} has {n} bytes", Access(kind, 64, n)) for n in (3, 5, 260)]
            rows += [(rule, f"{name} is at {at:#x}", Access(kind, at)) for at in (65, 2**63 + 2)]
        else:
            rows += [
                (rule, f"{name} {clause}", Access(kind, address, size))
                for rule, clause, address, size in _BAD_IN_EACH_KIND
                if rule == "CG-TRACE-RANGE"
            ]
    if format != "lackey":
        rows += [("CG-TRACE-LOSS", "a modify", Access("M", 64))] * len(POSITIONS)
    if format == "din":
        for kind, size in in_turn("ILS", (1, 2, 8, 16, 2**15 + 4, 65535)):
            rows.append(
                ("CG-TRACE-LOSS", f"{NAMES[kind]} has {size} bytes", Access(kind, 64, size))
            )
        rows += [("CG-TRACE-LOSS", f"{NAMES[k]} is at 3", Access(k, 3)) for k in "LSI"]
    for index, (rule, clause, access) in enumerate(rows):
        position = POSITIONS[index % 3]
        given = {"document": document(format, placed(position, access, sample(format)))}
        yield parent.broken(rule, f"{clause}, in the {position} record", given=given)
