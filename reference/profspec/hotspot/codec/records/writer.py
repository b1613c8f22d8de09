"""From a document's records to nodes for the generated writer. Nothing is dropped or wrapped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

from profspec.documents import refuse
from profspec.errors import InvalidInputError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import Addresses
from profspec.hotspot.codec.records.offsets import fixed_size, pointer_offsets
from profspec.hotspot.codec.records.positions import Positions, length_of
from profspec.hotspot.codec.records.reader import (
    MANY,
    NULL_SEEN,
    STATUS_BITS,
    UNKNOWN,
    Fields,
    recompiled_bit,
)
from profspec.hotspot.codec.schema import Schema, Tag, root_params
from profspec.hotspot.releases import flag_names, reason_names
from profspec.hotspot.variants import LARGEST_PROFILE, Jvm, RecordLayout
from profspec.schema import kaitai
from profspec.schema.kaitai import Node, both_widths
from profspec.values.scalars import Name
from profspec.values.wording import brief

Displacement = Callable[[int | None], int]
"""From a target's bci to its distance from the record that is being written."""


def cannot_store(path: str, message: str) -> InvalidInputError:
    return refuse(path, message, "HS-WRITE-RANGE")


@dataclass
class RecordNodes:
    """One method's records, ready to write, and what its header or its line must say of them."""

    main: list[Node] = field(default_factory=list)
    rest: list[Node] = field(default_factory=list)
    len_main: int = 0
    free: slice = field(default_factory=lambda: slice(0, 0))
    """Where the free slots go. They are only zeros, so they have no nodes."""
    ofs_parameters: int | None = None
    ofs_handlers: int = 0
    size: int = 0
    classes: dict[int, Name] = field(default_factory=dict)
    """The name of each class pointer, by its position. `methods` is alike."""
    methods: dict[int, Name] = field(default_factory=dict)

    def to_bytes(self, layout: RecordLayout) -> bytes:
        """The records, with no object around them."""
        area = Node(Schema.Area, {"records": self.main + self.rest})
        root = kaitai.assemble(
            Node(Schema, {"rest": area}, root_params(layout)), not layout.is_big_endian
        )
        len_free = self.free.stop - self.free.start
        data = kaitai.write(root, self.size - len_free)
        return data[: self.free.start] + bytes(len_free) + data[self.free.start :]


class RecordWriter:
    """Each method takes the `path` of its value in the document, to name it in an error."""

    def __init__(self, jvm: Jvm, addresses: Addresses) -> None:
        self.releases, self.layout = jvm
        self.addresses = addresses

    def body(self, body: doc.Body, path: str, is_main_only: bool = False) -> RecordNodes:
        for index, (earlier, later) in enumerate(pairwise(body.records), 1):
            if later.bci <= earlier.bci:
                message = f"found {later.bci}, expected more than the {earlier.bci} before it"
                raise refuse(f"{path}.records[{index}].bci", message, "HS-BCI-ORDER")
        positions, written = Positions(body.records, self.layout), RecordNodes()
        free = body.free_slots * fixed_size(Tag.free, self.layout)
        if positions.starts[-1] + free >= LARGEST_PROFILE - 1024:
            message = f"the profile is over the limit of {LARGEST_PROFILE >> 20} MiB"
            raise cannot_store(path, message)
        for index, record in enumerate(body.records):
            place = f"{path}.records[{index}]"
            fields = self._site(record, partial(positions.displacement, index), place)
            written.main.append(self._record(doc.tag_of(record), record, fields, place))
            self._note_names(record, positions.starts[index], positions.sizes[index], written)
        written.size = written.len_main = positions.starts[-1]
        if not is_main_only:
            self._rest(body, path, written)
        return written

    def _rest(self, body: doc.Body, path: str, written: RecordNodes) -> None:
        def add(tag: int, mark: doc.Mark, cells: Node | None, place: str, length: int = 0) -> None:
            written.rest.append(self._record(tag, mark, cells, place))
            written.size += fixed_size(tag, self.layout) + length * self.layout.len_cell

        blank = doc.Mark(bci=0)
        for index, slot in enumerate(body.traps):
            place, cells = f"{path}.traps[{index}]", None
            if isinstance(slot, doc.SpeculativeSlot):
                fields = {"method": self._address(slot.method, f"{place}.method")}
                cells = Node(Schema.SpeculativeTrapData, fields | {"padding": bytes(4)})
                if slot.method.name is not None:
                    size = fixed_size(Tag.speculative_trap, self.layout)
                    (offset,) = pointer_offsets(Tag.speculative_trap, size, self.layout).methods
                    written.methods[written.size + offset] = slot.method.name
            add(doc.tag_of(slot), slot, cells, place)
        len_free = body.free_slots * fixed_size(Tag.free, self.layout)
        written.free = slice(written.size, written.size + len_free)
        written.size += len_free
        masks = [self._cell(mask, f"{path}.arg_info") for mask in body.arg_info or ()]
        cells = Node(
            Schema.ArgInfoData, {"length": _length(len(masks))} | both_widths("masks", masks)
        )
        add(Tag.arg_info, blank, cells, path, len(masks))
        if body.parameters:
            written.ofs_parameters, length = written.size, 2 * len(body.parameters)
            entries = self._arguments(body.parameters, f"{path}.parameters")
            listed = {"length": _length(length), "parameters": entries}
            add(Tag.parameters_type, blank, Node(Schema.ParametersTypeData, listed), path, length)
            size = written.size - written.ofs_parameters
            offsets = pointer_offsets(Tag.parameters_type, size, self.layout).entries
            written.classes |= _named(body.parameters, written.ofs_parameters, offsets)
        written.ofs_handlers = written.size
        if body.handlers and not all(release.has_handlers for release in self.releases):
            raise cannot_store(f"{path}.handlers", "only JDK 22 and later have handler records")
        for index, handler in enumerate(body.handlers):
            add(Tag.bit, handler, None, f"{path}.handlers[{index}]")

    def _record(self, tag: int, head: doc.Mark | doc.Site, body: Node | None, path: str) -> Node:
        flags, state = self._flags(head.flags, path), self._trap_state(head.trap, path)
        fields: Fields = {"tag": Tag(tag), "bci": head.bci}
        if self.layout.is_wide:
            fields |= {"flag_byte": flags, "wide_trap_state": state}
        else:
            padding = bytes(self.layout.len_cell - 4)
            fields |= {"flag_byte": flags | state << 4, "padding": padding}
        return Node(Schema.Record, fields if body is None else fields | {"body": body})

    def _flags(self, flags: list[doc.Flag], path: str) -> int:
        names, bits = flag_names(self.releases), 0
        for flag in flags:
            bit = names.index(flag) if flag in names else flag
            if isinstance(bit, str) or bit >= (8 if self.layout.is_wide else 4):
                allowed = ", ".join(filter(None, names))
                raise cannot_store(f"{path}.flags", f"there is no flag {flag} here, only {allowed}")
            bits |= 1 << bit
        return bits

    def _trap_state(self, trap: doc.Trap | None, path: str) -> int:
        if trap is None:
            return 0
        top = recompiled_bit(self.layout)
        names = reason_names(self.releases)[: top - 1]
        number = names.index(trap.reason) if trap.reason in names else trap.reason
        if trap.reason == MANY:
            number = top - 1
        elif isinstance(number, str) or number >= top - 1:
            allowed = ", ".join([*filter(None, names[1:9]), MANY])
            message = f"a header here cannot hold the reason {brief(trap.reason)}; use {allowed}"
            raise cannot_store(f"{path}.trap.reason", message)
        return int(number) | top * trap.recompiled

    def _site(self, site: doc.Site, displacement: Displacement, path: str) -> Node | None:
        """The cells after a main record's header."""

        def cells(*names: str) -> Fields:
            return {name: self._cell(getattr(site, name), f"{path}.{name}") for name in names}

        match site:
            case doc.Jump() | doc.Branch():
                fields = {"displacement": displacement(site.target)}
                if isinstance(site, doc.Jump):
                    return Node(Schema.JumpData, fields | cells("taken"))
                return Node(Schema.BranchData, fields | cells("taken", "not_taken"))
            case doc.MultiBranch():
                arms = [self._arm(site.default, displacement, f"{path}.default")]
                for index, arm in enumerate(site.cases):
                    arms.append(self._arm(arm, displacement, f"{path}.cases[{index}]"))
                length = _length(length_of(site))
                return Node(Schema.MultiBranchData, {"length": length, "arms": arms})
            case doc.Ret():
                path_to_rows, width = f"{path}.returns", self.layout.bci_profile_width
                rows = enumerate(_padded(site.returns, width, doc.Return(), path_to_rows))
                returns = [self._return(r, displacement, f"{path_to_rows}[{i}]") for i, r in rows]
                return Node(Schema.RetData, cells("count") | {"returns": returns})
            case doc.CallType():
                return Node(Schema.CallTypeData, cells("count") | self._types(site, path))
            case doc.Counter():
                return Node(Schema.CounterData, cells("count"))
            case doc.ReceiverType() | doc.VirtualCall():
                return self._receivers(site, path)
        return None

    def _arm(self, arm: doc.Arm, displacement: Displacement, path: str) -> Node:
        count = self._cell(arm.count, f"{path}.count")
        return Node(Schema.Arm, {"count": count, "displacement": displacement(arm.target)})

    def _return(self, row: doc.Return, displacement: Displacement, path: str) -> Node:
        bci, distance = (-1, -1) if row.bci is None else (row.bci, displacement(row.bci))
        count = self._cell(row.count, f"{path}.count")
        return Node(Schema.RetRow, {"bci": bci, "count": count, "displacement": distance})

    def _receivers(self, site: doc.ReceiverType | doc.VirtualCall, path: str) -> Node:
        is_check, nonprofiled = isinstance(site, doc.ReceiverType), site.nonprofiled_count or 0
        if nonprofiled and not self.layout.has_nonprofiled_cell:
            raise cannot_store(f"{path}.nonprofiled_count", "this layout has no nonprofiled cell")
        type_width, method_width = self.layout.type_profile_width, self.layout.method_profile_width
        fields = {
            "count": self._cell(site.count, f"{path}.count", is_signed=is_check),
            "nonprofiled_count": self._cell(nonprofiled, f"{path}.nonprofiled_count"),
            "receivers": self._rows(site.receivers, type_width, f"{path}.receivers"),
        }
        if isinstance(site, doc.ReceiverType):
            return Node(Schema.ReceiverTypeData, fields)
        fields["methods"] = self._rows(site.methods, method_width, f"{path}.methods")
        call = Node(Schema.VirtualCallData, fields)
        if isinstance(site, doc.VirtualCallType):
            return Node(Schema.VirtualCallTypeData, {"call": call} | self._types(site, path))
        return call

    def _rows(self, rows: list[doc.Row], width: int, path: str) -> list[Node]:
        nodes = []
        for index, row in enumerate(_padded(rows, width, doc.Row(), path)):
            pointer = self._address(row, f"{path}[{index}]")
            count = self._cell(row.count, f"{path}[{index}].count")
            nodes.append(Node(Schema.Row, {"pointer": pointer, "count": count}))
        return nodes

    def _types(self, site: doc.CallType | doc.VirtualCallType, path: str) -> Fields:
        if not length_of(site):
            message = "this tag needs `arguments` or `returned`; a call with neither has tag 2 or 5"
            raise refuse(path, message, "HS-LENGTH-SHAPE")
        fields: Fields = {
            "length": _length(length_of(site)),
            "arguments": self._arguments(site.arguments, f"{path}.arguments"),
        }
        if site.returned is not None:
            fields["returned"] = self._entry(site.returned, f"{path}.returned")
        return {"types": Node(Schema.CallTypes, fields)}

    def _arguments(self, arguments: list[doc.Argument], path: str) -> list[Node]:
        return [
            Node(Schema.Argument, {"slot": each.slot, "entry": self._entry(each, f"{path}[{i}]")})
            for i, each in enumerate(arguments)
        ]

    def _entry(self, entry: doc.TypeEntry, path: str) -> int:
        address = self._address(entry, path)
        if address & STATUS_BITS:
            raise cannot_store(f"{path}.address", f"found {address:#x}, expected a multiple of 4")
        return address | NULL_SEEN * entry.null_seen | UNKNOWN * entry.unknown

    def _address(self, pointer: doc.Pointer, path: str) -> int:
        if pointer.address == 0 and pointer.name is not None:
            raise cannot_store(f"{path}.address", "0 is no pointer, so it can have no name")
        return self._cell(self.addresses.of(pointer), f"{path}.address")

    def _cell(self, value: int, path: str, is_signed: bool = False) -> int:
        limit = 1 << 8 * self.layout.len_cell - is_signed
        if not -limit <= value < limit:
            message = f"{int(value)} does not fit a cell of {self.layout.len_cell} bytes"
            raise cannot_store(path, message)
        return int(value)

    def _note_names(self, site: doc.Site, start: int, size: int, written: RecordNodes) -> None:
        offsets = pointer_offsets(doc.tag_of(site), size, self.layout)
        written.classes |= _named(getattr(site, "receivers", ()), start, offsets.receivers)
        written.methods |= _named(getattr(site, "methods", ()), start, offsets.methods)
        if isinstance(site, doc.CallType | doc.VirtualCallType):
            entries = [*site.arguments, site.returned or doc.TypeEntry()]
            written.classes |= _named(entries, start, offsets.entries)


def _length(num_cells: int) -> Node:
    """The schema writes whichever half this layout has, if any."""
    halves = {"high_half_first": bytes(4), "high_half_last": bytes(4)}
    return Node(Schema.Length, {"num_cells": num_cells, **halves})


def _padded(rows: list[Any], width: int, empty: object, path: str) -> list[Any]:
    if len(rows) > width:
        raise cannot_store(path, f"found {len(rows)} rows, but the layout's width is {width}")
    return rows + [empty] * (width - len(rows))


def _named(pointers: Sequence[doc.Pointer], start: int, offsets: Sequence[int]) -> dict[int, Name]:
    pairs = zip(pointers, offsets, strict=False)
    return {start + offset: each.name for each, offset in pairs if each.name is not None}
