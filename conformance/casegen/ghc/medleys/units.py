"""A random compilation unit: records, symbols and pointers, and what a reader has to find."""

from typing import NamedTuple

from casegen.ghc.medleys.dice import Dice
from casegen.ghc.packers.elf_files import (
    ABSOLUTE,
    ALLOC,
    NOBITS,
    PROGBITS,
    REL,
    WRITE,
    Section,
    Symbol,
)
from casegen.ghc.packers.linkable import Place
from casegen.ghc.packing import CENTRE, STACK_SIZES, document, name_bytes, pack
from casegen.ghc.sweeps.sweep import caf_words
from casegen.ghc.sweeps.symbols import FUNCTION, GLOBAL, LOCAL, NO_TYPE, OBJECT, THREAD_LOCAL, WEAK
from profspec.values.scalars import Json

DONT_CARE = "CCS_DONT_CARE"
_CENTRES = [
    "M_cc",
    "M_a_cc",
    "M_cc_cc",
    "M_cc_ccs_cc",
    "p_M_closure_cc",
    "z0U_cc",
    "CC_MAIN",
    "CC_GC",
]
_STACKS = ["M_cc_ccs", "M_a_cc_ccs", "M_cc_ccs_cc_ccs", "z0U_cc_ccs", "CCS_MAIN", DONT_CARE]
_CLOSURES = ["M_closure", "m_closure", "M_closure_closure", "M_cc_closure", "1_closure", "_closure"]
_OTHERS = [
    "a",
    "B",
    "_",
    "__proto__",
    "constructor",
    "m_cc",
    "M_cc_ccs_ccs",
    "a.b",
    "1",
    "",
    "A\udcff",
]
_UNDEFINED = ["M_cc", "other", "other.1", "__proto__", DONT_CARE]
_ARRAYS = {"cost_centres": "local_cc_", "stacks": "singleton_cc_"}
_INIT_ARRAY, _CODE, _MERGED_STRINGS, _TLS = 14, 4, 0x30, 0x400


class Pointer(NamedTuple):
    to: Place | str | None
    """A place, an undefined symbol, or nowhere."""
    flaw: str = ""
    """What is wrong with its relocation: `type`, `symbol`, or `zero` for the symbol 0."""


class Unit:
    """Sections are numbered from 1 here, and a symbol's value is an offset."""

    def __init__(self, dice: Dice, kind: int, most: int) -> None:
        """It has up to `most` records of each kind, and as many things that look like one."""
        self.dice, self.kind, self.word = dice, kind, dice.bits // 8
        self.sections = [Section(PROGBITS, b"\0", ALLOC | WRITE | _CODE * dice.below(2))]
        for _ in range(dice.between(1, 3)):
            flags = dice.choice(
                [0, WRITE, _CODE, WRITE | _CODE, WRITE | _TLS, _MERGED_STRINGS]
            ) | ALLOC * (kind != REL or dice.one_in(2))
            self.sections.append(
                Section(dice.choice([PROGBITS, PROGBITS, _INIT_ARRAY]), b"", flags)
            )
        self.symbols = [Symbol(dice.choice(_CENTRES), ABSOLUTE, 0)]
        self.pointers: dict[Place, Pointer] = {}
        self.followed: dict[str, list[Place]] = {
            "string": [],
            "centre": [],
            "slot": [],
            "header": [],
        }
        """The pointers that a reader has to follow, by kind."""
        self.strings = {self.put(name_bytes(x) + b"\0"): x for x in (dice.name() for _ in range(4))}
        self.lists: Json = {}
        centres = self._centres(dice.between(0, 2 * most))
        stacks = self._stacks(dice.between(0, 2 * most), centres)
        # This has a stack's name, and a size that no stack has.
        self.symbols.append(Symbol(DONT_CARE, *(no_stack := self.put(b"\1")), 1))
        self._closures(
            dice.between(0, 2 * most), stacks, [*centres, *self.strings, *[no_stack] * 6]
        )
        self.sections += [Section(NOBITS, bytes(999), ALLOC | WRITE)] * dice.below(2)

    def document(self, numbers: dict[int, int]) -> Json:
        """`numbers` has each section's number in the file."""

        def order(found: tuple[Place, Json]) -> tuple[int, int, str]:
            return numbers[found[0].section], found[0].offset, found[1]["symbol"]

        lists = {key: [x for _, x in sorted(found, key=order)] for key, found in self.lists.items()}
        return document("ghc-object", self.dice.variant, **lists)

    def put(self, data: bytes) -> Place:
        index = self.dice.below(len(self.sections))
        before = self.sections[index].data + self.dice.garbage(self.dice.choice([0, 0, 1, 4]))
        self.sections[index] = self.sections[index]._replace(data=before + data)
        return Place(index + 1, len(before))

    def _name(self, place: Place, names: list[str], sizes: list[int]) -> list[Symbol]:
        """Give a place some symbols, and return those with one of these names and a data type."""
        dice, new = self.dice, []
        for name in dice.shuffled(dice.shuffled(names)[: dice.below(3)] + dice.some(_OTHERS, 0, 2)):
            kind = dice.choice([OBJECT, OBJECT, NO_TYPE, NO_TYPE, FUNCTION, THREAD_LOCAL])
            info = dice.choice([LOCAL, GLOBAL, GLOBAL, WEAK]) | kind
            new.append(Symbol(name, *place, dice.choice(sizes), info))
        for symbol in new:
            self.symbols.insert(dice.below(len(self.symbols) + 1), symbol)
        # As ELF demands, the local symbols come first.
        self.symbols.sort(key=lambda x: x.info >= GLOBAL)
        return [x for x in self._at(place) if x.name in names and x.info % 16 in (OBJECT, NO_TYPE)]

    def _at(self, place: Place) -> list[Symbol]:
        return [x for x in self.symbols if (x.section, x.value) == place]

    def _symbol_at(self, place: Place) -> str | None:
        fit = [x for x in self._at(place) if x.name.isidentifier() and x.info % 16 <= FUNCTION]
        return min(fit, key=lambda x: (x.info < GLOBAL, x.name)).name if fit else None

    def _find(self, key: str, places: list[Place], names: list[str], size: int) -> dict[Place, str]:
        """Name the places, and list some in arrays. Those that a reader finds have a symbol."""
        dice, found = self.dice, {}
        for place in places:
            named = self._name(place, names, [0, 0, size, size, size + 8])
            if fitting := [x.name for x in named if x.size <= size]:
                found[place] = fitting[0]
        items: list[Place | str] = [
            *(x for x in places if x in found or self._symbol_at(x)),
            "other",
        ]
        for suffix in dice.some(["M", "M", "", "M.1", "cc"], 0, 2):
            listed = dice.some(items, 0, 4)
            array = self.put(bytes(self.word * (len(listed) + 1)))
            self.symbols.insert(
                0, Symbol(_ARRAYS[key] + suffix, *array, self.word * dice.below(4), LOCAL)
            )
            if dice.one_in(4):
                inside = array.plus(self.word * dice.below(len(listed) + 1))
                self.symbols.insert(0, Symbol(f"{_ARRAYS[key]}inside", *inside, 0, LOCAL))
            for index, item in enumerate(listed):
                self._point("slot", array, index, item)
                if isinstance(item, Place):
                    found.setdefault(item, self._symbol_at(item) or "")
        # No reader follows the pointers of the others.
        for place in (x for x in places if x not in found):
            wild = Pointer(dice.choice([None, "other"]), dice.choice(["", "type"]))
            self.pointers[place.plus(self.word)] = wild
        return found

    def _point(self, kind: str, record: Place, index: int, to: Place | str | None) -> None:
        self.pointers[slot := record.plus(index * self.word)] = Pointer(to)
        self.followed.get(kind, []).append(slot)

    def _centres(self, count: int) -> dict[Place, str]:
        dice, is_caf = self.dice, {}
        for word, is_one, _ in dice.some(
            [(0, False, False)] * 4 + [*caf_words(dice.variant)], count, count
        ):
            number, words, ticks, link = dice.some([0, 0, 1, 99], 4, 4)
            data = pack(dice.variant, CENTRE, number, 0, 0, 0, words, ticks, word, link)
            is_caf[self.put(data)] = is_one
        found = self._find("cost_centres", list(is_caf), _CENTRES, 7 * self.word + 8)
        self.lists["cost_centres"] = []
        for place, symbol in found.items():
            keys: Json = {"symbol": symbol, "is_caf": is_caf[place]}
            for index, key in enumerate(("label", "module", "srcloc"), 1):
                self._point("string", place, index, text := dice.choice(list(self.strings)))
                keys[key] = self.strings[text]
            self.lists["cost_centres"].append((place, keys))
        return found

    def _stacks(self, count: int, centres: dict[Place, str]) -> dict[Place, str]:
        dice, size = self.dice, STACK_SIZES[self.dice.variant]
        places = [self.put(dice.garbage(size)) for _ in range(count)]
        found = self._find("stacks", places, _STACKS, size)
        self.lists["stacks"] = []
        for place, symbol in found.items():
            ends: list[Place | str] = [*centres, dice.choice(_UNDEFINED)]
            to = dice.choice(ends)
            self._point("centre", place, 1, to)
            centre = centres[to] if isinstance(to, Place) else to
            self.lists["stacks"].append((place, {"symbol": symbol, "cost_centre": centre}))
        return found

    def _closures(self, count: int, stacks: dict[Place, str], others: list[Place]) -> None:
        dice, places = self.dice, [self.put(self.dice.garbage(3 * self.word)) for _ in range(count)]
        named = {x: self._name(x, _CLOSURES, [0, 1, 4 * self.word]) for x in places}
        listed: dict[Place | str | None, str] = dict([*stacks.items(), (DONT_CARE, DONT_CARE)])
        self.lists["static_closures"] = []
        for place, symbols in named.items():
            anything = [*others, *places, *stacks, *_UNDEFINED, None, None, None]
            info, ccs = (
                dice.choice(anything),
                dice.choice(anything if dice.one_in(3) else list(listed)),
            )
            names = [x.name for x in symbols if x.info >= GLOBAL and ccs in listed]
            self._point("header" * bool(names), place, 0, info)
            self._point("header" * bool(names), place, 1, ccs)
            keys = {"info": self._symbol_at(info) if isinstance(info, Place) else info}
            self.lists["static_closures"] += [
                (place, keys | {"symbol": x, "ccs": listed[ccs]}) for x in names
            ]
