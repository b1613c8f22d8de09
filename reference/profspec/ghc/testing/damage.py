"""Turning a generated file into one that breaks a single rule."""

from typing import Literal

from msgspec.structs import replace

from profspec.formats import Fixture
from profspec.ghc.codec.image import HEADER, read_image, write_image
from profspec.ghc.codec.ipe_reader import NodeReader
from profspec.ghc.codec.limits import LONGEST_STRING
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.document import Ipe, Snapshot
from profspec.ghc.fast import ipe
from profspec.ghc.fast.engine import FAST
from profspec.ghc.variants import RecordType, target_named
from profspec.rules import RuleId
from profspec.values.seeded import Seeded

_WILD = 0xDEAD0000
_TOO_LONG = b"x" * (LONGEST_STRING + 1) + b"\0"


class _Editor:
    """An image of one range, open to changes."""

    def __init__(self, data: bytes, format: str) -> None:
        self.image = read_image(data, format, None)
        self.target, self.start = self.image.memory.target, self.image.start.value
        (extent,) = self.image.extents
        self.base, self.body = extent.start, bytearray(data[extent.offset :])

    def set(self, type: RecordType, address: int, **changes: int) -> None:
        """Write over fields of the record at an address, even with what no engine would write."""
        for name, value in changes.items():
            at, size = address - self.base + type.fields[name].offset, type.fields[name].size
            order: Literal["big", "little"] = "big" if self.target.is_big_endian else "little"
            self.body[at : at + size] = value.to_bytes(size, order)

    def append(self, data: bytes) -> int:
        self.body += data
        return self.base + len(self.body) - len(data)

    def finish(self, *more: tuple[int, bytes]) -> bytes:
        image, ranges = self.image, [(self.base, bytes(self.body)), *more]
        return write_image(image.content, self.target, self.start, image.cc_list.value, ranges)


def damage(rule: RuleId, fixture: Fixture, random: Seeded) -> bytes:
    data, document = fixture.data, fixture.expected
    if not isinstance(document, Ipe | Snapshot) or rule == "GHC-IMAGE-BOUNDS":
        return data[: -random.between(1, 3)]
    if rule == "GHC-IMAGE-HEADER":
        at = HEADER.fields["version"].offset
        return data[:at] + bytes([random.between(2, 255)]) + data[at + 1 :]
    if rule == "GHC-IMAGE-RANGES":
        editor = _Editor(data, document.format)
        return editor.finish((editor.base + len(editor.body) - 1, bytes(editor.body[-1:])))
    if isinstance(document, Ipe):
        return _damage_node(rule, document, random)
    return _damage_tree(rule, _Editor(data, document.format), random)


def _damage_tree(rule: RuleId, editor: _Editor, random: Seeded) -> bytes:
    target, reader = editor.target, TreeReader(editor.image.memory, FAST)
    main = reader.read(editor.image.start, editor.image.cc_list).main
    leaf = random.choice([at for at, each in reader.stacks.items() if not each.table])
    centres = {each: at for at, each in reader.centres.items()}
    centre, cell = random.choice(list(reader.centres)), random.choice(list(reader.cells))
    match rule:
        case "GHC-POINTER":
            editor.set(target.stack, leaf, index_table=_WILD)
        case "GHC-STRING":
            editor.set(target.cost_centre, centre, label=editor.append(b"endless"))
        case "GHC-LIMIT":
            editor.set(target.cost_centre, centre, label=editor.append(_TOO_LONG))
        case "GHC-NOT-STARTED":
            editor.set(target.stack, editor.start, root=0, index_table=0)
        case "GHC-CYCLE":
            editor.set(target.cost_centre, list(reader.centres)[-1], link=centre)
        case "GHC-PARENT":
            editor.set(target.stack, leaf, depth=reader.stacks[leaf].depth + 1)
        case "GHC-CELL-KEY":
            editor.set(target.cell, cell, cost_centre=centres[main.cost_centre])
        case "GHC-BACK-EDGE":
            loop = {"cost_centre": centres[reader.stacks[leaf].cost_centre], "stack": leaf}
            added = editor.append(FAST.write(target.cell, loop | {"next": 0, "back_edge": 1}))
            editor.set(target.stack, leaf, index_table=added)
        case "GHC-ID":
            editor.set(target.stack, leaf, id=main.id)
    return editor.finish()


def _damage_node(rule: RuleId, document: Ipe, random: Seeded) -> bytes:
    target = target_named(document.variant)
    if rule == "GHC-IPE-CLOSURE-TYPE":
        document = replace(document, layout="9.10.1")
    editor = _Editor(ipe.encode(document, target), document.format)
    at, type = editor.start, target.ipe_node
    node = NodeReader(editor.image, FAST).node.values
    entry = node["entries"] + random.below(node["num_entries"]) * target.ipe_entry.size
    match rule:
        case "GHC-POINTER":
            editor.set(type, at, tables=_WILD)
        case "GHC-LIMIT":
            editor.append(_TOO_LONG)
            size = node["len_strings"]
            editor.set(type, at, ofs_unit=size, len_strings=size + len(_TOO_LONG))
        case "GHC-IPE-FLAG":
            editor.set(type, at, compressed=random.between(2, 255))
        case "GHC-IPE-SIZE":
            editor.set(type, at, len_entries=node["len_entries"] + 1)
        case "GHC-IPE-STRING":
            editor.set(target.ipe_entry, entry, ofs_label=node["len_strings"])
        case "GHC-IPE-CLOSURE-TYPE":
            editor.set(target.ipe_entry, entry, closure_type=node["ofs_module"])
        case "GHC-IPE-FRAME":
            editor.set(type, at, compressed=1)
    return editor.finish()
