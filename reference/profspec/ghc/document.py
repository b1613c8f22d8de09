"""The documents of the six formats. A decoded one has every key; a written one may omit most."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType, field

from profspec.documents import Document, Record, UInt32, default
from profspec.ghc.variants import Variant
from profspec.values.scalars import FOR_TOOLS, Address, Int64, Name, UInt64
from profspec.values.wording import counted

IpeLayout = Literal["9.6", "9.10.1", "9.12"]
_ZERO = UInt64(0)
_NULL = Address(0)
_EMPTY = Name(b"")


class CostCentreRecord(Document, frozen=True, kw_only=True):
    """One CostCentre. `is_caf_word` and the two views of it are filled in from each other."""

    format: Literal["ghc-cost-centre"] = "ghc-cost-centre"
    variant: Variant | None = None
    id: Int64 = default(Int64(0))
    label: Address = default(_NULL)
    module: Address = default(_NULL)
    srcloc: Address = default(_NULL)
    mem_alloc: UInt64 = default(_ZERO)
    time_ticks: UInt64 = default(_ZERO)
    is_caf: bool | None = None
    is_caf_word: UInt64 | None = None
    runtime_sees_caf: bool | None = None
    link: Address = default(_NULL)


class StackRecord(Document, frozen=True, kw_only=True):
    """One CostCentreStack."""

    format: Literal["ghc-stack"] = "ghc-stack"
    variant: Variant | None = None
    id: Int64 = default(Int64(0))
    cost_centre: Address = default(_NULL)
    parent: Address = default(_NULL)
    index_table: Address = default(_NULL)
    root: Address = default(_NULL)
    depth: UInt64 = default(_ZERO)
    scc_count: UInt64 = default(_ZERO)
    selected: UInt64 = default(_ZERO)
    time_ticks: UInt64 = default(_ZERO)
    mem_alloc: UInt64 = default(_ZERO)
    inherited_alloc: UInt64 = default(_ZERO)
    inherited_ticks: UInt64 = default(_ZERO)


class Biography(Record, frozen=True, kw_only=True):
    """The profiling word under +RTS -hb: the eras of birth and of last use."""

    created: UInt32
    is_used: bool = False
    last_used: UInt32 = 0


class Retainer(Record, frozen=True, kw_only=True):
    """The profiling word under +RTS -hr."""

    set: Address
    mark: bool = False


class Header(Document, frozen=True, kw_only=True):
    """A closure header or, with `updatee`, an update frame. A view of `word` can stand for it."""

    format: Literal["ghc-header"] = "ghc-header"
    variant: Variant | None = None
    info: Address = default(_NULL)
    ccs: Address = default(_NULL)
    word: Address | None = None
    biography: Biography | None = None
    retainer: Retainer | None = None
    era: UInt64 | None = None
    updatee: Address | None = None


class ObjectCostCentre(Record, frozen=True, kw_only=True, gc=False):
    """A cost centre in a file. If omitted, `symbol` is named as GHC would name it."""

    symbol: str | None = None
    label: Name
    module: Name
    srcloc: Name = default(Name(b"<no location info>"))
    is_caf: bool = False


class Singleton(Record, frozen=True, kw_only=True, gc=False):
    """A static stack. If omitted, `symbol` is that of its cost centre with `_ccs` added."""

    symbol: str | None = None
    cost_centre: str


class StaticClosure(Record, frozen=True, kw_only=True, gc=False):
    """The header of a global closure, as symbols."""

    symbol: str
    info: str | None = None
    ccs: str = "CCS_DONT_CARE"


class Object(Document, frozen=True, kw_only=True):
    """The profiling records of an ELF object, executable or archive."""

    format: Literal["ghc-object"] = "ghc-object"
    variant: Variant | None = None
    cost_centres: list[ObjectCostCentre] = field(default_factory=list)
    stacks: list[Singleton] = field(default_factory=list)
    static_closures: list[StaticClosure] = field(default_factory=list)
    passed_over: Annotated[list[str], FOR_TOOLS] | UnsetType = UNSET
    provenance_nodes: Annotated[list[str], FOR_TOOLS] | UnsetType = UNSET


def notes(document: Object) -> Iterator[str]:
    """What a user must be told beside an object's records."""
    if names := document.passed_over:
        some = ", ".join(names if len(names) <= 5 else [*names[:5], "…"])
        yield f"passed over {counted(len(names), 'member')} with no code: {some}"


class LiveCostCentre(Record, frozen=True, kw_only=True, gc=False):
    """A registered cost centre. `is_listed` says whether `CC_LIST` reaches it."""

    id: Int64
    label: Name
    module: Name = default(_EMPTY)
    srcloc: Name = default(_EMPTY)
    is_caf: bool = False
    is_listed: bool = True
    mem_alloc: UInt64 = default(_ZERO)
    time_ticks: UInt64 = default(_ZERO)


class IndexCell(Record, frozen=True, kw_only=True, gc=False):
    """The id of the stack that a push gives. The push's key is that stack's cost centre."""

    stack: Int64
    is_back_edge: bool = False


class LiveStack(Record, frozen=True, kw_only=True, gc=False):
    """A node of the tree. If omitted, `root`, `depth` and `index_table` follow from parents."""

    id: Int64
    cost_centre: Int64
    parent: Int64 | None = None
    root: Int64 | None = None
    depth: UInt32 | None = None
    scc_count: UInt64 = default(_ZERO)
    selected: UInt64 = default(UInt64(1))
    time_ticks: UInt64 = default(_ZERO)
    mem_alloc: UInt64 = default(_ZERO)
    inherited_alloc: UInt64 = default(_ZERO)
    inherited_ticks: UInt64 = default(_ZERO)
    index_table: list[IndexCell] | None = None


class Snapshot(Document, frozen=True, kw_only=True):
    """The cost centres and stacks of a running program. Records refer to each other by id."""

    format: Literal["ghc-memory"] = "ghc-memory"
    variant: Variant | None = None
    cost_centres: list[LiveCostCentre]
    stacks: list[LiveStack]


class Provenance(Record, frozen=True, kw_only=True, gc=False):
    """Where one info table came from."""

    info: Address
    table_name: Name
    closure_type: UInt32 = 0
    type: Name = default(_EMPTY)
    label: Name = default(_EMPTY)
    file: Name = default(_EMPTY)
    span: Name = default(_EMPTY)


class Ipe(Document, frozen=True, kw_only=True):
    """One module's info-table provenance."""

    format: Literal["ghc-ipe"] = "ghc-ipe"
    variant: Variant | None = None
    layout: IpeLayout = "9.12"
    is_compressed: bool = False
    next: Address = default(_NULL)
    unit: Name = default(Name(b"main"))
    module: Name
    entries: list[Provenance] = field(default_factory=list)
