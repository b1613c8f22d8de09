"""Every byte of a MethodData object, from the debug reader's positions."""

import re
from collections.abc import Iterator
from contextlib import suppress

from profspec.errors import InvalidInputError
from profspec.formats import Options
from profspec.generated.debug.hotspot_method_data import HotspotMethodData as Debug
from profspec.hotspot import walk as w
from profspec.hotspot.names import names_from
from profspec.hotspot.reader import len_header, survey_object
from profspec.hotspot.records import STATUS_BITS
from profspec.hotspot.variants import Geometry, layout_from, piece, preset
from profspec.schema.spans import Span, read_spans
from profspec.values.scalars import Name

# From a field's path inside a record to its key in the document. The first match wins.
_KEYS = [
    (re.compile(pattern), key)
    for pattern, key in (
        (r"flag_byte", "flags"),
        (r"wide_trap_state", "trap"),
        (r"arms\[0\]\.count", "default.count"),
        (r"arms\[0\]\.displacement", "default.target"),
        (r"displacement", "target"),
        (r"(.*)\.pointer", r"\1.address"),
        (r"(.*)\.entry", r"\1"),
        (r"(returns\[\d+\])\.displacement", r"\1.bci"),
        (r"length\..*|odd_cell", ""),
    )
]
_CASE = re.compile(r"arms\[(\d+)\]\.(count|displacement)")
_POINTER = re.compile(r".*\.(pointer|entry|returned|method)")


def explain(data: bytes, variant: str, options: Options) -> Iterator[Span]:
    geometry, start = preset(variant).adjusted(layout_from(options)), len_header(variant)
    names = names_from(options.get("names", {}))
    areas = survey_object(data, variant, geometry).areas
    for span in read_spans(piece("ObjectHeader", data, geometry, variant, Debug), "header"):
        key = span.path.removeprefix("header.")
        if key.startswith("opaque"):
            yield span._replace(value="", role="garbage", meaning="$.opaque")
        else:
            yield span._replace(
                meaning=f"$.{key}" if key.startswith(("counters", "trap")) else None
            )
    listed = {"records": areas.main, "traps": areas.traps, "handlers": areas.handlers}
    places = {
        record.position: f"{key}[{index}]"
        for key, records in listed.items()
        for index, record in enumerate(records)
    }
    first_free = areas.len_main + sum(slot.size for slot in areas.traps)
    for index in range(areas.free_slots):
        places[first_free + index * w.fixed_size(w.FREE, geometry)] = f"free_slots[{index}]"
    for key, single in (("arg_info", areas.arg_info), ("parameters", areas.parameters)):
        if single:
            places[single.position] = key
    for index, (position, end) in enumerate(_extents(data[start:], geometry)):
        path = places.get(position, f"unplaced[{index}]")
        stored = piece("Record", data[start + position : start + end], geometry, None, Debug)
        for span in read_spans(stored, path, start + position):
            yield _annotated(span, path, data, geometry, names)


def _extents(cells: bytes, geometry: Geometry) -> Iterator[tuple[int, int]]:
    """Where each record starts and ends, with the one at which the walk fails."""
    end = 0
    with suppress(InvalidInputError):
        for record in w.walk(cells, geometry):
            end = record.position + record.size
            yield record.position, end
    if end < len(cells):
        yield end, len(cells)


def _annotated(
    span: Span, path: str, data: bytes, geometry: Geometry, names: dict[int, Name]
) -> Span:
    if span.path.endswith(("padding", "high_half_first", "high_half_last")):
        return span._replace(value="", role="padding")
    if _POINTER.fullmatch(span.path):
        cell = int.from_bytes(data[span.offset : span.offset + span.size], geometry.byte_order)
        name = names.get(cell) or names.get(cell & ~STATUS_BITS)
        span = span._replace(value=f"{cell:#x} {name}" if name else f"{cell:#x}")
    inner = re.sub(r"^(body\.)?(call\.|types\.)?", "", span.path.removeprefix(f"{path}."))
    return span._replace(meaning=_meaning(path, inner))


def _meaning(record: str, inner: str) -> str | None:
    if record.startswith("unplaced"):
        return None
    if record.startswith("free_slots"):
        return "$.free_slots"
    if record in ("arg_info", "parameters"):
        item = re.fullmatch(r"\w+(\[\d+\](\.slot)?)(\.entry)?", inner)
        return f"$.{record}{item[1] if item else ''}"
    if (case := _CASE.fullmatch(inner)) and case[1] != "0":
        key = f"cases[{int(case[1]) - 1}].{'count' if case[2] == 'count' else 'target'}"
    else:
        keys = (found.expand(key) for pattern, key in _KEYS if (found := pattern.fullmatch(inner)))
        key = next(keys, "" if record.startswith("handlers") and inner == "tag" else inner)
    return f"$.{record}.{key}".removesuffix(".")
