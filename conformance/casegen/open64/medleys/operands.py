"""Checks on a sum or a condition, with each of its operands varied against the others."""

from itertools import combinations, count, product

from casegen.builder import Cases
from casegen.open64.documents import document, one_unit, record, table_names, top_record
from casegen.open64.files import built_and_opened, opened, relaid
from casegen.open64.medleys.counts import refuse_merge
from casegen.open64.rules import identifier_rules
from casegen.open64.sweeps.claims import answered, read, refused, valid
from casegen.open64.sweeps.places import BOTH_FAMILIES, FAMILIES, full_record
from profspec.values.scalars import Json

BASES = {
    "equal": (48, 48),
    "equal-1": (1, 1),
    "disjoint": (1, 2),
    "low-byte-0": (255, 1),
    "profile-256": (256, 0),
    "data-256": (0, 256),
}
"""An `ofs_profile` and an `ofs_data`, whose sum is not 0 as some other function of the two is."""
BEFORE_CACHE: dict[str, tuple[int, list[list[str]]]] = {
    "after-edge": (666, [["edge", "cache"]]),
    "after-cg_value": (666, [["cg_value", "cache"]]),
    "after-stride": (666, [["stride", "cache"]]),
    "after-other-unit": (666, [["edge"], ["cache"]]),
    "before-other-unit": (666, [["cache"], ["edge"]]),
    "one-short": (665, [["cache"]]),
}
"""Where the simple layout puts 444 cache records, and the tables of each PU."""
UNCHECKED = ("ofs_profile", "ofs_strings", "len_strings", "phase")
"""The fields of the file header that an identifier ignores."""
_SIZES = {"edge": 8, "cg_value": 216, "stride": 216}


def add(cases: Cases) -> None:
    _add_stride_bases(cases)
    _add_other_bases(cases)
    _add_markers(cases)
    _add_header_overlaps(cases)
    _add_unchecked_fields(cases)
    _add_moved_sites(cases)
    _add_small_first(cases)


def _add_stride_bases(cases: Cases) -> None:
    """Zeros follow the file, so the strides are valid whether or not a reader adds the base."""
    for variant in ("key", "sl-be", "nokey", "loongson-be"):
        meaning = one_unit(variant, "cg", stride=[top_record("stride", [])])
        file, about = built_and_opened(meaning), "One stride record of a site that never ran."
        parent = read(cases, "O64-STRIDE-BASE", f"{variant} base-0", about, file.data, meaning)
        damages = {clause: (*base, 1 + at % 2) for at, (clause, base) in enumerate(BASES.items())}
        damages |= {"many": (0, 8, 256), "far": (2**15, 2**15, 1)} if variant == "sl-be" else {}
        for clause, (ofs_profile, ofs_data, strides) in damages.items():
            changed = file.header(ofs_profile=ofs_profile)
            changed = changed.pu(0, ofs_data=ofs_data, num_strides=strides)
            data = changed.data + bytes(ofs_profile + ofs_data + strides * len(file.span("stride")))
            about = f"ofs_profile is {ofs_profile}, ofs_data {ofs_data} and num_strides {strides}."
            words = f"{variant} {clause}"
            refused(cases, parent, "O64-STRIDE-BASE", words, about, data=data, parts=["stride"])


def _add_other_bases(cases: Cases) -> None:
    for family, (clause, (ofs_profile, ofs_data)) in product(FAMILIES, BASES.items()):
        names = [name for name in table_names("loongson", family) if name != "stride"]
        numbers = count(1)
        meaning = one_unit("loongson", family, **{n: [record(n, numbers, 0)] for n in names})
        base = ofs_profile + ofs_data
        data = relaid(meaning, ofs_profile=ofs_profile, base=base, gap=b"\xee", end=b"")
        about = f"Every table but stride, with ofs_profile {ofs_profile} and ofs_data {ofs_data}."
        words = f"loongson {family} {clause}"
        read(cases, "O64-TABLE-BASE", words, about, data, meaning, is_new=clause == "equal")


def _add_markers(cases: Cases) -> None:
    caches = [full_record("cache")] * 444
    for clause, (offset, pus) in BEFORE_CACHE.items():
        order = [table for tables in pus for table in tables]
        tables_size = sum(_SIZES[table] for table in order[: order.index("cache")])
        units: list[Json] = [
            {"name": "", "tables": {t: caches if t == "cache" else [full_record(t)] for t in pu}}
            for pu in pus
        ]
        units[0]["name"] = "f" * (offset - 48 - (152 + 1) * len(pus) - tables_size)
        about = f"With the PU headers and names first, the 444 cache records start at {offset}."
        given = {"document": document("loongson", "cg", units)}
        answered(cases, "encode", "O64-WRITE-MARKERS", clause, about, input=given)


def _add_header_overlaps(cases: Cases) -> None:
    for (variant, family), word in product(BOTH_FAMILIES, range(12)):
        parent = valid(cases, "decode", "O64-NO-UNITS", f"{variant} {family}")
        file = opened(cases.bytes_of(parent), variant).header(ofs_strings=4 * word, len_strings=1)
        about = f"The string table is the header's byte {4 * word}."
        refused(cases, parent, "O64-OVERLAP", f"{family} header-word-{word}", about, data=file.data)


def _add_unchecked_fields(cases: Cases) -> None:
    for variant, name in product(("key", "loongson"), UNCHECKED):
        file = built_and_opened(document(variant, "whirl", [{}], phase=1))
        for clause, number in {"zero": 0, "ones": -1}.items():
            fields: Json = {"data": file.header(**{name: number}).data}
            fields["expected"] = {"format": "open64", "variant": variant}
            about = f"The header's {name} is {number}, which an identifier does not check."
            rules, words = identifier_rules(variant), f"{variant} {name} {clause}"
            answered(cases, "identify", rules, words, about, **fields)


def _add_moved_sites(cases: Cases) -> None:
    """A merger that compares a total of sites finds no difference."""
    for family in FAMILIES:
        for tables in combinations(table_names("loongson", family), 2):
            runs = [one_unit("loongson", family, **{t: [full_record(t)]}) for t in tables]
            about = "The only record is in {} in one file, and in {} in the next.".format(*tables)
            words = "{} then {}".format(*tables)
            refuse_merge(cases, "O64-MERGE-SITES", words, about, runs, tables)


def _add_small_first(cases: Cases) -> None:
    """The other overflows begin with a large term."""
    for variant, bits in {"key": 64, "sl": 32}.items():
        strides = [{"stride": [top_record("stride", [(7, n)])]} for n in (1, 2**bits - 1)]
        units: Json = {
            "stride": [{"tables": each} for each in strides],
            "instr_exec_count": [{"instr_exec_count": n} for n in (1, 2**32 - 1)],
        }
        for name, terms in units.items():
            runs = [document(variant, "cg", [each]) for each in terms]
            about = f"A sum in {name} is 1 plus the most that the field holds."
            words, parts = f"{variant} {name} small-first", [name] * (name == "stride")
            refuse_merge(cases, "O64-MERGE-RANGE", words, about, runs, parts)
