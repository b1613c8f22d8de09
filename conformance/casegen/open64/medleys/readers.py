"""Drawn files for readers, lookups and identifiers, and each defect in each variant."""

import base64
import struct
from collections.abc import Sequence
from functools import partial
from itertools import product

from casegen.builder import Cases
from casegen.open64.documents import document, table_names
from casegen.open64.files import opened
from casegen.open64.medleys import defects
from casegen.open64.medleys.defects import Damage, Defects
from casegen.open64.medleys.dice import Dice, first_to_succeed
from casegen.open64.medleys.packing import name_bytes, packed
from casegen.open64.medleys.palette import KINDRED_NAMES, Palette
from casegen.open64.rules import identifier_rules
from casegen.open64.sweeps.claims import answered, read, refused
from casegen.open64.sweeps.places import FAMILIES, VARIANTS
from profspec.open64.testing.surgery import Surgery
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase

Parent = tuple[StoredCase, Surgery]
IDENTITIES = 4
"""For each variant and family."""
_ABOUT = "The values, the layout and the garbage are drawn at random."


def add(cases: Cases) -> None:
    for turn, (variant, family) in enumerate(product(VARIANTS, FAMILIES)):
        stem, parents = f"medley {variant} {family}", {}
        tables = table_names(variant, family)
        for table in tables:
            dice = Dice(words := f"medley {variant} {table}")
            parents[table] = _read(cases, dice, words, Palette(dice, variant, table).document())
        for table in tables:
            holders = [each for each in parents.values() if each[1].valid.regions[table]]
            _damage(cases, holders, f"medley {variant} {table}", defects.of_table(table))
        _damage(cases, [*parents.values()], stem, defects.of_file(family))
        dice = Dice(stem)
        bare = _read(cases, dice, f"{stem} no-units", document(variant, family, [], dice.below(5)))
        _damage(cases, [bare], stem, defects.of_file_without_units(variant, family))
        _look_up(cases, stem, Palette(dice, variant, tables[0]), KINDRED_NAMES[turn // 2])
        identified = [_identify(cases, f"{stem} {n}", variant, family) for n in range(IDENTITIES)]
        _damage(cases, identified, stem, defects.FOR_IDENTIFIERS)


def _read(cases: Cases, dice: Dice, words: str, meaning: Json) -> Parent:
    data = packed(dice, meaning)
    case = read(cases, "O64-FREE-LAYOUT", words, _ABOUT, data, meaning)
    return case, opened(data, meaning["variant"])


def _damage(cases: Cases, parents: Sequence[Parent], stem: str, kinds: Defects) -> None:
    def attempt(clause: str, dice: Dice) -> tuple[StoredCase, Damage] | None:
        parent, file = dice.choice(parents)
        damage = kinds[clause][1](dice, file)
        return (parent, damage) if damage else None

    for clause, (rule, _) in kinds.items():
        words = f"{stem} {clause}"
        parent, (about, file, seen) = first_to_succeed(partial(attempt, clause, Dice(words)))
        parts = sorted({kind.removesuffix("_lengths") for kind in seen if kind in file.valid.kinds})
        refused(cases, parent, rule, words, about, data=file.data, parts=parts)


def _look_up(cases: Cases, words: str, palette: Palette, kin: list[Json]) -> None:
    dice, variant = palette.dice, palette.variant
    palette.names = dice.few(kin, 4, 6)
    units = [palette.header() for _ in range(8)]
    dice.choice(units)["tables"] = palette.fill(palette.shape(is_sure=True))
    data = packed(dice, document(variant, palette.family, units))
    held = [name_bytes(unit["name"]) for unit in units]
    names = dice.shuffled([*kin, *({"hex": name_bytes(name).hex()} for name in kin)])
    indices = [held.index(name) if name in held else None for name in map(name_bytes, names)]
    given = {"data": base64.b64encode(data).decode(), "names": names}
    fields: Json = {"variant": variant, "input": given, "expected": {"indices": indices}}
    answered(cases, "lookup", "O64-LOOKUP", words, f"{_ABOUT} Each name is in two forms.", **fields)


def _identify(cases: Cases, words: str, variant: str, family: str) -> Parent:
    dice = Dice(words)
    meaning = document(variant, family, [{}] * dice.between(1, 2))
    file = opened(packed(dice, meaning), variant)
    start = dice.choice([1, 47, *[file.span("pus").start] * 4])
    file, size = file.header(ofs_pus=start), file.valid.variant.pu_header.size
    markers = dice.choice([(444, 666), (444, 666), (444, 0), (0, 666), (188, 154), (444, 444)])
    order = ">" if variant.endswith("-be") else "<"
    if size > 140:
        file = file.raw(start + 132, struct.pack(f"{order}2I", *markers))
    numbers = [0, 0, 1, 2**8, 2**16, 2**24, 2**31, 2**32 - 1]
    unchecked = ["num_pus", "ofs_profile", "ofs_strings", "len_strings", "phase"]
    fields = {name: dice.choice(numbers) for name in dice.few(unchecked, 1, 4)}
    file = file.header(**fields).cut(start + dice.choice([140, size - 1, *[size, 999] * 3]))
    if size == 152:
        has_first = fields.get("num_pus") != 0 and len(file.data) >= start + size
        layout = "loongson" if has_first and markers != (444, 666) else "key"
        variant = layout + "-be" * variant.endswith("-be")
    about = "The markers, the file's end and the fields that an identifier ignores are drawn."
    answer: Json = {"data": file.data, "expected": {"format": "open64", "variant": variant}}
    return answered(cases, "identify", identifier_rules(variant), words, about, **answer), file
