"""Hypothesis strategies for complete documents. Each takes a variant's name, or None for any."""

from collections.abc import Callable
from typing import Any, get_args

from hypothesis import strategies as st

from profspec.ghc.document import (
    CostCentreRecord,
    Header,
    Ipe,
    IpeLayout,
    Object,
    ObjectCostCentre,
    Provenance,
    Singleton,
    Snapshot,
    StackRecord,
    StaticClosure,
)
from profspec.ghc.model.snapshot import to_document
from profspec.ghc.runtime import CostCentre, Runtime
from profspec.ghc.variants import COMPILED_CAF, NAMES, Target, target_named
from profspec.values.scalars import Address, Int64, Name, UInt64

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
_AWKWARD = st.sampled_from(['say"hi"', "f.\\", "a\nb", "größe", "\t#;/*", "\\0011", ""])
_RAW = st.binary(max_size=6).map(lambda data: data.replace(b"\0", b"\xff"))
_NAMES = ((TEXT | _AWKWARD).map(str.encode) | _RAW).map(Name)
_U64 = st.integers(0, 2**64 - 1)


def targets(variant: str | None) -> st.SearchStrategy[Any]:
    return st.sampled_from([variant] if variant else NAMES).map(target_named)


def words(target: Target, kind: Any = UInt64) -> st.SearchStrategy[Any]:
    return st.integers(0, target.word_mask).map(kind)


def _ids(target: Target) -> st.SearchStrategy[Int64]:
    return st.integers(~(target.word_mask >> 1), target.word_mask >> 1).map(Int64)


@st.composite
def cost_centres(draw: st.DrawFn, variant: str | None = None) -> CostCentreRecord:
    target = draw(targets(variant))
    word = draw(st.sampled_from([0, 1, COMPILED_CAF]) | words(target))
    return CostCentreRecord(
        variant=target.name,
        id=draw(_ids(target)),
        mem_alloc=UInt64(draw(_U64)),
        time_ticks=draw(words(target)),
        is_caf_word=UInt64(word),
        is_caf=target.is_caf(word),
        runtime_sees_caf=target.runtime_sees_caf(word),
        **{key: draw(words(target, Address)) for key in ("label", "module", "srcloc", "link")},
    )


@st.composite
def stacks(draw: st.DrawFn, variant: str | None = None) -> StackRecord:
    target = draw(targets(variant))
    fields: dict[str, Any] = {
        **dict.fromkeys(("cost_centre", "parent", "index_table", "root"), words(target, Address)),
        **dict.fromkeys(("depth", "selected", "time_ticks", "inherited_ticks"), words(target)),
        **dict.fromkeys(("scc_count", "mem_alloc", "inherited_alloc"), _U64.map(UInt64)),
    }
    return draw(st.builds(StackRecord, variant=st.just(target.name), id=_ids(target), **fields))


@st.composite
def headers(draw: st.DrawFn, variant: str | None = None) -> Header:
    target = draw(targets(variant))
    keys = "info", "ccs", draw(st.sampled_from(["word", "updatee"]))
    return Header(variant=target.name, **{key: draw(words(target, Address)) for key in keys})


@st.composite
def ipe_nodes(draw: st.DrawFn, variant: str | None = None) -> Ipe:
    target = draw(targets(variant))
    entry = st.builds(
        Provenance,
        info=words(target, Address),
        closure_type=st.integers(0, 2**32 - 1),
        **dict.fromkeys(("table_name", "type", "label", "file", "span"), _NAMES),
    )
    layout = draw(st.sampled_from(get_args(IpeLayout)[::-1]))
    return Ipe(
        variant=target.name,
        layout=layout,
        is_compressed=layout != "9.6" and draw(st.booleans()),
        next=draw(words(target, Address)),
        unit=Name(b"") if layout == "9.6" else draw(_NAMES),
        module=draw(_NAMES),
        entries=draw(st.lists(entry, max_size=4)),
    )


@st.composite
def snapshots(draw: st.DrawFn, variant: str | None = None, is_reported: bool = True) -> Snapshot:
    """Unless `is_reported`, what only the report fills in is 0 and every cost centre is listed."""
    target = draw(targets(variant))
    centre = st.builds(CostCentre, _NAMES, _NAMES, _NAMES, st.booleans())
    centres = draw(st.lists(centre, min_size=1, max_size=5))
    runtime = Runtime(centres, has_built_ins=draw(st.booleans()))
    made = list(runtime.main.walk())
    for _ in range(draw(st.integers(0, 12))):
        made.append(runtime.push(draw(st.sampled_from(made[::-1])), draw(st.sampled_from(centres))))
    wide, narrow = st.integers(0, 3) | _U64, st.integers(0, 3) | words(target, int)
    for stack in draw(st.lists(st.sampled_from(made), max_size=8)):
        stack.scc_count, stack.mem_alloc, stack.time_ticks = draw(st.tuples(wide, wide, narrow))
        if is_reported:
            stack.inherited_alloc, stack.inherited_ticks = draw(wide), draw(narrow)
            stack.selected = draw(st.integers(0, 1))
            top = stack.cost_centre
            top.mem_alloc, top.time_ticks = draw(wide), draw(narrow)
            top.is_listed = draw(st.booleans())
    runtime.tree.cost_centres.sort(key=lambda each: not each.is_listed)
    return to_document(runtime.tree, target)


@st.composite
def objects(draw: st.DrawFn, variant: str | None = None) -> Object:
    """Documents for `assembly.emit`."""
    texts = draw(st.lists(st.tuples(_NAMES, _NAMES, _NAMES, st.booleans()), max_size=5))
    centres = [
        ObjectCostCentre(symbol=f"M_f{i}_cc", label=label, module=module, srcloc=srcloc, is_caf=caf)
        for i, (label, module, srcloc, caf) in enumerate(texts)
    ]
    cafs = [str(each.symbol) for each in centres if each.is_caf]
    owners = st.sampled_from(["CCS_DONT_CARE", *(f"{each}_ccs" for each in cafs)])
    return Object(
        variant=draw(targets(variant)).name,
        cost_centres=centres,
        stacks=[Singleton(symbol=f"{each}_ccs", cost_centre=each) for each in cafs],
        static_closures=[
            StaticClosure(symbol=f"M_c{i}_closure", info=f"M_c{i}_info", ccs=owner)
            for i, owner in enumerate(draw(st.lists(owners, max_size=3)))
        ],
    )


BY_FORMAT: dict[str, Callable[[str | None], st.SearchStrategy[Any]]] = {
    "ghc-object": objects,
    "ghc-memory": snapshots,
    "ghc-cost-centre": cost_centres,
    "ghc-stack": stacks,
    "ghc-header": headers,
    "ghc-ipe": ipe_nodes,
}
