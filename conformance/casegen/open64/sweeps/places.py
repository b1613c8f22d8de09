"""The tables, variants and fields that a sweep goes through."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import reduce
from itertools import count
from operator import getitem

from casegen.open64.documents import TOP_TABLES, document, record, table_names
from profspec.open64 import Family
from profspec.values.places import Path
from profspec.values.scalars import Json

FAMILIES: tuple[Family, Family] = ("whirl", "cg")
LAYOUTS = ("key", "nokey", "sl", "loongson")
VARIANTS = (*LAYOUTS, *(f"{layout}-be" for layout in LAYOUTS))
OTHER_VARIANTS = tuple(each for each in VARIANTS if each not in ("key", "sl"))
"""These share the limits and the arithmetic of `key` or `sl`, which get the full sweeps."""
BOTH_FAMILIES = [("key", "whirl"), ("sl-be", "cg")]
EVERY_LAYOUT = [*BOTH_FAMILIES, ("nokey", "cg"), ("loongson-be", "whirl")]
EVERY_VARIANT = [
    *EVERY_LAYOUT,
    ("key-be", "cg"),
    ("sl", "whirl"),
    ("nokey-be", "whirl"),
    ("loongson", "cg"),
]
"""Each layout has one family in one byte order, and the other in the other."""
TABLES = (*table_names("loongson", "whirl"), *table_names("loongson", "cg"))
SWITCHES = ("switch", "compgoto")
POSITIONS = ("first", "middle", "last")
SOME_SLOTS = (0, 4, 9)


def family_of(table: str) -> str:
    return "cg" if table in table_names("loongson", "cg") else "whirl"


def variants_of(table: str) -> list[str]:
    """Variants with the table: one of 64 bits, then SL if it has it, and last a big-endian one."""
    if table == "cache":
        return ["loongson", "loongson-be"]
    return ["key", "sl", "key-be" if table.startswith("value") else "nokey-be"]


def full_record(table: str, numbers: Iterator[int] | None = None) -> Json:
    """A record in which all fields differ. A switch has three targets, and every slot is used."""
    return record(table, numbers or count(1), site=int(table == "value"))


def three_by_three(variant: str, table: str) -> Json:
    """Three PUs, each with three records of this table and no other."""
    numbers = count(1)
    tables = [{table: [full_record(table, numbers) for _ in POSITIONS]} for _ in POSITIONS]
    units = [{"name": name, "tables": each} for name, each in zip(POSITIONS, tables, strict=True)]
    return document(variant, family_of(table), units)


def frequencies(table: str, slots: Sequence[int] = range(10)) -> dict[str, Path]:
    """The frequencies of a full record, by name."""
    if table in SWITCHES:
        return {f"targets-{at}": ("targets", at) for at in range(3)}
    if table == "value":
        in_slots: dict[str, Path] = {f"freqs-{at}": ("values", at, "freq") for at in slots}
        return {"exe_counter": ("exe_counter",), **in_slots}
    keys = [] if table in (*TOP_TABLES, "cache") else full_record(table)
    return {key: (key,) for key in keys if key != "in_out_same"}


def words(table: str, slots: Sequence[int] = range(10)) -> dict[str, Path]:
    """The integers of a full record that have 64 bits, or 32 in SL."""
    if table == "value":
        return {f"values-{at}": ("values", at, "value") for at in slots}
    found: dict[str, Path] = {}
    for key, value in full_record(table).items() if table in (*TOP_TABLES, "cache") else ():
        if isinstance(value, list):
            found |= {f"{key}-{at}": (key, at) for at in slots}
        elif isinstance(value, str):
            found[key] = (key,)
    return found


def word_bits(variant: str) -> int:
    return 32 if variant.startswith("sl") else 64


def word(table: str, path: Path, number: int) -> str:
    """A word as documents write it."""
    return (
        hex(number)
        if path[0] == "address" or (table, path[0]) == ("icall", "values")
        else str(number)
    )


def changed(whole: Json, changes: dict[Path, Json]) -> Json:
    copy = deepcopy(whole)
    for (*steps, last), value in changes.items():
        reduce(getitem, steps, copy)[last] = value
    return copy


def in_every_frequency(table: str, values: Sequence[Json]) -> list[Json]:
    """Records among which each frequency takes each of the values, and unlike its neighbours."""
    paths = list(frequencies(table).values())
    return [
        changed(
            full_record(table), {p: values[(at + n) % len(values)] for n, p in enumerate(paths)}
        )
        for at in range(len(values) if paths else 0)
    ]


def frequency_tables(variant: str, family: str, values: Sequence[Json]) -> Json:
    """One PU, in which each frequency of each table takes each of the values."""
    tables = {table: in_every_frequency(table, values) for table in table_names(variant, family)}
    return document(variant, family, [{"tables": tables}])
