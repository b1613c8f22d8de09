"""Upstream's answers, turned into documents without the reference's help."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from casegen.store import CASES
from profspec.files import read_input

Json = Any
ANSWERS = Path(__file__).with_name("upstream")
FILES = CASES / "open64" / "captured"
_TYPES = {0: "guess", -1: "unknown", -2: "uninit", -3: "error"}


@dataclass(frozen=True)
class Capture:
    name: str
    answer: Json
    """What upstream's reader returned."""
    fed: Json
    """What the driver fed the runtime, or None for a compiled program."""

    @property
    def data(self) -> bytes:
        return (FILES / f"{self.name}.fb").read_bytes()

    @property
    def variant(self) -> str:
        branch, machine = self.answer["variant"].split("-")
        return f"{branch}-be" if machine.endswith("be") else str(branch)

    def fed_unit(self, pu: Json) -> Json:
        """The driver's record of one of the answer's PUs. Names alone can repeat."""
        address = pu["header"]["runtime_fun_address"] % 2**32
        (found,) = (
            fed
            for fed in self.fed["pus"]
            if fed.get("name") == pu["name"]
            or ("file" in fed and fed["address"] % 2**32 == address)
        )
        return found

    def upstream_document(self) -> Json:
        return {
            "format": "open64",
            "variant": self.variant,
            "family": self.answer["family"],
            "phase": self.answer["header"]["phase_num"],
            "units": [_unit(pu, self.answer["family"] == "whirl") for pu in self.answer["pus"]],
        }

    def document(self) -> Json:
        """Upstream's, but with the counts that were fed in where its SL reader rounds them."""
        document = self.upstream_document()
        if self.variant.startswith("sl"):
            for unit, pu in zip(document["units"], self.answer["pus"], strict=True):
                _restore_counts(unit["tables"], self.fed_unit(pu)["events"])
        return document


@cache
def captures() -> dict[str, Capture]:
    def load(name: str) -> Json:
        return next((json.loads(read_input(path)) for path in ANSWERS.glob(f"{name}.json*")), None)

    names = sorted(path.stem for path in FILES.glob("*.fb"))
    return {name: Capture(name, load(f"{name}.expected"), load(f"{name}.fed")) for name in names}


def record(table: str, fields: Json) -> Json:
    """One of upstream's records as a document has it."""
    if table == "value":
        pairs = zip(fields["value"], fields["freq"], strict=True)
        values = [{"value": str(value), "freq": _frequency(freq)} for value, freq in pairs]
        return {"exe_counter": _frequency(fields["exe_counter"]), "values": values}
    return {
        key.removeprefix("freq_").removeprefix("_"): _field(table, key, value)
        for key, value in fields.items()
    }


def _unit(pu: Json, is_whirl: bool) -> Json:
    header = pu["header"]
    return {
        "name": pu["name"],
        "checksum": header["pu_checksum"],
        "size": header["pu_size"] if is_whirl else None,
        "address": hex(header["runtime_fun_address"]) if is_whirl else None,
        "instr_exec_count": None if is_whirl else header["pu_instr_exec_count"],
        "tables": {
            table: [record(table, fields) for fields in records]
            for table, records in pu.items()
            if table not in ("name", "header")
        },
    }


def _field(table: str, key: str, value: Json) -> Json:
    match key:
        case "freq_targets":
            return [_frequency(target) for target in value]
        case "in_out_same":
            return bool(value)
        case "_id" | "_flag":
            return value
        case "_address":
            return hex(value)
        case "_values" | "_counters":
            is_address = (table, key) == ("icall", "_values")
            return [hex(item) if is_address else str(item) for item in value]
    return str(value) if key.startswith("_") else _frequency(value)


def _frequency(pair: Json) -> Json:
    kind, value = pair
    if kind == 1:
        return int(value) if value.is_integer() else value
    return {"type": _TYPES[kind]} | ({} if value == kind < 0 else {"value": value})


def _restore_counts(tables: Json, events: list[Json]) -> None:
    """Count again the kinds of event that the captures push past 2^24."""
    counts: Counter[tuple[str, int, str | int]] = Counter()
    for event in events:
        match event:
            case ["invoke", site, times]:
                counts["invoke", site, "invoke"] += times
            case ["call_entry" | "call_exit" as kind, site, times]:
                counts["call", site, kind.removeprefix("call_")] += times
            case ["branch", site, taken, times]:
                counts["branch", site, "taken" if taken else "not_taken"] += times
            case ["loop", site, trips, times]:
                counts["loop", site, "positive" if trips else "zero"] += times
                counts["loop", site, "back"] += max(trips - 1, 0) * times
                counts["loop", site, "iterate"] += trips * times
            case ["value", site, value, times]:
                counts["value", site, "exe_counter"] += times
                counts["value", site, value] += times
    for (table, site, key), count in counts.items():
        if count <= 2**24:
            continue
        found = tables[table][site]
        if isinstance(key, int):
            found, key = next(p for p in found["values"] if p["value"] == str(key)), "freq"
        found[key] = count
