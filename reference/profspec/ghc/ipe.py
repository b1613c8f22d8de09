"""Writing info-table provenance, as the compiler does. codec/ipe_reader.py explains the layout."""

from typing import NamedTuple

from profspec.documents import refuse
from profspec.ghc.codec.engine import PLAIN, Engine, require_fit
from profspec.ghc.codec.image import FIRST_RECORD, write_image
from profspec.ghc.codec.ipe_reader import LAYOUTS, TEXTS, record_types, zstd
from profspec.ghc.codec.limits import MOST_TEXT, growth_limit
from profspec.ghc.codec.string_table import StringTable
from profspec.ghc.document import Ipe
from profspec.ghc.variants import Target

_ZSTD_LEVEL = 3


class Tables(NamedTuple):
    """What a node points at, not yet compressed, and where its own two strings are.

    The layout 9.6 has no use for `infos` and `ofs_unit`.
    """

    infos: bytes
    entries: bytes
    strings: bytes
    ofs_module: int
    ofs_unit: int


def encode(document: Ipe, target: Target) -> bytes:
    return image_of(document, target, tables_of(document, target, PLAIN))


def info_table_provenance(document: Ipe, target: Target, address: int = FIRST_RECORD) -> bytes:
    """`initInfoTableProv`: the node at `address`, its info pointers, entries and strings."""
    return _node_and_tables(document, target, tables_of(document, target, PLAIN), address)


def image_of(document: Ipe, target: Target, tables: Tables) -> bytes:
    """An image that holds the node."""
    content = next(name for name, layout in LAYOUTS.items() if layout == document.layout)
    data = _node_and_tables(document, target, tables, FIRST_RECORD)
    return write_image(content, target, FIRST_RECORD, 0, [(FIRST_RECORD, data)])


def tables_of(document: Ipe, target: Target, engine: Engine) -> Tables:
    strings = StringTable()
    ofs_module = strings.add(document.module, "$.module")
    ofs_unit = 0 if document.layout == "9.6" else strings.add(document.unit, "$.unit")
    _, type = record_types(document.layout, target)
    infos, records = bytearray(), bytearray()
    for index, entry in enumerate(document.entries):
        path = f"$.entries[{index}]"
        infos += target.word(require_fit(entry.info, target.word_size, f"{path}.info"))
        values = {"ofs_table_name": strings.add(entry.table_name, f"{path}.table_name")}
        values |= {"info": entry.info, "ofs_module": ofs_module, "closure_type": entry.closure_type}
        if document.layout != "9.12":
            values["closure_type"] = strings.add(b"%d" % entry.closure_type, path)
        for name in TEXTS[1:]:
            values[f"ofs_{name}"] = strings.add(getattr(entry, name), f"{path}.{name}")
        records += engine.write(type, values)
    return Tables(bytes(infos), bytes(records), bytes(strings.data), ofs_module, ofs_unit)


def _node_and_tables(document: Ipe, target: Target, tables: Tables, address: int) -> bytes:
    if max(len(tables.entries), len(tables.strings)) > MOST_TEXT:
        raise refuse("$.entries", f"a table would take over {MOST_TEXT} bytes", "GHC-LIMIT")
    if document.layout == "9.6":
        return _inline_node(document, target, tables, address)
    node = {"ofs_module": tables.ofs_module, "ofs_unit": tables.ofs_unit}
    node |= {"next": document.next, "compressed": int(document.is_compressed)}
    node |= {"num_entries": len(document.entries), "tables": address + target.ipe_node.size}
    body = tables.infos
    for name, table in ("entries", tables.entries), ("strings", tables.strings):
        node |= {name: node["tables"] + len(body), f"len_{name}": len(table)}
        body += zstd.compress(table, _ZSTD_LEVEL) if document.is_compressed else table
    if len(tables.strings) > growth_limit(len(body)):
        message = "the strings pack so well that a reader would refuse them; make this false"
        raise refuse("$.is_compressed", message, "GHC-LIMIT")
    return PLAIN.write(target.ipe_node, node) + body


def _inline_node(document: Ipe, target: Target, tables: Tables, address: int) -> bytes:
    if document.is_compressed:
        raise refuse("$.is_compressed", "the layout 9.6 is never compressed", "GHC-WRITE-INLINE")
    if document.unit not in (b"", b"main"):
        message = "the layout 9.6 has no place for a unit; leave it out"
        raise refuse("$.unit", message, "GHC-WRITE-INLINE")
    type = target.ipe_inline_node
    node = {"next": document.next, "num_entries": len(document.entries)}
    node["strings"] = address + type.size + len(tables.entries)
    return PLAIN.write(type, node) + tables.entries + tables.strings
