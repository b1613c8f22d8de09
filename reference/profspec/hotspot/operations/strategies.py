"""A hypothesis strategy for the accessors operation: cells that no profiler would write.

They are safe to lay before a real JVM: each record is whole, and each class can be loaded.
"""

from hypothesis import strategies as st

from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import Addresses
from profspec.hotspot.codec.records.engine import PLAIN
from profspec.hotspot.codec.records.offsets import fixed_size, pointer_offsets
from profspec.hotspot.codec.records.writer import RecordWriter
from profspec.hotspot.codec.schema import WITH_LENGTH, WITH_RECEIVERS, Tag
from profspec.hotspot.operations.messages import Cells
from profspec.hotspot.testing.strategies import counts
from profspec.hotspot.variants import Jvm, jvm_of
from profspec.values.scalars import Address, Name

_CLASS_NAMES = (
    "java/lang/String", "java/lang/Integer", "[J", "java/util/HashMap$Node",
    "[[Ljava/lang/Object;", "java/lang/Long", "java/util/ArrayList", "[Z",
)  # fmt: skip
CLASSES = {0x1000_0000 + 0x100 * index: name for index, name in enumerate(_CLASS_NAMES)}
METHODS = {
    0x2000_0000: "java/lang/String indexOf (Ljava/lang/String;I)I",
    0x2000_0100: "java/lang/Object hashCode ()I",
    0x2000_0200: "java/util/Arrays fill ([JJ)V",
}
# The records with most arithmetic come up most.
_TAGS = st.sampled_from([Tag.branch, Tag.multi_branch, *sorted(WITH_RECEIVERS)] * 4 + list(Tag))
_BCIS = st.integers(0, 9) | st.sampled_from([0x7FFF, 0x8000, 0xFFFF])


@st.composite
def requests(draw: st.DrawFn, variant: str, stated: doc.Layout | None = None) -> Cells:
    """Requests in the variant's own layout, unless another is given."""
    jvm = jvm_of(variant, stated or doc.Layout())
    layout = jvm.layout
    bcis = draw(st.lists(_BCIS, min_size=1, max_size=4))
    if draw(st.booleans()):
        bcis.sort()
    cells = [cell for bci in bcis for cell in _record(draw, draw(_TAGS), bci, jvm)]
    tags = draw(st.lists(st.sampled_from([Tag.bit, Tag.speculative_trap]), max_size=3))
    slots = [cell for tag in tags for cell in _record(draw, tag, draw(_BCIS), jvm)]
    if draw(st.booleans()):
        slots += [Address(0)] * (fixed_size(Tag.free, layout) // layout.len_cell)
    slots += _record(draw, Tag.arg_info, 0, jvm)
    names = CLASSES | (METHODS if layout.method_profile_width else {})
    return Cells(
        cells=cells,
        layout=layout.for_document,
        names={hex(address): Name(name.encode()) for address, name in names.items()},
        bcis=draw(st.lists(_BCIS, max_size=4)),
        trap_slots=slots if draw(st.booleans()) else None,
        is_mature=draw(st.sampled_from([True, True, False])),
    )


def _record(draw: st.DrawFn, tag: int, bci: int, jvm: Jvm) -> list[Address]:
    layout, size = jvm.layout, jvm.layout.len_cell
    flags: list[doc.Flag] = list(draw(st.sets(st.integers(0, 3))))
    trap = draw(st.none() | st.builds(doc.Trap, reason=st.integers(1, 6), recompiled=st.booleans()))
    writer = RecordWriter(jvm, Addresses((), size, may_move=False), PLAIN)
    bit = doc.MethodData(records=[doc.Bit(bci=bci, flags=flags, trap=trap)])
    # A record of tag 1 is only a header, so with its tag changed it is the header of any other.
    header = writer.body(bit, "$", is_main_only=True).data
    cells = layout.unpack(bytes([tag]) + header[1:])
    fixed = fixed_size(tag, layout) // size
    length = draw(st.sampled_from([4, 6, 2, 3, 5, 8, 1, 0])) if tag in WITH_LENGTH else 0
    # An adapter for a real JVM puts a real pointer in each cell that holds a named address.
    numbers = counts(size).filter(lambda count: count not in CLASSES and count not in METHODS)
    cells += [draw(numbers) for _ in range(fixed + length - len(cells))]
    if tag in WITH_LENGTH:
        cells[fixed - 1] = length
    pointers = pointer_offsets(tag, len(cells) * size, layout)
    for offset in pointers.receivers:
        cells[offset // size] = draw(st.sampled_from([*CLASSES, 0, 0]))
    for offset in pointers.methods:
        is_trap = tag == Tag.speculative_trap
        cells[offset // size] = 0 if is_trap else draw(st.sampled_from([*METHODS, 0]))
    for offset in pointers.entries:
        cells[offset // size] = draw(st.integers(0, 3))
    return [Address(cell) for cell in cells]
