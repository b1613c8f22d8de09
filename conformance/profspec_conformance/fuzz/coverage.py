"""How many inputs a search gave the adapter, and what it never reached."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial

from profspec_conformance.fuzz.sources import Pool, Source
from profspec_conformance.fuzz.targets import Target


class Coverage:
    """The inputs of each kind that each target has had. A group is one operation on a format."""

    def __init__(self, groups: Sequence[Sequence[Target]], seed: int) -> None:
        self.groups = groups
        self.total = 0
        self.invalid = 0
        self.pool_of = cache(partial(Pool, seed=seed))
        self._inputs: dict[Target, Counter[str]] = defaultdict(Counter)

    def add(self, target: Target, source: Source, is_invalid: bool) -> None:
        self.total += 1
        self.invalid += is_invalid
        self._inputs[target][source.kind] += 1

    def kinds(self, group: Sequence[Target]) -> Counter[str]:
        return sum((self._inputs[target] for target in group), Counter())

    def without_input(self, group: Sequence[Target]) -> list[Target]:
        return [target for target in group if not self._inputs[target]]

    def is_unreached(self, group: Sequence[Target]) -> bool:
        """Some variant got no input, though some can be made for it."""
        return any(self.pool_of(target).sources for target in self.without_input(group))
