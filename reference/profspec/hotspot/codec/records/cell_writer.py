"""The cells that follow a record's header. Nothing is dropped or wrapped."""

from collections.abc import Callable
from functools import partial
from typing import Any

from profspec.documents import refuse
from profspec.errors import InvalidInputError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.addresses import Addresses
from profspec.hotspot.codec.records.engine import Part, PartMaker
from profspec.hotspot.codec.records.positions import length_of
from profspec.hotspot.codec.records.reader import (
    NULL_SEEN,
    STATUS_BITS,
    UNKNOWN,
    Fields,
)
from profspec.hotspot.codec.schema import Schema
from profspec.hotspot.variants import RecordLayout

Displacement = Callable[[int, int | None], int]
"""From a record's index and its target's bci to the distance between them."""
Distance = Callable[[int | None], int]
"""The same, from one record."""
_HALF = bytes(4)


def cannot_store(path: str, message: str) -> InvalidInputError:
    return refuse(path, message, "HS-WRITE-RANGE")


class CellWriter:
    """Each method takes the `path` of its value in the document, to name it in an error."""

    def __init__(self, layout: RecordLayout, addresses: Addresses, part: PartMaker) -> None:
        self.layout, self.addresses, self.part = layout, addresses, part
        self._cell_limit = 1 << 8 * layout.len_cell
        has_rows = layout.type_profile_width or layout.method_profile_width
        self._empty_row = part(Schema.Row, {"pointer": 0, "count": 0}) if has_rows else None

    def site(self, site: doc.Site, index: int, displacement: Displacement, path: str) -> Part:
        """The cells after a main record's header, or None if it has none."""
        if type(site) is doc.Branch:
            fields: Fields = {
                "taken": self.cell(site.taken, path, "taken"),
                "not_taken": self.cell(site.not_taken, path, "not_taken"),
                "displacement": displacement(index, site.target),
            }
            return self.part(Schema.BranchData, fields)
        if type(site) is doc.Counter:
            return self.part(Schema.CounterData, {"count": self.cell(site.count, path, "count")})
        if type(site) is doc.Jump:
            fields = {
                "taken": self.cell(site.taken, path, "taken"),
                "displacement": displacement(index, site.target),
            }
            return self.part(Schema.JumpData, fields)
        if isinstance(site, (doc.VirtualCall, doc.ReceiverType)):
            return self._receivers(site, path)
        if isinstance(site, doc.CallType):
            count = self.cell(site.count, path, "count")
            fields = {"count": count, "types": self._types(site, path)}
            return self.part(Schema.CallTypeData, fields)
        if isinstance(site, doc.MultiBranch):
            return self._switch(site, partial(displacement, index), path)
        if isinstance(site, doc.Ret):
            return self._ret(site, partial(displacement, index), path)
        return None

    def _switch(self, site: doc.MultiBranch, distance: Distance, path: str) -> Part:
        arms = []
        for index, arm in enumerate([site.default, *site.cases], -1):
            place = f"{path}.cases[{index}]" if index >= 0 else f"{path}.default"
            count = self.cell(arm.count, place, "count")
            fields = {"count": count, "displacement": distance(arm.target)}
            arms.append(self.part(Schema.Arm, fields))
        length = self.length(length_of(site))
        return self.part(Schema.MultiBranchData, {"length": length, "arms": arms})

    def _ret(self, site: doc.Ret, distance: Distance, path: str) -> Part:
        rows, width = [], self.layout.bci_profile_width
        for index, row in enumerate(_padded(site.returns, width, doc.Return(), f"{path}.returns")):
            bci, displacement = (-1, -1) if row.bci is None else (row.bci, distance(row.bci))
            count = self.cell(row.count, f"{path}.returns[{index}]", "count")
            fields = {"bci": bci, "count": count, "displacement": displacement}
            rows.append(self.part(Schema.RetRow, fields))
        count = self.cell(site.count, path, "count")
        return self.part(Schema.RetData, {"count": count, "returns": rows})

    def _receivers(self, site: doc.ReceiverType | doc.VirtualCall, path: str) -> Part:
        layout, nonprofiled = self.layout, site.nonprofiled_count or 0
        if nonprofiled and not layout.has_nonprofiled_cell:
            raise cannot_store(f"{path}.nonprofiled_count", "this layout has no nonprofiled cell")
        fields = {
            "count": self.cell(site.count, path, "count", type(site) is doc.ReceiverType),
            "nonprofiled_count": self.cell(nonprofiled, path, "nonprofiled_count"),
            "receivers": self._rows(site.receivers, layout.type_profile_width, f"{path}.receivers"),
        }
        if isinstance(site, doc.ReceiverType):
            return self.part(Schema.ReceiverTypeData, fields)
        fields["methods"] = self._rows(site.methods, layout.method_profile_width, f"{path}.methods")
        call = self.part(Schema.VirtualCallData, fields)
        if type(site) is doc.VirtualCallType:
            fields = {"call": call, "types": self._types(site, path)}
            return self.part(Schema.VirtualCallTypeData, fields)
        return call

    def _rows(self, rows: list[doc.Row], width: int, path: str) -> list[Part]:
        if not rows:
            return [self._empty_row] * width
        parts = _padded(rows, width, self._empty_row, path)
        for index, row in enumerate(rows[:width]):
            place = f"{path}[{index}]"
            pointer, count = self.address(row, place), self.cell(row.count, place, "count")
            parts[index] = self.part(Schema.Row, {"pointer": pointer, "count": count})
        return parts

    def _types(self, site: doc.CallType | doc.VirtualCallType, path: str) -> Part:
        if not (length := length_of(site)):
            message = "this tag needs `arguments` or `returned`; a call with neither has tag 2 or 5"
            raise refuse(path, message, "HS-LENGTH-SHAPE")
        fields: Fields = {
            "length": self.length(length),
            "arguments": self.arguments(site.arguments, f"{path}.arguments"),
        }
        if site.returned is not None:
            fields["returned"] = self._entry(site.returned, f"{path}.returned")
        return self.part(Schema.CallTypes, fields)

    def arguments(self, arguments: list[doc.Argument], path: str) -> list[Part]:
        return [
            self.part(Schema.Argument, {"slot": a.slot, "entry": self._entry(a, f"{path}[{i}]")})
            for i, a in enumerate(arguments)
        ]

    def length(self, num_cells: int) -> Part:
        """The schema writes whichever half this layout has, if any."""
        fields = {"num_cells": num_cells, "high_half_first": _HALF, "high_half_last": _HALF}
        return self.part(Schema.Length, fields)

    def _entry(self, entry: doc.TypeEntry, path: str) -> int:
        address = self.address(entry, path)
        if address & STATUS_BITS:
            raise cannot_store(f"{path}.address", f"found {address:#x}, expected a multiple of 4")
        return address | NULL_SEEN * entry.null_seen | UNKNOWN * entry.unknown

    def address(self, pointer: doc.Pointer, path: str) -> int:
        if pointer.address == 0 and pointer.name is not None:
            raise cannot_store(f"{path}.address", "0 is no pointer, so it can have no name")
        return self.cell(self.addresses.of(pointer), path, "address")

    def cell(self, value: int, path: str, key: str, is_signed: bool = False) -> int:
        limit = self._cell_limit >> 1 if is_signed else self._cell_limit
        if value >= limit or (is_signed and value < -limit):
            message = f"{int(value)} does not fit a cell of {self.layout.len_cell} bytes"
            raise cannot_store(f"{path}.{key}", message)
        return value


def _padded(rows: list[Any], width: int, empty: object, path: str) -> list[Any]:
    if len(rows) > width:
        raise cannot_store(path, f"found {len(rows)} rows, but the layout's width is {width}")
    return rows + [empty] * (width - len(rows))
