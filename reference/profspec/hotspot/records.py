"""From the generated reader's records to a document's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec.structs import replace

from profspec.hotspot import accessors
from profspec.hotspot import document as doc
from profspec.hotspot import walk as w
from profspec.hotspot.check import Areas
from profspec.hotspot.releases import Candidates, flag_names, reason_names
from profspec.hotspot.variants import Geometry
from profspec.hotspot.walk import Placed
from profspec.schema.kaitai import Struct
from profspec.values.scalars import Address, Int64, Name, UInt64

T = TypeVar("T")
Fields = dict[str, Any]
Namer = Callable[[int, int], Name | None]
"""From a cell's position and the pointer in it to the pointer's name."""
NULL_SEEN = 1
UNKNOWN = 2
STATUS_BITS = NULL_SEEN | UNKNOWN
MANY = "many"


def recompiled_bit(geometry: Geometry) -> int:
    """The top bit of a trap state. All the bits below it, together, mean several reasons."""
    return 0x8000_0000 if geometry.is_wide else 0x8


@dataclass(frozen=True)
class RecordReader:
    geometry: Geometry
    candidates: Candidates
    name_at: Namer

    def body(self, areas: Areas) -> Fields:
        """The document's keys for the five areas."""
        bcis = {record.position: record.stored.bci for record in areas.main}
        masks = areas.arg_info.stored.body.masks if areas.arg_info else None
        return {
            "records": [self.site(record, bcis) for record in areas.main],
            "traps": [self._slot(record) for record in areas.traps],
            "free_slots": areas.free_slots,
            "arg_info": None if masks is None else [UInt64(mask) for mask in masks],
            "parameters": self._parameters(areas.parameters) if areas.parameters else [],
            "handlers": [doc.Mark(**self._header(record.stored)) for record in areas.handlers],
        }

    def site(self, record: Placed, bcis: Mapping[int, int]) -> doc.Site:
        """A record of the main area. `bcis` has the bci of the record at each position."""
        site = self._site(record, bcis)
        profile = accessors.profile(site, self.geometry, w.displacements(record))
        return replace(site, position=record.position, size=record.size, profile=profile)

    def flags(self, stored: Struct) -> list[doc.Flag]:
        if not stored.flag_byte:
            return []
        names = flag_names(self.candidates)
        bits = (bit for bit in range(8) if stored.flags >> bit & 1)
        return [(names[bit] if bit < len(names) else None) or bit for bit in bits]

    def _header(self, stored: Struct) -> Fields:
        return {"bci": stored.bci, "flags": self.flags(stored), "trap": self._trap(stored)}

    def _trap(self, stored: Struct) -> doc.Trap | None:
        if not (state := stored.trap_state):
            return None
        top, names = recompiled_bit(self.geometry), reason_names(self.candidates)
        number = state & (top - 1)
        name = MANY if number == top - 1 else names[number] if number < len(names) else None
        return doc.Trap(reason=name or number, recompiled=state >= top)

    def _site(self, record: Placed, bcis: Mapping[int, int]) -> doc.Site:
        head, tag = self._header(record.stored), record.tag
        if tag == w.BIT:
            return doc.Bit(**head)
        body = record.stored.body
        if tag == w.COUNTER:
            return doc.Counter(**head, count=UInt64(body.count))
        if tag in (w.JUMP, w.BRANCH):
            head["target"] = bcis.get(record.position + body.displacement)
            if tag == w.JUMP:
                return doc.Jump(**head, taken=UInt64(body.taken))
            return doc.Branch(**head, taken=UInt64(body.taken), not_taken=UInt64(body.not_taken))
        if tag == w.MULTI_BRANCH:
            default, *cases = (
                doc.Arm(
                    count=UInt64(arm.count), target=bcis.get(record.position + arm.displacement)
                )
                for arm in body.arms
            )
            return doc.MultiBranch(**head, default=default, cases=cases)
        if tag == w.RET:
            rows = [
                doc.Return(bci=None if row.bci == -1 else row.bci, count=UInt64(row.count))
                for row in body.returns
            ]
            return doc.Ret(**head, count=UInt64(body.count), returns=_trimmed(rows, doc.Return()))
        return self._typed_site(record, head)

    def _typed_site(self, record: Placed, head: Fields) -> doc.Site:
        body, start = record.stored.body, record.position
        cells = w.pointer_cells(record.tag, record.size, self.geometry)
        if record.tag in (w.CALL_TYPE, w.VIRTUAL_CALL_TYPE):
            head["arguments"] = self._arguments(body.types.arguments, start, cells.entries)
            if body.types.length.num_cells % 2:
                entry = self._entry(body.types.returned, start + cells.entries[-1])
                head["returned"] = doc.TypeEntry(**entry)
            if record.tag == w.CALL_TYPE:
                return doc.CallType(**head, count=UInt64(body.count))
            body = body.call
        if self.geometry.has_nonprofiled_cell:
            head["nonprofiled_count"] = UInt64(body.nonprofiled_count)
        head["receivers"] = self._rows(body.receivers, start, cells.receivers)
        if record.tag == w.RECEIVER_TYPE:
            return doc.ReceiverType(**head, count=Int64(body.count))
        kind = doc.VirtualCall if record.tag == w.VIRTUAL_CALL else doc.VirtualCallType
        methods = self._rows(body.methods, start, cells.methods)
        return kind(**head, count=UInt64(body.count), methods=methods)

    def _rows(self, stored: list[Struct], start: int, offsets: range) -> list[doc.Row]:
        rows = [
            doc.Row(**self._pointer(row.pointer, start + offset), count=UInt64(row.count))
            for row, offset in zip(stored, offsets, strict=True)
        ]
        return _trimmed(rows, _EMPTY_ROW)

    def _pointer(self, address: int, position: int) -> Fields:
        name = self.name_at(position, address) if address else None
        return {"address": Address(address), "name": name}

    def _entry(self, cell: int, position: int) -> Fields:
        status = {"null_seen": bool(cell & NULL_SEEN), "unknown": bool(cell & UNKNOWN)}
        return self._pointer(cell & ~STATUS_BITS, position) | status

    def _arguments(self, stored: list[Struct], start: int, cells: list[int]) -> list[doc.Argument]:
        return [
            doc.Argument(slot=argument.slot, **self._entry(argument.entry, start + offset))
            for argument, offset in zip(stored, cells, strict=False)
        ]

    def _parameters(self, record: Placed) -> list[doc.Argument]:
        entries = w.pointer_cells(record.tag, record.size, self.geometry).entries
        return self._arguments(record.stored.body.parameters, record.position, entries)

    def _slot(self, record: Placed) -> doc.Slot:
        head = self._header(record.stored)
        if record.tag == w.BIT:
            return doc.BitSlot(**head)
        (offset,) = w.pointer_cells(record.tag, record.size, self.geometry).methods
        method = self._pointer(record.stored.body.method, record.position + offset)
        return doc.SpeculativeSlot(**head, method=doc.Pointer(**method))


_EMPTY_ROW = doc.Row(address=Address(0))


def _trimmed(rows: list[T], empty: T) -> list[T]:
    while rows and rows[-1] == empty:
        rows.pop()
    return rows
