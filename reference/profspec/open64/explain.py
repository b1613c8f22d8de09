"""Which bytes of a feedback file are which field."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import Any

from kaitaistruct import KaitaiStream

from profspec.errors import InvalidInputError, UsageError
from profspec.generated.debug.open64_feedback import Open64Feedback
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.check import sound_part
from profspec.open64.check_written import garbage
from profspec.open64.identify import choose_variant
from profspec.open64.variants import MAGIC, Table, Variant, all_variants, family_of
from profspec.schema.spans import Span, read_spans
from profspec.views.explain import MOST_SPANS

_HEADER_KEYS = {"header.ident": "$.family", "header.phase": "$.phase"}
_UNIT_KEYS = {
    "checksum": "checksum",
    "num_nodes": "size",
    "address": "address",
    "instr_exec_count": "instr_exec_count",
}


def explain(data: bytes, variant_name: str | None) -> Iterator[Span]:
    try:
        variant = choose_variant(data, variant_name)
    except InvalidInputError:
        variant = all_variants()["key"]
    reader = _Reader(data, variant)
    file = sound_part(data, variant)
    if file and (fields := _count_fields(file)) > MOST_SPANS:
        limit = f"over the {MOST_SPANS:,} that can be listed"
        raise UsageError(f"the file has {fields:,} fields, {limit}; try `show` or `check`")
    for span in reader.spans("header", 0, "header"):
        span = span._replace(meaning=_HEADER_KEYS.get(span.path))
        if span.path == "header.ident" and family_of(data) == "whirl":
            size = len(MAGIC["whirl"])
            yield Span(size, span.size - size, span.path, role="garbage")
            span = span._replace(size=size, value=repr(MAGIC["whirl"]).removeprefix("b"))
        yield span
    if file:
        is_garbage = {at for _, span in garbage(file) for at in span[::4]}
        for span in _body(file, reader):
            yield span._replace(role="garbage", meaning=None) if span.offset in is_garbage else span
        yield from _padding(file)


def _count_fields(file: FeedbackArrays) -> int:
    """How many fields the PU headers and tables hold, without reading them."""
    types = file.variant.layouts.types

    def fields_in(type_name: str) -> int:
        if type_name not in types:
            return 1
        return sum((f.count or 1) * fields_in(f.type) for f in types[type_name].fields.values())

    records = {"pus": "pu_header"} | {name: table.record for name, table in file.kinds.items()}
    return sum(int(file.regions[name].count.sum()) * fields_in(of) for name, of in records.items())


class _Reader:
    """Reads one record anywhere, so that a fault in another does not hide it."""

    def __init__(self, data: bytes, variant: Variant) -> None:
        self._stream = KaitaiStream(BytesIO(data))
        self._root = Open64Feedback(*variant.layouts.params.values(), self._stream)
        self._is_le = variant.layouts.endian == "le"

    def spans(self, type_name: str, offset: int, path: str) -> Iterator[Span]:
        cls: Any = getattr(Open64Feedback, type_name.title().replace("_", ""))
        self._stream.seek(offset)
        return read_spans(cls(self._stream, self._root, self._root, self._is_le), path)


def _body(file: FeedbackArrays, reader: _Reader) -> Iterator[Span]:
    start, size = int(file.header["ofs_pus"]), file.variant.pu_header.size
    # If the array is cut short, the headers before the cut are still worth seeing.
    stop = min(start + size * int(file.header["num_pus"]), len(file.data))
    for unit, offset in enumerate(range(start, stop, size)):
        for span in reader.spans("pu_header", offset, f"pus[{unit}]"):
            key = _UNIT_KEYS.get(span.path.partition(".")[2])
            yield span._replace(meaning=key and f"$.units[{unit}].{key}")
    yield from _names(file)
    for table in file.kinds.values():
        yield from _records(file, table, reader)


def _names(file: FeedbackArrays) -> Iterator[Span]:
    regions = file.regions["strings"]
    if not regions.start.size:
        return
    base, end = int(regions.start[0]), int(regions.end[0])
    starts = {int(index) + base: unit for unit, index in enumerate(file.units["ofs_name"])}
    for start, limit in pairwise([*sorted(at for at in starts if at < end), end]):
        name, terminator, _ = file.data[start:limit].partition(b"\0")
        unit, shown = starts[start], name.decode(errors="backslashreplace")
        yield Span(
            start,
            len(name + terminator),
            f"pus[{unit}].name",
            shown,
            meaning=f"$.units[{unit}].name",
        )


def _records(file: FeedbackArrays, table: Table, reader: _Reader) -> Iterator[Span]:
    regions, size = file.regions[table.name], file.variant.size_of(table)
    for unit, start, count in zip(
        *(a.tolist() for a in (regions.unit, regions.start, regions.count)), strict=True
    ):
        if table.lengths:
            sites = _switch_sites(file, table.lengths, unit)
        else:
            sites = (f"[{site}]" for site in range(count))
        for index, site in zip(range(count), sites, strict=False):
            prefix = f"pus[{unit}].{table.plural}"
            for span in reader.spans(table.record, start + index * size, prefix + site):
                key = _document_key(table, span.path.removeprefix(prefix))
                yield span._replace(meaning=f"$.units[{unit}].tables.{key}")


def _switch_sites(file: FeedbackArrays, lengths: Table, unit: int) -> Iterator[str]:
    regions = file.regions[lengths.name]
    index = int(regions.unit.searchsorted(unit))
    if index == len(regions.unit) or regions.unit[index] != unit:
        return
    field = file.variant.layouts.types[lengths.record].fields["num_targets"]
    for site, at in enumerate(range(regions.start[index], regions.end[index], field.size)):
        targets = file.variant.layouts.integer(file.data[at : at + field.size], field)
        yield from (f"[{site}].targets[{target}]" for target in range(targets))


def _document_key(table: Table, path: str) -> str:
    """From a record's field, as in `[0].taken.type`, to its place among a unit's tables."""
    path = re.sub(r"\.(type|value|biased_value)$", "", path)
    if table.name == "value":
        path = re.sub(r"\.values(\[\d+\])", r".values\1.value", path)
        path = re.sub(r"\.freqs(\[\d+\])", r".values\1.freq", path).replace("num_used", "values")
    return table.name.removesuffix("_lengths") + path.replace("num_targets", "targets")


def _padding(file: FeedbackArrays) -> Iterator[Span]:
    """The zeros that align a WHIRL table, and the byte that ends a CG file."""
    starts = {at for regions in file.regions.values() for at in regions.start.tolist()}
    ends = {at for regions in file.regions.values() for at in regions.end.tolist()}
    if file.family == "cg":
        if max(ends) < len(file.data):
            yield Span(max(ends), 1, "end of file", role="padding")
        return
    for end in ends - starts:
        size = -end % 8
        if size and end + size in starts and not any(file.data[end : end + size]):
            yield Span(end, size, "alignment", role="padding")
