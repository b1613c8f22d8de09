"""A profile's records as cells that know their roles, with garbage wherever a reader ignores it.

Displacements, sizes and indices are worked out last, so a change to one record breaks nothing else.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.model.headers import in_object
from casegen.hotspot.model.jvms import Jvm
from casegen.patches import patched
from profspec.values.scalars import Json


class Cell(NamedTuple):
    role: str
    value: int
    """For a displacement, what is added to the right one."""
    of: Json = None
    """The document's pointer, or a displacement's target."""

    @property
    def is_displacement(self) -> bool:
        return self.role.endswith("displacement")

    @property
    def list_for_name(self) -> str | None:
        is_pointer = isinstance(self.of, dict) and self.of["address"] != "0x0"
        return ("methods" if "method" in self.role else "oops") if is_pointer else None


class Record(NamedTuple):
    area: str
    tag: int
    flag_byte: int
    bci: int
    high_half: int
    """The trap state of a wide header, or the padding of a narrow one."""
    cells: Sequence[Cell] = ()


class Storing:
    def __init__(self, draw: Draw, jvm: Jvm) -> None:
        self.draw, self.jvm = draw, jvm

    def areas(self, body: Json) -> list[Record]:
        records = [self.record("main area", each) for each in body["records"]]
        records += [self.record("trap slots", each) for each in body["traps"]]
        records += [self.blank("trap slots", 0) for _ in range(body["free_slots"])]
        if body["arg_info"] is not None:
            masks = [Cell("mask", int(mask)) for mask in body["arg_info"]]
            records.append(self.blank("argument info", 9, self._counted(masks)))
        if body["parameters"]:
            records.append(self.blank("parameters", 12, self._types(body["parameters"], None)))
        return records + [self.record("handlers", each | {"tag": 1}) for each in body["handlers"]]

    def blank(self, area: str, tag: int, cells: Sequence[Cell] = ()) -> Record:
        flag_byte, bci, high_half = (self._garbage(size) for size in (1, 2, 4))
        return Record(area, tag, flag_byte, bci, high_half, cells)

    def record(self, area: str, record: Json) -> Record:
        jvm, state = self.jvm, 0
        flags = sum(1 << jvm.flags.index(flag) for flag in record["flags"])
        if trap := record["trap"]:
            recompiled = 2**31 if jvm.is_wide else 8
            numbers = {name: at for at, name in enumerate(jvm.reasons)} | {"many": recompiled - 1}
            state = numbers.get(trap["reason"], trap["reason"]) + recompiled * trap["recompiled"]
        if not jvm.is_wide:
            flags, state = flags | state << 4, self._garbage(4)
        return Record(area, record["tag"], flags, record["bci"], state, list(self._cells(record)))

    def _cells(self, record: Json) -> Iterator[Cell]:
        layout, tag = self.jvm.layout, record["tag"]
        for key in ("count", "nonprofiled_count", "taken"):
            if record.get(key) is not None:
                yield Cell("count", int(record[key]))
        if tag in (3, 7):
            yield Cell(f"tag {tag} displacement", 0, record["target"])
        if tag == 7:
            yield Cell("count", int(record["not_taken"]))
        if tag in (4, 5, 11):
            yield from _rows("receiver", record["receivers"], layout["type_profile_width"])
        if tag in (5, 11):
            yield from _rows("method row", record["methods"], layout["method_profile_width"])
        if tag in (10, 11):
            yield from self._types(record["arguments"], record["returned"])
        if tag == 6:
            yield from self._ret_rows(record["returns"], layout["bci_profile_width"])
        if tag == 8:
            cells = _arm("default", record["default"])
            yield from self._counted(sum((_arm("case", arm) for arm in record["cases"]), cells))
        if tag == 13:
            yield _pointer("speculated method", record["method"])
            if self.jvm.is_wide and self.jvm.cell == 4:
                yield Cell("padding", self._garbage(4))

    def _ret_rows(self, rows: list[Json], width: int) -> Iterator[Cell]:
        for row in (rows + [{"bci": None, "count": 0}] * width)[:width]:
            bci, count = row["bci"], Cell("count", int(row["count"]))
            if bci is None:
                ignored = Cell("padding", self.draw.choice((-1, 0, 3, 2**31)))
                yield from (Cell("unused bci", -1), count, ignored)
            else:
                yield from (Cell("bci", bci), count, Cell("ret displacement", 0, bci))

    def _types(self, arguments: list[Json], returned: Json) -> list[Cell]:
        pairs = [(Cell("slot", each["slot"]), _pointer("argument", each)) for each in arguments]
        result = [_pointer("result", returned)] if returned else []
        return self._counted([cell for pair in pairs for cell in pair] + result)

    def _counted(self, cells: list[Cell]) -> list[Cell]:
        return [Cell("length", len(cells) + (self._garbage(4) << 32)), *cells]

    def _garbage(self, size: int) -> int:
        return int.from_bytes(self.draw.garbage(size)) if self.draw.one_in(2) else 0


def _pointer(role: str, pointer: Json) -> Cell:
    status = pointer.get("null_seen", 0) + 2 * pointer.get("unknown", 0)
    return Cell(role, int(pointer["address"], 16) + status, pointer)


def _rows(role: str, rows: list[Json], width: int) -> Iterator[Cell]:
    for row in (rows + [{"address": "0x0", "count": 0}] * width)[:width]:
        yield from (_pointer(role, row), Cell("count", int(row["count"])))


def _arm(role: str, arm: Json) -> list[Cell]:
    return [Cell("count", int(arm["count"])), Cell(f"{role} displacement", 0, arm["target"])]


def len_header(jvm: Jvm) -> int:
    return 8 if jvm.is_wide else jvm.cell


def positions_of(records: Sequence[Record], jvm: Jvm) -> list[int]:
    """Of each record, and then of the end."""
    sizes = (len_header(jvm) + jvm.cell * len(record.cells) for record in records)
    return list(accumulate(sizes, initial=0))


def main_of(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.area == "main area"]


def destination(main: Sequence[Record], target: int | None) -> int:
    """The index of the record to which a jump leads."""
    later = (at for at, record in enumerate(main) if target is not None and record.bci >= target)
    return next(later, len(main))


def cells_of(records: Sequence[Record], jvm: Jvm) -> list[Cell]:
    """Every cell with its final value, the record headers too."""
    positions, main, cells = positions_of(records, jvm), main_of(records), []
    for position, record in zip(positions, records, strict=False):
        header = bytes([record.tag, record.flag_byte]) + record.bci.to_bytes(2, jvm.order)
        header += record.high_half.to_bytes(4, jvm.order)
        for at in range(0, len_header(jvm), jvm.cell):
            cells.append(Cell("header", int.from_bytes(header[at : at + jvm.cell], jvm.order)))
        for cell in record.cells:
            away = positions[destination(main, cell.of)] - position if cell.is_displacement else 0
            cells.append(cell._replace(value=(cell.value + away) % 256**jvm.cell))
    return cells


def sizes_of(records: Sequence[Record], jvm: Jvm, header: bytes) -> dict[str, int]:
    """The fields of an object's header that follow from its records."""
    *starts, end = positions_of(records, jvm)
    first = {record.area: at for record, at in reversed(list(zip(records, starts, strict=True)))}
    return {
        "len_object": len(header) + end,
        "len_main": positions_of(main_of(records), jvm)[-1],
        "ofs_parameters": first.get("parameters", -2 if jvm.is_wide else -1),
        "ofs_handlers": first.get("handlers", end),
    }


def object_of(records: Sequence[Record], jvm: Jvm, header: bytes, **stated: int) -> bytes:
    """`stated` are fields of the header, in place of the right ones."""
    sizes = sizes_of(records, jvm, header) | stated
    for field, at in in_object(jvm).sizes.items():
        header = patched(header, at, (sizes[field] % 2**32).to_bytes(4, jvm.order))
    return header + b"".join(c.value.to_bytes(jvm.cell, jvm.order) for c in cells_of(records, jvm))
