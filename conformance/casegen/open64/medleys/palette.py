"""Drawing documents from a few values."""

import math
from collections.abc import Iterator
from copy import deepcopy
from itertools import count

from casegen.open64.answers.frequencies import LARGEST, TYPES, binary32, frequency
from casegen.open64.documents import TOP_TABLES, document, record, table_names
from casegen.open64.medleys.dice import Dice
from casegen.open64.sweeps import places
from casegen.open64.sweeps.places import FAMILIES, SWITCHES, VARIANTS, family_of, word_bits
from profspec.values.places import Path
from profspec.values.scalars import Json

Shape = dict[str, list[int]]
"""For each site of each table, how many targets it has if it is a switch."""
EVERY_TABLE = [
    (variant, table)
    for variant in VARIANTS
    for family in FAMILIES
    for table in table_names(variant, family)
]


def _raw(*digits: str) -> list[Json]:
    return [{"hex": each} for each in digits]


KINDRED_NAMES: list[list[Json]] = [
    ["f", "F", "ff", "f ", " f", "f\n", "\ufefff", ""],
    ["a.c/f", "b.c/f", "./a.c/f", "a.c//f", "a.c\\f", "a.c/", "/f", "f"],
    ["1", "0", "10", "01", "1.0", "-1", "", "null"],
    ["__proto__", "constructor", "toString", "length", "hex", "[object Object]", *_raw("ff")],
    ["66ff", "f\xff", "f\ufffd", "f?", '{"hex":"66ff"}', "f\\xff", *_raw("66ff", "66fe")],
    ["\xe9", "e\u0301", "\xc3\xa9", "\x7f", "\x80", "\u2028", *_raw("e9", "c3", "80", "01c3")],
    ["\U00010000", "\U0010ffff", "\uffff", "\ud7ff", *_raw("eda080", "eda080edb080", "f4908080")],
    ["/", "\x01", '"', "\\", "\\u0000", *_raw("c080", "c0af", "e080af", "f09080", "0aff")],
]
"""A careless comparison or conversion confuses those of one row."""
_EXTENDED = 0xFFFF_FFFF_0000_0000
_NARROW = [0, 1, 2, 3, 9, 10, 16, 2**8, 2**16 + 1, 2**31 - 1, 2**31, 2**31 + 1, 2**32 - 1]
_WIDE = [2**32, 2**32 + 1, 2**53, 2**53 + 1, 2**63, 2**63 + 1, 2**64 - 1]
_WIDE += [_EXTENDED + 1, _EXTENDED + 2**31 - 1, _EXTENDED + 2**31, _EXTENDED + 2**31 + 1]
_COUNTS = [0, 1, 2, 3, 9, 10, 9999, 10000, 2**24, 2**24 + 2, 2**31]
_SL_COUNTS = [2**24 + 1, 2**30 + 1, 2**31 - 1, 2**32 - 4, 2**32 - 3, 2**32 - 1]
_REALS = [-1, -2, -3, -(2**24), 0.5, binary32(0.1), binary32(0.00005), 2.0**-149, 2.0**70]
_REALS += [LARGEST, -LARGEST, math.inf, math.inf, -math.inf, math.nan, math.nan]


def words(bits: int) -> list[int]:
    return _NARROW + _WIDE * (bits == 64)


def signed(number: int, bits: int) -> int:
    return number - (number >> bits - 1 << bits)


class Palette:
    """The few values of one case, which is about one table but may have others."""

    def __init__(self, dice: Dice, variant: str, table: str) -> None:
        self.dice, self.variant, self.table, self.family = dice, variant, table, family_of(table)
        self.bits = word_bits(variant)
        self.tables = [table, *dice.few(table_names(variant, self.family), 0, 3)]
        self.names = dice.few(dice.choice(KINDRED_NAMES), 2, 4)
        self.numbers = dice.few(_NARROW, 2, 4)
        self.addresses = dice.few([0, 1, 2, *words(self.bits)], 2, 5)
        self.values = self.addresses + dice.few(words(self.bits), 0, 20)
        self.counters = [1, *dice.few(words(self.bits), 1, 3)]
        self.frequencies = [self._new_frequency() for _ in range(dice.between(2, 7))]

    def _new_frequency(self) -> Json:
        dice = self.dice
        type = dice.choice(["exact"] * 8 + ["guess", *TYPES])
        value = dice.choice(dice.choice([_COUNTS, _REALS if self.bits == 64 else _SL_COUNTS]))
        if TYPES[type] < 0:
            value = dice.choice([TYPES[type], value - 3 * (self.bits == 32), -dice.below(4)])
        return frequency(value, type)

    def document(self) -> Json:
        """One to five PUs, of which at least one has the palette's own table."""
        shapes = [self.shape(is_sure=at == 0) for at in range(self.dice.between(1, 5))]
        units = [self.header() | {"tables": self.fill(shape)} for shape in shapes]
        if self.dice.one_in(4):
            units.append(deepcopy(self.dice.choice(units)))
        return document(self.variant, self.family, self.dice.shuffled(units), self.dice.below(5))

    def header(self) -> Json:
        dice = self.dice
        unit = {"name": dice.choice(self.names), "checksum": self._number(is_signed=True)}
        if self.family == "cg":
            return unit | {"instr_exec_count": self._number(is_signed=False)}
        address = hex(dice.choice(self.addresses))
        return unit | {"size": self._number(is_signed=True), "address": address}

    def shape(self, is_sure: bool) -> Shape:
        def sites(table: str) -> int:
            most = 3 if table in (*TOP_TABLES, "value") else 5
            is_there = is_sure and table == self.table
            # A PU with strides has the base 0, so the sure one is kept clear of those it can spare.
            is_there |= self.dice.one_in(2) and not (is_sure and table == "stride")
            return self.dice.between(1, most) * is_there

        return {t: [self.dice.between(1, 4) for _ in range(sites(t))] for t in self.tables}

    def fill(self, shape: Shape) -> Json:
        return {table: [self.record(table, n) for n in sites] for table, sites in shape.items()}

    def record(self, table: str, targets: int = 1) -> Json:
        dice, result = self.dice, record(table, count(), 0)
        if table in SWITCHES:
            return {"targets": [dice.choice(self.frequencies) for _ in range(targets)]}
        used = dice.choice([0, 1, 2, 3, 5, 9, 10, 10])
        # A site that never ran is all zeros, which a careless program takes for no site at all.
        has_run = not dice.one_in(8)
        for key in result:
            if key == "in_out_same":
                result[key] = dice.one_in(2)
            elif key in ("id", "flag"):
                result[key] = self._number(key == "flag" and table != "cache") * has_run
            elif key in ("values", "counters"):
                result[key] = [*self._slots(table, key, used * has_run)]
            elif isinstance(result[key], str):
                result[key] = places.word(table, (key,), dice.choice([0, *self.counters]) * has_run)
            else:
                result[key] = dice.choice(self.frequencies) if has_run else 0
        return result

    def _slots(self, table: str, key: str, used: int) -> Iterator[Json]:
        """In a top-values record, slots after the first empty one need not be blank."""
        dice = self.dice
        is_blank = dice.one_in(2)
        for at in range(used if table == "value" else 10):
            value = dice.choice(self.values)
            if table == "value":
                yield {
                    "value": str(signed(value, self.bits)),
                    "freq": dice.choice(self.frequencies),
                }
            elif key == "values":
                yield places.word(table, (key,), 0 if at >= used and is_blank else value)
            else:
                yield (
                    "0"
                    if at == used or (at > used and is_blank)
                    else str(dice.choice(self.counters))
                )

    def _number(self, is_signed: bool) -> int:
        number = self.dice.choice(self.numbers)
        return signed(number, 32) if is_signed else number


def fields_of(unit: Json) -> Iterator[tuple[str, Path]]:
    """The path of each `frequency` in a PU's tables, and of each `word` of 64 bits (32 in SL)."""
    for table, records in unit["tables"].items():
        for site, each in enumerate(records):
            for kind, path in _fields(table, each):
                yield kind, ("tables", table, site, *path)


def _fields(table: str, record: Json) -> Iterator[tuple[str, Path]]:
    if table in SWITCHES:
        yield from (("frequency", ("targets", at)) for at in range(len(record["targets"])))
        return
    slots = range(len(record.get("values", ())))
    yield from (("frequency", path) for path in places.frequencies(table, slots).values())
    yield from (("word", path) for path in places.words(table, slots).values())
