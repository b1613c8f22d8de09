"""What there is to fuzz, given an adapter's claims."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from profspec import protocol, registry
from profspec.formats import Format
from profspec.rules import all_rules
from profspec_conformance.fuzz.dialects import LARGEST_SAMPLE, FormatCases, needed_parts
from profspec_conformance.judging.claims import claimed_parts, parts_for
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.selection import is_required, matching

GENERAL_OPERATIONS = ("identify", "decode", "encode")


@dataclass(frozen=True, eq=False)
class Target:
    """One claimed operation on one variant of a format."""

    format: Format[Any]
    op: str
    variant: str | None
    parts: frozenset[str]
    claims: Sequence[protocol.Claim]
    suite: FormatCases

    @property
    def title(self) -> str:
        return f"{self.format.name} {self.op}"

    @property
    def is_partial(self) -> bool:
        return not self.parts.issuperset(self.format.parts)

    @cached_property
    def seeds(self) -> list[Case]:
        """The suite's valid cases that the adapter claims, smallest first."""
        own = [
            case
            for case in self.suite.of(self.op)
            if case.stored.variant in (self.variant, None)
            and not case.stored.rejected
            and is_required(case)
            and claimed_parts(case, self.claims) is not None
        ]
        small = [case for case in own if case.size <= LARGEST_SAMPLE]
        return sorted(small, key=lambda case: case.size)

    @cached_property
    def needed_parts(self) -> frozenset[str]:
        """The parts that some input of this operation may call for."""
        if self.op in GENERAL_OPERATIONS:
            return self.suite.dialects
        return needed_parts(self.suite.of(self.op))

    @property
    def reads_any_input(self) -> bool:
        """The adapter lacks no dialect."""
        return self.parts >= self.suite.dialects

    @property
    def takes_generated_input(self) -> bool:
        """The adapter lacks nothing that a strategy's input, written by the reference, may need."""
        never_written = self.suite.dialects - self.suite.written_dialects
        return self.parts >= self.needed_parts - never_written

    def binds_anywhere(self, rule: str) -> bool:
        """Whether the adapter must reject whatever breaks the rule."""
        if part := all_rules()[rule].part:
            return part in self.parts
        return not self.suite.is_broken_within_parts(rule)


def find_targets(
    claims: Sequence[protocol.Claim],
    suite: Sequence[Case],
    formats: Sequence[str] | None = None,
    ops: Sequence[str] | None = None,
    variants: Sequence[str] | None = None,
) -> list[list[Target]]:
    """For each claimed format and operation that the patterns select, a target for each variant."""
    known = registry.formats().values()
    wanted_formats = matching("format", formats or ["*"], registry.formats())
    wanted_ops = matching(
        "op", ops or ["*"], {op for f in known for op in protocol.operations_of(f)}
    )
    wanted_variants = matching("variant", variants or ["*"], {v for f in known for v in f.variants})
    groups = []
    for format in (each for each in known if each.name in wanted_formats):
        chosen: list[str | None] = [each for each in format.variants if each in wanted_variants]
        if not (format.variants or variants):
            chosen = [None]
        own = FormatCases(format, [case for case in suite if case.stored.format == format.name])
        for op in (each for each in protocol.operations_of(format) if each in wanted_ops):
            groups.append(
                [
                    Target(format, op, variant, parts, claims, own)
                    for variant in chosen
                    if (parts := parts_for(claims, format.name, op, variant)) is not None
                ]
            )
    return [group for group in groups if group]
