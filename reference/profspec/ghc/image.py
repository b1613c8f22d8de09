"""The memory image, this project's container for `ghc-memory` and `ghc-ipe`."""

from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO

from kaitaistruct import KaitaiStream

from profspec.errors import InvalidInputError
from profspec.generated.ghc_image import GhcImage
from profspec.ghc.faults import refuse_bytes
from profspec.ghc.memory import Extent, Memory
from profspec.ghc.variants import Target, target_named
from profspec.schema import kaitai, layouts
from profspec.values.wording import counted

MAGIC = b"GHCIMG\r\n"
TABLES = layouts.load("ghc_image").variants["default"]
HEADER, RANGE = TABLES.types["header"], TABLES.types["memory_range"]
Piece = tuple[int, bytes]
"""An address, and the bytes there."""


@dataclass(frozen=True)
class Image:
    content: str
    """A member of the schema's `contents`."""
    start: int
    cc_list: int
    memory: Memory
    extents: list[Extent]


def read_header(data: bytes) -> kaitai.Struct:
    if not MAGIC.startswith(data[: len(MAGIC)]):
        message = f"the file starts with {data[:8].hex(' ')}, expected {MAGIC.hex(' ')}"
        raise refuse_bytes("GHC-IMAGE-HEADER", message, 0)
    if len(data) < HEADER.size:
        message = f"the file ends after {len(data)} bytes, but its header takes {HEADER.size}"
        raise refuse_bytes("GHC-IMAGE-BOUNDS", message, len(data))
    for name, field in HEADER.fields.items():
        if field.refuses(found := TABLES.integer(data, field)):
            message = f"header.{name} is {found}, expected {field.allowed}"
            raise refuse_bytes("GHC-IMAGE-HEADER", message, field.offset)
    header = GhcImage.Header(KaitaiStream(BytesIO(data)))
    header._read()
    return header


def format_of(header: kaitai.Struct) -> str:
    return "ghc-memory" if header.content.name == "stacks" else "ghc-ipe"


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
    memory = Memory(target, extents)
    return Image(header.content.name, header.start, header.cc_list, memory, extents)


def _read_extents(data: bytes, count: int, target: Target) -> list[Extent]:
    stream = KaitaiStream(BytesIO(data))
    stream.seek(HEADER.size)
    extents: list[Extent] = []
    for index in range(count):
        offset, piece = stream.pos(), GhcImage.MemoryRange(stream)
        try:
            piece._read()
        except EOFError:
            raise _refuse_cut(data, index, count, offset) from None
        least, end = extents[-1].end if extents else 0, piece.address + piece.len_data
        if piece.address < least or end > target.word_mask + 1:
            message = (
                f"range {index} is {piece.address:#x} up to {end:#x}, "
                f"expected it within {least:#x} up to {target.word_mask + 1:#x}"
            )
            raise refuse_bytes("GHC-IMAGE-RANGES", message, offset)
        extents.append(Extent(piece.address, end, data, offset + RANGE.size))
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
    content: str, target: Target, start: int, cc_list: int, pieces: Iterable[Piece]
) -> bytes:
    """An image of pieces that are in order and do not overlap."""
    ranges = [
        kaitai.Node(GhcImage.MemoryRange, {"address": at, "len_data": len(data), "data": data})
        for at, data in pieces
    ]
    header = {
        "magic": MAGIC,
        "version": HEADER.fields["version"].min,
        "content": GhcImage.Contents[content],
        "target": GhcImage.Targets[target.name],
        "reserved": 0,
        "num_ranges": len(ranges),
        "start": start,
        "cc_list": cc_list,
    }
    fields = {"header": kaitai.Node(GhcImage.Header, header), "ranges": ranges}
    size = HEADER.size + sum(RANGE.size + each.fields["len_data"] for each in ranges)
    return kaitai.write(kaitai.assemble(kaitai.Node(GhcImage, fields)), size)
