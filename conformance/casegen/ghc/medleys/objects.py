"""Objects, executables and libraries, and each kind of wrong pointer in them."""

from collections.abc import Iterator
from copy import deepcopy

from casegen.ghc.medleys.dice import Dice, medleys
from casegen.ghc.medleys.linker import FLAWS, File
from casegen.ghc.medleys.units import Pointer, Unit
from casegen.ghc.packers.elf_files import DYN, EXEC, REL
from casegen.ghc.packers.linkable import Place
from casegen.ghc.sweeps.sweep import Probe
from profspec.rules import RuleId


def _defects(dice: Dice, unit: Unit) -> Iterator[tuple[RuleId, str, Place, Pointer]]:
    """Wrong pointers of each kind that the unit has, with their places."""
    for kind, places in unit.followed.items():
        if not places:
            continue
        right = unit.pointers[place := dice.choice(places)]
        yield "GHC-RELOCATION-TYPE", f"a {kind} of another type", place, right._replace(flaw="type")
        yield "GHC-ELF", f"a {kind} of no symbol", place, right._replace(flaw="symbol")
        wrong = "other" if kind == "string" else dice.choice(list(unit.strings))
        rule: RuleId = "GHC-SINGLETON" if kind == "centre" else "GHC-POINTER"
        for to in [None, wrong] * (kind != "header"):
            yield rule, f"a {kind} that is astray", place, Pointer(to)


def damaged_file(dice: Dice, unit: Unit) -> Probe:
    """If the unit has nothing that a reader needs, another takes its place."""
    while not any(unit.followed.values()):
        unit = Unit(dice, unit.kind, 2)
    parts = ["linked"] * (unit.kind != REL)
    if dice.one_in(8):
        flaw = dice.choice(FLAWS)
        return Probe("GHC-ELF", f"with {flaw}", File(unit, flaw).to_bytes(), parts=parts)
    rule, what, place, pointer = dice.choice(list(_defects(dice, unit)))
    damaged = deepcopy(unit)
    damaged.pointers[place] = pointer
    parts += ["static_closures"] * (place in unit.followed["header"])
    return Probe(rule, f"with {what}", File(damaged).to_bytes(), parts=parts)


def files(dice: Dice) -> Iterator[Probe]:
    unit = Unit(dice, dice.in_turn([REL, EXEC, REL, DYN, REL], 1)[0], 3)
    file, parts = File(unit), ["linked"] * (unit.kind != REL)
    yield Probe("GHC-OBJECT-FIND", "", file.to_bytes(), file.document(), parts=parts)
    yield damaged_file(dice, unit)


def libraries(dice: Dice) -> Iterator[Probe]:
    """The defects that a reader of a linked file could pass over and still give an answer."""
    unit = Unit(dice, DYN, 2)
    while not (unit.followed["string"] and unit.followed["header"]):
        unit = Unit(dice, DYN, 2)
    file, parts = File(unit), ["linked", "static_closures"]
    yield Probe("GHC-LINKED", "", file.to_bytes(), file.document(), parts=["linked"])
    defects: list[tuple[RuleId, str, str]] = [
        ("GHC-POINTER", "string", "zero"),
        ("GHC-ELF", "header", "symbol"),
    ]
    for rule, kind, flaw in defects:
        damaged, place = deepcopy(unit), dice.choice(unit.followed[kind])
        damaged.pointers[place] = unit.pointers[place]._replace(flaw=flaw)
        yield Probe(rule, f"with a {kind} of no symbol", File(damaged).to_bytes(), parts=parts)


MEDLEYS = [
    medleys("decode", "ghc-object", files, 13),
    medleys("decode", "ghc-object", libraries, 1),
]
