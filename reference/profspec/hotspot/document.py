"""The documents of a MethodData object and of a replay file.

A decoded document has every key. A writer ignores `position`, `size`, `profile` and
`other_widths`, which follow from the rest. A *bci* is the index of a bytecode in its method.
"""

from typing import Annotated, Literal, get_args

from msgspec import UNSET, Meta, UnsetType, field

from profspec.documents import Document, Int32, Record, UInt32, default
from profspec.values.scalars import FOR_TOOLS, Address, Int64, Name, Real, UInt64

Bci = Annotated[int, Meta(ge=0, le=0xFFFF)]
Byte = Annotated[int, Meta(ge=0, le=0xFF)]
Width = Annotated[int, Meta(ge=0, le=8)]
Hex = Annotated[str, Meta(pattern=r"^([0-9a-fA-F]{2})*$(?!\n)", max_length=8192)]
FlagName = Literal[
    "null_seen", "exception_seen", "exception_handler_entered", "deprecated_method_callsite"
]
Flag = FlagName | Annotated[int, Meta(ge=0, le=7)]
VariantName = Literal["jdk8", "jdk11", "jdk17", "jdk21", "jdk25", "jdk17-32bit", "jdk8-graal"]
ObjectVariantName = Literal[VariantName, "jdk26", "jdk27"]
"""A replay file of JDK 26 or 27 has the variant `jdk25`, as its lines are of the same form."""
ReleaseName = Literal[
    "jdk8", "jdk8-graal", "jdk9", "jdk10", "jdk11", "jdk16", "jdk17", "jdk21", "jdk23", "jdk24",
    "jdk25", "jdk26", "jdk27",
]  # fmt: skip
State = Literal["empty", "immature", "mature"]
_ZERO = UInt64(0)


class Layout(Record, frozen=True, kw_only=True):
    """What decides the size of each record. Whatever is omitted is the variant's."""

    cell_size: Literal[4, 8] | None = None
    byte_order: Literal["little", "big"] | None = None
    nonprofiled_cells: Literal[0, 1] | None = None
    type_profile_width: Width | None = None
    bci_profile_width: Width | None = None
    method_profile_width: Width | None = None


class Trap(Record, frozen=True, kw_only=True, gc=False):
    """Why compiled code gave up at a bytecode: a reason's name or number, or `many`."""

    reason: str | UInt32
    recompiled: bool = False


class Pointer(Record, frozen=True, kw_only=True, gc=False):
    """A class or a method. A writer chooses an address for a name that has none."""

    address: Address | None = None
    name: Name | None = None


class Row(Pointer, frozen=True, kw_only=True):
    """A receiver's class or a called method, and how often it was seen."""

    count: UInt64 = default(_ZERO)


class TypeEntry(Pointer, frozen=True, kw_only=True):
    """The one class seen. If `unknown`, there were several, and the pointer means nothing."""

    null_seen: bool = False
    unknown: bool = False


class Argument(TypeEntry, frozen=True, kw_only=True):
    """The type of the reference in one argument slot."""

    slot: Byte


class Arm(Record, frozen=True, kw_only=True, gc=False):
    """One way out of a switch."""

    count: UInt64 = default(_ZERO)
    target: Bci | None = None


class Return(Record, frozen=True, kw_only=True, gc=False):
    """One place that a subroutine returned to. `bci` is null in an unused row."""

    bci: Bci | None = None
    count: UInt64 = default(_ZERO)


class Share(Record, frozen=True, kw_only=True, gc=False):
    """One item of a profile. A pointer with no name is given as its address."""

    name: Name
    probability: Real


class MethodProfile(Record, frozen=True, kw_only=True, gc=False):
    """The answer of `getMethodProfile`."""

    items: list[Share]
    not_recorded_probability: Real


class TypeProfile(MethodProfile, frozen=True, kw_only=True):
    """The answer of `getTypeProfile`."""

    null_seen: bool


class Profile(Record, frozen=True, kw_only=True, gc=False):
    """The accessors' answers. Null stands for JVMCI's -1, null and UNKNOWN."""

    execution_count: int | None = None
    branch_taken_probability: Real | None = None
    switch_probabilities: list[Real] | None = None
    type_profile: TypeProfile | None = None
    method_profile: MethodProfile | None = None
    null_seen: bool | None = None
    exception_seen: bool | None = None
    text: str | None = None


class _Site(Record, frozen=True, kw_only=True, gc=False, tag_field="tag"):
    position: int | None = None
    bci: Bci
    size: int | None = None
    flags: list[Flag] = field(default_factory=list)
    trap: Trap | None = None
    profile: Profile | None = None


class Bit(_Site, frozen=True, kw_only=True, tag=1):
    """A type check, in a debug build that is told not to profile casts."""


class Counter(_Site, frozen=True, kw_only=True, tag=2):
    """A call with one possible target."""

    count: UInt64 = default(_ZERO)


class Jump(_Site, frozen=True, kw_only=True, tag=3):
    """A `goto` or `jsr`. `target` is the bci of the next record there, or null if none follows."""

    taken: UInt64 = default(_ZERO)
    target: Bci | None = None


class ReceiverType(_Site, frozen=True, kw_only=True, tag=4):
    """A `checkcast`, `instanceof` or `aastore`. Empty rows at the end are left out."""

    count: Int64 = default(Int64(0))
    nonprofiled_count: UInt64 | None = None
    receivers: list[Row] = field(default_factory=list)


class VirtualCall(_Site, frozen=True, kw_only=True, tag=5):
    """An `invokevirtual` or `invokeinterface`. `count` is the calls that no row counted."""

    count: UInt64 = default(_ZERO)
    nonprofiled_count: UInt64 | None = None
    receivers: list[Row] = field(default_factory=list)
    methods: list[Row] = field(default_factory=list)


class Ret(_Site, frozen=True, kw_only=True, tag=6):
    """A `ret`. Unused rows at the end are left out."""

    count: UInt64 = default(_ZERO)
    returns: list[Return] = field(default_factory=list)


class Branch(_Site, frozen=True, kw_only=True, tag=7):
    """A conditional branch."""

    taken: UInt64 = default(_ZERO)
    not_taken: UInt64 = default(_ZERO)
    target: Bci | None = None


class MultiBranch(_Site, frozen=True, kw_only=True, tag=8):
    """A switch."""

    default: Arm = field(default_factory=Arm)
    cases: list[Arm] = field(default_factory=list)


class CallType(Counter, frozen=True, kw_only=True, tag=10):
    """A call with one possible target, and the types that passed through it."""

    arguments: list[Argument] = field(default_factory=list)
    returned: TypeEntry | None = None


class VirtualCallType(VirtualCall, frozen=True, kw_only=True, tag=11):
    """A virtual call, and the types that passed through it."""

    arguments: list[Argument] = field(default_factory=list)
    returned: TypeEntry | None = None


Site = (
    Bit | Counter | Jump | ReceiverType | VirtualCall | Ret | Branch | MultiBranch | CallType
    | VirtualCallType
)  # fmt: skip
"""A record of the main area."""
WITH_POINTERS = frozenset({ReceiverType, VirtualCall, CallType, VirtualCallType})


class Mark(Record, frozen=True, kw_only=True, gc=False):
    """A record that is only a header: here, an exception handler."""

    bci: Bci
    flags: list[Flag] = field(default_factory=list)
    trap: Trap | None = None


class BitSlot(Mark, frozen=True, kw_only=True, tag_field="tag", tag=1):
    """A trap at a bytecode that has no record of its own."""


class SpeculativeSlot(Mark, frozen=True, kw_only=True, tag_field="tag", tag=13):
    """A trap in code that speculated on a type, and the method that was being compiled."""

    method: Pointer = field(default_factory=Pointer)


Slot = BitSlot | SpeculativeSlot
FreeSlots = Annotated[int, Meta(ge=0, le=2**21)]


class Counters(Record, frozen=True, kw_only=True, gc=False):
    """What happened to the method's compiled code."""

    decompiles: UInt32 = 0
    overflow_recompiles: UInt32 = 0
    overflow_traps: UInt32 = 0


class MethodData(Document, frozen=True, kw_only=True):
    """One MethodData object."""

    format: Literal["hotspot-mdo"] = "hotspot-mdo"
    variant: ObjectVariantName | None = None
    layout: Layout = field(default_factory=Layout)
    counters: Counters | None = None
    trap_history: dict[str, Byte] = field(default_factory=dict)
    records: list[Site] = field(default_factory=list)
    traps: list[Slot] = field(default_factory=list)
    free_slots: FreeSlots = 0
    arg_info: list[UInt64] | None = None
    parameters: list[Argument] = field(default_factory=list)
    handlers: list[Mark] = field(default_factory=list)
    opaque: Hex | None = None


class Code(Record, frozen=True, kw_only=True):
    """What a JVM knows of a method beside its profile. Whatever it does not show is left out."""

    source_file: Name | None = None
    invocations: UInt32 | None = None
    backedges: UInt32 | None = None
    """How often a loop went round. Both counts stand still while fully optimised code runs."""
    lines: dict[Bci, UInt32] = field(default_factory=dict)
    """The source line of each record, trap slot and handler."""
    callees: dict[Bci, Name] = field(default_factory=dict)
    """The method that each call's bytecode names, as in `java/util/List size ()I`."""


class Method(Record, frozen=True, kw_only=True):
    """One `ciMethodData` line."""

    holder: Name
    name: Name
    descriptor: Name
    state: State = "mature"
    count: Int32 | None = None
    """If it is left out, a writer takes how often the first record ran."""
    counters: Counters | None = None
    trap_history: dict[str, Byte] = field(default_factory=dict)
    records: list[Site] = field(default_factory=list)
    traps: list[Slot] = field(default_factory=list)
    free_slots: FreeSlots = 0
    arg_info: list[UInt64] | None = None
    parameters: list[Argument] = field(default_factory=list)
    handlers: list[Mark] = field(default_factory=list)
    opaque: Hex | None = None
    code: Annotated[Code, FOR_TOOLS] | UnsetType = UNSET
    """Only in a document that was read from a JVM."""


Body = MethodData | Method
"""The profile of one method, in either format."""
ExportName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_]{1,100}$(?!\n)")]
SmallNumber = Annotated[int, Meta(ge=0, le=9999)]


class Origin(Record, frozen=True, kw_only=True):
    """The JVM that a document was read from, and what in it could not be read."""

    name: Name
    """As in `OpenJDK 64-Bit Server VM`."""
    release: Name
    """As in `17.0.15+6`."""
    classes_given_up: UInt32 = 0
    profiles_given_up: UInt32 = 0


class Replay(Document, frozen=True, kw_only=True):
    """The profiles in a replay file. `variant` is null only where a tool could not settle it."""

    document_version: Literal[1, 2] = 2  # type: ignore[assignment]
    format: Literal["hotspot-replay"] = "hotspot-replay"
    variant: VariantName | None = None
    candidates: Annotated[list[ReleaseName], FOR_TOOLS] = field(default_factory=list)
    """The releases that could have written the file, oldest first."""
    layout: Layout = field(default_factory=Layout)
    other_widths: Annotated[list[Width], FOR_TOOLS] = field(default_factory=list)
    """The other type-profile widths that fit the file."""
    version: SmallNumber | None = None
    jvmti_exports: dict[ExportName, SmallNumber] = field(default_factory=dict)
    methods: list[Method] = field(default_factory=list)
    is_from_jhsdb: Annotated[bool, FOR_TOOLS] = False
    """If so, its lines hold the main area alone."""
    source: Annotated[list[Name], FOR_TOOLS] = field(default_factory=list)
    """Every line of the file, with its line end. Where other keys say otherwise, they win."""
    jvm: Annotated[Origin, FOR_TOOLS] | UnsetType = UNSET
    """Only in a document that was read from a JVM. Its one candidate and its layout are exact."""


TAGS: dict[type, int] = {kind: kind.__struct_config__.tag for kind in get_args(Site | Slot)}
"""The document's `tag` is the number that the record's header holds."""


def tag_of(record: Site | Slot) -> int:
    return TAGS[type(record)]
