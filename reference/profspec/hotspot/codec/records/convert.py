"""Carrying a profile to another variant, where some numbers would mean something else."""

from typing import TypeVar

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.cell_writer import cannot_store
from profspec.hotspot.releases import Release, Releases
from profspec.hotspot.variants import Jvm, RecordLayout, jvm_of
from profspec.values.scalars import Int64, UInt64

B = TypeVar("B", doc.MethodData, doc.Method)


def converted_jvm(stated: doc.Layout, variant: str) -> Jvm:
    """The widths were the user's choice of JVM flags, so they stay. The rest is the variant's."""
    return jvm_of(variant, replace(stated, cell_size=None, byte_order=None, nonprofiled_cells=None))


def convert(body: B, source: Releases, jvm: Jvm, path: str) -> B:
    """The body for another JVM, without the opaque bytes of the old build."""
    (target,), layout = jvm
    if target not in source:
        _refuse_numbers(body, path)
    if body.counters is None and (body.opaque or "").strip("0"):
        message = "the counters are still in `opaque`; dump the file again with its own --variant"
        raise cannot_store(f"{path}.opaque", message)
    records = [
        _type_check(record, source, target, layout, f"{path}.records[{index}]")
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
    record: doc.ReceiverType, source: Releases, target: Release, layout: RecordLayout, path: str
) -> doc.ReceiverType:
    """Move a type check's count of the objects that missed every row.

    Up to JDK 21 it is in `nonprofiled_count`, and `count` holds the failed checks. From 22 it is
    in `count`, and failed checks are not counted.
    """
    if all(each.counts_failed_checks == target.counts_failed_checks for each in source):
        return record
    missed = record.nonprofiled_count or 0
    if not target.counts_failed_checks and not record.count and missed < 2**63:
        return replace(record, count=Int64(missed), nonprofiled_count=None)
    if not record.count:
        return record
    is_new = not any(each.counts_failed_checks for each in source)
    if is_new and record.count > 0 and layout.has_nonprofiled_cell and not missed:
        return replace(record, count=Int64(0), nonprofiled_count=UInt64(record.count))
    what = "objects that no row counted" if is_new else "failed checks"
    raise cannot_store(f"{path}.count", f"JDK {target.title} has no cell for the {what}")
