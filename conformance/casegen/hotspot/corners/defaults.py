"""Questions for the accessors that leave out a key on whose default the answer turns."""

from collections.abc import Iterator

from casegen.hotspot.corners.corner import Corner, body_of, jvm_of, marked, object_document, stored
from casegen.hotspot.medleys.storing import cells_of
from casegen.hotspot.model.answers import UNANSWERED
from casegen.hotspot.model.jvms import JDKS, Jvm
from profspec.values.scalars import Json

_OPTIONAL = ("layout", "names", "bcis", "trap_slots", "is_mature")


def corners() -> Iterator[Corner]:
    for variant in JDKS:
        jvm = jvm_of(variant)
        for absent in (*([key] for key in _OPTIONAL), [k for k in _OPTIONAL if k != "bcis"]):
            name = f"{variant}-without-{absent[0] if len(absent) == 1 else 'any-but-bcis'}"
            request, answer = _asked(jvm, absent)
            yield question(name, f"The request lacks: {', '.join(absent)}.", jvm, request, answer)
        request, answer = _asked(jvm, ["trap_slots"])
        request["trap_slots"] = None
        about = "`trap_slots` is null."
        yield question(f"{variant}-null-slots", about, jvm, request, answer)
        yield _one_slot(jvm)
    for variant in ("jdk8", "jdk21"):
        jvm = jvm_of(variant, cell_size=4, byte_order="big")
        about = "The one free slot is a record header of the layout that is given."
        yield question(f"{variant}-32bit-without-slots", about, jvm, *_asked(jvm, ["trap_slots"]))


def question(name: str, about: str, jvm: Jvm, request: Json, answer: Json) -> Corner:
    fields = {"format": "hotspot-mdo", "variant": jvm.variant, "input": request, "expected": answer}
    return Corner("accessors", "HS-BY-BCI", name, about, fields)


def words_of(body: Json, jvm: Jvm) -> list[str]:
    return [hex(cell.value) for cell in cells_of(stored(body, jvm), jvm)]


def summaries_of(body: Json, jvm: Jvm) -> list[Json]:
    keys = "position", "tag", "bci", "size", "profile"
    return [{key: each[key] for key in keys} for each in object_document(body, jvm)["records"]]


def _one_slot(jvm: Jvm) -> Corner:
    threw = "exception_seen" in jvm.flags
    slots = body_of(traps=[marked(5, tag=1, flags=["exception_seen"] * threw)])
    request = {"cells": [], "trap_slots": words_of(slots, jvm), "bcis": [5]}
    answer = {"records": [], "by_bci": [UNANSWERED | {"exception_seen": threw}]}
    about = "The only trap slot is a used one, and not the free one of the default."
    return question(f"{jvm.variant}-one-used-slot", about, jvm, request, answer)


def _asked(jvm: Jvm, absent: list[str]) -> tuple[Json, Json]:
    """A call and a `ret`, whose sizes depend on the whole layout, and a bci that has no record."""
    name = None if "names" in absent else "[J"
    call = marked(0, tag=5, count="1", methods=[])
    call["nonprofiled_count"] = "2" if jvm.layout["nonprofiled_cells"] else None
    call["receivers"] = [{"address": "0x1000", "name": name, "count": "3"}]
    body = body_of(records=[call, marked(4, tag=6, count="5", returns=[])])
    request = {"cells": words_of(body, jvm), "layout": jvm.changes, "names": {"0x1000": "[J"}}
    request |= {"bcis": [0, 4, 5], "trap_slots": words_of(body_of(arg_info=[]), jvm)}
    request["is_mature"] = True
    records = summaries_of(body, jvm)
    by_bci = [record["profile"] | {"text": None} for record in records]
    threw = False if "trap_slots" in absent else None
    by_bci.append(UNANSWERED | {"exception_seen": threw})
    answer = {"records": records, "by_bci": [] if "bcis" in absent else by_bci}
    return {key: value for key, value in request.items() if key not in absent}, answer
