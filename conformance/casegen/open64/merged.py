"""Cases for merging: what the real compiler made of real runs, and sums worked out here."""

import json
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, count

from casegen.builder import Cases
from casegen.open64.documents import NO_STATE, document, invoked, one_unit, record, top_record
from casegen.open64.files import built, merge_request
from casegen.open64.upstream import ANSWERS, captures
from casegen.open64.upstream import record as upstream_record
from profspec.values.scalars import Json

_RULES = {
    "call": "O64-MERGE-CALL",
    "value": "O64-MERGE-VALUE",
    "value_fp_bin": "O64-MERGE-FP-BIN",
    "icall": "O64-MERGE-TOP",
}
Merges = Iterator[tuple[str, str, str, list[Json], Json]]
"""Each with a name, a rule, a description, the runs and their sum."""
_UNKNOWN = {"type": "unknown"}
_NAN, _INFINITY = ({"type": "exact", "value": text} for text in ("NaN", "Infinity"))


def add(cases: Cases) -> None:
    for path in sorted(ANSWERS.glob("*.merged.json")):
        name = path.name.removeprefix("merge-").removesuffix(".merged.json")
        _captured(cases, name, json.loads(path.read_bytes()))
    merges = chain(_sums(), _units(), _addresses(), _values(), _top_values())
    for name, rule, about, runs, expected in merges:
        given = merge_request(map(built, runs))
        cases.add("merge", f"valid/{name}", about, rule, input=given, expected=expected)
    for name, rule, about, parent_name, runs in _refusals():
        parent, given = cases[f"merge/valid/{parent_name}"], merge_request(map(built, runs))
        variant = runs[0]["variant"]
        cases.damaged(parent, f"invalid/{name}", about, rule, variant=variant, input=given)


def _captured(cases: Cases, name: str, answer: Json) -> None:
    inputs = [captures()[file.removesuffix(".fb")] for file in answer["inputs"]]
    runs = [capture.document() for capture in inputs]
    upstream = _as_document(answer, runs)
    expected = _corrected(upstream, runs)
    shown = [r for table, r in _RULES.items() if any(u["tables"][table] for u in expected["units"])]
    rules = ["O64-MERGE-SUM", "O64-MERGE-UNITS", *shown, "O64-MERGE-COUNTERS"]
    about = f"The compiler's merge of {', '.join(answer['inputs'])}."
    fields = {"origin": "captured", "input": merge_request(capture.data for capture in inputs)}
    if expected != upstream:
        fields |= {"origin": "corrected", "upstream": upstream}
    cases.add("merge", f"captured/{name}", about, rules, expected=expected, **fields)


def _as_document(answer: Json, runs: list[Json]) -> Json:
    """The compiler's records, under the PU headers that upstream's reader gave."""
    firsts: Json = {}
    for unit in (unit for run in runs for unit in run["units"]):
        firsts.setdefault(unit["name"], unit)
    merged = {pu["name"]: pu for pu in answer["pus"]}

    def table(name: str, records: Json) -> Json:
        blank = NO_STATE | {"zero_std_counter": "0"} if name == "icall" else {}
        return [blank | upstream_record(name, fields) for fields in records]

    units = [
        unit | {"tables": {name: table(name, merged[key].get(name, [])) for name in unit["tables"]}}
        for key, unit in firsts.items()
    ]
    return runs[0] | {"units": units}


def _corrected(upstream: Json, runs: list[Json]) -> Json:
    """Give each call target its own count back, and sum the table that the compiler drops."""
    result = deepcopy(upstream)
    for unit in result["units"]:
        sources = [u["tables"] for run in runs for u in run["units"] if u["name"] == unit["name"]]
        unit["tables"]["value_fp_bin"] = [
            {key: sum(site[key] for site in sites) for key in sites[0]}
            for sites in zip(*(tables["value_fp_bin"] for tables in sources), strict=True)
        ]
        for index, site in enumerate(unit["tables"]["icall"]):
            calls: Counter[str] = Counter()
            for run in (tables["icall"][index] for tables in sources):
                for target, times in zip(run["values"], run["counters"], strict=True):
                    calls[target] += int(times)
            site["values"].sort(key=lambda target, calls=calls: (-calls[target], int(target, 16)))
    return result


def _runs_of_one_value(variant: str, *frequencies: Json) -> list[Json]:
    """For each frequency, a run that saw the value 7 so often."""
    sites = ({"exe_counter": 0, "values": [{"value": "7", "freq": each}]} for each in frequencies)
    return [one_unit(variant, value=[site]) for site in sites]


def _sums() -> Merges:
    rule, big = "O64-MERGE-SUM", 2**24
    runs = [invoked("key", big, 1), invoked("key", 1, 1), invoked("key", 1, big)]
    yield "rounds-each-sum", rule, "Each addition rounds.", runs, invoked("key", big, big + 2)
    guess, unknown, error = {"type": "guess", "value": 2}, {"type": "unknown"}, {"type": "error"}
    for variant in ("key-be", "sl"):
        first, second = (1, unknown, error, guess), (guess, 5, unknown, unknown)
        runs = [invoked(variant, *first), invoked(variant, *second)]
        result = invoked(variant, guess | {"value": 3}, unknown, error, unknown)
        yield f"types-{variant}", rule, "A sum has the lower type.", runs, result
    about = "Even one file's frequency is added to an exact 0."
    yield "one-term", rule, about, [invoked("key", unknown | {"value": 9})], invoked("key", unknown)
    runs = [invoked("sl", big, 2**32 - 2), invoked("sl", 1, 1)]
    yield "sl-exact", rule, "SL sums are exact.", runs, invoked("sl", big + 1, 2**32 - 1)
    switches = [{"targets": [1, 2]}, {"targets": [3]}]
    runs = [one_unit("nokey", switch=switches, compgoto=switches[::-1])] * 2
    doubled = [{"targets": [2, 4]}, {"targets": [6]}]
    result = one_unit("nokey", switch=doubled, compgoto=doubled[::-1])
    yield "switches", rule, "Switches are added target by target.", runs, result

    def recomputed(calls: list[tuple[Json, Json, bool]]) -> tuple[list[Json], Json]:
        """One run with each flag wrong, and the result with each flag right."""
        right = [{"entry": a, "exit": b, "in_out_same": same} for a, b, same in calls]
        wrong = [call | {"in_out_same": not call["in_out_same"]} for call in right]
        return [one_unit("key", call=wrong)], one_unit("key", call=right)

    pairs: list[tuple[Json, Json, bool]] = [
        (100000, 99991, True),
        (100000, 99989, False),
        (99991, 100000, True),
        (0, 0.00009765625, True),
        (0, 1, False),
        ({"type": "guess", "value": 1}, {"type": "guess", "value": 2}, False),
        ({"type": "unknown"}, 0, True),
    ]
    about = "The flag is recomputed, with a tolerance."
    yield "call-tolerance", "O64-MERGE-CALL", about, *recomputed(pairs)
    about = "In binary32, 2^24 times (1 - 0.0001) is 16775538, which is just not the same as 2^24."
    pairs = [(2**24, 16775538, False), (2**24, 16775539, True)]
    yield "call-tolerance-edge", "O64-MERGE-CALL", about, *recomputed(pairs)

    pairs = [(_NAN, 5, True), (5, _NAN, True), (_NAN, _NAN, True), (_UNKNOWN, _NAN, True)]
    pairs += [(_INFINITY, _INFINITY, True), (_INFINITY, 2.0**127, False), (_UNKNOWN, 5, False)]
    about = "NaN is neither above nor below any sum, so it counts as the same."
    yield "call-not-finite", "O64-MERGE-CALL", about, *recomputed(pairs)


def _units() -> Merges:
    def units(*rows: tuple[str, int, int, int]) -> Json:
        """Each PU is a name, a size, an address and how often it was entered."""
        headers = [{"name": name, "size": size, "address": hex(at)} for name, size, at, _ in rows]
        tables = [{"tables": {"invoke": [{"invoke": entries}]}} for *_, entries in rows]
        return document("key", "whirl", [a | b for a, b in zip(headers, tables, strict=True)])

    def cg(hits: int, edge: int) -> Json:
        unit = {"instr_exec_count": hits, "tables": {"edge": [{"edge": edge}]}}
        return document("key", "cg", [unit])

    rule, about = "O64-MERGE-UNITS", "PUs that some runs lack, equal names and a moved function."
    a, c, third_b = ("a", 2, 32, 2), ("c", 4, 64, 8), ("b", 7, 96, 64)
    first = units(("b", 1, 16, 1), a, ("b", 3, 48, 4))
    last = units(c, ("b", 5, 16, 16), ("b", 6, 80, 32), third_b)
    result = units(("b", 1, 16, 17), a, ("b", 3, 48, 36), c, third_b)
    yield "units", rule, about, [first, units(), last], result

    about = "The totals of value hits are added, up to 2^32-1, and so are edges."
    yield "units-cg", rule, about, [cg(2**32 - 4, 1), cg(3, 2)], cg(2**32 - 1, 3)

    runs = [units(("f", 1, 16, 1), ("f", 2, 32, 2)), units(("f", 2, 4128, 4), ("f", 1, 4112, 8))]
    about = "PUs of one name are paired by the order of their addresses, not of their headers."
    yield "units-namesakes", rule, about, runs, units(("f", 1, 16, 9), ("f", 2, 32, 6))


def _addresses() -> Merges:
    def run(calls: dict[int, int], **addresses: int) -> Json:
        """The first function makes the calls, each given as a target and a count."""
        units: Json = [{"name": name, "address": hex(at)} for name, at in addresses.items()]
        units[0]["tables"] = {"icall": [top_record("icall", list(calls.items()))]}
        return document("key", "whirl", units)

    rule, bases = "O64-MERGE-ADDRESS", (0x5634_0000_0000, 0x5555_5555_4000, 0x55D0_C0A1_2000)
    runs = [run({at + 64: 5, at + 128: 1}, main=at, f=at + 64, g=at + 128) for at in bases]
    at = bases[0]
    result = run({at + 64: 15, at + 128: 3}, main=at, f=at + 64, g=at + 128)
    yield "address-moved", rule, "Three runs of a position-independent program.", runs, result

    runs = [run({32: 1, 48: 2, 1: 4}, main=16, f=32), run({32: 8, 48: 16}, main=64, g=32, h=48)]
    result = run({3: 16, 2: 8, 1: 4, 48: 2, 32: 1}, main=16, f=32, g=2, h=3)
    about = "A new function lies where another run has a function, or a target that is no PU."
    yield "address-taken", rule, about, runs, result

    high, first, second = 0xFFFF_FFFF_0000_0000, 0xF700_0000, 0xF7A0_0000
    runs = [run({at: 5}, main=16, f=high + at) for at in (first, second)]
    result = run({high + first: 10}, main=16, f=high + first)
    about = "A 32-bit target names a PU whose address is sign-extended."
    yield "address-sign-extended", rule, about, runs, result

    runs = [run({0: 1}, main=16, f=0, g=0), run({32: 2}, main=16, f=32, g=0)]
    result = run({32: 2, 0: 1}, main=16, f=32, g=0)
    yield "address-zero", rule, "An address of 0 is no address.", runs, result


def _values() -> Merges:
    def site(total: int, *pairs: tuple[int, Json]) -> Json:
        return {"exe_counter": total, "values": [{"value": str(v), "freq": n} for v, n in pairs]}

    def value(total: int, *pairs: tuple[int, Json]) -> Json:
        return one_unit("key", value=[site(total, *pairs)])

    rule, alone = "O64-MERGE-VALUE", value(9, (5, 1), (3, 4), (1, 4))
    yield "value-alone", rule, "One file's pairs stay as they are.", [alone], alone
    runs = [value(30, *((v, 3) for v in range(10))), value(2, (-1, 2)), value(3, (-1, 2), (9, 1))]
    result = value(35, (-1, 4), (9, 4), *((v, 3) for v in range(8)))
    about = "A value that is not among the first 10 of two runs, but is of three."
    yield "value-pooled", rule, about, runs, result
    for variant, total in (("key", 2**24), ("sl", 2**24 + 2)):
        *runs, result = (
            one_unit(variant, value=[site(0, (v, n)) for v in range(20)])
            for n in (2**24, 1, 1, total)
        )
        yield f"value-sums-{variant}", rule, "A value's counts add like any others.", runs, result
    runs = [value(0, *((v, v) for v in range(first, first + 10))) for first in (1, 2)]
    result = value(0, *((v, v * (1 + (v < 11))) for v in (10, 9, 8, 7, 6, 11, 5, 4, 3, 2)))
    yield "value-full", rule, "Two full records, the largest value in only one.", runs, result
    guess = {"type": "guess", "value": 1}
    runs = [value(0, (7, 1), (2, 9)), value(0, (7, guess), (2, {"type": "unknown"}))]
    result = value(0, (7, guess | {"value": 2}), (2, {"type": "unknown"}))
    yield "value-types", rule, "The pairs' frequencies add by type.", runs, result
    runs = [value(0, (3, _NAN), (4, -2), (2, _INFINITY)), value(0, (1, _NAN), (6, _UNKNOWN))]
    result = value(0, (2, _INFINITY), (6, _UNKNOWN), (4, -2), (1, _NAN), (3, _NAN))
    yield "value-nan", rule, "NaN sorts last, and unknown sorts as -1.", runs, result

    about = "Two huge counts do not overflow a sum that is already unknown or infinite."
    for name, variant, first, huge in [
        ("unknown", "key", _UNKNOWN, 2.0**127),
        ("unknown-sl", "sl", _UNKNOWN, 2**31),
        ("infinity", "key", _INFINITY, 2.0**127),
    ]:
        *runs, result = _runs_of_one_value(variant, first, huge, huge, first)
        yield f"value-huge-after-{name}", "O64-MERGE-RANGE", about, runs, result


def _top_values() -> Merges:
    def top(pairs: list[tuple[int, int]], table: str = "icall", variant: str = "key") -> Json:
        family = "whirl" if table == "icall" else "cg"
        return one_unit(variant, family, **{table: [top_record(table, pairs)]})

    rule = "O64-MERGE-TOP"
    about = "Eleven values, a count of 34 bits, and a slot behind an empty one."
    slots = [[(2**63 + v, 3) for v in range(10)], [(1, 2**33), (2**63 + 9, 1), (7, 0), (8, 99)]]
    pooled = [(1, 2**33), (2**63 + 9, 4), *((2**63 + v, 3) for v in range(8))]
    for table, variant in (("icall", "key"), ("cg_value", "nokey-be"), ("stride", "loongson")):
        *runs, result = (top(pairs, table, variant) for pairs in (*slots, pooled))
        yield f"top-{table.replace('_', '-')}", rule, about, runs, result
    about = "Even one file's slots are sorted."
    yield "top-alone", rule, about, [top([(1, 1), (2, 5)])], top([(2, 5), (1, 1)])
    about = "Equal counts come by rising value, not in the order in which they were met."
    yield "top-ties", rule, about, [top([(9, 2), (4, 2)])], top([(4, 2), (9, 2)])

    sites = (
        top_record("icall", [(1, n)], exec_counter=str(n)) for n in (2**63, 2**63 - 1, 2**64 - 1)
    )
    *runs, result = (one_unit("key", icall=[site]) for site in sites)
    yield "top-largest", "O64-MERGE-RANGE", "Sums of 2^64-1 still fit.", runs, result

    stride = record("stride", count(1), 0) | {"values": ["0"] * 10, "counters": ["0"] * 10}
    cache = record("cache", count(1), 0)
    changes = {"id": 0}, {"flag": 9}, {"id": 0}
    runs = [one_unit("loongson", "cg", stride=[stride | each], cache=[cache]) for each in changes]
    tripled = {key: str(3 * int(value)) for key, value in cache.items() if key.endswith("counter")}
    summed = top_record("stride", [], id=1, flag=2, exec_counter="12", zero_std_counter="24")
    result = one_unit("loongson", "cg", stride=[summed], cache=[cache | tripled])
    about = "Counters are added, and running state is dropped."
    yield "counters", "O64-MERGE-COUNTERS", about, runs, result


def _refusals() -> Iterator[tuple[str, str, str, str, list[Json]]]:
    """Each with a name, a rule, a description, the valid case that it is like, and the runs."""
    run, rule = invoked("key", 1), "O64-MERGE-KIND"
    yield "phase", rule, "The second file has another phase.", "units", [run, run | {"phase": 1}]
    about = "The second file is of the CG family."
    yield "family", rule, about, "units", [run, document("key", "cg", [])]
    other = document("key", "whirl", [run["units"][0] | {"checksum": 1}])
    yield "checksum", "O64-MERGE-CHECKSUM", "A PU's checksum differs.", "units", [run, other]
    rule = "O64-MERGE-SITES"
    yield "table-length", rule, "A table is longer.", "units", [run, invoked("key", 1, 1)]
    switches = [{"targets": [1, 2]}, {"targets": [3]}]
    for table in ("switch", "compgoto"):
        runs = [one_unit("nokey", "whirl", **{table: each}) for each in (switches, switches[::-1])]
        about = f"Two {table} sites swap lengths, so their total is the same."
        yield f"{table}-length", rule, about, "switches", runs
    rule = "O64-MERGE-RANGE"
    runs = [invoked("sl", 2**32 - 1), invoked("sl", 1)]
    yield "sl-overflow", rule, "An SL sum is 2^32.", "sl-exact", runs
    runs = [document("key", "cg", [{"instr_exec_count": hits}]) for hits in (2**32 - 1, 1)]
    yield "exec-count-overflow", rule, "The total of value hits is 2^32.", "units-cg", runs
    about = "Two finite counts add up to a binary32 infinity."
    yield "frequency-overflow", rule, about, "rounds-each-sum", [invoked("key", 2.0**127)] * 2
    site = {"exe_counter": 0, "values": [{"value": "7", "freq": 2.0**127}]}
    about = "The counts of one value add up to a binary32 infinity."
    yield "value-overflow", rule, about, "value-sums-key", [one_unit("key", value=[site])] * 2
    about = "The counts of one value overflow before a term that is unknown or infinite."
    for name, variant, huge, last in [
        ("unknown-sl", "sl", 2**31, _UNKNOWN),
        ("infinity", "key", 2.0**127, _INFINITY),
    ]:
        runs = _runs_of_one_value(variant, huge, huge, last)
        yield f"value-overflow-before-{name}", rule, about, f"value-huge-after-{name}", runs
    hits, slot = top_record("icall", [], exec_counter=str(2**63)), top_record("icall", [(1, 2**63)])
    for name, top in (("hits", hits), ("slot", slot)):
        about = f"The sum of a site's {name} counter is 2^64."
        yield f"{name}-overflow", rule, about, "top-icall", [one_unit("key", icall=[top])] * 2
