"""From a document's records to their bytes: each header, and the five areas in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from profspec.documents import refuse
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import Addresses
from profspec.hotspot.codec.records.cell_writer import CellWriter, cannot_store
from profspec.hotspot.codec.records.engine import Engine, Part
from profspec.hotspot.codec.records.offsets import fixed_size, pointer_offsets
from profspec.hotspot.codec.records.positions import Positions
from profspec.hotspot.codec.records.reader import (
    MANY,
    Fields,
    recompiled_bit,
)
from profspec.hotspot.codec.schema import Schema, Tag
from profspec.hotspot.releases import flag_names, reason_names
from profspec.hotspot.variants import LARGEST_PROFILE, Jvm
from profspec.schema.kaitai import both_widths
from profspec.values.scalars import Name
from profspec.values.wording import brief

_BLANK = doc.Mark(bci=0)
_TAGS = {int(tag): tag for tag in Tag}


@dataclass
class Written:
    """One method's records, and what its header or its line must say of them."""

    data: bytes = b""
    len_main: int = 0
    ofs_parameters: int | None = None
    ofs_handlers: int = 0
    classes: dict[int, Name] = field(default_factory=dict)
    """The name of each class pointer, by its position. `methods` is alike."""
    methods: dict[int, Name] = field(default_factory=dict)


class RecordWriter:
    """Each method takes the `path` of its value in the document, to name it in an error."""

    def __init__(self, jvm: Jvm, addresses: Addresses, engine: Engine) -> None:
        self.releases, self.layout = jvm
        self.engine, self.part = engine, engine.part_maker(self.layout)
        self.cells = CellWriter(self.layout, addresses, self.part)
        self._padding = bytes(self.layout.len_cell - 4)

    def body(self, body: doc.Body, path: str, is_main_only: bool = False) -> Written:
        for index, (earlier, later) in enumerate(pairwise(body.records), 1):
            if later.bci <= earlier.bci:
                message = f"found {later.bci}, expected more than the {earlier.bci} before it"
                raise refuse(f"{path}.records[{index}].bci", message, "HS-BCI-ORDER")
        positions = Positions(body.records, self.layout)
        written = Written(len_main=positions.starts[-1])
        free = body.free_slots * fixed_size(Tag.free, self.layout)
        if written.len_main + free >= LARGEST_PROFILE - 1024:
            message = f"the profile is over the limit of {LARGEST_PROFILE >> 20} MiB"
            raise cannot_store(path, message)
        records, displacement = [], positions.displacement
        for index, site in enumerate(body.records):
            place = f"{path}.records[{index}]"
            cells = self.cells.site(site, index, displacement, place)
            records.append(self._record(doc.TAGS[type(site)], site, cells, place))
            if type(site) in doc.WITH_POINTERS:
                self._note_names(site, positions.starts[index], positions.sizes[index], written)
        written.data = self.engine.write(records, written.len_main, self.layout)
        if not is_main_only:
            self._rest(body, path, written)
        return written

    def _rest(self, body: doc.Body, path: str, written: Written) -> None:
        data = bytearray(written.data)

        def add(tag: int, mark: doc.Mark, cells: Part, place: str, length: int = 0) -> None:
            size = fixed_size(tag, self.layout) + length * self.layout.len_cell
            record = self._record(tag, mark, cells, place)
            data.extend(self.engine.write([record], size, self.layout))

        for index, slot in enumerate(body.traps):
            place, cells = f"{path}.traps[{index}]", None
            if isinstance(slot, doc.SpeculativeSlot):
                fields = {"method": self.cells.address(slot.method, f"{place}.method")}
                cells = self.part(Schema.SpeculativeTrapData, fields | {"padding": bytes(4)})
                if slot.method.name is not None:
                    size = fixed_size(Tag.speculative_trap, self.layout)
                    (offset,) = pointer_offsets(Tag.speculative_trap, size, self.layout).methods
                    written.methods[len(data) + offset] = slot.method.name
            add(doc.tag_of(slot), slot, cells, place)
        data += bytes(body.free_slots * fixed_size(Tag.free, self.layout))
        masks = [self.cells.cell(mask, path, "arg_info") for mask in body.arg_info or ()]
        listed: Fields = {"length": self.cells.length(len(masks))} | both_widths("masks", masks)
        add(Tag.arg_info, _BLANK, self.part(Schema.ArgInfoData, listed), path, len(masks))
        if body.parameters:
            start, length = len(data), 2 * len(body.parameters)
            entries = self.cells.arguments(body.parameters, f"{path}.parameters")
            listed = {"length": self.cells.length(length), "parameters": entries}
            cells = self.part(Schema.ParametersTypeData, listed)
            add(Tag.parameters_type, _BLANK, cells, path, length)
            offsets = pointer_offsets(Tag.parameters_type, len(data) - start, self.layout).entries
            _note(written.classes, body.parameters, start, offsets)
            written.ofs_parameters = start
        written.ofs_handlers = len(data)
        if body.handlers and not all(release.has_handlers for release in self.releases):
            raise cannot_store(f"{path}.handlers", "only JDK 22 and later have handler records")
        for index, handler in enumerate(body.handlers):
            add(Tag.bit, handler, None, f"{path}.handlers[{index}]")
        written.data = bytes(data)

    def _record(self, tag: int, head: doc.Mark | doc.Site, body: Part, path: str) -> Part:
        """Of `wide_trap_state` and `padding`, the schema writes the one that this layout has."""
        flags = self._flags(head.flags, path) if head.flags else 0
        state = self._trap_state(head.trap, path) if head.trap else 0
        fields = {
            "tag": _TAGS[tag],
            "flag_byte": flags if self.layout.is_wide else flags | state << 4,
            "bci": head.bci,
            "wide_trap_state": state,
            "padding": self._padding,
            "body": body,
        }
        return self.part(Schema.Record, fields)

    def _flags(self, flags: list[doc.Flag], path: str) -> int:
        names, bits = flag_names(self.releases), 0
        for flag in flags:
            bit = names.index(flag) if flag in names else flag
            if isinstance(bit, str) or bit >= (8 if self.layout.is_wide else 4):
                allowed = ", ".join(filter(None, names))
                raise cannot_store(f"{path}.flags", f"there is no flag {flag} here, only {allowed}")
            bits |= 1 << bit
        return bits

    def _trap_state(self, trap: doc.Trap, path: str) -> int:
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

    def _note_names(self, site: doc.Site, start: int, size: int, written: Written) -> None:
        offsets = pointer_offsets(doc.TAGS[type(site)], size, self.layout)
        if offsets.receivers:
            _note(written.classes, getattr(site, "receivers", ()), start, offsets.receivers)
        if offsets.methods:
            _note(written.methods, getattr(site, "methods", ()), start, offsets.methods)
        if offsets.entries and isinstance(site, (doc.CallType, doc.VirtualCallType)):
            entries = [*site.arguments, site.returned] if site.returned else site.arguments
            _note(written.classes, entries, start, offsets.entries)


def _note(
    names: dict[int, Name], pointers: Sequence[doc.Pointer], start: int, offsets: Sequence[int]
) -> None:
    for index, pointer in enumerate(pointers):
        if pointer.name is not None:
            names[start + offsets[index]] = pointer.name
