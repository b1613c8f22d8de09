"""The short human view of a `cachegrind.out` file."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from profspec.cachegrind.codec.out.reader import described_caches
from profspec.cachegrind.document import Profile, SourceLine
from profspec.cachegrind.model.simulator import EVENTS, Counters
from profspec.cachegrind.views.summary import describe_caches, summary, table
from profspec.formats import Options
from profspec.views.tables import more, top

_HOTTEST = 10
_WIDEST_NAME = 200
_OLD_EVENTS = {"I2mr": "ILmr", "D2mr": "DLmr", "D2mw": "DLmw"}
"""Before 3.6, Cachegrind called the last level L2."""


def show_profile(profile: Profile, options: Options) -> Iterator[str]:
    yield f"Cachegrind profile of {profile.command}"
    yield from _descriptions(profile)
    yield ""
    yield from _totals(profile)
    yield ""
    yield from _hottest_functions(profile, top(options, _HOTTEST))


def _descriptions(profile: Profile) -> Iterator[str]:
    texts, caches = profile.descriptions, profile.caches
    renamed = [text.replace(b"L2 cache:", b"LL cache:") for text in texts]
    if not caches and (caches := described_caches(renamed)):
        texts = texts[len(caches.levels()) :]
    yield from map(str, texts)
    if caches:
        yield from describe_caches(caches)


def _totals(profile: Profile) -> Iterator[str]:
    totals = dict(profile.summary)
    for old, new in _OLD_EVENTS.items():
        if old in totals and new not in totals:
            totals[new] = totals.pop(old)
    if totals.keys() >= set(EVENTS):
        counters = Counters(**{event: totals.pop(event) for event in EVENTS})
        if _is_difference(profile):
            yield "a difference of two profiles, which has no miss rates"
            yield from summary(counters, has_rates=False)
        else:
            yield from summary(counters)
    elif totals.keys().isdisjoint(EVENTS[1:]):
        yield "no cache counters: the run needs --cache-sim=yes for those"
    yield from table([[f"{event}:", f"{count:,}"] for event, count in totals.items()])


def _is_difference(profile: Profile) -> bool:
    """Whether `cg_diff` made the profile. It adds a description, and only it writes negatives."""
    return any(text.startswith(b"Files compared:") for text in profile.descriptions) or any(
        min(line.counts.values()) < 0 for line in profile.lines
    )


def _hottest_functions(profile: Profile, most: int) -> Iterator[str]:
    functions = [list(lines) for _, lines in groupby(profile.lines, attrgetter("file", "function"))]

    def total(lines: list[SourceLine], event: str) -> int:
        return sum(line.counts[event] for line in lines)

    hottest = sorted(functions, key=lambda lines: -abs(total(lines, profile.events[0])))
    rows = [
        [
            _shortened(f"{lines[0].file}:{lines[0].function}"),
            *(f"{total(lines, event):,}" for event in profile.events),
        ]
        for lines in hottest[:most]
    ]
    yield from table([["function", *profile.events], *rows])
    yield from more(len(hottest) - most)


def _shortened(name: str) -> str:
    """Every row is padded to the longest name, so one huge name would swell the whole table."""
    half = _WIDEST_NAME // 2
    return name if len(name) <= _WIDEST_NAME else f"{name[:half]}…{name[-half:]}"
