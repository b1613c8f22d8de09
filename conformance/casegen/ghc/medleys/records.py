"""Single records and the profiling word, with fields that are often alike or 0."""

from collections.abc import Iterator

from casegen.ghc.arithmetic import era_bits, words_after
from casegen.ghc.medleys.dice import Dice, medleys
from casegen.ghc.packing import (
    CENTRE,
    CENTRE_KEYS,
    STACK,
    STACK_KEYS,
    VARIANTS,
    document,
    pack,
    unpack,
    word_bits,
)
from casegen.ghc.sweeps.records import views_of
from casegen.ghc.sweeps.sweep import Probe
from profspec.values.scalars import Json

_VIEWS = ["biography", "retainer", "era"]
_ACTIONS = ["static", "dynamic", "create", "record-create", "runtime-create", *["enter"] * 3]


def _fields(dice: Dice, codes: str, keys: str) -> tuple[bytes, dict[str, int]]:
    usual = [0, 1, 99, dice.word(), dice.word()]
    cut = [dice.choice(usual) % 2 ** (64 if code == "Q" else dice.bits) for code in codes]
    data = pack(dice.variant, codes.upper(), *cut)
    return data, dict(zip(keys.split(), unpack(dice.variant, codes, data), strict=True))


def centres(dice: Dice) -> Iterator[Probe]:
    data, fields = _fields(dice, CENTRE, CENTRE_KEYS)
    is_seen = any(pack(dice.variant, "W", fields["is_caf_word"])[:4])
    keys: Json = {key: str(value) for key, value in fields.items()}
    keys |= {"is_caf": is_seen or fields["is_caf_word"] == 99, "runtime_sees_caf": is_seen}
    data += dice.garbage(4 * (dice.variant == "armhf") * dice.below(2))
    yield Probe("GHC-COST-CENTRE", "", data, document("ghc-cost-centre", dice.variant, **keys))


def stacks(dice: Dice) -> Iterator[Probe]:
    data, fields = _fields(dice, STACK, STACK_KEYS)
    expected = document("ghc-stack", dice.variant, **{x: str(y) for x, y in fields.items()})
    yield Probe("GHC-STACK", "", data + dice.garbage(4 * (dice.variant == "armhf")), expected)


def headers(dice: Dice) -> Iterator[Probe]:
    is_frame, view = dice.one_in(3), dice.choice([None, *_VIEWS])
    data, fields = _fields(dice, "W" * (3 + is_frame), "info ccs word" + " updatee" * is_frame)
    keys: Json = dict.fromkeys(["updatee", *_VIEWS]) | {x: hex(y) for x, y in fields.items()}
    if is_frame:
        keys["word"] = None
    elif view:
        keys[view] = views_of(dice.variant, fields["word"])[view]
    given = view and {"options": {"heap_profile": view}}
    expected = document("ghc-header", dice.variant, **keys)
    yield Probe("GHC-UPDATE-FRAME" if is_frame else "GHC-HEADER", "", data, expected, given)


def conversions(dice: Dice) -> Iterator[Probe]:
    """A header of each other variant. Only a biography for another word size changes the word."""
    view = ["biography", "retainer", "biography", "era"][dice.turn // len(VARIANTS) % 4]

    def header(variant: str, word: int) -> Json:
        views = {view: views_of(variant, word)[view]}
        return document("ghc-header", variant, info="0x1", ccs="0x2", word=hex(word), **views)

    def life(variant: str) -> int:
        return (is_used << era_bits(variant) | created) << era_bits(variant) | last_used

    is_used, created, last_used = dice.below(2), dice.number(15), dice.number(15)
    for source in (x for x in VARIANTS if x != dice.variant):
        bits = word_bits(source)
        word = written = dice.below(2**bits) | 2 ** (bits - 1)
        if bits != dice.bits and view == "biography":
            word, written = life(source) | 2 ** (bits - 1), life(dice.variant)
        elif bits > dice.bits and dice.one_in(2):
            word = written = word % 2**32
        given = {"document": header(source, word), "options": {"heap_profile": view}}
        if written < 2**dice.bits:
            yield Probe("GHC-WRITE", f"from {source}", None, header(dice.variant, written), given)
        else:
            yield Probe("GHC-WRITE-RANGE", f"from {source}", input=given)


def lives(dice: Dice) -> Iterator[Probe]:
    eras, steps = [0, 1, dice.number(32), dice.below(2**32)], []
    user_eras = [0, 1, dice.number(dice.bits), dice.below(2**dice.bits)]
    for action in dice.some(_ACTIONS, 20, 30):
        state: Json = {"era": dice.choice(eras), "user_era": str(dice.choice(user_eras))}
        state |= {"heap_profile": dice.choice([None, *_VIEWS])}
        steps.append({"action": action} | {x: y for x, y in state.items() if not dice.one_in(4)})
    fields = _fields(dice, "WWW", "info ccs word")[1]
    words = words_after(dice.variant, fields["word"], steps)
    data = pack(dice.variant, "WWW", fields["info"], fields["ccs"], words[-1])
    given = {key: hex(value) for key, value in fields.items()} | {"steps": steps}
    yield Probe(
        "GHC-EMIT-ENTER", "", None, {"words": list(map(hex, words)), "hex": data.hex()}, given
    )


MEDLEYS = [
    medleys("decode", "ghc-cost-centre", centres, 2),
    medleys("decode", "ghc-stack", stacks, 2),
    medleys("decode", "ghc-header", headers, 4),
    medleys("encode", "ghc-header", conversions, 4),
    medleys("emit-header", "ghc-header", lives, 2),
]
