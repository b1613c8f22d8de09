"""Single records of each size, from each variant to each other, and each step on each word."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from casegen.ghc.arithmetic import era_bits, words_after
from casegen.ghc.packing import (
    CENTRE,
    CENTRE_KEYS,
    STACK,
    STACK_KEYS,
    STACK_SIZES,
    VARIANTS,
    document,
    pack,
    word_bits,
)
from casegen.ghc.sweeps.records import views_of
from casegen.ghc.sweeps.sweep import Probe, Sweep
from profspec.values.scalars import Json

_RECORDS = {
    "ghc-cost-centre": dict(zip(CENTRE_KEYS.split(), CENTRE, strict=True)),
    "ghc-stack": dict(zip(STACK_KEYS.split(), STACK, strict=True)),
    "ghc-header": dict.fromkeys(["info", "ccs", "updatee"], "W"),
}
"""Each format's numbers, with their codes for `pack`. The header is an update frame."""
_ACTIONS = ["static", "dynamic", "create", "record-create", "runtime-create", "enter"]


def _record(format: str, variant: str, numbers: dict[str, int]) -> Json:
    keys: Json = {key: str(numbers.get(key, 0)) for key in _RECORDS[format]}
    if format == "ghc-cost-centre":
        is_caf = bool(numbers.get("is_caf_word"))
        keys |= {"is_caf": is_caf, "runtime_sees_caf": is_caf}
    return document(format, variant, **keys)


def _sizes_of(format: str, variant: str) -> list[int]:
    word = word_bits(variant) // 8
    return {
        "ghc-cost-centre": [7 * word + 8, *[40] * (variant == "armhf")],
        "ghc-stack": [STACK_SIZES[variant]],
        "ghc-header": [4 * word, 3 * word],
    }[format]


def sizes(format: str, variant: str) -> Iterator[Probe]:
    """The sizes near the right ones, their doubles, and those of every other variant."""
    right = _sizes_of(format, variant)
    yield Probe("GHC-RECORD-SIZE", "only zeros", bytes(right[0]), _record(format, variant, {}))
    near = {x + step for x in right for step in (-8, -4, -2, 2, 4, 8, x)}
    others = {x for each in VARIANTS for x in _sizes_of(format, each)}
    for size in sorted({0, *near, *others} - {*right}):
        yield Probe("GHC-RECORD-SIZE", f"{size} zeros", bytes(size))


def conversions(format: str, variant: str) -> Iterator[Probe]:
    codes = _RECORDS[format]
    for source in (x for x in VARIANTS if x != variant):
        bits = min(word_bits(source), word_bits(variant))
        widest = {"w": 1 - 2 ** (bits - 1), "W": 2**bits - 1, "Q": 2**64 - 1}
        numbers = {key: widest[code] - index for index, (key, code) in enumerate(codes.items())}
        numbers["id"] = widest["w"]
        # On s390x a CAF's word would change its views.
        numbers["is_caf_word"] = 0 if "s390x" in (source, variant) else 99
        given, expected = _record(format, source, numbers), _record(format, variant, numbers)
        yield Probe("GHC-WRITE", f"the widest of {source}", None, expected, {"document": given})
    if source := {"i386": "x86_64", "armhf": "s390x"}.get(variant, ""):
        for key in (x for x in codes if codes[x] != "Q" and x != "is_caf_word"):
            given = {"document": _record(format, source, {key: 2**32 + 1})}
            yield Probe("GHC-WRITE-RANGE", f"the {key} of {source} is too wide", input=given)


def biographies(variant: str) -> Iterator[Probe]:
    """Those of the other word size. Many have a word that would fit unchanged."""
    source = VARIANTS[VARIANTS.index(variant) ^ 1]

    def header(each: str, is_used: int, created: int, last_used: int) -> Json:
        word = (is_used << era_bits(each) | created) << era_bits(each) | last_used
        life = views_of(each, word)["biography"]
        return document("ghc-header", each, info="0x1", ccs="0x2", word=hex(word), biography=life)

    options = {"options": {"heap_profile": "biography"}}
    for life in product((0, 1), repeat=3):
        given, what = {"document": header(source, *life)}, f"the biography {life} of {source}"
        yield Probe("GHC-WRITE", what, None, header(variant, *life), given | options)
    for era in (2**15, 2**16, 2**17, 2**29) if word_bits(variant) == 32 else ():
        for life in (0, era, 0), (0, 0, era):
            given, what = {"document": header(source, *life)}, f"the biography {life} of {source}"
            yield Probe("GHC-WRITE-RANGE", what, input=given)


def steps(variant: str) -> Iterator[Probe]:
    """Each step is taken on a word with each field of a biography empty or full."""
    shift, bits, taken = era_bits(variant), word_bits(variant), list[Json]()
    profiles = [None, "biography", "retainer", "era"]
    for word in 0, 2**shift - 1, 4**shift - 2**shift, 4**shift, 2**bits - 1:
        for action, era, user_era, profile in product(_ACTIONS, (0, 3), ("0", "4"), profiles):
            step = {"action": action, "era": era, "user_era": user_era, "heap_profile": profile}
            taken += [{"action": "dynamic", "user_era": str(word)}, step]
    for what, each in {"each step on each kind of word": taken, "no word and no step": []}.items():
        words = words_after(variant, 0, each)
        data = pack(variant, "WWW", 1, 2, [0, *words][-1])
        answer = {"words": list(map(hex, words)), "hex": data.hex()}
        given = {"info": "0x1", "ccs": "0x2", "steps": each}
        yield Probe("GHC-EMIT-ENTER", what, None, answer, given)


SWEEPS = [
    *(Sweep("decode", format, partial(sizes, format), spread=1) for format in _RECORDS),
    *(Sweep("encode", format, partial(conversions, format), spread=1) for format in _RECORDS),
    Sweep("encode", "ghc-header", biographies, spread=1),
    Sweep("emit-header", "ghc-header", steps, ["i386", "s390x"]),
]
