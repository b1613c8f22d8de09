"""Making up the records of a main area.

A seed's fixture depends on the order in which numbers are drawn, even those that go unused.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.variants import Jvm
from profspec.values.scalars import Address, Int64, UInt64
from profspec.values.seeded import Seeded

REASONS = ("null_check", "range_check", "class_check", "intrinsic", "many")
_CLASSES_SEEN = (1, 1, 1, 2, 2, 3, 9)
PointerKeys = dict[str, Any]
"""An `address` and a `name`."""


class SiteInventor:
    def __init__(
        self,
        random: Seeded,
        jvm: Jvm,
        classes: Sequence[PointerKeys],
        callee: PointerKeys,
        is_replay: bool,
    ) -> None:
        self.random, self.classes, self.callee, self.is_replay = random, classes, callee, is_replay
        (self.release,), self.layout = jvm
        self._no_misses = UInt64(0) if self.layout.has_nonprofiled_cell else None
        self._kinds: list[Callable[[int, int, int], doc.Site]] = [
            *[self._branch] * 10,
            *[self._counter] * 6,
            *[self._virtual_call] * 6,
            *[self._jump] * 3,
            *[self._check] * 3,
            self._switch,
            self._call_type,
            self._virtual_call_type,
        ]
        """Each takes a bci, how often it ran, and how often it would have branched."""

    def site(self, bci: int) -> doc.Site:
        """A record with no targets yet."""
        below = self.random.below
        runs = below(2 << below(20))
        reason, recompiled, has_trap = below(len(REASONS)), below(2) == 0, below(12) == 0
        taken = (0, runs, below(runs + 1))[below(3)]
        site = self._kinds[below(len(self._kinds))](bci, runs, taken)
        if has_trap:
            return replace(site, trap=doc.Trap(reason=REASONS[reason], recompiled=recompiled))
        return site

    def aim(self, records: list[doc.Site], start: int) -> None:
        """Give the records from `start` on targets near them, mostly ahead."""
        # Two bcis stand before the first record's, and there is none past the last.
        bcis: list[int | None] = [record.bci for record in records[:1] * 2 + records]
        bcis += [None] * 6
        below = self.random.below
        for index, record in enumerate(records[start:], start):
            if type(record) is doc.Branch or type(record) is doc.Jump:
                records[index] = replace(record, target=bcis[index + below(9)])
            elif type(record) is doc.MultiBranch:
                arms = record.default, *record.cases
                default, *cases = [replace(arm, target=bcis[index + below(9)]) for arm in arms]
                records[index] = replace(record, default=default, cases=cases)

    def entry(self) -> dict[str, Any]:
        """The keys of a type entry."""
        pointer, is_unknown = self.random.choice(self.classes), self.random.one_in(4)
        if is_unknown and self.is_replay:
            pointer = {"address": Address(0), "name": None}
        elif self.is_replay and self.release.is_main_only:
            pointer = pointer | {"name": None}
        return pointer | {"null_seen": self.random.one_in(4), "unknown": is_unknown}

    def _branch(self, bci: int, runs: int, taken: int) -> doc.Branch:
        return doc.Branch(bci=bci, taken=UInt64(taken), not_taken=UInt64(runs - taken))

    def _counter(self, bci: int, runs: int, taken: int) -> doc.Counter:
        return doc.Counter(bci=bci, count=UInt64(runs))

    def _jump(self, bci: int, runs: int, taken: int) -> doc.Jump:
        return doc.Jump(bci=bci, taken=UInt64(runs))

    def _switch(self, bci: int, runs: int, taken: int) -> doc.MultiBranch:
        counts = self.random.split(runs, self.random.between(2, 7))
        default, *cases = [doc.Arm(count=UInt64(count)) for count in counts]
        return doc.MultiBranch(bci=bci, default=default, cases=cases)

    def _check(self, bci: int, runs: int, taken: int) -> doc.ReceiverType:
        rows, missed = self._rows(runs)
        failed = self.random.choice((0, 0, runs // 3))
        return doc.ReceiverType(
            bci=bci,
            flags=["null_seen"] if self.random.one_in(3) else [],
            count=Int64(-failed if self.release.counts_failed_checks else missed),
            nonprofiled_count=UInt64(missed) if self.layout.has_nonprofiled_cell else None,
            receivers=rows,
        )

    def _virtual_call(
        self, bci: int, runs: int, taken: int, kind: type[doc.VirtualCall] = doc.VirtualCall
    ) -> doc.VirtualCall:
        rows, missed = self._rows(runs)
        has_method = self.layout.method_profile_width and rows
        return kind(
            bci=bci,
            count=UInt64(missed),
            nonprofiled_count=self._no_misses,
            receivers=rows,
            methods=[doc.Row(**self.callee, count=UInt64(runs))] if has_method else [],
        )

    def _call_type(self, bci: int, runs: int, taken: int) -> doc.CallType:
        return doc.CallType(bci=bci, count=UInt64(runs), **self._types())

    def _virtual_call_type(self, bci: int, runs: int, taken: int) -> doc.VirtualCall:
        return replace(self._virtual_call(bci, runs, taken, doc.VirtualCallType), **self._types())

    def _rows(self, runs: int) -> tuple[list[doc.Row], int]:
        """Receivers, and how many runs found every row taken."""
        seen = self.random.choice(_CLASSES_SEEN) if runs > 9 else 0
        # Each class that is seen has one run, and a share of the others.
        shares = self.random.split(runs - seen, seen) if seen > 1 else [runs - 1] * seen
        first, rows, missed = self.random.below(len(self.classes)), [], runs if seen else 0
        for index, share in enumerate(shares[: self.layout.type_profile_width], first):
            keys = self.classes[index % len(self.classes)]
            count = UInt64(share + 1)
            rows.append(doc.Row(address=keys["address"], name=keys["name"], count=count))
            missed -= count
        return rows, missed

    def _types(self) -> dict[str, Any]:
        slots = range(self.random.between(1, 2))
        returned = doc.TypeEntry(**self.entry()) if self.random.one_in(2) else None
        arguments = [doc.Argument(slot=slot, **self.entry()) for slot in slots]
        return {"arguments": arguments, "returned": returned}
