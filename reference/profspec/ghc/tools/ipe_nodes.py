"""Finding the nodes of info-table provenance in an ELF file, and guessing their layout.

A node has the symbol `P_ipe_buf`. It does not say its layout, but GHC always fills one in the same
way: `next` is 0, and the strings start with the module's name. That *shape* tells the layouts
apart, and finds the nodes of a stripped file.
"""

import re
from collections.abc import Iterator
from functools import cache

from profspec.errors import InvalidInputError
from profspec.ghc.codec.address_space import AddressSpace, Pointer
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.elf.relocations import Place
from profspec.ghc.codec.image import Image
from profspec.ghc.codec.ipe_reader import TEXTS, NodeReader
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.codec.object.finder import symbol_text
from profspec.ghc.fast.engine import FAST
from profspec.ghc.fast.ipe import node_reader
from profspec.ghc.model.symbols import NODE_SUFFIX
from profspec.ghc.tools.relocated import RelocatedFile
from profspec.ghc.variants import RecordType, Target

COVERED = "only the layouts of GHC 9.6 and 9.10 to 9.14 are known"
_ZSTD_MAGIC = bytes.fromhex("28b52ffd")
_LONGEST_MODULE = 1024
_FIELD_SHAPES = {
    **dict.fromkeys(("next", "ofs_module", "padding"), (0, True)),
    "compressed": (1, True),
    "ofs_table_name": (2, False),
    **dict.fromkeys(("num_entries", "closure_type"), (3, False)),
    **dict.fromkeys(("len_entries", "len_strings"), (4, False)),
    **dict.fromkeys(("ofs_type", "ofs_label", "ofs_file", "ofs_span", "ofs_unit"), (3, True)),
}
"""For the fields of a node and of its first entry, how many bytes each uses, and if it may be 0."""
_DIGITS = re.compile(rb"\0[0-9]+\0")


class NodeFinder:
    def __init__(self, elf: Elf) -> None:
        self._elf, self._target, self._file = elf, elf.target, RelocatedFile(elf)
        self._memory = AddressSpace(elf.target, self._file, "the file lacks")

    def nodes(self) -> Iterator[NodeReader]:
        """A reader for each node, by address."""
        named = {
            self._file.address_of(self._file.resolver.place_of(symbol)): symbol.name
            for table in self._elf.sections_of("SHT_SYMTAB")[:1]
            for symbol in self._elf.symbols(table)
            if symbol.name.endswith(NODE_SUFFIX) and symbol.section > 0
        }
        for address in sorted(named):
            if not (node := self._node_at(address)):
                message = (
                    f"{symbol_text(named[address])} is damaged, or is another GHC's: {COVERED}"
                )
                raise refuse_bytes("GHC-IPE-NODE", message, self._file.locate(address))
            yield node
        if not named and self._elf.kind != "ET_REL":
            yield from filter(None, map(self._node_at, sorted(self._likely_addresses())))

    def _likely_addresses(self) -> Iterator[int]:
        for index in self._file.sections:
            if self._elf.sections[index].is_writable:
                for found in _shapes(self._target).finditer(self._elf.contents(index)):
                    yield self._file.address_of(Place(index, found.start()))

    def _node_at(self, address: int) -> NodeReader | None:
        try:
            is_inline = self._is_inline_node(address)
            if not (is_inline or self._is_node(address)):
                return None
        except InvalidInputError:
            # Other data may have relocations that no node has.
            return None
        if is_inline:
            return self._reader("ipe_9_6", address)
        reader = self._reader("ipe_9_12", address)
        # In 9.10.1 a closure type is the offset of its digits. No other string is only digits.
        _, entries, strings = reader.tables
        at = FAST.read(reader.entry_type, entries[: reader.entry_type.size])["closure_type"]
        return (
            self._reader("ipe_9_10_1", address) if at and _DIGITS.match(strings, at - 1) else reader
        )

    def _is_node(self, address: int) -> bool:
        node = self._record(self._target.ipe_node, address)
        if not node or node["next"] or node["ofs_module"]:
            return False
        if not 0 < node["num_entries"] * self._target.ipe_entry.size == node["len_entries"]:
            return False
        if node["compressed"]:
            return self._file.peek(node["strings"], len(_ZSTD_MAGIC)) == _ZSTD_MAGIC
        size = self._module_size(node["strings"])
        return size > 1 and node["ofs_unit"] in (0, size)

    def _is_inline_node(self, address: int) -> bool:
        type, peek = self._target.ipe_inline_node, self._file.peek
        node = self._record(type, address)
        first = self._record(self._target.ipe_inline_entry, address + type.size)
        if not (node and first) or node["next"] or not node["num_entries"] or first["ofs_module"]:
            return False
        strings, starts = node["strings"], [first[f"ofs_{name}"] for name in TEXTS]
        return (
            1 < self._module_size(strings) == first["ofs_table_name"]
            and bool(_DIGITS.match(peek(strings + first["closure_type"] - 1, 12)))
            and all(not start or peek(strings + start - 1, 1) == b"\0" for start in starts)
        )

    def _module_size(self, strings: int) -> int:
        """The size of the first string, with its zero."""
        return self._file.peek(strings, _LONGEST_MODULE).find(b"\0") + 1

    def _record(self, type: RecordType, address: int) -> dict[str, int] | None:
        """Its fields, unless the file lacks it or one is out of bounds."""
        data = self._file.peek(address, type.size)
        if len(data) < type.size:
            return None
        values = {name: type.tables.integer(data, x) for name, x in type.numbers.items()}
        return None if any(type.fields[x].refuses(values[x]) for x in values) else values

    def _reader(self, content: str, address: int) -> NodeReader:
        start = Pointer(address, "the node's address")
        return node_reader(Image(content, start, start, self._memory, []))


@cache
def _shapes(target: Target) -> re.Pattern[bytes]:
    """Matches where a node may start. It takes no byte, so that matches may overlap."""

    def number(name: str, size: int) -> bytes:
        used, may_be_zero = _FIELD_SHAPES.get(name, (size, True))
        parts = [b"." * used, b"\\0" * (size - used)]
        digits = b"".join(parts[::-1] if target.is_big_endian else parts)
        return digits if may_be_zero else b"(?!%b)%b" % (b"\\0" * size, digits)

    def shape(*types: RecordType) -> bytes:
        return b"".join(number(name, x.size) for type in types for name, x in type.fields.items())

    both = shape(target.ipe_node), shape(target.ipe_inline_node, target.ipe_inline_entry)
    return re.compile(rb"(?=%b|%b)" % both, re.DOTALL)
