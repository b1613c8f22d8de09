"""How a format's optional parts show in its input, as far as the suite's cases tell.

Most parts are pieces of a document, which `restrict` cuts: a reader without them still reads every
file. The others are *dialects*, such as compression: a reader without one cannot read the files
that use it. A generated input does not say which dialects it uses. So if an adapter lacks one, it
gets only inputs from sources that never use it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from profspec.formats import Format
from profspec.rules import all_rules
from profspec_conformance.suite.cases import Case

LARGEST_SAMPLE = 1 << 15


@dataclass(frozen=True, eq=False)
class FormatCases:
    """The suite's cases of one format."""

    format: Format[Any]
    cases: Sequence[Case]

    def of(self, op: str) -> list[Case]:
        return [case for case in self.cases if case.stored.op == op]

    @cached_property
    def dialects(self) -> frozenset[str]:
        """A dialect is no piece of a document, so it is a part whose removal changes no answer."""
        every, restrict = frozenset(self.format.parts), self.format.codec().restrict
        left = every
        for case in self.of("decode"):
            if left and not case.stored.rejected and case.size <= LARGEST_SAMPLE:
                document = case.expected()
                whole = restrict(document, every)
                left = frozenset(p for p in left if restrict(document, every - {p}) == whole)
        return left

    @cached_property
    def written_dialects(self) -> frozenset[str]:
        """The dialects that a document can ask a writer for. The reference writes no others."""
        return self.dialects & needed_parts(self.of("encode"))

    def is_broken_within_parts(self, rule: str) -> bool:
        """Whether a breach of the rule may lie inside an optional part.

        A rule on bounds, say, has no part of its own, yet only a reader of the damaged part can see
        it broken. The sign is that one of its cases needs a part. With no case, assume so.
        """
        own = [case for case in self.cases if case.stored.rejected == rule]
        return not own or any(case.stored.parts for case in own)


def needed_parts(cases: Iterable[Case]) -> frozenset[str]:
    """The parts that any of the cases calls for."""
    known = all_rules()
    parts: set[str | None] = set()
    for case in cases:
        parts.update(case.stored.parts, (known[r].part for r in case.stored.rules if r in known))
    return frozenset(filter(None, parts))
