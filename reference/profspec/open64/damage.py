"""Breaking one rule in a generated file, and no other."""

from collections.abc import Callable

import numpy as np

from profspec.errors import UsageError
from profspec.open64.check import read_arrays
from profspec.open64.document import SLOTS, Family
from profspec.open64.generate import generate
from profspec.open64.regions import Records
from profspec.open64.variants import Variant
from profspec.rules import RuleId
from profspec.values.seeded import Seeded

_LEAST_SIZE = 6000
"""Enough for two PUs."""
_FAMILY_NEEDED: dict[str, Family] = {
    "O64-SWITCH-LENGTH": "whirl",
    "O64-VALUE-COUNT": "whirl",
    "O64-CG-END": "cg",
    "O64-STRIDE-BASE": "cg",
}


def damage(
    rule: RuleId, random: Seeded, variant: Variant, family: Family | None, size: int | None
) -> bytes:
    needed = _FAMILY_NEEDED.get(rule, family or "whirl")
    if family not in (None, needed):
        raise UsageError(f"only a file of the {needed} family can break {rule}")
    if (rule == "O64-FREQ-VALUE" and variant.is_sl) or (
        rule == "O64-VALUE-COUNT" and "value" not in variant.kinds(needed)
    ):
        raise UsageError(f"a file of variant {variant.name} cannot break {rule}; try --variant key")
    patient = _Patient(generate(random, variant, needed, max(size or 0, _LEAST_SIZE)).data, variant)
    if rule == "O64-HEADER-SIZE":
        return bytes(patient.data[: random.between(16, variant.header.size - 1)])
    if rule == "O64-CG-END":
        return bytes(patient.data[:-1])
    _CHANGES[rule](patient, random)
    return bytes(patient.data)


class _Patient:
    """A file's bytes, with views that write through to them."""

    def __init__(self, data: bytes, variant: Variant) -> None:
        self.file = read_arrays(data, variant.name)
        self.data = bytearray(data)
        self.header = self.first("header", "header")
        self.units = self.first("pus", "pu_header", len(self.file.units))
        self.table = next(iter(self.file.kinds.values()))
        """The first table, of which each record is one frequency."""

    def first(self, kind: str, record: str, count: int = 1) -> Records:
        start = int(self.file.regions[kind].start[0])
        return np.frombuffer(self.data, self.file.variant.layouts.dtype(record), count, start)

    def beyond(self, random: Seeded) -> int:
        return len(self.data) + 1 + random.skewed(24)


def _set(records: Records, name: str, value: float) -> None:
    records[name][0] = value


def _share_a_table(patient: _Patient, random: Seeded) -> None:
    units, table = patient.units, patient.table
    units["ofs_data"][1] = units["ofs_data"][0]
    for each in patient.file.kinds.values():
        units[each.count_field][1] = 0
    units[table.offset_field][1], units[table.count_field][1] = units[table.offset_field][0], 1


def _move_the_base(patient: _Patient, random: Seeded) -> None:
    base = random.between(1, 48)
    patient.units["ofs_data"][0] = base
    for table in patient.file.kinds.values():
        patient.units[table.offset_field][0] -= base


def _flip_the_magic(patient: _Patient, random: Seeded) -> None:
    patient.data[random.between(1, 3)] ^= 0x20


_CHANGES: dict[str, Callable[[_Patient, Seeded], None]] = {
    "O64-MAGIC": _flip_the_magic,
    "O64-VERSION": lambda p, r: _set(p.header, "version", r.choice([1, 3, 9])),
    "O64-PU-HEADER-SIZE": lambda p, r: _set(p.header, "len_pu_header", r.choice([0, 144, 160])),
    "O64-PHASE": lambda p, r: _set(p.header, "phase", r.choice([-1, 5, 100_000_000])),
    "O64-PU-BOUNDS": lambda p, r: _set(p.header, "num_pus", p.beyond(r)),
    "O64-STRING-BOUNDS": lambda p, r: _set(p.header, "len_strings", p.beyond(r)),
    "O64-TABLE-BOUNDS": lambda p, r: _set(p.units, p.table.count_field, p.beyond(r)),
    "O64-OVERLAP": _share_a_table,
    "O64-NAME-BOUNDS": lambda p, r: _set(p.units, "ofs_name", p.beyond(r)),
    "O64-NAME-OVERLAP": lambda p, r: _set(p.units[1:], "ofs_name", r.below(4)),
    "O64-SWITCH-LENGTH": lambda p, r: _set(
        p.first("switch_lengths", "switch_length"), "num_targets", -r.skewed(8)
    ),
    "O64-FREQ-TYPE": lambda p, r: _set(p.first(p.table.name, "freq"), "type", r.choice([-4, 2, 7])),
    "O64-FREQ-VALUE": lambda p, r: _set(p.first(p.table.name, "freq"), "value", -r.between(1, 99)),
    "O64-VALUE-COUNT": lambda p, r: _set(
        p.first("value", "value_record"), "num_used", r.choice([-1, SLOTS + 1])
    ),
    "O64-STRIDE-BASE": _move_the_base,
}
