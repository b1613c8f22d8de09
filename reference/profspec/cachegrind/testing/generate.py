"""Seeded fixtures: traces with their counters, and profiles with their documents."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from profspec.cachegrind.codec.out.writer import encode
from profspec.cachegrind.codec.syntax.dinero import DIN_SIZE
from profspec.cachegrind.codec.trace.writer import write_accesses
from profspec.cachegrind.document import KINDS, LEVELS, Count, Profile, SourceLine
from profspec.cachegrind.fast.columns import Columns
from profspec.cachegrind.model.configure import configure
from profspec.cachegrind.model.simulator import EVENTS
from profspec.cachegrind.testing.damage import PROFILE_DAMAGE, TRACE_RULES, damage_trace
from profspec.cachegrind.testing.patterns import PATTERNS, Loop
from profspec.cachegrind.tools.simulation import Simulation, run_arrays
from profspec.errors import UsageError
from profspec.formats import Fixture, Fixtures, Options
from profspec.rules import RuleId
from profspec.values.scalars import Name
from profspec.values.seeded import Seeded
from profspec.values.wording import brief

_USUAL_SIZE = 20_000
# Addresses near these do not change in length, so the text of one round tells how many will fit.
_CODE, _HEAP = 0x401000, 0x4A00000
_SHORTEST_ROUND = 50
_WORDS = ("parse", "hash", "table", "node", "scan", "merge", "queue", "block", "index", "emit")


def trace_fixtures(format: str) -> Fixtures:
    def damage(rule: RuleId, random: Seeded, *wanted: Any) -> bytes:
        return damage_trace(_trace(format, random, *wanted).data, format, rule, random)

    return Fixtures(partial(_trace, format), damage, TRACE_RULES[format])


def profile_fixtures() -> Fixtures:
    def damage(rule: RuleId, random: Seeded, *wanted: Any) -> bytes:
        return PROFILE_DAMAGE[rule](_profile(random, *wanted).data)

    return Fixtures(_profile, damage, list(PROFILE_DAMAGE))


def _trace(
    format: str, random: Seeded, variant: str | None, size: int | None, options: Options
) -> Fixture:
    """A loop's trace. The counters come from its records, never from reading the text back."""
    name = str(options.get("pattern") or random.choice(list(PATTERNS)))
    pattern = PATTERNS.get("-".join(name.lower().replace("_", " ").split()))
    if pattern is None:
        raise UsageError(f"unknown pattern {brief(name)}; choose from {', '.join(PATTERNS)}")
    caches = configure(f"--{level}={options[level]}" for level in LEVELS if level in options)
    size = _USUAL_SIZE if size is None else size
    loop = pattern(random, np.arange(size // _SHORTEST_ROUND + 1, dtype=np.uint64))
    code, heap = _CODE + random.below(4096), _HEAP + 64 * random.below(4096)
    lengths = [random.between(2, 7) for _ in range(len(loop.kinds) + 3)]

    def rounds(count: int) -> Columns:
        return _run(loop._replace(offsets=loop.offsets[:count] + heap), code, lengths, format)

    accesses = rounds(max(1, size // len(write_accesses(rounds(1).records(), format))))
    (counters,) = run_arrays(accesses, [caches], None)
    text = write_accesses(accesses.records(), format)
    return Fixture(text, Simulation(caches=caches, counters=counters))


def _run(loop: Loop, code: int, lengths: list[int], format: str) -> Columns:
    """The records of a loop whose instructions have these lengths, and start at `code`.

    The first instructions each make one data access. The last three only count and branch.
    """
    columns: list[tuple[str, int | np.ndarray, int]] = []
    for index, start in enumerate(accumulate(lengths[:-1], initial=code)):
        columns.append(("I", start, lengths[index]))
        if index < len(loop.kinds):
            kind = loop.kinds[index]
            # Dinero has no modify, so it gets a load and a store.
            for each in "LS" if kind == "M" and format != "lackey" else kind:
                columns.append((each, loop.offsets[:, index], loop.sizes[index]))
    count = len(loop.offsets)
    addresses = np.empty((count, len(columns)), np.uint64)
    for index, (_, address, _) in enumerate(columns):
        addresses[:, index] = address
    kinds = np.array([KINDS.index(kind) for kind, _, _ in columns], np.uint8)
    sizes = np.array([size for _, _, size in columns], np.uint16)
    if format == "din":
        addresses -= addresses % DIN_SIZE
        sizes[:] = DIN_SIZE
    return Columns(np.tile(kinds, count), addresses.ravel(), np.tile(sizes, count))


def _profile(random: Seeded, variant: str | None, size: int | None, options: Options) -> Fixture:
    lines = list(_source_lines(random, size or _USUAL_SIZE // 10))
    profile = Profile(
        format="cachegrind-out",
        caches=configure(["--I1=32768,8,64", "--D1=49152,12,64", "--LL=8388608,16,64"]),
        command=Name(f"./{random.choice(_WORDS)} -n {random.skewed(20)}".encode()),
        events=list(EVENTS),
        lines=sorted(lines, key=lambda line: (line.file, line.function, line.line)),
        summary={event: Count(sum(line.counts[event] for line in lines)) for event in EVENTS},
    )
    return Fixture(encode(profile), profile)


def _source_lines(random: Seeded, size: int) -> Iterator[SourceLine]:
    functions = 0
    while size > 0:
        if functions % 8 == 0:
            file, number = Name(f"src/{random.choice(_WORDS)}{functions // 8}.c".encode()), 0
            size -= len(file) + len("fl=\n")
        function = Name(f"{random.choice(_WORDS)}_{random.choice(_WORDS)}{functions}".encode())
        size -= len(function) + len("fn=\n")
        functions += 1
        for _ in range(random.between(2, 20)):
            number += random.between(1, 4)
            runs, counts = 1 + random.skewed(24), []
            for accesses in (
                runs * random.between(2, 9),
                runs * random.below(3),
                runs * random.below(2),
            ):
                misses = accesses >> random.between(2, 24)
                counts += [accesses, misses, misses >> random.below(6)]
            size -= sum(len(str(each)) + 1 for each in (number, *counts))
            named = dict(zip(EVENTS, map(Count, counts), strict=True))
            yield SourceLine(file=file, function=function, line=number, counts=named)
