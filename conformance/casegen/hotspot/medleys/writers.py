"""The drawn documents again, for writers alone: spelt another way, or with one value too many."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot.medleys import valid
from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.model.headers import Places, in_object, in_orig
from casegen.hotspot.model.jvms import Jvm
from casegen.hotspot.model.whole import bodies_of
from casegen.hotspot.points.listed import listed
from profspec.values.scalars import Json

_EMPTY_ROW = {"address": "0x0", "name": None, "count": "0"}
_ROWS = {
    "receivers": ("type_profile_width", _EMPTY_ROW),
    "methods": ("method_profile_width", _EMPTY_ROW),
    "returns": ("bci_profile_width", {"bci": None, "count": "0"}),
}
_COUNTS = ("count", "nonprofiled_count", "taken", "not_taken")
_NO_COUNTS = dict.fromkeys(("decompiles", "overflow_recompiles", "overflow_traps"), 0)
_Path = tuple[str | int, ...]
_Change = tuple[str, str, _Path, Json]
"""A rule, a name, a place in a profile and its new value."""


class _Parent(NamedTuple):
    name: str
    jvm: Jvm
    document: Json
    places: list[Places]
    """For each of its profiles."""
    options: Json

    @property
    def is_line(self) -> bool:
        return "methods" in self.document


def points() -> Iterator[Point]:
    yield from (listed("HS-WRITE", f"respelt {parent.name}") for parent in _parents())
    yield from (listed(rule, f"medley writer {name}") for rule, name, _, _ in _refused())


def add(cases: Cases) -> None:
    for parent in _parents():
        cases.like(
            cases[f"decode/valid/{parent.name}"],
            op="encode",
            name=f"valid/respelt-{parent.name}",
            about="A drawn document in second spellings, with stale values where they are ignored.",
            rules="HS-WRITE HS-WRITE-DISPLACEMENT",
            data=None,
            input={"document": _respelt(parent), "options": parent.options},
            points=[listed("HS-WRITE", f"respelt {parent.name}")],
        )
    for rule, name, parent, document in _refused():
        cases.damaged(
            cases[f"encode/valid/respelt-{parent.name}"],
            f"invalid/medley-{name.replace(' ', '-')}",
            f"A writer is given a drawn document with: {name}.",
            rule,
            input={"document": document},
            points=[listed(rule, f"medley writer {name}")],
        )


@cache
def _parents() -> list[_Parent]:
    parents = []
    for name, jvm, _, _, names, document in valid.objects():
        parents.append(
            _Parent(name, jvm, document, [in_object(jvm)], jvm.changes | {"names": names})
        )
    for each in valid.lines():
        if each.rule == "HS-LAYOUT":
            places = [in_orig(each.jvm, profile.line) for profile in each.profiles]
            parents.append(
                _Parent(each.name, each.jvm, each.document(), places, each.jvm.replay_options)
            )
    # Each variant has four hosts. Two are kept, of different cell sizes, in turn.
    return [each for at, each in enumerate(parents) if at % 8 in (0, 3, 5, 6)]


def _copy(value: Json) -> Json:
    return json.loads(json.dumps(value))


def _objects_in(value: Json, path: _Path = ()) -> Iterator[tuple[_Path, Json]]:
    """Each record, row, arm, type entry and pointer of a profile."""
    if isinstance(value, dict) and path:
        yield path, value
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list) and key not in ("profile", "counters", "trap_history"):
            yield from _objects_in(item, (*path, key))


def _respelt(parent: _Parent) -> Json:
    draw, jvm, document = Draw(f"respelt {parent.name}"), parent.jvm, _copy(parent.document)
    for body, places in zip(bodies_of(document), parent.places, strict=True):
        bcis = [record["bci"] for record in body["records"]]
        for _, item in list(_objects_in(body)):
            _respell(item, draw, jvm, bcis)
        indices = {key: str(index) for index, key in enumerate(places.history.values())}
        history = {key: 0 for key in indices if draw.one_in(8)} | body["trap_history"]
        body["trap_history"] = {
            draw.rarely(k, indices[k]): history[k] for k in draw.shuffled(history)
        }
        opaque = bytearray.fromhex(body["opaque"])
        counters = () if places.counters is None else range(places.counters, places.counters + 12)
        sizes = (at + byte for at in places.sizes.values() for byte in range(4))
        for at in (*places.history, *counters, *sizes):
            opaque[at] = 0xEE
        body["opaque"] = opaque.hex()
        if parent.is_line and jvm.jdk == 8:
            body |= {"free_slots": draw.below(3), "arg_info": draw.some_of(["0"], 2)}
    return document


def _respell(item: Json, draw: Draw, jvm: Jvm, bcis: list[int]) -> None:
    if "flags" in item:
        flags = [draw.choice((flag, jvm.flags.index(flag))) for flag in item["flags"]]
        item["flags"] = draw.shuffled(flags + item["flags"][: draw.below(2)])
        item["trap"] = item["trap"] or draw.rarely(None, {"reason": "none", "recompiled": False})
    if item.get("reason") in jvm.reasons and draw.one_in(2):
        item["reason"] = jvm.reasons.index(item["reason"])
    if "position" in item:
        item |= {"position": draw.choice((0, 8, 4096)), "size": 8, "profile": None}
    if "target" in item:
        after = max(
            (bci for bci in bcis if item["target"] is None or bci < item["target"]), default=-1
        )
        item["target"] = draw.choice((item["target"], after + 1)) if after < 65535 else None
    if "nonprofiled_count" in item and item["nonprofiled_count"] is None:
        item["nonprofiled_count"] = draw.choice((None, "0"))
    for key, (width, empty) in _ROWS.items():
        if key in item:
            item[key] += draw.some_of([empty], jvm.layout[width] - len(item[key]))


@cache
def _refused() -> list[tuple[str, str, _Parent, Json]]:
    places = defaultdict(list)
    for parent in _parents():
        for at, body in enumerate(bodies_of(parent.document)):
            start: _Path = ("methods", at) if parent.is_line else ()
            for rule, name, path, value in _changes(body, parent, parent.places[at]):
                places[rule, name].append((parent, (*start, *path), value))
        for version in (3, 258) if parent.is_line else ():
            places["HS-REPLAY-VERSION", f"version {version}"].append(
                (parent, ("version",), version)
            )
    refused = []
    for (rule, name), found in sorted(places.items()):
        # The smallest of a few, since each is stored whole.
        some = Draw(name).some_of(found, 5, 5)
        parent, (*steps, key), value = min(some, key=lambda each: len(str(each[0].document)))
        document = place = _copy(parent.document)
        for step in steps:
            place = place[step]
        place[key] = value
        for body in bodies_of(document):
            for record in body["records"]:
                record["profile"] = None
        refused.append((rule, name, parent, document))
    return refused


def _changes(body: Json, parent: _Parent, places: Places) -> Iterator[_Change]:
    jvm, rule = parent.jvm, "HS-WRITE-RANGE"
    kind = "line" if parent.is_line else "object"
    for path, item in _objects_in(body):
        where = next(step for step in reversed(path) if isinstance(step, str))
        for name, key, value in _unheld(item, jvm):
            yield rule, f"{name} in {where}", (*path, key), value
        if parent.is_line and "address" in item:
            name = "a/B f ()V" if "method" in where else "a/X"
            if item["address"] == "0x0":
                yield rule, f"name for 0 in {where}", (*path, "name"), name
            elif "method" not in where:
                yield "HS-WRITE-NAMES", f"empty name in {where}", (*path, "name"), ""
    past = "0" if not places.history else str(len(places.history))
    name = f"history index past that of {kind} {jvm.variant}"
    yield rule, name, ("trap_history", past), 1
    for key in (
        "256",
        "65537",
        "4294967297",
        "-1",
        "many",
        "osr:",
        "osr:1",
        "NULL_CHECK",
        "toString",
    ):
        yield rule, f"history key {key.replace(':', '-').lower()}", ("trap_history", key), 1
    if parent.is_line:
        name, longer = f"longer opaque in line {jvm.variant}", body["opaque"] + "00"
        yield "HS-REPLAY-ONE-JVM", name, ("opaque",), longer
        for at, descriptor in enumerate(("", "()V\n", " ()V", "()V ", "(La;b;)V", r"(\u0049)V")):
            yield "HS-WRITE-NAMES", f"bad descriptor {at}", ("descriptor",), descriptor
        for key in _NO_COUNTS if places.counters is None else ():
            yield rule, f"{key} without a place", ("counters",), _NO_COUNTS | {key: 2**16}
    else:
        for name, opaque in (("empty", ""), ("longer", body["opaque"] + "00" * jvm.cell)):
            yield rule, f"{name} opaque", ("opaque",), opaque
    yield from _disorders(body, kind)
    if jvm.jdk < 22:
        handler = {"bci": 0, "flags": [], "trap": None}
        yield rule, f"handler in {kind} {jvm.variant}", ("handlers",), [handler]


def _disorders(body: Json, kind: str) -> Iterator[_Change]:
    for at, (before, record) in enumerate(pairwise(body["records"]), 1):
        for how, path, bci in (
            ("repeated", ("records", at, "bci"), before["bci"]),
            ("one too high", ("records", at - 1, "bci"), record["bci"] + 1),
            ("the greatest", ("records", at - 1, "bci"), 65535),
        ):
            yield "HS-BCI-ORDER", f"bci that is {how} in {kind}", path, min(bci, 65535)


def _unheld(item: Json, jvm: Jvm) -> Iterator[tuple[str, str, Json]]:
    """Values that the layout cannot hold, each with a name and its key."""
    for key in (*_COUNTS, "address"):
        if jvm.cell == 4 and item.get(key) is not None and item.get("tag") != 4:
            spelt = hex if key == "address" else str
            for bit in (32, 63):
                yield f"bit {bit} of {key}", key, spelt(int(item[key], 0) + 2**bit)
    if "nonprofiled_count" in item and item["nonprofiled_count"] is None:
        yield f"nonprofiled count of tag {item['tag']}", "nonprofiled_count", "1"
    for key, (width, empty) in _ROWS.items():
        if key in item:
            rows = (item[key] + [empty] * 9)[: jvm.layout[width] + 1]
            yield f"empty row past {'some' if rows[1:] else 'no'} {key}", key, rows
    if "unknown" in item:
        for low in (1, 2):
            yield f"address plus {low}", "address", hex(int(item["address"], 16) + low)
    yield from _unheld_marks(item, jvm)


def _unheld_marks(item: Json, jvm: Jvm) -> Iterator[tuple[str, str, Json]]:
    if "flags" in item:
        for flag in ("exception_seen", "exception_handler_entered", 7):
            if flag not in jvm.flags and not (flag == 7 and jvm.is_wide):
                yield f"flag {flag}", "flags", [flag, *item["flags"]]
    if "reason" in item:
        header = "wide" if jvm.is_wide else "narrow"
        numbers = (2**31 - 1, 2**31, 2**32 - 1) if jvm.is_wide else (7, 8, 16, 257, "unloaded")
        for reason in (*numbers, "aliasing", "osr:none", "constructor"):
            yield f"{header} reason {str(reason).replace(':', '-')}", "reason", reason
