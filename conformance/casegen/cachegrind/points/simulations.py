"""The model's rules for each kind of record and each format, and traces that mix them all."""

import random
from collections.abc import Iterator
from itertools import product

from casegen.cachegrind.common import KINDS, Access, caches, counters, spelt
from casegen.cachegrind.modelled import SCRIPTS, Script
from casegen.cachegrind.points.meaning import simulated
from casegen.cachegrind.points.probe import Probe, rankings

_Steps = list[tuple[Access, int]]
_ONE_WAY, _SHORT = "128,1,64", "256,4,16"
_POWERS = (31, 32, 36, 38, 53, 63)
"""Where an address, or its block in lines of 16 or 64 bytes, passes a width."""
_EDGES = (
    Script(
        "every-address-bit",
        "CG-ADDRESS",
        "Each bit of an address tells two blocks apart.",
        ";".join(f"L {0x800 + 2**bit:x} miss" for bit in range(12, 64)),
        d1="4096,64,64",
        ll="4096,64,64",
    ),
    Script(
        "neighbours-above-53-bits",
        "CG-ADDRESS",
        "Blocks that are one double are different blocks.",
        "L f000000000000000 miss; L f000000000000010 miss; L f000000000000020 miss;"
        "L f00000000000000c hit",
        d1="64,4,16",
        ll="1024,4,16",
    ),
    Script(
        "blocks-of-all-ones",
        "CG-COLD",
        "No block number stands for an empty way.",
        "L 3fffffffc0 miss; L fffffffffffffffc miss; L 4000000000 miss; L ffffffc0 miss",
        d1="512,4,64",
    ),
    Script(
        "straddles-over-each-width",
        "CG-STRADDLE-BOTH",
        "The last byte's address carries into a higher bit.",
        ";".join(f"L {2**bit - 1:x},2 miss; L {2**bit:x} hit" for bit in _POWERS),
    ),
    Script(
        "straddle-misses-first-only",
        "CG-STRADDLE-ONCE",
        "A hit on the second line does not undo a miss on the first.",
        "L 1040 miss; L 103c,8 miss",
    ),
    Script(
        "straddle-after-a-miss-in-ll",
        "CG-STRADDLE-ALWAYS",
        "LL too takes the second line after a miss on the first.",
        "L 103c,8 miss; I 1040 ll-hit",
    ),
    Script(
        "straddle-order-in-ll",
        "CG-STRADDLE-ORDER",
        "In LL too the lower line is the older.",
        "L 103c,8 miss; I 1080 miss; I 1040 ll-hit",
        ll="128,2,64",
    ),
    Script(
        "hit-refreshes-ll",
        "CG-LRU",
        "A hit in LL saves its oldest block.",
        "I 1000 miss; I 1040 miss; L 1000 ll-hit; L 1080 miss; I 1080 ll-hit; I 1000 ll-hit",
        i1=_ONE_WAY,
        ll="128,2,64",
    ),
    Script(
        "257-ways",
        "CG-LRU",
        "A set of 257 ways holds that many blocks, and no more.",
        ";".join(f"L {0x40 * block:x} miss" for block in range(1, 259)) + "; L 80 hit; L 40 ll-hit",
        d1="16448,257,64",
        ll="16512,258,64",
    ),
    Script(
        "set-numbers-past-16-bits",
        "CG-SET-INDEX",
        "Blocks 2^16 apart are in different sets, and 2^17 apart in the same.",
        "L 40 miss; L 400040 miss; L 40 hit; L 800040 miss; I 400040 ll-hit; L 40 miss",
        d1="8388608,1,64",
        ll="8388608,1,64",
    ),
    Script(
        "lines-of-2-29-bytes",
        "CG-WIDE-SIZE",
        "With the longest lines, 65535 bytes are used whole.",
        "L 3fff0002,65535 miss; L 40000000 hit; L 5fff0001,65535 hit; L 60000000 miss",
        i1="1073741824,1,536870912",
        d1="1610612736,3,536870912",
        ll="1073741824,2,536870912",
    ),
    Script(
        "clip-wide-sizes",
        "CG-CLIP",
        "A size is clipped before it is narrowed.",
        "L 1001,257 miss; L 1040 hit; L 2001,32769 miss; L 2040 hit; L 3000,65535 miss;L 3040 miss",
    ),
    Script(
        "clip-in-ll",
        "CG-CLIP",
        "LL is given the clipped size.",
        "L 1000,65 miss; I 1040 miss",
    ),
    Script(
        "fetch-misses-in-the-middle",
        "CG-LONG-FETCH",
        "Only the middle one of a fetch's three lines misses, in both levels.",
        "I 1000 miss; I 1020 miss; I 100f,18 miss; L 1010 ll-hit",
        i1=_SHORT,
        ll="1024,4,16",
    ),
    Script(
        "fetch-of-65535-bytes",
        "CG-LONG-FETCH",
        "The largest fetch touches 1025 lines, and pushes its own first lines out of I1.",
        "I 10002,65535 miss; I 20000 hit; I 10000 ll-hit; L 18000 ll-hit; L 20040 miss",
        ll="131072,2,64",
    ),
    Script(
        "block-0-in-one-way",
        "CG-COLD",
        "Caches of one way start with block 0 too.",
        "L 0 hit; L 80 miss; L 0 ll-hit",
        d1=_ONE_WAY,
        ll="4096,1,64",
    ),
    Script(
        "fetch-of-4097-lines",
        "CG-LONG-FETCH",
        "The largest fetch in the shortest lines.",
        "I 10002,65535 miss; I 20000 hit; I 10000 ll-hit; L 1c000 ll-hit; L 20010 miss",
        i1=_SHORT,
        ll="131072,2,16",
    ),
)
_AS = {"L": "loads", "S": "stores", "M": "modifies"}
_KINDS_OF_RULE = {
    "CG-COUNTERS": "",
    "CG-MODIFY-ONCE": "",
    "CG-MODIFY-READ": "",
    "CG-LONG-FETCH": "",
    "CG-WRITE-ALLOCATE": "SM",
    "CG-WRITE-REFRESH": "SM",
    "CG-CLIP": "LSM",
    "CG-CLIP-SMALLEST": "LSM",
}
"""The kinds that can stand in for a script's data records, if not all of them."""
_RULES_OF_NUMBERS = ("CG-COUNTERS", "CG-ADDRESS", "CG-CLIP", "CG-WIDE-SIZE", "CG-LONG-FETCH")
"""These depend on what a format's reader hands on. For the rest, Dinero has the mixed traces."""
# No two caches of a row are alike, so to use one's number for another shows.
_MIXTURES = {
    "lines that grow from I1 to LL": ("128,2,16", "384,3,32", "2560,5,64"),
    "lines that shrink from I1 to LL": ("768,3,128", "512,2,64", "2048,4,32"),
    "the shortest lines in D1": ("512,4,64", "256,2,16", "3072,3,128"),
    "the longest lines in D1": ("256,1,32", "1024,4,256", "3584,7,64"),
    "one way everywhere": ("256,1,64", "512,1,64", "2048,1,64"),
    "one set everywhere": ("160,5,32", "288,9,32", "1056,33,32"),
    "an LL smaller than I1 and D1": ("1024,8,64", "768,6,64", "512,2,64"),
    "lines of 512 bytes and more": ("2048,2,512", "6144,3,1024", "16384,4,2048"),
}


def probes() -> Iterator[Probe]:
    for script in SCRIPTS + _EDGES:
        yield from _in_each_place(script)
    yield from _smallest_lines()
    for format, (about, geometries) in product(KINDS, _MIXTURES.items()):
        used = caches(*geometries)
        accesses = _mixed(format, used["LL"]["size"], random.Random(f"{format} {about}"))
        text, answer = spelt(format, accesses), simulated(accesses, used)
        clause = f"a mixed trace, with {about}"
        yield Probe("CG-COUNTERS", format, "simulate", clause, text, {"caches": used}, answer)


def _in_each_place(script: Script) -> Iterator[Probe]:
    """A record's kind chooses its cache and its counters, and leaves its outcome as it is."""
    rule, steps = script.rules.split()[0], script.steps()
    used = caches(script.i1, script.d1, script.ll)

    def probe(format: str, how: str, steps: _Steps, used: dict[str, object] = used) -> Probe:
        text = spelt(format, [access for access, _ in steps])
        answer = counters([(access.kind, missed) for access, missed in steps])
        clause = script.name.replace("-", " ") + how
        return Probe(rule, format, "simulate", clause, text, {"caches": used}, answer)

    def recast(fetch: str, data: str) -> _Steps:
        return [(a._replace(kind=fetch if a.kind == "I" else data), n) for a, n in steps]

    kinds = _KINDS_OF_RULE.get(rule, "ILSM")
    for kind in kinds:
        if kind == "I":
            mirrored = caches(script.d1, script.i1, script.ll)
            yield probe("lackey", ", with fetches and data exchanged", recast("L", "I"), mirrored)
        elif script in _EDGES or recast("I", kind) != steps:
            yield probe("lackey", f", by {_AS[kind]}", recast("I", kind))
    if not kinds:
        yield probe("lackey", "", steps)
    if rule in _RULES_OF_NUMBERS:
        yield probe("xdin", "", steps)
        if all(access.size == 4 and access.address % 4 == 0 for access, _ in steps):
            yield probe("din", "", steps)


def _smallest_lines() -> Iterator[Probe]:
    """Clipped to 32 bytes, each kind stops just short of one line and just reaches another."""
    for format, ranks in product(("lackey", "xdin"), rankings()):
        sizes, accesses = [32 << rank for rank in ranks], list[Access]()
        for page, (kind, gap) in enumerate(product(KINDS[format][1:], (32, 31)), 1):
            accesses += [Access(kind, 0x1000 * page - gap, 200), Access(kind, 0x1000 * page)]
        used = caches(*([8 * size, 4, size] for size in sizes))
        text, answer = spelt(format, accesses), simulated(accesses, used)
        clause = "the lines have {}, {} and {} bytes".format(*sizes)
        yield Probe("CG-CLIP-SMALLEST", format, "simulate", clause, text, {"caches": used}, answer)


def _mixed(format: str, ll_size: int, chance: random.Random) -> list[Access]:
    """Records that crowd a few regions, so that every outcome is common."""

    def below(limit: int) -> int:
        return int(chance.random() * limit)  # Python keeps only `random` the same for ever.

    regions, accesses = (0, 0, 0, 2**32, 2**63 - ll_size // 2), list[Access]()
    for _ in range(400):
        address = regions[below(len(regions))] + below(ll_size)
        if accesses and below(2):
            address = max(0, accesses[-1 - below(min(8, len(accesses)))].address + below(48) - 16)
        size = 1 + below(ll_size // 8) if below(6) == 0 else 2 ** below(6)
        kind = KINDS[format][below(len(KINDS[format]))]
        accesses.append(
            Access(kind, address & ~3) if format == "din" else Access(kind, address, size)
        )
    return accesses
