"""Documents in which each integer and each frequency takes the values that get misread."""

import math

from casegen.open64.answers.frequencies import LARGEST, TYPES, frequency
from casegen.open64.documents import document, table_names
from casegen.open64.sweeps.places import (
    changed,
    frequency_tables,
    full_record,
    word,
    word_bits,
    words,
)
from profspec.values.scalars import Json

_UNSIGNED = [0, 2**15 + 5, 2**31 - 1, 2**31 + 5, 2**32 - 1]
_SIGNED = [0, 2**15 + 5, 2**31 - 1, -5, -(2**31)]
_NO_DOUBLE = 2**53 + 2**32 + 5
NAMES = ["é𝄞", {"hex": "66ff"}, {"hex": "66fe"}, "f\ufffd", "", "f", "F", "f ", "__proto__", "f1"]
"""They differ, but a careless comparison or conversion makes some of them alike."""


def integers(bits: int, is_signed: bool = False) -> list[int]:
    """Five values for a field of 32 bits, and ten for one of 64."""
    if bits == 32:
        return _SIGNED if is_signed else _UNSIGNED
    wide = [2**32, _NO_DOUBLE, 2**63 - 1]
    if is_signed:
        return [0, -5, 2**31 + 5, -(2**31) - 1, -(2**32), -_NO_DOUBLE, -(2**63), *wide]
    return [*_UNSIGNED, *wide, 2**63 + 5, 2**64 - 1]


def integer_edges(variant: str, family: str) -> Json:
    """From one PU to the next, each integer goes on to its next value."""
    bits = word_bits(variant)

    def value(turn: int, bits: int, is_signed: bool = False) -> int:
        values = integers(bits, is_signed)
        return values[turn % len(values)]

    def record(table: str, turn: int) -> Json:
        changes: Json = {
            path: word(table, path, value(turn + at, bits, table == "value"))
            for at, path in enumerate(words(table).values())
        }
        if table != "value":
            changes |= {("id",): value(turn, 32), ("flag",): value(turn + 1, 32, table != "cache")}
        return changed(full_record(table), changes)

    def unit(turn: int) -> Json:
        own: Json = {"size": value(turn + 1, 32, True), "address": hex(value(turn, bits))}
        own = own if family == "whirl" else {"instr_exec_count": value(turn + 1, 32)}
        sites = 3 if turn == 0 else 1
        tables = {
            name: [record(name, turn)] * sites
            for name in table_names(variant, family)
            if words(name)
        }
        return own | {"name": NAMES[turn], "checksum": value(turn, 32, True), "tables": tables}

    return document(variant, family, [*map(unit, range(10)), {}], phase=3)


def frequency_edges(variant: str, family: str) -> Json:
    values = [frequency(TYPES[type], type) for type in TYPES]
    if variant.startswith("sl"):
        values += [0, 2**24 + 1, 2**31 - 3, 2**32 - 4, 2**32 - 3, 2**32 - 1]
        values += [frequency(2**32 - 2, "guess"), frequency(2**32 - 4, "unknown")]
        values += [frequency(-3, "uninit"), frequency(2**31, "error")]
    else:
        values += [0.5, -4, 2.0**-149, 2**32, 2.0**64, LARGEST]
        values += [frequency(math.nan), frequency(math.inf), frequency(-math.inf, "guess")]
        values += [frequency(7, "unknown"), frequency(math.nan, "uninit"), frequency(0, "error")]
    return frequency_tables(variant, family, values)
