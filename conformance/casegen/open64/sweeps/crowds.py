"""Runs whose PUs compete for a few names and addresses, so that a merger has to sort them out."""

from collections.abc import Iterator
from itertools import count
from random import Random

from casegen.open64.documents import document, top_record
from casegen.open64.sweeps.edge_values import NAMES
from profspec.values.scalars import Json

_EXTENDED = 0xFFFF_FFFF_0000_0000
ADDRESSES = {
    "spare": [0, 0, 1, 2, 3, 5],
    "sign-extended": [2**31, _EXTENDED + 2**31, 2**31 + 1, 2**32 - 1, 2**64 - 1, 2**32],
    "not-extended": [2**31 - 1, _EXTENDED + 2**31 - 1, 2**31, _EXTENDED + 2**31, 2**32 + 2**31],
    "high-bits": [1, 2**32 + 1, 2**32, 2**63, 2**63 + 1, _EXTENDED + 1],
    "doubles": [0, 2**53, 2**53 + 1, 2**63 - 1, 2**63 - 2],
    "sl": [0, 1, 2, 2**31, 2**32 - 1],
}
"""For each way to get addresses wrong, a few that would then be confused or put out of order."""
ROUNDS = 10


def crowds() -> Iterator[tuple[str, str, str, list[Json]]]:
    """Each with its rules, the words of its point, a description and the runs."""
    for kind, addresses in ADDRESSES.items():
        for turn in range(ROUNDS):
            random, numbers = Random(f"{kind} {turn}"), count(1)
            variant = "sl" if kind == "sl" else ("key", "nokey-be")[turn % 2]
            runs = [
                document(variant, "whirl", _units(random, numbers, addresses))
                for _ in range(turn % 4 + 1)
            ]
            about = f"PUs and call targets are drawn from {', '.join(map(hex, addresses))}."
            yield "O64-MERGE-ADDRESS O64-MERGE-UNITS", f"{kind} {turn}", about, runs
    for family in ("whirl", "cg"):
        random, numbers = Random(family), count(1)
        runs = [document("key", family, _namesakes(random, numbers, family)) for _ in range(4)]
        about = "Names that are nearly alike, and namesakes that differ in checksum and in sites."
        yield "O64-MERGE-UNITS", f"{family} namesakes", about, runs


def _units(random: Random, numbers: Iterator[int], addresses: list[int]) -> list[Json]:
    """Only the PUs named `f` make calls."""
    units = []
    for name in random.choices("ffgghij", k=random.randint(3, 6)):
        slots = [(random.choice(addresses), next(numbers) * (random.random() < 0.7)) for _ in "abc"]
        tables = {"invoke": [{"invoke": next(numbers)}]}
        tables["icall"] = [top_record("icall", slots)] * (name == "f")
        address = hex(random.choice(addresses))
        units.append({"name": name, "size": next(numbers), "address": address, "tables": tables})
    return units


def _namesakes(random: Random, numbers: Iterator[int], family: str) -> list[Json]:
    """All addresses are equal, so the order of the headers numbers the PUs of a name."""
    names = random.choices(NAMES, k=14) + ["f"] * random.randint(0, 12)
    random.shuffle(names)
    table, units = "invoke" if family == "whirl" else "edge", []
    for at, name in enumerate(names):
        number = names[:at].count(name)
        records = [{table: next(numbers)} for _ in range(number % 2 + 1)]
        units.append({"name": name, "checksum": number, "tables": {table: records}})
    return units
