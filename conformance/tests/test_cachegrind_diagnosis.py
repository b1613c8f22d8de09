"""A simulator with a mistake from the catalogue is traced to the first access that shows it."""

import re
from functools import cache
from io import BytesIO
from types import ModuleType

import pytest

from casegen.cachegrind.common import CAPTURED
from mutants import misreadings
from profspec import registry
from profspec.cachegrind.codec.trace.reader import reader_for
from profspec.cachegrind.model import simulator as model
from profspec.cachegrind.operations.messages import Simulate, Simulated
from profspec.documents import from_json
from profspec_conformance.suite.cases import load_cases

MODEL = "cachegrind/model/simulator.py"
MISTAKES = {each.name: each for each in misreadings.mutants("cachegrind") if MODEL in each.files}
FIFO = "CG-LRU: replaces first in, first out"
CASES = {
    case.name.removeprefix("cachegrind/simulate/"): case for case in load_cases([CAPTURED.parent])
}


@cache
def model_with(mistake):
    if mistake is None:
        return model
    module = ModuleType(__name__)
    exec(MISTAKES[mistake].files[MODEL], module.__dict__)
    return module


def request_of(name):
    return from_json(CASES[name].input(), Simulate)


def first_wrong_access(mistake, request):
    """Found by running both in step, which the runner cannot do."""
    right, wrong = model.Simulator(request.caches), model_with(mistake).Simulator(request.caches)
    for number, access in enumerate(reader_for("lackey").accesses(BytesIO(request.data)), 1):
        right.access(*access)
        wrong.access(*access)
        if right.counts != wrong.counts:
            return number
    return None


def diagnosis(mistake, request):
    def ask(smaller):
        simulator = model_with(mistake).Simulator(smaller.caches)
        for kind, at, size in re.findall(r"(?m)^ ?([ILSM]) +(\w+),(\d+)$", smaller.data.decode()):
            simulator.access(kind, int(at, 16), int(size))
        return Simulated(counters=model.Counters(**simulator.counts))

    return list(registry.operations()["simulate"].diagnose(request, "lackey", None, ask))


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_shows_in_a_few_records_of_its_rule_at_the_access_named(mistake):
    requests = [
        request_of(name)
        for name, case in CASES.items()
        if name.startswith(("model/", "points/lackey/clip/"))
        and MISTAKES[mistake].rule in case.stored.rules
    ]
    failing = [(each, first) for each in requests if (first := first_wrong_access(mistake, each))]
    assert failing
    for request, first in failing:
        assert diagnosis(mistake, request)[0].startswith(f"first difference at access {first} ")


def test_the_diagnosis_shows_the_set():
    request = request_of("model/lru-not-fifo")
    assert diagnosis(FIFO, request) == [
        "first difference at access 5 (line 5): L 00001000,4",
        "the model: D1 hit  [0x1000 set 0 hit]",
        "D1 set 0 (2-way, most recent first) held 0x1080 0x1000",
        "D1 set 0 now holds 0x1000 0x1080",
        "after it, D1mr is 3 in the model and 4 in the adapter",
    ]
    assert diagnosis(None, request) == []


def test_a_difference_that_cancels_out_is_still_the_first():
    # FIFO misses the fifth access, which LRU hits, and hits the seventh, which LRU misses.
    small, hits = request_of("model/lru-not-fifo"), b"I  00401000,4\n" * 1000
    loads = b"".join(b" L %08x,4\n" % at for at in (0x1000, 0x1040, 0x1000, 0x1080, 0x1000))
    cancelled = hits + loads + b" L 00001040,4\n L 00001080,4\n" + hits
    request = Simulate(data=cancelled, caches=small.caches)
    assert first_wrong_access(FIFO, request) == 1005
    assert diagnosis(FIFO, request)[0].startswith("first difference at access 1005 ")


def test_a_search_that_was_cut_short_says_so():
    small = request_of("model/lru-not-fifo")
    misses = b"".join(b"I  %08x,4\n" % (0x400000 + 64 * n) for n in range(400))
    lines = diagnosis(FIFO, Simulate(data=misses + small.data, caches=small.caches))
    assert lines[0].startswith("first difference at access 405 ")
    assert "between line 300 and this one, differences may have cancelled unseen" in lines


def test_a_record_that_the_adapter_loses_is_named():
    first = diagnosis(None, request_of("lackey/glued"))[0]
    assert first == "first difference at access 4 (line 7): S 00407171,16"
