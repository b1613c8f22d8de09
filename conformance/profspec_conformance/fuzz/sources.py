"""The *sources* of a target's inputs.

Making an input from nothing takes far longer than answering it. So most are mutants of a *pool* of
valid inputs: the suite's, those that the slow sources make, and some of the valid mutants.
"""

import base64
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from profspec import protocol, registry
from profspec.documents import from_json, to_json, to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.values.places import root_of
from profspec.values.scalars import Json
from profspec.values.seeded import Seeded
from profspec_conformance.fuzz.mutation import Dice, Fields, Values, changed_text
from profspec_conformance.fuzz.targets import GENERAL_OPERATIONS, Target

_FILE_SIZE = 2000
_DRAWN_AT_ONCE = 6
_MUTANTS_IN_A_ROW = 6
"""Of one parent, since finding its places and fields takes longer than a mutant does."""
_LARGEST_POOL = 600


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


class Source(NamedTuple):
    """One way of making inputs. A vain try raises InvalidInputError or UsageError."""

    kind: str
    make: Callable[[], Draft]
    period: int = 1
    """A slow source makes a single input, on one pass over the variants in this many."""


@dataclass(frozen=True)
class _Parent:
    """A valid input in the pool."""

    target: Target
    draft: Draft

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
        if explain := target.format.views().explain:
            with suppress(InvalidInputError, UsageError):
                return Fields(
                    data, explain(data, target.variant, self.draft.given.get("options", {}))
                )
        return Fields(data, ())


class Pool:
    """One target's valid inputs, and its sources."""

    def __init__(self, target: Target, seed: int) -> None:
        self._target, self._format, self._variant = target, target.format, target.variant
        self._random = Dice(f"{seed} {target.title} {target.variant}")
        drafts = (Draft(case.data(), case.resolve(case.stored.input)) for case in target.samples)
        self._parents = [_Parent(target, draft) for draft in drafts]
        self._in_turn, self._drawn = self._parents_in_turn(), list[Any]()
        self.sources = list(self._sources()) if target.has_answers else []

    def __bool__(self) -> bool:
        return bool(self._parents)

    def offer(self, draft: Draft, source: Source) -> None:
        """Keep some valid inputs, so that changes build on each other."""
        if source.period > 1 or self._random.random() < 0.05:
            kept = Draft(draft.data, draft.given, None, draft.has_only_claimed_parts)
            if len(self._parents) >= _LARGEST_POOL + len(self._target.samples):
                del self._parents[len(self._target.samples)]
            self._parents.append(_Parent(self._target, kept))

    def _sources(self) -> Iterator[Source]:
        target, format = self._target, self._format
        is_general, is_reading = (
            target.op in GENERAL_OPERATIONS,
            target.op in ("identify", "decode"),
        )
        can_draw = target.takes_generated_input and (format.writable or not is_general)
        if can_draw:
            yield Source("moved values", self._moved_document if is_general else self._moved_input)
        takes_data = "data" in protocol.input_type(target.op).__struct_fields__
        # An identifier may decline a valid but odd file. It gets those only for want of a writer.
        if {"decode": True, "identify": not format.writable}.get(
            target.op, can_draw and takes_data
        ):
            yield Source("changed bytes", self._changed_bytes)
        if can_draw:
            yield Source("documents" if is_general else "generated inputs", self._draw, period=24)
        elif not is_general and target.samples:
            yield Source("shortened cases", self._shortened)
        if is_reading and format.writable and target.reads_any_input:
            yield Source("realistic files", lambda: self._fixture(is_damaged=False), period=8)
            if target.op == "decode" and target.takes_invalid_input:
                yield Source("damaged files", lambda: self._fixture(is_damaged=True), period=4)

    def _parents_in_turn(self) -> Iterator[tuple[_Parent, _Parent]]:
        """Each with a donor of values. Small ones are answered sooner, so they come more often."""
        donor = None
        while True:
            parent = min(self._random.choices(self._parents, k=3), key=lambda x: x.draft.size)
            yield from [(parent, donor or parent)] * _MUTANTS_IN_A_ROW
            donor = parent

    def _next_parents(self) -> tuple[_Parent, _Parent]:
        if not self._parents:
            raise UsageError("there is nothing to mutate yet")
        return next(self._in_turn)

    def _moved_document(self) -> Draft:
        parent, donor = self._next_parents()
        document, codec = (
            parent.document.moved(donor.document, self._random, str),
            self._format.codec(),
        )
        if self._target.is_partial:
            document = codec.restrict(document, self._target.parts)
        typed, options = from_json(document, codec.document_type), parent.draft.given.get("options")
        if self._target.op == "encode" and self._random.random() < 0.5:
            # This renews the keys that follow from the moved ones.
            typed = codec.decode(codec.encode(typed, self._variant), self._variant, options or {})
        draft = self._from_document(typed)
        return Draft(draft.data, parent.draft.given | draft.given, has_only_claimed_parts=True)

    def _moved_input(self) -> Draft:
        parent, donor = self._next_parents()
        given = parent.arguments.moved(donor.arguments, self._random, self._moved_file)
        if parent.draft.data and self._format.writable and self._random.random() < 0.3:
            return Draft(self._moved_bytes(parent), given)
        return Draft(parent.draft.data, given)

    def _moved_file(self, encoded: str) -> str:
        moved = self._moved_bytes(_Parent(self._target, Draft(base64.b64decode(encoded))))
        return base64.b64encode(moved).decode()

    def _moved_bytes(self, file: _Parent) -> bytes:
        codec, document = (
            self._format.codec(),
            file.document.moved(file.document, self._random, str),
        )
        return codec.encode(from_json(document, codec.document_type), self._variant)

    def _changed_bytes(self) -> Draft:
        parent, donor = self._next_parents()
        draft, data = parent.draft, parent.draft.data or b""
        if b"\0" in data:
            changed = parent.fields.changed(self._random)
        else:
            changed = changed_text(data, donor.draft.data or b"", self._random)
        return Draft(changed, draft.given, data, draft.has_only_claimed_parts)

    def _shortened(self) -> Draft:
        """Only a stretch of each list, and of the lines of a text. That needs no further part."""
        draft = self._next_parents()[0].draft

        def stretch(items: list[Any]) -> list[Any]:
            return items[self._random.randint(0, len(items)) :][: self._random.randint(1, 50)]

        given = {k: stretch(v) if is_shortenable(v) else v for k, v in draft.given.items()}
        if draft.data and b"\0" not in draft.data:
            return Draft(b"".join(stretch(draft.data.splitlines(keepends=True))), given, draft.data)
        return Draft(draft.data, given)

    def _fixture(self, is_damaged: bool) -> Draft:
        assert self._format.fixtures
        fixtures, seed = self._format.fixtures(), self._random.getrandbits(32)
        valid = fixtures.generate(Seeded(seed), self._variant, _FILE_SIZE, {}).data
        if not is_damaged:
            return Draft(valid)
        rule = self._random.choice(fixtures.breakable)
        return Draft(fixtures.damage(rule, Seeded(seed), self._variant, _FILE_SIZE, {}), {}, valid)

    def _draw(self) -> Draft:
        format, op, random = self._format, self._target.op, self._random
        if op in GENERAL_OPERATIONS:
            self._drawn = self._drawn or _examples(format.strategy()(self._variant), random)
            return self._from_document(self._drawn.pop())
        if (strategy := registry.area_of(format).request_strategies().get(op)) is None:
            raise UsageError(f"{op} has no strategy")
        self._drawn = self._drawn or _examples(strategy(format.name, self._variant), random)
        given = to_json(self._drawn.pop())
        data = given.pop("data", None)
        return Draft(None if data is None else base64.b64decode(data), given)

    def _from_document(self, document: Any) -> Draft:
        if self._target.op == "encode":
            return Draft(given={"document": to_json(document)})
        return Draft(self._format.codec().encode(document, self._variant))


def is_shortenable(value: Json) -> bool:
    """Whether items can be left out. A list of bare numbers, such as a geometry, needs them all."""
    return isinstance(value, list) and any(not isinstance(item, int) for item in value)


def _examples(strategy: Any, random: Random) -> list[Any]:
    from hypothesis import configuration, errors, find, settings

    drawn: Any = []
    limits = settings(max_examples=_DRAWN_AT_ONCE, database=None, deadline=None)
    # Hypothesis keeps caches in the current folder, which is the user's. Send them elsewhere.
    with tempfile.TemporaryDirectory(prefix="profspec-") as folder, suppress(errors.NoSuchExample):
        configuration.set_hypothesis_home_dir(folder)
        find(strategy, drawn.append, settings=limits, random=random)
    configuration.set_hypothesis_home_dir(None)
    # The first is always the simplest, whatever the seed.
    return list(drawn[1:] or drawn)
