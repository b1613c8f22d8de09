"""Three files that cannot be merged, with the odd one first, in the middle and last."""

import json
import math
from collections.abc import Iterator
from itertools import product

from casegen.builder import Cases
from casegen.open64.answers.frequencies import LARGEST, frequency
from casegen.open64.documents import TOP_TABLES, document, one_unit, top_record
from casegen.open64.files import built, merge_request
from casegen.open64.sweeps import places
from casegen.open64.sweeps.claims import refused, valid
from casegen.open64.sweeps.places import (
    FAMILIES,
    OTHER_VARIANTS,
    POSITIONS,
    SWITCHES,
    TABLES,
    family_of,
    variants_of,
)
from profspec.values.scalars import Json

Refusals = Iterator[tuple[str, str, str, list[Json]]]
"""Each with a rule, the words of its point, a description and the runs."""
_OVERFLOWS: dict[str, dict[str, tuple[Json, ...]]] = {
    "key": {
        "at-last": (2.0**127, 2.0**126, 2.0**126),
        "before-unknown": (LARGEST, 2.0**103, {"type": "unknown"}),
        "negative-guess": (frequency(-LARGEST, "guess"), -LARGEST, LARGEST),
    },
    "sl": {
        "at-last": (2**32 - 2, 1, 1),
        "before-unknown": (frequency(2**31, "guess"), 2**31, {"type": "unknown"}),
    },
}
_HIDDEN: dict[str, list[Json]] = {
    "before-nan": [2.0**127, 2.0**127, frequency(math.nan)],
    "before-infinity": [2.0**127, 2.0**127, frequency(math.inf)],
    "sixth-file": [0, 0, 0, 0, 2.0**127, 2.0**127],
}


def add(cases: Cases) -> None:
    overflows = [*_sums(), *_counters(), *_hidden(), *_dropped(), *_other_variants()]
    for rule, words, about, runs in [
        *_kinds(),
        *_checksums(),
        *_sites(),
        *_among_five(),
        *overflows,
    ]:
        parent = valid(
            cases, "merge", "O64-MERGE-UNITS", f"{runs[0]['variant']} {runs[0]['family']}"
        )
        parts = [table for table in TABLES if table in words.split()]
        given = merge_request(map(built, runs))
        refused(cases, parent, rule, words, about, input=given, parts=parts)


def _with_odd(position: str, odd: Json, usual: Json) -> list[Json]:
    return [odd if each == position else usual for each in POSITIONS]


def _kinds() -> Refusals:
    """The odd file shares no PU with the others, so nothing else can be held against it."""
    contents: Json = {"own-units": [{"name": "g"}], "no-units": []}
    for family, position, (clause, units) in product(FAMILIES, POSITIONS, contents.items()):
        usual = document("key", family, [{}], 2)
        for key, odd in {
            "phase": document("key", family, units, 0 if units else 3),
            "family": document("key", "cg" if family == "whirl" else "whirl", units, 2),
        }.items():
            about, runs = f"The {position} file has another {key}.", _with_odd(position, odd, usual)
            yield "O64-MERGE-KIND", f"{family} {key} {position} {clause}", about, runs


def _checksums() -> Refusals:
    """The PUs are `f`, `g` and `g` again."""

    def run(family: str, *checksums: int) -> Json:
        units = [{"name": n, "checksum": c} for n, c in zip("fgg", checksums, strict=False)]
        return document("key", family, units)

    rule = "O64-MERGE-CHECKSUM"
    odd = {"zero": (0, 5, 5), "high-bits": (5, 5 + 2**16, 5), "negated": (5, 5, -5)}
    for family in FAMILIES:
        for position, (clause, checksums) in product(POSITIONS, odd.items()):
            about = f"The {position} file has the checksums {checksums}, and the others only 5."
            runs = _with_odd(position, run(family, *checksums), run(family, 5, 5, 5))
            yield rule, f"{family} {position} {clause}", about, runs
        for at, position in enumerate(POSITIONS):
            runs = [run(family, 5, 5), run(family, 5, 6)]
            runs.insert(at, run(family, 5))
            about = f"A PU's checksums differ, and the {position} file lacks that PU."
            yield rule, f"{family} {position} absent", about, runs


def _sites() -> Refusals:
    def run(table: str, records: list[Json]) -> Json:
        """The other PU is alike in all files, and comes before or after this one."""
        units: Json = [{"name": "g"}, {"tables": {table: records}}]
        return document(variants_of(table)[0], family_of(table), units[:: (-1) ** len(table)])

    rule = "O64-MERGE-SITES"
    for table, position in product(TABLES, POSITIONS):
        one = [places.full_record(table)]
        for clause, odd, usual in [("longer", 2, 1), ("empty", 0, 1)]:
            about = f"The {position} file has {odd} {table} records, and the others {usual}."
            runs = _with_odd(position, run(table, one * odd), run(table, one * usual))
            yield rule, f"{table} {position} {clause}", about, runs
    for table, (at, position) in product(SWITCHES, enumerate(POSITIONS)):
        sites = [{"targets": [1, 2]}] * 3
        for clause, targets, site in [("more", [1, 2, 0], at), ("fewer", [1], (at + 1) % 3)]:
            other = [*sites[:site], {"targets": targets}, *sites[site + 1 :]]
            about = f"In the {position} file, {table} site {site} has {clause} targets."
            runs = _with_odd(position, run(table, other), run(table, sites))
            yield rule, f"{table} {position} {clause}-targets", about, runs
    for table in SWITCHES:
        shapes = [[{"targets": [1] * size} for size in sizes] for sizes in ((2, 2, 3), (2, 3, 2))]
        about = f"Two {table} sites differ in their numbers of targets, but the total is the same."
        yield rule, f"{table} moved-target", about, [run(table, each) for each in shapes]
    for table, (at, position) in product(("switch", "edge"), enumerate(POSITIONS)):
        one = [places.full_record(table)]
        other = [{"targets": [1]}] if table == "switch" else one * 2
        runs = [run(table, one), run(table, other)]
        runs.insert(at, document("key", family_of(table), [{"name": "g"}]))
        about = f"A PU's {table} tables differ, and the {position} file lacks that PU."
        yield rule, f"{table} {position} absent", about, runs


def _among_five() -> Refusals:
    usual = one_unit("nokey", invoke=[{"invoke": 1}])
    odd: Json = {
        "O64-MERGE-KIND": usual | {"phase": 1},
        "O64-MERGE-CHECKSUM": places.changed(usual, {("units", 0, "checksum"): 1}),
        "O64-MERGE-SITES": one_unit("nokey", invoke=[{"invoke": 1}] * 2),
    }
    for rule, at in product(odd, (1, 2, 3)):
        runs = [odd[rule] if each == at else usual for each in range(5)]
        yield rule, f"invoke {at}-of-five", f"Of five files, number {at} from 0 is odd.", runs
    for key, value in (("phase", 1), ("family", "cg")):
        runs = [bare := document("key", "whirl", []), bare | {key: value}]
        yield "O64-MERGE-KIND", f"{key} none-has-units", f"Two empty files differ in {key}.", runs


def _sums() -> Refusals:
    for table, (variant, overflows) in product(TABLES, _OVERFLOWS.items()):
        fields = places.frequencies(table, places.SOME_SLOTS).items()
        for turn, ((name, path), (clause, terms)) in enumerate(product(fields, overflows.items())):
            whole = places.full_record(table)
            sites = [[whole, places.changed(whole, {path: t})][:: (-1) ** turn] for t in terms]
            runs = [one_unit(variant, family_of(table), **{table: each}) for each in sites]
            about = f"The sum of {name} in a {table} record overflows."
            yield "O64-MERGE-RANGE", f"{variant} {table} {name} {clause}", about, runs


def _counters() -> Refusals:
    def overflows(bits: int) -> Iterator[tuple[str, list[int]]]:
        yield "at-last", [2**bits - 2, 1, 1]
        yield "at-once", [2**bits - 1, 2**bits - 1, 1]

    rule = "O64-MERGE-RANGE"
    for table in (*TOP_TABLES, "cache"):
        fields = places.words(table, places.SOME_SLOTS)
        added = [n for n in fields if n.startswith(("exec_", "zero_", "l1", "tlb", "counters"))]
        for variant in variants_of(table)[:-1]:
            whole, bits = places.full_record(table), places.word_bits(variant)
            for name, (clause, terms) in product(added, overflows(bits)):
                if clause == "at-once" and bits == 32:
                    continue
                records = [places.changed(whole, {fields[name]: str(term)}) for term in terms]
                runs = [one_unit(variant, family_of(table), **{table: [r]}) for r in records]
                about = f"The sum of {name} in a {table} record needs more than {bits} bits."
                yield rule, f"{variant} {table} {name} {clause}", about, runs
            if table != "cache":
                twice = top_record(table, [(7, 2 ** (bits - 1))] * 2)
                runs = [one_unit(variant, family_of(table), **{table: [twice]})]
                about = f"One record has a value twice, and its counts add up to 2^{bits}."
                yield rule, f"{variant} {table} one-record", about, runs
    for variant, (clause, terms) in product(("key", "sl"), overflows(32)):
        runs = [document(variant, "cg", [{"instr_exec_count": term}]) for term in terms]
        about = "The sum of instr_exec_count needs more than 32 bits."
        yield rule, f"{variant} instr_exec_count {clause}", about, runs


def _with_slots(variant: str, table: str, pairs: list[tuple[int, Json]]) -> Json:
    values = [{"value": str(value), "freq": times} for value, times in pairs]
    site = {"exe_counter": 0, "values": values} if table == "value" else top_record(table, pairs)
    return one_unit(variant, family_of(table), **{table: [site]})


def _hidden() -> Refusals:
    """Overflows that the end of the sum does not show, or that come late or within one file."""
    rule = "O64-MERGE-RANGE"
    for table, (clause, terms) in product(("invoke", "switch", "value", "edge"), _HIDDEN.items()):
        *_, path = places.frequencies(table).values()
        records = [places.changed(places.full_record(table), {path: term}) for term in terms]
        runs = [one_unit("key", family_of(table), **{table: [each]}) for each in records]
        about = f"In a {table} record, two of these terms overflow: {json.dumps(terms)}."
        yield rule, f"key {table} {clause}", about, runs
    for variant, term in (("key", LARGEST), ("sl", 2**31)):
        runs = [_with_slots(variant, "value", pairs) for pairs in ([(7, term)] * 2, [])]
        about = "One record has a value twice, and a second record has its pairs added."
        yield rule, f"{variant} value one-record", about, runs


def _dropped() -> Refusals:
    """Ten other values have a count of 5, and so outrank a sum that wraps or loses its count."""
    terms_of: Json = {("key", "value"): [-LARGEST] * 2}
    terms_of["sl", "value"] = _OVERFLOWS["sl"]["before-unknown"]
    for variant, table in product(("key", "sl"), TOP_TABLES):
        terms_of[variant, table] = [2 ** (places.word_bits(variant) - 1)] * 2
    for (variant, table), terms in terms_of.items():
        runs = [_with_slots(variant, table, [(value, 5) for value in range(10)])]
        runs += [_with_slots(variant, table, [(10, term)]) for term in terms]
        about = "The sum for an eleventh value overflows, and would then be dropped."
        yield "O64-MERGE-RANGE", f"{variant} {table} dropped", about, runs


def _other_variants() -> Refusals:
    """One overflow for each kind of sum, in case a merger ties a limit to a variant's name."""
    for variant in OTHER_VARIANTS:
        bits = places.word_bits(variant)
        frequencies = _OVERFLOWS["sl" if bits == 32 else "key"]["at-last"]
        counters = [str(term) for term in (2**bits - 2, 1, 1)]
        for table, path, terms in [
            ("invoke", ("invoke",), frequencies),
            ("edge", ("edge",), frequencies),
            ("icall", ("counters", 0), counters),
            ("stride", ("exec_counter",), counters),
        ]:
            records = [places.changed(places.full_record(table), {path: term}) for term in terms]
            runs = [one_unit(variant, family_of(table), **{table: [r]}) for r in records]
            about = f"The sum of {path[0]} in a {table} record overflows."
            yield "O64-MERGE-RANGE", f"{variant} {table} overflows", about, runs
        runs = [document(variant, "cg", [{"instr_exec_count": 2**31}])] * 2
        about = "The sum of instr_exec_count needs more than 32 bits."
        yield "O64-MERGE-RANGE", f"{variant} instr_exec_count overflows", about, runs
        for table, sizes in product(SWITCHES, [(1, 2), (2, 1)]):
            runs = [one_unit(variant, "whirl", **{table: [{"targets": [1] * n}]}) for n in sizes]
            about = f"A {table} site has {sizes[0]} targets in one file, and then {sizes[1]}."
            yield "O64-MERGE-SITES", f"{variant} {table} then-{sizes[1]}", about, runs
