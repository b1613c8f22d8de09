"""Memory as named pieces that point at each other, so that a case can damage any one by name."""

from dataclasses import dataclass, field
from typing import Self

from casegen.ghc.images import container
from casegen.ghc.packing import (
    CELL_KEYS,
    CENTRE,
    CENTRE_KEYS,
    STACK,
    STACK_KEYS,
    name_bytes,
    pack,
    word_bits,
)
from profspec.values.scalars import Json

Value = int | bytes | str
"""A string is the name of a piece, and stands for its address."""
Ranges = list[tuple[int, bytes]]
STRINGS = ("label", "module", "srcloc")
_SPARE = b"\xee" * 96
"""What lies at the address 0, so that only a test for null stops a reader from going there."""


def high_base(variant: str) -> int:
    """An address with its top bit set. At 64 bits, its neighbours are the same double."""
    return 0xC000_0001_8000_0000 if word_bits(variant) == 64 else 0x9000_0000


@dataclass
class Pieces:
    """Each piece is a range of its own, and adjoins the one before unless `gap` parts them."""

    variant: str
    content: int
    base: int
    gap: int = 0
    codes: dict[str, str] = field(default_factory=dict)
    values: dict[str, dict[str, Value]] = field(default_factory=dict)
    addresses: dict[str, int] = field(default_factory=dict)
    start: Value = 0
    cc_list: Value = 0
    kept: dict[str, slice] = field(default_factory=dict)
    """For a piece that the memory does not hold whole, the bytes that it does hold."""

    def put(self, name: str, codes: str, /, **values: Value) -> None:
        self.codes[name], self.values[name], self.addresses[name] = codes, values, self.base
        self.base += len(self._bytes(name, {})) + self.gap

    def put_bytes(self, name: str, data: bytes) -> None:
        self.put(name, f"{len(data)}s", data=data)

    def number(self, value: Value) -> int:
        return self.addresses[value] if isinstance(value, str) else int(value)

    def set(self, name: str, /, **values: Value) -> Self:
        self.values[name] |= values
        return self

    def flip(self, name: str, key: str, bit: int) -> Self:
        return self.set(name, **{key: self.number(self.values[name][key]) ^ 1 << bit})

    def cut(self, name: str, size: int = -1) -> Self:
        self.kept[name] = slice(size)
        return self

    def move(self, name: str, address: int) -> Self:
        """A negative address counts from the top of the address space."""
        self.addresses[name] = address % 2 ** word_bits(self.variant)
        return self

    def size(self, name: str) -> int:
        return len(self._bytes(name, {}))

    def packed(self, name: str) -> bytes:
        return self._bytes(name, self.addresses)

    def ranges(self) -> Ranges:
        """A piece that runs past the top of the address space goes on at the address 0."""
        found, top = {0: _SPARE}, 2 ** word_bits(self.variant)
        for name, at in self.addresses.items():
            data = self.packed(name)[self.kept.get(name, slice(None))]
            found[at] = data[: top - at]
            if wrapped := data[top - at :]:
                found[0] = wrapped + _SPARE[len(wrapped) :]
        return sorted(found.items())

    def image(self, ranges: Ranges | None = None) -> bytes:
        start, cc_list = self.number(self.start), self.number(self.cc_list)
        return container(self.variant, self.content, start, cc_list, ranges or self.ranges())

    def _bytes(self, name: str, addresses: dict[str, int]) -> bytes:
        values = (
            (addresses[x] if addresses else 0) if isinstance(x, str) else x
            for x in self.values[name].values()
        )
        return pack(self.variant, self.codes[name], *values)


def tree_pieces(document: Json, base: int | None = None, gap: int = 0) -> Pieces:
    """The pieces `CC_LIST`, `stack ID`, `cell ID.INDEX`, `centre ID`, `label ID` and so on."""
    variant, centres = document["variant"], document["cost_centres"]
    memory = Pieces(variant, 1, high_base(variant) if base is None else base, gap)
    memory.start, memory.cc_list = f"stack {document['stacks'][0]['id']}", "CC_LIST"
    listed: list[Value] = [*(f"centre {x['id']}" for x in centres if x["is_listed"]), 0]
    memory.put("CC_LIST", "W", first=listed[0])
    keys = {x["id"]: f"centre {x['cost_centre']}" for x in document["stacks"]}
    for stack in document["stacks"]:
        _put_stack(memory, stack, keys)
    for index, centre in enumerate(centres):
        values: Json = {key: int(centre[key]) for key in ("id", "mem_alloc", "time_ticks")}
        values |= {key: f"{key} {centre['id']}" for key in STRINGS}
        values["is_caf_word"] = 99 * centre["is_caf"]
        values["link"] = listed[index + 1] if centre["is_listed"] else 0xDEAD
        memory.put(f"centre {centre['id']}", CENTRE, **{x: values[x] for x in CENTRE_KEYS.split()})
        for key in STRINGS:
            memory.put_bytes(values[key], name_bytes(centre[key]) + b"\0")
    return memory


def _put_stack(memory: Pieces, stack: Json, keys: dict[str, str]) -> None:
    number, table, variant = stack["id"], stack["index_table"], memory.variant
    cells: list[Value] = [*(f"cell {number}.{index}" for index in range(len(table))), 0]
    pointers = {key: f"stack {stack[key]}" if stack[key] else 0 for key in ("parent", "root")}
    pointers |= {"cost_centre": keys[number]}
    values: Json = pointers | {"index_table": cells[0]}
    values = {key: values[key] if key in values else int(stack[key]) for key in STACK_KEYS.split()}
    padding = b"\xee" * 4 * (variant == "armhf")
    memory.put(f"stack {number}", f"{STACK}{len(padding)}s", **values, padding=padding)
    garbage = b"\xee" * (word_bits(variant) // 8 - 1)
    for index, cell in enumerate(table):
        flag = (1, 0x80, 2, 0xFF)[index % 4] * cell["is_back_edge"]
        row = keys[cell["stack"]], f"stack {cell['stack']}", cells[index + 1], flag
        fields = dict(zip(CELL_KEYS.split(), row, strict=True))
        memory.put(str(cells[index]), f"WWWB{len(garbage)}s", **fields, garbage=garbage)
