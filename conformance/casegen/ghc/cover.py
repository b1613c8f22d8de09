"""The cover points of GHC. The listed ones are the probes of every kind of sweep."""

from collections.abc import Iterator
from itertools import product

from casegen.cover import Cover, Point
from casegen.ghc.binaries import BINARIES
from casegen.ghc.enumerations import ENUMERATIONS
from casegen.ghc.medleys import MEDLEYS
from casegen.ghc.sweeps import SWEEPS

_PAST_32_BITS = ["is past 32 bits*", "has bit 63*", "is its greatest"]
_LARGE = ["has bit 31*", *_PAST_32_BITS]
_LARGE_IDS = ["has bit 31*", "is past 32 bits*", "is its greatest"]
_NEGATIVE = ["is negative*", "is its least"]
_NARROW = ["i386", "armhf", "32-bit little"]
_WORDS = {
    "ghc-cost-centre *": "label module srcloc time_ticks is_caf_word link",
    "ghc-stack *": "cost_centre parent index_table root depth selected *_ticks",
    "ghc-ipe *": "next entries[].info",
    "ghc-memory *": "*_ticks *.selected *.ticks",
}
"""The unsigned words of each format."""
_IDS = ["*id", "*.cost_centre", "*.parent", "*.root", "*.stack"]


def _listed() -> Iterator[Point]:
    for sweep in (*SWEEPS, *MEDLEYS, *ENUMERATIONS, *BINARIES):
        yield from sweep.points()


def _family(format: str, op: str, variant: str | None) -> str:
    if op == "z-encode":
        return "any"
    # Only the ELF machine and the padding of other records tell these two apart.
    is_alike = format == "ghc-header" or op == "run-stacks"
    return "32-bit little" if is_alike and variant in _NARROW else variant or "x86_64"


def _each(questions: list[str], places: list[str], edges: list[str]) -> list[str]:
    return [f"{x}: {place} {edge}" for x, place, edge in product(questions, places, edges)]


def _too_wide() -> Iterator[str]:
    signed = [*_LARGE_IDS, "is negative and no double", "is its least"]
    for family in ("i386", "armhf"):
        for question, places in _WORDS.items():
            yield from _each([f"{question} {family}"], places.split(), _PAST_32_BITS)
        yield from _each([f"ghc-memory * {family}"], _IDS, signed)
        yield from _each([f"* {family}"], ["id"], signed)
    words = [
        "*info",
        "*ccs",
        "input.word",
        "words[]",
        "era",
        "*user_era",
        "updatee",
        "retainer.set",
    ]
    yield from _each(["ghc-header * 32-bit little"], words, _PAST_32_BITS)
    yield from _each(["ghc-header decode 32-bit little"], ["word"], _PAST_32_BITS)
    # A writer may be given the word of a wider target, if it has a biography.
    yield from _each(["ghc-header encode 32-bit little"], ["word"], ["is its greatest"])
    yield from _each(["* run-stacks 32-bit little"], ["*_ticks", "*_alloc"], _PAST_32_BITS)


COVER = Cover(
    listed=_listed,
    family_of=_family,
    unreachable={
        "The field is a word, and the target's words have 32 bits.": list(_too_wide()),
        "Each era of a biography has 30 bits at most.": _each(
            ["*"], ["biography.*"], ["has bit 31*", "is its greatest"]
        ),
        "The number is even.": [
            *_each(["*"], ["retainer.set", "total_alloc", "nodes[].alloc"], ["is its greatest"])
        ],
        "So deep a tree takes over 100 GB.": _each(
            ["*"], ["*[].depth"], ["has bit 31*", "is its greatest"]
        ),
        "A reader gives the key a value.": [
            *_each(["ghc-cost-centre decode *"], ["*caf*"], ["is null"]),
            *_each(["ghc-object decode *"], ["*.symbol"], ["is null"]),
            *_each(
                [f"ghc-memory {op} *" for op in ("decode", "run-stacks", "run-report")],
                ["*.root", "*.depth", "*.index_table"],
                ["is null"],
            ),
        ],
        "There is always MAIN, with its cost centre.": [
            *_each(["ghc-memory *"], ["stacks", "cost_centres", "nodes", "*_report"], ["is empty"])
        ],
        "A summary has only listed cost centres.": ["*: summary[].is_listed is false"],
        "A script counts its ids and entries from 0, in at most 200,000 steps of 1.": [
            *_each(["* run-stacks *"], [*_IDS, "current[]"], [*_LARGE_IDS, *_NEGATIVE]),
            *_each(["* run-stacks *"], ["*.scc_count"], _LARGE),
            "* run-stacks *.cost_centre is 0",
        ],
        "A script cannot push MAIN's cost centre, so no cell leads to MAIN.": [
            "* run-stacks *.stack is 0"
        ],
        "In a script every stack is selected, and inherits only in the report.": [
            *_each(["* run-stacks *"], ["*.selected"], ["is 0", *_LARGE]),
            *_each(["* run-stacks *"], ["before_report[].inherited_*"], _LARGE),
        ],
    },
)
