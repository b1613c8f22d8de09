"""The cost centres, singleton stacks and static headers of objects, executables and archives."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any

from msgspec import UNSET

from profspec.errors import InvalidInputError
from profspec.ghc import archive
from profspec.ghc.document import Object, ObjectCostCentre, Singleton, StaticClosure
from profspec.ghc.elf import MAGIC, Elf, Symbol, describe_other
from profspec.ghc.faults import TextBudget, refuse_bytes
from profspec.ghc.pointers import Place, Pointers
from profspec.ghc.runtime import BUILT_INS
from profspec.ghc.variants import Codec
from profspec.ghc.walker import STRINGS
from profspec.near_misses import seems_to_be

_BUILT_IN = "|".join(BUILT_INS).encode()
_MODULE_NAME = rb"(?:[A-Za-z0-9]+_)?(?:[A-Z]|z[0-9a-f]+U)[A-Za-z0-9]*_(?:\w*_)?cc"
CENTRE_SYMBOL = re.compile(rb"CC_(?:%b)|(?!local_cc_|singleton_cc_)%b" % (_BUILT_IN, _MODULE_NAME))
STACK_SYMBOL = re.compile(rb"CCS_(?:%b)|%b_ccs" % (_BUILT_IN, _MODULE_NAME))
IDENTIFIER = re.compile(rb"[A-Za-z_]\w*")
DONT_CARE = b"CCS_DONT_CARE"
_OTHER_CODE = (b"BC\xc0\xde", archive.MAGIC, archive.THIN_MAGIC)
_OBJECT_NAME = re.compile(r"[._]o$|\.obj$")
_NO_TYPE, _OBJECT, _FUNCTION = 0, 1, 2
"""ELF's types of symbol."""


def decode(data: bytes, variant: str | None = None) -> Object:
    centres: list[ObjectCostCentre] = []
    stacks: list[Singleton] = []
    closures: list[StaticClosure] = []
    target: Any = variant
    budget = TextBudget(len(data))
    passed_over: list[str] = []
    for member in elf_members(data, passed_over):
        with inside(member):
            reader = ObjectReader(open_object(member.data, target), budget)
            target = reader.target.name
            centres += map(reader.cost_centre, reader.centres)
            stacks += map(reader.singleton, reader.stacks)
            closures += (closure for _, closure in reader.static_closures())
    return Object(
        variant=target,
        cost_centres=centres,
        stacks=stacks,
        static_closures=closures,
        passed_over=passed_over or UNSET,
    )


def elf_members(data: bytes, passed_over: list[str]) -> Iterator[archive.Member]:
    """The ELF members of an archive, or else the file itself as a member with no name.

    The names of members that hold no code are added to `passed_over`.
    """
    if not archive.is_archive(data):
        yield archive.Member("", 0, data)
        return
    has_elf = False
    for member in archive.members(data):
        if member.data.startswith(MAGIC):
            has_elf = True
            yield member
        elif member.data.startswith(_OTHER_CODE) or _OBJECT_NAME.search(member.name):
            message = (
                f"the member {member.name} may hold records, but it {describe_other(member.data)}; "
                "to read the rest, remove it from a copy with `ar d`"
            )
            raise refuse_bytes("GHC-ARCHIVE", message, member.offset)
        else:
            passed_over.append(member.name)
    if passed_over and not has_elf:
        message = f"no member of the archive is an ELF file; the first is {passed_over[0]}"
        raise refuse_bytes("GHC-ARCHIVE", message, len(archive.MAGIC))


@contextmanager
def inside(member: archive.Member) -> Iterator[None]:
    """Give a fault in a member its name, and its offset in the archive."""
    try:
        yield
    except InvalidInputError as error:
        if not member.offset:
            raise
        finding = error.finding
        message, offset = f"in {member.name}: {finding.message}", finding.offset or 0
        moved = replace(finding, message=message, offset=member.offset + offset)
        raise InvalidInputError(moved) from None


def open_object(data: bytes, variant: str | None) -> Elf:
    elf = Elf(data)
    if elf.kind not in ("ET_REL", "ET_EXEC", "ET_DYN"):
        message = f"the file is of type {elf.kind}, expected an object, executable or library"
        hint = f"; it seems to be {what}" if (what := seems_to_be(data)) else ""
        raise refuse_bytes("GHC-ELF-TARGET", message + hint, 16)
    if variant not in (None, elf.target.name):
        raise refuse_bytes(
            "GHC-ELF-TARGET", f"the file is for {elf.target.name}, expected {variant}", 18
        )
    return elf


def symbols_of(elf: Elf) -> list[Symbol]:
    """The symbol table. Failing that, the dynamic one if it shows that the file is profiled."""
    has_bytes = {each.has_bytes for each in elf.sections if each.is_writable}
    if elf.kind != "ET_REL" and has_bytes == {False}:
        message = "the file holds only debug information, and no data; use the whole program"
        raise refuse_bytes("GHC-STRIPPED", message)
    for index in elf.sections_of("SHT_SYMTAB")[:1]:
        if any(each.name == b"__gnu_lto_slim" for each in elf.symbols(index)):
            message = "the object holds only GCC's -flto code; build it with -ffat-lto-objects"
            raise refuse_bytes("GHC-STRIPPED", message)
        return elf.symbols(index)
    for index in elf.sections_of("SHT_DYNSYM")[:1]:
        symbols = elf.symbols(index)
        if any(each.section > 0 and CENTRE_SYMBOL.fullmatch(each.name) for each in symbols):
            return symbols
    if elf.kind == "ET_REL" and not any(each.is_writable and each.size for each in elf.sections):
        return []
    message = "the file is stripped: it has no symbol table; use the file from before `strip`"
    raise refuse_bytes("GHC-STRIPPED", message)


class ObjectReader:
    """The records of one ELF file."""

    def __init__(self, elf: Elf, budget: TextBudget) -> None:
        self.target, self.pointers = elf.target, Pointers(elf, budget)
        self._symbols, self._kept = symbols_of(elf), budget.symbol
        self._data = [
            each for each in self._symbols if each.section > 0 and each.type in (_NO_TYPE, _OBJECT)
        ]
        self._array_words_left = len(elf.data) // self.target.word_size

    @cached_property
    def centres(self) -> dict[Place, str]:
        """Each cost centre's symbol, in file order."""
        named = [
            each for each in self._data if each.name.endswith(b"_cc") or each.name[:3] == b"CC_"
        ]
        fitting = [each for each in named if each.size in (0, *self.target.cost_centre_sizes)]
        return self._find(fitting, CENTRE_SYMBOL, self.target.cost_centre, "label", b"local_cc_")

    @cached_property
    def stacks(self) -> dict[Place, str]:
        named = [
            each for each in self._data if each.name.endswith(b"_ccs") or each.name[:4] == b"CCS_"
        ]
        fitting = [each for each in named if each.size in (0, self.target.stack.size)]
        return self._find(fitting, STACK_SYMBOL, self.target.stack, "cost_centre", b"singleton_cc_")

    def cost_centre(self, place: Place) -> ObjectCostCentre:
        codec, symbol = self.target.cost_centre, self.centres[place]
        values = codec.unpack(self.pointers.read(place, codec.size, symbol))
        texts = {
            name: self.pointers.string(place.plus(codec.fields[name].offset), f"{symbol}.{name}")
            for name in STRINGS
        }
        is_caf = self.target.is_caf(values["is_caf_word"])
        return ObjectCostCentre(symbol=symbol, is_caf=is_caf, **texts)

    def singleton(self, place: Place) -> Singleton:
        codec, symbol = self.target.stack, self.stacks[place]
        self.pointers.read(place, codec.size, symbol)
        field = place.plus(codec.fields["cost_centre"].offset)
        found = self.pointers.follow(field, f"{symbol}.cost_centre")
        if isinstance(found, bytes):
            return Singleton(symbol=symbol, cost_centre=self._kept(found))
        if found not in self.centres:
            message = f"{symbol}.cost_centre does not lead to the start of a cost centre"
            raise self.pointers.refuse("GHC-SINGLETON", field, message)
        return Singleton(symbol=symbol, cost_centre=self._kept(self.centres[found].encode()))

    def static_closures(self) -> Iterator[tuple[Place, StaticClosure]]:
        if not self.stacks and all(each.name != DONT_CARE for each in self._symbols):
            return
        codec, follow = self.target.header, self.pointers.follow
        named = [each for each in self._data if each.is_global and each.name.endswith(b"_closure")]
        for place, name in sorted((self.pointers.place_of(each), each.name) for each in named):
            # Without -prof the second word is payload, if there is one.
            if not self.pointers.holds(place, codec.size):
                continue
            symbol = _text(name)
            ccs = follow(place.plus(codec.fields["ccs"].offset), symbol)
            if ccs == DONT_CARE or ccs in self.stacks:
                stack = self.stacks[ccs].encode() if isinstance(ccs, Place) else DONT_CARE
                info = follow(place.plus(codec.fields["info"].offset), symbol)
                info = self._names.get(info) if isinstance(info, Place) else info
                closure = StaticClosure(
                    symbol=self._kept(name),
                    info=self._kept(info) if info else None,
                    ccs=self._kept(stack),
                )
                yield place, closure

    def _find(
        self,
        symbols: list[Symbol],
        name: re.Pattern[bytes],
        codec: Codec,
        pointer: str,
        array: bytes,
    ) -> dict[Place, str]:
        """Records that are registered, or are named like GHC's and have their first pointer."""
        found: dict[Place, bytes] = {}
        for symbol in symbols:
            place = self.pointers.place_of(symbol)
            field = place.plus(codec.fields[pointer].offset)
            is_named = name.fullmatch(symbol.name) and self.pointers.holds(place, codec.size)
            if is_named and not self.pointers.is_null(field, _text(symbol.name)):
                found.setdefault(place, symbol.name)
        for symbol in self._data:
            if symbol.name.startswith(array) and not symbol.is_global:
                for slot, place in self._registered(symbol):
                    if place not in found and place not in self._names:
                        message = f"{_text(symbol.name)} lists a record that has no symbol"
                        raise self.pointers.refuse("GHC-POINTER", slot, message)
                    found[place] = found.get(place) or self._names[place]
        return {place: self._kept(found[place]) for place in sorted(found)}

    def _registered(self, array: Symbol) -> Iterator[tuple[Place, Place]]:
        """Each slot of a registration array, and the record of this file that it lists."""
        slot, what = self.pointers.place_of(array), _text(array.name)
        while not self.pointers.is_null(slot, what):
            self._array_words_left -= 1
            if self._array_words_left < 0:
                raise self.pointers.refuse("GHC-ELF", slot, "the registration arrays overlap")
            if not isinstance(self.pointers.follow(slot, what), bytes):
                yield slot, self.pointers.destination(slot, what)
            slot = slot.plus(self.target.word_size)

    @cached_property
    def _names(self) -> dict[Place, bytes]:
        """The symbol at each place: a global one if there is any, and then the first by name."""
        usable = [
            each
            for each in self._symbols
            if each.section > 0 and each.type <= _FUNCTION and IDENTIFIER.fullmatch(each.name)
        ]
        names: dict[Place, bytes] = {}
        for each in sorted(usable, key=lambda each: (not each.is_global, each.name)):
            names.setdefault(self.pointers.place_of(each), each.name)
        return names


def _text(symbol: bytes) -> str:
    return symbol.decode(errors="backslashreplace")
