"""Runs whose PUs compete for a few names and addresses, so that a merger has to sort them out."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from casegen.open64.documents import document, top_record
from casegen.open64.sweeps.edge_values import NAMES
from casegen.open64.sweeps.places import OTHER_VARIANTS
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
    for variant in OTHER_VARIANTS:
        target = 2**31 if variant == "sl-be" else _EXTENDED + 2**31
        runs = [_run("f", [5], [5], variant), _run("fg", [2**31, 5], [target, 5, 1], variant)]
        about = "One target follows its PU, one gets a spare address, and one is foreign."
        yield "O64-MERGE-ADDRESS O64-MERGE-UNITS", f"{variant} targets", about, runs
    for clause, about, runs in _near_misses():
        yield "O64-MERGE-ADDRESS O64-MERGE-UNITS", clause, about, runs
    for family in ("whirl", "cg"):
        random, numbers = Random(family), count(1)
        runs = [document("key", family, _namesakes(random, numbers, family)) for _ in range(4)]
        about = "Names that are nearly alike, and namesakes that differ in checksum and in sites."
        yield "O64-MERGE-UNITS", f"{family} namesakes", about, runs
        runs = [document("nokey", family, _throng(random, numbers, family)) for _ in range(2)]
        about = "So many PUs tie in name and address that an unstable sort exchanges some."
        yield "O64-MERGE-UNITS O64-MERGE-ADDRESS", f"{family} long-ties", about, runs
    about = "So many namesakes share an address that their numbers, and the spares, pass a byte."
    runs = [_run("f" * 258, [7] * 258, [7], "nokey"), _run("f", [7], [7], "nokey")]
    yield "O64-MERGE-UNITS O64-MERGE-ADDRESS", "many-namesakes", about, runs
    about = "66 files, each with values of its own. Those of the last files are the commonest."
    runs = [_own_values(at) for at in range(66)]
    yield "O64-MERGE-UNITS O64-MERGE-VALUE O64-MERGE-TOP", "many-files", about, runs


def _own_values(run: int) -> Json:
    pairs = [(4 * run + at, run + 1) for at in range(4)]
    values = [{"value": str(value), "freq": times} for value, times in pairs]
    tables = {
        "value": [{"exe_counter": 1, "values": values}],
        "icall": [top_record("icall", pairs)],
    }
    return document("sl", "whirl", [{"tables": tables}])


def _run(
    names: str, addresses: list[int], targets: Sequence[int] = (), variant: str = "key"
) -> Json:
    """Each letter names a PU. The last PU, `main`, calls the targets from its second site."""
    units: Json = [
        {"name": name, "address": hex(address), "tables": {"invoke": [{"invoke": 2 ** (at % 24)}]}}
        for at, (name, address) in enumerate(zip(names, addresses, strict=True))
    ]
    slots = [(target, 10 - at) for at, target in enumerate(targets)]
    sites = [top_record("icall", []), top_record("icall", slots)]
    return document(variant, "whirl", [*units, {"name": "main", "tables": {"icall": sites}}])


def _near_misses() -> Iterator[tuple[str, str, list[Json]]]:
    """What chance seldom brings about."""
    low, high, ten = 2**31, _EXTENDED + 2**31, range(101, 111)
    about = "A foreign target equals a PU's address, but for the sign's extension."
    yield "foreign-extended", about, [_run("", [], [high]), _run("f", [low], [low])]
    yield "foreign-not-extended", about, [_run("", [], [low]), _run("f", [high], [low])]
    about = "Only the last file has the foreign target that takes a PU's address."
    yield "foreign-later", about, [_run("f", [9], [9]), _run("", []), _run("", [], [9])]
    about = "A foreign target keeps its address from a PU, although it loses its slot."
    yield "foreign-dropped", about, [_run("", [], ten), _run("f", [110], [7, 8])]
    about = "Two groups want one address, but for the sign's extension."
    yield "wanted-extended", about, [_run("fg", [high, 5]), _run("h", [low], [low])]
    about = "A sign-extended target names a PU whose address is not."
    yield "callee-extended", about, [_run("f", [low], [high, low])]
    about = "The second file has two namesakes in the other order."
    for clause, first in {"doubles": 2**53, "signed": 2**63 - 1}.items():
        runs = [_run("ff", [1, 2]), _run("ff", [first + 1, first], [first + 1])]
        yield f"namesakes-{clause}", about, runs
    about = "A spare address is one that a later PU of another group had."
    yield "spare-given-up", about, [_run("f", [5]), _run("fg", [1, 5], [1, 5])]
    about = "A value site's values are no call targets, so they neither move nor take an address."
    runs = [_run("f", [5]), _run("f", [6], [6])]
    for run in runs:
        values = [{"value": "5", "freq": 2}, {"value": "6", "freq": 1}]
        run["units"][-1]["tables"]["value"] = [{"exe_counter": 3, "values": values}]
    yield "values-stay", about, runs
    about = "A target in each of the ten slots follows its PU."
    yield "last-slot", about, [_run("abcdefghij", [*range(1, 11)]), _run("abcdefghij", [*ten], ten)]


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


def _throng(random: Random, numbers: Iterator[int], family: str) -> list[Json]:
    """Libraries sort up to about 32 items by insertion, which is stable. So `f` has more PUs."""
    names, addresses = [*"f" * 40, *"eg" * 5], range(16, 96, 16)
    random.shuffle(names)
    if family == "cg":
        return [{"name": name, "tables": {"edge": [{"edge": next(numbers)}]}} for name in names]
    callees = [hex(random.choice(addresses)) for _ in names]
    units: list[Json] = [
        {"name": name, "address": address, "tables": {"invoke": [{"invoke": next(numbers)}]}}
        for name, address in zip(names, callees, strict=True)
    ]
    calls = top_record("icall", [(address, next(numbers)) for address in addresses])
    return [*units, {"name": "main", "tables": {"icall": [calls]}}]
