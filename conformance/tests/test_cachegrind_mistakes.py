"""Each known way to get the model wrong fails a committed case of its rule, and is traced."""

import re
from collections import defaultdict

import pytest

from producers.cachegrind.common import CAPTURED, EVENTS
from profspec import protocol, registry
from profspec.cachegrind.operations import Simulate, Simulated
from profspec.documents import from_json
from profspec_conformance.judge import judge
from profspec_conformance.suite import load_cases

MISTAKES = {
    "fifo": "CG-LRU",
    "cold-is-empty": "CG-COLD",
    "first-line-only": "CG-STRADDLE-BOTH",
    "stop-at-first-miss": "CG-STRADDLE-ALWAYS",
    "higher-line-first": "CG-STRADDLE-ORDER",
    "two-misses": "CG-STRADDLE-ONCE",
    "forward-what-missed": "CG-FORWARD-WHOLE",
    "forward-whole-line": "CG-FORWARD-SIZE",
    "32-bit-addresses": "CG-ADDRESS",
    "modify-reads-and-writes": "CG-MODIFY-ONCE",
    "modify-writes": "CG-MODIFY-READ",
    "no-clipping": "CG-CLIP",
    "clip-to-d1": "CG-CLIP-SMALLEST",
    "no-write-allocate": "CG-WRITE-ALLOCATE",
    "no-write-refresh": "CG-WRITE-REFRESH",
    "hit-refreshes-ll": "CG-HIT-STOPS",
    "separate-ll": "CG-LL-SHARED",
}
CASES = {
    case.name.removeprefix("cachegrind/simulate/"): case for case in load_cases([CAPTURED.parent])
}
MODEL_CASES = [case for name, case in CASES.items() if name.startswith("model/")]


class Mistaken:
    """A simulator that shares no code with the reference, and makes at most one mistake."""

    def __init__(self, mistake, caches):
        self.mistake, self.caches = mistake, caches
        self.sets, self.counts = {}, defaultdict(int)

    def touch(self, level, side, block, is_write):
        cache = getattr(self.caches, level)
        cold = [None if self.mistake == "cold-is-empty" else 0] * cache.assoc
        owner = side if self.mistake == "separate-ll" else None
        ways = self.sets.setdefault((level, owner, block % cache.sets), cold)
        is_hit = block in ways
        keeps_order = self.mistake == "fifo" or (is_write and self.mistake == "no-write-refresh")
        if not (keeps_order if is_hit else is_write and self.mistake == "no-write-allocate"):
            ways.pop(ways.index(block) if is_hit else -1)
            ways.insert(0, block)
        return is_hit

    def reference(self, level, side, start, stop, is_write):
        """The ranges of bytes that missed."""
        line = getattr(self.caches, level).line_size
        blocks = range(start // line, (stop - 1) // line + 1)
        order = {"first-line-only": blocks[:1], "higher-line-first": blocks[::-1]}
        missed = []
        for block in order.get(self.mistake, blocks):
            if not self.touch(level, side, block, is_write):
                missed.append((max(start, block * line), min(stop, (block + 1) * line)))
                if self.mistake == "stop-at-first-miss":
                    break
        return missed

    def access(self, kind, start, size):
        level, is_write = "I1" if kind == "I" else "D1", kind == "S"
        line = getattr(self.caches, level).line_size
        if kind != "I" and self.mistake != "no-clipping":
            size = min(size, line if self.mistake == "clip-to-d1" else self.caches.smallest_line)
        start %= 2**32 if self.mistake == "32-bit-addresses" else 2**64
        stop = start + size
        first, last = self.reference(level, level, start, stop, is_write), []
        if first:
            start, stop = {
                "forward-what-missed": (first[0][0], first[-1][1]),
                "forward-whole-line": (start // line * line, -(-stop // line) * line),
            }.get(self.mistake, (start, stop))
        if first or self.mistake == "hit-refreshes-ll":
            last = self.reference("LL", level, start, stop, is_write)
        count = len if self.mistake == "two-misses" else bool
        events = EVENTS[3 * "ILS".index(kind) :]
        for event, more in zip(events, (1, count(first), count(first and last)), strict=False):
            self.counts[event] += more


def answer(mistake, request):
    simulator = Mistaken(mistake, request.caches)
    modify = {"modify-reads-and-writes": "LS", "modify-writes": "S"}.get(mistake, "L")
    for kind, address, size in re.findall(r"(?m)^ ?([ILSM]) +(\w+),(\d+)$", request.data.decode()):
        for each in modify if kind == "M" else kind:
            simulator.access(each, int(address, 16), int(size))
    return {"counters": {event: simulator.counts[event] for event in EVENTS}}


def fails(mistake, case):
    value = answer(mistake, from_json(case.input(), Simulate))
    return judge(case, (), protocol.Ok(id=1, value=value)) is not None


def diagnosis(mistake, request):
    def ask(smaller):
        return from_json(answer(mistake, smaller), Simulated)

    return list(registry.operations()["simulate"].diagnose(request, "lackey", None, ask))


def test_with_no_mistake_every_case_passes():
    cases = [*MODEL_CASES, CASES["golden/wide/three-line-sizes"]]
    assert [case.name for case in cases if fails(None, case)] == []


@pytest.mark.parametrize(("mistake", "rule"), MISTAKES.items())
def test_a_mistake_fails_a_case_of_its_rule_at_the_access_named(mistake, rule):
    failed = [case for case in MODEL_CASES if case.stored.rules[0] == rule and fails(mistake, case)]
    assert failed
    request = from_json(failed[0].input(), Simulate)
    lines = request.data.splitlines(keepends=True)
    starts = (Simulate(data=b"".join(lines[:n]), caches=request.caches) for n in range(99))
    first = next(
        n for n, start in enumerate(starts) if answer(mistake, start) != answer(None, start)
    )
    assert diagnosis(mistake, request)[0].startswith(f"first difference at access {first} ")


def test_the_diagnosis_shows_the_set():
    request = from_json(CASES["model/lru-not-fifo"].input(), Simulate)
    assert diagnosis("fifo", request) == [
        "first difference at access 5 (line 5): L 00001000,4",
        "the model: D1 hit  [0x1000 set 0 hit]",
        "D1 set 0 (2-way, most recent first) held 0x1080 0x1000",
        "D1 set 0 now holds 0x1000 0x1080",
        "after it, D1mr is 3 in the model and 4 in the adapter",
    ]
    assert diagnosis(None, request) == []


def test_a_difference_that_cancels_out_is_still_the_first():
    # FIFO misses the fifth access, which LRU hits, and hits the seventh, which LRU misses.
    small = from_json(CASES["model/lru-not-fifo"].input(), Simulate)
    cancelling = small.data + b" L 00001080,4\n L 00001040,4\n"
    request = Simulate(data=b"I  00401000,4\n" * 1000 + cancelling, caches=small.caches)
    assert diagnosis("fifo", request)[0].startswith("first difference at access 1005 ")


def test_a_record_that_the_adapter_loses_is_named():
    request = from_json(CASES["lackey/glued"].input(), Simulate)
    assert diagnosis(None, request)[0] == "first difference at access 4 (line 7): S 00407171,16"
