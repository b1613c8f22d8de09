"""Changing one field of a built file, or laying the file out another way."""

from casegen.patches import patched
from profspec import encode
from profspec.documents import from_json
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.check import read_arrays
from profspec.open64.document import Feedback
from profspec.schema.layouts import Field
from profspec.values.scalars import Json


def built(document: Json) -> bytes:
    return encode(from_json(document, Feedback))


class Surgery:
    """A valid file, and changes to it. All but `result` see the file as it was."""

    def __init__(self, file: FeedbackArrays) -> None:
        self.file, self._changed = file, file.data

    @classmethod
    def on(cls, document: Json) -> "Surgery":
        return cls(read_arrays(built(document), document["variant"]))

    @property
    def size(self) -> int:
        return len(self.file.data)

    def base(self, unit: int) -> int:
        return int(self.file.header["ofs_profile"]) + int(self.file.units[unit]["ofs_data"])

    def span(self, kind: str, unit: int = 0) -> range:
        """The bytes of one PU's table, or of `pus` or `strings`."""
        regions = self.file.regions[kind]
        index = regions.unit.tolist().index(unit)
        return range(regions.start[index], regions.end[index])

    def raw(self, at: int, content: bytes) -> "Surgery":
        self._changed = patched(self._changed, at, content)
        return self

    def cut(self, size: int) -> "Surgery":
        self._changed = self._changed[:size]
        return self

    def header(self, **values: int) -> "Surgery":
        return self.record("header", 0, **values)

    def pu(self, unit: int, **values: int) -> "Surgery":
        at = self.span("pus").start + unit * self.file.variant.pu_header.size
        return self.record("pu_header", at, **values)

    def record(self, type_name: str, at: int, **values: int) -> "Surgery":
        for name, value in values.items():
            found = self.field(type_name, name)
            content = (value % 256**found.size).to_bytes(found.size, "big")
            is_big = self.file.variant.layouts.endian == "be"
            self.raw(at + found.offset, content if is_big else content[::-1])
        return self

    def field(self, type_name: str, name: str) -> Field:
        return self.file.variant.layouts.types[type_name].fields[name]

    def result(self) -> bytes:
        return self._changed


def relaid(document: Json, *, ofs_profile: int, base: int, gap: bytes, end: bytes) -> bytes:
    """A file with its regions in reverse order, `gap` before each, and the PU headers last.

    Every PU has the same `base`, and its names are in reverse order too.
    """
    surgery = Surgery.on(document)
    file = surgery.file
    units = file.units.copy()
    units["ofs_data"] = base - ofs_profile
    body = bytearray(file.data[: file.variant.header.size].ljust(base, b"\xee"))

    def append(content: bytes) -> int:
        body.extend(gap + content)
        return len(body) - len(content)

    strings = bytearray(gap)
    for unit, name in reversed(list(enumerate(file.names()))):
        units["ofs_name"][unit] = len(strings)
        strings += name + b"\0" + gap
    ofs_strings = append(bytes(strings))
    for table in reversed(file.kinds.values()):
        for unit in reversed(file.regions[table.name].unit.tolist()):
            span = surgery.span(table.name, unit)
            units[table.offset_field][unit] = append(file.data[span.start : span.stop]) - base
    ofs_pus = append(units.tobytes())
    surgery.raw(0, bytes(body + end))
    surgery.header(
        ofs_profile=ofs_profile, ofs_pus=ofs_pus, ofs_strings=ofs_strings, len_strings=len(strings)
    )
    return surgery.result()
