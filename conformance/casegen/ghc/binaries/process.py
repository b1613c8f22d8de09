"""The smallest profiled process, whose parts may lie anywhere, and its two files."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple, Self

from casegen.ghc.arithmetic import Report
from casegen.ghc.cores import given
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ALLOC, LOAD, NOTES, WRITE, Section, Segment, Symbol, note
from casegen.ghc.packers.pieces import STRINGS, tree_pieces
from casegen.ghc.packing import pack, word_bits
from casegen.ghc.sweeps.sweep import Probe
from casegen.ghc.sweeps.trees import Tree
from casegen.patches import patched
from profspec.rules import RuleId

AT_PHDR, AT_ENTRY, NT_AUXV = 3, 9, 6
PAGE = 4096
MAIN, CHILD = "stack 1", "stack 2"
_NOTE_OFFSET, _ENTRY_OFFSET = 0x400, 0x634
"""From the executable's headers."""


class Layout(NamedTuple):
    """The addresses that the program was linked for, but for the heap's."""

    headers: int = 0x400000
    text: int = 0x401000
    data: int = 0x402000
    heap: int = 0x70000000
    bias: int = 0x10003000


class Process:
    """MAIN has one child. Change any attribute before asking for the files.

    The executable has the same static bytes as the core, less the bias, so a model that wrongly
    falls back on it still has a profile to give.
    """

    def __init__(self, variant: str, layout: Layout | None = None, has_id: bool = True) -> None:
        self.variant, self.layout = variant, (layout := layout or Layout())
        self.top, self.far = 2 ** word_bits(variant), 2 ** (word_bits(variant) // 2)
        self.kind = elf_files.DYN if layout.bias else elf_files.EXEC
        self.entry = layout.headers + _ENTRY_OFFSET
        tree = Tree(variant)
        tree.leaf(tree.leaf(None, "MAIN", time_ticks=1), "long" * 70, "", mem_alloc=2)
        tree.centre("spare")
        self.answer = Report(tree.document(), "pa").json()
        self._lay_out(tree)
        self.symbols = {"CCS_MAIN": MAIN, "CC_MAIN": "centre 1", "M_f_cc": "centre 2"}
        self.symbols |= {"M_g_cc": "centre 3"} | {x: x for x in ("CC_LIST", "CCS_LIST", "CCS_ID")}
        self.symbol_info = elf_files.GLOBAL_OBJECT
        self.more_symbols: list[Symbol] = []
        self.more_sections: list[Section] = []
        self.build_id = note(variant, b"GNU", 3, b"an id of the program")
        table = layout.headers + elf_files.header_size(variant)
        self.vector = [(AT_PHDR, self.loaded(table)), (AT_ENTRY, self.loaded(self.entry))]
        self.dumped = ["notes", *["id"] * has_id, "text", "data", "heap"]
        """The core's segments, in order."""
        self.in_core: dict[str, Segment] = {}
        self.in_executable: dict[str, Segment | None] = {}
        """Segments that replace the usual ones of these names, or else come first."""

    def _lay_out(self, tree: Tree) -> None:
        self.memory = memory = tree_pieces(tree.document())
        memory.put("CCS_LIST", "W", first=0)
        # With no next id, no stack is missing.
        memory.put("CCS_ID", "W", next=0)
        text = [x for x in memory.addresses if x.startswith(STRINGS)]
        heap = [CHILD, "cell 1.0"]
        data = [x for x in memory.addresses if x not in (*text, *heap)]
        self.parts = {"text": text, "data": data, "heap": heap}
        starts = self.loaded(self.layout.text), self.loaded(self.layout.data), self.layout.heap
        for names, address in zip(self.parts.values(), starts, strict=True):
            for name in names:
                memory.move(name, address)
                address += memory.size(name)
        self.linked = deepcopy(memory)
        for name in (*text, *data):
            self.linked.move(name, memory.number(name) - self.layout.bias)

    def loaded(self, address: int) -> int:
        return int((address + self.layout.bias) % self.top)

    def poke(self, name: str, /, **values: int | str) -> Self:
        """Change a piece in the core alone."""
        self.memory.set(name, **values)
        return self

    def without(self, *segments: str) -> Self:
        self.dumped = [x for x in self.dumped if x not in segments]
        return self

    def with_segment(self, name: str, segment: Segment) -> Self:
        self.in_core[name] = segment
        return self

    def with_vector(self, *pairs: tuple[int, int]) -> Self:
        self.vector = list(pairs)
        return self

    def vector_note(self, step: int = 0, owner: bytes = b"CORE") -> bytes:
        """`step` is added to each value."""
        words = [x for key, value in self.vector for x in (key, (value + step) % self.top)]
        return note(self.variant, owner, NT_AUXV, pack(self.variant, "W" * len(words), *words))

    def segment(self, name: str) -> Segment:
        """One of the core's usual segments."""
        if name == "notes":
            ended = deepcopy(self).with_vector(*self.vector, (0, 0))
            return Segment(NOTES, 0, ended.vector_note())
        if name == "id":
            return Segment(LOAD, self.loaded(self.layout.headers + _NOTE_OFFSET), self.build_id)
        names = self.parts[name]
        return Segment(LOAD, self.memory.number(names[0]), b"".join(map(self.memory.packed, names)))

    def core(self, is_extended: bool = False) -> bytes:
        first = [x for name, x in self.in_core.items() if name not in self.dumped]
        segments = first + [self.in_core.get(x) or self.segment(x) for x in self.dumped]
        return elf_files.elf(self.variant, elf_files.CORE, (), segments, 0, is_extended)

    def executable(self) -> bytes:
        layout, linked = self.layout, self.linked
        text, data = (b"".join(map(linked.packed, self.parts[x])) for x in ("text", "data"))
        own = [Symbol(x, 2, linked.number(y), 0, self.symbol_info) for x, y in self.symbols.items()]
        table, names = elf_files.symbol_table(self.variant, [*self.more_symbols, *own])
        sections = [
            Section(elf_files.PROGBITS, text, ALLOC, layout.text),
            Section(elf_files.PROGBITS, data, ALLOC | WRITE, layout.data),
            Section(elf_files.SYMTAB, table, link=4),
            Section(elf_files.STRTAB, names),
            *self.more_sections,
        ]
        usual = {
            "headers": Segment(LOAD, layout.headers, b"", is_headers=True),
            "id": Segment(NOTES, layout.headers + _NOTE_OFFSET, self.build_id),
            "text": Segment(LOAD, layout.text, text),
            "data": Segment(LOAD, layout.data, data),
        }
        first = [x for name, x in self.in_executable.items() if name not in usual]
        segments = first + [self.in_executable.get(name, x) for name, x in usual.items()]
        kept = [x for x in segments if x]
        return elf_files.elf(self.variant, self.kind, sections, kept, self.entry)

    def valid(self, rule: RuleId, what: str, core: bytes = b"", executable: bytes = b"") -> Probe:
        sent = given(executable or self.executable())
        return Probe(rule, what, core or self.core(), self.answer, sent)

    def refused(self, rule: RuleId, what: str, **files: Any) -> Probe:
        return self.valid(rule, what, **files)._replace(expected=None)


def with_program_header(variant: str, file: bytes, index: int, **fields: int) -> bytes:
    """The file with other numbers in one of its program headers."""
    word = word_bits(variant) // 8
    keys: Sequence[str] = ("offset", "vaddr", "paddr", "filesz", "memsz")
    start = elf_files.header_size(variant) + index * (56 if word == 8 else 32) + word
    for key, value in fields.items():
        file = patched(file, start + word * keys.index(key), pack(variant, "W", value))
    return file
