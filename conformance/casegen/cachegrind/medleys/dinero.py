"""Traces in din and extended din, with each field spelt in any way."""

from collections.abc import Iterator
from functools import partial

from casegen.cachegrind.common import Access
from casegen.cachegrind.medleys.chance import Chance
from casegen.cachegrind.medleys.traces import (
    STRAYS,
    Damage,
    access,
    asked,
    bad_access,
    blanks,
    in_each_form,
    refused,
    saved,
    unwritable,
    zeros,
)
from casegen.cachegrind.points.probe import Probe

_REMARKS = (*STRAYS, "4 10", "c 10 4", "0x", "//", '"', "\\", "desc:", " S 00001000,4")
_ABOUT = "Records with any blanks, prefixes, zeros, letter case and line ends."
_KINDS = "LSIMCV"
"""In the order of the labels. C and V are the controls."""


def probes() -> Iterator[Probe]:
    for format in ("din", "xdin"):
        chance, pool = Chance(format), []
        for number in range(1, 17):
            lines = _lines(chance, format, has_remarks=number % 2 == 0)
            rule = f"CG-{format.upper()}-RECORD"
            questions = asked(format, rule, f"medley {number}", "".join(lines), _ABOUT)
            pool.append((lines, questions))
            yield from questions
        yield from refused(_damages(Chance(f"damaged {format}"), pool, 600))
        forms = {"spelt in any way": partial(_record, Chance(f"{format} edges"), format)}
        yield from in_each_form(format, forms)
        yield from unwritable(format)


def _fields(chance: Chance, format: str, record: Access) -> list[str]:
    def spelt(number: int) -> str:
        return chance.cased(f"{chance.seldom(2, '0x')}{zeros(chance)}{number:x}")

    label = _KINDS.index(record.kind)
    if format == "din":
        return [spelt(label), spelt(record.address)]
    return [chance.cased("rwimcv"[label]), spelt(record.address), spelt(record.size)]


def _line(chance: Chance, fields: list[str], has_remark: bool) -> str:
    first, *rest = fields
    line = blanks(chance, 0) + first + "".join(blanks(chance, 1) + each for each in rest)
    return line + (
        blanks(chance, 1) + chance.text(_REMARKS, 1, 3) if has_remark else blanks(chance, 0)
    )


def _record(chance: Chance, format: str, record: Access) -> str:
    return saved(chance, _line(chance, _fields(chance, format, record), chance.one_in(2)))


def _lines(chance: Chance, format: str, has_remarks: bool) -> list[str]:
    lines = []
    for _ in range(chance.choice((1, 2, 5, 12, 20))):
        lines += [saved(chance, blanks(chance, 0))] * chance.one_in(4)
        fields = _fields(chance, format, access(chance, "LSIM"))
        line = _line(chance, fields, has_remarks and chance.one_in(2))
        lines += [saved(chance, line)] * chance.choice((1, 1, 1, 2))
    return [*lines[:-1], lines[-1].rstrip("\r\n")] if chance.one_in(3) else lines


def _damages(
    chance: Chance, pool: list[tuple[list[str], list[Probe]]], draws: int
) -> Iterator[Damage]:
    for _ in range(draws):
        lines, parents = chance.choice(pool)
        flaw, at = chance.choice(("record", "control", "short", "stray")), chance.below(len(lines))
        record = bad_access(chance, "LSIM") if flaw == "record" else access(chance, "LSIM")
        record = record._replace(kind=chance.choice("CV")) if flaw == "control" else record
        fields, has_remark = _fields(chance, parents[0].format, record), chance.one_in(2)
        if flaw == "short":
            del fields[-1]
        if flaw == "stray":
            fields[chance.below(len(fields))] += chance.choice(STRAYS)
        line, is_last = _line(chance, fields, has_remark), chance.one_in(4)
        lines = [*lines[:at], line] if is_last else [*lines[:at], saved(chance, line), *lines[at:]]
        place = "in a last line with no end" if is_last else "in a line with an end"
        remark = "with a remark" if has_remark else "with no remark"
        label = f"with the label {_KINDS.index(record.kind)}"
        traits = [f"{label}, {remark}", place, *["in the first line"] * (at == 0)]
        yield parents, "".join(lines), traits
