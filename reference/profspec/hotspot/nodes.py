"""From a document's records to nodes for the generated writer. Nothing is dropped or wrapped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Any

from profspec.documents import refuse
from profspec.errors import InvalidInputError
from profspec.generated.hotspot_method_data import HotspotMethodData as Schema
from profspec.hotspot import document as doc
from profspec.hotspot import walk as w
from profspec.hotspot.placing import Placement, length_of
from profspec.hotspot.records import MANY, NULL_SEEN, STATUS_BITS, UNKNOWN, recompiled_bit
from profspec.hotspot.releases import Candidates, flag_names, reason_names
from profspec.hotspot.variants import LARGEST_PROFILE, Geometry
from profspec.schema.kaitai import Node
from profspec.values.scalars import Name
from profspec.values.wording import brief

Fields = dict[str, Any]


def cannot_store(path: str, message: str) -> InvalidInputError:
    return refuse(path, message, "HS-WRITE-RANGE")


class Addresses:
    """The address to write for each pointer of a document."""

    def __init__(self, pointers: Iterable[doc.Pointer], len_cell: int, may_move: bool) -> None:
        """`may_move`: names are written too, so a named pointer may take an address that fits."""
        self._limit = 1 << 8 * len_cell if may_move else 1 << 64
        self._chosen: dict[tuple[int | None, Name | None], int] = {}
        taken = set()
        for pointer in pointers:
            if pointer.address and pointer.address < self._limit:
                taken.add(pointer.address)
                self._chosen.setdefault((None, pointer.name), pointer.address)
        self._unused = (address for address in count(0x1000_0000, 0x100) if address not in taken)

    def of(self, pointer: doc.Pointer) -> int:
        address = pointer.address
        if pointer.name is None or (address is not None and address < self._limit):
            return address or 0
        if (address, pointer.name) not in self._chosen:
            self._chosen[address, pointer.name] = next(self._unused)
        return self._chosen[address, pointer.name]


@dataclass
class Written:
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
    """By position."""
    methods: dict[int, Name] = field(default_factory=dict)


@dataclass(frozen=True)
class RecordWriter:
    geometry: Geometry
    candidates: Candidates
    addresses: Addresses

    def body(self, body: doc.Body, path: str, is_main_only: bool = False) -> Written:
        for index, (earlier, later) in enumerate(pairwise(body.records), 1):
            if later.bci <= earlier.bci:
                message = f"found {later.bci}, expected more than the {earlier.bci} before it"
                raise refuse(f"{path}.records[{index}].bci", message, "HS-BCI-ORDER")
        placement, written = Placement(body.records, self.geometry), Written()
        free = body.free_slots * w.fixed_size(w.FREE, self.geometry)
        if placement.starts[-1] + free >= LARGEST_PROFILE - 1024:
            raise cannot_store(
                path, f"the profile is over the limit of {LARGEST_PROFILE >> 20} MiB"
            )
        for index, record in enumerate(body.records):
            place = f"{path}.records[{index}]"
            fields = self._site(record, index, placement, place)
            written.main.append(self._record(doc.tag_of(record), record, fields, place))
            self._note_names(record, placement.starts[index], placement.sizes[index], written)
        written.size = written.len_main = placement.starts[-1]
        if not is_main_only:
            self._rest(body, path, written)
        return written

    def _rest(self, body: doc.Body, path: str, written: Written) -> None:
        def add(tag: int, mark: doc.Mark, cells: Node | None, place: str, length: int = 0) -> None:
            written.rest.append(self._record(tag, mark, cells, place))
            written.size += w.fixed_size(tag, self.geometry) + length * self.geometry.len_cell

        blank = doc.Mark(bci=0)
        for index, slot in enumerate(body.traps):
            place, cells = f"{path}.traps[{index}]", None
            if isinstance(slot, doc.SpeculativeSlot):
                fields = {"method": self._address(slot.method, f"{place}.method")}
                cells = Node(Schema.SpeculativeTrapData, fields | {"padding": bytes(4)})
                if slot.method.name is not None:
                    (offset,) = w.pointer_cells(w.SPECULATIVE_TRAP, 0, self.geometry).methods
                    written.methods[written.size + offset] = slot.method.name
            add(doc.tag_of(slot), slot, cells, place)
        len_free = body.free_slots * w.fixed_size(w.FREE, self.geometry)
        written.free = slice(written.size, written.size + len_free)
        written.size += len_free
        masks = [self._cell(mask, f"{path}.arg_info") for mask in body.arg_info or ()]
        cells = Node(Schema.ArgInfoData, {"length": _length(len(masks)), "masks": masks})
        add(w.ARG_INFO, blank, cells, path, len(masks))
        if body.parameters:
            written.ofs_parameters, length = written.size, 2 * len(body.parameters)
            entries = self._arguments(body.parameters, f"{path}.parameters")
            cells = Node(
                Schema.ParametersTypeData, {"length": _length(length), "parameters": entries}
            )
            add(w.PARAMETERS, blank, cells, path, length)
            size = written.size - written.ofs_parameters
            offsets = w.pointer_cells(w.PARAMETERS, size, self.geometry).entries
            written.classes |= _named(body.parameters, written.ofs_parameters, offsets)
        written.ofs_handlers = written.size
        if body.handlers and not all(release.has_handlers for release in self.candidates):
            raise cannot_store(f"{path}.handlers", "only JDK 22 and later have handler records")
        for index, handler in enumerate(body.handlers):
            add(w.BIT, handler, None, f"{path}.handlers[{index}]")

    def _record(self, tag: int, head: doc.Mark | doc.Site, body: Node | None, path: str) -> Node:
        flags, state = self._flags(head.flags, path), self._trap_state(head.trap, path)
        fields: Fields = {"tag": Schema.Tags(tag), "bci": head.bci}
        if self.geometry.is_wide:
            fields |= {"flag_byte": flags, "wide_trap_state": state}
        else:
            fields |= {
                "flag_byte": flags | state << 4,
                "padding": bytes(self.geometry.len_cell - 4),
            }
        return Node(Schema.Record, fields if body is None else fields | {"body": body})

    def _flags(self, flags: list[doc.Flag], path: str) -> int:
        names, bits = flag_names(self.candidates), 0
        for flag in flags:
            bit = names.index(flag) if flag in names else flag
            if isinstance(bit, str) or bit >= (8 if self.geometry.is_wide else 4):
                allowed = ", ".join(filter(None, names))
                raise cannot_store(f"{path}.flags", f"there is no flag {flag} here, only {allowed}")
            bits |= 1 << bit
        return bits

    def _trap_state(self, trap: doc.Trap | None, path: str) -> int:
        if trap is None:
            return 0
        top = recompiled_bit(self.geometry)
        names = reason_names(self.candidates)[: top - 1]
        number = names.index(trap.reason) if trap.reason in names else trap.reason
        if trap.reason == MANY:
            number = top - 1
        elif isinstance(number, str) or number >= top - 1:
            allowed = ", ".join([*filter(None, names[1:9]), MANY])
            message = f"a header here cannot hold the reason {brief(trap.reason)}; use {allowed}"
            raise cannot_store(f"{path}.trap.reason", message)
        return int(number) | top * trap.recompiled

    def _site(self, site: doc.Site, index: int, placement: Placement, path: str) -> Node | None:
        def cells(*names: str) -> Fields:
            return {name: self._cell(getattr(site, name), f"{path}.{name}") for name in names}

        match site:
            case doc.Jump() | doc.Branch():
                fields = {"displacement": placement.displacement(index, site.target)}
                if isinstance(site, doc.Jump):
                    return Node(Schema.JumpData, fields | cells("taken"))
                return Node(Schema.BranchData, fields | cells("taken", "not_taken"))
            case doc.MultiBranch():
                arms = {"default": site.default} | {
                    f"cases[{i}]": a for i, a in enumerate(site.cases)
                }
                nodes = [
                    Node(
                        Schema.Arm,
                        {
                            "count": self._cell(arm.count, f"{path}.{key}.count"),
                            "displacement": placement.displacement(index, arm.target),
                        },
                    )
                    for key, arm in arms.items()
                ]
                return Node(
                    Schema.MultiBranchData, {"length": _length(length_of(site)), "arms": nodes}
                )
            case doc.Ret():
                returns = self._returns(site, index, placement, f"{path}.returns")
                return Node(Schema.RetData, cells("count") | {"returns": returns})
            case doc.CallType():
                return Node(Schema.CallTypeData, cells("count") | self._types(site, path))
            case doc.Counter():
                return Node(Schema.CounterData, cells("count"))
            case doc.ReceiverType() | doc.VirtualCall():
                return self._receivers(site, path)
        return None

    def _returns(self, site: doc.Ret, index: int, placement: Placement, path: str) -> list[Node]:
        width = self.geometry.bci_profile_width
        return [
            Node(
                Schema.RetRow,
                {
                    "bci": -1 if row.bci is None else row.bci,
                    "count": self._cell(row.count, f"{path}[{place}].count"),
                    "displacement": -1
                    if row.bci is None
                    else placement.displacement(index, row.bci),
                },
            )
            for place, row in enumerate(_padded(site.returns, width, doc.Return(), path))
        ]

    def _receivers(self, site: doc.ReceiverType | doc.VirtualCall, path: str) -> Node:
        is_check, geometry = isinstance(site, doc.ReceiverType), self.geometry
        if site.nonprofiled_count and not geometry.has_nonprofiled_cell:
            raise cannot_store(f"{path}.nonprofiled_count", "this layout has no nonprofiled cell")
        fields = {
            "count": self._cell(site.count, f"{path}.count", is_signed=is_check),
            "nonprofiled_count": self._cell(
                site.nonprofiled_count or 0, f"{path}.nonprofiled_count"
            ),
            "receivers": self._rows(
                site.receivers, geometry.type_profile_width, f"{path}.receivers"
            ),
        }
        if isinstance(site, doc.ReceiverType):
            return Node(Schema.ReceiverTypeData, fields)
        fields["methods"] = self._rows(
            site.methods, geometry.method_profile_width, f"{path}.methods"
        )
        call = Node(Schema.VirtualCallData, fields)
        if isinstance(site, doc.VirtualCallType):
            return Node(Schema.VirtualCallTypeData, {"call": call} | self._types(site, path))
        return call

    def _rows(self, rows: list[doc.Row], width: int, path: str) -> list[Node]:
        return [
            Node(
                Schema.Row,
                {
                    "pointer": self._address(row, f"{path}[{index}]"),
                    "count": self._cell(row.count, f"{path}[{index}].count"),
                },
            )
            for index, row in enumerate(_padded(rows, width, doc.Row(), path))
        ]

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
            Node(
                Schema.Argument, {"slot": each.slot, "entry": self._entry(each, f"{path}[{index}]")}
            )
            for index, each in enumerate(arguments)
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
        limit = 1 << 8 * self.geometry.len_cell - is_signed
        if not -limit <= value < limit:
            message = f"{int(value)} does not fit a cell of {self.geometry.len_cell} bytes"
            raise cannot_store(path, message)
        return int(value)

    def _note_names(self, site: doc.Site, start: int, size: int, written: Written) -> None:
        offsets = w.pointer_cells(doc.tag_of(site), size, self.geometry)
        written.classes |= _named(getattr(site, "receivers", ()), start, offsets.receivers)
        written.methods |= _named(getattr(site, "methods", ()), start, offsets.methods)
        if isinstance(site, doc.CallType | doc.VirtualCallType):
            entries = [*site.arguments, site.returned or doc.TypeEntry()]
            written.classes |= _named(entries, start, offsets.entries)


def _length(num_cells: int) -> Node:
    halves = {"high_half_first": bytes(4), "high_half_last": bytes(4)}
    return Node(Schema.Length, {"num_cells": num_cells, **halves})


def _padded(rows: list[Any], width: int, empty: object, path: str) -> list[Any]:
    if len(rows) > width:
        raise cannot_store(path, f"found {len(rows)} rows, but the layout's width is {width}")
    return rows + [empty] * (width - len(rows))


def _named(pointers: Sequence[doc.Pointer], start: int, offsets: Sequence[int]) -> dict[int, Name]:
    pairs = zip(pointers, offsets, strict=False)
    return {start + offset: each.name for each, offset in pairs if each.name is not None}
