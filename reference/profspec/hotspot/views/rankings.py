"""Where to look first among many methods."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple, TypeVar

from profspec.hotspot import document as doc
from profspec.hotspot.variants import Jvm
from profspec.hotspot.views import names, sites
from profspec.views.tables import table

T = TypeVar("T")
Entry = tuple[Sequence[object], Iterable[str]]
"""A row of a ranking, and lines of detail to go under it."""
MANY_METHODS = 10
"""Fewer can be read one by one."""
LENGTH = 10


class Profile(NamedTuple):
    """A method to rank, with the JVM that profiled it."""

    method: doc.Method
    jvm: Jvm
    file: str = ""
    """Given only if several files are ranked together."""

    def whence(self) -> list[str]:
        return [f"in {self.file}"] if self.file else []


def ranking(
    title: str,
    heading: Sequence[str],
    weighed: Sequence[tuple[float, T]],
    length: int,
    entry: Callable[[T], Entry],
) -> Iterator[str]:
    """A table of the heaviest items. Only those are put into words."""
    first, rows = nlargest(length, weighed, key=itemgetter(0)), []
    for _, item in first:
        row, details = entry(item)
        rows += [row, *([*[""] * (len(row) - 1), f"  {line}"] for line in details)]
    return table(title, heading, rows, out_of=len(rows) + len(weighed) - len(first))


def rankings(profiles: list[Profile], bodies: names.Bodies, length: int) -> Iterator[str]:
    yield from _hottest(profiles, length)
    yield from _polymorphic(profiles, bodies, length)
    yield from _most_traps(profiles, length)


def _hottest(profiles: list[Profile], length: int) -> Iterator[str]:
    """A JVM has a count of calls and one of loops. A replay line has a single count."""
    has_both = all((code := each.method.code) and code.backedges is not None for each in profiles)

    def counts(method: doc.Method) -> list[int]:
        if has_both and method.code:
            return [method.code.invocations or 0, method.code.backedges or 0]
        return [method.count or 0]

    def entry(profile: Profile) -> Entry:
        return [*counts(profile.method), names.signature(profile.method)], profile.whence()

    heading = ("calls", "loops", "method") if has_both else ("count", "method")
    weighed = [(heat, each) for each in profiles if (heat := sum(counts(each.method)))]
    return ranking("Hottest methods", heading, weighed, length, entry)


def _polymorphic(profiles: list[Profile], bodies: names.Bodies, length: int) -> Iterator[str]:
    def entry(found: tuple[Profile, sites.WithReceivers, sites.Receivers]) -> Entry:
        profile, site, seen = found
        what = names.without_packages(sites.what_happens(profile.method, site))
        details = [f"{what}: {seen.in_short(bodies)}", *profile.whence()]
        return (seen.total, names.place(profile.method, site.bci)), details

    # Most sites saw one class and missed none, and need no closer look.
    found = [
        (profile, site, sites.receivers_at(site, profile.jvm))
        for profile in profiles
        for site in profile.method.records
        if isinstance(site, (doc.VirtualCall, doc.ReceiverType))
        and (len(site.receivers) > 1 or site.count or site.nonprofiled_count)
    ]
    for kind in ("megamorphic", "bimorphic"):
        weighed = [(each[2].total, each) for each in found if each[2].kind == kind]
        yield from ranking(f"{kind.title()} sites", ("count", "site"), weighed, length, entry)


def _most_traps(profiles: list[Profile], length: int) -> Iterator[str]:
    def entry(profile: Profile) -> Entry:
        method = profile.method
        decompiles = method.counters.decompiles if method.counters else "?"
        row = sum(method.trap_history.values()), decompiles, names.signature(method)
        return row, [by_reason(method.trap_history), *profile.whence()]

    weighed = [(n, each) for each in profiles if (n := sum(each.method.trap_history.values()))]
    return ranking("Most traps", ("traps", "decompilations", "method"), weighed, length, entry)


def by_reason(traps: Mapping[str, int]) -> str:
    return ", ".join(
        f"{sites.trap_count(count)} for {'reason ' if reason.isdigit() else ''}{reason}"
        for reason, count in sorted(traps.items(), key=itemgetter(1), reverse=True)
    )
