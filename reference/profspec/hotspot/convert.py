"""Carrying a profile to another variant, where some numbers would mean something else."""

from typing import TypeVar

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.nodes import cannot_store
from profspec.hotspot.releases import Candidates, Release
from profspec.hotspot.variants import Geometry, preset
from profspec.values.scalars import Int64, UInt64

B = TypeVar("B", doc.MethodData, doc.Method)


def converted_geometry(layout: doc.Layout, variant: str) -> Geometry:
    """The widths were the user's choice of JVM flags, so they stay. The rest is the variant's."""
    return preset(variant).adjusted(
        replace(layout, cell_size=None, byte_order=None, nonprofiled_cells=None)
    )


def convert(body: B, source: Candidates, target: Release, geometry: Geometry, path: str) -> B:
    """The body for another release, without the opaque bytes of the old build."""
    if target not in source:
        _refuse_numbers(body, path)
    if body.counters is None and (body.opaque or "").strip("0"):
        message = "the counters are still in `opaque`; dump the file again with its own --variant"
        raise cannot_store(f"{path}.opaque", message)
    records = [
        _type_check(record, source, target, geometry, f"{path}.records[{index}]")
        if isinstance(record, doc.ReceiverType) and target not in source
        else record
        for index, record in enumerate(body.records)
    ]
    return replace(body, records=records, opaque=None)


def _refuse_numbers(body: doc.Body, path: str) -> None:
    advice = "has no name, and its number may mean something else in another JDK"
    for key in filter(str.isdigit, body.trap_history):
        message = f"the reason {key} {advice}; dump the file again with its own --variant"
        raise cannot_store(f"{path}.trap_history", message)
    for area in ("records", "traps", "handlers"):
        for index, record in enumerate(getattr(body, area)):
            for value in (*record.flags, record.trap and record.trap.reason):
                if isinstance(value, int):
                    message = f"the flag or reason {value} {advice}"
                    raise cannot_store(f"{path}.{area}[{index}]", message)


def _type_check(
    record: doc.ReceiverType, source: Candidates, target: Release, geometry: Geometry, path: str
) -> doc.ReceiverType:
    """From JDK 22, `count` holds what `nonprofiled_count` did, and failed checks go uncounted."""
    if all(each.counts_failed_checks == target.counts_failed_checks for each in source):
        return record
    missed = record.nonprofiled_count or 0
    if not target.counts_failed_checks and not record.count and missed < 2**63:
        return replace(record, count=Int64(missed), nonprofiled_count=None)
    if not record.count:
        return record
    is_new = not any(each.counts_failed_checks for each in source)
    if is_new and record.count > 0 and geometry.has_nonprofiled_cell and not missed:
        return replace(record, count=Int64(0), nonprofiled_count=UInt64(record.count))
    what = "objects that no row counted" if is_new else "failed checks"
    raise cannot_store(f"{path}.count", f"JDK {target.title} has no cell for the {what}")
