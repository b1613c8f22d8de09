"""From a MethodData object to its document, through the generated reader."""

from functools import lru_cache
from typing import cast

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo.check import check_object
from profspec.hotspot.codec.mdo.header import header_history_keys, len_header
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.records.engine import Engine
from profspec.hotspot.codec.records.history import counters_from, history_from, set_counters
from profspec.hotspot.codec.records.reader import RecordReader
from profspec.hotspot.codec.schema import Schema, unread
from profspec.hotspot.options import stated_layout, stated_names
from profspec.hotspot.variants import RecordLayout, jvm_of
from profspec.schema import kaitai

_MOST_NAME_BYTES = 2**26


def decode(data: bytes, variant: str, options: Options, engine: Engine) -> doc.MethodData:
    """The document that an object means. Raises InvalidInputError if it is not valid."""
    names = stated_names(options)
    jvm = jvm_of(variant, stated_layout(options))
    # The document repeats a name for each row that has it, and every two cells may be a row.
    longest = max(map(len, names.values())) if names else 0
    if longest * len(data) // (2 * jvm.layout.len_cell) > _MOST_NAME_BYTES:
        raise UsageError(
            f"--names has a name of {longest:,} bytes; in each row of this object, it would "
            f"pass the limit of {_MOST_NAME_BYTES >> 20} MiB of names"
        )
    header, areas, findings = check_object(data, variant, jvm.layout, engine)
    if fault := first_fault(findings):
        raise InvalidInputError(fault)
    reader = RecordReader(jvm, lambda _, address: names.get(address))
    return doc.MethodData(
        variant=cast(doc.ObjectVariantName, variant),
        layout=jvm.layout.for_document,
        counters=counters_from(header.counters),
        trap_history=history_from(header.trap_history, header_history_keys(variant)),
        **reader.body(areas),
        opaque=_opaque(data, variant, jvm.layout).hex(),
    )


def check(data: bytes, variant: str, options: Options, engine: Engine) -> list[Finding]:
    stated_names(options)  # No rule needs the names, but a mistake in them is still refused.
    layout = jvm_of(variant, stated_layout(options)).layout
    return check_object(data, variant, layout, engine).findings


def _opaque(data: bytes, variant: str, layout: RecordLayout) -> bytes:
    """The header with zeros in every field that the document gives elsewhere."""
    size = len_header(variant)
    return (int.from_bytes(data[:size]) & _opaque_mask(variant, layout)).to_bytes(size)


@lru_cache(maxsize=256)
def _opaque_mask(variant: str, layout: RecordLayout) -> int:
    """Zeros in those fields, and ones elsewhere. 0x7f stands in for 0xff, which is negative."""
    header = unread(Schema.ObjectHeader, b"\x7f" * len_header(variant), layout, variant)
    header._read()
    header.len_object = header.len_main = header.ofs_parameters = header.ofs_handlers = 0
    header.trap_history = bytes(len(header.trap_history))
    set_counters(header.counters, doc.Counters())
    header._check()
    return int.from_bytes(kaitai.write(header, len_header(variant)).replace(b"\x7f", b"\xff"))
