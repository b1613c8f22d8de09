"""Combining the documents of several runs of one program, as spec/open64/merging.md says.

PUs are paired by name, indirect calls are pointed at one address for each PU, and then the records
of each site are combined by `sums.py`. `merge.Merger` does the same on arrays. It words its
refusals with the functions here, and gives them the offsets that a document does not have.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from profspec.errors import Finding, InvalidInputError
from profspec.open64 import document as doc
from profspec.open64.model.addresses import callee_finder, unambiguous, unique_names
from profspec.open64.model.sums import add_counters, filled_slots, merge_records
from profspec.open64.variants import Table, Variant, variant_named
from profspec.rules import RuleId
from profspec.values.scalars import Address, Name

Units = dict[bytes, doc.Unit]
"""The PUs of one run, by their `unique_names`."""


class Heading(NamedTuple):
    """What decides whether two runs are of one kind."""

    family: str | None
    variant: str | None
    phase: int | None
    names: Sequence[bytes]


def merge(runs: Sequence[doc.Feedback]) -> doc.Feedback:
    """The runs must be as a reader gives them, with no key left out."""
    first = runs[0]
    for run in runs[1:]:
        demand_same_kind(_heading(first), _heading(run), {})
        # A Loongson file with no PUs reads as KEY, so only a file with PUs settles the variant.
        first = first if first.units else run
    keyed = [_by_unique_name(run) for run in runs]
    if first.family == "whirl":
        keyed = _with_settled_addresses(keyed)

    variant = variant_named(first.variant)
    tables = variant.tables(first.family or "whirl")
    groups = defaultdict(list)
    for key, unit in (each for units in keyed for each in units.items()):
        groups[key].append(unit)
        _demand_same_source(groups[key][0], unit, tables)
    return replace(first, units=[_merge_units(each, tables, variant) for each in groups.values()])


def demand_same_kind(earlier: Heading, run: Heading, offsets: Mapping[str, int]) -> None:
    """`offsets` says where the file has each of the three things compared, if that is known."""
    for what, found, expected in zip(Heading._fields[:3], run, earlier, strict=False):
        if found != expected and (what != "variant" or (run.names and earlier.names)):
            known = set(earlier.names)
            subject = next((f"PU {Name(name)}" for name in run.names if name in known), "the file")
            message = f"{subject} has {what} {found} here, but {expected} in the earlier files"
            raise InvalidInputError(Finding("O64-MERGE-KIND", message, offsets.get(what)))


def other_source(
    rule: RuleId, name: bytes, what: str, found: object, expected: object, offset: int | None = None
) -> InvalidInputError:
    fault = f"PU {Name(name)} has {what} {found} here, but {expected} in the earlier files"
    return InvalidInputError(Finding(rule, f"{fault}: they come from different source", offset))


def too_large(name: bytes, table: str | None, variant: Variant) -> InvalidInputError:
    what = f"a sum in the {table} table" if table else "the sum of instr_exec_count"
    fault = f"{what} of PU {Name(name)} is too large for its field in variant {variant.name}"
    return InvalidInputError(Finding("O64-MERGE-RANGE", f"{fault}; merge fewer runs"))


def _heading(run: doc.Feedback) -> Heading:
    return Heading(run.family, run.variant, run.phase, [unit.name for unit in run.units])


def _by_unique_name(run: doc.Feedback) -> Units:
    keys = unique_names(_heading(run).names, [unit.address or 0 for unit in run.units])
    return dict(zip(keys, run.units, strict=True))


def _with_settled_addresses(runs: list[Units]) -> list[Units]:
    """The runs, as if each PU had had one address in all of them (O64-MERGE-ADDRESS)."""
    firsts: dict[bytes, int] = {}
    other_targets = []
    for units in runs:
        callee_of = callee_finder(unit.address or 0 for unit in units.values())
        for key, unit in units.items():
            firsts[key] = firsts.get(key) or unit.address or 0
            slots = (slot for site in unit.tables.icall or () for slot in filled_slots(site))
            other_targets += [target for target, _ in slots if callee_of(target) is None]
    addresses = dict(zip(firsts, unambiguous([*firsts.values()], other_targets), strict=True))
    return [_moved(units, [Address(addresses[key]) for key in units]) for units in runs]


def _moved(units: Units, addresses: list[Address]) -> Units:
    """One run's PUs at these new addresses, with the indirect calls following them."""
    callee_of = callee_finder(unit.address or 0 for unit in units.values())

    def followed(target: Address) -> Address:
        return target if (callee := callee_of(target)) is None else addresses[callee]

    def moved(unit: doc.Unit, address: Address) -> doc.Unit:
        sites = [replace(s, values=[*map(followed, s.values)]) for s in unit.tables.icall or ()]
        return replace(unit, address=address, tables=replace(unit.tables, icall=sites))

    return dict(zip(units, map(moved, units.values(), addresses), strict=True))


def _demand_same_source(earlier: doc.Unit, unit: doc.Unit, tables: list[Table]) -> None:
    """Records are paired by their place in a table, so the PUs must have the same sites."""

    def demand(rule: RuleId, what: str, found: object, expected: object) -> None:
        if found != expected:
            raise other_source(rule, unit.name, what, found, expected)

    demand("O64-MERGE-CHECKSUM", "checksum", unit.checksum, earlier.checksum)
    for table in tables:
        ours, theirs = getattr(unit.tables, table.name), getattr(earlier.tables, table.name)
        demand("O64-MERGE-SITES", f"a {table.name} table of length", len(ours), len(theirs))
        for one, other in zip(ours, theirs, strict=True) if table.lengths else ():
            what = f"a {table.name} whose number of targets is"
            demand("O64-MERGE-SITES", what, len(one.targets), len(other.targets))


def _merge_units(units: list[doc.Unit], tables: list[Table], variant: Variant) -> doc.Unit:
    first, merged = units[0], {}
    if first.instr_exec_count is not None:
        capacity = variant.pu_header.fields["instr_exec_count"].capacity
        try:
            hits = add_counters((unit.instr_exec_count or 0 for unit in units), capacity)
        except OverflowError:
            raise too_large(first.name, None, variant) from None
        first = replace(first, instr_exec_count=hits)
    for table in tables:
        sites = zip(*(getattr(unit.tables, table.name) for unit in units), strict=True)
        try:
            merged[table.name] = [merge_records(each, table, variant.is_sl) for each in sites]
        except OverflowError:
            raise too_large(first.name, table.name, variant) from None
    return replace(first, tables=doc.Tables(**merged))
