"""Which bytes are which field, for each format.

Records are found by following pointers, so each format's own reader is run first, as far as it
gets. What it had reached before any fault is then laid out from the layout tables.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice

from kaitaistruct import KaitaiStream

from profspec.errors import InvalidInputError
from profspec.generated.debug.ghc_image import GhcImage
from profspec.ghc.codec import image
from profspec.ghc.codec.address_space import AddressSpace
from profspec.ghc.codec.elf.relocations import Place
from profspec.ghc.codec.ipe_reader import TEXTS, NodeReader
from profspec.ghc.codec.limits import TextBudget
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.codec.object.finder import RecordFinder
from profspec.ghc.codec.object.members import elf_members, open_object
from profspec.ghc.codec.object.reader import ObjectReader
from profspec.ghc.fast import FAST
from profspec.ghc.runtime import CostCentre
from profspec.ghc.variants import STRINGS, RecordType, target_named
from profspec.schema.spans import Role, Span, read_spans
from profspec.values.wording import brief

Locate = Callable[[int], int | None]
"""From an offset in a record to one in the file."""
Keys = dict[str, str]
"""From a field's name to the document's key that it decides, if they differ. Empty for no key."""

_ROLES: dict[str, Role] = {"padding": "padding", "reserved": "padding", "garbage": "garbage"}
_OBJECT_KEYS = {name: name for name in (*STRINGS, "cost_centre", "info", "ccs")}
_OBJECT_KEYS["is_caf_word"] = "is_caf"
_LIVE_KEYS = {"is_caf_word": "is_caf", "link": ""}
_CELL_KEYS = {"cost_centre": "stack", "next": "", "back_edge": "is_back_edge"}
_NODE_KEYS = {"compressed": "is_compressed", "ofs_unit": "unit", "ofs_module": "module"}
_NODE_KEYS |= dict.fromkeys(("num_entries", "tables", "entries", "len_entries"), "entries")
_NODE_KEYS |= {"strings": "", "len_strings": ""}
_ENTRY_KEYS = {f"ofs_{name}": name for name in TEXTS}


def cost_centres(data: bytes, variant: str | None) -> Iterator[Span]:
    target = target_named(variant)
    size = target.cost_centre.size
    yield from _single(target.cost_centre, data)
    if len(data) > size and len(data) in target.cost_centre_sizes:
        yield Span(size, len(data) - size, "padding", role="padding")


def stacks(data: bytes, variant: str | None) -> Iterator[Span]:
    return _single(target_named(variant).stack, data)


def headers(data: bytes, variant: str | None) -> Iterator[Span]:
    target = target_named(variant)
    return _single(target.update_frame if len(data) > target.header.size else target.header, data)


def snapshots(data: bytes, variant: str | None) -> Iterator[Span]:
    opened = yield from _container(data, "ghc-memory", variant)
    if not opened:
        return
    memory, target, reader = opened.memory, opened.memory.target, TreeReader(opened.memory, FAST)
    with suppress(InvalidInputError):
        reader.read(opened.start, opened.cc_list)
    yield from _word_at(memory, opened.cc_list.value, "CC_LIST")
    listed = [at for at, each in reader.centres.items() if each.is_listed]
    rest = sorted(reader.centres.keys() - set(listed), key=lambda at: -reader.centres[at].id)
    type, seen = target.cost_centre, set()
    padding = max(target.cost_centre_sizes) - type.size
    for index, address in enumerate(listed + rest):
        path = f"cost_centres[{index}]"
        spans = _record_at(memory, address, type, path, f"$.{path}", _LIVE_KEYS)
        yield from _named(spans, reader.centres[address])
        # The compiler's cost centres lack C's padding, so bytes other than 0 are something else.
        if padding and not any(memory.peek(address + type.size, padding)):
            yield from _bytes_at(memory, address + type.size, padding, f"{path}.padding", "padding")
        values = FAST.read(type, memory.peek(address, type.size))
        for name in STRINGS:
            if (at := values[name]) not in seen:
                seen.add(at)
                size, key = len(getattr(reader.centres[address], name)) + 1, f"{path}.{name}"
                yield from _bytes_at(memory, at, size, f"{key}.text", meaning=f"$.{key}")
    paths = {stack: f"stacks[{index}]" for index, stack in enumerate(reader.stacks.values())}
    for address, stack in reader.stacks.items():
        spans = _record_at(memory, address, target.stack, paths[stack], f"$.{paths[stack]}", {})
        yield from _named(spans, stack.cost_centre)
    for address, (owner, index) in reader.cells.items():
        path = f"{paths[owner]}.index_table[{index}]"
        yield from _record_at(memory, address, target.cell, path, f"$.{path}", _CELL_KEYS)


def ipe_nodes(data: bytes, variant: str | None) -> Iterator[Span]:
    opened = yield from _container(data, "ghc-ipe", variant)
    if not opened:
        return
    memory, target = opened.memory, opened.memory.target
    yield from _record_at(memory, opened.start.value, target.ipe_node, "node", "$", _NODE_KEYS)
    try:
        reader = NodeReader(opened, FAST)
    except InvalidInputError:
        return
    with suppress(InvalidInputError):
        reader.read()
    node, sizes = reader.node.values, reader.stored_sizes
    count = min(node["num_entries"], len(data) // target.word_size) if "entries" in sizes else 0
    for index in range(count):
        at, path = node["tables"] + index * target.word_size, f"entries[{index}]"
        yield from _word_at(memory, at, f"tables[{index}]", f"$.{path}.info")
        if not node["compressed"]:
            at = node["entries"] + index * target.ipe_entry.size
            yield from _record_at(memory, at, target.ipe_entry, path, f"$.{path}", _ENTRY_KEYS)
    if node["compressed"]:
        for name, size in sizes.items():
            path = f"{name}.zstd_frame"
            yield from _bytes_at(memory, node[name], size, path, meaning="$.entries")
        return
    at = node["strings"]
    for index, text in enumerate(memory.peek(at, sizes.get("strings", 0)).split(b"\0")[:-1]):
        yield from _bytes_at(memory, at, len(text) + 1, f"strings[{index}]")
        at += len(text) + 1


def objects(data: bytes, variant: str | None) -> Iterator[Span]:
    """The records and their strings. ELF's own structures are left as gaps."""
    counts: Counter[str] = Counter()
    budget = TextBudget(len(data))
    with suppress(InvalidInputError):
        for member in elf_members(data, []):
            finder = RecordFinder(open_object(member.data, variant), budget)
            for span in _object_spans(finder, counts):
                yield span._replace(offset=span.offset + member.offset)


BY_FORMAT = {
    "ghc-object": objects,
    "ghc-memory": snapshots,
    "ghc-cost-centre": cost_centres,
    "ghc-stack": stacks,
    "ghc-header": headers,
    "ghc-ipe": ipe_nodes,
}


def _object_spans(finder: RecordFinder, counts: Counter[str]) -> Iterator[Span]:
    """`counts` has the length so far of each of the document's lists, which all members share."""
    resolver, target = finder.resolver, finder.target

    def record(key: str, type: RecordType, place: Place, symbol: str) -> Iterator[Span]:
        start, meaning = resolver.file_offset(place), f"$.{key}[{counts[key]}]"
        counts[key] += 1
        keys = {name: _OBJECT_KEYS.get(name, "") for name in type.fields}
        stored = resolver.read(place, type.size, symbol)
        return _fields(type, stored, lambda offset: start + offset, symbol, meaning, keys)

    seen: set[int] = set()
    for index, (place, symbol) in enumerate(finder.centres.items(), counts["cost_centres"]):
        yield from record("cost_centres", target.cost_centre, place, symbol)
        for name in STRINGS:
            pointer = finder.pointer(place, target.cost_centre, name, name)
            text = resolver.string(pointer)
            if (at := resolver.file_offset(resolver.destination(pointer))) not in seen:
                seen.add(at)
                path, meaning = f"{symbol}.{name}.text", f"$.cost_centres[{index}].{name}"
                yield Span(at, len(text) + 1, path, _quoted(text), meaning=meaning)
    for place, symbol in finder.stacks.items():
        yield from record("stacks", target.stack, place, symbol)
    for place, closure in ObjectReader(finder, FAST).static_closures():
        yield from record("static_closures", target.header, place, closure.symbol)


def _container(
    data: bytes, format: str, variant: str | None
) -> Generator[Span, None, image.Image | None]:
    """Yields the image's own fields, and returns the image if it is sound."""
    header = GhcImage.Header(KaitaiStream(BytesIO(data)))
    for span in read_spans(header, "header"):
        yield span._replace(role=_ROLES.get(span.path.removeprefix("header."), "field"))
    at = image.HEADER.size
    for index in range(getattr(header, "num_ranges", 0)):
        if at + image.RANGE.size > len(data):
            break
        front = data[at : at + image.RANGE.size]
        values = {name: image.TABLES.integer(front, x) for name, x in image.RANGE.fields.items()}
        for name, field in image.RANGE.fields.items():
            path = f"ranges[{index}].{name}"
            yield Span(at + field.offset, field.size, path, _number(values[name]))
        at += image.RANGE.size + values["len_data"]
    try:
        return image.read_image(data, format, variant)
    except InvalidInputError:
        return None


def _named(spans: Iterator[Span], centre: CostCentre) -> Iterator[Span]:
    """A record's spans, of which the first carries the cost centre's name."""
    name = b".".join([centre.module[:100], centre.label[:100]]).decode(errors="backslashreplace")
    yield from (first._replace(label=name) for first in islice(spans, 1))
    yield from spans


def _single(type: RecordType, data: bytes) -> Iterator[Span]:
    return _fields(type, data[: type.size], lambda offset: offset, "", "$", {})


def _record_at(
    memory: AddressSpace, address: int, type: RecordType, path: str, meaning: str, keys: Keys
) -> Iterator[Span]:
    stored = memory.peek(address, type.size)
    return _fields(type, stored, lambda at: memory.locate(address + at), path, meaning, keys)


def _fields(
    type: RecordType, stored: bytes, locate: Locate, path: str, meaning: str, keys: Keys
) -> Iterator[Span]:
    """Each field is taken by itself, as the record may be cut, or hold what an engine refuses."""
    for name, field in type.fields.items():
        offset, key = locate(field.offset), keys.get(name, name)
        if offset is None or field.offset + field.size > len(stored):
            return
        where = f"{path}.{name}".removeprefix(".")
        if name in type.numbers:
            decides = f"{meaning}.{key}" if key else None
            value = _number(type.tables.integer(stored, field))
            yield Span(offset, field.size, where, value, meaning=decides)
        else:
            yield Span(offset, field.size, where, role=_ROLES[name])


def _bytes_at(
    memory: AddressSpace,
    address: int,
    size: int,
    path: str,
    role: Role = "field",
    meaning: str | None = None,
) -> Iterator[Span]:
    stored, offset = memory.peek(address, size), memory.locate(address)
    if offset is not None and stored:
        yield Span(offset, len(stored), path, _quoted(stored), role, meaning)


def _word_at(
    memory: AddressSpace, at: int, path: str, meaning: str | None = None
) -> Iterator[Span]:
    stored, offset = memory.peek(at, memory.target.word_size), memory.locate(at)
    if offset is not None and stored:
        value = _number(memory.target.number(stored))
        yield Span(offset, len(stored), path, value, meaning=meaning)


def _number(value: int) -> str:
    return f"{value} ({value:#x})" if abs(value) > 0xFFFF else str(value)


def _quoted(text: bytes) -> str:
    return brief(text.removesuffix(b"\0")[:200].decode(errors="backslashreplace"), 100)
