"""The short human view of a trace and of a `cachegrind.out` file."""

from collections import Counter
from collections.abc import Iterator

from profspec.cachegrind.configure import AMD64
from profspec.cachegrind.document import Profile
from profspec.cachegrind.model import EVENTS, Counters
from profspec.cachegrind.simulation import simulate
from profspec.cachegrind.views import describe_caches, summary, table
from profspec.scalars import Name

_HOTTEST = 10


def show_trace(data: bytes, format: str) -> Iterator[str]:
    counters = simulate(data, format=format)
    records = counters.Ir + counters.Dr + counters.Dw
    yield f"{format} trace of {records:,} records, in the default caches; cachesim takes others"
    yield from describe_caches(AMD64)
    yield ""
    yield from summary(counters)


def show_profile(profile: Profile) -> Iterator[str]:
    yield f"Cachegrind profile of {profile.command}"
    yield from map(str, profile.descriptions)
    if profile.caches:
        yield from describe_caches(profile.caches)
    yield ""
    others = dict(profile.summary)
    if others.keys() >= set(EVENTS):
        yield from summary(Counters(**{event: others.pop(event) for event in EVENTS}))
    else:
        yield "no cache counters: the run needs --cache-sim=yes for those"
    yield from table([[f"{event}:", f"{count:,}"] for event, count in others.items()])
    yield ""
    yield from _hottest_functions(profile)


def _hottest_functions(profile: Profile) -> Iterator[str]:
    totals: dict[tuple[Name, Name], Counter[str]] = {}
    for line in profile.lines:
        totals.setdefault((line.file, line.function), Counter()).update(line.counts)
    hottest = sorted(totals.items(), key=lambda item: -abs(item[1][profile.events[0]]))
    rows = [
        [f"{file}:{function}", *(f"{counts[event]:,}" for event in profile.events)]
        for (file, function), counts in hottest[:_HOTTEST]
    ]
    yield from table([["function", *profile.events], *rows])
    if len(hottest) > _HOTTEST:
        yield f"and {len(hottest) - _HOTTEST:,} more"
