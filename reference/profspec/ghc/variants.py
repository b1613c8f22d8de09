"""The four targets, and the layout of each record on them, as the schemas give it."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, get_args

from profspec.errors import UsageError
from profspec.schema import layouts
from profspec.values.wording import brief

Variant = Literal["x86_64", "i386", "armhf", "s390x"]
NAMES: tuple[Variant, ...] = get_args(Variant)
DEFAULT = "x86_64"
COMPILED_CAF = 99
"""What the compiler writes in the field `is_caf` of a CAF's cost centre: the letter c."""
STRINGS = ("label", "module", "srcloc")
"""The fields of a cost centre that point at strings."""
COUNTERS = (
    "scc_count",
    "selected",
    "time_ticks",
    "mem_alloc",
    "inherited_alloc",
    "inherited_ticks",
)
"""The fields of a stack that say nothing of its place in the tree."""


class RecordType:
    """One of GHC's structures on one target: its size, and where each field lies."""

    def __init__(self, schema_id: str, variant: Variant) -> None:
        self.schema_id, self.name = schema_id, schema_id.removeprefix("ghc_")
        self.tables = layouts.load(schema_id).variants[variant]
        layout = self.tables.types[schema_id]
        self.size, self.fields = layout.size, layout.fields
        self.numbers = {name: field for name, field in self.fields.items() if field.type != "bytes"}
        """The fields that hold a value. The others are padding or garbage."""


@dataclass(frozen=True)
class Target:
    """A machine that GHC compiles for."""

    name: Variant
    word_size: int
    is_big_endian: bool

    @property
    def word_mask(self) -> int:
        return (1 << 8 * self.word_size) - 1

    def number(self, data: bytes) -> int:
        return int.from_bytes(data, "big" if self.is_big_endian else "little")

    def word(self, value: int) -> bytes:
        return value.to_bytes(self.word_size, "big" if self.is_big_endian else "little")

    def runtime_sees_caf(self, is_caf_word: int) -> bool:
        """From GHC 8.8 the runtime reads only the word's first 4 bytes (GHC-CAF-RUNTIME)."""
        return any(self.word(is_caf_word)[:4])

    def is_caf(self, is_caf_word: int) -> bool:
        """What the compiler, or the C code that declared the record, meant (GHC-CAF)."""
        return is_caf_word == COMPILED_CAF or self.runtime_sees_caf(is_caf_word)

    @cached_property
    def cost_centre(self) -> RecordType:
        return RecordType("ghc_cost_centre", self.name)

    @cached_property
    def cost_centre_sizes(self) -> tuple[int, ...]:
        """The sizes that a cost centre may have (GHC-ARM-SIZE).

        Where C pads a stack at its end, it pads a cost centre too, but the compiler does not.
        """
        padding = self.stack.fields.get("padding")
        size = self.cost_centre.size
        return (size, size + padding.size) if padding else (size,)

    @cached_property
    def stack(self) -> RecordType:
        return RecordType("ghc_stack", self.name)

    @cached_property
    def cell(self) -> RecordType:
        return RecordType("ghc_index_cell", self.name)

    @cached_property
    def header(self) -> RecordType:
        return RecordType("ghc_header", self.name)

    @cached_property
    def update_frame(self) -> RecordType:
        return RecordType("ghc_update_frame", self.name)

    @cached_property
    def ipe_node(self) -> RecordType:
        return RecordType("ghc_ipe_node", self.name)

    @cached_property
    def ipe_entry(self) -> RecordType:
        return RecordType("ghc_ipe_entry", self.name)

    @cached_property
    def ipe_inline_node(self) -> RecordType:
        return RecordType("ghc_ipe_inline_node", self.name)

    @cached_property
    def ipe_inline_entry(self) -> RecordType:
        return RecordType("ghc_ipe_inline_entry", self.name)


@cache
def target_named(name: str | None) -> Target:
    """The target of a variant's name."""
    if name not in NAMES:
        reason = "the bytes do not show it" if name is None else f"there is no {brief(name)}"
        raise UsageError(f"give --variant as one of {', '.join(NAMES)}; {reason}")
    params = layouts.load("ghc_header").variants[name].params
    return Target(name, params["len_word"], bool(params["is_big_endian"]))
