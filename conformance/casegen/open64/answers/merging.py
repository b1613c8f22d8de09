"""What `merge` makes of runs of one program. A sum that does not fit raises OverflowError."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import count, takewhile

from casegen.open64.answers.frequencies import are_alike, total, value_of
from casegen.open64.documents import TOP_TABLES, top_record
from profspec.values.scalars import Json


def merged(runs: list[Json]) -> Json:
    runs = [deepcopy(run) for run in runs]
    groups = groups_of(runs)
    if runs[0]["family"] == "whirl":
        _readdress(runs, groups)
    is_sl = runs[0]["variant"].startswith("sl")
    return runs[0] | {"units": [_unit(group, is_sl) for group in groups]}


def _compared(address: str | None) -> int:
    number = int(address or "0", 0)
    return number % 2**32 if number >= 0xFFFF_FFFF_8000_0000 else number


def groups_of(runs: list[Json]) -> list[list[Json]]:
    groups = defaultdict(list)
    for run in runs:
        ranks = [(_compared(unit["address"]), at) for at, unit in enumerate(run["units"])]
        names = [str(unit["name"]) for unit in run["units"]]
        for unit, name, rank in zip(run["units"], names, ranks, strict=True):
            number = sum(n == name and r < rank for n, r in zip(names, ranks, strict=True))
            groups[name, number].append(unit)
    return list(groups.values())


def _filled(record: Json) -> Iterator[tuple[str, str]]:
    slots = zip(record["values"], record["counters"], strict=True)
    return takewhile(lambda slot: slot[1] != "0", slots)


def _readdress(runs: list[Json], groups: list[list[Json]]) -> None:
    """Give the PUs of each group one address, and point the indirect calls at it."""
    foreign, calls = set(), []
    for run in runs:
        callees = {_compared(unit["address"]): unit for unit in reversed(run["units"])}
        for record in (each for unit in run["units"] for each in unit["tables"]["icall"]):
            for slot, (text, _) in enumerate(_filled(record)):
                if (target := _compared(text)) and target in callees:
                    calls.append((record, slot, callees[target]))
                else:
                    foreign.add(target)
    wanted = [next((u["address"] for u in g if u["address"] != "0x0"), "0x0") for g in groups]
    wishes = [*map(_compared, wanted)]
    spares = (hex(number) for number in count(1) if number not in {*foreign, *wishes})
    for index, (group, wish) in enumerate(zip(groups, wishes, strict=True)):
        address = next(spares) if wish and wish in {*foreign, *wishes[:index]} else wanted[index]
        for unit in group:
            unit["address"] = address
    for record, slot, callee in calls:
        record["values"][slot] = callee["address"]


def _unit(group: list[Json], is_sl: bool) -> Json:
    unit = group[0] | {"tables": {}}
    if unit["instr_exec_count"] is not None:
        unit["instr_exec_count"] = _sum((each["instr_exec_count"] for each in group), 32)
    for table in group[0]["tables"]:
        sites = zip(*(each["tables"][table] for each in group), strict=True)
        unit["tables"][table] = [_record(table, records, is_sl) for records in sites]
    return unit


def _record(table: str, records: tuple[Json, ...], is_sl: bool) -> Json:
    fields = {key: [record[key] for record in records] for key in records[0]}
    if table in ("switch", "compgoto"):
        return {"targets": [total(each, is_sl) for each in zip(*fields["targets"], strict=True)]}
    if table == "call":
        entry, exit = total(fields["entry"], is_sl), total(fields["exit"], is_sl)
        return {"entry": entry, "exit": exit, "in_out_same": are_alike(entry, exit)}
    if table == "value":
        pairs = _pairs(fields["values"], is_sl)
        return {"exe_counter": total(fields["exe_counter"], is_sl), "values": pairs}
    if table not in (*TOP_TABLES, "cache"):
        return {key: total(terms, is_sl) for key, terms in fields.items()}
    bits = 32 if is_sl else 64
    added = [key for key in fields if key.startswith(("exec_", "zero_", "l1", "tlb"))]
    result: Json = {"id": max(fields["id"]), "flag": fields["flag"][0]}
    result |= {key: str(_sum(fields[key], bits)) for key in added}
    return result if table == "cache" else top_record(table, _slots(records, bits), **result)


def _pairs(lists: list[Json], is_sl: bool) -> Json:
    if len(lists) == 1:
        return lists[0]

    def rank(pair: Json) -> tuple[bool, float, int]:
        times = value_of(pair["freq"])
        return math.isnan(times), 0 if math.isnan(times) else -times, int(pair["value"])

    terms = defaultdict(list)
    for pair in (pair for pairs in lists for pair in pairs):
        terms[pair["value"]].append(pair["freq"])
    sums = ({"value": value, "freq": total(each, is_sl)} for value, each in terms.items())
    return sorted(sums, key=rank)[:10]


def _sum(counters: Iterable[int | str], bits: int) -> int:
    if (result := sum(map(int, counters))) >> bits:
        raise OverflowError
    return result


def _slots(records: tuple[Json, ...], bits: int) -> list[tuple[int, int]]:
    sums: Counter[int] = Counter()
    for value, times in (slot for record in records for slot in _filled(record)):
        sums[int(value, 0)] = _sum([sums[int(value, 0)], times], bits)
    return sorted(sums.items(), key=lambda slot: (-slot[1], slot[0]))[:10]
