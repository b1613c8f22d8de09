"""Hypothesis strategies for the operations' inputs, from which the fuzzer draws."""

from typing import Any

from hypothesis import strategies as st

from profspec.formats import RequestStrategy
from profspec.ghc.codec.memory.writer import encode
from profspec.ghc.fast.engine import FAST
from profspec.ghc.model.z_encoding import VERSION_DEPENDENT
from profspec.ghc.operations.messages import (
    EmitHeader,
    HeaderStep,
    RunReport,
    RunStacks,
    WriteJsonReport,
    ZEncode,
)
from profspec.ghc.testing.strategies import TEXT, snapshots, words
from profspec.ghc.variants import DEFAULT, target_named
from profspec.values.scalars import Address, UInt64

_MODES: st.SearchStrategy[Any] = st.sampled_from(["p", "pa"])


@st.composite
def scripts(draw: st.DrawFn) -> RunStacks:
    """Valid scripts over few cost centres, so that recursion and shared stacks are common."""
    labels = st.sampled_from(["a", "b", "c", "B", "ab", "é"])
    plain = draw(st.lists(labels, min_size=2, unique=True))
    cafs = draw(st.lists(st.sampled_from(["CAF", "CAF:k", "z"]), unique=True))
    lines = [*(f"cc {each}" for each in plain), *(f"caf {each}" for each in cafs)]
    # The real runtime crashes in a report that prunes every stack, so MAIN is given a cost.
    lines.append("ticks 1")
    saved: list[int] = []
    verbs = ["scc"] * 5 + ["save", "enter"] * 2 + ["restore", "set", "alloc", "ticks"]
    for verb in draw(st.lists(st.sampled_from(verbs), min_size=5, max_size=80)):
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
def header_steps(draw: st.DrawFn, variant: str | None) -> EmitHeader:
    target = target_named(variant or DEFAULT)
    step = st.builds(
        HeaderStep,
        era=st.integers(0, 3) | st.integers(0, 2**32 - 1),
        user_era=st.just(UInt64(0)) | words(target),
        heap_profile=st.sampled_from([None, "biography", "retainer", "era"]),
    )
    pointers = dict.fromkeys(("info", "ccs", "word"), words(target, Address))
    return draw(st.builds(EmitHeader, steps=st.lists(step, min_size=1, max_size=5), **pointers))


def name_lists() -> st.SearchStrategy[ZEncode]:
    punctuation = st.text("(),#zZ09a_'.<ö", max_size=6)
    tuples = st.from_regex(r"\(#?,{0,3}#?\)?[ ,#)x]?", fullmatch=True)
    names = (TEXT | punctuation | tuples).filter(lambda name: name not in VERSION_DEPENDENT)
    return st.builds(ZEncode, names=st.lists(names, min_size=1, max_size=5))


def _images(variant: str | None) -> st.SearchStrategy[bytes]:
    documents = snapshots(variant, is_reported=False)
    return documents.map(lambda each: encode(each, target_named(each.variant), FAST))


BY_OPERATION: dict[str, RequestStrategy] = {
    "emit-header": lambda _, variant: header_steps(variant),
    "run-stacks": lambda _, variant: scripts(),
    "run-report": lambda _, variant: st.builds(RunReport, data=_images(variant), report=_MODES),
    "json-report": lambda _, variant: st.builds(WriteJsonReport, data=_images(variant)),
    "z-encode": lambda _, variant: name_lists(),
}
