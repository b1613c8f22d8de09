"""Reading an object's header and records, and checking that they agree."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from profspec.errors import Finding, UsageError
from profspec.hotspot.codec.mdo.header import header_field, len_header, no_parameters
from profspec.hotspot.codec.records.areas import Areas
from profspec.hotspot.codec.records.check import check_release, checked_areas, first_fault
from profspec.hotspot.codec.records.engine import Engine
from profspec.hotspot.releases import release_of
from profspec.hotspot.variants import LARGEST_PROFILE, RecordLayout
from profspec.schema.kaitai import Struct


class CheckedObject(NamedTuple):
    header: Struct
    """None if the data ends inside it."""
    areas: Areas
    findings: list[Finding]
    """With offsets from the start of the object."""


def check_object(data: bytes, variant: str, layout: RecordLayout, engine: Engine) -> CheckedObject:
    if len(data) > LARGEST_PROFILE:
        raise UsageError(f"the object is over the limit of {LARGEST_PROFILE >> 20} MiB")
    start = len_header(variant)
    if len(data) < start:
        message = f"the data ends inside the object's header, which has {start} bytes in {variant}"
        return CheckedObject(None, Areas(), [Finding("HS-OBJECT-SIZE", message, len(data))])
    header = engine.read_header(data, variant, layout)
    if findings := list(_check_header(header, len(data), variant, layout.len_cell)):
        return CheckedObject(header, Areas(), findings)
    areas = checked_areas(data[start:], layout, header.len_main, is_main_only=False, engine=engine)
    inner = [*areas.findings, *check_release(areas, release_of(variant))]
    findings = [replace(each, offset=start + (each.offset or 0)) for each in inner]
    if not first_fault(findings):
        findings += _check_area_offsets(header, areas, variant, layout)
    else:
        unbounded = checked_areas(data[start:], layout, None, is_main_only=False, engine=engine)
        findings += _suspect_len_main(findings[0], unbounded, header, variant)
    return CheckedObject(header, areas, findings)


def _check_header(header: Struct, size: int, variant: str, len_cell: int) -> Iterator[Finding]:
    room = size - len_header(variant)
    if header.len_object != size:
        message = f"the header gives the size {header.len_object}, but there are {size} bytes"
        yield Finding("HS-OBJECT-SIZE", message, len(header.opaque_start))
    elif not 0 <= header.len_main <= room or header.len_main % len_cell:
        message = (
            f"the size of the main area is {header.len_main}, "
            f"expected a multiple of {len_cell} from 0 to {room} in {variant}"
        )
        yield Finding("HS-MAIN-SIZE", message, header_field("len_main", variant).offset)


def _suspect_len_main(
    fault: Finding, areas: Areas, header: Struct, variant: str
) -> Iterator[Finding]:
    """The records may be sound, and only the header wrong about where the main area ends."""
    if areas.len_main != header.len_main and not first_fault(areas.findings):
        message = (
            f"the size of the main area is {header.len_main}, "
            f"but the records would be valid with {areas.len_main}"
        )
        yield Finding(fault.rule, message, header_field("len_main", variant).offset)


def _check_area_offsets(
    header: Struct, areas: Areas, variant: str, layout: RecordLayout
) -> Iterator[Finding]:
    end = header.len_object - len_header(variant)
    wanted = {
        "ofs_parameters": areas.parameters.position if areas.parameters else no_parameters(layout),
        "ofs_handlers": areas.handlers[0].position if areas.handlers else end,
    }
    for name, expected in wanted.items():
        found = getattr(header, name, expected)  # Before JDK 22 there is no `ofs_handlers`.
        if found != expected:
            area = name.removeprefix("ofs_")
            message = f"the header puts the {area} at {found}, expected {expected} in {variant}"
            yield Finding("HS-AREA-OFFSETS", message, header_field(name, variant).offset)
