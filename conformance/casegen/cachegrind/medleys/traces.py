"""What the medleys of the three trace formats share: records, saving, and the questions to ask."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from zlib import crc32

from casegen.cachegrind.common import KINDS, Access, spelt
from casegen.cachegrind.medleys.chance import Chance, medley, novel
from casegen.cachegrind.medleys.grammar import RULE_OF_DEFECT, read
from casegen.cachegrind.points.meaning import ROOMY, document, simulated
from casegen.cachegrind.points.probe import Probe
from casegen.cachegrind.points.traces import BOM

STRAYS = (
    *" \t\v\f\0\x1a\x10,.:;+-_=#/|09aefgxXoI",
    *("\udcb1", "\udca0", "\xa0", "\u0131", "\uff11", "\u2028", "\ufffd", BOM),
)
"""Among them a digit with bit 5 cleared or bit 7 set, and a letter whose capital is I."""
Damage = tuple[list[Probe], str, Iterable[str]]
"""The questions about a valid trace, its text after an edit, and what may be said of the edit."""
_ADDRESSES = (0, 0x10, 0x1000, 0x103C, 0x1040, 0xB1, 0x1E3, 0x12345678, 2**32 + 0x1000, 2**64 - 64)
_SIZES = (1, 2, 4, 4, 4, 8, 10, 16, 0x1E, 64, 100, 260, 1000)
_BAD_SIZES = (0, 0, 0, 65536, 65540, 99999, 2**20 + 4, 2**32 + 1, 2**64 + 1)


def access(chance: Chance, kinds: str) -> Access:
    address = chance.skewed(64) if chance.one_in(3) else chance.choice(_ADDRESSES)
    size = chance.between(1, 65535) if chance.one_in(30) else chance.choice(_SIZES)
    return Access(chance.choice(kinds), address, min(size, 2**64 - address))


def bad_access(chance: Chance, kinds: str) -> Access:
    kind, address, size = access(chance, kinds)
    if chance.one_in(2):
        return Access(kind, address, chance.choice(_BAD_SIZES))
    return Access(kind, 2**64 + chance.choice((1 - size, -1, 0, 0x1000, 2**67)), size)


def blanks(chance: Chance, least: int) -> str:
    return chance.text(" \t", least, chance.choice((least, 1, 3, 9)))


def zeros(chance: Chance) -> str:
    return "0" * chance.choice((0, 0, 0, 1, 2, 9, 17))


def saved(chance: Chance, line: str) -> str:
    """The line with its end, as some editor might leave it."""
    return chance.seldom(6, BOM) + line + chance.choice(("\n", "\n", "\r\n", "\r"))


def asked(format: str, rule: str, clause: str, text: str, about: str = "") -> list[Probe]:
    """All that can be asked of a valid trace. A reader comes first, and a simulator second."""
    reading = read(format, text)
    assert reading.is_valid, text
    whole, parts = document(format, reading.accesses), tuple(sorted(reading.parts))
    reader = medley(rule, format, "decode", clause, about, text=text, expected=whole, parts=parts)
    counters = simulated(reading.accesses, ROOMY)
    questions = [
        reader,
        reader._replace(op="simulate", given={"caches": ROOMY}, expected=counters),
        medley("CG-TRACE-WRITE", format, "encode", clause, about, given={"document": whole}),
    ]
    if reading.is_identified:
        identity = {"format": format, "variant": None}
        questions.append(reader._replace(rule="CG-IDENTIFY", op="identify", expected=identity))
    return questions


def refused(damages: Iterable[Damage]) -> Iterator[Probe]:
    """Each defect once with each trait. A simulator gets a fixed quarter, as in points/."""

    def defective() -> Iterator[tuple[list[Probe], Iterable[str]]]:
        for parents, text, traits in damages:
            reading = read(parents[0].format, text)
            if defect := reading.only_defect:
                parts = tuple(sorted({*parents[0].parts, *reading.parts}))
                rule = RULE_OF_DEFECT[defect]
                broken = [each.broken(rule, "", text)._replace(parts=parts) for each in parents[:2]]
                yield broken, [f"{defect}, {trait}" for trait in traits]

    for (reader, simulator), clause in novel(defective()):
        yield reader._replace(clause=clause)
        if crc32(clause.encode()) % 4 == 0:
            yield simulator._replace(clause=clause)


def in_each_form(format: str, forms: Mapping[str, Callable[[Access], str]]) -> Iterator[Probe]:
    """A reader may have code of its own for each form of a record, with limits of its own."""
    kinds = KINDS[format]
    records = [Access(kind, 0x1000) for pair in product(kinds, repeat=2) for kind in pair]
    for kind, size in product(kinds, (1, 256, 2**15, 65535) if format != "din" else [4]):
        records += [Access(kind, at, size) for at in (0, 2**32 - 1, 2**63, 2**64 - size)]
    for form, spell in forms.items():
        text, clause = "".join(map(spell, records)), f"every edge and pair of kinds, {form}"
        yield from (parents := asked(format, "CG-TRACE-RANGE", clause, text))
        for line in (spell(Access("S", 2**64 - 1 if format != "din" else 2**64)), "x\n"):
            if defect := read(format, text + line).only_defect:
                clause = f"{defect} ends a long trace, {form}"
                yield parents[0].broken(RULE_OF_DEFECT[defect], clause, text + line)


def unwritable(format: str) -> Iterator[Probe]:
    """One record that a writer has to refuse, among others that share its numbers."""
    ends = product(
        KINDS[format], (0, 4, 2**64 - 65536, 2**64 - 8, 2**64 - 4, 2**64 - 1), (1, 2, 4, 8, 65535)
    )
    every = [Access(*each) for each in ends]
    good = [each for each in every if not _flaws(format, each)]
    questions = asked(
        format, "CG-TRACE-RANGE", "each size at both ends of memory", spelt(format, good)
    )
    yield from questions
    every += [each._replace(kind="M") for each in good] * (format != "lackey")
    bad = [each for each in every if len(_flaws(format, each)) == 1]
    for probe, clause in novel(_among(Chance(f"unwritable {format}"), questions[2], good, bad)):
        yield probe._replace(clause=clause)


def _flaws(format: str, record: Access) -> list[str]:
    flaws = {
        "a byte past the top": record.address + record.size > 2**64,
        "a modify": record.kind not in KINDS[format],
        "another size": format == "din" and record.size != 4,
    }
    return [flaw for flaw, is_there in flaws.items() if is_there]


def _among(
    chance: Chance, parent: Probe, good: list[Access], bad: list[Access]
) -> Iterator[tuple[Probe, list[str]]]:
    for _ in range(200):
        record, records = chance.choice(bad), chance.some(good, 0, 3)
        (flaw,), at = _flaws(parent.format, record), chance.between(0, len(records))
        traits = [] if records else [f"{flaw} is in the only record"]
        for side, others in (("after", records[:at][-1:]), ("before", records[at:][:1])):
            for other, field in product(others, ("address", "size")):
                own, its = getattr(record, field), getattr(other, field)
                likeness = "the same" if its == own else "a greater" if its > own else "a lesser"
                traits.append(f"{flaw} comes {side} {likeness} {field}")
        given = {"document": document(parent.format, [*records[:at], record, *records[at:]])}
        rule = RULE_OF_DEFECT.get(flaw, "CG-TRACE-LOSS")
        yield parent.broken(rule, "", given=given), traits
