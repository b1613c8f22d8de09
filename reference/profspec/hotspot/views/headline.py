"""What `diff` leads with: the changes that could make a compiler decide otherwise.

Two runs differ in nearly every count, so sites are compared by shares. A change weighs as many
executions as went another way: its share of the smaller of the site's two counts.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from profspec.formats import Options
from profspec.hotspot import document as doc
from profspec.hotspot.tools.notes import jvm_in
from profspec.hotspot.variants import Jvm, jvm_of
from profspec.hotspot.views import names, sites
from profspec.hotspot.views.for_diff import without_addresses
from profspec.hotspot.views.rankings import LENGTH, MANY_METHODS, Entry, by_reason, ranking
from profspec.values.scalars import Name
from profspec.values.wording import counted
from profspec.views.tables import percent, top

_LEAST_SHARE = 0.05
"""A smaller shift is listed only if the site changed its kind, or a way out opened or closed."""
_MOST_WAYS_SHOWN = 4
_Pair = tuple[doc.Body | None, doc.Body | None]


class _Side(NamedTuple):
    jvm: Jvm
    bodies: names.Bodies


class _Shift(NamedTuple):
    """A site whose executions are spread otherwise in B."""

    weight: float
    share: float
    body: doc.Body
    before: doc.Site
    after: doc.Site


def of_objects(left: doc.MethodData, right: doc.MethodData, options: Options) -> Iterator[str]:
    a, b = (_Side(jvm_of(each.variant, each.layout), {}) for each in (left, right))
    return _Headline(a, b).lines([(left, right)], top(options, LENGTH))


def of_replays(left: doc.Replay, right: doc.Replay, options: Options) -> Iterator[str]:
    a, b = (_Side(jvm_in(each), names.lambda_bodies(each.methods)) for each in (left, right))
    pairs = _paired(left, right)
    lines = list(_Headline(a, b).lines(pairs, top(options, LENGTH)))
    if len(pairs) >= MANY_METHODS:
        only_a, only_b = (len(pairs) - len(each.methods) for each in (right, left))
        both = counted(len(pairs) - only_a - only_b, "method")
        yield f"{both} in both, {only_a:,} only in A, {only_b:,} only in B"
        yield "" if lines else "No site's receivers or branch bias changed, and no trap is new."
    yield from lines


def _paired(left: doc.Replay, right: doc.Replay) -> list[_Pair]:
    """Lambdas can share a name. They are told apart by what they call, or else by their counts."""
    twins: dict[Hashable, tuple[list[doc.Method], ...]] = defaultdict(lambda: ([], []))
    for side, document in enumerate((left, right)):
        for method in sorted(document.methods, key=lambda each: -(each.count or 0)):
            key = [without_addresses(method.holder), method.name, method.descriptor]
            if left.jvm and right.jvm and method.code and names.is_lambda(method.holder):
                key += map(without_addresses, method.code.callees.values())
            twins[tuple(key)][side].append(method)
    return [pair for ours, theirs in twins.values() for pair in zip_longest(ours, theirs)]


class _Headline:
    def __init__(self, a: _Side, b: _Side) -> None:
        self._a, self._b = a, b

    def lines(self, pairs: list[_Pair], length: int) -> Iterator[str]:
        shifts = [each for a, b in pairs if a and b for each in self._shifts(a, b)]
        for title, kinds in (
            ("Receivers that changed", sites.WithReceivers),
            ("Branches whose bias changed", doc.Branch | doc.MultiBranch),
        ):
            weighed = [(each.weight, each) for each in shifts if isinstance(each.after, kinds)]
            yield from ranking(title, ("moved", "share", "site"), weighed, length, self._entry)
        traps = [new for a, b in pairs if b and (new := self._new_traps(a, b))]
        yield from ranking("New traps", ("traps", "method"), traps, length, lambda entry: entry)

    def _shifts(self, ours: doc.Body, theirs: doc.Body) -> Iterator[_Shift]:
        earlier = {site.bci: site for site in ours.records}
        for after in theirs.records:
            before = earlier.get(after.bci)
            if isinstance(after, sites.WithReceivers) and isinstance(before, sites.WithReceivers):
                callees = {names.callee(body, after.bci) for body in (ours, theirs)} - {None}
                # Another version of the method may make another call at this bci.
                if not (before.receivers and after.receivers) or len(callees) > 1:
                    continue
                share, count = self._receivers_moved(before, after)
            elif isinstance(after, doc.Branch | doc.MultiBranch) and type(before) is type(after):
                share, count = _ways_moved(sites.ways_out(before), sites.ways_out(after))
            else:
                continue
            if count:
                yield _Shift(share * count, share, theirs, before, after)

    def _receivers_moved(
        self, before: sites.WithReceivers, after: sites.WithReceivers
    ) -> tuple[float, int]:
        """The share that moved, and the count that it is of. That is 0 if too little changed."""
        a, b = sites.receivers_at(before, self._a.jvm), sites.receivers_at(after, self._b.jvm)
        count_a, count_b = a.total - a.classless, b.total - b.classless
        if not (count_a and count_b):
            return 0, 0
        keys_a, keys_b = self._class_keys(a.rows, b.rows)
        ours, theirs = _shares(keys_a, a.rows, count_a), _shares(keys_b, b.rows, count_b)
        share = max(
            _lost(ours, theirs, b.missed / count_b), _lost(theirs, ours, a.missed / count_a)
        )
        # What one JDK calls `2 or more classes`, another calls bimorphic or megamorphic.
        is_other_kind = a.kind != b.kind and min(len(a.rows), len(b.rows)) == 1
        is_other_kind |= {a.kind, b.kind} == {"bimorphic", "megamorphic"}
        return share, min(count_a, count_b) if is_other_kind or share >= _LEAST_SHARE else 0

    def _class_keys(self, ours: list[doc.Row], theirs: list[doc.Row]) -> tuple[list[object], ...]:
        """What to match classes by. A lambda's name varies by run and by JDK, and its body less."""
        sides = [([row.name or Name() for row in ours], self._a.bodies)]
        sides.append(([row.name or Name() for row in theirs], self._b.bodies))
        has_bodies = all(x in bodies for seen, bodies in sides for x in seen if names.is_lambda(x))
        is_one_jdk = not set(self._a.jvm.releases).isdisjoint(self._b.jvm.releases)

        def key(name: Name, bodies: names.Bodies) -> object:
            if names.is_lambda(name) and (has_bodies or not is_one_jdk):
                return bodies[name] if has_bodies else "some lambda"
            return without_addresses(name)

        return tuple([key(name, bodies) for name in seen] for seen, bodies in sides)

    def _entry(self, shift: _Shift) -> Entry:
        where, after = names.place(shift.body, shift.after.bci), shift.after
        if isinstance(after, sites.WithReceivers):
            where += f", {names.without_packages(sites.what_happens(shift.body, after))}"
        details = f"A: {_spread(shift.before, self._a)}", f"B: {_spread(after, self._b)}"
        return (round(shift.weight), percent(shift.share, 1), where), details

    def _new_traps(self, ours: doc.Body | None, theirs: doc.Body) -> tuple[float, Entry] | None:
        before, after = Counter(ours.trap_history if ours else {}), Counter(theirs.trap_history)
        if self._a.jvm.releases != self._b.jvm.releases and any(map(str.isdigit, before | after)):
            # A reason that one side has by number may be any of the other's.
            before, after = (Counter({"any reason": x.total()}) for x in (before, after))
        gained, known = after - before, _trapped(ours) if ours else {}
        details = [by_reason(gained)] if gained else []
        for bci, trap in sorted(_trapped(theirs).items()):
            if bci not in known or (trap.reason != known[bci].reason and gained):
                details.append(f"{sites.trap_reason(trap)} at {names.spot(theirs, bci)}")
        if not details:
            return None
        name = names.signature(theirs) if isinstance(theirs, doc.Method) else "this method"
        count = gained.total() or len(details)
        return count, ((count, name if ours else f"{name}, only in B"), details)


def _trapped(body: doc.Body) -> dict[int, doc.Trap]:
    records: list[doc.Site | doc.Slot] = [*body.records, *body.traps]
    return {each.bci: each.trap for each in records if each.trap}


def _shares(keys: list[object], rows: list[doc.Row], total: int) -> dict[Hashable, float]:
    """Classes with the same key are matched in order of count."""
    numbered = ((key, keys[:index].count(key)) for index, key in enumerate(keys))
    return {key: row.count / total for key, row in zip(numbered, rows, strict=True)}


def _lost(ours: Mapping[Hashable, float], theirs: Mapping[Hashable, float], missed: float) -> float:
    """The least share that our classes lost. One with no row there may be among those missed.

    Rows go to the classes that come first, so two runs often name others at a megamorphic site.
    """
    shrunk = sum(max(share - theirs[name], 0) for name, share in ours.items() if name in theirs)
    absent = sum(share for name, share in ours.items() if name not in theirs)
    return shrunk + max(absent - missed, 0)


def _ways_moved(ours: dict[str, int], theirs: dict[str, int]) -> tuple[float, int]:
    a, b = sum(ours.values()), sum(theirs.values())
    if not (a and b) or len(ours) != len(theirs):
        return 0, 0
    share = sum([abs(count / a - theirs[way] / b) for way, count in ours.items()]) / 2
    # C2 leaves out a way that was never taken, so the first time counts.
    matters = share >= _LEAST_SHARE or [*map(bool, ours.values())] != [*map(bool, theirs.values())]
    return share, min(a, b) if matters else 0


def _spread(site: doc.Site, side: _Side) -> str:
    if isinstance(site, sites.WithReceivers):
        seen = sites.receivers_at(site, side.jvm)
        return f"{seen.kind} in {seen.total:,}: {seen.in_short(side.bodies)}"
    assert isinstance(site, doc.Branch | doc.MultiBranch)
    ways = Counter(sites.ways_out(site))
    if isinstance(site, doc.Branch):
        return f"taken {percent(site.taken, ways.total())}, {site.taken:,} of {ways.total():,}"
    commonest = (+ways).most_common(_MOST_WAYS_SHOWN)
    return f"switch in {ways.total():,}: {sites.in_one_line(commonest, ways.total())}"
