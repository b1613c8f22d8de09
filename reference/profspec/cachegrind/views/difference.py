"""How two `cachegrind.out` files differ: B less A, as `cg_diff A B` gives it."""

from collections.abc import Iterator, Sequence
from operator import sub

from profspec.cachegrind.document import Profile
from profspec.cachegrind.views.rankings import Tally, label, ranked, sort_keys, tally
from profspec.formats import Options
from profspec.views.tables import table, top

_LARGEST = 20


def headline(left: Profile, right: Profile, options: Options) -> Iterator[str]:
    """Nothing if no count differs. The paths that do differ then say it best."""
    events = [event for event in left.events if event in right.events]
    keys, by_line = sort_keys(options, events), bool(options.get("lines"))
    changes = _changes(left, right, events, by_line=by_line)
    moved = 0 if changes else len(_changes(left, right, events, by_line=True))
    if not (changes or moved):
        return
    yield from _totals(left, right, events)
    yield from _circumstances(left, right)
    if not changes:
        yield f"no function's counts differ, but those of {moved:,} lines do; --lines lists them"
        return
    if "sort" not in options:
        # Two runs may differ in nothing but misses, so the counter that changed most leads.
        keys.sort(key=lambda key: -sum(abs(key.of(each)) for each in changes.values()))
    what = "line" if by_line else "function"
    rows = (
        [*map(_signed, counts), label(place)]
        for place, counts in ranked(changes, keys)[: top(options, _LARGEST)]
    )
    title = f"{what}s by size of change in {keys[0].name}"
    *lines, _ = table(title, [*events, what], rows, out_of=len(changes))
    yield from lines


def _changes(left: Profile, right: Profile, events: Sequence[str], *, by_line: bool) -> Tally:
    before, after = (tally(each, events, by_line=by_line) for each in (left, right))
    none = [0] * len(events)
    pairs = ((place, before.get(place, none), after.get(place, none)) for place in before | after)
    return {place: list(map(sub, new, old)) for place, old, new in pairs if new != old}


def _totals(left: Profile, right: Profile, events: Sequence[str]) -> Iterator[str]:
    rows = []
    for event in events:
        old, new = left.summary[event], right.summary[event]
        share = f"{(new - old) / abs(old):+.1%}" if old and new != old else ""
        rows.append([old, new, _signed(new - old), share, event])
    return table("totals", ["A", "B", "change", "", "counter"], rows)


def _circumstances(left: Profile, right: Profile) -> Iterator[str]:
    """What else differs, which may explain the counts."""
    ours, theirs = _facts(left), _facts(right)
    lines = [
        f"{name}: {ours.get(name) or 'none'} -> {theirs.get(name) or 'none'}"
        for name in ours | theirs
        if ours.get(name) != theirs.get(name)
    ]
    for side, profile, other in ("A", left, right), ("B", right, left):
        others = set(other.descriptions)
        lines += [f"only in {side}: {x}" for x in profile.descriptions if x not in others]
    yield from [*lines, ""] if lines else []


def _facts(profile: Profile) -> dict[str, str]:
    levels = profile.caches.levels() if profile.caches else {}
    return {
        "command": str(profile.command),
        **{f"{level} cache": str(geometry) for level, geometry in levels.items()},
        "counters": " ".join(profile.events),
    }


def _signed(change: int) -> str:
    return f"{change:+,}" if change else "0"
