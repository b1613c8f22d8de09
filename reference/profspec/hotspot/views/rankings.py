"""Where to look first among many methods."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import TypeVar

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


def rankings(
    methods: list[doc.Method], jvm: Jvm, bodies: names.Bodies, length: int
) -> Iterator[str]:
    yield from _hottest(methods, length)
    yield from _polymorphic(methods, jvm, bodies, length)
    yield from _most_traps(methods, length)


def _hottest(methods: list[doc.Method], length: int) -> Iterator[str]:
    """A JVM has a count of calls and one of loops. A replay line has a single count."""
    has_both = all(each.code and each.code.backedges is not None for each in methods)

    def counts(method: doc.Method) -> list[int]:
        if has_both and method.code:
            return [method.code.invocations or 0, method.code.backedges or 0]
        return [method.count or 0]

    def entry(method: doc.Method) -> Entry:
        return [*counts(method), names.signature(method)], ()

    heading = ("calls", "loops", "method") if has_both else ("count", "method")
    weighed = [(heat, each) for each in methods if (heat := sum(counts(each)))]
    return ranking("Hottest methods", heading, weighed, length, entry)


def _polymorphic(
    methods: list[doc.Method], jvm: Jvm, bodies: names.Bodies, length: int
) -> Iterator[str]:
    def entry(found: tuple[doc.Method, sites.WithReceivers, sites.Receivers]) -> Entry:
        method, site, seen = found
        what = names.without_packages(sites.what_happens(method, site))
        return (seen.total, names.place(method, site.bci)), [f"{what}: {seen.in_short(bodies)}"]

    # Most sites saw one class and missed none, and need no closer look.
    found = [
        (method, site, sites.receivers_at(site, jvm))
        for method in methods
        for site in method.records
        if isinstance(site, (doc.VirtualCall, doc.ReceiverType))
        and (len(site.receivers) > 1 or site.count or site.nonprofiled_count)
    ]
    for kind in ("megamorphic", "bimorphic"):
        weighed = [(each[2].total, each) for each in found if each[2].kind == kind]
        yield from ranking(f"{kind.title()} sites", ("count", "site"), weighed, length, entry)


def _most_traps(methods: list[doc.Method], length: int) -> Iterator[str]:
    def entry(method: doc.Method) -> Entry:
        decompiles = method.counters.decompiles if method.counters else "?"
        row = sum(method.trap_history.values()), decompiles, names.signature(method)
        return row, [by_reason(method.trap_history)]

    weighed = [(traps, each) for each in methods if (traps := sum(each.trap_history.values()))]
    return ranking("Most traps", ("traps", "decompilations", "method"), weighed, length, entry)


def by_reason(traps: Mapping[str, int]) -> str:
    return ", ".join(
        f"{sites.trap_count(count)} for {'reason ' if reason.isdigit() else ''}{reason}"
        for reason, count in sorted(traps.items(), key=itemgetter(1), reverse=True)
    )
