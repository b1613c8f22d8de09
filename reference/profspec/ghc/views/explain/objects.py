"""The spans of `ghc-object`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from profspec.errors import InvalidInputError
from profspec.ghc.codec.elf.relocations import Place
from profspec.ghc.codec.limits import TextBudget
from profspec.ghc.codec.object.finder import RecordFinder
from profspec.ghc.codec.object.members import elf_members, open_object
from profspec.ghc.codec.object.reader import ObjectReader
from profspec.ghc.fast.engine import FAST
from profspec.ghc.variants import STRINGS, RecordType
from profspec.ghc.views.explain import fields
from profspec.schema.spans import Span

_OBJECT_KEYS = {name: name for name in (*STRINGS, "cost_centre", "info", "ccs")}
_OBJECT_KEYS["is_caf_word"] = "is_caf"


def objects(data: bytes, variant: str | None) -> Iterator[Span]:
    """The records and their strings. ELF's own structures are left as gaps."""
    counts: Counter[str] = Counter()
    budget = TextBudget(len(data))
    with suppress(InvalidInputError):
        for member in elf_members(data, []):
            finder = RecordFinder(open_object(member.data, variant, len(data)), budget)
            for span in _object_spans(finder, counts):
                yield replace(span, offset=span.offset + member.offset)


def _object_spans(finder: RecordFinder, counts: Counter[str]) -> Iterator[Span]:
    """`counts` has the length so far of each of the document's lists, which all members share."""
    resolver, target = finder.resolver, finder.target

    def record(key: str, type: RecordType, place: Place, symbol: str) -> Iterator[Span]:
        start, meaning = resolver.file_offset(place), f"$.{key}[{counts[key]}]"
        counts[key] += 1
        keys = {name: _OBJECT_KEYS.get(name, "") for name in type.fields}
        stored = resolver.read(place, type.size, symbol)
        return fields.of_record(type, stored, lambda offset: start + offset, symbol, meaning, keys)

    seen: set[int] = set()
    for index, (place, symbol) in enumerate(finder.centres.items(), counts["cost_centres"]):
        yield from record("cost_centres", target.cost_centre, place, symbol)
        for name in STRINGS:
            pointer = finder.pointer(place, target.cost_centre, name, name)
            text = resolver.string(pointer)
            if (at := resolver.file_offset(resolver.destination(pointer))) not in seen:
                seen.add(at)
                path, meaning = f"{symbol}.{name}.text", f"$.cost_centres[{index}].{name}"
                yield Span(at, len(text) + 1, path, fields.quoted(text), meaning=meaning)
    for place, symbol in finder.stacks.items():
        yield from record("stacks", target.stack, place, symbol)
    for place, closure in ObjectReader(finder, FAST).static_closures():
        yield from record("static_closures", target.header, place, closure.symbol)
