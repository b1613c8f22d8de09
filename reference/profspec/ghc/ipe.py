"""Info-table provenance nodes of GHC 9.10 to 9.14. Read in GHC's source, and never measured."""

from typing import Any

import zstandard

from profspec.documents import refuse
from profspec.ghc.document import Ipe, IpeLayout, Provenance
from profspec.ghc.faults import LONGEST_STRING, MOST_TEXT, TextBudget, refuse_bytes
from profspec.ghc.image import Image, read_image, write_image
from profspec.ghc.memory import Link, field_link
from profspec.ghc.strings import StringTable
from profspec.ghc.variants import Target, require_fit
from profspec.scalars import Address, Name, brief

BASE = 0x400000
LAYOUTS: dict[str, IpeLayout] = {"ipe_9_10_1": "9.10.1", "ipe_9_12": "9.12"}
TEXTS = ("table_name", "type", "label", "file", "span")
_LEVEL = 3
_FEED = 256
"""Bytes of a frame to unpack at once. They can grow some 30,000 times, which bounds memory."""


def decode(data: bytes, variant: str | None = None) -> Ipe:
    return NodeReader(read_image(data, "ghc-ipe", variant)).read()


class NodeReader:
    def __init__(self, image: Image) -> None:
        self.image, self.memory, self.target = image, image.memory, image.memory.target
        self.layout = LAYOUTS[image.content]
        self._data = self.memory.read(Link(image.start, "header.start"), self.target.ipe_node.size)
        self.node = self.target.ipe_node.unpack(self._data)
        """Its fields unchecked, for messages and `explain`."""
        self.stored_sizes: dict[str, int] = {}
        """How many bytes `entries` and `strings` take in memory, once they are read."""
        self._budget = TextBudget()

    def read(self) -> Ipe:
        codec, word, size = self.target.ipe_node, self.target.word_size, self.target.ipe_entry.size
        if (flag := codec.fields["compressed"]).refuses(self.node["compressed"]):
            reason = f"expected {flag.allowed}"
            raise self.memory.refuse("GHC-IPE-FLAG", self._link("compressed"), reason)
        node = codec.read(self._data)
        count = node["num_entries"]
        if node["len_entries"] != count * size:
            reason = f"{count} entries take {count * size:#x} bytes"
            raise self.memory.refuse("GHC-IPE-SIZE", self._link("len_entries"), reason)
        entries, strings = self._table("entries"), self._table("strings")
        infos = self.memory.read(self._link("tables"), count * word)
        variant: Any = self.target.name
        return Ipe(
            variant=variant,
            layout=self.layout,
            is_compressed=bool(node["compressed"]),
            next=Address(node["next"]),
            unit=self._text(strings, node["ofs_unit"], "the unit"),
            module=self._text(strings, node["ofs_module"], "the module"),
            entries=[
                self._entry(
                    i, infos[i * word : (i + 1) * word], entries[i * size : (i + 1) * size], strings
                )
                for i in range(count)
            ],
        )

    def _entry(self, index: int, info: bytes, data: bytes, strings: bytes) -> Provenance:
        entry = self.target.ipe_entry.read(data)
        kind = entry["closure_type"]
        if self.layout == "9.10.1":
            digits = bytes(self._text(strings, kind, f"closure_type of entry {index}"))
            if not digits.isdigit() or len(digits) > 10 or int(digits) >> 32:
                message = f"closure_type of entry {index} is {brief(digits)}, expected a decimal u4"
                raise refuse_bytes("GHC-IPE-CLOSURE-TYPE", message, self._offset("entries"))
            kind = int(digits)
        texts = {
            name: self._text(strings, entry[f"ofs_{name}"], f"{name} of entry {index}")
            for name in TEXTS
        }
        return Provenance(info=Address(self.target.number(info)), closure_type=kind, **texts)

    def _text(self, strings: bytes, start: int, what: str) -> Name:
        end = strings.find(b"\0", start)
        if end < 0:
            message = (
                f"{what} starts at {start}, but no string ends "
                f"between there and the table's end at {len(strings)}"
            )
            raise refuse_bytes("GHC-IPE-STRING", message, self._offset("strings"))
        text = strings[start : min(end, start + LONGEST_STRING + 1)]
        return Name(self._budget.spend(text, self._offset("strings")))

    def _table(self, name: str) -> bytes:
        link, size = self._link(name), self.node[f"len_{name}"]
        if size > MOST_TEXT:
            reason = f"the limit is {MOST_TEXT:#x}"
            raise self.memory.refuse("GHC-LIMIT", self._link(f"len_{name}"), reason)
        if not self.node["compressed"]:
            data = self.memory.read(link, size)
            self.stored_sizes[name] = size
            return data
        self.memory.read(link, 1)
        data, self.stored_sizes[name] = self._unpack(link, size)
        return data

    def _unpack(self, link: Link, size: int) -> tuple[bytes, int]:
        """A frame's content, and its own length, which is stored nowhere."""
        unpacker, data, used = zstandard.ZstdDecompressor().decompressobj(), bytearray(), 0
        try:
            while not unpacker.eof and len(data) <= size:
                if not (piece := self.memory.peek(link.value + used, _FEED)):
                    break
                data += unpacker.decompress(piece)
                used += len(piece)
        except zstandard.ZstdError as error:
            reason = f"no valid zstd frame is there ({error})"
            raise self.memory.refuse("GHC-IPE-FRAME", link, reason) from None
        if not unpacker.eof or len(data) != size:
            reason = f"the zstd frame there is cut short, or does not hold exactly {size} bytes"
            raise self.memory.refuse("GHC-IPE-FRAME", link, reason)
        return bytes(data), used - len(unpacker.unused_data)

    def _link(self, name: str) -> Link:
        return field_link(self.target.ipe_node, self.image.start, self.node, name)

    def _offset(self, name: str) -> int | None:
        return self.memory.locate(self.node[name])


def encode(document: Ipe, target: Target) -> bytes:
    content = next(name for name, layout in LAYOUTS.items() if layout == document.layout)
    return write_image(content, target, BASE, 0, [(BASE, info_table_provenance(document, target))])


def info_table_provenance(document: Ipe, target: Target, address: int = BASE) -> bytes:
    """`initInfoTableProv`: the node at `address`, its info pointers, entries and strings."""
    strings = StringTable()
    node = {"ofs_module": strings.add(document.module, "$.module")}
    node["ofs_unit"] = strings.add(document.unit, "$.unit")
    infos, records = bytearray(), bytearray()
    for index, entry in enumerate(document.entries):
        path = f"$.entries[{index}]"
        infos += target.word(require_fit(entry.info, target.word_size, f"{path}.info"))
        values = {"ofs_table_name": strings.add(entry.table_name, f"{path}.table_name")}
        values["closure_type"] = entry.closure_type
        if document.layout == "9.10.1":
            values["closure_type"] = strings.add(b"%d" % entry.closure_type, path)
        for name in TEXTS[1:]:
            values[f"ofs_{name}"] = strings.add(getattr(entry, name), f"{path}.{name}")
        records += target.ipe_entry.pack(values)
    if max(len(records), len(strings.data)) > MOST_TEXT:
        raise refuse("$.entries", f"a table would take over {MOST_TEXT} bytes", "GHC-LIMIT")
    node |= {"next": document.next, "compressed": int(document.is_compressed)}
    node |= {"num_entries": len(document.entries), "tables": address + target.ipe_node.size}
    body = infos
    for name, table in ("entries", records), ("strings", strings.data):
        node |= {name: node["tables"] + len(body), f"len_{name}": len(table)}
        body += zstandard.compress(bytes(table), _LEVEL) if document.is_compressed else table
    return target.ipe_node.write(node) + body
