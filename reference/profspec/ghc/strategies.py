"""Hypothesis strategies: complete documents of each format, and inputs of the operations.

Each takes a variant's name, or None for any.
"""

from typing import Any

from hypothesis import strategies as st

from profspec.ghc import writer
from profspec.ghc.document import (
    CostCentreRecord,
    Header,
    Ipe,
    Object,
    ObjectCostCentre,
    Provenance,
    Singleton,
    Snapshot,
    StackRecord,
    StaticClosure,
)
from profspec.ghc.requests import (
    EmitHeader,
    HeaderStep,
    RunReport,
    RunStacks,
    WriteJsonReport,
    ZEncode,
)
from profspec.ghc.runtime import CostCentre, Runtime
from profspec.ghc.snapshot import to_document
from profspec.ghc.variants import COMPILED_CAF, NAMES, Target, target_named
from profspec.ghc.z_encoding import VERSION_DEPENDENT
from profspec.values.scalars import Address, Int64, Name, UInt64

_MODES: st.SearchStrategy[Any] = st.sampled_from(["p", "pa"])
_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
_AWKWARD = st.sampled_from(['say"hi"', "f.\\", "a\nb", "größe", "\t#;/*", "\\0011", ""])
_RAW = st.binary(max_size=6).map(lambda data: data.replace(b"\0", b"\xff"))
_NAMES = ((_TEXT | _AWKWARD).map(str.encode) | _RAW).map(Name)
_U64 = st.integers(0, 2**64 - 1)


def _targets(variant: str | None) -> st.SearchStrategy[Any]:
    return st.sampled_from([variant] if variant else NAMES).map(target_named)


def _words(target: Target, kind: Any = UInt64) -> st.SearchStrategy[Any]:
    return st.integers(0, target.word_mask).map(kind)


def _ids(target: Target) -> st.SearchStrategy[Int64]:
    return st.integers(~(target.word_mask >> 1), target.word_mask >> 1).map(Int64)


@st.composite
def cost_centres(draw: st.DrawFn, variant: str | None = None) -> CostCentreRecord:
    target = draw(_targets(variant))
    word = draw(st.sampled_from([0, 1, COMPILED_CAF]) | _words(target))
    return CostCentreRecord(
        variant=target.name,
        id=draw(_ids(target)),
        mem_alloc=UInt64(draw(_U64)),
        time_ticks=draw(_words(target)),
        is_caf_word=UInt64(word),
        is_caf=target.is_caf(word),
        runtime_sees_caf=target.runtime_sees_caf(word),
        **{key: draw(_words(target, Address)) for key in ("label", "module", "srcloc", "link")},
    )


@st.composite
def stacks(draw: st.DrawFn, variant: str | None = None) -> StackRecord:
    target = draw(_targets(variant))
    fields: dict[str, Any] = {
        **dict.fromkeys(("cost_centre", "parent", "index_table", "root"), _words(target, Address)),
        **dict.fromkeys(("depth", "selected", "time_ticks", "inherited_ticks"), _words(target)),
        **dict.fromkeys(("scc_count", "mem_alloc", "inherited_alloc"), _U64.map(UInt64)),
    }
    return draw(st.builds(StackRecord, variant=st.just(target.name), id=_ids(target), **fields))


@st.composite
def headers(draw: st.DrawFn, variant: str | None = None) -> Header:
    target = draw(_targets(variant))
    keys = "info", "ccs", draw(st.sampled_from(["word", "updatee"]))
    return Header(variant=target.name, **{key: draw(_words(target, Address)) for key in keys})


@st.composite
def ipe_nodes(draw: st.DrawFn, variant: str | None = None) -> Ipe:
    target = draw(_targets(variant))
    entry = st.builds(
        Provenance,
        info=_words(target, Address),
        closure_type=st.integers(0, 2**32 - 1),
        **dict.fromkeys(("table_name", "type", "label", "file", "span"), _NAMES),
    )
    return Ipe(
        variant=target.name,
        layout=draw(st.sampled_from(["9.12", "9.10.1"])),
        is_compressed=draw(st.booleans()),
        next=draw(_words(target, Address)),
        unit=draw(_NAMES),
        module=draw(_NAMES),
        entries=draw(st.lists(entry, max_size=4)),
    )


@st.composite
def snapshots(draw: st.DrawFn, variant: str | None = None, is_reported: bool = True) -> Snapshot:
    """Unless `is_reported`, what only the report fills in is 0 and every cost centre is listed."""
    target = draw(_targets(variant))
    centre = st.builds(CostCentre, _NAMES, _NAMES, _NAMES, st.booleans())
    centres = draw(st.lists(centre, min_size=1, max_size=5))
    runtime = Runtime(centres, has_built_ins=draw(st.booleans()))
    made = list(runtime.main.walk())
    for _ in range(draw(st.integers(0, 12))):
        made.append(runtime.push(draw(st.sampled_from(made[::-1])), draw(st.sampled_from(centres))))
    wide, narrow = st.integers(0, 3) | _U64, st.integers(0, 3) | _words(target, int)
    for stack in draw(st.lists(st.sampled_from(made), max_size=8)):
        stack.scc_count, stack.mem_alloc, stack.time_ticks = draw(st.tuples(wide, wide, narrow))
        if is_reported:
            stack.inherited_alloc, stack.inherited_ticks = draw(wide), draw(narrow)
            stack.selected = draw(st.integers(0, 1))
            top = stack.cost_centre
            top.mem_alloc, top.time_ticks, top.is_listed = draw(
                st.tuples(wide, narrow, st.booleans())
            )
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
        variant=draw(_targets(variant)).name,
        cost_centres=centres,
        stacks=[Singleton(symbol=f"{each}_ccs", cost_centre=each) for each in cafs],
        static_closures=[
            StaticClosure(symbol=f"M_c{i}_closure", info=f"M_c{i}_info", ccs=owner)
            for i, owner in enumerate(draw(st.lists(owners, max_size=3)))
        ],
    )


@st.composite
def scripts(draw: st.DrawFn, variant: str | None = None) -> RunStacks:
    """Valid scripts over few cost centres, so that recursion and shared stacks are common."""
    plain = draw(
        st.lists(st.sampled_from(["a", "b", "c", "B", "ab", "é"]), min_size=2, unique=True)
    )
    cafs = draw(st.lists(st.sampled_from(["CAF", "CAF:k", "z"]), unique=True))
    lines = [*(f"cc {each}" for each in plain), *(f"caf {each}" for each in cafs)]
    # The real runtime crashes in a report that prunes every stack.
    lines.append("ticks 1")
    saved: list[int] = []
    verbs = st.sampled_from(
        ["scc"] * 5 + ["save", "enter"] * 2 + ["restore", "set", "alloc", "ticks"]
    )
    for verb in draw(st.lists(verbs, min_size=5, max_size=80)):
        if verb == "scc":
            label = draw(st.sampled_from(plain * 3 + cafs))
            lines.append(f"scc {label} {draw(st.sampled_from(['1 1', '0 1', '1 0', '0 0']))}")
        elif verb == "set":
            lines.append(f"set {draw(st.sampled_from(['MAIN', *cafs]))}")
        elif verb in ("alloc", "ticks"):
            lines.append(f"{verb} {draw(st.integers(0, 300))}")
        elif verb == "save" or not saved:
            saved.append(len(saved))
            lines.append(f"save {saved[-1]}")
        else:
            lines.append(f"{verb} {draw(st.sampled_from(saved))}")
    return RunStacks(script="\n".join(lines) + "\n", report=draw(_MODES))


@st.composite
def header_steps(draw: st.DrawFn, variant: str | None = None) -> EmitHeader:
    target = draw(_targets(variant or NAMES[0]))
    step = st.builds(
        HeaderStep,
        era=st.integers(0, 3) | st.integers(0, 2**32 - 1),
        user_era=st.just(UInt64(0)) | _words(target),
        heap_profile=st.sampled_from([None, "biography", "retainer", "era"]),
    )
    pointers = dict.fromkeys(("info", "ccs", "word"), _words(target, Address))
    return draw(st.builds(EmitHeader, steps=st.lists(step, min_size=1, max_size=5), **pointers))


def report_runs(variant: str | None = None) -> st.SearchStrategy[RunReport]:
    return st.builds(RunReport, data=_images(variant), report=_MODES)


def json_reports(variant: str | None = None) -> st.SearchStrategy[WriteJsonReport]:
    return st.builds(WriteJsonReport, data=_images(variant))


def name_lists(variant: str | None = None) -> st.SearchStrategy[ZEncode]:
    punctuation = st.text("(),#zZ09a_'.<ö", max_size=6)
    tuples = st.from_regex(r"\(#?,{0,3}#?\)?[ ,#)x]?", fullmatch=True)
    names = (_TEXT | punctuation | tuples).filter(lambda name: name not in VERSION_DEPENDENT)
    return st.builds(ZEncode, names=st.lists(names, min_size=1, max_size=5))


def _images(variant: str | None) -> st.SearchStrategy[bytes]:
    documents = snapshots(variant, is_reported=False)
    return documents.map(lambda each: writer.encode(each, target_named(each.variant)))
