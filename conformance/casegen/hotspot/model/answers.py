"""A record's `profile`, by the page on accessors."""

import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal

from casegen.hotspot.model.names import DESCRIPTOR, TYPE, split_method
from profspec.values.scalars import Json

UNANSWERED: Json = dict.fromkeys(
    [
        "execution_count",
        "branch_taken_probability",
        "switch_probabilities",
        "type_profile",
        "method_profile",
        "null_seen",
        "exception_seen",
        "text",
    ]
)
_PRIMITIVES = {
    "B": "byte", "C": "char", "D": "double", "F": "float", "I": "int", "J": "long", "S": "short",
    "Z": "boolean",
}  # fmt: skip
_Entry = tuple[Json, int]
"""A name and a count."""


def profile_of(record: Json, layout: Json, displacement: Callable[[int | None], int]) -> Json:
    """`displacement` gives the distance from this record to a target."""
    tag, flags = record["tag"], record["flags"]
    threw, saw_null = "exception_seen" in flags, "null_seen" in flags
    seen = f"exception_seen({str(threw).upper()})"
    count = _sat(_low(record.get("count")))
    counted = f"count({count}) null_seen({str(saw_null).upper()}) {seen}"
    answers: Json
    match tag:
        case 1:
            answers = {"text": seen}
        case 2 | 6:
            answers = {"execution_count": count, "text": counted}
        case 3:
            taken = _sat(_low(record["taken"]))
            answers = {"execution_count": taken, "branch_taken_probability": float(taken > 0)}
            answers["text"] = f"taken({taken}) displacement({displacement(record['target'])})"
        case 4:
            answers = _receivers(record, layout, counted)
        case 5 | 11:
            answers = _call(record, layout, f"{seen} {counted}")
        case 7:
            answers = _branch(record, displacement(record["target"]))
        case 8:
            answers = _switch([record["default"], *record["cases"]], displacement)
        case _:
            answers = {"text": f"unknown profile data with tag: {tag}"}
    null_seen = saw_null if tag in (1, 2, 4, 5, 6, 11) else None
    return UNANSWERED | answers | {"null_seen": null_seen, "exception_seen": threw}


def _low(cell: str | int | None) -> int:
    return int(cell or 0) % 2**32


def _sat(number: int) -> int:
    return min(number, 2**31 - 1)


def _rounded(probability: float) -> str:
    return str(Decimal(repr(probability)).quantize(Decimal("0.01"), ROUND_HALF_UP))


def _branch(record: Json, displacement: int) -> Json:
    taken, not_taken = _low(record["taken"]), _low(record["not_taken"])
    share = taken / (taken + not_taken) if taken + not_taken else None
    shown = -1.0 if share is None else share
    return {
        "execution_count": _sat(taken + not_taken),
        "branch_taken_probability": share,
        "text": f"taken({taken}, {_rounded(shown)}) not_taken({not_taken}, {_rounded(1 - shown)}) "
        f"displacement({displacement})",
    }


def _switch(arms: list[Json], displacement: Callable[[int | None], int]) -> Json:
    counts = [_low(arm["count"]) for arm in arms]
    total = sum(counts)
    lines = (
        f"\n  {index}: count({counts[index]}) displacement({_low(displacement(arm['target']))})"
        for index, arm in enumerate(arms)
    )
    return {
        "execution_count": _sat(total),
        "switch_probabilities": [n / total for n in counts[1:] + counts[:1]] if total else None,
        "text": f"entries({len(arms)}){''.join(lines)}",
    }


def _receivers(record: Json, layout: Json, text: str) -> Json:
    by_address: dict[str, _Entry] = {}
    for row in _used(record["receivers"]):
        name, count = by_address.get(row["address"], (row["name"] or row["address"], 0))
        by_address[row["address"]] = name, count + _low(row["count"])
    entries, missed = list(by_address.values()), _sat(_low(record["count"]))
    if layout["nonprofiled_cells"]:
        nonprofiled = _sat(_low(record["nonprofiled_count"]))
        text += f" nonprofiled_count({nonprofiled})"
        missed = nonprofiled if record["tag"] == 4 else missed
    total = missed + sum(count for _, count in entries)
    shares = _shares(entries, total, layout["type_profile_width"])
    return {
        "type_profile": shares and shares | {"null_seen": "null_seen" in record["flags"]},
        "text": f"{text} entries{_listed(entries, total, _java_class)}",
    }


def _call(record: Json, layout: Json, text: str) -> Json:
    answers = _receivers(record, layout, text)
    rows = _used(record["methods"])
    entries = [(row["name"] or row["address"], _low(row["count"])) for row in rows]
    total = _sat(_low(record["nonprofiled_count"])) + sum(count for _, count in entries)
    if len(entries) == 1:
        entries = [(entries[0][0], total)]
    in_rows = sum(_low(row["count"]) for row in record["receivers"])
    return answers | {
        "execution_count": _sat(_low(record["count"]) + in_rows),
        "method_profile": _shares(entries, total, layout["method_profile_width"]),
        "text": f"{answers['text']}\nmethod_entries{_listed(entries, total, _java_method)}",
    }


def _used(rows: list[Json]) -> list[Json]:
    return [row for row in rows if row["address"] != "0x0"]


def _shares(entries: list[_Entry], total: int, width: int) -> Json:
    if not (entries and total):
        return None
    items = [{"name": name, "probability": count / total} for name, count in entries]
    recorded = 0.0
    # From Python 3.12, `sum` corrects its rounding errors. Java's does not.
    for item in items:
        recorded += item["probability"]
    return {
        "items": sorted(items, key=lambda item: -item["probability"]),
        "not_recorded_probability": max(1 - recorded, 0.0) if len(entries) == width else 0.0,
    }


def _listed(entries: list[_Entry], total: int, spelt: Callable[[str], str]) -> str:
    lines = [f"({len(entries)})"]
    for name, count in entries:
        if isinstance(name, dict):
            name = bytes.fromhex(name["hex"]).decode(errors="backslashreplace")
        share = _rounded(count / total) if total else " NaN"
        lines.append(f"{name if name[0] == '@' else spelt(name)} ({count}, {share})")
    return "\n  ".join(lines)


def _java_class(name: str) -> str:
    if name[0] == "[":
        return _java_type(name)
    return re.sub(r"\+(?=0x[0-9a-f]+\Z)", "/", name.replace("/", "."))


def _java_type(descriptor: str) -> str:
    element = descriptor.lstrip("[")
    spelt = _PRIMITIVES.get(element) or _java_class(element[1:-1])
    return spelt + "[]" * (len(descriptor) - len(element))


def _java_method(name: str) -> str:
    parts = split_method(name)
    if not (parts and (descriptor := DESCRIPTOR.fullmatch(parts[2]))):
        return name
    types = map(_java_type, re.findall(TYPE, descriptor[1]))
    simple = ", ".join(each.rpartition(".")[2] for each in types)
    return f"{_java_class(parts[0])}.{parts[1]}({simple})"
