"""Reading a packed trace a chunk at a time, from a stream that need not seek."""

from collections.abc import Iterator
from io import BytesIO
from zlib import crc32

from kaitaistruct import KaitaiStream, KaitaiStructError

from profspec.cachegrind.codec.packed import FORMAT, LONGEST_BODY, MOST_RECORDS, SIGNATURE, VERSION
from profspec.cachegrind.codec.packed.block import Block
from profspec.cachegrind.codec.reading import Load, TraceReader, Unload
from profspec.cachegrind.model.simulator import Access
from profspec.compression import Source, read_up_to
from profspec.errors import NO_RULE, Finding, InvalidInputError
from profspec.generated.cachegrind_packed import CachegrindPacked as Packed
from profspec.rules import is_must
from profspec.schema import layouts
from profspec.schema.kaitai import Struct, class_of

TYPES = layouts.load("cachegrind_packed").variants["default"].types
CHECKSUM_SIZE = 4


class PackedReader(TraceReader):
    format = FORMAT

    def __init__(self) -> None:
        super().__init__()
        self._origin = "lackey"
        self._notes: list[Finding] = []

    @property
    def origin(self) -> str:
        return self._origin

    def accesses(self, source: Source) -> Iterator[Access]:
        for block in self.blocks(source):
            for access in block.records():
                self.line += 1
                yield access

    def blocks(self, source: Source) -> Iterator[Block]:
        """The blocks, with the reader taking note of the chunks between them."""
        file = _File(source)
        self._origin = file.read_header()
        while True:
            kind, body = file.read_chunk()
            if kind == "finish":
                break
            if kind != "block":
                self._take_note(kind, body)
                continue
            count = body.num_fetches + body.num_data
            if not 1 <= count <= MOST_RECORDS:
                raise file.refuse(f"a block has {count:,} records, expected 1 to {MOST_RECORDS:,}")
            self.num_records += count
            yield Block(file.start, body)
        if body.num_records != self.num_records or not self.num_records:
            found = f"the end mark counts {body.num_records:,} records"
            raise file.refuse(f"{found} and the blocks {self.num_records:,}, expected 1 or more")
        file.expect_end()

    def warnings(self) -> Iterator[Finding]:
        return (note for note in self._notes if not is_must(note.rule))

    def remarks(self) -> list[Finding]:
        return self._notes

    def _take_note(self, kind: str, body: Struct) -> None:
        match kind:
            case "command":
                self.command = body.text
            case "load":
                self.changes.append(Load(self.num_records, body.path, body.svma, body.avma))
            case "unload":
                self.changes.append(Unload(self.num_records, body.path, body.avma))
            case _:
                rule, message = (
                    text.decode(errors="replace") for text in (body.rule, body.message)
                )
                self._notes.append(Finding(rule, message, line=body.line or None))


def read_origin(source: Source) -> str:
    """The format of the text that was packed, from the header alone."""
    return _File(source).read_header()


class _File:
    """The header and the chunks, each checked before its content is believed."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._offset = self._checksum = 0
        self.start = 0
        """The offset of the chunk last read."""

    def read_header(self) -> str:
        stored = self._read(TYPES["header"].size)
        if not stored.startswith(SIGNATURE + b"\n"):
            raise self.refuse(f"found {stored[:8]!r}, expected a packed trace's magic")
        header = self._parse("header", stored)
        if header.version != VERSION:
            found = f"a packed trace of version {header.version}"
            raise self.refuse(f"{found}, expected {VERSION}; it is damaged, or profspec is too old")
        if not isinstance(header.origin, Packed.TraceFormat):
            raise self.refuse(f"the header has the origin {header.origin}, expected 1, 2 or 3")
        return str(header.origin.name)

    def read_chunk(self) -> tuple[str, Struct]:
        """The name of its kind, and its body."""
        self.start = self._offset
        head = self._parse("chunk_head", self._read(TYPES["chunk_head"].size))
        if head.len_body > LONGEST_BODY:
            found = f"a chunk has {head.len_body:,} bytes, expected at most {LONGEST_BODY:,}"
            raise self.refuse(f"the packed trace is damaged: {found}")
        body = self._read(head.len_body)
        expected = self._checksum
        stored = int.from_bytes(self._read(CHECKSUM_SIZE), "little")
        self._checksum = expected
        if stored != expected:
            found = f"a chunk's checksum is {stored:#010x}, expected {expected:#010x}"
            raise self.refuse(f"the packed trace is damaged: {found}")
        if not isinstance(head.kind, Packed.ChunkKind):
            raise self.refuse(f"a chunk is of kind {head.kind}, expected 1 to 6")
        return head.kind.name, self._parse(head.kind.name, body)

    def expect_end(self) -> None:
        self.start = self._offset
        if self._source.read(1):
            raise self.refuse("other bytes follow the end mark; packed traces cannot be joined")

    def refuse(self, message: str) -> InvalidInputError:
        return InvalidInputError(Finding(NO_RULE, message, offset=self.start))

    def _read(self, size: int) -> bytes:
        stored = read_up_to(self._source, size)
        self._offset += len(stored)
        if len(stored) < size:
            found = f"the packed trace stops after {self._offset:,} bytes"
            raise self.refuse(f"{found}, expected an end mark; it was cut or damaged")
        self._checksum = crc32(stored, self._checksum)
        return stored

    def _parse(self, type_name: str, stored: bytes) -> Struct:
        stream = KaitaiStream(BytesIO(stored))
        parsed = class_of(Packed, type_name)(stream)
        try:
            parsed._read()
        except (KaitaiStructError, EOFError):
            raise self.refuse(f"a {type_name} chunk is too short for its fields") from None
        if not stream.is_eof():
            raise self.refuse(f"a {type_name} chunk has other bytes after its fields")
        return parsed
