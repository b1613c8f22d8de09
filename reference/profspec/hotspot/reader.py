"""From a MethodData object to its document, through the generated reader."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, cast

from kaitaistruct import KaitaiStructError

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.check import Areas, check_release, is_fault, survey
from profspec.hotspot.history import counters_from, history_from
from profspec.hotspot.names import names_from
from profspec.hotspot.records import RecordReader
from profspec.hotspot.releases import history_keys, release_of
from profspec.hotspot.variants import (
    LARGEST_PROFILE,
    Geometry,
    layout_from,
    piece,
    preset,
    preset_params,
)
from profspec.schema import kaitai
from profspec.schema.kaitai import Struct

_MOST_NAME_BYTES = 2**26


class Surveyed(NamedTuple):
    header: Struct
    areas: Areas
    findings: list[Finding]
    """With offsets in the object."""


def decode(data: bytes, variant: str, options: Options) -> doc.MethodData:
    """The document that an object means. Raises InvalidInputError if it is not valid."""
    names = names_from(options.get("names", {}))
    geometry = preset(variant).adjusted(layout_from(options))
    # Each record's answers spell out the names of its rows, and a row has two cells.
    longest = max(map(len, names.values()), default=0)
    if longest * len(data) // (2 * geometry.len_cell) > _MOST_NAME_BYTES:
        raise UsageError(
            f"--names has a name of {longest:,} bytes; in each row of this object, it would "
            f"pass the limit of {_MOST_NAME_BYTES >> 20} MiB of names"
        )
    header, areas, findings = survey_object(data, variant, geometry)
    for finding in filter(is_fault, findings):
        raise InvalidInputError(finding)
    reader = RecordReader(geometry, (release_of(variant),), lambda _, address: names.get(address))
    return doc.MethodData(
        variant=cast(doc.VariantName, variant),
        layout=geometry.layout,
        counters=counters_from(header.counters),
        trap_history=history_from(header.trap_history, object_history_keys(variant)),
        **reader.body(areas),
        opaque=_opaque(header, variant).hex(),
    )


def check(data: bytes, variant: str, options: Options) -> list[Finding]:
    names_from(options.get("names", {}))
    return survey_object(data, variant, preset(variant).adjusted(layout_from(options))).findings


def object_history_keys(variant: str) -> tuple[str, ...]:
    """A JVMCI build's history has room for more than the release's own reasons."""
    release = release_of(variant)
    return history_keys((release,), preset_params(variant)["len_history"] > len(release.reasons))


def no_parameters(geometry: Geometry) -> int:
    """What the header holds in place of the position of tag 12."""
    return -2 if geometry.is_wide else -1


def survey_object(data: bytes, variant: str, geometry: Geometry) -> Surveyed:
    if len(data) > LARGEST_PROFILE:
        raise UsageError(f"the object is over the limit of {LARGEST_PROFILE >> 20} MiB")
    header, start = piece("ObjectHeader", data, geometry, variant), len_header(variant)
    if len(data) < start:
        message = f"the data ends inside the object's header, which has {start} bytes in {variant}"
        return Surveyed(header, Areas(), [Finding("HS-OBJECT-SIZE", message, len(data))])
    if findings := list(_read_header(header, len(data), variant)):
        return Surveyed(header, Areas(), findings)
    areas = survey(data[start:], geometry, header.len_main, is_main_only=False)
    inner = [*areas.findings, *check_release(areas, release_of(variant))]
    findings = [replace(each, offset=start + (each.offset or 0)) for each in inner]
    if not any(map(is_fault, findings)):
        findings += _check_area_offsets(header, areas, variant, geometry)
    else:
        findings += _suspect_len_main(findings[0], data[start:], header, variant, geometry)
    return Surveyed(header, areas, findings)


def len_header(variant: str) -> int:
    return preset_params(variant)["len_header"]


def _read_header(header: Struct, size: int, variant: str) -> Iterator[Finding]:
    with suppress(KaitaiStructError):  # `len_main` is negative, and is reported below.
        header._read()
    len_cell, room = header._root.len_cell, size - len_header(variant)
    if header.len_object != size:
        message = f"the header gives the size {header.len_object}, but there are {size} bytes"
        yield Finding("HS-OBJECT-SIZE", message, len(header.opaque_start))
    elif not 0 <= header.len_main <= room or header.len_main % len_cell:
        message = (
            f"the size of the main area is {header.len_main}, "
            f"expected a multiple of {len_cell} from 0 to {room} in {variant}"
        )
        yield Finding("HS-MAIN-SIZE", message, preset_params(variant)["ofs_len_main"])


def _suspect_len_main(
    fault: Finding, cells: bytes, header: Struct, variant: str, geometry: Geometry
) -> Iterator[Finding]:
    """The records may be sound, and only the header wrong about where the main area ends."""
    areas = survey(cells, geometry, None, is_main_only=False)
    if areas.len_main != header.len_main and not any(map(is_fault, areas.findings)):
        message = (
            f"the size of the main area is {header.len_main}, "
            f"but the records would be valid with {areas.len_main}"
        )
        yield Finding(fault.rule, message, preset_params(variant)["ofs_len_main"])


def _check_area_offsets(
    header: Struct, areas: Areas, variant: str, geometry: Geometry
) -> Iterator[Finding]:
    end = header.len_object - len_header(variant)
    wanted = {
        "parameters": areas.parameters.position if areas.parameters else no_parameters(geometry),
        "handlers": areas.handlers[0].position if areas.handlers else end,
    }
    for place, (name, expected) in enumerate(wanted.items(), 1):
        found = getattr(header, f"ofs_{name}", expected)
        if found != expected:
            message = f"the header puts the {name} at {found}, expected {expected} in {variant}"
            offset = preset_params(variant)["ofs_len_main"] + 4 * place
            yield Finding("HS-AREA-OFFSETS", message, offset)


def _opaque(header: Struct, variant: str) -> bytes:
    """The header with zeros in every field that the document gives elsewhere."""
    header.len_object = header.len_main = header.ofs_parameters = header.ofs_handlers = 0
    header.trap_history = bytes(len(header.trap_history))
    for name in doc.Counters.__struct_fields__:
        setattr(header.counters, name, 0)
    header.counters._check()
    header._check()
    return kaitai.write(header, len_header(variant))
