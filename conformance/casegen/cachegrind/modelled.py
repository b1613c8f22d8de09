"""A few records for each rule of the model, each with the outcome that the rule gives it."""

from typing import NamedTuple

from casegen.builder import Cases
from casegen.cachegrind.common import Access, caches, counters, spelt

_LEVELS_MISSED = {"hit": 0, "ll-hit": 1, "miss": 2}
_TWO_LINES = "128,2,64"


class Script(NamedTuple):
    name: str
    rules: str
    about: str
    text: str
    """Steps such as `L 103c,8 miss`, between semicolons. The size defaults to 4."""
    i1: str = _TWO_LINES
    d1: str = _TWO_LINES
    ll: str = "4096,4,64"

    def steps(self) -> list[tuple[Access, int]]:
        """Each record, with the number of levels that it misses."""
        steps = []
        for kind, place, outcome in map(str.split, self.text.split(";")):
            address, _, size = place.partition(",")
            steps.append((Access(kind, int(address, 16), int(size or 4)), _LEVELS_MISSED[outcome]))
        return steps


def add(cases: Cases) -> None:
    for script in SCRIPTS:
        steps = script.steps()
        cases.add(
            "simulate",
            f"model/{script.name}",
            script.about,
            script.rules,
            spelt("lackey", [access for access, _ in steps]),
            format="lackey",
            input={"caches": caches(script.i1, script.d1, script.ll)},
            expected=counters([(access.kind, missed) for access, missed in steps]),
        )


SCRIPTS = (
    # Where a block goes, and which one it replaces.
    Script(
        "counters",
        "CG-COUNTERS",
        "Fetches, reads and writes each miss both levels, miss the first only, and hit.",
        "I 1000 miss; I 1040 miss; I 1080 miss; I 1000 ll-hit; I 1000 hit; I 1004 hit;"
        "L 2100 miss; L 2140 miss; L 2180 miss; L 21c0 miss; L 2100 ll-hit; L 2100 hit;"
        "L 2104 hit; L 2108 hit; S 2200 miss; S 2140 ll-hit; S 2140 hit; S 2144 hit; S 2148 hit;"
        "S 214c hit; S 2150 hit",
    ),
    Script(
        "set-index",
        "CG-SET-INDEX",
        "Four blocks in a row fill four sets, and the fifth returns to the first set.",
        "L 1000 miss; L 1040 miss; L 1080 miss; L 10c0 miss; L 103f,1 hit; L 1100 miss;"
        "L 1040 hit; L 1080 hit; L 1000 ll-hit",
        d1="256,1,64",
    ),
    Script(
        "three-ways",
        "CG-SET-INDEX CG-LRU",
        "A set of three ways holds three blocks, and not four.",
        "L 1000 miss; L 1040 miss; L 1080 miss; L 1000 hit; L 10c0 miss; L 1040 ll-hit",
        d1="192,3,64",
    ),
    Script(
        "high-addresses",
        "CG-ADDRESS",
        "Addresses that differ only above bit 31, or only below a double's precision.",
        "L 1000 miss; L 100001000 miss; L 8000000000001000 miss; L 8000000000001040 miss;"
        "L ffffffffffffffff,1 miss; L fffffffffffffff8,8 hit",
    ),
    Script(
        "lru-not-fifo",
        "CG-LRU",
        "A hit saves the oldest block from the next eviction.",
        "L 1000 miss; L 1040 miss; L 1000 hit; L 1080 miss; L 1000 hit",
    ),
    Script(
        "lru-keeps-order",
        "CG-LRU",
        "A hit in the last of four ways moves the others down; it does not swap with the first.",
        "L 1000 miss; L 1040 miss; L 1080 miss; L 10c0 miss; L 1000 hit; L 1100 miss;"
        "L 10c0 hit; L 1080 hit; L 1000 hit",
        d1="256,4,64",
    ),
    Script(
        "cold-block-0",
        "CG-COLD",
        "Block 0 hits in a cold I1 and D1. Block 1 does not.",
        "L 0 hit; I 3c hit; L 40 miss",
    ),
    Script(
        "cold-block-0-in-ll",
        "CG-COLD",
        "Block 0 has left D1, and is still in LL.",
        "L 40 miss; L 80 miss; L 0 ll-hit",
    ),
    Script(
        "cold-block-0-evicted",
        "CG-COLD",
        "Once pushed out of both levels, block 0 misses like any other.",
        "L 40 miss; L 80 miss; L 0 miss",
        ll=_TWO_LINES,
    ),
    Script(
        "cold-other-sets",
        "CG-COLD",
        "The first block of every other set misses: a way holds a block number, not a tag of 0.",
        "L 40 miss; L 80 miss; L c0 miss",
        d1="256,1,64",
    ),
    # Accesses that cross the end of a line.
    Script(
        "straddle-second-line",
        "CG-STRADDLE-BOTH",
        "The first line hits and the second misses, for a load and for a fetch.",
        "L 1000 miss; L 103c,8 miss; I 2100 miss; I 213f,2 miss",
    ),
    Script(
        "ends-with-its-line",
        "CG-STRADDLE-BOTH",
        "An access whose last byte is its line's last byte touches one line.",
        "L 1000 miss; L 1038,8 hit",
    ),
    Script(
        "straddle-wraps-sets",
        "CG-STRADDLE-BOTH CG-SET-INDEX",
        "The line after the last set's is in set 0.",
        "L 10c0 miss; L 10fc,8 miss; L 1100 hit; L 1104 hit",
        d1="256,1,64",
    ),
    Script(
        "straddle-after-a-miss",
        "CG-STRADDLE-ALWAYS",
        "The second line is brought in although the first has missed already.",
        "L 103c,8 miss; L 1040 hit",
    ),
    Script(
        "straddle-order",
        "CG-STRADDLE-ORDER",
        "The lower line is the older of the two, so it is evicted first.",
        "L 103c,8 miss; L 1080 miss; L 1040 hit",
    ),
    Script(
        "straddle-one-miss", "CG-STRADDLE-ONCE", "Two lines miss, as one miss.", "L 103c,8 miss"
    ),
    Script(
        "fetch-of-three-lines",
        "CG-LONG-FETCH",
        "A fetch of 19 bytes is not clipped, and touches three lines of 16.",
        "I 100f,19 miss; I 1010 hit; I 1020 hit",
        i1="256,4,16",
    ),
    # Modifies, stores and wide accesses.
    Script("modify-once", "CG-MODIFY-ONCE", "A modify is one access.", "M 1000 miss"),
    Script(
        "modify-is-a-read",
        "CG-MODIFY-READ",
        "A modify counts with the loads, whether it hits or misses.",
        "S 1000 miss; M 1000 hit; M 1040 miss",
    ),
    Script(
        "write-allocates",
        "CG-WRITE-ALLOCATE",
        "A store that misses leaves its block in D1 and in LL.",
        "S 1000 miss; L 1000 hit; I 1000 ll-hit",
    ),
    Script(
        "write-refreshes",
        "CG-WRITE-REFRESH",
        "A store that hits makes its block the most recent.",
        "L 1000 miss; L 1040 miss; S 1000 hit; L 1080 miss; L 1000 hit",
    ),
    Script(
        "clip",
        "CG-CLIP",
        "160 bytes from the start of a line touch that line only, in LL too.",
        "S 1000,160 miss; L 1040 miss; L 2100,65 miss; I 2140 miss",
    ),
    Script(
        "clip-keeps-the-address",
        "CG-CLIP",
        "A clipped access that starts inside a line still reaches the next.",
        "L 1001,160 miss; L 1040 hit; L 1080 miss",
    ),
    Script(
        "clip-to-i1",
        "CG-CLIP-SMALLEST",
        "I1's short lines clip a load.",
        "L 1020,64 miss; L 1040 miss",
        i1="64,2,32",
    ),
    Script(
        "clip-to-ll",
        "CG-CLIP-SMALLEST",
        "LL's short lines clip a load.",
        "L 1020,64 miss; L 1040 miss",
        ll="4096,4,32",
    ),
    Script(
        "clip-to-d1",
        "CG-CLIP-SMALLEST",
        "D1's short lines clip a load.",
        "L 1000,64 miss; L 1020 ll-hit",
        d1="64,2,32",
    ),
    Script(
        "size-above-255",
        "CG-WIDE-SIZE",
        "With lines of 512 bytes, 464 bytes are not cut to 208.",
        "S 1100,464 miss; L 1200 hit",
        i1="1024,2,512",
        d1="1024,2,512",
        ll="1024,2,512",
    ),
    # What passes between the levels.
    Script(
        "first-levels-apart",
        "CG-SPLIT",
        "A store neither finds a block in I1 nor removes it.",
        "I 1000 miss; S 1000 ll-hit; I 1000 hit",
    ),
    Script(
        "ll-shared",
        "CG-LL-SHARED",
        "A fetch finds what a load left in LL.",
        "L 1000 miss; I 1000 ll-hit",
    ),
    Script(
        "hit-leaves-ll-alone",
        "CG-HIT-STOPS",
        "A block that hit in D1 is still the oldest in LL.",
        "L 1000 miss; L 1040 miss; L 1000 hit; I 1080 miss; I 1040 ll-hit",
        ll=_TWO_LINES,
    ),
    Script(
        "forward-the-half-that-hit",
        "CG-FORWARD-WHOLE",
        "The half that hit in D1 goes to LL too, and is what misses there.",
        "L 1000 miss; I 1080 miss; I 1040 miss; L 103c,8 miss",
        ll=_TWO_LINES,
    ),
    Script(
        "forward-only-the-bytes",
        "CG-FORWARD-SIZE",
        "A miss in a long D1 line fills one short LL line.",
        "L 1000 miss; I 1040 miss",
        d1="256,2,128",
        ll="4096,4,32",
    ),
    Script(
        "forward-splits-again",
        "CG-FORWARD-SIZE",
        "An access inside one D1 line lies across two LL lines.",
        "L 101c,8 miss; I 1020 ll-hit",
        d1="256,2,128",
        ll="4096,4,32",
    ),
    Script(
        "not-inclusive",
        "CG-NOTHING-ELSE",
        "A block that LL has evicted stays in D1.",
        "L 1000 miss; I 1040 miss; I 1080 miss; L 1000 hit",
        ll=_TWO_LINES,
    ),
    Script(
        "no-write-back",
        "CG-NOTHING-ELSE",
        "A written block that D1 evicts does not return to LL.",
        "S 1000 miss; L 1040 miss; L 1080 miss; L 1000 miss",
        ll=_TWO_LINES,
    ),
)
