"""A made-up profiled program: its executable, and its core at any moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import Segment
from casegen.ghc.packers.module import (
    DATA_AT,
    ENTRY,
    HEADERS_AT,
    NOTE_AT,
    RODATA_AT,
    Module,
    Pointer,
)
from casegen.ghc.packing import pack

HEAP, BLOCK = 0x42000000, 4096
MAIN_ID = 20


class Node(NamedTuple):
    """A stack. Nodes are listed by age, MAIN first, and `parent` is an index in that list."""

    label: str
    parent: int = 0
    entries: int = 0
    words: int = 0
    ticks: int = 0


@dataclass
class Program:
    """Labels that start with CAF, and IDLE, have static stacks. `unused` is on no stack."""

    variant: str
    nodes: Sequence[Node]
    bias: int = 0
    stride: int = 128
    """The bytes of the arena that each stack and its cell take."""

    def __post_init__(self) -> None:
        self.module = module = Module(self.variant)
        self.labels = ["unused", *dict.fromkeys(node.label for node in self.nodes)]
        self.symbols = {x: f"CC_{x}" if x in ("MAIN", "IDLE") else f"M_{x}_cc" for x in self.labels}
        for label, symbol in self.symbols.items():
            caf = 99 if label.startswith("CAF") else 0
            module.cost_centre(symbol, label.encode(), b"M", b"M.hs:1", caf=caf)
        module.cost_centre("M_unregistered_cc", b"unregistered", b"M", b"M.hs:2")
        self.static = {}
        for index, node in enumerate(self.nodes):
            if node.label.startswith(("CAF", "MAIN", "IDLE")):
                name = f"M_{node.label}_cc_ccs" if "CAF" in node.label else f"CCS_{node.label}"
                module.stack(name, self.symbols[node.label])
                self.static[index] = name
        for name in ("CC_LIST", "CCS_LIST", "CCS_ID", "prof_arena", "rts_argv"):
            module.define(name, bytes(8), is_local=name != "CC_LIST")
        self.data = module.loaded_data(self.bias)
        self.heap = bytearray(BLOCK + -(-len(self.nodes) * self.stride // BLOCK) * BLOCK)

    def at(self, symbol: str) -> int:
        return self.module.address(Pointer(symbol)) + self.bias

    def stack_at(self, index: int) -> int:
        if index in self.static:
            return self.at(self.static[index])
        return HEAP + BLOCK + index * self.stride

    def cell_at(self, index: int) -> int:
        """The cell that leads to a node."""
        return HEAP + BLOCK + index * self.stride + 96

    def poke(self, address: int, codes: str, *values: int | bytes) -> None:
        is_heap = HEAP <= address < HEAP + len(self.heap)
        memory, base = (self.heap, HEAP) if is_heap else (self.data, DATA_AT + self.bias)
        data = pack(self.variant, codes, *values)
        memory[address - base : address - base + len(data)] = data

    def link_table(self, parent: int, children: Sequence[int]) -> None:
        """Make a node's table hold just these children."""
        slot, word = self.stack_at(parent) + 3 * self.module.word, self.module.word
        for child in children:
            self.poke(slot, "W", self.cell_at(child))
            slot = self.cell_at(child) + 2 * word
        self.poke(slot, "W", 0)

    def run(self) -> "Program":
        """Register the cost centres and grow the tree."""
        word, head = self.module.word, 0
        for number, label in enumerate(self.labels, 1):
            address = self.at(self.symbols[label])
            self.poke(address, "W", number)
            self.poke(address + 6 * word + 8, "W", head)
            head = address
        self.poke(self.at("CC_LIST"), "W", head)
        self.poke(self.at("CCS_ID"), "I", MAIN_ID + len(self.nodes))
        depths, roots = [0] * len(self.nodes), list(range(len(self.nodes)))
        children: dict[int, list[int]] = {}
        for index, node in enumerate(self.nodes):
            centre = self.at(self.symbols[node.label])
            if index:
                depths[index] = depths[node.parent] + 1
                roots[index] = index if index in self.static else roots[node.parent]
                children.setdefault(node.parent, []).append(index)
                self.poke(self.cell_at(index), "WW", centre, self.stack_at(index))
            links = centre, self.stack_at(node.parent) * bool(index), 0, self.stack_at(roots[index])
            costs = node.entries, 1, node.ticks, node.words
            self.poke(
                self.stack_at(index), "6WQWWQ", MAIN_ID + index, *links, depths[index], *costs
            )
        for parent, below in children.items():
            self.link_table(parent, below[::-1])
        return self

    def list_arena(self, first: int = 1) -> None:
        """Chain a descriptor for each block of the heap, as the runtime's arena does."""
        descriptor = 0
        for block in range(first, len(self.heap) // BLOCK):
            self.poke(HEAP + 64 * (block + 1), "WWW", HEAP + block * BLOCK, 0, descriptor)
            descriptor = HEAP + 64 * (block + 1)
        self.poke(HEAP, "W", descriptor)
        self.poke(self.at("prof_arena"), "W", HEAP)

    def executable(self) -> bytes:
        return self.module.linked(is_pie=bool(self.bias))

    def set_flags(self, *flags: bytes) -> None:
        """Lay out `rts_argv` in the upper half of the heap's first block."""
        array, texts = HEAP + BLOCK // 2, HEAP + BLOCK * 3 // 4
        self.poke(self.at("rts_argv"), "W", array)
        for index, flag in enumerate(flags):
            self.poke(array + index * self.module.word, "W", texts + 16 * index)
            self.poke(texts + 16 * index, "16s", flag)

    def vector(self, entry: int = ENTRY, headers: int = HEADERS_AT) -> bytes:
        """The auxiliary vector: AT_PAGESZ, AT_PHDR, AT_ENTRY and the end."""
        table = headers + elf_files.header_size(self.variant) + self.bias
        return pack(self.variant, "8W", 6, BLOCK, 3, table, 9, entry + self.bias, 0, 0)

    def segments(self, has_file_pages: bool = True, entry: int = ENTRY) -> list[Segment]:
        """Notes, build id, strings, data and heap. Linux may dump neither id nor strings."""
        variant, module, bias = self.variant, self.module, self.bias
        notes = elf_files.note(variant, b"LINUX", 6, b"other")
        notes += elf_files.note(variant, b"CORE", 6, self.vector(entry))
        read_only = (NOTE_AT, module.note()), (RODATA_AT, bytes(module.rodata))
        return [
            Segment(elf_files.NOTES, 0, notes),
            *(
                Segment(elf_files.LOAD, at + bias, x if has_file_pages else b"", size=len(x))
                for at, x in read_only
            ),
            Segment(elf_files.LOAD, DATA_AT + bias, bytes(self.data), 6),
            Segment(elf_files.LOAD, HEAP, bytes(self.heap), 6),
        ]

    def core(self, has_file_pages: bool = True, entry: int = ENTRY) -> bytes:
        return elf_files.elf(
            self.variant, elf_files.CORE, segments=self.segments(has_file_pages, entry)
        )
