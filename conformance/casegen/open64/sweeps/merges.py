"""Files that can be merged: every kind of sum in every field, and ties in every kind of slot."""

import math
from collections.abc import Iterator
from itertools import count, product
from random import Random

from casegen.builder import Cases
from casegen.open64.answers.frequencies import LARGEST, TYPES, binary32, frequency, tolerance_below
from casegen.open64.answers.merging import merged
from casegen.open64.documents import TOP_TABLES, document, one_unit, record, table_names, top_record
from casegen.open64.files import built, merge_request
from casegen.open64.sweeps import places
from casegen.open64.sweeps.claims import answered
from casegen.open64.sweeps.crowds import crowds
from casegen.open64.sweeps.edge_values import frequency_edges, integer_edges, integers
from casegen.open64.sweeps.places import FAMILIES, VARIANTS, variants_of, word_bits
from profspec.values.scalars import Json

Merges = Iterator[tuple[str, str, str, list[Json]]]
"""Each with its rules, the words of its point, a description and the runs."""
_UNKNOWN, _NAN, _INFINITY = {"type": "unknown"}, frequency(math.nan), frequency(math.inf)


def add(cases: Cases) -> None:
    for rules, words, about, runs in [*_whole_files(), *_sums(), *_calls(), *_slots(), *crowds()]:
        given = merge_request(map(built, runs))
        answered(cases, "merge", rules, words, about, input=given, expected=merged(runs))


def _whole_files() -> Merges:
    rule, numbers = "O64-MERGE-UNITS", count(1)
    for turn, (variant, family) in enumerate(product(VARIANTS, FAMILIES)):
        runs = []
        for _ in range(3):
            names = table_names(variant, family)
            tables = {each: [record(each, numbers, at) for at in range(3)] for each in names}
            own = {"size" if family == "whirl" else "instr_exec_count": next(numbers)}
            runs.append(document(variant, family, [own | {"tables": tables}], turn % 5))
        about = "Three files with every table, and another number in every field."
        yield f"{rule} O64-MERGE-SUM O64-MERGE-COUNTERS", f"{variant} {family}", about, runs
    for variant, family in product(("loongson", "loongson-be", "sl", "sl-be"), FAMILIES):
        words, run = f"{variant} {family}", integer_edges(variant, family)
        for site in (each for unit in run["units"] for each in unit["tables"].get("icall", ())):
            site["counters"][1] = "0"  # Or two targets that name one PU would overflow.
        nothing = run | {"units": []}
        about = "Each integer at each edge, in PUs that only the middle file has."
        yield rule, f"{words} edges", about, [nothing, run, nothing]
        about = "In one file alone, each frequency takes each kind of value."
        yield "O64-MERGE-SUM", f"{words} alone", about, [frequency_edges(variant, family)]
        about = "No file has a PU."
        yield "O64-MERGE-KIND", f"{words} no-units", about, [document(variant, family, [], 4)] * 2


def _terms(is_sl: bool) -> list[tuple[Json, Json, Json]]:
    """Three frequencies for each way in which a sum can go."""
    typed = {type: frequency(5, type) for type in TYPES}
    terms: Json = [(typed[a], typed[b], 1) for a, b in product(TYPES, repeat=2) if a != b]
    terms += [(1, 2, each) for each in typed.values()]
    terms += [(2**24, 1, 1), (1, 1, 2**24), (1, 2**24, 2), (2**24 + 2, 1, 0), (0, 0, 0)]
    if is_sl:
        most = 2**32 - 1
        return [*terms, (most - 2, 1, 1), (0, most, 0), (2**31 - 1, 1, 2), (most, _UNKNOWN, most)]
    terms += [(0.5, 0.25, -4), (2.0**-149, 2.0**-149, 0), (2**31, 2**31, 2**32)]
    terms += [(LARGEST, 2.0**102, 2.0**102), (LARGEST, -LARGEST, LARGEST)]
    terms += [(LARGEST, _UNKNOWN, LARGEST), (_INFINITY, LARGEST, LARGEST), (1, 2, _INFINITY)]
    return [*terms, (_INFINITY, frequency(-math.inf), 1), (1, _NAN, 1), (_NAN, 1, _UNKNOWN)]


def _sums() -> Merges:
    for table in places.TABLES:
        for variant in variants_of(table)[:2] if places.frequencies(table) else ():
            columns = zip(*_terms(variant == "sl"), strict=True)
            tables = [{table: places.in_every_frequency(table, each)} for each in columns]
            runs = [one_unit(variant, places.family_of(table), **each) for each in tables]
            rule = "O64-MERGE-FP-BIN" if table == "value_fp_bin" else "O64-MERGE-SUM"
            yield rule, f"{variant} {table}", "Each kind of sum, in each frequency.", runs
    for variant in places.OTHER_VARIANTS:
        columns = zip(*_terms(variant == "sl-be"), strict=True)
        runs = [one_unit(variant, invoke=[{"invoke": n} for n in each]) for each in columns]
        yield "O64-MERGE-SUM", f"{variant} each-kind", "Each kind of sum.", runs
    for table in (*TOP_TABLES, "cache"):
        for variant in variants_of(table):
            about = "Sums at each edge, ids and flags in each order, and state that would overflow."
            sites = zip(*_counters(table, word_bits(variant)), strict=True)
            runs = [one_unit(variant, places.family_of(table), **{table: [*s]}) for s in sites]
            yield "O64-MERGE-COUNTERS", f"{variant} {table}", about, runs


def _counters(table: str, bits: int) -> Iterator[list[Json]]:
    """For each site, its record in each of three runs."""
    sums, most = integers(bits)[1:], 2**bits - 1
    ids = [2**31, 1, 2**31 - 1]
    for site in range(len(sums)):
        records = []
        for run in range(3):
            changes: Json = {("id",): ids[(site + run) % 3], ("flag",): (site + run) % 3}
            for at, (name, path) in enumerate(places.words(table, [0]).items()):
                whole = sums[(site + at) % len(sums)]
                number = whole - 3 if run == site % 3 else (run - site) % 3
                if name.startswith(("address", "clear", "sample", "stride", "values")):
                    number = most
                changes[path] = places.word(table, path, number)
            records.append(places.changed(places.full_record(table), changes))
        yield records


def _calls() -> Merges:
    for variant in variants_of("call")[:2]:
        random = Random(0)
        pairs: list[tuple[float, float]] = []
        for bits in [*range(14, 32)] * 2:
            high = 2**bits + random.getrandbits(bits)
            edge = tolerance_below(high)
            if variant == "sl":
                half_step = 2 ** max(bits - 24, 0)
                pairs += [(high, int(edge) + n) for n in (0, half_step, half_step + 1)]
            else:
                step = 2.0 ** (math.frexp(edge)[1] - 24)
                pairs += [(high, edge), (high, edge + step)]
        if variant != "sl":
            small = binary32(0.0001)
            pairs += [(0, small), (0, small - 2.0**-37), (-9, -2), (-9, small), (-LARGEST, 0)]
        calls = [
            {"entry": pair[at % 2], "exit": pair[1 - at % 2], "in_out_same": at % 3 == 0}
            for at, pair in enumerate(pair for each in pairs for pair in (each, each))
        ]
        about = "Counts on both sides of the tolerance, where every rounding tells."
        yield "O64-MERGE-CALL", f"{variant} tolerance", about, [one_unit(variant, call=calls)]
        halves = [[(9, 4, False), (9999, 9999, True)], [(4, 9, False), (10000, 9999, False)]]
        keys = ("entry", "exit", "in_out_same")
        runs = [
            one_unit(variant, call=[dict(zip(keys, c, strict=True)) for c in h]) for h in halves
        ]
        yield "O64-MERGE-CALL", f"{variant} sums", "Only the sums are alike.", runs


def _slots() -> Merges:
    def run(*pairs: tuple[int, Json]) -> Json:
        values = [{"value": str(value), "freq": times} for value, times in pairs]
        return one_unit("key", value=[{"exe_counter": 0, "values": values}])

    about = "NaNs come last, and by rising value."
    runs = [run((3, _NAN), (-1, _NAN), (4, frequency(-math.inf))), run((2, _NAN), (-2, _NAN))]
    yield "O64-MERGE-VALUE", "key nan-ties", about, runs
    about = "A second record with no pairs is enough to have the pairs added and sorted."
    runs = [run((1, 1), (2, 3), (1, 1), (3, frequency(9, "unknown"))), run()]
    yield "O64-MERGE-VALUE", "key empty-record", about, runs
    yield "O64-MERGE-VALUE", "key empty-records", about, [*runs, run()]
    about = "The pairs of a PU that only the middle file has stay as they are, unlike the others."
    usual = run((1, 1), (2, 3), (1, 1))
    with_own = usual | {"units": [usual["units"][0] | {"name": "g"}, *usual["units"]]}
    yield "O64-MERGE-VALUE", "key unshared", about, [usual, with_own, usual]
    about = "A value is too rare for the first ten until the last file, and keeps its early count."
    runs = [run(*((value, 5) for value in range(10))), run((10, 4)), run((10, 3))]
    yield "O64-MERGE-VALUE", "key comeback", about, runs
    for table in TOP_TABLES:
        slots = [[(value, 5) for value in range(10)], [(10, 4)], [(10, 3)]]
        tables = [{table: [top_record(table, each)]} for each in slots]
        runs = [one_unit("key", places.family_of(table), **each) for each in tables]
        yield "O64-MERGE-TOP", f"key {table} comeback", about, runs
    for table in ("value", *TOP_TABLES):
        rule = "O64-MERGE-VALUE" if table == "value" else "O64-MERGE-TOP"
        for variant, files in product(variants_of(table), (1, 2, 3)):
            random = Random(f"{table} {variant} {files}")
            sites = [_pooled(random, table, word_bits(variant), site, files) for site in range(12)]
            tables = [{table: [site[run] for site in sites]} for run in range(files)]
            runs = [one_unit(variant, places.family_of(table), **each) for each in tables]
            about = "Ties, repeats and empty slots, among values and counts that are nearly alike."
            yield rule, f"{variant} {table} files-{files}", about, runs


def _pooled(random: Random, table: str, bits: int, site: int, files: int) -> list[Json]:
    """One site's record in each run."""
    edges = integers(bits, table == "value")
    values = sorted({*edges, *(value ^ 1 for value in edges), 2, 3, 4, 5})
    records = []
    for run in range(files):
        used = random.choice([10, 10, 7, 1]) if (site, run) not in ((1, 0), (2, files - 1)) else 0
        # In half of the sites, one record may have a value twice.
        chosen = random.choices(values, k=used) if site % 2 else random.sample(values, used)
        counts: list[Json] = [random.choice([1, 1, 2] if site > 3 else [1]) for _ in chosen]
        if table == "value":
            unusual = [0, _UNKNOWN, frequency(2, "guess"), frequency(9, "error"), 2**24]
            unusual += [_NAN, _NAN, 0.5, -1, -0.0] if bits == 64 else [2**24 + 1]
            counts = [random.choice([n, *unusual]) if site > 7 else n for n in counts]
            pairs = [{"value": str(v), "freq": n} for v, n in zip(chosen, counts, strict=True)]
            records.append({"exe_counter": run, "values": pairs})
            continue
        if site in (4, 6, 8) and run == 0:
            # These are equal as doubles, or lose their high half, or are negative if signed.
            large = {4: 2 ** (bits - 4), 6: 2 ** (bits // 2), 8: 2 ** (bits - 1)}[site]
            counts = [n + large * (at % 3 > 0) for at, n in enumerate(counts)]
        if site > 8 and counts:
            empty = random.randrange(used) if site > 9 else 0
            counts[empty:] = [0, *[2**bits - 1] * (used - empty - 1)]
        records.append(top_record(table, list(zip(chosen, counts, strict=True))))
    return records
