"""From a document to bytes, through the generated writer, laid out as the runtimes do it."""

from typing import Any

from profspec import kaitai
from profspec.documents import refuse
from profspec.generated.open64_feedback import Open64Feedback
from profspec.kaitai import Node
from profspec.open64 import document as doc
from profspec.open64.complete import complete
from profspec.open64.records import RecordWriter
from profspec.open64.variants import MAGIC, MARKERS, Variant, all_variants

Fields = dict[str, Any]
_RANGE = "O64-WRITE-RANGE"
_ALIGNMENT = 8
_SHARED_PLACEHOLDERS = {"handle": 11111, **MARKERS}
_PLACEHOLDERS = {
    "whirl": {"ofs_edges": 222, "ofs_values_nokey": 444, "ofs_strides": 555},
    "cg": {"num_nodes": 54321, "ofs_icalls": 333},
}
# The CG runtime points the tables that it lacks at its edge table.
_AT_EDGES = (
    *("ofs_invokes", "ofs_branches", "ofs_switches", "ofs_switch_lengths", "ofs_compgotos"),
    *("ofs_compgoto_lengths", "ofs_loops", "ofs_short_circuits", "ofs_calls"),
)


def encode(feedback: doc.Feedback, variant: str | None = None) -> bytes:
    """The file that a document describes. Raises InvalidInputError rather than lose data."""
    target = all_variants()[variant or feedback.variant or "key"]
    writer = RecordWriter(target, may_round=not (feedback.variant or "").startswith("sl"))
    feedback = complete(feedback, target)
    family = feedback.family or "whirl"
    pus = [_pu(unit, f"$.units[{i}]", family, writer) for i, unit in enumerate(feedback.units)]

    strings = bytearray()
    for pu in pus:
        pu["ofs_name"] = len(strings)
        strings += pu["name"] + b"\0"
    place = _place_whirl if family == "whirl" else _place_cg
    header, size = place(pus, len(strings), target)
    if size >= 2**32:
        raise refuse("$", f"the file would take {size} bytes, but offsets have 32 bits", _RANGE)
    header |= {
        "ident": MAGIC[family].ljust(target.header.fields["ident"].size, b"\0"),
        "version": 2,
        "len_pu_header": target.pu_header.size,
        "num_pus": len(pus),
        "len_strings": len(strings),
        "phase": Open64Feedback.Phases(feedback.phase),
    }
    fields = {
        "header": Node(Open64Feedback.Header, header),
        "pus": [Node(Open64Feedback.PuHeader, pu) for pu in pus],
        "strings": bytes(strings),
    }
    root = Node(Open64Feedback, fields, tuple(target.layouts.params.values()))
    return kaitai.write(kaitai.assemble(root, target.layouts.endian == "le"), size)


def _pu(unit: doc.Unit, path: str, family: doc.Family, writer: RecordWriter) -> Fields:
    """A PU header and its tables, not yet placed. Garbage is zero."""
    if 0 in unit.name:
        raise refuse(f"{path}.name", "a name cannot hold a zero byte, which would end it", _RANGE)
    layout = writer.variant.pu_header.fields
    pu: Fields = dict.fromkeys(layout, 0) | {
        "name": bytes(unit.name),
        "checksum": unit.checksum,
        "num_nodes": unit.size or 0,
        "address": writer.integer(layout["address"], unit.address or 0, f"{path}.address"),
        "instr_exec_count": unit.instr_exec_count or 0,
    }
    pu |= _SHARED_PLACEHOLDERS | _PLACEHOLDERS[family]
    for table in writer.variant.tables(family):
        records = getattr(unit.tables, table.name)
        pu[table.count_field] = len(records)
        pu[table.plural] = [
            writer.record(table.record, record, f"{path}.tables.{table.name}[{site}]")
            for site, record in enumerate(records)
        ]
        if table.lengths:
            pu[table.lengths.plural] = [
                Node(Open64Feedback.SwitchLength, {"num_targets": len(record.targets)})
                for record in records
            ]
    return pu


def _place_whirl(pus: list[Fields], len_strings: int, variant: Variant) -> tuple[Fields, int]:
    """Data, PU headers, strings. Returns the header's offsets and the size of the file."""
    ofs_data = 0
    for pu in pus:
        pu["ofs_data"], position = ofs_data, 0
        for table in variant.tables("whirl"):
            position += -position % _ALIGNMENT
            pu[table.offset_field] = position
            if table.lengths:
                targets = sum(len(site.fields["targets"]) for site in pu[table.plural])
                position += targets * variant.size_of(table)
                pu[table.lengths.offset_field] = position
            position += pu[table.count_field] * variant.size_of(table.lengths or table)
        ofs_data += position
    ofs_pus = variant.header.size + ofs_data
    ofs_strings = ofs_pus + len(pus) * variant.pu_header.size
    header = {"ofs_profile": variant.header.size, "ofs_pus": ofs_pus, "ofs_strings": ofs_strings}
    return header, ofs_strings + len_strings


def _place_cg(pus: list[Fields], len_strings: int, variant: Variant) -> tuple[Fields, int]:
    """PU headers, strings, data, one more byte. Returns what `_place_whirl` does."""
    ofs_strings = variant.header.size + len(pus) * variant.pu_header.size
    position = ofs_strings + len_strings
    for pu in pus:
        for table in variant.tables("cg"):
            if table.name == "cache" and [pu["num_caches"], position] == [*MARKERS.values()]:
                position += 1  # Or the PU would pass for KEY's (O64-WRITE-MARKERS).
            pu[table.offset_field] = position
            position += pu[table.count_field] * variant.size_of(table)
        pu |= dict.fromkeys(_AT_EDGES, pu["ofs_edges"])
    header = {"ofs_profile": 0, "ofs_pus": variant.header.size, "ofs_strings": ofs_strings}
    return header, position + 1
