"""From records that were checked to a document's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.areas import Areas
from profspec.hotspot.codec.records.offsets import pointer_offsets
from profspec.hotspot.codec.records.walk import LocatedRecord, displacements
from profspec.hotspot.codec.schema import WITH_CALL_TYPES, Tag
from profspec.hotspot.model import accessors
from profspec.hotspot.releases import flag_names, reason_names
from profspec.hotspot.variants import Jvm, RecordLayout
from profspec.schema.kaitai import Struct, either_width
from profspec.values.scalars import Address, Int64, Name, UInt64

T = TypeVar("T")
Fields = dict[str, Any]
Namer = Callable[[int, int], Name | None]
"""Names a pointer, given its position and value. A line names positions; `--names`, values."""
# A class's address is a multiple of 4, so a type entry uses its two low bits for these.
NULL_SEEN = 1
UNKNOWN = 2
STATUS_BITS = NULL_SEEN | UNKNOWN
MANY = "many"


def recompiled_bit(layout: RecordLayout) -> int:
    """The top bit of a trap state. All the bits below it, together, mean several reasons."""
    return 0x8000_0000 if layout.is_wide else 0x8


class RecordReader:
    """Gives names to flags, reasons and pointers, and turns displacements into bcis."""

    def __init__(self, jvm: Jvm, name_at: Namer) -> None:
        self.releases, self.layout = jvm
        self.name_at = name_at

    def body(self, areas: Areas) -> Fields:
        """The document's keys for the five areas."""
        bcis = {record.position: record.stored.bci for record in areas.main}
        masks = either_width(areas.arg_info.stored.body, "masks") if areas.arg_info else None
        return {
            "records": [self.site(record, bcis) for record in areas.main],
            "traps": [self._slot(record) for record in areas.traps],
            "free_slots": areas.free_slots,
            "arg_info": None if masks is None else [UInt64(mask) for mask in masks],
            "parameters": self._parameters(areas.parameters) if areas.parameters else [],
            "handlers": [doc.Mark(**self._header(record.stored)) for record in areas.handlers],
        }

    def site(self, record: LocatedRecord, bcis: Mapping[int, int]) -> doc.Site:
        """A record of the main area. `bcis` has the bci of the record at each position."""
        site = self._site(record, bcis)
        profile = accessors.profile(site, self.layout, displacements(record))
        return replace(site, position=record.position, size=record.size, profile=profile)

    def flags(self, stored: Struct) -> list[doc.Flag]:
        if not stored.flag_byte:
            return []
        names = flag_names(self.releases)
        bits = (bit for bit in range(8) if stored.flags >> bit & 1)
        return [(names[bit] if bit < len(names) else None) or bit for bit in bits]

    def _header(self, stored: Struct) -> Fields:
        return {"bci": stored.bci, "flags": self.flags(stored), "trap": self._trap(stored)}

    def _trap(self, stored: Struct) -> doc.Trap | None:
        if not (state := stored.trap_state):
            return None
        top, names = recompiled_bit(self.layout), reason_names(self.releases)
        number = state & (top - 1)
        name = MANY if number == top - 1 else names[number] if number < len(names) else None
        return doc.Trap(reason=name or number, recompiled=state >= top)

    def _site(self, record: LocatedRecord, bcis: Mapping[int, int]) -> doc.Site:
        head, tag = self._header(record.stored), record.tag
        if tag == Tag.bit:
            return doc.Bit(**head)
        body = record.stored.body
        if tag == Tag.counter:
            return doc.Counter(**head, count=UInt64(body.count))
        if tag in (Tag.jump, Tag.branch):
            head["target"] = bcis.get(record.position + body.displacement)
            if tag == Tag.jump:
                return doc.Jump(**head, taken=UInt64(body.taken))
            return doc.Branch(**head, taken=UInt64(body.taken), not_taken=UInt64(body.not_taken))
        if tag == Tag.multi_branch:
            start = record.position
            default, *cases = (
                doc.Arm(count=UInt64(arm.count), target=bcis.get(start + arm.displacement))
                for arm in body.arms
            )
            return doc.MultiBranch(**head, default=default, cases=cases)
        if tag == Tag.ret:
            rows = [
                doc.Return(bci=None if row.bci == -1 else row.bci, count=UInt64(row.count))
                for row in body.returns
            ]
            returns = _without_empty_end(rows, doc.Return())
            return doc.Ret(**head, count=UInt64(body.count), returns=returns)
        return self._typed_site(record, head)

    def _typed_site(self, record: LocatedRecord, head: Fields) -> doc.Site:
        body, start = record.stored.body, record.position
        offsets = pointer_offsets(record.tag, record.size, self.layout)
        if record.tag in WITH_CALL_TYPES:
            head["arguments"] = self._arguments(body.types.arguments, start, offsets.entries)
            if body.types.length.num_cells % 2:
                entry = self._entry(body.types.returned, start + offsets.entries[-1])
                head["returned"] = doc.TypeEntry(**entry)
            if record.tag == Tag.call_type:
                return doc.CallType(**head, count=UInt64(body.count))
            body = body.call
        if self.layout.has_nonprofiled_cell:
            head["nonprofiled_count"] = UInt64(body.nonprofiled_count)
        head["receivers"] = self._rows(body.receivers, start, offsets.receivers)
        if record.tag == Tag.receiver_type:
            return doc.ReceiverType(**head, count=Int64(body.count))
        kind = doc.VirtualCall if record.tag == Tag.virtual_call else doc.VirtualCallType
        methods = self._rows(body.methods, start, offsets.methods)
        return kind(**head, count=UInt64(body.count), methods=methods)

    def _rows(self, stored: list[Struct], start: int, offsets: Sequence[int]) -> list[doc.Row]:
        rows = [
            doc.Row(**self._pointer(row.pointer, start + offset), count=UInt64(row.count))
            for row, offset in zip(stored, offsets, strict=True)
        ]
        return _without_empty_end(rows, _EMPTY_ROW)

    def _pointer(self, address: int, position: int) -> Fields:
        name = self.name_at(position, address) if address else None
        return {"address": Address(address), "name": name}

    def _entry(self, cell: int, position: int) -> Fields:
        status = {"null_seen": bool(cell & NULL_SEEN), "unknown": bool(cell & UNKNOWN)}
        return self._pointer(cell & ~STATUS_BITS, position) | status

    def _arguments(
        self, stored: list[Struct], start: int, offsets: Sequence[int]
    ) -> list[doc.Argument]:
        return [
            doc.Argument(slot=argument.slot, **self._entry(argument.entry, start + offset))
            for argument, offset in zip(stored, offsets, strict=False)
        ]

    def _parameters(self, record: LocatedRecord) -> list[doc.Argument]:
        entries = pointer_offsets(record.tag, record.size, self.layout).entries
        return self._arguments(record.stored.body.parameters, record.position, entries)

    def _slot(self, record: LocatedRecord) -> doc.Slot:
        head = self._header(record.stored)
        if record.tag == Tag.bit:
            return doc.BitSlot(**head)
        (offset,) = pointer_offsets(record.tag, record.size, self.layout).methods
        method = self._pointer(record.stored.body.method, record.position + offset)
        return doc.SpeculativeSlot(**head, method=doc.Pointer(**method))


_EMPTY_ROW = doc.Row(address=Address(0))


def _without_empty_end(rows: list[T], empty: T) -> list[T]:
    while rows and rows[-1] == empty:
        rows.pop()
    return rows
