"""The variants and families, and which tables each has and where its PU header places them."""

from dataclasses import dataclass
from functools import cache

from profspec.open64.document import Family
from profspec.schema.layouts import Layout, VariantLayouts, load

MAGIC: dict[Family, bytes] = {"whirl": b"\x7fINS\0", "cg": b"0123456789abcde\0"}
MARKERS = {"marker_444": 444, "marker_666": 666}
"""What KEY writes where Loongson has its cache fields."""
SL_BIAS = 3


@dataclass(frozen=True)
class Table:
    """A kind of table, by the schema's names for it."""

    name: str
    """Its key in a document."""
    record: str
    """The type of its records; for a switch, of its frequencies."""
    plural: str
    """Its instance in `pu_header`."""
    offset_field: str
    lengths: "Table | None" = None
    """The array that divides a switch's frequencies among its sites."""

    @property
    def count_field(self) -> str:
        return f"num_{_COUNTED_WITH.get(self.plural, self.plural)}"


_COUNTED_WITH = {"switch_lengths": "switches", "compgoto_lengths": "compgotos"}


def _table(name: str, record: str, plural: str) -> Table:
    lengths = None
    if record == "freq":
        lengths = _table(f"{name}_lengths", "switch_length", f"{name}_lengths")
    return Table(name, record, plural, f"ofs_{plural}", lengths)


# In the order that the runtimes write them.
_TABLES: dict[Family, tuple[Table, ...]] = {
    "whirl": (
        _table("invoke", "invoke", "invokes"),
        _table("branch", "branch", "branches"),
        _table("switch", "freq", "switches"),
        _table("compgoto", "freq", "compgotos"),
        _table("loop", "loop", "loops"),
        _table("short_circuit", "short_circuit", "short_circuits"),
        _table("call", "call", "calls"),
        _table("value", "value_record", "values"),
        _table("value_fp_bin", "value_fp_bin", "value_fp_bins"),
        _table("icall", "top_values", "icalls"),
    ),
    "cg": (
        _table("edge", "edge", "edges"),
        Table("cg_value", "top_values", "cg_values", "ofs_values"),
        Table("cg_value", "top_values", "cg_values", "ofs_values_nokey"),
        _table("stride", "top_values", "strides"),
        _table("cache", "cache", "caches"),
    ),
}


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    layouts: VariantLayouts

    @property
    def is_sl(self) -> bool:
        return self.name.startswith("sl")

    @property
    def header(self) -> Layout:
        return self.layouts.types["header"]

    @property
    def pu_header(self) -> Layout:
        return self.layouts.types["pu_header"]

    def tables(self, family: Family) -> list[Table]:
        """The tables that a file can hold: those whose fields the PU header has (O64-FAMILY)."""
        fields = self.pu_header.fields
        return [t for t in _TABLES[family] if t.offset_field in fields and t.count_field in fields]

    def kinds(self, family: Family) -> dict[str, Table]:
        """The tables by name, each switch table followed by its lengths."""
        return {t.name: t for table in self.tables(family) for t in (table, table.lengths) if t}

    def size_of(self, table: Table) -> int:
        return self.layouts.types[table.record].size


@cache
def all_variants() -> dict[str, Variant]:
    schema = load("open64_feedback")
    return {name: Variant(name, tables) for name, tables in schema.variants.items()}


def family_of(data: bytes) -> Family | None:
    return next((family for family, magic in MAGIC.items() if data.startswith(magic)), None)
