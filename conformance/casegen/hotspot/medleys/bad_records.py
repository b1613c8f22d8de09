"""Each kind of defect in records, at a drawn place in a drawn object or line."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot.medleys import storing, text, valid
from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.medleys.profiles import Profiles
from casegen.hotspot.medleys.storing import Cell, Record
from casegen.hotspot.model.headers import in_object
from casegen.hotspot.model.jvms import Jvm
from casegen.hotspot.model.lines import Line
from casegen.hotspot.points.listed import listed

_WIDTHS = {"2p8": 2**8, "2p16": 2**16, "2p31": 2**31, "2p32": 2**32, "2p63": 2**63}


class Defect(NamedTuple):
    rule: str
    name: str
    at: int
    new: Sequence[Record]
    """In place of the record at that index."""

    def applied(self, records: Sequence[Record]) -> list[Record]:
        return [*records[: self.at], *self.new, *records[self.at + 1 :]]


_Damage = tuple[str, str, Callable[[], bytes | str | None]]
"""A rule, a name, and how to make the data. That gives None if it would have a second defect."""


def points() -> Iterator[Point]:
    return (listed(rule, f"medley {name}") for rule, name, _, _ in _chosen())


def add(cases: Cases) -> None:
    for rule, name, parent, data in _chosen():
        stem, points = f"invalid/medley-{name.replace(' ', '-')}", [listed(rule, f"medley {name}")]
        about = f"One defect at a drawn place: {name}."
        cases.damaged(cases[f"decode/valid/{parent}"], stem, about, rule, data, points=points)


@cache
def _chosen() -> list[tuple[str, str, str, bytes | str]]:
    """One place for each kind of defect, and for each rule on each kind of JVM."""
    places = defaultdict(list)
    parents = [("object", each.name, each.jvm, _in_object(each)) for each in valid.objects()]
    parents += [("line", each.name, each.jvm, _in_replay(each)) for each in valid.lines()]
    for kind, parent, jvm, damages in parents:
        for rule, name, make in damages:
            on = f"{kind} {rule.lower()} on"
            for key in (f"{kind} {name}", f"{on} {jvm.variant}", f"{on} {jvm.cell} {jvm.order}"):
                places[rule, key].append((parent, make))
    chosen = []
    for (rule, name), found in sorted(places.items()):
        draw = Draw(name)
        tries = ((parent, make()) for parent, make in draw.some_of(found, 20, 20))
        if first := next(((parent, data) for parent, data in tries if data), None):
            chosen.append((rule, name, *first))
    return chosen


def _in_object(parent: valid.Object) -> Iterator[_Damage]:
    _, jvm, header, records, _, _ = parent
    stored = partial(storing.object_of, records, jvm, header)

    def changed(defect: Defect) -> bytes:
        return storing.object_of(defect.applied(records), jvm, header)

    def resized(more: int) -> bytes:
        size = sizes["len_object"] + more
        handlers = sizes["ofs_handlers"] + more * (records[-1].area != "handlers")
        return (stored(len_object=size, ofs_handlers=handlers) + b"\1" * 7)[:size]

    for defect in defects(records, jvm, "object"):
        yield defect.rule, defect.name, partial(changed, defect)
    sizes, main = storing.sizes_of(records, jvm, header), storing.main_of(records)
    for field in in_object(jvm).sizes:
        rule = {"len_object": "HS-OBJECT-SIZE", "len_main": "HS-MAIN-SIZE"}.get(field)
        errors = (1, 2, -1, 2**16, 2**24, 2**31, *((jvm.cell, -jvm.cell) * (field != "len_main")))
        for error in errors:
            make = partial(stored, **{field: sizes[field] + error})
            yield rule or "HS-AREA-OFFSETS", f"{field} is off by {error}", make
    if main and main[-1].cells:
        make = partial(stored, len_main=sizes["len_main"] - jvm.cell)
        yield "HS-BOUNDS", f"len_main ends inside tag {main[-1].tag}", make
    for name, length in (("a byte", len(header) - 1), ("most", 2 * jvm.cell + 4)):
        make = partial(resized, length - sizes["len_object"])
        yield "HS-OBJECT-SIZE", f"header lacks {name}", make
    yield "HS-BOUNDS", f"{records[-1].area} a byte short", partial(resized, -1)
    for more in (1, storing.len_header(jvm) - 1):
        yield "HS-BOUNDS", f"{more} bytes after the {records[-1].area}", partial(resized, more)


def _in_replay(parent: valid.Replay) -> Iterator[_Damage]:
    jvm = parent.jvm

    def content(profile: text.Profile, line: Line) -> bytes | str | None:
        if len(line.cells) != len(profile.line.cells) and "jhsdb" in profile.line.form:
            return None
        words = list(text.words_of(line))
        others = [
            each._replace(words=words) if each is profile else each for each in parent.profiles
        ]
        is_alike = line.form == profile.line.form and line.cells
        return valid.data_of(parent._replace(profiles=others).content()) if is_alike else None

    def changed(profile: text.Profile, defect: Defect) -> bytes | str | None:
        return content(profile, _line_of(profile, defect.applied(profile.records), jvm))

    def named(profile: text.Profile, word: str, index: int) -> bytes | str | None:
        line, key = profile.line, "classes" if word == "oops" else "methods"
        entries = [*getattr(line, key), (index, "a/B f ()V")]
        entries = Draw(parent.name).shuffled(entries)
        line = line._replace(classes=entries) if word == "oops" else line._replace(methods=entries)
        return content(profile, line)

    for profile in parent.profiles:
        form = profile.line.form
        kind = "line" if form in ("short", "long") else "main area"
        for defect in defects(profile.records, jvm, kind):
            yield defect.rule, defect.name, partial(changed, profile, defect)
        cells = storing.cells_of(profile.records, jvm)
        for word in ("oops", "methods")[: 1 if form == "old" else 2]:
            for index, cell in enumerate(cells):
                role = "displacement" if cell.is_displacement else cell.role
                is_null = isinstance(cell.of, dict) and not cell.list_for_name
                make = partial(named, profile, word, index)
                if cell.list_for_name != word:
                    yield "HS-REPLAY-INDEX", f"{word} names {'null ' * is_null}{role}", make
            if "jhsdb" not in form:
                make = partial(named, profile, word, len(cells))
                yield "HS-REPLAY-INDEX", f"{word} names the end of the {form} form", make


def _line_of(profile: text.Profile, records: list[Record], jvm: Jvm) -> Line:
    """The profile's line with other records. Each name moves with its pointer."""
    before, after = storing.cells_of(profile.records, jvm), storing.cells_of(records, jvm)
    now = {id(cell.of): index for index, cell in enumerate(after) if cell.list_for_name}

    def moved(entries: list[tuple[int, str]]) -> list[tuple[int, str]]:
        places = ((now.get(id(before[at].of)) if at < len(before) else at, n) for at, n in entries)
        return [(at, name) for at, name in places if at is not None]

    line = profile.line
    cells, methods = [cell.value for cell in after], line.methods and moved(line.methods)
    return line._replace(cells=cells, classes=moved(line.classes), methods=methods)


def defects(records: Sequence[Record], jvm: Jvm, kind: str) -> Iterator[Defect]:
    """`kind` says what holds the records: an `object`, a `line`, or a line of the `main area`."""
    draw = Draw(str(jvm))
    strays = _strays(draw, jvm)
    for at, record in enumerate(records):
        for rule, name, new in (
            *_of_header(records, at),
            *_of_cells(records, at, jvm),
            *_of_shape(record, at == len(records) - 1 and kind != "object"),
        ):
            yield Defect(rule, name, at, [new])
        orders: dict[str, list[Record]] = {f"tag {record.tag} is missing": []}
        for stray in strays:
            name = f"tag {stray.tag} after tag {record.tag}"
            if record.area == "main area":
                name = f"tag {stray.tag} in the main area"
            elif stray.tag == 1 and record.tag in (9, 12):
                name = f"handler in jdk {jvm.jdk}"
            orders[name] = [record, stray._replace(area=record.area)]
        for name, changed in orders.items():
            defect = Defect("HS-ORDER", name, at, changed)
            if not _is_in_order(defect.applied(records), jvm, kind):
                yield defect


def _strays(draw: Draw, jvm: Jvm) -> list[Record]:
    """Sound records to put in the wrong area."""
    store, mark = storing.Storing(draw, jvm), Profiles(draw, jvm).mark()
    return [
        store.blank("", 0),
        store.blank("", 1),
        store.blank("", 2, [Cell("count", 0)]),
        store.blank("", 9, [Cell("length", 0)]),
        store.blank("", 12, [Cell("length", 2), Cell("slot", 0), Cell("argument", 0)]),
        store.record("", mark | {"tag": 13, "method": {"address": "0x0"}}),
    ]


def _is_in_order(records: Sequence[Record], jvm: Jvm, kind: str) -> bool:
    """In a line, a record that ends the main area early would also spoil its displacements."""
    tags = "".join(f"{record.tag:x}" for record in records)
    main, rest = "[1-8ab]*", f"[1d]*0*9c?{'1*' * (jvm.jdk >= 22)}"
    end = len(storing.main_of(records))
    if kind == "line" and re.search("[019d]", tags[:end]):
        return True
    if kind == "line":
        return bool(re.fullmatch(f"[2-8ab]*{rest}", tags))
    pattern = f"{main}/{rest if kind == 'object' else ''}"
    return bool(re.fullmatch(pattern, f"{tags[:end]}/{tags[end:]}"))


def _of_header(records: Sequence[Record], at: int) -> Iterator[tuple[str, str, Record]]:
    record = records[at]
    for name, tag in (("14", 14), ("15", 15), ("255", 255), ("bit 5", record.tag + 32)):
        yield "HS-TAG", f"tag with {name} in the {record.area}", record._replace(tag=tag)
    if record.area == "main area" and at and not any(each.tag == 6 for each in records):
        before = records[at - 1].bci
        for name, bci in (("repeated", before), ("one lower", before - 1), ("0", 0)):
            if bci >= 0:
                place = "last" if at + 1 == len(storing.main_of(records)) else "inner"
                yield "HS-BCI-ORDER", f"{place} bci is {name}", record._replace(bci=bci)
        yield "HS-BCI-ORDER", f"bci of tag {record.tag} is repeated", record._replace(bci=before)


def _of_cells(records: Sequence[Record], at: int, jvm: Jvm) -> Iterator[tuple[str, str, Record]]:
    record, main = records[at], storing.main_of(records)
    starts = storing.positions_of(main, jvm)
    widths = {name: bit for name, bit in _WIDTHS.items() if bit < 256**jvm.cell}

    def put(index: int, value: int) -> Record:
        cells = list(record.cells)
        cells[index] = cells[index]._replace(value=value)
        return record._replace(cells=cells)

    for index, cell in enumerate(record.cells):
        if cell.is_displacement:
            right = starts[storing.destination(main, cell.of)]
            wrong = {f"{name} on": right + bit for name, bit in widths.items()}
            wrong |= {"half a cell on": right + jvm.cell // 2, "a cell on": right + jvm.cell}
            wrong |= {"before the area": -8, "past the area": starts[-1] + 8}
            wrong |= {"to the end": starts[-1], "to itself": starts[at]}
            wrong |= {"to the next record": min((s for s in starts if s > right), default=right)}
            for name, place in wrong.items():
                if place != right and (record.tag == 6 or place not in starts):
                    yield "HS-DISPLACEMENT", f"{cell.role} leads {name}", put(index, place - right)
        elif cell.role in ("slot", "bci", "unused bci"):
            for name, bit in widths.items():
                value = cell.value ^ bit
                if cell.role == "slot" or not 0 <= value < 2**16:
                    yield (
                        "HS-RANGE",
                        f"tag {record.tag} {cell.role} has {name} flipped",
                        put(index, value),
                    )
        elif cell.role == "length":
            for name, bits in (("2p31", 2**31), ("all bits", 2**32 - 1)):
                yield (
                    "HS-LENGTH",
                    f"tag {record.tag} length has {name}",
                    put(index, cell.value | bits),
                )
            yield "HS-BOUNDS", f"tag {record.tag} length has 2p29", put(index, cell.value | 2**29)


def _of_shape(record: Record, is_last: bool) -> Iterator[tuple[str, str, Record]]:
    tag, cells = record.tag, list(record.cells)
    if is_last and cells:
        yield "HS-BOUNDS", f"tag {tag} lacks its last cell", record._replace(cells=cells[:-1])
    if tag in (8, 10, 11, 12):
        at = [cell.role for cell in cells].index("length")
        shapes: dict[str, list[Cell]] = {"0": []}
        if tag in (8, 12):
            shapes |= {"odd": [*cells[at + 1 :], Cell("count", 0)], "1": [Cell("count", 0)]}
        for name, rest in shapes.items():
            length = Cell("length", cells[at].value >> 32 << 32 | len(rest))
            changed = record._replace(cells=[*cells[:at], length, *rest])
            yield "HS-LENGTH-SHAPE", f"tag {tag} length is {name}", changed
