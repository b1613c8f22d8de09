"""Drawing the five areas of a profile, as a document has them. No pointer has a name yet."""

from collections.abc import Sequence
from functools import partial

from casegen.hotspot.medleys.draw import Draw
from casegen.hotspot.model.jvms import Jvm
from profspec.values.scalars import Json

BCIS = (0, 1, 2, 3, 9, 10, 255, 256, 257, 32767, 32768, 32769, 65534, 65535)
ADDRESSES = (0, 0, 4, 0x1000, 0x1004, 0x80000000, 2**32, 2**32 + 0x1000, 2**63 + 4, 2**63 + 8, -4)
MAIN_TAGS = (1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 11, 11)
NO_OTHER_AREAS: Json = {
    "traps": [], "free_slots": 0, "arg_info": None, "parameters": [], "handlers": []
}  # fmt: skip
_SMALL = (0, 0, 1, 1, 2, 3, 7, 9, 13)
_LARGE = (0, 1, 256, 2**16, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**32 + 1, 2**53 + 1, 2**63, -1)


class Profiles:
    def __init__(self, draw: Draw, jvm: Jvm) -> None:
        self.draw, self.jvm = draw, jvm

    def areas(self, most: int, tags: Sequence[int] = MAIN_TAGS) -> Json:
        """The main area has at most `most` records."""
        draw, number = self.draw, self.draw.rarely(most, *range(most + 1))
        bcis = sorted(draw.shuffled(BCIS)[:number])
        return {
            "records": [self.record(draw.choice(tags), bci, [None, *bcis]) for bci in bcis],
            "traps": draw.several(self._slot, min(most, 3)),
            "free_slots": draw.below(4),
            "arg_info": draw.several(lambda: self._count(_LARGE), 3),
            "parameters": draw.several(self._argument, min(most, 3)),
            "handlers": draw.several(self.mark, 3 if self.jvm.jdk >= 22 else 0),
        }

    def record(self, tag: int, bci: int, targets: Sequence[int | None]) -> Json:
        draw, layout = self.draw, self.jvm.layout
        count = partial(self._count, draw.choice((_SMALL, _LARGE, (*_SMALL, *_LARGE), ())))

        def arm(key: str = "count") -> Json:
            return {key: count(), "target": draw.choice(targets)}

        def rows(width: str) -> list[Json]:
            made = [self._pointer(0, 0, 0, 1) | {"count": count()} for _ in range(layout[width])]
            return self._trimmed(made, {"address": "0x0", "name": None, "count": "0"})

        record = {"tag": tag} | self.mark() | {"bci": bci}
        if tag in (2, 4, 5, 6, 10, 11):
            record["count"] = count()
        if tag in (4, 5, 11):
            record["nonprofiled_count"] = count() if layout["nonprofiled_cells"] else None
            record["receivers"] = rows("type_profile_width")
        if tag in (5, 11):
            record["methods"] = rows("method_profile_width")
        if tag in (10, 11):
            record["arguments"] = draw.several(self._argument, 3)
            is_void = record["arguments"] and draw.one_in(2)
            record["returned"] = None if is_void else self._entry()
        if tag == 4:
            half = 256**self.jvm.cell // 2
            record["count"] = str((int(record["count"]) + half) % (2 * half) - half)
        if tag == 6:
            bcis = [draw.choice(BCIS) for _ in range(layout["bci_profile_width"])]
            returns = [{"bci": draw.rarely(each, None), "count": count()} for each in bcis]
            record["returns"] = self._trimmed(returns, {"bci": None, "count": "0"})
        if tag in (3, 7):
            record |= arm("taken") | ({"not_taken": count()} if tag == 7 else {})
        if tag == 8:
            record |= {"default": arm(), "cases": draw.several(arm, 4)}
        return record

    def mark(self) -> Json:
        draw, jvm = self.draw, self.jvm
        flags = [flag for flag in jvm.flags if draw.one_in(3)]
        reasons: list[Json] = [*jvm.reasons[: None if jvm.is_wide else 7], "none", "many"]
        if jvm.is_wide and draw.one_in(3):
            reasons = [len(jvm.reasons), 255, 257, 2**16 - 1, 2**30 + 1, 2**31 - 2, "none", "many"]
        trap = {"reason": draw.choice(reasons), "recompiled": draw.one_in(2)}
        has_trap = draw.one_in(2) and trap != {"reason": "none", "recompiled": False}
        return {"bci": draw.choice(BCIS), "flags": flags, "trap": trap if has_trap else None}

    def _trimmed(self, rows: list[Json], empty: Json) -> list[Json]:
        rows = rows[: self.draw.rarely(len(rows), *range(len(rows) + 1))]
        while rows[-1:] == [empty]:
            rows.pop()
        return rows

    def _count(self, alphabet: Sequence[int]) -> str:
        """With no alphabet, a number of any size."""
        number = self.draw.choice(alphabet) if alphabet else self.draw.skewed(34)
        return str(number % 256**self.jvm.cell)

    def _pointer(self, *low_bits: int) -> Json:
        address = self.draw.choice(ADDRESSES) + self.draw.choice(low_bits)
        return {"address": hex(address % 256**self.jvm.cell), "name": None}

    def _entry(self) -> Json:
        return self._pointer(0) | {"null_seen": self.draw.one_in(2), "unknown": self.draw.one_in(2)}

    def _argument(self) -> Json:
        return {"slot": self.draw.choice((0, 0, 1, 2, 128, 255))} | self._entry()

    def _slot(self) -> Json:
        speculated = {"tag": 13, "method": self._pointer(0, 0, 1, 2)}
        return self.mark() | self.draw.choice((speculated, {"tag": 1}))
