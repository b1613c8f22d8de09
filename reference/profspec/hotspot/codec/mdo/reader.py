"""From a MethodData object to its document, through the generated reader."""

from typing import cast

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.codec.mdo.check import check_object
from profspec.hotspot.codec.mdo.header import header_history_keys, len_header
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.records.history import counters_from, history_from, set_counters
from profspec.hotspot.codec.records.reader import RecordReader
from profspec.hotspot.options import stated_layout, stated_names
from profspec.hotspot.variants import jvm_of, preset
from profspec.schema import kaitai
from profspec.schema.kaitai import Struct

_MOST_NAME_BYTES = 2**26


def decode(data: bytes, variant: str, options: Options) -> doc.MethodData:
    """The document that an object means. Raises InvalidInputError if it is not valid."""
    names = stated_names(options)
    jvm = jvm_of(variant, stated_layout(options))
    # The document repeats a name for each row that has it, and every two cells may be a row.
    longest = max(map(len, names.values()), default=0)
    if longest * len(data) // (2 * jvm.layout.len_cell) > _MOST_NAME_BYTES:
        raise UsageError(
            f"--names has a name of {longest:,} bytes; in each row of this object, it would "
            f"pass the limit of {_MOST_NAME_BYTES >> 20} MiB of names"
        )
    header, areas, findings = check_object(data, variant, jvm.layout)
    if fault := first_fault(findings):
        raise InvalidInputError(fault)
    reader = RecordReader(jvm, lambda _, address: names.get(address))
    return doc.MethodData(
        variant=cast(doc.VariantName, variant),
        layout=jvm.layout.for_document,
        counters=counters_from(header.counters),
        trap_history=history_from(header.trap_history, header_history_keys(variant)),
        **reader.body(areas),
        opaque=_opaque(header, variant).hex(),
    )


def check(data: bytes, variant: str, options: Options) -> list[Finding]:
    stated_names(options)  # No rule needs the names, but a mistake in them is still refused.
    return check_object(data, variant, preset(variant).adjusted(stated_layout(options))).findings


def _opaque(header: Struct, variant: str) -> bytes:
    """The header with zeros in every field that the document gives elsewhere."""
    header.len_object = header.len_main = header.ofs_parameters = header.ofs_handlers = 0
    header.trap_history = bytes(len(header.trap_history))
    set_counters(header.counters, doc.Counters())
    header._check()
    return kaitai.write(header, len_header(variant))
