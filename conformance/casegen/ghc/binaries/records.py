"""Finding an object's records: names by the hundred, choices in every order, and long lists."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product

from casegen.ghc.packers.elf_files import ALLOC, EXEC, NOBITS
from casegen.ghc.packers.linkable import DATA, TEXT, Headers, Link, Place
from casegen.ghc.sweeps.objects import Small
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.symbols import FUNCTION, GLOBAL, LOCAL, OBJECT, Listing
from profspec.rules import RuleId

_CENTRE_NAME = re.compile("([A-Za-z0-9]+_)?([A-Z]|z[0-9a-f]+U)[A-Za-z0-9]*_([A-Za-z0-9_]*_)?cc")
"""The specification's N."""
_EDGES = "/09:@AFZ[_`afgz{"
"""The first and last of each range of characters, and their neighbours."""
_DONT_CARE = Link("CCS_DONT_CARE")
_UNFOLLOWED = Link("other", type=99)


def names(variant: str) -> Iterator[Probe]:
    file = Listing(variant)
    shapes = [
        "{}_M_cc",
        "p{}_M_cc",
        "{}_cc",
        "{}1U_cc",
        "z{}U_cc",
        "z1{}_cc",
        "M{}x_cc",
        "M_{}x_cc",
    ]
    spelt = [shape.format(x) for shape, x in product(shapes, _EDGES)]
    spelt += ["".join(x) + "cc" for n in range(5) for x in product(["p", "M", "_"], repeat=n)]
    spelt += ["p_p_p_M_cc", "z1Uz1U_cc", "z10ffffU_cc", "pp_MM_ff_gg_cc", "CCS_MAIN_cc", "M_ccc"]
    spelt += ["CC_", "CC_GCGC", "CC_DONT", "CC_DONTCARE", "CC_GC\n", "cc_GC", "CCGC", "M_cc@@V1"]
    for index, name in enumerate(dict.fromkeys(spelt)):
        is_found = bool(_CENTRE_NAME.fullmatch(name))
        file.add_centre(name, is_found)
        if index % 5 == 0:
            file.add_stack(f"{name}_ccs", is_found)
    for name in ("CCS_", "CCS_GCGC", "CCS_DONT", "CCS_GC\n", "CCS_GC_ccs", "CCSS_GC", "M_cccs"):
        file.add_stack(name, is_found=False)
    file.add_centre("M_cc", is_found=True)
    yield file.probe("GHC-OBJECT-FIND", "each edge of each class of characters")


def choices(variant: str) -> Iterator[Probe]:
    """A closure's `info` shows the symbol at a place."""

    def add(symbols: list[tuple[str, int]], info: str | None) -> None:
        place = file.put(b"x", TEXT)
        for name, binding in symbols:
            file.name(name, place, 0, binding | OBJECT)
        links, found = (Link(place), _DONT_CARE), (info, "CCS_DONT_CARE")
        file.add_closure(f"M_{place.offset}_closure", links, found)

    file = Listing(variant)
    for name in (x for edge in _EDGES for x in (edge, f"a{edge}", f"a{edge}a")):
        add([(name, GLOBAL)], name if name.isidentifier() else None)
    for order in permutations([("a", LOCAL), ("b", LOCAL), ("c", GLOBAL), ("d", GLOBAL)]):
        add(list(order), "c")
    for binding, order3 in product((LOCAL, GLOBAL), permutations(["aa", "aa0", "b"])):
        add([(name, binding) for name in order3], "aa")
    yield file.probe("GHC-STATIC-CLOSURE", "each edge of an identifier, and each order of rivals")


def long_lists(variant: str) -> Iterator[Probe]:
    file = Listing(variant)
    for index in range(3):
        file.add_centre(f"M_{2 - index}_cc")
        file.add_stack(f"M_{2 - index}_cc_ccs")
        place = file.add_closure("M_closure", (Link("f@V1"), _DONT_CARE), ("f@V1", "CCS_DONT_CARE"))
        # The low 16 bits of the later records' offsets fall.
        end = len(file.sections[DATA - 1].data)
        file.put(bytes(-end % 2**16 + 0x400 * (2 - index)), DATA)
    for name in (f"M_{x * 7 % 20}_closure" for x in range(20)):
        file.name(name, place)
        closures = file.found["static_closures"]
        closures.append((place, closures[-1][1] | {"symbol": name}))
    array = file.words(*[Link("elsewhere")] * 257, Link(file.add_centre("last")), None)
    file.name("local_cc_M", array, 0, LOCAL | OBJECT)
    yield file.probe("GHC-OBJECT-ORDER", "records 2^16 apart, many aliases and a long array")


def oddities(variant: str) -> Iterator[Probe]:
    file = Small(variant)
    far = 2 ** (4 * file.word)
    file.name("M_far_cc", file.add_centre("decoy1", is_found=False).plus(far))
    file.name("M_far_cc_ccs", file.add_stack("decoy2", is_found=False).plus(far))
    file.name("M_far_closure", file.words(Link("f"), _DONT_CARE, None).plus(far))
    yield file.probe("GHC-OBJECT-FIND", "symbols far past what look like records")
    file = Small(variant)
    file.add_closure("M_plain_closure", (_UNFOLLOWED, Link("other")), None)
    file.add_closure("M_local_closure", (_UNFOLLOWED, _UNFOLLOWED), None, LOCAL | OBJECT)
    for key, index in product(("label", "cost_centre"), (-1, 3, 4)):
        file.links[file.slots[key].plus(index * file.word)] = _UNFOLLOWED
    file.links[file.slots["ccs"].plus(file.word)] = _UNFOLLOWED
    yield file.probe("GHC-RELOCATION-TYPE", "each word that is not followed has another type")
    for kind, what in {file.kind: "an object", EXEC: "an executable"}.items():
        alone = Listing(variant, kind)
        empty = alone.string(b"", alone.section(ALLOC))
        alone.expect_centre(alone.name("M_cc", alone.centre(*[empty] * 3)), "M_cc", "", "", "")
        yield alone.probe("GHC-OBJECT-RECORDS", f"a section of {what} is one empty string")
    for kind, what in {file.kind: "an object", EXEC: "an executable"}.items():
        below = Small(variant, kind)
        start = below.words(*[Link(Place(DATA, 0))] * 3, section=below.section())
        below.links[start] = below.links[below.slots["ccs"]]
        below.put(bytes(96), start.section)
        offset = -below.word % 2 ** (8 * below.word) if kind != EXEC else -below.word
        for name in ("M_below_cc", "M_below_cc_ccs", "M_below_closure"):
            below.name(name, start.plus(offset))
        yield below.probe("GHC-OBJECT-FIND", f"symbols a word before a section of {what}")
    # Its second word is both a label and a cost centre, and the first is an empty string.
    both = Listing(variant)
    place = both.put(bytes(96), DATA, None, Link(Place(DATA, 0)), both.usual, both.usual)
    array = both.words(Link(both.name("both", place)), None)
    for name in ("local_cc_M", "singleton_cc_M"):
        both.name(name, array, 0, LOCAL | OBJECT)
    both.expect_centre(place, "both", "", "x", "x")
    both.found["stacks"].append((place, {"symbol": "both", "cost_centre": "both"}))
    yield both.probe("GHC-OBJECT-FIND", "one array of both kinds")


def arrays(variant: str) -> Iterator[Probe]:
    yield Small(variant).probe("GHC-OBJECT-FIND", "an array of each kind")
    for key in ("local_cc_M", "singleton_cc_M"):
        file = Small(variant)
        place = file.name("listed", file.put(bytes(96), file.section(type=NOBITS)))
        yield Probe("GHC-POINTER", f"{key} lists a record in a bss", file.pointed(key, Link(place)))
        file = Small(variant)
        place = file.name("listed", file.centre(None, file.usual, file.usual))
        file.put(bytes(96))
        data, what = file.pointed(key, Link(place)), f"{key} lists a record with a null pointer"
        yield Probe("GHC-POINTER" if key == "local_cc_M" else "GHC-SINGLETON", what, data)
        for where, step in {"first": 0, "last": 1}.items():
            file = Small(variant)
            wrong = file.words(Link(Place(3, 0)), None)
            file.name(f"{key}2", wrong, 0, LOCAL | OBJECT)
            file.symbols.insert(step * len(file.symbols), file.symbols.pop())
            yield Probe("GHC-POINTER", f"the {where} of two {key} starts astray", file.to_bytes())
        file = Small(variant)
        file.name(f"{key}2", Place(3, 2 ** (4 * file.word)), 0, LOCAL | OBJECT)
        yield Probe("GHC-POINTER", f"{key} is far past its section", file.to_bytes())
        file = Small(variant)
        file.name(f"{key}2", Place(3, 0), 0, LOCAL | OBJECT)
        data = Headers(variant, data := file.to_bytes()).set("offset", len(data), 3)
        yield Probe("GHC-ELF", f"the section of {key} is past the end", data)


def unlisted(variant: str) -> Iterator[Probe]:
    """No array lists these records, so a pointer that is taken for null just loses one."""
    file = Listing(variant)
    for index, name in enumerate(("xCCS_DONT_CARE", "CCS_DONT", "ccs_dont_care", "CC_DONT_CARE")):
        file.add_closure(f"M_{index}_closure", (Link("f"), Link(name)), None)
    file.add_closure("M_closure", (Link("f"), _DONT_CARE), ("f", "CCS_DONT_CARE"))
    yield file.probe("GHC-STATIC-CLOSURE", "names that are nearly CCS_DONT_CARE")
    file.name("f", Place(0, 0), 8, LOCAL | FUNCTION)
    file.name("CCS_DONT_CARE", Place(0, 0), 1, LOCAL | OBJECT)
    yield file.probe("GHC-STATIC-CLOSURE", "undefined symbols are local, and have sizes")
    wrong: dict[str, Link | int] = {"is not relocated": 2**16, "has a nameless symbol": Link("")}
    wrong["has the type 0"] = Link(Place(TEXT, 0), type=0)
    for name, (what, link) in product(("M_cc", "M_cc_ccs", "local_cc_M"), wrong.items()):
        file = Listing(variant)
        place = file.name(name, file.put(bytes(96), DATA), 0, LOCAL | OBJECT)
        slot = place.plus(file.word * (name != "local_cc_M"))
        file.links |= {place.plus(i * file.word): file.usual for i in (2, 3) if name == "M_cc"}
        if isinstance(link, int):
            file.store(slot, link)
        else:
            file.links[slot] = link
        rule: RuleId = "GHC-SINGLETON" if name == "M_cc_ccs" else "GHC-POINTER"
        rule = "GHC-RELOCATION-TYPE" if "type" in what else rule
        yield Probe(rule, f"a lone {name} whose first pointer {what}", file.to_bytes())


_decode = partial(Sweep, "decode", "ghc-object", spread=1)
SWEEPS = [
    _decode(names, ["i386"]),
    _decode(choices, ["armhf"]),
    _decode(long_lists, ["i386"]),
    _decode(oddities, ["x86_64", "armhf"]),
    _decode(unlisted, ["i386"]),
    _decode(arrays, ["s390x"]),
]
