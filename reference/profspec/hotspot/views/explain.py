"""Every byte of a MethodData object, from the debug reader's positions.

That reader is slow, so it reads only the first record of each kind. The others of that kind have
the same fields, and get a copy of its spans with their own values.
"""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import astuple, replace

from profspec.errors import InvalidInputError
from profspec.formats import Options
from profspec.hotspot.codec.mdo.check import check_object
from profspec.hotspot.codec.mdo.header import len_header
from profspec.hotspot.codec.records.areas import Areas
from profspec.hotspot.codec.records.offsets import fixed_size
from profspec.hotspot.codec.records.reader import STATUS_BITS
from profspec.hotspot.codec.schema import Tag, unread
from profspec.hotspot.fast.engine import FAST
from profspec.hotspot.fast.tracing import trace_record
from profspec.hotspot.options import stated_layout, stated_names
from profspec.hotspot.tools.objects import required_variant
from profspec.hotspot.variants import RecordLayout, preset
from profspec.schema.spans import Span, read_spans, shown
from profspec.values.scalars import Name

Names = dict[int, Name]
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


def explain(data: bytes, variant: str | None, options: Options) -> Iterator[Span]:
    return _spans(data, required_variant(data, variant, options), options)


def _spans(data: bytes, variant: str, options: Options) -> Iterator[Span]:
    # The debug reader is large, and `show` and `diff` load this module too.
    from profspec.generated.debug.hotspot_method_data import HotspotMethodData as Debug

    layout, start = preset(variant).adjusted(stated_layout(options)), len_header(variant)
    names = stated_names(options)
    areas = check_object(data, variant, layout, FAST).areas
    for span in read_spans(unread(Debug.ObjectHeader, data, layout, variant), "header"):
        key = span.path.removeprefix("header.")
        if key.startswith("opaque"):
            yield replace(span, value="", role="garbage", meaning="$.opaque")
        else:
            is_in_document = key.startswith(("counters", "trap"))
            yield replace(span, meaning=f"$.{key}" if is_in_document else None)
    cells, paths = data[start:], _record_paths(areas, layout)
    models: dict[tuple[str, int, int], _Model] = {}
    for index, (position, size, is_whole) in enumerate(_extents(cells, layout)):
        path, offset = paths.get(position) or f"unplaced[{index}]", start + position
        kind = path.partition("[")[0], cells[position], size
        if is_whole and (model := models.get(kind)):
            yield from model.copy(path, offset)
            continue
        stored = unread(Debug.Record, data[offset : offset + size], layout)
        found = read_spans(stored, path, offset)
        spans = [_annotated(span, path, data, layout, names) for span in found]
        yield from spans
        if is_whole and path.endswith("]"):
            models[kind] = _Model(spans, path, data, layout, names)


class _Model:
    """The spans of one whole record, to be copied for others with its tag and size in its area."""

    def __init__(
        self, spans: list[Span], path: str, data: bytes, layout: RecordLayout, names: Names
    ) -> None:
        self._spans, self._path, self._data = spans, path, data
        start, size = spans[0].offset, sum(span.size for span in spans)
        tag = data[start]
        _, codes = trace_record(tag, (size - fixed_size(tag, layout)) // layout.len_cell, layout)
        # An empty field has no span.
        self._format = struct.Struct(layout.struct_order + "".join(c for c in codes if c != "0s"))
        self._texts = [_text_maker(span, names) for span in spans]

    def copy(self, path: str, offset: int) -> list[Span]:
        shift, skip = offset - self._spans[0].offset, len(self._path)
        own, copies = f"$.{self._path}", []
        values = self._format.unpack_from(self._data, offset)
        for span, text_of, value in zip(self._spans, self._texts, values, strict=True):
            at, size, inner, text, role, meaning, label = astuple(span)
            if text_of:
                text = text_of(value)
                label = label and f"at bci {text}"
            if meaning and meaning.startswith(own):
                meaning = f"$.{path}{meaning[skip + 2 :]}"
            copies.append(Span(at + shift, size, path + inner[skip:], text, role, meaning, label))
        return copies


def _text_maker(span: Span, names: Names) -> Callable[[int], str] | None:
    """How to show this field's value, unless that is the same in each record of its kind."""
    if span.role != "field" or span.path.endswith(".tag"):
        return None
    return partial(_pointer_text, names) if _POINTER.fullmatch(span.path) else shown


def _pointer_text(names: Names, cell: int) -> str:
    name = names.get(cell) or names.get(cell & ~STATUS_BITS)
    return f"{cell:#x} {name}" if name else f"{cell:#x}"


def _record_paths(areas: Areas, layout: RecordLayout) -> dict[int, str]:
    """The place in the document of the record at each position."""
    listed = {"records": areas.main, "traps": areas.traps, "handlers": areas.handlers}
    paths = {
        record.position: f"{key}[{index}]"
        for key, records in listed.items()
        for index, record in enumerate(records)
    }
    first_free = areas.len_main + sum(slot.size for slot in areas.traps)
    for index in range(areas.free_slots):
        paths[first_free + index * fixed_size(Tag.free, layout)] = f"free_slots[{index}]"
    for key, single in (("arg_info", areas.arg_info), ("parameters", areas.parameters)):
        if single:
            paths[single.position] = key
    return paths


def _extents(cells: bytes, layout: RecordLayout) -> Iterator[tuple[int, int, bool]]:
    """Each record's position and size, and whether it is whole. Only the last may not be."""
    end = 0
    with suppress(InvalidInputError):
        for record in FAST.walk(cells, layout, 0):
            end = record.end
            yield record.position, record.size, True
    if end < len(cells):
        yield end, len(cells) - end, False


def _annotated(span: Span, path: str, data: bytes, layout: RecordLayout, names: Names) -> Span:
    if span.path.endswith(("padding", "high_half_first", "high_half_last")):
        return replace(span, value="", role="padding")
    if _POINTER.fullmatch(span.path):
        cell = int.from_bytes(data[span.offset : span.offset + span.size], layout.byte_order)
        span = replace(span, value=_pointer_text(names, cell))
    inner = re.sub(r"^(body\.)?(call\.|types\.)?", "", span.path.removeprefix(f"{path}."))
    # A tag is shown as `branch (7)`.
    labels = {f"{path}.tag": span.value.partition(" ")[0], f"{path}.bci": f"at bci {span.value}"}
    label = labels.get(span.path, "") if path.startswith(("records", "traps", "handlers")) else ""
    return replace(span, meaning=_meaning(path, inner), label=label)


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
