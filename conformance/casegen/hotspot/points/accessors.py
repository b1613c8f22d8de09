"""Questions for the accessors in every variant: on a decode case's cells, and on odd cells."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.model.answers import UNANSWERED
from casegen.hotspot.model.whole import len_main
from casegen.hotspot.points.listed import listed
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase

_REFUSED = (
    ("tag-14", "HS-TAG", "h2 5 h14", None),
    ("tag-130", "HS-TAG", "h130 5", None),
    ("cut-counter", "HS-BOUNDS", "h1 h2", None),
    ("cut-branch", "HS-BOUNDS", "h7 1 0", None),
    ("cut-length", "HS-BOUNDS", "h8", None),
    ("cut-speculation", "HS-BOUNDS", "h13", None),
    *((f"wrapping-{tag}", "HS-BOUNDS", f"h{tag} {2**30 + 2} 0 0", None) for tag in (8, 9, 12)),
    *((f"negative-{tag}", "HS-LENGTH", f"h{tag} {2**31 + 2} 0 0", None) for tag in (8, 9, 12)),
    ("negative-10", "HS-LENGTH", f"h10 0 {2**32 - 1}", None),
    ("switch-0", "HS-EMPTY-SWITCH", "h8 0", None),
    ("switch-1", "HS-EMPTY-SWITCH", "h8 1 5", None),
    ("slot-tag-14", "HS-TAG", "", "h1 h14"),
    ("slot-cut", "HS-BOUNDS", "", "h1 h13"),
    ("slot-negative", "HS-LENGTH", "", f"h9 {2**31}"),
)
"""A name, a rule, the cells and the trap slots. `h7` is a record header with tag 7."""
_SEARCHES: dict[str, tuple[str, bool | None, bool | None]] = {
    "past-others": ("h1 h13 p h1@5! h0", True, True),
    "first-of-two": ("h1@5 h1@5! h0", False, False),
    "speculated": ("h13@5! p h0", True, False),
    "speculated-first": ("h13@5 p h1@5! h0", False, True),
    "arg-info": ("h9@5! 0", True, None),
    "after-free": ("h0 h1@5!", False, False),
    "free-with-bci": ("h0@5!", False, False),
    "full": ("h1 h1 h9 0", None, None),
    "unread-tag-14": ("h1@5! h14", True, True),
}
"""Trap slots, and `exception_seen` at bci 5 before JDK 21 and from it.

`h1@5!` is a header with tag 1, bci 5 and the flag. `p` is a method pointer and its padding.
"""


_UNENDED = {"unended": ("h1 h13 p", None, None)}
"""Slots with no tag 9, on which JDK 21 differs from the chapter."""


def _searches(variant: str) -> dict[str, tuple[str, bool | None, bool | None]]:
    return _SEARCHES if variant in ("jdk21", "jdk25") else {**_UNENDED, **_SEARCHES}


def points() -> Iterator[Point]:
    for variant in documents.VARIANTS:
        yield from (listed(rule, f"accessors {variant} {name}") for name, rule, *_ in _REFUSED)
        yield from (listed("HS-BY-BCI", f"{variant} {name}") for name in _searches(variant))


def add(cases: Cases) -> None:
    for variant in documents.VARIANTS:
        for name, (slots, old, new) in _searches(variant).items():
            threw = new if variant in ("jdk21", "jdk25") else old
            threw = False if threw and variant == "jdk8" else threw
            parent = cases.add(
                "accessors",
                f"valid/{variant}-search-{name}",
                f"A search of the trap slots: {name}.",
                "HS-BY-BCI",
                format="hotspot-mdo",
                variant=variant,
                input={"cells": [], "trap_slots": _cells(variant, slots), "bcis": [5]},
                expected={"records": [], "by_bci": [UNANSWERED | {"exception_seen": threw}]},
                points=[listed("HS-BY-BCI", f"{variant} {name}")],
            )
        if variant in ("jdk21", "jdk25"):
            request: Json = {"cells": [], "trap_slots": _cells(variant, "h9 0 h1@5!"), "bcis": [5]}
            about = "A search of the trap slots ends at tag 9, before a handler at its bci."
            name, answer = f"valid/{variant}-search-after-arg-info", {"by_bci": [UNANSWERED]}
            cases.like(
                parent, name=name, about=about, input=request, expected={"records": []} | answer
            )
        about = "No cell, no bci, and null for the trap slots."
        nothing: Json = {"records": [], "by_bci": []}
        empty: Json = {"cells": [], "bcis": [], "trap_slots": None}
        cases.like(
            parent, name=f"valid/{variant}-nothing", about=about, input=empty, expected=nothing
        )
        about, name = "No cell, no bci and no trap slot.", f"valid/{variant}-no-slots"
        cases.like(
            parent, name=name, about=about, input=empty | {"trap_slots": []}, expected=nothing
        )
        for name, rule, cells, bad_slots in _REFUSED:
            request = {"cells": _cells(variant, cells)}
            if bad_slots:
                request |= {"trap_slots": _cells(variant, bad_slots), "bcis": [5]}
            about, point = f"Bad cells: {name}.", listed(rule, f"accessors {variant} {name}")
            name = f"invalid/{variant}-cells-{name}"
            cases.damaged(parent, name, about, rule, input=request, points=[point])


def _cells(variant: str, words: str) -> list[str]:
    is_halved, cells = variant == "jdk17-32bit", []
    flag = 8 if variant == "jdk25" else 2
    for word in words.split():
        if word[0] == "h":
            tag, _, bci = word.strip("h!").partition("@")
            cells.append(int(tag) | flag * word.endswith("!") << 8 | int(bci or 1) << 16)
        else:
            cells.append(0x1000 if word == "p" else int(word))
        cells += [0] * (is_halved and word[0] in "hp")
    return list(map(hex, cells))


def also_asked(
    cases: Cases, decoded: StoredCase, document: Json, names: Json, is_mature: bool = True
) -> None:
    """Ask about the cells of an object: at each record's bci, and at one that has none."""
    records, layout, variant = document["records"], document["layout"], document["variant"]
    data, size = cases.bytes_of(decoded)[documents.VARIANTS[variant][3] :], layout["cell_size"]
    starts = range(0, len(data), size)
    cells = [hex(int.from_bytes(data[at : at + size], layout["byte_order"])) for at in starts]
    in_main = len_main(records) // size
    bcis = [*(record["bci"] for record in reversed(records)), 1]
    kept = UNANSWERED.keys() - {"text"} if is_mature else ("null_seen", "exception_seen")
    by_bci = [UNANSWERED | {key: each["profile"][key] for key in kept} for each in records[::-1]]
    by_bci.append(UNANSWERED | {"exception_seen": False if document["free_slots"] else None})
    keys = "position", "tag", "bci", "size", "profile"
    request = {"cells": cells[:in_main], "trap_slots": cells[in_main:], "bcis": bcis}
    cases.like(
        decoded,
        op="accessors",
        rules="HS-WALK HS-BY-BCI HS-TEXT",
        data=None,
        input=request | {"layout": layout, "names": names, "is_mature": is_mature},
        expected={"records": [{key: r[key] for key in keys} for r in records], "by_bci": by_bci},
    )
