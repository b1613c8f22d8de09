"""Lines, numbers and lists too long for a buffer, a conversion or a narrow counter."""

from collections.abc import Iterator

from casegen.cachegrind.common import KINDS, OUT, spelt
from casegen.cachegrind.points.bad_profiles import READ
from casegen.cachegrind.points.meaning import read, refused
from casegen.cachegrind.points.probe import Probe
from casegen.cachegrind.points.profiles import HEAD, Row, body, document
from casegen.cachegrind.points.traces import LONGEST_LINE, plain, respelt, sample, with_line

_ZEROS = "0" * 5000
"""Python converts no more than 4300 decimal digits."""
_FETCH = "I  00001000,4\n"


def probes() -> Iterator[Probe]:
    for format in KINDS:
        yield from _traces(format)
    yield from _logs()
    yield from _profiles()
    for reason, clause, start in (
        ("valid", "5000 zeros", _ZEROS),
        ("overflow", "5000 digits", f"1{_ZEROS}"),
    ):
        given, answer = {"value": f"{start}4096,2,64"}, {"reason": reason}
        yield Probe("CG-OVERFLOW", OUT, "check-geometry", f"{clause} lead", None, given, answer)


def _traces(format: str) -> Iterator[Probe]:
    accesses, reader = sample(format), plain(format)[0]
    text, gap = spelt(format, accesses), "," if format == "lackey" else " "
    clause, parts = "5000 zeros lead each last number", ["typed"] * (format == "lackey")
    padded = "".join(
        f"{gap}{_ZEROS}".join(line.rsplit(gap, 1)) for line in text.splitlines(True)[:2]
    )
    yield from read(
        format, reader.rule, clause, padded + spelt(format, accesses[2:]), accesses, *parts
    )
    rule = "CG-TRACE-RANGE" if format == "din" else "CG-TRACE-SIZE"
    yield reader.broken(rule, "a number has 5000 digits", f"{text[:-1]}{_ZEROS}\n")
    rule, blanks = "CG-TRACE-LIMIT", " " * (LONGEST_LINE + 1)
    yield reader.broken(
        rule, "a blank line is too long", with_line(format, "middle", f"{blanks}\n")
    )
    first, _, rest = text.partition("\n")
    yield reader.broken(rule, "the first record is too long", f"{first.rjust(len(blanks))}\n{rest}")


def _logs() -> Iterator[Probe]:
    for fetches in (2**8, 2**16):
        text = _FETCH * fetches + f"==7== guest instrs: {fetches - 1:,}\n"
        clause = f"the count is one short of {fetches} fetches"
        yield plain("lackey")[0].broken("CG-LACKEY-PROCESS", clause, text)
    text = _FETCH * 2000 + "==7== guest instrs: 3\n"
    yield plain("lackey")[0].broken("CG-LACKEY-PROCESS", "the count is 3 of 2000 fetches", text)
    text = f"==7{_ZEROS}1== a\n{_FETCH}==7{_ZEROS}2== a\n"
    yield from refused(
        plain("lackey"), "CG-LACKEY-PROCESS", "pids differ in their last digit", text
    )
    accesses, output = sample("lackey"), "a\n" * 5000
    for clause, start in (
        ("a record is glued to 70000 bytes", "==7== a\n" + "a" * 70_000),
        ("5000 lines of output come before any message", output),
    ):
        text = f"{start}{spelt('lackey', accesses)}==7== \n"
        yield from read("lackey", "CG-LACKEY-OUTPUT", clause, text, accesses, "program-output")
    text = "==7== a\n" + respelt(
        "lackey", lambda line: "a" + line.replace(",", f",{_ZEROS}") + " " * 5000
    )
    clause = "glued records have 5000 zeros and 5000 blanks"
    yield from read("lackey", "CG-LACKEY-GLUED", clause, text, accesses, "program-output", "typed")
    text = f"{output}==7== a\n{spelt('lackey', accesses)}{output}"
    clause = "the only message lies deep in the output"
    yield from read("lackey", "CG-LACKEY-OUTPUT", clause, text, accesses, "program-output")


def _profiles() -> Iterator[Probe]:
    many = " ".join(f"E{number}" for number in range(259))
    yield READ.broken(
        "CG-OUT-HEADER", "there are 259 events", f"cmd: a\nevents: {many}\nsummary:\n"
    )
    text = f"{HEAD}fl=a\n1{' 0' * 259}\nsummary:\n"
    yield READ.broken("CG-OUT-COUNTS", "a line has 259 counts", text)
    # The step has no factor in common with the number of places, so each comes twice.
    rows: list[Row] = [
        (f"f{n // 50}", f"g{n // 10 % 5}", n % 10 * 7, [n, 0, 1]) for n in range(300)
    ]
    text = HEAD + body([rows[n * 77 % 300] for n in range(600)])
    whole = document([(*row[:3], [2 * each for each in row[3]]) for row in rows])
    clause = "300 places each come twice, far apart"
    yield Probe("CG-OUT-BODY", OUT, "decode", clause, text, None, whole)
    yield Probe("CG-OUT-BODY", OUT, "encode", clause, given={"document": whole})
