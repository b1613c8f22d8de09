"""Looking up names that are nearly alike, in each variant."""

import base64
from itertools import product

from casegen.builder import Cases
from casegen.open64.documents import document
from casegen.open64.files import relaid
from casegen.open64.sweeps.claims import answered
from casegen.open64.sweeps.edge_values import NAMES
from casegen.open64.sweeps.places import FAMILIES, VARIANTS
from profspec.values.scalars import Json

_HELD: list[Json] = ["a.c/fn", "a.c/f", *NAMES, "a.c/f", "\u00e9", "1", "d/" * 200 + "f", "a.c/f"]
_LACKED: list[Json] = [
    *("a.c/", "a.c/fn2", "fn", "A.C/F", " f", "\ufefff", "./a.c/f", "a.c\\f", "a.c/*", "01"),
    *("e\u0301", "f\0", "\0", "f\u00ff", "66ff", "constructor", "unused", "d/" * 200 + "g"),
    *({"hex": "66fd"}, {"hex": "e9"}),
]


def add(cases: Cases) -> None:
    def ask(words: str, about: str, meaning: Json, names: list[Json]) -> None:
        held = [unit["name"] for unit in meaning["units"]]
        data = relaid(meaning, ofs_profile=0, base=0, gap=b"", end=b"", name_gap=b"unused\0")
        fields: Json = {
            "variant": meaning["variant"],
            "input": {"data": base64.b64encode(data).decode(), "names": names},
            "expected": {"indices": [held.index(name) if name in held else None for name in names]},
        }
        answered(cases, "lookup", "O64-LOOKUP", words, about, **fields)

    for turn, (variant, family) in enumerate(product(VARIANTS, FAMILIES)):
        units: Json = [{"name": name} for name in _HELD[turn:] + _HELD[:turn]]
        for at, unit in enumerate(units if family == "whirl" else ()):
            unit["address"] = hex(99 - at)
        about = "Names that are nearly alike, and one that three PUs have."
        ask(f"{variant} {family}", about, document(variant, family, units), [*_LACKED, *_HELD])
    ask("no-names", "No name is asked for.", document("key", "whirl", [{}]), [])
    ask("no-units", "The file has no PU.", document("key", "whirl", []), ["", "unused"])
    ask("empty-name", "No PU has the empty name.", document("key", "whirl", [{}]), ["", "a.c/f"])
    many = document("nokey", "cg", [{"name": str(-at)} for at in range(258)])
    ask("many", "Indices that need more than a byte.", many, ["-257", "0", "-128"])
    tied = document("nokey", "cg", [{"name": name} for name in "gfhef" * 10])
    ask("long-ties", "An unstable sort would put a later namesake first.", tied, [*"efgh"])
