"""Complete documents for constructed cases, as plain JSON."""

from collections.abc import Iterator
from itertools import count

from profspec.values.scalars import Json

# The reference's own lists are not used here, so that a mistake in them cannot reach the answers.
_FIELDS = {
    "invoke": "invoke",
    "branch": "taken not_taken",
    "loop": "zero positive out back exit iterate",
    "short_circuit": "left right neither",
    "value_fp_bin": "exe_counter zopnd0 zopnd1 uopnd0 uopnd1",
    "edge": "edge",
}
_TOP_COUNTERS = "exec_counter clear_counter sample_counter stride_steps zero_std_counter"
_CACHE_COUNTERS = "exec_counter l1miss_counter l1hit_counter tlbmiss_counter tlbhit_counter"
_WHIRL_TABLES = "invoke branch switch compgoto loop short_circuit call icall"
TOP_TABLES = ("icall", "cg_value", "stride")
NO_STATE = {"address": "0x0", "clear_counter": "0", "sample_counter": "0", "stride_steps": "0"}
"""The fields of a top-values record that describe one run, as a merger leaves them."""


def table_names(variant: str, family: str) -> list[str]:
    if family == "cg":
        return ["edge", "cg_value", "stride", *(["cache"] if "loongson" in variant else [])]
    return _WHIRL_TABLES.split() + ([] if "nokey" in variant else ["value", "value_fp_bin"])


def document(variant: str, family: str, units: list[Json], phase: int = 0) -> Json:
    """Units need give only what is not zero or empty."""
    blank = {"name": "a.c/f", "checksum": 0, "size": 0, "address": "0x0", "instr_exec_count": None}
    if family == "cg":
        blank |= {"size": None, "address": None, "instr_exec_count": 0}
    no_tables: Json = {name: [] for name in table_names(variant, family)}
    return {
        "format": "open64",
        "variant": variant,
        "family": family,
        "phase": phase,
        "units": [blank | unit | {"tables": no_tables | unit.get("tables", {})} for unit in units],
    }


def one_unit(variant: str, family: str = "whirl", **tables: Json) -> Json:
    return document(variant, family, [{"tables": tables}])


def invoked(variant: str, *counts: Json) -> Json:
    """One PU, with an entry point for each frequency."""
    return one_unit(variant, invoke=[{"invoke": each} for each in counts])


def distinct(variant: str, family: str) -> Json:
    """Two PUs with every table, in which no two fields or table sizes are alike and none is 0."""
    numbers = count(101)
    names = table_names(variant, family)
    units = []
    for name, sizes in [("a.c/first", range(1, 11)), ("dir/b.c/second", [2, 1] * 5)]:
        unit = {"name": name, "checksum": next(numbers)}
        if family == "whirl":
            unit |= {"size": next(numbers), "address": hex(next(numbers))}
        else:
            unit |= {"instr_exec_count": next(numbers)}
        tables = {
            table: [record(table, numbers, site) for site in range(size)]
            for table, size in zip(names, sizes, strict=False)
        }
        units.append(unit | {"tables": tables})
    return document(variant, family, units, phase=2 if family == "whirl" else 4)


def extreme(variant: str, family: str) -> Json:
    """One record of each table that holds plain integers, each with its top and bottom bit set."""
    bits = 32 if variant.startswith("sl") else 64
    numbers = count(2**bits - 1, -2)
    signed = [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1, -1, -(2 ** (bits - 2)) - 1]
    tables = {}
    for table in table_names(variant, family):
        if table in ("icall", "cg_value", "stride", "cache"):
            flag = 2**32 - 2 if table == "cache" else -1
            tables[table] = [record(table, numbers, 0) | {"id": 2**32 - 1, "flag": flag}]
        elif table == "value":
            values = [{"value": str(value), "freq": 1} for value in signed]
            tables[table] = [{"exe_counter": 4, "values": values}]
    header = {"address": hex(next(numbers))} if family == "whirl" else {}
    return document(variant, family, [header | {"tables": tables}])


def record(table: str, numbers: Iterator[int], site: int) -> Json:
    """A record filled with the next numbers. Its shape, where that can vary, follows `site`."""
    match table:
        case "switch" | "compgoto":
            return {"targets": [next(numbers) for _ in range([3, 1, 2, 5][site % 4])]}
        case "call":
            return {"entry": next(numbers), "exit": next(numbers), "in_out_same": site % 2 == 0}
        case "value":
            size = [3, 10, 0, 1, 9][site % 5]
            values = [{"value": str(next(numbers)), "freq": next(numbers)} for _ in range(size)]
            return {"exe_counter": next(numbers), "values": values}
        case "icall" | "cg_value" | "stride":
            return {
                "id": next(numbers),
                "flag": next(numbers),
                "address": hex(next(numbers)),
                **{name: str(next(numbers)) for name in _TOP_COUNTERS.split()},
                "values": [(hex if table == "icall" else str)(next(numbers)) for _ in range(10)],
                "counters": [str(next(numbers)) for _ in range(10)],
            }
        case "cache":
            counters = {name: str(next(numbers)) for name in _CACHE_COUNTERS.split()}
            return {"id": next(numbers), "flag": next(numbers), **counters}
    return {name: next(numbers) for name in _FIELDS[table].split()}


def top_record(table: str, pairs: list[tuple[int, int]], **fields: Json) -> Json:
    """A top-values record with these values and counts."""
    values, counters = zip(*pairs, *[(0, 0)] * (10 - len(pairs)), strict=True)
    blank = NO_STATE | {"id": 0, "flag": 0, "exec_counter": "0", "zero_std_counter": "0"}
    shown = hex if table == "icall" else str
    return blank | fields | {"values": [*map(shown, values)], "counters": [*map(str, counters)]}
