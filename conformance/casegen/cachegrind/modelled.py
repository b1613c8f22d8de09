"""A few records for each rule of the model, each with the outcome that the rule gives it."""

from collections.abc import Iterator

from casegen.cachegrind.common import caches, case, counters, lackey_line
from profspec_conformance.suite.manifest import Data, StoredCase

_LEVELS_MISSED = {"hit": 0, "ll-hit": 1, "miss": 2}
_TWO_LINES = "128,2,64"


def _trace(
    name: str,
    rules: str,
    about: str,
    script: str,
    i1: str = _TWO_LINES,
    d1: str = _TWO_LINES,
    ll: str = "4096,4,64",
) -> StoredCase:
    """`script` is steps such as `L 103c,8 miss`, between semicolons. The size defaults to 4."""
    text, outcomes = "", []
    for step in script.split(";"):
        kind, place, outcome = step.split()
        address, _, size = place.partition(",")
        text += lackey_line(kind, int(address, 16), int(size or 4))
        outcomes.append((kind, _LEVELS_MISSED[outcome]))
    given = {"caches": caches(i1, d1, ll)}
    fields = {"data": Data(text=text), "input": given, "expected": counters(outcomes)}
    return case("simulate", "lackey", f"model/{name}", about, rules, **fields)


def cases() -> Iterator[StoredCase]:
    yield from _placement()
    yield from _straddling()
    yield from _records()
    yield from _levels()


def _placement() -> Iterator[StoredCase]:
    yield _trace(
        "counters",
        "COUNTERS",
        "Fetches, reads and writes each miss both levels, miss the first only, and hit.",
        "I 1000 miss; I 1040 miss; I 1080 miss; I 1000 ll-hit; I 1000 hit; I 1004 hit;"
        "L 2100 miss; L 2140 miss; L 2180 miss; L 21c0 miss; L 2100 ll-hit; L 2100 hit;"
        "L 2104 hit; L 2108 hit; S 2200 miss; S 2140 ll-hit; S 2140 hit; S 2144 hit; S 2148 hit;"
        "S 214c hit; S 2150 hit",
    )
    yield _trace(
        "set-index",
        "SET-INDEX",
        "Four blocks in a row fill four sets, and the fifth returns to the first set.",
        "L 1000 miss; L 1040 miss; L 1080 miss; L 10c0 miss; L 103f,1 hit; L 1100 miss;"
        "L 1040 hit; L 1080 hit; L 1000 ll-hit",
        d1="256,1,64",
    )
    yield _trace(
        "three-ways",
        "SET-INDEX LRU",
        "A set of three ways holds three blocks, and not four.",
        "L 1000 miss; L 1040 miss; L 1080 miss; L 1000 hit; L 10c0 miss; L 1040 ll-hit",
        d1="192,3,64",
    )
    yield _trace(
        "high-addresses",
        "ADDRESS",
        "Addresses that differ only above bit 31, or only below a double's precision.",
        "L 1000 miss; L 100001000 miss; L 8000000000001000 miss; L 8000000000001040 miss;"
        "L ffffffffffffffff,1 miss; L fffffffffffffff8,8 hit",
    )
    yield _trace(
        "lru-not-fifo",
        "LRU",
        "A hit saves the oldest block from the next eviction.",
        "L 1000 miss; L 1040 miss; L 1000 hit; L 1080 miss; L 1000 hit",
    )
    yield _trace(
        "lru-keeps-order",
        "LRU",
        "A hit in the last of four ways moves the others down; it does not swap with the first.",
        "L 1000 miss; L 1040 miss; L 1080 miss; L 10c0 miss; L 1000 hit; L 1100 miss;"
        "L 10c0 hit; L 1080 hit; L 1000 hit",
        d1="256,4,64",
    )
    yield _trace(
        "cold-block-0",
        "COLD",
        "Block 0 hits in a cold I1 and D1. Block 1 does not.",
        "L 0 hit; I 3c hit; L 40 miss",
    )
    yield _trace(
        "cold-block-0-in-ll",
        "COLD",
        "Block 0 has left D1, and is still in LL.",
        "L 40 miss; L 80 miss; L 0 ll-hit",
    )
    yield _trace(
        "cold-block-0-evicted",
        "COLD",
        "Once pushed out of both levels, block 0 misses like any other.",
        "L 40 miss; L 80 miss; L 0 miss",
        ll=_TWO_LINES,
    )
    yield _trace(
        "cold-other-sets",
        "COLD",
        "The first block of every other set misses: a way holds a block number, not a tag of 0.",
        "L 40 miss; L 80 miss; L c0 miss",
        d1="256,1,64",
    )


def _straddling() -> Iterator[StoredCase]:
    yield _trace(
        "straddle-second-line",
        "STRADDLE-BOTH",
        "The first line hits and the second misses, for a load and for a fetch.",
        "L 1000 miss; L 103c,8 miss; I 2100 miss; I 213f,2 miss",
    )
    yield _trace(
        "ends-with-its-line",
        "STRADDLE-BOTH",
        "An access whose last byte is its line's last byte touches one line.",
        "L 1000 miss; L 1038,8 hit",
    )
    yield _trace(
        "straddle-wraps-sets",
        "STRADDLE-BOTH SET-INDEX",
        "The line after the last set's is in set 0.",
        "L 10c0 miss; L 10fc,8 miss; L 1100 hit; L 1104 hit",
        d1="256,1,64",
    )
    yield _trace(
        "straddle-after-a-miss",
        "STRADDLE-ALWAYS",
        "The second line is brought in although the first has missed already.",
        "L 103c,8 miss; L 1040 hit",
    )
    yield _trace(
        "straddle-order",
        "STRADDLE-ORDER",
        "The lower line is the older of the two, so it is evicted first.",
        "L 103c,8 miss; L 1080 miss; L 1040 hit",
    )
    yield _trace(
        "straddle-one-miss", "STRADDLE-ONCE", "Two lines miss, as one miss.", "L 103c,8 miss"
    )
    yield _trace(
        "fetch-of-three-lines",
        "LONG-FETCH",
        "A fetch of 19 bytes is not clipped, and touches three lines of 16.",
        "I 100f,19 miss; I 1010 hit; I 1020 hit",
        i1="256,4,16",
    )


def _records() -> Iterator[StoredCase]:
    yield _trace("modify-once", "MODIFY-ONCE", "A modify is one access.", "M 1000 miss")
    yield _trace(
        "modify-is-a-read",
        "MODIFY-READ",
        "A modify counts with the loads, whether it hits or misses.",
        "S 1000 miss; M 1000 hit; M 1040 miss",
    )
    yield _trace(
        "write-allocates",
        "WRITE-ALLOCATE",
        "A store that misses leaves its block in D1 and in LL.",
        "S 1000 miss; L 1000 hit; I 1000 ll-hit",
    )
    yield _trace(
        "write-refreshes",
        "WRITE-REFRESH",
        "A store that hits makes its block the most recent.",
        "L 1000 miss; L 1040 miss; S 1000 hit; L 1080 miss; L 1000 hit",
    )
    yield _trace(
        "clip",
        "CLIP",
        "160 bytes from the start of a line touch that line only, in LL too.",
        "S 1000,160 miss; L 1040 miss; L 2100,65 miss; I 2140 miss",
    )
    yield _trace(
        "clip-keeps-the-address",
        "CLIP",
        "A clipped access that starts inside a line still reaches the next.",
        "L 1001,160 miss; L 1040 hit; L 1080 miss",
    )
    yield _trace(
        "clip-to-i1",
        "CLIP-SMALLEST",
        "I1's short lines clip a load.",
        "L 1020,64 miss; L 1040 miss",
        i1="64,2,32",
    )
    yield _trace(
        "clip-to-ll",
        "CLIP-SMALLEST",
        "LL's short lines clip a load.",
        "L 1020,64 miss; L 1040 miss",
        ll="4096,4,32",
    )
    yield _trace(
        "clip-to-d1",
        "CLIP-SMALLEST",
        "D1's short lines clip a load.",
        "L 1000,64 miss; L 1020 ll-hit",
        d1="64,2,32",
    )
    yield _trace(
        "size-above-255",
        "WIDE-SIZE",
        "With lines of 512 bytes, 464 bytes are not cut to 208.",
        "S 1100,464 miss; L 1200 hit",
        *["1024,2,512"] * 3,
    )


def _levels() -> Iterator[StoredCase]:
    yield _trace(
        "first-levels-apart",
        "SPLIT",
        "A store neither finds a block in I1 nor removes it.",
        "I 1000 miss; S 1000 ll-hit; I 1000 hit",
    )
    yield _trace(
        "ll-shared",
        "LL-SHARED",
        "A fetch finds what a load left in LL.",
        "L 1000 miss; I 1000 ll-hit",
    )
    yield _trace(
        "hit-leaves-ll-alone",
        "HIT-STOPS",
        "A block that hit in D1 is still the oldest in LL.",
        "L 1000 miss; L 1040 miss; L 1000 hit; I 1080 miss; I 1040 ll-hit",
        ll=_TWO_LINES,
    )
    yield _trace(
        "forward-the-half-that-hit",
        "FORWARD-WHOLE",
        "The half that hit in D1 goes to LL too, and is what misses there.",
        "L 1000 miss; I 1080 miss; I 1040 miss; L 103c,8 miss",
        ll=_TWO_LINES,
    )
    yield _trace(
        "forward-only-the-bytes",
        "FORWARD-SIZE",
        "A miss in a long D1 line fills one short LL line.",
        "L 1000 miss; I 1040 miss",
        d1="256,2,128",
        ll="4096,4,32",
    )
    yield _trace(
        "forward-splits-again",
        "FORWARD-SIZE",
        "An access inside one D1 line lies across two LL lines.",
        "L 101c,8 miss; I 1020 ll-hit",
        d1="256,2,128",
        ll="4096,4,32",
    )
    yield _trace(
        "not-inclusive",
        "NOTHING-ELSE",
        "A block that LL has evicted stays in D1.",
        "L 1000 miss; I 1040 miss; I 1080 miss; L 1000 hit",
        ll=_TWO_LINES,
    )
    yield _trace(
        "no-write-back",
        "NOTHING-ELSE",
        "A written block that D1 evicts does not return to LL.",
        "S 1000 miss; L 1040 miss; L 1080 miss; L 1000 miss",
        ll=_TWO_LINES,
    )
