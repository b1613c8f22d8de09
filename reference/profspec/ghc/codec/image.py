"""The memory image, this project's container for `ghc-memory` and `ghc-ipe`.

It is a header and some ranges of memory. The header says what they hold and for which target, and
gives the address at which to start reading.
"""

from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

from kaitaistruct import KaitaiStream

from profspec.errors import InvalidInputError
from profspec.formats import HEAD, Identity, Sliceable
from profspec.generated.ghc_image import GhcImage
from profspec.ghc.codec.address_space import AddressSpace, Pointer
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.variants import Target, target_named
from profspec.native.memory import Extent, Layers
from profspec.schema import kaitai, layouts
from profspec.values.wording import counted

MAGIC = b"GHCIMG\r\n"
FIRST_RECORD = 0x400000
"""The address at which the writers start. Any other would do."""
TABLES = layouts.load("ghc_image").variants["default"]
HEADER, RANGE = TABLES.types["header"], TABLES.types["memory_range"]
_CONTENTS = [each.value for each in GhcImage.Contents]


class Image(NamedTuple):
    content: str
    """A member of the schema's `contents`."""
    start: Pointer
    """To `CCS_MAIN`, or to the IPE node."""
    cc_list: Pointer
    """To the variable `CC_LIST`."""
    memory: AddressSpace
    extents: list[Extent[bytes]]


def read_header(data: bytes) -> kaitai.Struct:
    if not MAGIC.startswith(data[: len(MAGIC)]):
        message = f"the file starts with {data[:8].hex(' ')}, expected {MAGIC.hex(' ')}"
        raise refuse_bytes("GHC-IMAGE-HEADER", message, 0)
    if len(data) < HEADER.size:
        message = f"the file ends after {len(data)} bytes, but its header takes {HEADER.size}"
        raise refuse_bytes("GHC-IMAGE-BOUNDS", message, len(data))
    for name, field in HEADER.fields.items():
        found, is_content = TABLES.integer(data, field), name == "content"
        # The contents' numbers have a gap, which the field's bounds do not show.
        if found not in _CONTENTS if is_content else field.refuses(found):
            allowed = f"one of {', '.join(map(str, _CONTENTS))}" if is_content else field.allowed
            message = f"header.{name} is {found}, expected {allowed}"
            raise refuse_bytes("GHC-IMAGE-HEADER", message, field.offset)
    header = GhcImage.Header(KaitaiStream(BytesIO(data)))
    header._read()
    return header


def format_of(header: kaitai.Struct) -> str:
    return "ghc-memory" if header.content.name == "stacks" else "ghc-ipe"


def identify_image(format: str, data: Sliceable) -> Identity | None:
    """None if the image holds the other of its two formats."""
    header = read_header(data[:HEAD])
    reasons = (
        "it starts with the magic of profspec's memory image",
        f"its header says {header.content.name}, for {header.target.name}",
    )
    return Identity(format, header.target.name, reasons) if format_of(header) == format else None


def read_image(data: bytes, format: str, variant: str | None) -> Image:
    header = read_header(data)
    for name, found, expected in (
        ("content", format_of(header), format),
        ("target", header.target.name, variant or header.target.name),
    ):
        if found != expected:
            message = f"header.{name} says {found}, expected {expected}"
            raise refuse_bytes("GHC-IMAGE-HEADER", message, HEADER.fields[name].offset)
    target = target_named(header.target.name)
    extents = _read_extents(data, header.num_ranges, target)
    start = Pointer(header.start, "header.start")
    cc_list = Pointer(header.cc_list, "header.cc_list")
    memory = AddressSpace(target, Layers(extents))
    return Image(header.content.name, start, cc_list, memory, extents)


def _read_extents(data: bytes, count: int, target: Target) -> list[Extent[bytes]]:
    stream = KaitaiStream(BytesIO(data))
    stream.seek(HEADER.size)
    extents: list[Extent[bytes]] = []
    for index in range(count):
        offset, stored = stream.pos(), GhcImage.MemoryRange(stream)
        try:
            stored._read()
        except EOFError:
            raise _refuse_cut(data, index, count, offset) from None
        least, end = extents[-1].end if extents else 0, stored.address + stored.len_data
        if stored.address < least or end > target.word_mask + 1:
            message = (
                f"range {index} is {stored.address:#x} up to {end:#x}, "
                f"expected it within {least:#x} up to {target.word_mask + 1:#x}"
            )
            raise refuse_bytes("GHC-IMAGE-RANGES", message, offset)
        extents.append(Extent(stored.address, end, data, offset + RANGE.size))
    if not stream.is_eof():
        message = (
            f"{len(data) - stream.pos()} bytes follow the last range, expected none; "
            f"header.num_ranges is {count}, and it or the last len_data may be too small"
        )
        raise refuse_bytes("GHC-IMAGE-BOUNDS", message, stream.pos())
    return extents


def _refuse_cut(data: bytes, index: int, count: int, offset: int) -> InvalidInputError:
    """Blame the count that promises more than the file has."""
    field = RANGE.fields["len_data"]
    if offset + RANGE.size > len(data):
        claim, at = f"header.num_ranges is {count}", HEADER.fields["num_ranges"].offset
    else:
        size = TABLES.integer(data[offset : offset + RANGE.size], field)
        claim, at = f"ranges[{index}].len_data is {size}", offset + field.offset
    message = f"{claim}, but the file ends at {len(data)}, after {counted(index, 'whole range')}"
    return refuse_bytes("GHC-IMAGE-BOUNDS", message, at)


def write_image(
    content: str, target: Target, start: int, cc_list: int, ranges: Iterable[tuple[int, bytes]]
) -> bytes:
    """Each range is an address and the bytes there. They must be in order, and not overlap."""
    nodes = [
        kaitai.Node(GhcImage.MemoryRange, {"address": at, "len_data": len(data), "data": data})
        for at, data in ranges
    ]
    header = {
        "magic": MAGIC,
        "version": HEADER.fields["version"].min,
        "content": GhcImage.Contents[content],
        "target": GhcImage.Targets[target.name],
        "reserved": 0,
        "num_ranges": len(nodes),
        "start": start,
        "cc_list": cc_list,
    }
    fields = {"header": kaitai.Node(GhcImage.Header, header), "ranges": nodes}
    size = HEADER.size + sum(RANGE.size + each.fields["len_data"] for each in nodes)
    return kaitai.write(kaitai.assemble(kaitai.Node(GhcImage, fields)), size)
