"""Drawn runs of one program, and the same with one thing that keeps them from being merged."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import partial, reduce
from operator import getitem

from casegen.builder import Cases
from casegen.open64.answers.frequencies import LARGEST, frequency
from casegen.open64.answers.merging import groups_of, merged
from casegen.open64.documents import TOP_TABLES, document
from casegen.open64.files import merge_request
from casegen.open64.medleys.dice import Dice, first_to_succeed
from casegen.open64.medleys.packing import packed
from casegen.open64.medleys.palette import EVERY_TABLE, Palette, fields_of, signed
from casegen.open64.sweeps import places
from casegen.open64.sweeps.claims import answered, refused
from casegen.open64.sweeps.places import SWITCHES, TABLES, VARIANTS, changed
from profspec.rules import RuleId
from profspec.values.places import Path
from profspec.values.scalars import Json

Spoiler = Callable[[Palette, list[Json]], str | None]
"""It changes the runs and says how, or gives None if its draw does not suit."""
ROUNDS = {"icall": 4, "value": 3}
"""For each variant, of the tables that have the most to get wrong. The others have one."""
_TWINS = {"switch": "compgoto", "compgoto": "switch", "cg_value": "stride", "stride": "cg_value"}
_RULES = "O64-MERGE-UNITS O64-MERGE-SUM O64-MERGE-ADDRESS O64-MERGE-VALUE O64-MERGE-TOP"


def add(cases: Cases) -> None:
    for variant, table in EVERY_TABLE:
        for turn in range(ROUNDS.get(table, 1)):
            dice = Dice(words := f"medley {variant} {table} {turn}")
            attempt = partial(_mergeable, dice, variant, table, is_shared=turn == 0)
            palette, runs, result = first_to_succeed(attempt)
            about = "The PUs of each run, their values and the layouts are drawn at random."
            fields: Json = {"input": _request(words, runs), "expected": result}
            parent = answered(cases, "merge", _RULES, words, about, **fields)
            if turn == 0:
                rule = refusal_of(variant, table)
                about, runs = first_to_succeed(partial(_spoiled, _SPOILERS[rule], palette, runs))
                parts = [each for each in TABLES if each in re.split("[ .]", about)]
                fields = {"input": _request(words, runs), "parts": parts}
                refused(cases, parent, rule, f"medley {variant} {table}", about, **fields)


def refusal_of(variant: str, table: str) -> RuleId:
    """The reasons take turns, so that each meets each table and each variant."""
    turns: list[RuleId] = [*_SPOILERS, "O64-MERGE-RANGE", "O64-MERGE-SITES", "O64-MERGE-RANGE"]
    return turns[(VARIANTS.index(variant) + TABLES.index(table)) % len(turns)]


def _request(words: str, runs: list[Json]) -> Json:
    return merge_request(packed(Dice(f"{words} {at}"), run) for at, run in enumerate(runs))


def _result(runs: list[Json]) -> Json:
    try:
        return merged(runs)
    except OverflowError:
        return None


def _mergeable(
    dice: Dice, variant: str, table: str, is_shared: bool
) -> tuple[Palette, list[Json], Json] | None:
    """If `is_shared`, several runs have the table in one PU, so there is a sum to spoil."""
    palette, phase = Palette(dice, variant, table), dice.below(5)
    palette.tables = palette.tables[:2]
    runs = [
        document(variant, palette.family, [palette.header() for _ in range(dice.below(4))], phase)
        for _ in range(dice.between(1, 5))
    ]
    groups = sorted(groups_of(runs), key=len, reverse=True)
    if not groups or len(groups[0]) <= is_shared:
        return None
    for group in groups:
        shape = palette.shape(is_sure=group is groups[0])
        for unit in group:
            unit["checksum"] = group[0]["checksum"]
            unit["tables"] |= palette.fill(shape)
    result = _result(runs)
    return (palette, runs, result) if result else None


def _spoiled(spoil: Spoiler, palette: Palette, runs: list[Json]) -> tuple[str, list[Json]] | None:
    about = spoil(palette, runs := deepcopy(runs))
    return (about, runs) if about else None


def _two_of_a_group(palette: Palette, runs: list[Json]) -> list[Json]:
    groups = [group for group in groups_of(runs) if len(group) > 1]
    return palette.dice.few(palette.dice.choice(groups), 2, 2)


def _kind(palette: Palette, runs: list[Json]) -> str:
    dice, at = palette.dice, palette.dice.below(len(runs))
    if dice.one_in(2):
        runs[at]["phase"] = (runs[at]["phase"] + dice.between(1, 4)) % 5
        return f"File {at} has another phase."
    family = "cg" if palette.family == "whirl" else "whirl"
    runs.insert(at, document(palette.variant, family, [{}] * dice.below(2), runs[0]["phase"]))
    return f"File {at} is of the other family."


def _checksum(palette: Palette, runs: list[Json]) -> str:
    unit, _ = _two_of_a_group(palette, runs)
    bit = palette.dice.choice([0, 8, 16, 24, 31])
    unit["checksum"] = signed(unit["checksum"] % 2**32 ^ 1 << bit, 32)
    return f"The checksums of a group differ in bit {bit}."


def _sites(palette: Palette, runs: list[Json]) -> str | None:
    dice, table = palette.dice, palette.table
    tables = _two_of_a_group(palette, runs)[0]["tables"]
    items, extra = tables[table], palette.record(table)
    if items and table in _TWINS and dice.one_in(2):
        tables[_TWINS[table]].append(items.pop())
        return f"In one PU of a group, a {table} record is in the {_TWINS[table]} table instead."
    is_in_site = bool(table in SWITCHES and items and dice.one_in(2))
    if is_in_site:
        items, extra = dice.choice(items)["targets"], 0
    if len(items) > is_in_site and dice.one_in(2):
        items.pop()
    else:
        items.append(extra)
    what = f"targets at one {table} site" if is_in_site else f"{table} records"
    return f"The PUs of a group differ in their numbers of {what}."


def _overflow(palette: Palette, runs: list[Json]) -> str | None:
    """Two terms of one sum become large. In slots, they share a value but maybe not an index."""
    dice, units = palette.dice, _two_of_a_group(palette, runs)
    first, second = ([p for _, p in fields_of(u) if p[1] == palette.table] for u in units)
    if not first:
        return None
    path = other = dice.choice(first)
    if path[3] in ("values", "counters"):
        alike = [each for each in second if each[:4] + each[5:] == path[:4] + path[5:]]
        other = dice.choice(alike or [path])
    is_counter = palette.table in (*TOP_TABLES, "cache")
    if other not in second or path[-1] == "value" or (is_counter and path[3] == "values"):
        return None
    terms: list[Json] = [
        2 ** (palette.bits - 1),
        dice.choice([2**palette.bits - 1, 2 ** (palette.bits - 1)]),
    ]
    if is_counter:
        terms = [places.word(palette.table, path[3:], term) for term in terms]
    else:
        sign = dice.choice([1, -1])
        terms = terms if palette.bits == 32 else [sign * LARGEST, sign * 2.0**103]
        terms = [frequency(term, dice.choice(["exact", "guess"])) for term in terms]
    for unit, at, term in zip(units, (path, other), terms, strict=True):
        changes = {at: term}
        if at[3] in ("values", "counters"):
            changes[_value_beside(at)] = reduce(getitem, _value_beside(path), units[0])
        unit["tables"] = changed(unit, changes)["tables"]
    return None if _result(runs) else f"A sum at {'.'.join(map(str, path[1:]))} overflows."


def _value_beside(count: Path) -> Path:
    return (*count[:3], "values", count[4], *["value"] * (count[-1] == "freq"))


_SPOILERS: dict[RuleId, Spoiler] = {
    "O64-MERGE-KIND": _kind,
    "O64-MERGE-CHECKSUM": _checksum,
    "O64-MERGE-SITES": _sites,
    "O64-MERGE-RANGE": _overflow,
}
