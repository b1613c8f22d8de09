"""Choosing the few stacks that show where a tree's costs are.

The heaviest stacks alone will not do: in a deep tree they are one long chain down from MAIN, which
ends before it reaches anything of interest. So a stack that only passes its costs on to one child
is not counted, and a long run of such stacks is folded into one line.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from profspec.ghc.views.profile.costs import Costs, Stack

_NEARLY_ALL = 0.99
_LONGEST_RUN, _KEPT_AT_EACH_END = 8, 3


class Line(NamedTuple):
    indent: int
    stack: Stack
    folded: int = 0
    """If not 0, the line stands for this many levels, from `stack` down."""


class Outline:
    def __init__(self, costs: Costs, most: int) -> None:
        self._main = costs.stacks[0]
        self._weights = weights = {x: costs.weight(x.size) for x in costs.stacks if x.size}
        self._passing = {
            x.parent for x in weights if x.parent and weights[x] >= _NEARLY_ALL * weights[x.parent]
        }
        self._is_whole = len(weights) <= most
        counted = [each for each in weights if each not in self._passing]
        shown: set[Stack] = set()
        stack: Stack | None
        for stack in (
            weights if self._is_whole else nlargest(most, counted, key=weights.__getitem__)
        ):
            while stack and stack not in shown:
                shown.add(stack)
                stack = stack.parent
        self.num_busy, self.num_shown = len(weights), len(shown)
        self._children: defaultdict[Stack | None, list[Stack]] = defaultdict(list)
        for stack in filter(shown.__contains__, weights):
            self._children[stack.parent].append(stack)

    def lines(self) -> Iterator[Line]:
        """In pre-order, with the heaviest child first."""
        waiting = [(0, self._main)] if self._weights else []
        while waiting:
            indent, first = waiting.pop()
            run = self._run_from(first)
            lines = [(stack, 0) for stack in run]
            if len(run) > _LONGEST_RUN:
                end = _KEPT_AT_EACH_END
                lines[end:-end] = [(run[end], len(run) - 2 * end)]
            yield from (Line(indent + step, *line) for step, line in enumerate(lines))
            below = sorted(self._children[run[-1]], key=lambda each: -self._weights[each])
            waiting += [(indent + len(lines), each) for each in reversed(below)]

    def _run_from(self, stack: Stack) -> list[Stack]:
        run = [stack]
        while not self._is_whole and run[-1] in self._passing and len(self._children[run[-1]]) == 1:
            run += self._children[run[-1]]
        return run
