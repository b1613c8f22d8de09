"""From a document to a MethodData object, through the generated writer."""

from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo.header import (
    header_field,
    header_history_keys,
    len_header,
    no_parameters,
)
from profspec.hotspot.codec.records.addresses import Addresses, pointers_in
from profspec.hotspot.codec.records.cell_writer import cannot_store
from profspec.hotspot.codec.records.convert import convert, converted_jvm
from profspec.hotspot.codec.records.engine import PLAIN, Engine
from profspec.hotspot.codec.records.history import history_bytes, set_counters
from profspec.hotspot.codec.records.writer import RecordWriter, Written
from profspec.hotspot.codec.schema import Schema, unread
from profspec.hotspot.releases import release_of
from profspec.hotspot.variants import RecordLayout, jvm_of
from profspec.schema import kaitai


def encode(document: doc.MethodData, variant: str | None = None, engine: Engine = PLAIN) -> bytes:
    """The object that a document describes. Raises InvalidInputError rather than lose data."""
    variant = variant or document.variant
    if variant is None:
        raise refuse("$.variant", "found nothing, expected a variant such as jdk21; or --variant")
    jvm = jvm_of(variant, document.layout)
    if document.variant is not None and document.variant != variant:
        jvm = converted_jvm(document.layout, variant)
        document = convert(document, (release_of(document.variant),), jvm, "$")
    addresses = Addresses(pointers_in(document), jvm.layout.len_cell, may_move=False)
    records = RecordWriter(jvm, addresses, engine).body(document, "$")
    return _header(document, records, variant, jvm.layout) + records.data


def _header(
    document: doc.MethodData, records: Written, variant: str, layout: RecordLayout
) -> bytes:
    """The opaque bytes, with the fields that the document gives laid over them."""
    size = len_header(variant)
    opaque = bytearray(size) if document.opaque is None else bytearray.fromhex(document.opaque)
    if len(opaque) != size:
        raise cannot_store("$.opaque", f"found {len(opaque)} bytes, but {variant} has {size}")
    # The schema refuses to read a negative `len_main`, and whatever stands there is replaced.
    len_main = header_field("len_main", variant)
    opaque[len_main.offset : len_main.offset + len_main.size] = bytes(len_main.size)
    header = unread(Schema.ObjectHeader, bytes(opaque), layout, variant)
    header._read()
    header.len_object, header.len_main = size + len(records.data), records.len_main
    header.ofs_parameters = records.ofs_parameters
    if records.ofs_parameters is None:
        header.ofs_parameters = no_parameters(layout)
    header.ofs_handlers = records.ofs_handlers
    header.trap_history = history_bytes(document.trap_history, header_history_keys(variant), "$")
    set_counters(header.counters, document.counters or doc.Counters())
    header._check()
    return kaitai.write(header, size)
