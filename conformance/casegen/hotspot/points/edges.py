"""Documents whose every field is at an edge, each for readers, writers and the accessors."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from casegen.builder import Cases
from casegen.hotspot import documents
from casegen.hotspot.constructed import add_both_ways
from casegen.hotspot.points.accessors import also_asked
from profspec.values.scalars import Json

_Pick = Callable[[Sequence[Any]], Any]
_TAGS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 11)
_BCIS = (0, 127, 128, 255, 256, 32767, 32768, 40000, 65534, 65535)
_COUNTS = (0, 2**31 + 5, 2**53 + 2**32 + 5, 2**63 + 5, 2**64 - 1, 2**32 - 1, 2**31 - 1, 2**32, 3, 7)
_CHECKS = (0, 2**31 + 5, 2**53 + 5, -5, -(2**53) - 5, -(2**63), 2**63 - 1, -(2**31), 2**31 - 1)
_POINTERS = (0, 2**31 + 4, 2**60 + 2**32 + 5, 2**63 + 5, 2**64 - 1, 2**32 - 1, 0x1004)
_CLASSES = (None, "é/𝄞", {"hex": "66ff"}, "[[La/B;", "a/B+0x1f", "[Z", "I")
_METHODS = (None, "é/𝄞 é ()V", {"hex": b"a/B \xff ()V".hex()}, "a/B f (La/C$D;[I)V")
_FLAGS = {
    "jdk8": ["null_seen", 1, 2, 3],
    "jdk8-graal": ["null_seen", "exception_seen", 2, 3],
    "jdk25": [
        "null_seen", "exception_handler_entered", "deprecated_method_callsite", "exception_seen",
        4, 5, 6, 7,
    ],
}  # fmt: skip
_OTHERS_FLAGS = ["null_seen", "exception_seen", 2, 3, 4, 5, 6, 7]
_COUNTERS = ("decompiles", "overflow_recompiles", "overflow_traps")
_HEADER_FIELDS = {
    "jdk8": ((144, 156), (160, 180), (248, 256)),
    "jdk11": ((148, 218), (300, 308)),
    "jdk17": ((128, 140), (144, 206), (296, 304)),
    "jdk25": ((32, 44), (48, 110), (196, 208)),
    "jdk17-32bit": ((96, 134), (196, 204)),
}
"""Where an object's header has its counters, its history, and its areas' sizes and offsets."""
_HEADER_FIELDS |= {"jdk8-graal": _HEADER_FIELDS["jdk8"], "jdk21": _HEADER_FIELDS["jdk17"]}


def add(cases: Cases) -> None:
    """In step, each place meets each edge. Mixed, neighbours differ and sums take other values."""
    for variant in documents.VARIANTS:
        for is_line, kind in enumerate(("object", "line")):
            is_of_family = variant in ("jdk8-graal", "jdk25", "jdk17-32bit")
            for step in range((5 if is_line else 20) * is_of_family):
                about = f"Each field is at its edge number {step}."
                maker = _Maker(variant, bool(is_line), _in_step(step), step)
                _add(cases, f"edge-{kind}-{variant}-{step}", about, maker)
            for step in range(3):
                name = f"mixed-{kind}-{variant}-{step}"
                maker = _Maker(variant, bool(is_line), Random(name).choice, 3 * step)
                _add(cases, name, "Each field is at one of its edges, chosen by a seed.", maker)


def _in_step(step: int) -> _Pick:
    return lambda pool: pool[step % len(pool)]


def _add(cases: Cases, name: str, about: str, maker: "_Maker") -> None:
    document = maker.document()
    names = {} if maker.is_line else {"names": maker.names}
    decoded = add_both_ways(cases, name, about, document, maker.layout | names)
    if not maker.is_line:
        also_asked(cases, decoded, document, maker.names, is_mature=maker.turn % 7 != 6)


class _Maker:
    def __init__(self, variant: str, is_line: bool, pick: _Pick, turn: int) -> None:
        """`turn` decides which kinds of record come first and last."""
        self.variant, self.is_line, self.pick, self.turn = variant, is_line, pick, turn
        self.names: dict[str, Json] = {}
        self._unnamed: set[str] = set()
        self.is_wide = documents.VARIANTS[variant][1]
        self.is_main_only = is_line and not self.is_wide
        widths = pick([(3, 4, 5), (4, 5, 3), (8, 3, 4), (3, 8, 4), (4, 3, 8), (5, 4, 3), (2, 1, 3)])
        if turn >= 18:
            widths = (0, 0, 0) if turn == 18 else (1, 2, 0)
        keys = "type_profile_width", "bci_profile_width", "method_profile_width"
        self.layout = documents.layout_of(variant, **dict(zip(keys, widths, strict=True)))
        self.layout["byte_order"] = pick(["little", "big", "little"])
        if not is_line:
            self.layout["nonprofiled_cells"] = pick([1] * 7 + [0])
        if turn in (3, 16) and not self.is_wide:
            self.layout["cell_size"] = 4
        self.bits = 8 * self.layout["cell_size"]
        tags = [tag for tag in _TAGS if tag != 1 or not is_line or self.is_main_only]
        self.tags = (tags * 2)[turn % len(tags) :][: len(tags)]
        self.bcis = [*_BCIS[: len(tags) - 1], _BCIS[-1]]

    def document(self) -> Json:
        head = {"variant": self.variant, "layout": self.layout}
        if not self.is_line:
            return {"format": "hotspot-mdo"} | head | self._body() | {"opaque": self._garbage()}
        pick = self.pick
        method = {
            "holder": pick(["a/B", "é/𝄞", {"hex": "66ff"}]),
            "name": pick(["f", "é𝄞", {"hex": "66ff"}]),
            "descriptor": pick(["(BCDFIJSZ)V", "(Lé𝄞;)[[J", {"hex": b"()L\xff;".hex()}]),
            "state": pick(["empty", "immature", "mature"]),
            "count": pick([0, -5, -(2**31), 2**31 - 1]),
        }
        names = pick([[], ["z", "z"]])
        others = [method | {"name": name} | self._body() | {"records": []} for name in names]
        exports = pick([{}, {"z": 0, "A_9" + "a" * 97: 9999, "m": 1}])
        head |= {"version": pick([None, 0, 1, 2]), "jvmti_exports": exports}
        return {"format": "hotspot-replay"} | head | {"methods": [method | self._body(), *others]}

    def _garbage(self) -> str:
        header = bytearray(1 + at % 255 for at in range(documents.VARIANTS[self.variant][3]))
        for start, end in ((self.bits // 4, self.bits // 4 + 4), *_HEADER_FIELDS[self.variant]):
            header[start:end] = bytes(end - start)
        return header.hex()

    def _body(self) -> Json:
        pick, sites = self.pick, list(zip(self.tags, self.bcis, strict=True))
        reasons = documents.REASONS[self.variant].split()
        history = pick([[], reasons[:3], reasons[-3:]])
        body = {
            "counters": {name: pick([0, 2**31 + 5, 2**32 - 1]) for name in _COUNTERS},
            "trap_history": {reason: pick([1, 133, 255, 127]) for reason in history},
            "records": [self._record(*site) for site in sites],
        }
        if self.is_main_only:
            nothing: Json = {"traps": [], "parameters": [], "handlers": []}
            return body | nothing | {"free_slots": 0, "arg_info": None}
        speculated = {"tag": 13, **self._mark(), "method": self._pointer(_METHODS)}
        traps = [{"tag": 1, **self._mark()}, speculated, {"tag": 1, **self._mark()}]
        return body | {
            "traps": traps[: self._length(3)],
            "free_slots": pick([0, 1, 3, 300]) if self.turn == 3 else pick([0, 1, 3]),
            "arg_info": self._some(self._count),
            "parameters": self._some(self._argument),
            "handlers": self._some(self._mark) if self.variant == "jdk25" else [],
        }

    def _record(self, tag: int, bci: int) -> Json:
        record = {"tag": tag, **self._mark(), "bci": bci}
        if tag in (2, 4, 5, 6, 10, 11):
            fitting = [n for n in _CHECKS if -(2 ** (self.bits - 1)) <= n < 2 ** (self.bits - 1)]
            record["count"] = str(self.pick(fitting)) if tag == 4 else self._count()
        if tag in (3, 7):
            record |= {"taken": self._count(), "target": self._target()}
        if tag == 7:
            record["not_taken"] = self._count()
        if tag in (4, 5, 11):
            has_cell = self.layout["nonprofiled_cells"]
            record["nonprofiled_count"] = self._count() if has_cell else None
            record["receivers"] = self._rows("type_profile_width", _CLASSES)
        if tag in (5, 11):
            names = [None] if self.is_main_only else _METHODS
            record["methods"] = self._rows("method_profile_width", names)
        if tag == 6:
            rows = [self._return() for _ in range(self._length(self.layout["bci_profile_width"]))]
            if len(rows) > 2:
                rows[-1]["bci"] = 129
            record["returns"] = _trimmed(rows, {"bci": None, "count": "0"})
        if tag == 8:
            record |= {"default": self._arm(), "cases": self._some(self._arm)}
        if tag in (10, 11):
            arguments = self._some(self._argument)
            is_returned = self.pick([True] * 8 + [False]) or not arguments
            record |= {"arguments": arguments, "returned": self._entry() if is_returned else None}
        return record

    def _length(self, most: int) -> int:
        return int(min(self.pick([8] * 9 + [0, 1]), most))

    def _some(self, make: Callable[[], Json]) -> list[Json]:
        return [make() for _ in range(self._length(3))]

    def _count(self) -> str:
        return str(self.pick([n for n in _COUNTS if n < 2**self.bits]))

    def _target(self) -> Json:
        return self.pick([None, 0, 32768, 65535, 128])

    def _arm(self) -> Json:
        return {"count": self._count(), "target": self._target()}

    def _return(self) -> Json:
        return {"bci": self.pick([0, None, 32769, 65535]), "count": self._count()}

    def _mark(self) -> Json:
        flags = _FLAGS.get(self.variant, _OTHERS_FLAGS)
        reasons: list[Json] = ["none", "null_check", "intrinsic", "many"]
        if self.is_wide:
            reasons += ["bimorphic", "unstable_if", 255, 2**16 + 1, 2**31 - 2]
        reason = self.pick([None, *reasons])
        # The reason `none` is 0, so alone it would be no trap.
        trap = {"reason": reason, "recompiled": self.pick([True, False]) or reason == "none"}
        return {
            "bci": self.pick([0, 32768, 65535]),
            "flags": self.pick([[], flags, flags[::2], flags[1::2], flags[1:], flags[:1]]),
            "trap": None if reason is None else trap,
        }

    def _pointer(self, names: Sequence[Json], mask: int = -1) -> Json:
        """Classes and methods have different addresses, since an object's names go by address."""
        number = self.pick([n for n in _POINTERS if n < 2**self.bits]) & mask
        is_method = names is not _CLASSES
        address = hex(number and number ^ 16 * (is_method and number != 2**64 - 1))
        name = self.names.get(address) or (None if number == 2**64 - 1 else self.pick(names))
        if not number or names == [None] or (address in self._unnamed or name is None):
            self._unnamed.add(address)
            return {"address": address, "name": None}
        return {"address": address, "name": self.names.setdefault(address, name)}

    def _rows(self, width: str, names: Sequence[Json]) -> list[Json]:
        length = self._length(self.layout[width])
        rows = [self._pointer(names) | {"count": self._count()} for _ in range(length)]
        if length > 2:
            rows[-1] = {"address": "0x2004", "name": None, "count": self._count()}
        return _trimmed(rows, {"address": "0x0", "name": None, "count": "0"})

    def _entry(self) -> Json:
        bits = self.pick(range(4))
        status = {"null_seen": bool(bits & 1), "unknown": bool(bits & 2)}
        pointer = self._pointer(_CLASSES, mask=~3)
        return pointer | status | ({"name": None} if self.is_main_only else {})

    def _argument(self) -> Json:
        return {"slot": self.pick([0, 133, 255])} | self._entry()


def _trimmed(rows: list[Json], empty: Json) -> list[Json]:
    while rows[-1:] == [empty]:
        rows.pop()
    return rows
