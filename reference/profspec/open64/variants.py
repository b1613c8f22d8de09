"""The variants, and the tables that each has. Both come from the schema's layout tables."""

from dataclasses import dataclass
from functools import cache, cached_property

from profspec.open64 import Family
from profspec.schema.layouts import Field, Layout, VariantLayouts, load

MARKERS = {"marker_444": 444, "marker_666": 666}
"""KEY's PU header holds these where Loongson's has two cache fields. Nothing else differs."""
SL_BIAS = 3
"""SL stores a frequency's value as an unsigned number, so it adds this to make room for -3."""
ALIGNMENT = 8
"""The WHIRL runtimes start a table at a multiple of this. A reader cannot rely on it."""


@dataclass(frozen=True)
class Table:
    """One kind of table in one variant, by the schema's names."""

    name: str
    """Its key in a document."""
    family: Family
    instance: str
    """Its name in `pu_header`, which also has the two fields that locate it."""
    offset_field: str
    count_field: str
    record: str
    """The type of its records, whose size and fields follow."""
    record_size: int
    fields: dict[str, Field]
    lengths: "Table | None"
    """Switches differ in their number of targets, so the records of a switch table are bare
    frequencies, and this second array says how many of them each site owns."""


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    layouts: VariantLayouts

    @property
    def is_sl(self) -> bool:
        """SL counts in exact 32-bit integers, where the others use binary32 and 64-bit integers."""
        return self.name.startswith("sl")

    @property
    def counter_bits(self) -> int:
        """The width of the values and counters in a table of top values."""
        return 8 * self.layouts.types["top_values"].fields["exec_counter"].size

    @property
    def header(self) -> Layout:
        return self.layouts.types["header"]

    @property
    def pu_header(self) -> Layout:
        return self.layouts.types["pu_header"]

    def tables(self, family: Family) -> list[Table]:
        """The tables that a file can hold (O64-FAMILY), in the order that the runtimes write."""
        return [table for table in self._tables if table.family == family]

    def kinds(self, family: Family) -> dict[str, Table]:
        """The same by name, with each switch table followed by its lengths."""
        return {t.name: t for table in self.tables(family) for t in (table, table.lengths) if t}

    @cached_property
    def _tables(self) -> list[Table]:
        names = self.pu_header.tables
        return [self._table(name) for name in names if not name.endswith("_lengths")]

    def _table(self, name: str) -> Table:
        stated, lengths = self.pu_header.tables[name], f"{name}_lengths"
        is_switch = lengths in self.pu_header.tables
        record = "freq" if is_switch else stated.type
        return Table(
            name=name,
            family="cg" if "not _root.is_whirl" in stated.condition else "whirl",
            instance=stated.instance,
            offset_field=stated.offset_field,
            count_field=stated.count_field,
            record=record,
            record_size=self.layouts.types[record].size,
            fields=self.layouts.types[record].fields,
            lengths=self._table(lengths) if is_switch else None,
        )


@cache
def all_variants() -> dict[str, Variant]:
    schema = load("open64_feedback")
    return {name: Variant(name, layouts) for name, layouts in schema.variants.items()}


def variant_named(name: str | None) -> Variant:
    """KEY is the default, as it is what Open64 itself writes."""
    return all_variants()[name or "key"]
