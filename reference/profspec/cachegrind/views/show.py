"""The short human view of a `cachegrind.out` file."""

from collections.abc import Iterator

from profspec.cachegrind.codec.out.reader import described_caches
from profspec.cachegrind.document import Profile
from profspec.cachegrind.model.simulator import EVENTS, Counters
from profspec.cachegrind.views.rankings import Key, label, ranked, sort_keys, tally
from profspec.cachegrind.views.summary import describe_caches, summary, table
from profspec.formats import Options
from profspec.views import tables

_HOTTEST = 10
_OLD_EVENTS = {"I2mr": "ILmr", "D2mr": "DLmr", "D2mw": "DLmw"}
"""Before 3.6, Cachegrind called the last level L2."""


def show_profile(profile: Profile, options: Options) -> Iterator[str]:
    keys = sort_keys(options, profile.events)
    yield f"Cachegrind profile of {profile.command}"
    yield from _descriptions(profile)
    yield ""
    yield from _totals(profile)
    yield ""
    yield from _hottest(profile, keys, options)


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


def _hottest(profile: Profile, keys: list[Key], options: Options) -> Iterator[str]:
    by_line = bool(options.get("lines"))
    counts, what = (
        tally(profile, profile.events, by_line=by_line),
        "line" if by_line else "function",
    )
    whole = 0 if _is_difference(profile) else sum(map(keys[0].of, counts.values()))
    rows = (
        [tables.percent(keys[0].of(each), whole), *each, label(place)]
        for place, each in ranked(counts, keys)[: tables.top(options, _HOTTEST)]
    )
    heading = ["share", *profile.events, what]
    yield from list(tables.table(f"{what}s by {keys[0].name}", heading, rows, len(counts)))[:-1]
