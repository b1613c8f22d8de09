"""Counts that the drawn cases lack: just past a byte or a word, or just one."""

from collections.abc import Sequence

from casegen.builder import Cases
from casegen.open64.answers.filling import top_values, value_record
from casegen.open64.answers.merging import merged
from casegen.open64.documents import document, one_unit, top_record
from casegen.open64.files import built, merge_request
from casegen.open64.sweeps.claims import answered, read, refused, valid
from casegen.open64.sweeps.fills import hits_request
from casegen.open64.sweeps.places import SWITCHES, TABLES, family_of, full_record
from profspec.values.scalars import Json

HIGH_COUNTS = [(8, "libinstr2"), (8, "libinstr"), (16, "libinstr2")]


def add(cases: Cases) -> None:
    _add_site_counts(cases)
    _add_long_switches(cases)
    _add_high_counts(cases)
    _add_round_runs(cases)
    _add_lacking_tables(cases)
    _add_lone_units(cases)


def refuse_merge(
    cases: Cases, rule: str, words: str, about: str, runs: list[Json], parts: Sequence[str]
) -> None:
    parent = valid(cases, "merge", "O64-MERGE-UNITS", f"{runs[0]['variant']} {runs[0]['family']}")
    given = merge_request(map(built, runs))
    refused(cases, parent, rule, words, about, input=given, parts=[*parts])


def _add_site_counts(cases: Cases) -> None:
    def refuse(table: str, clause: str, about: str, *sites: list[Json]) -> None:
        runs = [one_unit("key", family_of(table), **{table: each}) for each in sites]
        refuse_merge(cases, "O64-MERGE-SITES", f"{table} {clause}", about, runs, [table])

    for table in ("invoke", *SWITCHES, "edge"):
        one = [{"targets": [1]} if table in SWITCHES else {table: 1}]
        refuse(table, "256-more", f"One file has 1 {table} site, and the next 257.", one, one * 257)
    for table in SWITCHES:
        about = f"A {table} site has 1 target in one file, and 257 in the next."
        refuse(table, "256-more-targets", about, *([{"targets": [1] * n}] for n in (1, 257)))
    runs = [
        one_unit("sl", invoke=[{"invoke": n} for n in counts], switch=[{"targets": [*counts]}])
        for counts in (range(257), range(1000, 1257))
    ]
    fields: Json = {"input": merge_request(map(built, runs)), "expected": merged(runs)}
    answered(cases, "merge", "O64-MERGE-SUM", "257-sites", "257 sites, and 257 targets.", **fields)


def _add_long_switches(cases: Cases) -> None:
    sites = [{"targets": [at % 7 for at in range(size)]} for size in (1025, 256, 128)]
    meaning = one_unit("nokey-be", switch=sites, compgoto=sites[1:])
    about = "Sites with 1025, 256 and 128 targets."
    read(cases, "O64-SWITCH-LENGTH", "long", about, built(meaning), meaning)


def _add_high_counts(cases: Cases) -> None:
    """The leader's count has lower low bits than any other, in a move and then in a clearing."""
    for bits, runtime in HIGH_COUNTS:
        hits = [(value, 40) for value in range(1, 7)]
        hits += [(1, 2**bits - 39), (2, 1), (7, 50), (3, 90), (8, 2), (4, 1)]
        given = {"table": "cg_value", "runtime": runtime, "site": 1} | hits_request(hits)
        expected = top_values("cg_value", runtime, 1, hits, is_sl=False)
        fields: Json = {"variant": "key", "input": given, "expected": expected}
        about = f"The first count is 2^{bits}+1, and the others are far lower."
        rules = "O64-FILL-TOP O64-FILL-TOP-MOVE"
        answered(cases, "fill-top", rules, f"leader-{bits} {runtime}", about, **fields)


def _add_round_runs(cases: Cases) -> None:
    hits = [(bit, 2**bit) for bit in (8, 16, 24, 31)]
    fields: Json = {"input": hits_request(hits), "expected": value_record(hits, is_sl=True)}
    about = "The length of each run has only one bit set."
    answered(cases, "fill-value", "O64-FILL-VALUE", "one-bit", about, variant="sl", **fields)


def _add_lacking_tables(cases: Cases) -> None:
    for table in TABLES:
        family = "whirl" if family_of(table) == "cg" else "cg"
        parent = cases[f"encode/valid/distinct-{family}-key"]
        given = {"document": one_unit("key", family, **{table: [full_record(table)] * 2})}
        about = f"Two records are in the other family's {table} table."
        refused(cases, parent, "O64-WRITE-RANGE", f"{table} two", about, input=given, parts=[table])


def _add_lone_units(cases: Cases) -> None:
    for clause, places in {"moves": [(5, 5), (6, 6)], "yields": [(5, 5), (6, 5)]}.items():
        runs = []
        for address, target in places:
            tables = {"icall": [top_record("icall", [(target, address)])]}
            runs.append(document("key", "whirl", [{"address": hex(address), "tables": tables}]))
        fields: Json = {"input": merge_request(map(built, runs)), "expected": merged(runs)}
        about = f"Each file has one PU, with these addresses and targets: {places}."
        answered(cases, "merge", "O64-MERGE-ADDRESS", f"lone {clause}", about, **fields)
