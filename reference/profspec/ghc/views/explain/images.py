"""The spans of the two formats in an image, `ghc-memory` and `ghc-ipe`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import chain, count, repeat
from typing import NamedTuple

from kaitaistruct import KaitaiStream
from msgspec.structs import replace

from profspec.errors import InvalidInputError
from profspec.generated.debug.ghc_image import GhcImage
from profspec.ghc.codec import image
from profspec.ghc.codec.address_space import AddressSpace
from profspec.ghc.codec.ipe_reader import LAYOUTS, TEXTS, record_types
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.document import LiveCostCentre
from profspec.ghc.fast import bulk
from profspec.ghc.fast.engine import FAST
from profspec.ghc.fast.ipe import node_reader
from profspec.ghc.fast.memory_reader import SnapshotReader
from profspec.ghc.runtime import CostCentre
from profspec.ghc.variants import STRINGS, RecordType
from profspec.ghc.views.explain import fields
from profspec.schema.spans import Span, read_spans

_LIVE_KEYS = {"is_caf_word": "is_caf", "link": ""}
_CELL_KEYS = {"cost_centre": "stack", "next": "", "back_edge": "is_back_edge"}
_NODE_KEYS = {"compressed": "is_compressed", "ofs_unit": "unit", "ofs_module": "module"}
_NODE_KEYS |= dict.fromkeys(("num_entries", "tables", "entries", "len_entries"), "entries")
_NODE_KEYS |= {"strings": "", "len_strings": ""}
_ENTRY_KEYS = {f"ofs_{name}": name for name in TEXTS} | {"ofs_module": ""}


class _Reached(NamedTuple):
    """The records of a tree, by address."""

    centres: Mapping[int, CostCentre | LiveCostCentre]
    stacks: Mapping[int, CostCentre | LiveCostCentre]
    """Each stack's cost centre."""
    cells: dict[int, str]
    """Each cell's path."""


def snapshots(data: bytes, variant: str | None) -> Iterator[Span]:
    opened = _opened(data, "ghc-memory", variant)
    return chain(_container(data), *(_tree(opened) if opened else ()))


def ipe_nodes(data: bytes, variant: str | None) -> Iterator[Span]:
    opened = _opened(data, "ghc-ipe", variant)
    return chain(_container(data), *(_node(opened) if opened else ()))


def _opened(data: bytes, format: str, variant: str | None) -> image.Image | None:
    try:
        return image.read_image(data, format, variant)
    except InvalidInputError:
        return None


def _container(data: bytes) -> Iterator[Span]:
    """The image's own fields."""
    header = GhcImage.Header(KaitaiStream(BytesIO(data)))
    for span in read_spans(header, "header"):
        yield replace(span, role=fields.ROLES.get(span.path.removeprefix("header."), "field"))
    at = image.HEADER.size
    for index in range(getattr(header, "num_ranges", 0)):
        if at + image.RANGE.size > len(data):
            break
        front = data[at : at + image.RANGE.size]
        values = {name: image.TABLES.integer(front, x) for name, x in image.RANGE.fields.items()}
        for name, field in image.RANGE.fields.items():
            path = f"ranges[{index}].{name}"
            yield Span(at + field.offset, field.size, path, fields.number(values[name]))
        at += image.RANGE.size + values["len_data"]


def _tree(opened: image.Image) -> Iterator[Iterable[Span]]:
    memory, target = opened.memory, opened.memory.target
    try:
        centres, stacks, cells = _all_of_tree(opened)
    except (bulk.UnusualError, InvalidInputError):
        centres, stacks, cells = _tree_up_to_fault(opened)
    listed = [at for at, each in centres.items() if each.is_listed]
    rest = sorted(centres.keys() - set(listed), key=lambda at: -centres[at].id)
    paths = {at: f"cost_centres[{index}]" for index, at in enumerate(listed + rest)}
    names = {each.id: _name(each) for each in centres.values()}
    yield fields.of_word_at(memory, opened.cc_list.value, "CC_LIST")
    labels = [names[centres[at].id] for at in paths]
    yield _records(opened, target.cost_centre, paths, _LIVE_KEYS, labels)
    yield _padding_and_strings(memory, paths, centres)
    paths = {at: f"stacks[{index}]" for index, at in enumerate(stacks)}
    yield _records(opened, target.stack, paths, {}, [names[each.id] for each in stacks.values()])
    yield _records(opened, target.cell, cells, _CELL_KEYS, repeat(""))


def _all_of_tree(opened: image.Image) -> _Reached:
    reader = SnapshotReader(opened)
    document = reader.read()
    by_id = {each.id: each for each in document.cost_centres}
    paths = [
        f"stacks[{index}].index_table[{place}]"
        for index, stack in enumerate(document.stacks)
        for place in range(len(stack.index_table or ()))
    ]
    stacks = {at: by_id[each.cost_centre] for at, each in reader.stacks.items()}
    return _Reached(reader.centres, stacks, dict(zip(reader.cells, paths, strict=True)))


def _tree_up_to_fault(opened: image.Image) -> _Reached:
    reader = TreeReader(opened.memory, FAST)
    with suppress(InvalidInputError):
        reader.read(opened.start, opened.cc_list)
    index = dict(zip(reader.stacks.values(), count()))
    return _Reached(
        reader.centres,
        {at: each.cost_centre for at, each in reader.stacks.items()},
        {
            at: f"stacks[{index[owner]}].index_table[{place}]"
            for at, (owner, place) in reader.cells.items()
        },
    )


def _name(centre: CostCentre | LiveCostCentre) -> str:
    return b".".join([centre.module[:100], centre.label[:100]]).decode(errors="backslashreplace")


def _padding_and_strings(
    memory: AddressSpace, paths: dict[int, str], centres: Mapping[int, CostCentre | LiveCostCentre]
) -> Iterator[Span]:
    type, seen = memory.target.cost_centre, set()
    padding = max(memory.target.cost_centre_sizes) - type.size
    for address, path in paths.items():
        # The compiler's cost centres lack C's padding, so bytes other than 0 are something else.
        if padding and not any(memory.peek(end := address + type.size, padding)):
            yield from fields.of_bytes_at(memory, end, padding, f"{path}.padding", "padding")
        values = FAST.read(type, memory.peek(address, type.size))
        for name in STRINGS:
            if (at := values[name]) not in seen:
                seen.add(at)
                size, key = len(getattr(centres[address], name)) + 1, f"{path}.{name}"
                yield from fields.of_bytes_at(memory, at, size, f"{key}.text", meaning=f"$.{key}")


def _records(
    opened: image.Image,
    type: RecordType,
    paths: dict[int, str],
    keys: fields.Keys,
    labels: Iterable[str],
) -> Iterator[Span]:
    """The records at these addresses. Each one's first span carries its label."""
    if found := bulk.gather(opened, paths, type.size):
        return fields.of_whole_records(type, *found, list(paths.values()), keys, labels)
    return (
        span if place else replace(span, label=label)
        for (at, path), label in zip(paths.items(), labels, strict=False)
        for place, span in enumerate(
            fields.of_record_at(opened.memory, at, type, path, f"$.{path}", keys)
        )
    )


def _node(opened: image.Image) -> Iterator[Iterable[Span]]:
    memory, target = opened.memory, opened.memory.target
    node_type, entry_type = record_types(LAYOUTS[opened.content], target)
    yield fields.of_record_at(memory, opened.start.value, node_type, "node", "$", _NODE_KEYS)
    try:
        reader = node_reader(opened)
    except InvalidInputError:
        return
    with suppress(InvalidInputError):
        _ = reader.tables
    node, sizes = reader.node.values, reader.stored_sizes
    most = memory.input_size // target.word_size if "entries" in sizes else 0
    paths = [f"entries[{index}]" for index in range(min(node["num_entries"], most))]
    if "tables" in node:
        yield _infos(opened, node["tables"], paths)
    if node.get("compressed"):
        for name, size in sizes.items():
            path = f"{name}.zstd_frame"
            yield fields.of_bytes_at(memory, node[name], size, path, meaning="$.entries")
        return
    first = node.get("entries", opened.start.value + node_type.size)
    by_address = dict(zip(count(first, entry_type.size), paths))
    yield _records(opened, entry_type, by_address, _ENTRY_KEYS, repeat(""))
    yield _strings(memory, node["strings"], sizes.get("strings", 0))


def _infos(opened: image.Image, start: int, paths: list[str]) -> Iterator[Span]:
    memory, size = opened.memory, opened.memory.target.word_size
    addresses = range(start, start + len(paths) * size, size)
    names = (f"tables[{index}]" for index in count())
    meanings = (f"$.{path}.info" for path in paths)
    if not (found := bulk.gather(opened, addresses, size)):
        return chain.from_iterable(
            map(fields.of_word_at, repeat(memory), addresses, names, meanings)
        )
    table, offsets = found
    values = map(fields.number, bulk.unpack_words(memory.target, table))
    return map(Span, offsets, repeat(size), names, values, repeat("field"), meanings, repeat(""))


def _strings(memory: AddressSpace, address: int, size: int) -> Iterator[Span]:
    texts = memory.peek(address, size).split(b"\0")[:-1]
    first = memory.locate(address) or 0
    # The table's bytes lie together in the file, unless a range ends within it.
    if memory.locate(address + size - 1) == first + size - 1:
        offsets: Iterable[int | None] = bulk.string_starts(texts, first)
    else:
        offsets = map(memory.locate, bulk.string_starts(texts, address))
    return map(
        Span,
        offsets,
        (len(text) + 1 for text in texts),
        (f"strings[{index}]" for index in count()),
        map(fields.quoted, texts),
        repeat("field"),
        repeat(None),
        repeat(""),
    )
