"""The cost centres, singleton stacks and static headers of objects, executables and archives."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import UNSET

from profspec.formats import Options
from profspec.ghc.codec.elf.relocations import Place, StoredPointer
from profspec.ghc.codec.engine import Engine
from profspec.ghc.codec.limits import TextBudget
from profspec.ghc.codec.object.finder import RecordFinder, symbol_text
from profspec.ghc.codec.object.members import (
    MemberTest,
    elf_members,
    inside,
    is_other_code,
    open_object,
)
from profspec.ghc.document import Object, ObjectCostCentre, Singleton, StaticClosure
from profspec.ghc.variants import STRINGS, RecordType
from profspec.values.scalars import Json

_DONT_CARE = b"CCS_DONT_CARE"
"""The runtime's stack for static closures whose costs do not matter."""


def decode(
    data: bytes,
    variant: str | None,
    options: Options,
    engine: Engine,
    may_hold_records: MemberTest = is_other_code,
) -> Object:
    centres: list[ObjectCostCentre] = []
    stacks: list[Singleton] = []
    closures: list[StaticClosure] = []
    # Unless a variant is given, the first member decides it for the rest.
    target: Any = variant
    budget = TextBudget(len(data))
    passed_over: list[str] = []
    nodes: list[str] = []
    for member in elf_members(data, passed_over, may_hold_records):
        with inside(member):
            finder = RecordFinder(open_object(member.data, target, len(data)), budget)
            reader, target = ObjectReader(finder, engine), finder.target.name
            centres += map(reader.cost_centre, finder.centres)
            stacks += map(reader.singleton, finder.stacks)
            closures += (closure for _, closure in reader.static_closures())
            nodes += finder.provenance_nodes()
    return Object(
        variant=target,
        cost_centres=centres,
        stacks=stacks,
        static_closures=closures,
        passed_over=passed_over or UNSET,
        provenance_nodes=nodes or UNSET,
    )


def restrict(document: Json, parts: Collection[str]) -> Json:
    if not isinstance(document, dict) or "static_closures" in parts:
        return document
    return {key: value for key, value in document.items() if key != "static_closures"}


class ObjectReader:
    """Reads the records that a finder has found, and turns their pointers into text and symbols."""

    def __init__(self, finder: RecordFinder, engine: Engine) -> None:
        self._finder, self._engine = finder, engine
        self._target, self._resolver = finder.target, finder.resolver
        self._shared = finder.budget.symbol

    def cost_centre(self, place: Place) -> ObjectCostCentre:
        type, symbol = self._target.cost_centre, self._finder.centres[place]
        values = self._read(place, type, symbol)
        texts = {
            name: self._resolver.string(_pointer(place, type, values, name, f"{symbol}.{name}"))
            for name in STRINGS
        }
        is_caf = self._target.is_caf(values["is_caf_word"])
        return ObjectCostCentre(symbol=symbol, is_caf=is_caf, **texts)

    def singleton(self, place: Place) -> Singleton:
        type, symbol, centres = self._target.stack, self._finder.stacks[place], self._finder.centres
        values = self._read(place, type, symbol)
        pointer = _pointer(place, type, values, "cost_centre", f"{symbol}.cost_centre")
        found = self._resolver.follow(pointer)
        if isinstance(found, bytes):
            return Singleton(symbol=symbol, cost_centre=self._shared(found))
        if found not in centres:
            message = f"{pointer.name} does not lead to the start of a cost centre"
            raise self._resolver.refuse("GHC-SINGLETON", pointer.place, message)
        return Singleton(symbol=symbol, cost_centre=self._shared(centres[found].encode()))

    def static_closures(self) -> Iterator[tuple[Place, StaticClosure]]:
        """Without `-prof`, a closure's second word is payload. So it must lead to a stack."""
        type, stacks, follow = self._target.header, self._finder.stacks, self._resolver.follow
        if not stacks and all(each.name != _DONT_CARE for each in self._finder.symbols):
            return
        for place, name in self._finder.closures():
            values = self._read(place, type, symbol := symbol_text(name))
            ccs = follow(_pointer(place, type, values, "ccs", symbol))
            if ccs == _DONT_CARE or ccs in stacks:
                stack = stacks[ccs].encode() if isinstance(ccs, Place) else _DONT_CARE
                info = follow(_pointer(place, type, values, "info", symbol))
                info = self._finder.names.get(info) if isinstance(info, Place) else info
                closure = StaticClosure(
                    symbol=self._shared(name),
                    info=self._shared(info) if info else None,
                    ccs=self._shared(stack),
                )
                yield place, closure

    def _read(self, place: Place, type: RecordType, symbol: str) -> dict[str, int]:
        return self._engine.read(type, self._resolver.read(place, type.size, symbol))


def _pointer(
    record: Place, type: RecordType, values: dict[str, int], field: str, name: str
) -> StoredPointer:
    return StoredPointer(record.plus(type.fields[field].offset), values[field], name)
