"""Laying a file out as the runtimes do: every header field that says where something lies.

A WHIRL file has its tables first, then the PU headers and the names. A CG file has its tables last.
Any other layout would be valid too (O64-FREE-LAYOUT), so a port need not follow this one.
"""

from dataclasses import dataclass
from typing import Any

from profspec.documents import refuse
from profspec.open64 import MAGIC, Family
from profspec.open64.variants import ALIGNMENT, MARKERS, Variant

Number = Any
"""An integer that belongs to one PU. The fast engine gives an array instead, for all PUs at once,
so nothing here branches on one or changes one in place."""
Fields = dict[str, Number]

DATA_FIELDS = {
    "whirl": {"checksum": "checksum", "num_nodes": "size", "address": "address"},
    "cg": {"checksum": "checksum", "instr_exec_count": "instr_exec_count"},
}
"""The fields of a PU header that are data and not layout, each with its key in a document."""
# What the runtimes write in the fields that their family does not use.
_PLACEHOLDERS = {
    "whirl": {"ofs_edges": 222, "ofs_values_nokey": 444, "ofs_strides": 555},
    "cg": {"num_nodes": 54321, "ofs_icalls": 333},
}


def pack_tables(variant: Variant, family: Family, counts: Fields) -> tuple[Fields, Number]:
    """Put one PU's tables end to end from 0. Gives the fields that locate them, and their size.

    `counts` has, for each of `variant.kinds(family)`, how many records the PU owns.
    """
    fields, size = {}, 0
    for table in variant.kinds(family).values():
        if family == "whirl" and table.record != "switch_length":
            size = size + -size % ALIGNMENT
        fields[table.offset_field] = size
        if not table.lengths:
            fields[table.count_field] = counts[table.name]
        size = size + counts[table.name] * table.record_size
    return fields, size


@dataclass(frozen=True)
class Placement:
    """Where the parts of a file lie, given their sizes."""

    variant: Variant
    family: Family
    num_pus: int
    len_strings: int
    len_tables: int
    gap: int = 0
    """Unused bytes before the tables of a CG file. See `passes_for_key`."""

    def __post_init__(self) -> None:
        if self.file_size >= 2**32:
            message = f"the file would take {self.file_size} bytes, but its offsets have 32 bits"
            raise refuse("$", message, "O64-WRITE-RANGE")

    @property
    def ofs_pus(self) -> int:
        return self.variant.header.size + (self.len_tables if self.family == "whirl" else 0)

    @property
    def ofs_strings(self) -> int:
        return self.ofs_pus + self.num_pus * self.variant.pu_header.size

    @property
    def file_size(self) -> int:
        end = self.ofs_strings + self.len_strings
        # One byte follows the tables of a CG file (O64-CG-END).
        return end if self.family == "whirl" else end + self.gap + self.len_tables + 1

    def header(self, phase: int) -> dict[str, Any]:
        return {
            "ident": MAGIC[self.family].ljust(self.variant.header.fields["ident"].size, b"\0"),
            "version": 2,
            "ofs_profile": self.variant.header.size if self.family == "whirl" else 0,
            "ofs_pus": self.ofs_pus,
            "len_pu_header": self.variant.pu_header.size,
            "num_pus": self.num_pus,
            "ofs_strings": self.ofs_strings,
            "len_strings": self.len_strings,
            "phase": phase,
        }

    def pu_header(self, packed: Fields, earlier: Number) -> Fields:
        """The fields that locate a PU's `packed` tables, which follow `earlier` bytes of tables."""
        variant = self.variant
        unused = _PLACEHOLDERS[self.family] | MARKERS | {"handle": 11111}
        fields = {name: n for name, n in unused.items() if name in variant.pu_header.fields}
        fields |= packed
        if self.family == "whirl":
            return fields | {"ofs_data": earlier}
        # The base of a CG file is 0, so its offsets count from the file's start.
        start = self.ofs_strings + self.len_strings + self.gap + earlier
        for table in variant.tables("cg"):
            fields[table.offset_field] = start + packed[table.offset_field]
        # The CG runtime points most of the WHIRL tables, which it lacks, at its edge table.
        for name, table in variant.kinds("whirl").items():
            if name not in ("value", "value_fp_bin", "icall"):
                fields[table.offset_field] = fields["ofs_edges"]
        return fields


def passes_for_key(pu_header: Fields) -> Any:
    """Whether a Loongson PU has 444 cache records at 666. A gap mends that (O64-WRITE-MARKERS)."""
    count, offset = MARKERS.values()
    return (pu_header.get("num_caches") == count) & (pu_header.get("ofs_caches") == offset)
