"""The inputs that mutants are made from, and the order in which they take turns."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from statistics import median

from profspec import protocol
from profspec.documents import to_json, to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.values.places import root_of
from profspec.values.scalars import Json
from profspec_conformance.fuzz.changed_bytes import Field, Fields
from profspec_conformance.fuzz.dice import Dice
from profspec_conformance.fuzz.moved_values import Values
from profspec_conformance.fuzz.targets import Target
from profspec_conformance.suite.cases import Case

_MUTANTS_IN_A_ROW = 5
"""Of one parent, since finding its places and fields takes longer than a mutant does."""
_MOST_KEPT = 600


@dataclass(frozen=True, repr=False)
class Draft:
    """An input, before the reference has been asked about it."""

    data: bytes | None = None
    given: dict[str, Json] = field(default_factory=dict)
    """The keys of the request's `input` other than `data`."""
    original: bytes | None = None
    """The valid bytes that `data` was made from."""
    has_only_claimed_parts: bool = False
    """The original holds nothing of a part that the adapter leaves out."""

    @cached_property
    def size(self) -> int:
        return len(self.data or b"") + len(to_text(self.given))


@dataclass(frozen=True, eq=False)
class Parent:
    """An input to mutate."""

    target: Target
    draft: Draft
    is_valid: bool = True
    intact: "Parent | None" = None
    """The valid input that a damaged one was made from."""

    @cached_property
    def document(self) -> Values:
        draft, codec = self.draft, self.target.format.codec()
        document = draft.given.get("document") or to_json(
            codec.decode(draft.data or b"", self.target.variant, draft.given.get("options", {}))
        )
        return Values(root_of(codec.document_type), document)

    @cached_property
    def arguments(self) -> Values:
        return Values(root_of(protocol.input_type(self.target.op)), self.draft.given)

    @cached_property
    def fields(self) -> Fields:
        data, target = self.draft.data or b"", self.target
        if self.intact and self.intact.draft.data:
            return self.intact.fields
        if explain := target.format.views().explain:
            with suppress(InvalidInputError, UsageError):
                return Fields(
                    data, explain(data, target.variant, self.draft.given.get("options", {}))
                )
        return Fields(data, ())

    @cached_property
    def damaged_fields(self) -> list[Field]:
        return self.fields.damaged_in(self.draft.data or b"") if self.intact else []


class Parents:
    """One target's samples from the suite, and the latest valid inputs that were worth keeping."""

    def __init__(self, target: Target, random: Dice) -> None:
        @cache
        def parent_for(case: Case) -> Parent:
            draft = Draft(case.data(), case.resolve(case.stored.input))
            intact = parent_for(case.parent) if case.parent and case.stored.change else None
            return Parent(target, draft, not case.stored.rejected, intact)

        self._random = random
        self._samples = [parent_for(case) for case in target.samples]
        self.kept: deque[Parent] = deque(maxlen=_MOST_KEPT)

    def __bool__(self) -> bool:
        return bool(self.kept) or any(each.is_valid for each in self._samples)

    def in_turn(self, is_fit: Callable[[Parent], bool]) -> Iterator[tuple[Parent, Parent] | None]:
        """Each with a donor of values. Every sample has a turn before any has two."""
        random, samples = self._random, list(filter(is_fit, self._samples))
        while True:
            kept = list(filter(is_fit, self.kept))
            parents = samples + random.sample(kept, min(len(kept), 4 + len(samples) // 3))
            if not parents:
                yield None
                continue
            random.shuffle(parents)
            usual = median(each.draft.size for each in parents)
            for donor, parent in zip(parents[-1:] + parents, parents, strict=False):
                # A large input takes longer to answer, so it has fewer mutants.
                share = _MUTANTS_IN_A_ROW * min(1, usual / parent.draft.size)
                yield from [(parent, donor)] * int(share + random.random())
