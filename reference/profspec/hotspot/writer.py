"""From a document to a MethodData object, through the generated writer."""

from msgspec.structs import asdict

from profspec.documents import refuse
from profspec.generated.hotspot_method_data import HotspotMethodData
from profspec.hotspot import document as doc
from profspec.hotspot.convert import convert, converted_geometry
from profspec.hotspot.history_writer import history_bytes
from profspec.hotspot.nodes import Addresses, RecordWriter, Written, cannot_store
from profspec.hotspot.placing import pointers_in
from profspec.hotspot.reader import len_header, no_parameters, object_history_keys
from profspec.hotspot.releases import release_of
from profspec.hotspot.variants import Geometry, piece, preset, preset_params, root_params
from profspec.schema import kaitai
from profspec.schema.kaitai import Node


def encode(document: doc.MethodData, variant: str | None = None) -> bytes:
    """The object that a document describes. Raises InvalidInputError rather than lose data."""
    name = variant or document.variant
    if name is None:
        raise refuse("$.variant", "found nothing, expected a variant such as jdk21; or --variant")
    release, geometry = release_of(name), preset(name).adjusted(document.layout)
    if document.variant not in (None, name):
        geometry = converted_geometry(document.layout, name)
        document = convert(document, (release_of(document.variant or ""),), release, geometry, "$")
    addresses = Addresses(pointers_in(document), geometry.len_cell, may_move=False)
    written = RecordWriter(geometry, (release,), addresses).body(document, "$")
    fields = {
        "header": _header(document, written, name, geometry),
        "main": Node(HotspotMethodData.Area, {"records": written.main}),
        "rest": Node(HotspotMethodData.Area, {"records": written.rest}),
    }
    root = Node(HotspotMethodData, fields, root_params(geometry, name))
    return _bytes_of(root, written, len_header(name), geometry)


def bare_cells(written: Written, geometry: Geometry) -> bytes:
    """The records with no object around them."""
    area = Node(HotspotMethodData.Area, {"records": written.main + written.rest})
    root = Node(HotspotMethodData, {"rest": area}, root_params(geometry))
    return _bytes_of(root, written, 0, geometry)


def _bytes_of(root: Node, written: Written, start: int, geometry: Geometry) -> bytes:
    len_free, at = written.free.stop - written.free.start, start + written.free.start
    stored = kaitai.assemble(root, not geometry.is_big_endian)
    data = kaitai.write(stored, start + written.size - len_free)
    return data[:at] + bytes(len_free) + data[at:]


def _header(document: doc.MethodData, written: Written, variant: str, geometry: Geometry) -> Node:
    size = len_header(variant)
    opaque = bytes(size) if document.opaque is None else bytes.fromhex(document.opaque)
    if len(opaque) != size:
        raise cannot_store("$.opaque", f"found {len(opaque)} bytes, but {variant} has {size}")
    parameters = written.ofs_parameters
    fields = {
        "len_object": size + written.size,
        "counters": Node(HotspotMethodData.Counters, asdict(document.counters or doc.Counters())),
        "trap_history": history_bytes(document.trap_history, object_history_keys(variant), "$"),
        "len_main": written.len_main,
        "ofs_parameters": no_parameters(geometry) if parameters is None else parameters,
        "ofs_handlers": written.ofs_handlers,
    }
    return Node(HotspotMethodData.ObjectHeader, fields | _opaque_fields(opaque, geometry, variant))


def _opaque_fields(opaque: bytes, geometry: Geometry, variant: str) -> dict[str, bytes]:
    start = preset_params(variant)["ofs_len_main"]
    # The reader refuses a negative size, and whatever stands there is replaced anyway.
    stored = piece(
        "ObjectHeader", opaque[:start] + bytes(4) + opaque[start + 4 :], geometry, variant
    )
    stored._read()
    return {name: value for name, value in vars(stored).items() if name.startswith("opaque_")}
