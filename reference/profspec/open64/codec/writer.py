"""From a document to bytes, through the generated writer.

`defaults.py` fills in the document, `write_records.py` converts its records, and `placement.py`
works out the offsets. This module joins the three.
"""

from typing import Any

import numpy as np

from profspec.documents import refuse
from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64 import Family
from profspec.open64 import document as doc
from profspec.open64.codec.defaults import complete
from profspec.open64.codec.placement import DATA_FIELDS, place
from profspec.open64.codec.write_records import RecordWriter
from profspec.open64.variants import Table, variant_named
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
    counts = {
        name: np.array([_count(pu, table) for pu in pus], np.int64)
        for name, table in target.kinds(family).items()
    }
    placed = place(target, family, feedback.phase or 0, [pu["name"] for pu in pus], counts)

    header = dict(zip(target.header.fields, placed.header.item(), strict=True))
    header |= {"ident": header["ident"].tobytes(), "phase": Open64Feedback.Phases(feedback.phase)}
    places = (dict(zip(target.pu_header.fields, row, strict=True)) for row in placed.units.tolist())
    fields = {
        "header": Node(Open64Feedback.Header, header),
        "pus": [Node(Open64Feedback.PuHeader, at | pu) for at, pu in zip(places, pus, strict=True)],
        "strings": placed.strings,
    }
    root = Node(Open64Feedback, fields, tuple(target.layouts.params.values()))
    return kaitai.write(kaitai.assemble(root, target.layouts.endian == "le"), placed.file_size)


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
