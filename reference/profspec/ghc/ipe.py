"""Info-table provenance nodes of GHC 9.10 to 9.14. Read in GHC's source, and never measured."""

import sys
from typing import Any

from profspec.documents import refuse
from profspec.errors import InvalidInputError
from profspec.ghc.document import Ipe, IpeLayout, Provenance
from profspec.ghc.faults import LONGEST_STRING, MOST_TEXT, TextBudget, allowance, refuse_bytes
from profspec.ghc.image import Image, read_image, write_image
from profspec.ghc.memory import Link, field_link
from profspec.ghc.strings import StringTable
from profspec.ghc.variants import Target, require_fit
from profspec.values.scalars import Address, Name
from profspec.values.wording import brief

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

BASE = 0x400000
LAYOUTS: dict[str, IpeLayout] = {"ipe_9_10_1": "9.10.1", "ipe_9_12": "9.12"}
TEXTS = ("table_name", "type", "label", "file", "span")
_LEVEL = 3
_FEED = 2**16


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
        self._budget = TextBudget(self.memory.input_size)

    def read(self) -> Ipe:
        codec, word, size = self.target.ipe_node, self.target.word_size, self.target.ipe_entry.size
        if (flag := codec.fields["compressed"]).refuses(self.node["compressed"]):
            reason = f"expected {flag.allowed}"
            raise self.memory.refuse("GHC-IPE-FLAG", self._link("compressed"), reason)
        node = codec.read(self._data)
        count = node["num_entries"]
        if node["len_entries"] != count * size:
            raise self._refuse_sizes()
        for name in ("len_entries", "len_strings"):
            most = min(MOST_TEXT, allowance(self.memory.input_size))
            if node[name] > (most := most if node["compressed"] else MOST_TEXT):
                raise self.memory.refuse("GHC-LIMIT", self._link(name), f"the limit is {most:#x}")
        entries, strings = self._table("entries"), self._table("strings")
        infos = self._read("tables", count * word, "num_entries")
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

    def _refuse_sizes(self) -> InvalidInputError:
        """Blame the length only if no table could have it."""
        count, length = self.node["num_entries"], self.node["len_entries"]
        size = self.target.ipe_entry.size
        if length % size or length // size * self.target.word_size > self.memory.input_size:
            reason = f"num_entries is {count}, and so many take {count * size:#x} bytes"
            return self.memory.refuse("GHC-IPE-SIZE", self._link("len_entries"), reason)
        reason = f"len_entries is {length:#x}, the size of {length // size} entries"
        return self.memory.refuse("GHC-IPE-SIZE", self._link("num_entries"), reason)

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
        return self._budget.spend(text, self._offset("strings"))

    def _table(self, name: str) -> bytes:
        size = self.node[f"len_{name}"]
        if self.node["compressed"]:
            data, self.stored_sizes[name] = self._unpack(name, size)
        else:
            data, self.stored_sizes[name] = self._read(name, size, f"len_{name}"), size
        return data

    def _read(self, name: str, size: int, counter: str) -> bytes:
        """A table. If it starts in the image and runs out of it, its counter is blamed too."""
        link = self._link(name)
        if link.value and 0 < (held := len(self.memory.peek(link.value, size))) < size:
            reason = f"the image has only {held} of the {size} bytes where {link.name} points"
            raise self.memory.refuse("GHC-POINTER", self._link(counter), reason)
        return self.memory.read(link, size)

    def _unpack(self, name: str, size: int) -> tuple[bytes, int]:
        """A frame's content, and its own length, which is stored nowhere."""
        link, unpacker, data, used = self._link(name), zstd.ZstdDecompressor(), bytearray(), 0
        self.memory.read(link, 1)
        try:
            while not unpacker.eof and len(data) <= size:
                if not (piece := self.memory.peek(link.value + used, _FEED)):
                    raise self.memory.refuse("GHC-IPE-FRAME", link, "its zstd frame is cut short")
                data += unpacker.decompress(piece, size + 1 - len(data))
                used += len(piece)
        except zstd.ZstdError as error:
            reason = f"no valid zstd frame is there ({error})"
            raise self.memory.refuse("GHC-IPE-FRAME", link, reason) from None
        if len(data) != size:
            held = "more" if len(data) > size else f"{len(data):#x} bytes"
            reason = f"the zstd frame where {link.name} points holds {held}"
            raise self.memory.refuse("GHC-IPE-FRAME", self._link(f"len_{name}"), reason)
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
        body += zstd.compress(table, _LEVEL) if document.is_compressed else table
    if len(strings.data) > allowance(len(body)):
        message = "the strings pack so well that a reader would refuse them; make this false"
        raise refuse("$.is_compressed", message, "GHC-LIMIT")
    return target.ipe_node.write(node) + body
