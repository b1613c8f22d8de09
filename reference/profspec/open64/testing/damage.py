"""Breaking one rule in a generated file, and no other. Mostly, one field is overwritten."""

from collections.abc import Callable

from profspec.errors import UsageError
from profspec.formats import Options
from profspec.open64 import Family
from profspec.open64.check import read_arrays
from profspec.open64.codec.file import table_region
from profspec.open64.document import SLOTS
from profspec.open64.testing.generate import chosen_family, generate
from profspec.open64.testing.surgery import Surgery
from profspec.open64.variants import Table, variant_named
from profspec.rules import RuleId
from profspec.values.seeded import Seeded

_LEAST_SIZE = 6000
"""Enough for two PUs, which some rules need."""
_FAMILY_NEEDED: dict[RuleId, Family] = {
    "O64-SWITCH-LENGTH": "whirl",
    "O64-VALUE-COUNT": "whirl",
    "O64-CG-END": "cg",
    "O64-STRIDE-BASE": "cg",
}


def damage(
    rule: RuleId, random: Seeded, variant_name: str | None, size: int | None, options: Options
) -> bytes:
    variant, family = variant_named(variant_name), chosen_family(options)
    needed = _FAMILY_NEEDED.get(rule, family or "whirl")
    if family not in (None, needed):
        raise UsageError(f"only a file of the {needed} family can break {rule}")
    if (rule == "O64-FREQ-VALUE" and variant.is_sl) or (
        rule == "O64-VALUE-COUNT" and "value" not in variant.kinds(needed)
    ):
        raise UsageError(f"a file of variant {variant.name} cannot break {rule}; try --variant key")
    data = generate(random, variant.name, max(size or 0, _LEAST_SIZE), {"family": needed}).data
    return _CHANGES[rule](Surgery(read_arrays(data, variant.name).file, data), random).data


def _first_table(file: Surgery) -> Table:
    """`invoke` or `edge`. Either way, each of its records is one frequency."""
    return file.valid.variant.tables(file.valid.family)[0]


def _record(file: Surgery, name: str | None, **values: int) -> Surgery:
    """Change the first record of this table or, given none, the first frequency."""
    table = file.valid.kinds[name] if name else _first_table(file)
    start = table_region(table, 0, file.valid.pu(0)).start
    return file.record(table.record if name else "freq", start, **values)


def _beyond(file: Surgery, random: Seeded) -> int:
    """A number that is too large for any offset or count in this file."""
    return file.size + 1 + random.skewed(24)


def _share_a_table(file: Surgery, random: Seeded) -> Surgery:
    """Leave the second PU one record, and put it on the first PU's."""
    first, table = file.valid.pu(0), _first_table(file)
    emptied = file.pu(1, **{each.count_field: 0 for each in file.valid.kinds.values()})
    shared = {table.offset_field: getattr(first, table.offset_field), table.count_field: 1}
    return emptied.pu(1, ofs_data=first.ofs_data, **shared)


def _move_the_base(file: Surgery, random: Seeded) -> Surgery:
    """Give the first PU a base, and take it off its offsets so that the tables stay put."""
    first, base = file.valid.pu(0), random.between(1, 48)
    names = [table.offset_field for table in file.valid.kinds.values()]
    return file.pu(0, ofs_data=base, **{name: getattr(first, name) - base for name in names})


_CHANGES: dict[RuleId, Callable[[Surgery, Seeded], Surgery]] = {
    "O64-HEADER-SIZE": lambda f, r: f.cut(r.between(16, f.valid.variant.header.size - 1)),
    "O64-MAGIC": lambda f, r: f.raw(at := r.between(1, 3), bytes([f.data[at] ^ 0x20])),
    "O64-VERSION": lambda f, r: f.header(version=r.choice([1, 3, 9])),
    "O64-PU-HEADER-SIZE": lambda f, r: f.header(len_pu_header=r.choice([0, 144, 160])),
    "O64-PHASE": lambda f, r: f.header(phase=r.choice([-1, 5, 100_000_000])),
    "O64-PU-BOUNDS": lambda f, r: f.header(num_pus=_beyond(f, r)),
    "O64-STRING-BOUNDS": lambda f, r: f.header(len_strings=_beyond(f, r)),
    "O64-TABLE-BOUNDS": lambda f, r: f.pu(0, **{_first_table(f).count_field: _beyond(f, r)}),
    "O64-OVERLAP": _share_a_table,
    "O64-NAME-BOUNDS": lambda f, r: f.pu(0, ofs_name=_beyond(f, r)),
    "O64-NAME-OVERLAP": lambda f, r: f.pu(1, ofs_name=r.below(4)),
    "O64-SWITCH-LENGTH": lambda f, r: _record(f, "switch_lengths", num_targets=-r.skewed(8)),
    "O64-FREQ-TYPE": lambda f, r: _record(f, None, type=r.choice([-4, 2, 7])),
    "O64-FREQ-VALUE": lambda f, r: _record(f, None, value=-r.between(1, 99)),
    "O64-VALUE-COUNT": lambda f, r: _record(f, "value", num_used=r.choice([-1, SLOTS + 1])),
    "O64-CG-END": lambda f, r: f.cut(f.size - 1),
    "O64-STRIDE-BASE": _move_the_base,
}
BREAKABLE = tuple(_CHANGES)
