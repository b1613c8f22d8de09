"""From a document to bytes, through the generated writer.

`defaults.py` fills in the document, `write_records.py` converts its records, and `placement.py`
works out the offsets. This module joins the three.
"""

from typing import Any

from profspec.documents import refuse
from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64 import Family
from profspec.open64 import document as doc
from profspec.open64.codec.defaults import complete
from profspec.open64.codec.placement import DATA_FIELDS, Placement, pack_tables, passes_for_key
from profspec.open64.codec.write_records import RecordWriter
from profspec.open64.variants import Table, Variant, variant_named
from profspec.schema import kaitai
from profspec.schema.kaitai import Node

Fields = dict[str, Any]


def encode(feedback: doc.Feedback, variant: str | None = None) -> bytes:
    """The file that a document describes. Raises InvalidInputError rather than lose data."""
    target = variant_named(variant or feedback.variant)
    writer = RecordWriter(target, may_round=not variant_named(feedback.variant).is_sl)
    feedback = complete(feedback, target)
    family = feedback.family or "whirl"
    pus = [_pu(unit, f"$.units[{i}]", family, writer) for i, unit in enumerate(feedback.units)]
    strings = b"\0".join([*(pu["name"] for pu in pus), b""])
    placement, places = _place(target, family, pus, len(strings))

    header = placement.header(Open64Feedback.Phases(feedback.phase))
    zeros = dict.fromkeys(target.pu_header.fields, 0)
    headers = (zeros | place | pu for place, pu in zip(places, pus, strict=True))
    fields = {
        "header": Node(Open64Feedback.Header, header),
        "pus": [Node(Open64Feedback.PuHeader, each) for each in headers],
        "strings": strings,
    }
    root = Node(Open64Feedback, fields, tuple(target.layouts.params.values()))
    return kaitai.write(kaitai.assemble(root, target.layouts.endian == "le"), placement.file_size)


def _place(
    variant: Variant, family: Family, pus: list[Fields], len_strings: int, gap: int = 0
) -> tuple[Placement, list[Fields]]:
    """Where the parts of the file lie, and for each PU the fields that locate what it owns."""
    kinds = variant.kinds(family)
    counts = ({name: _count(pu, table) for name, table in kinds.items()} for pu in pus)
    packs = [pack_tables(variant, family, each) for each in counts]
    len_tables = sum(size for _, size in packs)
    placement = Placement(variant, family, len(pus), len_strings, len_tables, gap)
    places, ofs_name, earlier = [], 0, 0
    for pu, (packed, size) in zip(pus, packs, strict=True):
        places.append(placement.pu_header(packed, earlier) | {"ofs_name": ofs_name})
        ofs_name += len(pu["name"]) + 1
        earlier += size
    if any(map(passes_for_key, places)):
        return _place(variant, family, pus, len_strings, gap + 1)
    return placement, places


def _pu(unit: doc.Unit, path: str, family: Family, writer: RecordWriter) -> Fields:
    """A PU's name, its tables and the fields of its header that are data."""
    if 0 in unit.name:
        message = "a name cannot hold a zero byte, which would end it"
        raise refuse(f"{path}.name", message, "O64-WRITE-RANGE")
    pu: Fields = {"name": bytes(unit.name)}
    for name, key in DATA_FIELDS[family].items():
        field = writer.variant.pu_header.fields[name]
        pu[name] = writer.integer(field, getattr(unit, key), f"{path}.{key}")
    for table in writer.variant.tables(family):
        records, at = getattr(unit.tables, table.name), f"{path}.tables.{table.name}"
        pu[table.instance] = [writer.record(table, r, f"{at}[{n}]") for n, r in enumerate(records)]
        if table.lengths:
            lengths = ({"num_targets": len(record.targets)} for record in records)
            pu[table.lengths.instance] = [Node(Open64Feedback.SwitchLength, n) for n in lengths]
    return pu


def _count(pu: Fields, table: Table) -> int:
    """The records of a table; for a switch, its frequencies."""
    sites = pu[table.instance]
    return sum(len(site.fields["targets"]) for site in sites) if table.lengths else len(sites)
