"""From records that were checked to a document's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.areas import Areas
from profspec.hotspot.codec.records.offsets import pointer_offsets
from profspec.hotspot.codec.records.walk import LocatedRecord, displacements
from profspec.hotspot.codec.schema import Tag
from profspec.hotspot.model import accessors
from profspec.hotspot.releases import flag_names, reason_names
from profspec.hotspot.variants import Jvm, RecordLayout
from profspec.schema.kaitai import Struct, either_width
from profspec.values.scalars import Address, Int64, Name, UInt64

C = TypeVar("C", bound=doc.VirtualCall)
T = TypeVar("T", doc.CallType, doc.VirtualCallType)
Bcis = Mapping[int, int]
"""The bci of the record at each position."""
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

    def body(self, areas: Areas, with_answers: bool = True) -> Fields:
        """The document's keys for the five areas."""
        bcis = {record.position: record.stored.bci for record in areas.main}
        masks = either_width(areas.arg_info.stored.body, "masks") if areas.arg_info else None
        read = self.site if with_answers else self._bare_site
        return {
            "records": [read(record, bcis) for record in areas.main],
            "traps": [self._slot(record) for record in areas.traps],
            "free_slots": areas.free_slots,
            "arg_info": None if masks is None else list(map(UInt64, masks)),
            "parameters": self._parameters(areas.parameters) if areas.parameters else [],
            "handlers": [doc.Mark(**self._header(record.stored)) for record in areas.handlers],
        }

    def site(self, record: LocatedRecord, bcis: Bcis) -> doc.Site:
        """A record of the main area, with its place and the accessors' answers."""
        site = self._bare_site(record, bcis)
        profile = accessors.profile(site, self.layout, displacements(record))
        return replace(site, position=record.position, size=record.size, profile=profile)

    def flags(self, stored: Struct) -> list[doc.Flag]:
        if not stored.flag_byte:
            return []
        names, flags = flag_names(self.releases), stored.flags
        bits = (bit for bit in range(flags.bit_length()) if flags >> bit & 1)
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

    def _bare_site(self, record: LocatedRecord, bcis: Bcis) -> doc.Site:
        site, stored = _BY_TAG[record.tag](self, record, bcis), record.stored
        # Most headers hold only a tag and a bci.
        if stored.flag_byte or (self.layout.is_wide and stored.wide_trap_state):
            return replace(site, flags=self.flags(stored), trap=self._trap(stored))
        return site

    def _bit(self, record: LocatedRecord, bcis: Bcis) -> doc.Bit:
        return doc.Bit(bci=record.stored.bci)

    def _counter(self, record: LocatedRecord, bcis: Bcis) -> doc.Counter:
        return doc.Counter(bci=record.stored.bci, count=UInt64(record.stored.body.count))

    def _jump(self, record: LocatedRecord, bcis: Bcis) -> doc.Jump:
        body = record.stored.body
        target = bcis.get(record.position + body.displacement)
        return doc.Jump(bci=record.stored.bci, taken=UInt64(body.taken), target=target)

    def _branch(self, record: LocatedRecord, bcis: Bcis) -> doc.Branch:
        body = record.stored.body
        return doc.Branch(
            bci=record.stored.bci,
            taken=UInt64(body.taken),
            not_taken=UInt64(body.not_taken),
            target=bcis.get(record.position + body.displacement),
        )

    def _multi_branch(self, record: LocatedRecord, bcis: Bcis) -> doc.MultiBranch:
        arms = [
            doc.Arm(count=UInt64(arm.count), target=bcis.get(record.position + arm.displacement))
            for arm in record.stored.body.arms
        ]
        return doc.MultiBranch(bci=record.stored.bci, default=arms[0], cases=arms[1:])

    def _ret(self, record: LocatedRecord, bcis: Bcis) -> doc.Ret:
        body = record.stored.body
        rows = [
            doc.Return(bci=None if row.bci == -1 else row.bci, count=UInt64(row.count))
            for row in body.returns
        ]
        while rows and rows[-1] == doc.Return():
            rows.pop()
        return doc.Ret(bci=record.stored.bci, count=UInt64(body.count), returns=rows)

    def _receiver_type(self, record: LocatedRecord, bcis: Bcis) -> doc.ReceiverType:
        body, offsets = record.stored.body, pointer_offsets(record.tag, record.size, self.layout)
        return doc.ReceiverType(
            bci=record.stored.bci,
            count=Int64(body.count),
            nonprofiled_count=self._nonprofiled_count(body),
            receivers=self._rows(body.receivers, record.position, offsets.receivers),
        )

    def _virtual_call(self, record: LocatedRecord, bcis: Bcis) -> doc.VirtualCall:
        return self._call(doc.VirtualCall, record, record.stored.body)

    def _virtual_call_type(self, record: LocatedRecord, bcis: Bcis) -> doc.VirtualCallType:
        call = self._call(doc.VirtualCallType, record, record.stored.body.call)
        return self._with_types(call, record)

    def _call_type(self, record: LocatedRecord, bcis: Bcis) -> doc.CallType:
        call = doc.CallType(bci=record.stored.bci, count=UInt64(record.stored.body.count))
        return self._with_types(call, record)

    def _call(self, kind: type[C], record: LocatedRecord, call: Struct) -> C:
        offsets = pointer_offsets(record.tag, record.size, self.layout)
        return kind(
            bci=record.stored.bci,
            count=UInt64(call.count),
            nonprofiled_count=self._nonprofiled_count(call),
            receivers=self._rows(call.receivers, record.position, offsets.receivers),
            methods=self._rows(call.methods, record.position, offsets.methods),
        )

    def _with_types(self, call: T, record: LocatedRecord) -> T:
        types, start, returned = record.stored.body.types, record.position, None
        entries = pointer_offsets(record.tag, record.size, self.layout).entries
        if types.length.num_cells % 2:
            returned = doc.TypeEntry(**self._entry(types.returned, start + entries[-1]))
        arguments = self._arguments(types.arguments, start, entries)
        return replace(call, arguments=arguments, returned=returned)

    def _nonprofiled_count(self, stored: Struct) -> UInt64 | None:
        return UInt64(stored.nonprofiled_count) if self.layout.has_nonprofiled_cell else None

    def _rows(self, stored: list[Struct], start: int, offsets: Sequence[int]) -> list[doc.Row]:
        """Without the empty ones at the end."""
        if not stored:
            return []
        used, rows = len(stored), []
        while used and not (stored[used - 1].pointer or stored[used - 1].count):
            used -= 1
        for index in range(used):
            row = stored[index]
            name = self.name_at(start + offsets[index], row.pointer) if row.pointer else None
            rows.append(doc.Row(address=Address(row.pointer), name=name, count=UInt64(row.count)))
        return rows

    def _entry(self, cell: int, position: int) -> Fields:
        address = cell & ~STATUS_BITS
        return {
            "address": Address(address),
            "name": self.name_at(position, address) if address else None,
            "null_seen": bool(cell & NULL_SEEN),
            "unknown": bool(cell & UNKNOWN),
        }

    def _arguments(
        self, stored: list[Struct], start: int, offsets: Sequence[int]
    ) -> list[doc.Argument]:
        return [
            doc.Argument(slot=argument.slot, **self._entry(argument.entry, start + offsets[index]))
            for index, argument in enumerate(stored)
        ]

    def _parameters(self, record: LocatedRecord) -> list[doc.Argument]:
        entries = pointer_offsets(record.tag, record.size, self.layout).entries
        return self._arguments(record.stored.body.parameters, record.position, entries)

    def _slot(self, record: LocatedRecord) -> doc.Slot:
        head = self._header(record.stored)
        if record.tag == Tag.bit:
            return doc.BitSlot(**head)
        (offset,) = pointer_offsets(record.tag, record.size, self.layout).methods
        address = record.stored.body.method
        name = self.name_at(record.position + offset, address) if address else None
        return doc.SpeculativeSlot(**head, method=doc.Pointer(address=Address(address), name=name))


_BY_TAG: dict[int, Callable[[RecordReader, LocatedRecord, Bcis], doc.Site]] = {
    Tag.bit: RecordReader._bit,
    Tag.counter: RecordReader._counter,
    Tag.jump: RecordReader._jump,
    Tag.receiver_type: RecordReader._receiver_type,
    Tag.virtual_call: RecordReader._virtual_call,
    Tag.ret: RecordReader._ret,
    Tag.branch: RecordReader._branch,
    Tag.multi_branch: RecordReader._multi_branch,
    Tag.call_type: RecordReader._call_type,
    Tag.virtual_call_type: RecordReader._virtual_call_type,
}
