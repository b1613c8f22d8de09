"""JVMCI's answers in the specification's terms, and requests as lines for `Ask.java`."""

import re
from collections.abc import Iterable

from profspec.values.scalars import Json

_TRUTH = {"TRUE": True, "FALSE": False, "UNKNOWN": None}


def record(answer: Json, methods: Iterable[str] = ()) -> Json:
    """`methods` are the names that a method profile's items may stand for."""
    return {
        "position": answer["position"],
        "tag": answer["getTag"],
        "bci": answer["getBCI"],
        "size": answer["getSize"],
        "profile": profile(answer, methods) | {"text": answer["appendTo"]},
    }


def profile(answer: Json, methods: Iterable[str] = ()) -> Json:
    types, called = answer["getTypeProfile"], answer["getMethodProfile"]
    by_spelling = {".".join(each.replace("/", ".").split(" ")[:2]): each for each in methods}
    return {
        "execution_count": _known(answer["getExecutionCount"]),
        "branch_taken_probability": _known(answer["getBranchTakenProbability"]),
        "switch_probabilities": answer["getSwitchProbabilities"],
        "type_profile": types
        and _shares(types, [_internal(item["name"]) for item in types["items"]])
        | {"null_seen": _TRUTH[types["nullSeen"]]},
        "method_profile": called
        and _shares(called, [by_spelling[i["name"].partition("(")[0]] for i in called["items"]]),
        "null_seen": _TRUTH[answer["getNullSeen"]],
        "exception_seen": _TRUTH[answer["getExceptionSeen"]],
    }


def answers(reply: Json, names: dict[str, str]) -> Json:
    """The result of the accessors operation, or None if JVMCI threw."""
    if "error" in reply:
        return None
    methods = [name for name in names.values() if " " in name]
    return {
        "records": [record(each, methods) for each in reply["records"]],
        "by_bci": [profile(each, methods) for each in reply["byBci"]],
    }


def line_for(request: Json) -> str:
    """A request of the accessors operation as `Ask.java` takes it."""
    tokens = {
        int(address, 16): "%" + name.replace(" ", ":") if " " in name else "@" + name
        for address, name in request["names"].items()
    }
    slots = ["0x0"] if request["trap_slots"] is None else request["trap_slots"]
    areas = ([tokens.get(int(cell, 16), cell) for cell in a] for a in (request["cells"], slots))
    words = [*areas, map(str, request["bcis"]), [str(request["is_mature"]).lower()]]
    return "|".join(map(" ".join, words))


def request_for(line: str) -> Json:
    """The other way, with an address made up for each name."""
    cells, slots, bcis, is_mature = line.split("|")
    tokens = dict.fromkeys(word for word in cells.split() if word[0] in "@%")
    addresses = {token: hex(0x7F00_1000_0000 + 0x100 * i) for i, token in enumerate(tokens)}
    return {
        "cells": [addresses.get(word, word) for word in cells.split()],
        "names": {at: token[1:].replace(":", " ") for token, at in addresses.items()},
        "bcis": [int(bci) for bci in bcis.split()],
        "trap_slots": None if slots == "0x0" else slots.split(),
        "is_mature": is_mature == "true",
    }


def _known(number: float) -> float | None:
    return None if number == -1 else number


def _internal(descriptor: str) -> str:
    """The JVM's own name for a class. JVMCI writes the + of a hidden one as a dot."""
    name = descriptor[1:-1] if descriptor.startswith("L") else descriptor
    return re.sub(r"\.(?=0x)", "+", name)


def _shares(answer: Json, names: list[str]) -> Json:
    pairs = zip(names, answer["items"], strict=True)
    return {
        "items": [{"name": name, "probability": item["probability"]} for name, item in pairs],
        "not_recorded_probability": answer["notRecordedProbability"],
    }
