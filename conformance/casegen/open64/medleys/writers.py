"""Drawn documents in the forms that no reader gives, and each with one thing that does not fit."""

import math
from collections.abc import Callable
from functools import partial, reduce
from operator import getitem

from casegen.builder import Cases
from casegen.open64.answers.frequencies import (
    LARGEST,
    TYPES,
    binary32,
    frequency,
    type_of,
    value_of,
)
from casegen.open64.documents import TOP_TABLES, table_names
from casegen.open64.medleys.dice import Dice, first_to_succeed
from casegen.open64.medleys.packing import name_bytes
from casegen.open64.medleys.palette import EVERY_TABLE, Palette, fields_of
from casegen.open64.sweeps.claims import answered, refused
from casegen.open64.sweeps.places import EVERY_VARIANT, TABLES, changed, family_of
from profspec.values.places import Path
from profspec.values.scalars import Json

Misfit = tuple[Path, Json] | None
"""A place in a PU and what is put there, or None if the PU has no such place."""
SUBJECTS = [(v, table) for v, table in EVERY_TABLE if (v, family_of(table)) in EVERY_VARIANT]
"""The readers' documents are given to writers too, so half of the variants will do here."""
_OVERFLOW = 2**128 - 2**103
"""The least number that rounds to a binary32 infinity."""


def add(cases: Cases) -> None:
    for variant, table in SUBJECTS:
        words = f"medley {variant} {table}"
        palette = Palette(Dice(f"encode {words}"), variant, table)
        given, stored = _respelled(palette, palette.document())
        about = "The values, the form of each and the order of the keys are drawn at random."
        fields: Json = {"input": {"document": given}, "expected": stored}
        parent = answered(cases, "encode", "O64-WRITE O64-WRITE-ROUND", words, about, **fields)
        for turn in range(misfits_of(variant, table)):
            path, value = first_to_succeed(partial(_misfit, palette, stored))
            parts = [each for each in TABLES if each in path]
            about = f"The value at {'.'.join(map(str, path))} is one that the file cannot hold."
            fields = {"input": {"document": changed(given, {path: value})}, "parts": parts}
            refused(cases, parent, "O64-WRITE-RANGE", f"{words} {turn}", about, **fields)


def misfits_of(variant: str, table: str) -> int:
    """SL has a limit in every slot."""
    return 4 if variant.startswith("sl") and table in (*TOP_TABLES, "value") else 1


def _respelled(palette: Palette, meaning: Json) -> tuple[Json, Json]:
    """A document in other forms and with unrounded counts, and what a file then holds."""
    dice, given, stored = palette.dice, dict[Path, Json](), dict[Path, Json]()
    lacking = [t for t in TABLES if t not in table_names(palette.variant, palette.family)]
    for at, unit in enumerate(meaning["units"]):
        own: dict[Path, Json] = {("tables", table): [] for table in dice.few(lacking, 0, 2)}
        own["name",] = dice.choice([unit["name"], {"hex": name_bytes(unit["name"]).hex()}])
        if unit["address"]:
            own["address",] = _integer_form(dice, unit["address"])
        for kind, path in fields_of(unit):
            value = reduce(getitem, path, unit)
            if kind == "word":
                own[path] = _integer_form(dice, value) if dice.one_in(4) else value
            elif palette.bits == 64 and dice.one_in(4):
                count = _unrounded(dice)
                own[path] = _frequency_form(dice, count, type_of(value))
                stored["units", at, *path] = frequency(binary32(count), type_of(value))
            elif math.isfinite(number := value_of(value)):
                whole = int(number) if number == int(number) else number
                forms = [number, whole, number or -0.0]
                own[path] = _frequency_form(dice, dice.choice(forms), type_of(value))
        given |= {("units", at, *path): value for path, value in own.items()}
    return _reordered(dice, changed(meaning, given)), changed(meaning, stored)


def _integer_form(dice: Dice, text: str) -> Json:
    number = int(text, 0)
    forms: list[Json] = [number, str(number), f"{number:020}"]
    forms += [hex(number), f"0X{number:X}", f"0x{number:016X}"] if number >= 0 else []
    forms += [float(number)] if abs(number) <= 2**53 else []
    return dice.choice(forms)


def _frequency_form(dice: Dice, number: float, type: str) -> Json:
    return number if type == "exact" and not dice.one_in(3) else {"type": type, "value": number}


def _unrounded(dice: Dice) -> int:
    """An integer on or beside the point halfway between two binary32 numbers."""
    significand = dice.choice([2**23, 2**23 + 1, 2**24 - 2, 2**24 - 1])
    halfway = (2 * significand + 1) << dice.choice([0, 1, 7, 28, 29, 38, 39, 40, 70, 103])
    return min(halfway + dice.between(-1, 1), _OVERFLOW - 1) * dice.choice([1, 1, -1])


def _reordered(dice: Dice, value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _reordered(dice, value[key]) for key in dice.shuffled(value)}
    return [_reordered(dice, item) for item in value] if isinstance(value, list) else value


def _misfit(palette: Palette, meaning: Json) -> Misfit:
    dice, at = palette.dice, palette.dice.below(len(meaning["units"]))
    makers: list[Callable[[Palette, Json], Misfit]] = [_in_header, _lacking_table, _in_record]
    misfit = dice.choice(makers + [_in_record] * (palette.bits == 32) * 5)(
        palette, meaning["units"][at]
    )
    return (("units", at, *misfit[0]), misfit[1]) if misfit else None


def _in_header(palette: Palette, unit: Json) -> Misfit:
    dice, name = palette.dice, name_bytes(unit["name"])
    cut = dice.between(0, len(name))
    wrong: Json = {"name": {"hex": (name[:cut] + bytes(dice.between(1, 2)) + name[cut:]).hex()}}
    for key in ("size", "address", "instr_exec_count"):
        if unit[key] is None:
            wrong[key] = dice.choice([0, 0, 1])
    key = dice.choice([*wrong])
    return (key,), wrong[key]


def _lacking_table(palette: Palette, unit: Json) -> Misfit:
    table = palette.dice.choice([table for table in TABLES if table not in unit["tables"]])
    return ("tables", table), [palette.record(table)]


def _in_record(palette: Palette, unit: Json) -> Misfit:
    dice, is_sl = palette.dice, palette.bits == 32
    fields = [each for each in fields_of(unit) if is_sl or each[0] == "frequency"]
    if not fields:
        return None
    kind, path = dice.choice(fields)
    if kind == "word":
        numbers = [2**32, 2**32 + 1, 2**53, 2**63, 2**64 - 2**31, 2**64 - 1]
        if path[1] == "value":
            numbers = [2**31, 2**32 - 1, 2**32, -(2**31) - 1, -(2**32), -(2**63)]
        return path, _integer_form(dice, str(dice.choice(numbers)))
    type = dice.choice([*TYPES])
    least = -3 * (TYPES[type] < 0)
    beyond: list[float] = [_OVERFLOW, -_OVERFLOW, 2 * LARGEST, -1e308]
    if is_sl:
        beyond = [least - 1, least + 2**32, -0.5, least + 2**32 - 0.5, 1e-46, 2**64 + 1]
    return path, _frequency_form(dice, dice.choice(beyond), type)
