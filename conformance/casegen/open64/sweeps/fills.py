"""Hits that no driver fed to a runtime: the exact edges, wide values, and long seeded mixtures."""

from collections.abc import Iterator
from itertools import accumulate, product
from random import Random

from casegen.builder import Cases
from casegen.open64.answers.filling import Hits, top_values, value_record
from casegen.open64.documents import TOP_TABLES
from casegen.open64.sweeps.claims import answered
from casegen.open64.sweeps.edge_values import integers
from casegen.open64.sweeps.places import VARIANTS, word_bits
from profspec.values.scalars import Json

Feeds = Iterator[tuple[str, str, Hits]]
"""Each with a clause, a description and the hits."""
RUNTIMES = ("libinstr2", "libinstr", "libcginstr")


def add(cases: Cases) -> None:
    for variant in VARIANTS:
        feeds = [*_mixtures(variant, (20, 40, 80)), _rounded()]
        feeds += _value_edges(word_bits(variant)) if variant in ("key", "sl") else ()
        for clause, about, hits in feeds:
            expected = value_record(hits, variant.startswith("sl"))
            fields: Json = {"variant": variant, "input": hits_request(hits), "expected": expected}
            answered(cases, "fill-value", "O64-FILL-VALUE", f"{variant} {clause}", about, **fields)
    for variant, table, runtime in product(("key", "sl"), TOP_TABLES, RUNTIMES):
        words = f"{variant} {table} {runtime}"
        feeds = [*_mixtures(words, (25, 60)), *(_orders() if variant == "key" else ())]
        for clause, about, hits in feeds:
            rule = "O64-FILL-TOP" if clause.startswith("mixed") else "O64-FILL-TOP-MOVE"
            hits = _as_addresses(hits) if table == "stride" else hits
            _add_top(cases, rule, f"{words} {clause}", about, hits, variant, table, runtime)
    for variant, table in product(VARIANTS, TOP_TABLES):
        rule = "O64-FILL-STRIDE" if table == "stride" else "O64-FILL-TOP"
        feeds = [*_top_edges(table)] if variant in ("key", "sl") else [_wide(table)]
        for turn, (clause, about, hits) in enumerate(feeds):
            words = f"{variant} {table} {clause}"
            _add_top(cases, rule, words, about, hits, variant, table, RUNTIMES[turn % 3])
    about = "A count, the clearing interval and `clear_counter` all pass 16 bits."
    hits = [(value, times) for times in (100, 2**15) for value in range(1, 6)] + [(1, 2**15)]
    _add_top(cases, "O64-FILL-TOP", "long-interval", about, hits, "key", "cg_value", "libinstr2")


def hits_request(hits: Hits) -> Json:
    return {"hits": [[str(value), times] for value, times in hits]}


def _add_top(
    cases: Cases,
    rule: str,
    words: str,
    about: str,
    hits: Hits,
    variant: str,
    table: str,
    runtime: str,
) -> None:
    site = integers(32)[(len(words) + len(hits)) % 5] if any(n for _, n in hits) else 7
    given = {"table": table, "runtime": runtime, "site": site} | hits_request(hits)
    expected = top_values(table, runtime, site, hits, variant.startswith("sl"))
    rules = f"{rule} O64-FILL-TOP O64-FILL-TOP-MOVE"
    answered(
        cases, "fill-top", rules, words, about, variant=variant, input=given, expected=expected
    )


def _mixtures(seed: str, lengths: tuple[int, ...]) -> Feeds:
    for length in lengths:
        random = Random(f"{seed} {length}")
        hits = [
            (random.randrange(14), random.choice([0, 1, 1, 1, 2, 2, 3, 7])) for _ in range(length)
        ]
        yield f"mixed-{length}", f"{length} runs of hits, among 14 values.", hits


def _rounded() -> tuple[str, str, Hits]:
    hits = [(1, 2**24), (2, 2**24), (2, 1), (3, 2**24), (3, 1), (3, 1), (3, 1), (4, 2**24 + 5)]
    return "rounded", "Counts are compared and added exactly, and rounded last, except in SL.", hits


def _value_edges(bits: int) -> Feeds:
    nine = [(value, 1) for value in range(1, 10)]
    yield "no-hits", "There are no hits.", []
    yield "ten", "Ten values fill the list, and nothing is dropped.", [(0, 1), *nine, (9, 1)]
    for times, fate in enumerate(["is no hit", "is ignored", "makes room", "gets a pair"]):
        about = f"The list is full, one hit short of twice the first count. The last of {times}"
        yield f"new-{times}", f"{about} new hits {fate}.", [(0, 10), *nine, (10, times)]
    yield "no-hit-drops", "A value seen 0 times drops nothing.", [(0, 1), *nine, (10, 0)]
    about = "Twice the first count needs 33 bits, so nothing is dropped."
    yield "twice-wraps", about, [(0, 2**31 + 1), *nine, (10, 5)]
    about = "Twice the first count is 2^31, so nothing is dropped."
    yield "twice-signed", about, [(0, 2**30), *nine, (10, 5)]
    about = "The total is one more than twice the first count, but not in binary32."
    yield "drop-exact", about, [(0, 2**24), *nine, (1, 2**24 - 9), (10, 1)]
    about = "A count with bit 31 set overtakes all others, and one that ties does not."
    yield "overtakes", about, [(1, 3), (2, 2), (3, 1), (4, 2), (5, 2**31 + 5)]
    values = integers(bits, is_signed=True)
    yield "edges", "A value at each edge.", [(value, 1 + at % 3) for at, value in enumerate(values)]
    alike = [1, -1, 2**16 + 1] + ([2**32 + 1, 2**53, 2**53 + 1, 1 - 2**63] if bits == 64 else [])
    yield "alike", "Values that differ in few bits.", [(value, 1) for value in alike]
    most = [(1, 2**32 - 1)] + ([(2, 2**32 - 1), (2, 2**12)] if bits == 64 else [])
    yield "most", "As many hits as a run, or SL, can have.", most


def _orders() -> Feeds:
    """Six steady slots with high counts put off the next clearing."""
    steady = [(value, 20 - value) for value in range(1, 7)]
    level = [(value, 9) for value in range(1, 7)]
    yield "steady", "The sixth slot overtakes five that tie.", [*level, (6, 1)]
    scratch = [(7, 1), (8, 1), (9, 1), (10, 2), (11, 3)]
    yield "scratch", "The last slot overtakes three, and a value finds no room.", steady + scratch
    about = "Newcomers outgrow the steady part, and tie with it when the record is cleared."
    yield "ties", about, [*level, (7, 10), (8, 9), (7, 10), (8, 9), (1, 18)]


def _as_addresses(hits: Hits) -> Hits:
    """The loads whose strides are these values."""
    return [(at, 1) for at in accumulate(value for value, times in hits for _ in range(times))]


def _wide(table: str) -> tuple[str, str, Hits]:
    values = [1, 2**32 + 1, 2**53, 2**53 + 1, 2**63 + 1, 1]
    return "alike", f"{table} values that differ in few bits.", [(value, 1) for value in values]


def _top_edges(table: str) -> Feeds:
    yield "no-hits", "A value seen 0 times is no hit, so even the id stays 0.", [(5, 0)]
    yield "empty", "There are no hits.", []
    yield "zero", "0 is a value like any other.", [(0, 2), (5, 1), (0, 1), (6, 0)]
    yield _wide(table)
    hits = [(value, 1) for value in integers(64)[3:]]
    yield "edges", "Values that need 32 bits and more.", hits[:1] + hits[::-1]
    for at, value in enumerate(integers(64)[3:] if table == "stride" else ()):
        hits = [(value, 2), (0, 1), (value, 1)]
        yield f"edge-{at}", f"The value goes from 0 to {value:#x}, and back.", hits
    about = "Even steps down through 0 and up through 2^32."
    steps = [16, 8, 0, 2**64 - 8, 2**64 - 16, 2**32 - 8, 2**32, 2**32 + 8]
    yield "wraps", about, [(value, 1) for value in steps]
    leaders = [(value, 150) for value in range(5)]
    yield "many", "Counts that need more than a byte.", [*leaders, (9, 400)]
