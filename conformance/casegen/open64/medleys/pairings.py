"""Where an alphabet is small enough, all of it in one case: each name, and each pair of terms."""

import math
from contextlib import suppress
from itertools import product

from casegen.builder import Cases
from casegen.open64.answers.frequencies import LARGEST, TYPES, binary32, frequency, total
from casegen.open64.answers.merging import merged
from casegen.open64.documents import document, invoked, one_unit, table_names
from casegen.open64.files import merge_request
from casegen.open64.medleys.dice import Dice
from casegen.open64.medleys.packing import packed
from casegen.open64.medleys.palette import KINDRED_NAMES, Palette
from casegen.open64.sweeps.claims import answered, read
from casegen.open64.sweeps.places import FAMILIES, VARIANTS
from profspec.values.scalars import Json

_TRIMMED = "\t\n\r\x1f \"'./;@\\_\x85\xa0\ufeff"
"""What a program might strip from either end of a name."""
_REALS = [
    0,
    1,
    -1.5,
    -2,
    -3,
    binary32(0.0001),
    2**24,
    LARGEST,
    -LARGEST,
    math.inf,
    -math.inf,
    math.nan,
]
_SL_COUNTS = [0, 1, 2, 3, 2**24 + 1, 2**31 - 1, 2**31, 2**32 - 3, 2**32 - 1]


def add(cases: Cases) -> None:
    def ask_reader(rule: str, words: str, about: str, meaning: Json) -> None:
        read(cases, rule, words, about, packed(Dice(words), meaning), meaning)

    def ask_merger(rule: str, words: str, about: str, runs: list[Json]) -> None:
        given = merge_request(packed(Dice(f"{words} {at}"), run) for at, run in enumerate(runs))
        answered(cases, "merge", rule, words, about, input=given, expected=merged(runs))

    about = "Names that a careless program trims, converts or takes for one another."
    ask_reader("O64-NAME-BYTES", "medley every-name", about, _every_name())
    ask_merger("O64-MERGE-UNITS", "medley every-name", about, [_every_name()])
    for variant in VARIANTS:
        rule = "O64-FREQ-SL" if variant.startswith("sl") else "O64-FREQ"
        meaning = invoked(variant, *_frequencies(variant, *TYPES))
        ask_reader(rule, f"medley {variant} types", "Each type with each kind of value.", meaning)
    for variant in ("key-be", "sl"):
        terms = _frequencies(variant, "exact", "unknown") + _frequencies(variant, "guess")[::3]
        runs = [invoked(variant, *column) for column in zip(*_addable(variant, terms), strict=True)]
        about = "Each kind of frequency is added to each, unless the sum overflows."
        ask_merger("O64-MERGE-SUM", f"medley {variant} pairs", about, runs)
        terms = [*_frequencies(variant, "exact"), *({"type": t} for t in ("unknown", "error"))]
        calls = [
            {"entry": a, "exit": b, "in_out_same": a != b} for a, b in product(terms, repeat=2)
        ]
        about = "Each kind of entry with each kind of exit."
        ask_merger(
            "O64-MERGE-CALL", f"medley {variant} pairs", about, [one_unit(variant, call=calls)]
        )
    for family in FAMILIES:
        about = "Seven files, whose sums round otherwise in any other order or grouping."
        ask_merger("O64-MERGE-SUM", f"medley {family} order", about, _rounding_runs(family))


def _every_name() -> Json:
    names = [name for row in KINDRED_NAMES for name in row] + [f"{c}f{c}" for c in _TRIMMED]
    return document("nokey", "cg", [{"name": n, "checksum": at} for at, n in enumerate(names)])


def _frequencies(variant: str, *types: str) -> list[Json]:
    if variant.startswith("sl"):
        return [frequency(n - 3 * (TYPES[t] < 0), t) for t, n in product(types, _SL_COUNTS)]
    return [frequency(value, type) for type, value in product(types, _REALS)]


def _addable(variant: str, terms: list[Json]) -> list[tuple[Json, ...]]:
    pairs = []
    for pair in product(terms, repeat=2):
        with suppress(OverflowError):
            total(pair, variant.startswith("sl"))
            pairs.append(pair)
    return pairs


def _rounding_runs(family: str) -> list[Json]:
    """One PU is in all seven files, and the other in four."""
    tables = [t for t in table_names("key", family) if t not in ("icall", "cg_value", "stride")]
    palette = Palette(Dice(family), "key", tables[0])
    palette.frequencies, palette.values = [1, 1, 1, 3, 2**24], [1, 2, 3, 4]
    shape = {table: [2] * (12 if table in ("invoke", "edge") else 3) for table in tables}
    units = [{"name": name} for name in "fg"]
    return [
        document(
            "key", family, [u | {"tables": palette.fill(shape)} for u in units[: 1 + (run < 4)]]
        )
        for run in range(7)
    ]
