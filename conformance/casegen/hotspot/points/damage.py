"""One defect in each place of a profile's records where a reader may have a check of its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.model.whole import bodies_of, displacement, len_main
from casegen.hotspot.points.listed import listed
from casegen.patches import patched
from profspec.values.scalars import Json

_Field = tuple[int, int, int]
"""A position, a size and a value. The object's header has negative positions."""
OFS_LEN_MAIN = {"jdk11": -12, "jdk25": -12}
"""From the end of the object's header. It is -8 in the other variants."""
_FULLY_DAMAGED = ("distinct-jdk8", "distinct-jdk25", "distinct-jdk17-32bit", "replay-jdk21")
"""The other parents take every tenth defect, each from another start."""


class _Defect(NamedTuple):
    rule: str
    name: str
    fields: list[_Field]


def points() -> Iterator[Point]:
    return (listed(defect.rule, f"{parent} {defect.name}") for parent, _, defect in _all())


def add(cases: Cases) -> None:
    for name, document, defect in _all():
        parent = cases[f"decode/valid/{name}"]
        data = _with(cases.bytes_of(parent), document, defect.fields)
        about, point = f"One defect: {defect.name}.", listed(defect.rule, f"{name} {defect.name}")
        stem = f"invalid/{name}-{defect.name.replace(' ', '-')}"
        cases.damaged(parent, stem, about, defect.rule, data, points=[point])


def _all() -> Iterator[tuple[str, Json, _Defect]]:
    for start, variant in enumerate(documents.VARIANTS):
        for kind, make in (("distinct", documents.method_data), ("replay", documents.replay)):
            name, document = f"{kind}-{variant}", make(variant)
            defects = list(_Profile(document).defects())
            chosen = defects if name in _FULLY_DAMAGED else defects[start::10]
            yield from ((name, document, defect) for defect in chosen)


def _with(data: bytes, document: Json, fields: list[_Field]) -> bytes:
    def changed(data: bytes, start: int) -> bytes:
        for at, size, value in fields:
            data = patched(data, start + at, (value % 256**size).to_bytes(size, "little"))
        return data

    if document["format"] == "hotspot-mdo":
        return changed(data, documents.VARIANTS[document["variant"]][3])
    size = document["layout"]["cell_size"]
    before, words, after = re.split(rb"((?: 0x\w+)+)", data)
    cells = changed(b"".join(int(w, 16).to_bytes(size, "little") for w in words.split()), 0)
    numbers = (int.from_bytes(cells[at : at + size], "little") for at in range(0, len(cells), size))
    return bytes(before + b"".join(b" %#x" % number for number in numbers) + after)


class _Profile:
    """Where the cells of one of the documents with every kind of record lie."""

    def __init__(self, document: Json) -> None:
        (self.body,), self.variant = bodies_of(document), document["variant"]
        self.records, self.cell = self.body["records"], document["layout"]["cell_size"]
        self.is_object, self.end = document["format"] == "hotspot-mdo", len_main(self.records)
        self.has_tail = self.body["arg_info"] is not None
        self.free = self.end + 3 * 8 + 8
        self.arg_info = self.free + 3 * 8
        self.parameters = self.arg_info + 8 + 4 * self.cell
        self.handlers = self.parameters + 8 + 5 * self.cell
        self.past_32_bits = [2**32] * (self.cell == 8)

    def defects(self) -> Iterator[_Defect]:
        yield from self._headers()
        yield from self._displacements()
        yield from self._ranges()
        yield from self._lengths()
        if self.is_object:
            yield from self._object_header()
        yield from self._wrapping_bcis()

    def _cell(self, position: int, index: int, value: int) -> _Field:
        return position + 8 + index * self.cell, self.cell, value

    def _headers(self) -> Iterator[_Defect]:
        first, last = self.records[0], self.records[-1]
        for record in (first, self.records[5], last):
            for more in (16, 128):
                name = f"tag {record['tag']} plus {more}"
                yield _Defect("HS-TAG", name, [(record["position"], 1, record["tag"] + more)])
        for index, bci in ((1, 0), (5, 14), (5, 13), (8, 32767), (9, 40005)):
            field = self.records[index]["position"] + 2, 2, bci
            yield _Defect("HS-BCI-ORDER", f"record {index} has bci {bci}", [field])
        field = last["position"] + 2, 2, self.records[-2]["bci"]
        if not self.is_object:
            yield _Defect("HS-BCI-ORDER", "the last bci is repeated", [field])
        if self.is_object or not self.has_tail:
            yield _Defect("HS-ORDER", "main tag 13", [(0, 1, 13)])
            yield _Defect("HS-ORDER", "main tag 9", [(0, 1, 9), self._cell(0, 0, 0)])
        if not self.has_tail:
            return
        yield _Defect("HS-TAG", "a free slot has tag 14", [(self.free, 1, 14)])
        for index in (1, 2):
            field = self.free + 8 * index, 1, 1
            yield _Defect("HS-ORDER", f"free slot {index} is used", [field])
        for tag in (2, 13):
            fields = [(self.free + 8, 1, tag)]
            if self.cell == 8 or tag == 13:
                yield _Defect("HS-ORDER", f"tag {tag} after a free slot", fields)
        for index in range(len(self.body["handlers"])):
            field = self.handlers + 8 * index, 1, 0
            yield _Defect("HS-ORDER", f"handler {index} has tag 0", [field])

    def _displacements(self) -> Iterator[_Defect]:
        _, jump, _, _, ret, branch, switch, *_ = self.records
        arms = enumerate([switch["default"], *switch["cases"]])
        for name, record, index, target in (
            ("jump", jump, 1, jump["target"]),
            ("last jump", self.records[10], 1, None),
            ("branch", branch, 1, branch["target"]),
            *((f"arm {at}", switch, 2 + 2 * at, arm["target"]) for at, arm in arms),
            *((f"ret row {at}", ret, 3 + 3 * at, r["bci"]) for at, r in enumerate(ret["returns"])),
        ):
            right, start = displacement(self.records, record, target), record["position"]
            wrong = {"one byte on": right + 1, "a cell short": right - self.cell}
            wrong |= {"before the area": -start - 8, "past the area": self.end - start + 8}
            wrong |= {f"{more} further": right + more for more in self.past_32_bits}
            if record is ret:
                wrong |= {"to the first record": -start, "to itself": 0}
            starts = {each["position"] - start for each in self.records}
            for how, value in wrong.items():
                if record is ret or value not in starts:
                    field = self._cell(start, index, value)
                    yield _Defect("HS-DISPLACEMENT", f"{name} leads {how}", [field])

    def _ranges(self) -> Iterator[_Defect]:
        ret, call, virtual = (self.records[index] for index in (4, 7, 8))
        last_pair = (virtual["size"] - 8) // self.cell - 2
        slots = [(f"tag 10 slot {at}", call["position"], 2 + 2 * at) for at in (0, 1)]
        slots.append(("tag 11 slot 0", virtual["position"], last_pair))
        if self.has_tail:
            slots += [(f"tag 12 slot {at}", self.parameters, 1 + 2 * at) for at in (0, 1)]
        for name, position, index in slots:
            for value in (256, 2 ** (8 * self.cell - 1) + 1, *(n + 1 for n in self.past_32_bits)):
                yield _Defect(
                    "HS-RANGE", f"{name} is {value}", [self._cell(position, index, value)]
                )
        for at in (0, 1):
            # The displacement is the one that a reader without the check would ask for.
            bcis = {65536: 65536, -2: -2}
            for more in self.past_32_bits:
                bcis |= {more + 4: 4, more - 1: 65536}
            for bci, taken_as in bcis.items():
                leads = displacement(self.records, ret, taken_as)
                cells = ((1 + 3 * at, bci), (3 + 3 * at, leads))
                fields = [self._cell(ret["position"], *each) for each in cells]
                yield _Defect("HS-RANGE", f"ret row {at} has bci {bci}", fields)

    def _wrapping_bcis(self) -> Iterator[_Defect]:
        """The first ret row leads to bci 4, which is all that 16 bits keep of these."""
        for bci in (4 + 2**16, 4 - 2**16):
            field = self._cell(self.records[4]["position"], 1, bci)
            yield _Defect("HS-RANGE", f"ret row 0 has bci {bci}", [field])

    def _lengths(self) -> Iterator[_Defect]:
        switch, call, virtual = self.records[6:9]
        lengths = [(8, switch["position"], 0, 8), (10, call["position"], 1, 5)]
        lengths.append((11, virtual["position"], (virtual["size"] - 8) // self.cell - 3, 2))
        if self.has_tail:
            lengths += [(9, self.arg_info, 0, 3), (12, self.parameters, 0, 4)]
        for tag, position, index, right in lengths:
            # Times the cell size, the first two wrap to the right size in 32 bits.
            for rule, bit in (("HS-LENGTH", 31), ("HS-BOUNDS", 30), ("HS-BOUNDS", 16)):
                field = self._cell(position, index, right + 2**bit)
                yield _Defect(rule, f"tag {tag} has bit {bit} in its length", [field])

    def _object_header(self) -> Iterator[_Defect]:
        len_header, at = documents.VARIANTS[self.variant][3], OFS_LEN_MAIN.get(self.variant, -8)
        size = len_header + self.handlers + 8 * len(self.body["handlers"])
        for more in (1, -1, 2**16, 2**31):
            field = 2 * self.cell - len_header, 4, size + more
            yield _Defect("HS-OBJECT-SIZE", f"len_object is off by {more}", [field])
        past_end = size - len_header + self.cell
        for value in (
            self.end + 1,
            self.end + self.cell // 2,
            self.end - 2**31,
            past_end,
            2**31 - 8,
        ):
            yield _Defect("HS-MAIN-SIZE", f"len_main is {value}", [(at, 4, value)])
        for value in (
            0,
            -1,
            -2,
            self.arg_info,
            self.parameters + self.cell,
            self.parameters + 2**16,
        ):
            yield _Defect("HS-AREA-OFFSETS", f"ofs_parameters is {value}", [(at + 4, 4, value)])
        if self.body["handlers"]:
            for value in (-2, self.parameters, self.handlers + 16, self.handlers + 2**16):
                yield _Defect("HS-AREA-OFFSETS", f"ofs_handlers is {value}", [(at + 8, 4, value)])
