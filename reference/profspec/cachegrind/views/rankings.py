"""A profile's functions or lines in order of their counts, for `show` and `diff`."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from profspec.cachegrind.document import Profile
from profspec.errors import UsageError
from profspec.formats import Options
from profspec.values.scalars import Name

_WIDEST_NAME = 200
Place = tuple[Name, Name] | tuple[Name, Name, int]
"""A file and a function, and perhaps a line. Inlined code is under its own file."""
Tally = dict[Place, list[int]]


class Key(NamedTuple):
    """What a ranking goes by: the sum of some columns."""

    name: str
    columns: list[int]

    def of(self, counts: Sequence[int]) -> int:
        return sum([counts[column] for column in self.columns])


def tally(profile: Profile, events: Sequence[str], *, by_line: bool) -> Tally:
    """The counts of these events. A profile's lines are sorted."""
    place = attrgetter("file", "function", "line") if by_line else attrgetter("file", "function")
    found = {}
    for key, lines in groupby(profile.lines, place):
        counts = [line.counts for line in lines]
        found[key] = [sum(map(itemgetter(event), counts)) for event in events]
    return found


def sort_keys(options: Options, events: Sequence[str]) -> list[Key]:
    """Those that `--sort` names, as in `D1mr+D1mw,Ir`; by default, each event in turn."""
    if "sort" not in options:
        return [Key(event, [column]) for column, event in enumerate(events)]
    keys = [list(_columns(text, events)) for text in str(options["sort"]).split(",")]
    return [Key("+".join(events[column] for column in columns), columns) for columns in keys]


def ranked(counts: Tally, keys: Sequence[Key]) -> list[tuple[Place, list[int]]]:
    """The largest first, whatever the sign."""
    return sorted(counts.items(), key=lambda item: [-abs(key.of(item[1])) for key in keys])


def label(place: Place) -> str:
    file, function = map(_shortened, map(str, place[:2]))
    return f"{file}:{function}" if len(place) == 2 else f"{file}:{place[2]} in {function}"


def _columns(text: str, events: Sequence[str]) -> Iterator[int]:
    folded = [event.casefold() for event in events]
    for name in [text] if text in events else map(str.strip, text.split("+")):
        if name.casefold() not in folded:
            raise UsageError(
                f"--sort: there is no counter {name!r}; choose from {' '.join(events)}"
            )
        yield events.index(name) if name in events else folded.index(name.casefold())


def _shortened(name: str) -> str:
    half = _WIDEST_NAME // 2
    return name if len(name) <= _WIDEST_NAME else f"{name[:half]}…{name[-half:]}"
