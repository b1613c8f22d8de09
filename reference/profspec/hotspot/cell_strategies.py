"""A hypothesis strategy for the accessors operation: cells that no profiler would write.

They are safe to lay before a real JVM: each record is whole, and each class can be loaded.
"""

from hypothesis import strategies as st

from profspec.hotspot import document as doc
from profspec.hotspot import walk as w
from profspec.hotspot.nodes import Addresses, RecordWriter
from profspec.hotspot.questions import Cells
from profspec.hotspot.releases import release_of
from profspec.hotspot.strategies import counts
from profspec.hotspot.variants import Geometry, preset
from profspec.hotspot.writer import bare_cells
from profspec.values.scalars import Address, Name

CLASSES = {
    0x1000_0000 + 0x100 * index: name
    for index, name in enumerate(
        (
            *("java/lang/String", "java/lang/Integer", "[J", "java/util/HashMap$Node"),
            *("[[Ljava/lang/Object;", "java/lang/Long", "java/util/ArrayList", "[Z"),
        )
    )
}
METHODS = {
    0x2000_0000: "java/lang/String indexOf (Ljava/lang/String;I)I",
    0x2000_0100: "java/lang/Object hashCode ()I",
    0x2000_0200: "java/util/Arrays fill ([JJ)V",
}
_WITH_LENGTH = (w.MULTI_BRANCH, w.ARG_INFO, w.CALL_TYPE, w.VIRTUAL_CALL_TYPE, w.PARAMETERS)
# The records with most arithmetic come up most.
_TAGS = st.sampled_from([w.BRANCH, w.MULTI_BRANCH, *sorted(w.WITH_RECEIVERS)] * 4 + list(range(14)))
_BCIS = st.integers(0, 9) | st.sampled_from([0x7FFF, 0x8000, 0xFFFF])


@st.composite
def requests(draw: st.DrawFn, variant: str, layout: doc.Layout | None = None) -> Cells:
    """Requests in the variant's own layout, unless another is given."""
    geometry = preset(variant).adjusted(layout or doc.Layout())
    bcis = draw(st.lists(_BCIS, min_size=1, max_size=4))
    if draw(st.booleans()):
        bcis.sort()
    cells = [cell for bci in bcis for cell in _record(draw, draw(_TAGS), bci, variant, geometry)]
    tags = draw(st.lists(st.sampled_from([w.BIT, w.SPECULATIVE_TRAP]), max_size=3))
    slots = [cell for tag in tags for cell in _record(draw, tag, draw(_BCIS), variant, geometry)]
    if draw(st.booleans()):
        slots += [Address(0)] * (w.fixed_size(w.FREE, geometry) // geometry.len_cell)
    slots += _record(draw, w.ARG_INFO, 0, variant, geometry)
    names = CLASSES | (METHODS if geometry.method_profile_width else {})
    return Cells(
        cells=cells,
        layout=geometry.layout,
        names={hex(address): Name(name.encode()) for address, name in names.items()},
        bcis=draw(st.lists(_BCIS, max_size=4)),
        trap_slots=slots if draw(st.booleans()) else None,
        is_mature=draw(st.sampled_from([True, True, False])),
    )


def _record(draw: st.DrawFn, tag: int, bci: int, variant: str, geometry: Geometry) -> list[Address]:
    size, order = geometry.len_cell, geometry.byte_order
    flags: list[doc.Flag] = list(draw(st.sets(st.integers(0, 3))))
    trap = draw(st.none() | st.builds(doc.Trap, reason=st.integers(1, 6), recompiled=st.booleans()))
    writer = RecordWriter(geometry, (release_of(variant),), Addresses((), size, may_move=False))
    bit = doc.MethodData(records=[doc.Bit(bci=bci, flags=flags, trap=trap)])
    header = bytes([tag]) + bare_cells(writer.body(bit, "$", is_main_only=True), geometry)[1:]
    cells = [int.from_bytes(header[at : at + size], order) for at in range(0, len(header), size)]
    fixed = w.fixed_size(tag, geometry) // size
    length = draw(st.sampled_from([4, 6, 2, 3, 5, 8, 1, 0])) if tag in _WITH_LENGTH else 0
    cells += [draw(counts(size)) for _ in range(fixed + length - len(cells))]
    if tag in _WITH_LENGTH:
        cells[fixed - 1] = length
    pointers = w.pointer_cells(tag, len(cells) * size, geometry)
    for offset in pointers.receivers:
        cells[offset // size] = draw(st.sampled_from([*CLASSES, 0, 0]))
    for offset in pointers.methods:
        cells[offset // size] = (
            0 if tag == w.SPECULATIVE_TRAP else draw(st.sampled_from([*METHODS, 0]))
        )
    for offset in pointers.entries:
        cells[offset // size] = draw(st.integers(0, 3))
    return [Address(cell) for cell in cells]
