"""Single records and the profiling word, with each field at each of its edges."""

from collections.abc import Iterator
from itertools import product

from casegen.ghc.arithmetic import era_bits, words_after
from casegen.ghc.packing import CENTRE, CENTRE_KEYS, STACK, STACK_KEYS, document, pack, word_bits
from casegen.ghc.sweeps.sweep import NEAR_CAF_WORDS, Probe, Sweep, caf_words, edge, unsigned
from profspec.rules import RuleId
from profspec.values.scalars import Json

_VIEWS: dict[str, RuleId] = {
    "biography": "GHC-WORD-BIOGRAPHY",
    "retainer": "GHC-WORD-RETAINER",
    "era": "GHC-WORD-ERA",
}
_ACTIONS: dict[str, RuleId] = {
    "static": "GHC-EMIT-STATIC",
    "dynamic": "GHC-EMIT-DYNAMIC",
    "create": "GHC-EMIT-CREATE",
    "record-create": "GHC-EMIT-RECORD-CREATE",
    "runtime-create": "GHC-EMIT-RUNTIME-CREATE",
    "enter": "GHC-EMIT-ENTER",
}


def _fields(variant: str, codes: str, keys: str, turn: int) -> dict[str, int]:
    """Each field is one edge further on than the one before, so that neighbours differ."""
    pairs = enumerate(zip(keys.split(), codes, strict=True))
    return {key: edge(variant, code, turn + index) for index, (key, code) in pairs}


def _wrong_sizes(data: bytes, right: list[int], others: list[int]) -> Iterator[Probe]:
    for size in sorted({0, 2 * len(data), len(data) + 256, *others} - set(right)):
        yield Probe("GHC-RECORD-SIZE", f"{size} bytes", data.ljust(size, b"\0")[:size])


def cost_centres(variant: str) -> Iterator[Probe]:
    def probe(rule: RuleId, what: str, fields: dict[str, int], padding: bytes = b"") -> Probe:
        word = fields["is_caf_word"]
        is_seen = any(pack(variant, "W", word)[:4])
        keys: Json = {key: str(value) for key, value in fields.items()}
        keys |= {"is_caf": is_seen or word == 99, "runtime_sees_caf": is_seen}
        data = pack(variant, CENTRE, *fields.values()) + padding
        return Probe(rule, what, data, document("ghc-cost-centre", variant, **keys))

    for turn in range(7):
        fields = _fields(variant, CENTRE, CENTRE_KEYS, turn)
        yield probe("GHC-COST-CENTRE", f"fields at edges, turn {turn}", fields)
    if variant == "armhf":
        yield probe("GHC-ARM-SIZE", "padding of all ones", fields, b"\xff" * 4)
    for word, _, _ in list(caf_words(variant))[1:]:
        yield probe("GHC-CAF", f"the CAF word {word:#x}", fields | {"is_caf_word": word})
    data = pack(variant, CENTRE, *fields.values())
    right = [36, 40] if variant == "armhf" else [len(data)]
    yield from _wrong_sizes(data, right, [32, 36, 39, 40, 41, 44, 56, 60, 64, 68, 72])
    for word in NEAR_CAF_WORDS if variant == "s390x" else []:
        yield probe("GHC-CAF", f"the CAF word {word:#x}", fields | {"is_caf_word": word})


def stacks(variant: str) -> Iterator[Probe]:
    for turn in range(7):
        fields = _fields(variant, STACK, STACK_KEYS, turn)
        data = pack(variant, STACK, *fields.values()) + b"\xff" * 4 * (variant == "armhf")
        expected = document("ghc-stack", variant, **{x: str(y) for x, y in fields.items()})
        yield Probe("GHC-STACK", f"fields at edges, turn {turn}", data, expected)
    yield from _wrong_sizes(data, [len(data)], [56, 60, 64, 68, 88, 96, 100, 104])


def views_of(variant: str, word: int) -> Json:
    used, eras = divmod(word, 4 ** era_bits(variant))
    created, last_used = divmod(eras, 2 ** era_bits(variant))
    return {
        "biography": {"created": created, "is_used": bool(used % 2), "last_used": last_used},
        "retainer": {"set": hex(word - word % 2), "mark": bool(word % 2)},
        "era": str(word),
    }


def headers(variant: str) -> Iterator[Probe]:
    blank = document("ghc-header", variant, **dict.fromkeys(["word", "updatee", *_VIEWS]))
    for turn, view in product(range(5), _VIEWS):
        fields = _fields(variant, "WWWW", "info ccs word updatee", turn)
        data, keys = pack(variant, "WWWW", *fields.values()), {x: hex(fields[x]) for x in fields}
        given = {"options": {"heap_profile": view}}
        header = blank | keys | {"updatee": None, view: views_of(variant, fields["word"])[view]}
        what = f"as {view}, turn {turn}"
        yield Probe(_VIEWS[view], f"a header {what}", data[: len(data) * 3 // 4], header, given)
        if view == list(_VIEWS)[turn % 3]:
            frame = blank | keys | {"word": None}
            yield Probe("GHC-UPDATE-FRAME", f"a frame {what}", data, frame, given)
    word = word_bits(variant) // 8
    yield from _wrong_sizes(data, [3 * word, 4 * word], [word, 2 * word, 5 * word, 12, 16, 24, 28])


def emitted(variant: str) -> Iterator[Probe]:
    def probe(rule: RuleId, what: str, turn: int, steps: list[Json]) -> Probe:
        info, ccs, word = _fields(variant, "WWW", "info ccs word", turn).values()
        words = words_after(variant, word, steps)
        data = pack(variant, "WWW", info, ccs, [word, *words][-1])
        given = {"info": hex(info), "ccs": hex(ccs), "word": hex(word), "steps": steps}
        return Probe(rule, what, None, {"words": list(map(hex, words)), "hex": data.hex()}, given)

    bits = word_bits(variant)
    for turn in range(5):
        idle = [{"action": "enter"}] * (turn % 2)
        yield probe("GHC-HEADER", f"words that stay as they are, turn {turn}", turn, idle)
    # At 32 bits, born is 0 in the era 2^17.
    eras = [0, 1, 2**15 + 2, 2**17, 2**30 + 1, 2**31, 2**32 - 1]
    user_eras = [*unsigned(bits), 2 ** (bits // 2), 2 ** (bits - 1)]
    for action, rule in _ACTIONS.items():
        steps: list[Json] = []
        profiles = [None, *_VIEWS]
        for turn, (era, user_era) in enumerate(product(eras, user_eras)):
            before = str((0xFEDCBA9876543217 - turn * 0x0123456701234567) % 2**bits)
            state = {"action": action, "era": era, "user_era": str(user_era)}
            for profile in profiles if action == "runtime-create" else [profiles[turn % 4]]:
                steps += [{"action": "create", "user_era": before}]
                steps += [state | {"heap_profile": profile}]
        # Keys that are left out are 0 or null, and not what they were a step before.
        steps += [{"action": action}]
        yield probe(rule, f"{action} in each pair of eras", 0, steps)


SWEEPS = [
    Sweep("decode", "ghc-cost-centre", cost_centres),
    Sweep("decode", "ghc-stack", stacks),
    Sweep("decode", "ghc-header", headers, ["x86_64", "i386", "s390x"]),
    Sweep("emit-header", "ghc-header", emitted),
]
