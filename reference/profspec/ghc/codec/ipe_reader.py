"""Reading `ghc-ipe`: one module's info-table provenance.

From GHC 9.10 a *node* points at three tables: the addresses of the info tables, an *entry* for
each, and the strings that the entries give by offset. The last two may each be a zstd frame. In 9.6
the entries are *inline*: they follow the node, and hold the addresses themselves. The writer is
`profspec.ghc.ipe`.
"""

import sys
from collections.abc import Iterable
from functools import cached_property

from kaitaistruct import ValidationFailedError

from profspec.errors import InvalidInputError
from profspec.formats import Options
from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.codec.engine import PLAIN, Engine
from profspec.ghc.codec.image import Image, read_image
from profspec.ghc.codec.limits import (
    LONGEST_STRING,
    MOST_TEXT,
    TextBudget,
    growth_limit,
    refuse_bytes,
)
from profspec.ghc.codec.record_at import RecordAt, read_record
from profspec.ghc.document import Ipe, IpeLayout, Provenance
from profspec.ghc.variants import RecordType, Target
from profspec.rules import RuleId
from profspec.values.scalars import Address, Name
from profspec.values.wording import brief

if sys.version_info >= (3, 14):
    from compression import zstd as zstd
else:
    from backports import zstd as zstd

LAYOUTS: dict[str, IpeLayout] = {"ipe_9_6": "9.6", "ipe_9_10_1": "9.10.1", "ipe_9_12": "9.12"}
"""By what an image's header calls its content."""
TEXTS = ("table_name", "type", "label", "file", "span")
"""The strings of an entry."""
_FRAME_CHUNK = 2**16


def decode(data: bytes, variant: str | None, options: Options) -> Ipe:
    return node_reader(read_image(data, "ghc-ipe", variant), PLAIN).read()


def node_reader(image: Image, engine: Engine) -> "NodeReader":
    return (InlineNodeReader if LAYOUTS[image.content] == "9.6" else NodeReader)(image, engine)


def record_types(layout: IpeLayout, target: Target) -> tuple[RecordType, RecordType]:
    """The node's and an entry's."""
    if layout == "9.6":
        return target.ipe_inline_node, target.ipe_inline_entry
    return target.ipe_node, target.ipe_entry


def spelt_number(digits: bytes) -> int | None:
    """The u4 that a string spells in decimal, if it spells one."""
    is_u4 = digits.isdigit() and len(digits) <= 10 and int(digits) < 2**32
    return int(digits) if is_u4 else None


class NodeReader:
    def __init__(self, image: Image, engine: Engine) -> None:
        self.memory, self.target = image.memory, image.memory.target
        self.layout = LAYOUTS[image.content]
        self._engine, self.budget = engine, TextBudget(self.memory.input_size)
        self.stored_sizes: dict[str, int] = {}
        """How many bytes `entries` and `strings` take in memory, once they are read."""
        type, self.entry_type = record_types(self.layout, self.target)
        try:
            self.node = read_record(self.memory, image.start, type, engine)
        except ValidationFailedError as error:
            # The flag is the only field that the schema bounds.
            self.node = RecordAt(type, image.start.value, {"compressed": error.actual})
            reason = f"expected {type.fields['compressed'].allowed}"
            raise self._refuse("GHC-IPE-FLAG", "compressed", reason) from None

    @cached_property
    def tables(self) -> tuple[bytes, bytes, bytes]:
        """The info pointers, the entries and the strings, unpacked."""
        self._check_sizes()
        entries, strings = self._table("entries"), self._table("strings")
        size = self.node.values["num_entries"] * self.target.word_size
        return self._stored("tables", size, "num_entries"), entries, strings

    def read(self) -> Ipe:
        node, (infos, entries, strings) = self.node.values, self.tables
        return Ipe(
            variant=self.target.name,
            layout=self.layout,
            is_compressed=bool(node["compressed"]),
            next=Address(node["next"]),
            unit=self._name(strings, node["ofs_unit"], "the unit"),
            module=self._name(strings, node["ofs_module"], "the module"),
            entries=self.entries(infos, entries, strings),
        )

    def entries(self, infos: bytes, table: bytes, strings: bytes) -> list[Provenance]:
        word, size = self.target.word_size, self.entry_type.size
        return [
            self._entry(
                i, infos[i * word : (i + 1) * word], table[i * size : (i + 1) * size], strings
            )
            for i in range(len(table) // size)
        ]

    def _check_sizes(self) -> None:
        node, size = self.node.values, self.entry_type.size
        count, length = node["num_entries"], node["len_entries"]
        if length != count * size:
            # Either field may be the damaged one. The length is blamed if no table could have it.
            if length % size or length // size * self.target.word_size > self.memory.input_size:
                reason = f"num_entries is {count}, and so many take {count * size:#x} bytes"
                raise self._refuse("GHC-IPE-SIZE", "len_entries", reason)
            reason = f"len_entries is {length:#x}, the size of {length // size} entries"
            raise self._refuse("GHC-IPE-SIZE", "num_entries", reason)
        most_unpacked = min(MOST_TEXT, growth_limit(self.memory.input_size))
        most = most_unpacked if node["compressed"] else MOST_TEXT
        for name in ("len_entries", "len_strings"):
            if node[name] > most:
                raise self._refuse("GHC-LIMIT", name, f"the limit is {most:#x}")

    def _entry(self, index: int, info: bytes, data: bytes, strings: bytes) -> Provenance:
        entry = self._engine.read(self.entry_type, data)
        kind = entry["closure_type"]
        if self.layout != "9.12":
            # In earlier releases the field is the offset of a string, which spells the number.
            digits = self._text(strings, kind, f"closure_type of entry {index}")
            if (number := spelt_number(digits)) is None:
                message = f"closure_type of entry {index} is {brief(digits)}, expected a decimal u4"
                raise refuse_bytes("GHC-IPE-CLOSURE-TYPE", message, self._offset("entries"))
            kind = number
        texts = {
            name: self._name(strings, entry[f"ofs_{name}"], f"{name} of entry {index}")
            for name in TEXTS
        }
        return Provenance(info=Address(self.target.number(info)), closure_type=kind, **texts)

    def _name(self, strings: bytes, start: int, what: str) -> Name:
        return self.budget.spend(self._text(strings, start, what), self._offset("strings"))

    def _text(self, strings: bytes, start: int, what: str) -> bytes:
        end = strings.find(b"\0", start)
        if end < 0:
            message = (
                f"{what} starts at {start}, but no string ends "
                f"between there and the table's end at {len(strings)}"
            )
            raise refuse_bytes("GHC-IPE-STRING", message, self._offset("strings"))
        return strings[start : min(end, start + LONGEST_STRING + 1)]

    def _table(self, name: str) -> bytes:
        size = self.node.values[f"len_{name}"]
        if self.node.values["compressed"]:
            data, self.stored_sizes[name] = self._unpack(name, size)
        else:
            data, self.stored_sizes[name] = self._stored(name, size, f"len_{name}"), size
        return data

    def _stored(self, name: str, size: int, counter: str) -> bytes:
        """A table's bytes. If it starts in the image and runs out of it, its counter is blamed."""
        pointer = self.node.field(name)
        if pointer.value and 0 < (held := len(self.memory.peek(pointer.value, size))) < size:
            reason = f"the image has only {held} of the {size} bytes where {pointer.name} points"
            raise self._refuse("GHC-POINTER", counter, reason)
        return self.memory.read(pointer, size)

    def _unpack(self, name: str, size: int) -> tuple[bytes, int]:
        """A frame's content and the frame's own length, which only unpacking it reveals."""
        pointer, unpacker = self.node.field(name), zstd.ZstdDecompressor()
        data, used = bytearray(), 0
        self.memory.read(pointer, 1)
        try:
            while not unpacker.eof and len(data) <= size:
                if not (chunk := self.memory.peek(pointer.value + used, _FRAME_CHUNK)):
                    raise self._refuse("GHC-IPE-FRAME", name, "its zstd frame is cut short")
                data += unpacker.decompress(chunk, size + 1 - len(data))
                used += len(chunk)
        except zstd.ZstdError as error:
            reason = f"no valid zstd frame is there ({error})"
            raise self._refuse("GHC-IPE-FRAME", name, reason) from None
        if len(data) != size:
            held = "more" if len(data) > size else f"{len(data):#x} bytes"
            reason = f"the zstd frame where {pointer.name} points holds {held}"
            raise self._refuse("GHC-IPE-FRAME", f"len_{name}", reason)
        return bytes(data), used - len(unpacker.unused_data)

    def _offset(self, table: str) -> int | None:
        return self.memory.locate(self.node.values[table])

    def _refuse(self, rule: RuleId, field: str, reason: str) -> InvalidInputError:
        return self.memory.refuse(rule, self.node.field(field), reason)


class InlineNodeReader(NodeReader):
    """The layout 9.6. It does not store its tables' sizes, and each entry names the module."""

    @cached_property
    def tables(self) -> tuple[bytes, bytes, bytes]:
        step, word = self.entry_type.size, self.target.word_size
        if (size := self.node.values["num_entries"] * step) > MOST_TEXT:
            raise self._refuse("GHC-LIMIT", "num_entries", f"the limit is {MOST_TEXT // step:#x}")
        entries = self.memory.peek(self.entries_address, size)
        if len(entries) < size:
            reason = f"only {len(entries) // step} whole entries follow the node"
            raise self._refuse("GHC-POINTER", "num_entries", reason)
        self.stored_sizes["entries"] = size
        infos = b"".join([entries[at : at + word] for at in range(0, size, step)])
        return infos, entries, self._strings(entries)

    @property
    def entries_address(self) -> int:
        return self.node.address + self.node.type.size

    def read(self) -> Ipe:
        infos, entries, strings = self.tables
        return Ipe(
            variant=self.target.name,
            layout=self.layout,
            next=Address(self.node.values["next"]),
            unit=Name(b""),
            module=self._module(entries, strings),
            entries=self.entries(infos, entries, strings),
        )

    def column(self, entries: bytes, name: str) -> Iterable[int]:
        """One field of each entry."""
        type = self.entry_type
        records = (entries[at : at + type.size] for at in range(0, len(entries), type.size))
        return (self._engine.read(type, each)[name] for each in records)

    def _strings(self, entries: bytes) -> bytes:
        """The table ends with the string at the greatest offset."""
        fields = [name for name in self.entry_type.numbers if name != "info"]
        last = max(max(self.column(entries, name), default=0) for name in fields)
        if last >= MOST_TEXT:
            message = f"an entry's string starts at {last:#x}, but the limit is {MOST_TEXT:#x}"
            raise refuse_bytes("GHC-LIMIT", message, self._offset("entries"))
        pointer = self.node.field("strings")
        front = self.memory.read(pointer, last + 1)[:last]
        tail = self.memory.string(Pointer(pointer.value + last, "the last string's address"))
        if (size := last + len(tail) + 1) > MOST_TEXT:
            raise self._refuse("GHC-LIMIT", "strings", f"that table is over {MOST_TEXT} bytes")
        self.stored_sizes["strings"] = size
        return front + tail + b"\0"

    def _module(self, entries: bytes, strings: bytes) -> Name:
        first, *others = dict.fromkeys(self.column(entries, "ofs_module")) or [0]
        module = self._name(strings, first, "the module")
        for start in others:
            if not strings.startswith(module + b"\0", start):
                other = self._text(strings, start, "the module")
                message = f"the entries name the modules {brief(module)} and {brief(other)}"
                raise refuse_bytes("GHC-IPE-MODULE", message, self._offset("entries"))
        return module

    def _offset(self, table: str) -> int | None:
        is_inline = table == "entries"
        return self.memory.locate(self.entries_address) if is_inline else super()._offset(table)
