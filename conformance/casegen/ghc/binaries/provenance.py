"""Nodes that are sound but for the variant that is asked for, and wide numbers in them."""

from collections.abc import Iterator
from functools import partial

from casegen.ghc.packing import VARIANTS, word_bits
from casegen.ghc.sweeps.provenance import TEXTS, node, pieces
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.patches import patched
from profspec.rules import RuleId

_ENTRY_SIZE = 24


def foreign_nodes(variant: str) -> Iterator[Probe]:
    meaning = node(variant, count=1)
    yield Probe("GHC-IPE-NODE", "a node of one entry", pieces(meaning).image(), meaning)
    others = (each for each in VARIANTS if each != variant)
    for other, layout in zip(others, ("9.12", "9.10.1", "9.12"), strict=True):
        data = pieces(node(other, count=1, layout=layout)).image()
        yield Probe("GHC-IMAGE-HEADER", f"a sound node of {other}", data)


def wide_numbers(variant: str) -> Iterator[Probe]:
    meaning = node(variant, count=2, layout="9.10.1")
    fresh = partial(pieces, meaning)
    data = fresh(head=b"\xee" * 2**8).image()
    yield Probe("GHC-IPE-ENTRY", "offsets past 2^8 in the older layout", data, meaning)
    for bit in (8, 16, word_bits(variant) // 2 + 1):
        count = 2 + 2**bit
        data = fresh().set("node", num_entries=count, len_entries=count * _ENTRY_SIZE).image()
        rule: RuleId = "GHC-LIMIT" if count * _ENTRY_SIZE > 2**28 else "GHC-POINTER"
        yield Probe(rule, f"both sizes count 2^{bit} entries too many", data)
    size = fresh().size("strings")
    for key in ("unit", "module", "closure_type", *TEXTS):
        for bit in (16, 31):
            # Without that bit, it is the offset of a string that spells a number.
            offsets = {(-1 if key in meaning else 1, key): 2**bit}
            data = fresh(tail=b"1\0", offsets=offsets).image()
            yield Probe("GHC-IPE-STRING", f"the offset of {key} is 2^{bit} too large", data)
    for what, length in {"0": 0, "a byte short": size - 1}.items():
        data = fresh().set("node", len_strings=length).image()
        yield Probe("GHC-IPE-STRING", f"len_strings is {what}", data)
    data = fresh().set("node", num_entries=0).image()
    yield Probe("GHC-IPE-SIZE", "only num_entries is 0", data)
    yield Probe("GHC-IPE-SIZE", "only len_entries is 0", fresh().set("node", len_entries=0).image())
    empty = node(variant, count=0)
    data = pieces(empty).set("node", compressed=2).image()
    yield Probe("GHC-IPE-FLAG", "no entries, and the flag is 2", data)


def long_frame(variant: str) -> Iterator[Probe]:
    meaning = node(variant, count=1, is_compressed=True)
    data = pieces(meaning, head=b"\xee" * 100_000).image()
    yield Probe(
        "GHC-IPE-COMPRESSED", "a frame of over 2^16 bytes", data, meaning, None, ["compression"]
    )


def identified(variant: str) -> Iterator[Probe]:
    data = pieces(node(variant, count=0)).image()
    answer = {"format": "ghc-ipe", "variant": variant}
    yield Probe("GHC-IDENTIFY", "a header and no ranges", patched(data[:32], 12, bytes(4)), answer)
    for key, at in {"version": 8, "content": 9, "target": 10}.items():
        for byte in (0, data[at] + 0x80, *[data[at] + 1] * (key != "target")):
            yield Probe("GHC-IMAGE-HEADER", f"the {key} {byte}", patched(data, at, bytes([byte])))


SWEEPS = [
    Sweep("decode", "ghc-ipe", foreign_nodes, spread=1),
    Sweep("decode", "ghc-ipe", wide_numbers, ["x86_64"]),
    Sweep("decode", "ghc-ipe", long_frame, ["armhf"]),
    Sweep("identify", "ghc-ipe", identified, ["armhf"]),
]
