"""Building a document into a file: as it is, ready to be changed, or laid out another way."""

import base64
from collections.abc import Iterable

from profspec import encode
from profspec.documents import from_json
from profspec.open64.codec.check import read_file
from profspec.open64.document import Feedback
from profspec.open64.testing.surgery import Surgery
from profspec.values.scalars import Json


def built(document: Json) -> bytes:
    return encode(from_json(document, Feedback))


def opened(data: bytes, variant: str | None = None) -> Surgery:
    return Surgery(read_file(data, variant), data)


def built_and_opened(document: Json) -> Surgery:
    return opened(built(document), document["variant"])


def relaid(
    document: Json, *, ofs_profile: int, base: int, gap: bytes, end: bytes, name_gap: bytes = b""
) -> bytes:
    """A file with its regions in reverse order, `gap` before each, and the PU headers last.

    Every PU has the same `base`, and its names are in reverse order too, with `name_gap` or else
    `gap` around each.
    """
    surgery = headers = built_and_opened(document)
    file = surgery.valid
    body = bytearray(file.data[: file.variant.header.size].ljust(base, b"\xee"))

    def append(content: bytes) -> int:
        body.extend(gap + content)
        return len(body) - len(content)

    strings = name_gap = name_gap or gap
    for unit in reversed(range(file.num_units)):
        headers = headers.pu(unit, ofs_name=len(strings), ofs_data=base - ofs_profile)
        strings += file.pu(unit).name + b"\0" + name_gap
    fields = {"ofs_strings": append(strings), "len_strings": len(strings)}
    for table in reversed(file.kinds.values()):
        for region in reversed(file.regions[table.name]):
            start = append(file.data[region.start : region.end])
            headers = headers.pu(region.unit, **{table.offset_field: start - base})
    ofs_pus = append(headers.data[file.pu_offset(0) : file.pu_offset(file.num_units)])
    moved = surgery.raw(0, bytes(body + end))
    return moved.header(ofs_profile=ofs_profile, ofs_pus=ofs_pus, **fields).data


def span_of(file: Surgery, kind: str, unit: int) -> range:
    """The bytes of a region. Only a table belongs to a PU."""
    return file.span(kind, unit if kind in file.valid.kinds else 0)


def moved(file: Surgery, kind: str, unit: int, to: int) -> Surgery:
    """The file with a region copied to another offset, and looked for there."""
    span = span_of(file, kind, unit)
    copied = file.raw(to, file.data[span.start : span.stop])
    if table := file.valid.kinds.get(kind):
        return copied.pu(unit, **{table.offset_field: to - file.base(unit)})
    return copied.header(**{f"ofs_{kind}": to})


def merge_request(files: Iterable[bytes]) -> Json:
    return {"files": [base64.b64encode(file).decode() for file in files]}
