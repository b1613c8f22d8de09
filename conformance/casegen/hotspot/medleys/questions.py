"""Drawn questions for the accessors, on cells that no reader would accept."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot.medleys import spelling, storing, valid
from casegen.hotspot.medleys.bad_records import defects
from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.medleys.profiles import BCIS, MAIN_TAGS, Profiles
from casegen.hotspot.medleys.storing import Cell, Record
from casegen.hotspot.model.answers import UNANSWERED, profile_of
from casegen.hotspot.model.jvms import JDKS, Jvm
from casegen.hotspot.model.names import json_of
from casegen.hotspot.points.listed import listed
from profspec.values.scalars import Json

_ANY = (0, 1, 3, 256, 2**16, 2**31 - 1, 2**31, 2**32 + 8, 2**63 + 2**31, -8)
"""For displacements, slots and the bcis of ret rows, which the accessors do not check."""


class _Question(NamedTuple):
    name: str
    jvm: Jvm
    main: list[Record]
    request: Json
    answer: Json


def points() -> Iterator[Point]:
    yield from (listed("HS-WALK", each.name) for each in _questions())
    yield from (listed(rule, f"medley cells {name}") for rule, name in _refused())


def add(cases: Cases) -> None:
    for name, jvm, _, request, answer in _questions():
        cases.add(
            "accessors",
            f"valid/{name}",
            "Drawn records, with bcis in any order and any displacements.",
            "HS-WALK HS-BY-BCI HS-TEXT HS-TYPE-PROFILE HS-METHOD-PROFILE HS-EXECUTION-COUNT",
            format="hotspot-mdo",
            variant=jvm.variant,
            input=request,
            expected=answer,
            points=[listed("HS-WALK", name)],
        )
    for (rule, name), (parent, records) in _refused().items():
        request = {"cells": _words(records, parent.jvm), "layout": parent.jvm.changes}
        cases.damaged(
            cases[f"accessors/valid/{parent.name}"],
            f"invalid/medley-{name.replace(' ', '-')}",
            f"One defect in drawn cells: {name}.",
            rule,
            input=request,
            points=[listed(rule, f"medley cells {name}")],
        )


@cache
def _questions() -> list[_Question]:
    drawn = [_question(f"medley-{each}-{number}", each) for each, number in product(JDKS, range(6))]
    return [*drawn, _spellings(), _unread_slots()]


@cache
def _refused() -> dict[tuple[str, str], tuple[_Question, list[Record]]]:
    found = {}
    for parent in Draw("refused cells").shuffled(_questions()):
        jvm, main = parent.jvm, parent.main
        for tag in (0, 1) if main and jvm.is_wide and jvm.cell == 4 else ():
            half = Cell("header", int.from_bytes(bytes([tag, 0, 0, 0]), jvm.order))
            last = main[-1]._replace(cells=[*main[-1].cells, half])
            found["HS-BOUNDS", f"half a header of tag {tag}"] = parent, [*main[:-1], last]
        for defect in defects(main, jvm, "main area"):
            if defect.rule in ("HS-TAG", "HS-LENGTH", "HS-BOUNDS"):
                found[defect.rule, defect.name] = parent, defect.applied(main)
            elif defect.name in ("tag 8 length is 0", "tag 8 length is 1"):
                found["HS-EMPTY-SWITCH", defect.name] = parent, defect.applied(main)
    return dict(sorted(found.items()))


def _words(records: Sequence[Record], jvm: Jvm) -> list[str]:
    return [hex(cell.value) for cell in storing.cells_of(records, jvm)]


def _question(name: str, variant: str) -> _Question:
    draw = Draw(name)
    jvm = draw.jvm(variant)
    names, store = valid.drawn_names(draw, jvm), storing.Storing(draw, jvm)
    near = draw.shuffled(BCIS)[:6]
    bcis = draw.some_of(near, 8, 4)
    answered = [_record(draw, jvm, bci, names) for bci in draw.choice((bcis, sorted(bcis)))]
    main = [record for record, _ in answered]
    records = _summaries(answered, jvm)
    unread = draw.rarely(
        [], [store.blank("", 0), *main[:1]], [store.blank("", 0), store.blank("", 14)]
    )
    areas = Profiles(draw, jvm).areas(3) | {"records": [], "free_slots": draw.below(2)}
    slots = [each._replace(bci=draw.choice(near)) for each in store.areas(areas)]
    asked, is_mature = draw.some_of(near, 8, 5), draw.rarely(True, False)
    request: Json = {"cells": _words([*main, *unread], jvm), "trap_slots": _words(slots, jvm)}
    request |= {"layout": jvm.changes, "names": names, "bcis": asked, "is_mature": is_mature}
    by_bci = [_by_bci(bci, records, slots, jvm, is_mature) for bci in asked]
    return _Question(name, jvm, main, request, {"records": records, "by_bci": by_bci})


def _spellings() -> _Question:
    draw, names, answered = Draw("spellings"), dict[str, Json](), []
    jvm = draw.jvm("jdk11", type_profile_width=8, method_profile_width=8)

    def row(is_method: bool) -> Json:
        address = hex(8 + 8 * len(names))
        names[address] = json_of(spelling.java_name(draw, is_method))
        return {"address": address, "name": names[address], "count": "1"}

    for bci in range(12):
        keys = Profiles(draw, jvm).record(5, bci, [])
        keys |= {"receivers": [row(False) for _ in range(8)]}
        keys |= {"methods": [row(True) for _ in range(8)]}
        record = storing.Storing(draw, jvm).record("main area", keys)
        answered.append((record, profile_of(keys, jvm.layout, lambda _: 0)))
    main = [record for record, _ in answered]
    request = {"cells": _words(main, jvm), "layout": jvm.changes, "names": names}
    answer = {"records": _summaries(answered, jvm), "by_bci": []}
    return _Question("medley-spellings", jvm, [], request, answer)


def _unread_slots() -> _Question:
    """The first trap slot is bad, but a long tag 9 in the main area answers the only search."""
    jvm = Draw("unread slots").jvm("jdk21")
    masks = [Cell("length", 300), *[Cell("mask", 0)] * 300]
    record = Record("main area", 9, 0, 1, 0, masks)
    profile = UNANSWERED | {"exception_seen": False}
    request = {"cells": _words([record], jvm), "layout": jvm.changes, "bcis": [1]}
    request |= {"trap_slots": _words([Record("trap slots", 14, 0, 1, 0)], jvm)}
    records = _summaries([(record, profile | {"text": "length(300)"})], jvm)
    return _Question(
        "medley-unread-slots", jvm, [], request, {"records": records, "by_bci": [profile]}
    )


def _summaries(answered: list[tuple[Record, Json]], jvm: Jvm) -> list[Json]:
    spans = pairwise(storing.positions_of([record for record, _ in answered], jvm))
    return [
        {"position": start, "tag": record.tag, "bci": record.bci, "size": end - start}
        | {"profile": profile}
        for (record, profile), (start, end) in zip(answered, spans, strict=True)
    ]


def _record(draw: Draw, jvm: Jvm, bci: int, names: Json) -> tuple[Record, Json]:
    """A record and its `profile`."""
    tag = draw.choice((*MAIN_TAGS, 7, 9, 12, 13))
    keys = Profiles(draw, jvm).record(tag, bci, [None]) | {"method": {"address": "0x4"}}
    record = storing.Storing(draw, jvm).record("main area", keys)
    valid.name_pointers([record], jvm, names)
    cells, displacements = [], []
    for cell in record.cells:
        is_free = cell.is_displacement or cell.role in ("slot", "bci", "unused bci")
        cells.append(Cell("any", draw.choice(_ANY)) if is_free else cell)
        if cell.is_displacement:
            displacements.append((cells[-1].value + 2**31) % 2**32 - 2**31)
    if tag in (9, 12):
        cells = [Cell("length", draw.choice((0, 2**32)))]
    if tag in (8, 9, 12):
        more = [Cell("any", each) for each in draw.some_of(_ANY, 1 if tag == 8 else 3)]
        cells = [cells[0]._replace(value=cells[0].value + len(more)), *cells[1:], *more]
    if tag in (10, 11) and draw.one_in(4):
        cells = [*cells[: [cell.role for cell in cells].index("length")], Cell("length", 0)]
    profile = profile_of(keys, jvm.layout, lambda _: displacements.pop(0))
    if tag == 9:
        profile["text"] = f"length({len(cells) - 1})"
    return record._replace(cells=cells), profile


def _by_bci(bci: int, records: list[Json], slots: list[Record], jvm: Jvm, is_mature: bool) -> Json:
    found = next((each for each in records if each["bci"] >= bci), None)
    if found and found["bci"] == bci:
        kept = UNANSWERED.keys() - {"text"} if is_mature else ("null_seen", "exception_seen")
        return UNANSWERED | {key: found["profile"][key] for key in kept}
    answering = (1,) if jvm.variant in ("jdk21", "jdk25") else (1, 9, 13)
    slot = next(s for s in slots if s.tag in (0, 9) or (s.tag in answering and s.bci == bci))
    if slot.tag in answering and slot.bci == bci:
        flags = [flag for bit, flag in enumerate(jvm.flags) if slot.flag_byte >> bit & 1]
        return UNANSWERED | {"exception_seen": "exception_seen" in flags}
    return UNANSWERED | {"exception_seen": False if slot.tag == 0 else None}
