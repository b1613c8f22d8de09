"""From records to the text of a trace, in the plain form that every tool reads."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import astuple

from profspec.cachegrind.codec.syntax.dinero import DIN_SIZE
from profspec.cachegrind.codec.syntax.lines import quote
from profspec.cachegrind.document import Trace, TraceRecord
from profspec.documents import refuse
from profspec.errors import Finding
from profspec.rules import RuleId

# Each template is given an address and a size. din has no size, so `%.0a` prints none of it.
_TEMPLATES = {
    "lackey": {
        "I": b"I  %08x,%d\n",
        "L": b" L %08x,%d\n",
        "S": b" S %08x,%d\n",
        "M": b" M %08x,%d\n",
    },
    "din": {"L": b"0 %x%.0a\n", "S": b"1 %x%.0a\n", "I": b"2 %x%.0a\n"},
    "xdin": {"L": b"r %x %x\n", "S": b"w %x %x\n", "I": b"i %x %x\n"},
}
_PLAIN = {
    "lackey": rb"(I  | [LSM] )[0-9a-f]{8,16},[1-9][0-9]*\n",
    "din": rb"[ \t]*[^#\s][^\r\n]*\n",
    "xdin": rb"[ \t]*[^#\s][^\r\n]*\n",
}


def write_accesses(accesses: Iterable[tuple[str, int, int]], format: str) -> bytes:
    """The text of records that the format can hold."""
    templates, text = _TEMPLATES[format], bytearray()
    for kind, address, size in accesses:
        text += templates[kind] % (address, size)
    return bytes(text)


def encode(trace: Trace) -> bytes:
    if not trace.records:
        raise refuse("$.records", "found no record, expected at least one", "CG-TRACE-EMPTY")
    for index, record in enumerate(trace.records):
        if found := _problem(record, trace.format):
            raise refuse(f"$.records[{index}]", *found)
    return write_accesses(map(astuple, trace.records), trace.format)


def check_written(data: bytes, format: str) -> Iterator[Finding]:
    """Lines that our reader takes, but that other tools' readers may not."""
    is_plain = re.compile(_PLAIN[format]).fullmatch
    for number, line in enumerate(data.splitlines(keepends=True), 1):
        if not is_plain(line) or not line[:1].isascii():
            message = f"found {quote(line)}, expected one plain record and a line feed"
            yield Finding("CG-TRACE-WRITE", message, line=number)


def _problem(record: TraceRecord, format: str) -> tuple[str, RuleId] | None:
    if record.address + record.size > 2**64:
        return f"the {_extent(record)} do not all lie below 2^64", "CG-TRACE-RANGE"
    if record.kind not in _TEMPLATES[format]:
        return f"found a modify, but {format} has only I, L and S", "CG-TRACE-LOSS"
    if format == "din" and (record.size != DIN_SIZE or record.address % DIN_SIZE):
        only = "din has only 4 bytes at a multiple of 4"
        return f"found {_extent(record)}, but {only}", "CG-TRACE-LOSS"
    return None


def _extent(record: TraceRecord) -> str:
    return f"{record.size} bytes at {record.address:#x}"
