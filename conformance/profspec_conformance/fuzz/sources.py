"""The *sources* of a target's inputs.

Making an input from nothing takes far longer than answering it. So most are mutants of `parents`:
the suite's inputs, those that the slow sources make, and some of the valid mutants.
"""

import base64
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from profspec import protocol, registry
from profspec.documents import from_json, to_json
from profspec.errors import InvalidInputError, UsageError
from profspec.values.scalars import Json
from profspec.values.seeded import Seeded
from profspec_conformance.fuzz.changed_bytes import changed_text
from profspec_conformance.fuzz.dialects import LARGEST_SAMPLE
from profspec_conformance.fuzz.dice import Dice
from profspec_conformance.fuzz.parents import Draft, Parent, Parents
from profspec_conformance.fuzz.targets import GENERAL_OPERATIONS, Target

_FILE_SIZE = 2000
_DRAWN_AT_ONCE = 6


class Source(NamedTuple):
    """One way of making inputs. A vain try raises InvalidInputError or UsageError."""

    kind: str
    make: Callable[[], Draft]
    period: int = 1
    """A slow source makes a single input, on one pass over the variants in this many."""
    share: float = 1
    """Of a batch. It is less where each input has to be written as well as read."""


class Pool:
    """One target's parents, and its sources."""

    def __init__(self, target: Target, seed: int) -> None:
        self._target, self._format, self._variant = target, target.format, target.variant
        self._random = Dice(f"{seed} {target.title} {target.variant}")
        self.parents, self._drawn = Parents(target, self._random), list[Any]()
        self.sources = list(self._sources()) if target.has_answers else []

    def offer(self, draft: Draft, source: Source) -> None:
        """Keep some valid inputs, so that changes build on each other."""
        if source.period > 1 or self._random.random() < 0.05:
            self.parents.kept.append(Parent(self._target, replace(draft, original=None)))

    def _sources(self) -> Iterator[Source]:
        target, format, op = self._target, self._format, self._target.op
        is_general, is_reading = op in GENERAL_OPERATIONS, op in ("identify", "decode")
        keys = protocol.input_type(op).__struct_fields__
        can_draw = target.takes_generated_input and (format.writable or not is_general)
        if can_draw:
            move = self._moved_document if is_general else self._moved_input
            moved = self._mutants("moved values", move, lambda x: x.is_valid or not is_reading)
            yield moved._replace(share=0.25) if op == "decode" else moved
        # An identifier may decline a valid but odd file. It gets those only for want of a writer.
        if {"decode": True, "identify": not format.writable}.get(op, can_draw and "data" in keys):
            yield self._mutants("changed bytes", self._changed_bytes)
        if can_draw:
            yield Source("documents" if is_general else "generated inputs", self._draw, period=48)
        elif not is_general and target.samples:
            yield self._mutants("shortened cases", self._shortened)
        if is_reading and format.writable and target.reads_any_input:
            yield Source("realistic files", lambda: self._fixture(is_damaged=False), period=16)
            if op == "decode" and target.takes_invalid_input:
                yield Source("damaged files", lambda: self._fixture(is_damaged=True), period=8)

    def _mutants(
        self,
        kind: str,
        mutate: Callable[[Parent, Parent], Draft],
        is_fit: Callable[[Parent], bool] = lambda parent: True,
    ) -> Source:
        turns = self.parents.in_turn(is_fit)

        def make() -> Draft:
            if not (turn := next(turns)):
                raise UsageError("there is nothing to mutate yet")
            old, new = turn[0].draft, mutate(*turn)
            if (old.data, old.given) == (new.data, new.given):
                raise UsageError("nothing changed")
            return new

        return Source(kind, make)

    def _moved_document(self, parent: Parent, donor: Parent) -> Draft:
        document = parent.document.moved(donor.document, self._random, str)
        given, codec = parent.draft.given, self._format.codec()
        if self._target.is_partial:
            document = codec.restrict(document, self._target.parts)
        if self._target.op == "identify":
            return Draft(self._written(document))
        if self._target.op == "decode":
            return Draft(self._written(document), given, has_only_claimed_parts=True)
        if parent.is_valid and self._random.random() < 0.2:
            # This renews the keys that follow from the moved ones.
            written = self._written(document)
            document = to_json(codec.decode(written, self._variant, given.get("options", {})))
        return Draft(None, given | {"document": document}, has_only_claimed_parts=True)

    def _moved_input(self, parent: Parent, donor: Parent) -> Draft:
        given, data = parent.draft.given, parent.draft.data
        if data and self._format.writable and (not given or self._random.random() < 0.3):
            return Draft(self._moved_file(parent, donor), given)
        given = parent.arguments.moved(donor.arguments, self._random, self._moved_base64)
        return Draft(data, given)

    def _moved_base64(self, encoded: str) -> str:
        file = _file_in_base64(self._target, encoded)
        return base64.b64encode(self._moved_file(file, file)).decode()

    def _moved_file(self, file: Parent, donor: Parent) -> bytes:
        """A file that is damaged, or of another format, has no document to move."""
        with suppress(InvalidInputError, UsageError):
            others = donor if donor.is_valid else file
            return self._written(file.document.moved(others.document, self._random, str))
        return self._changed_bytes(file, donor).data or b""

    def _written(self, document: Json) -> bytes:
        codec = self._format.codec()
        data = codec.encode(from_json(document, codec.document_type), self._variant)
        if len(data) > 2 * LARGEST_SAMPLE:
            raise UsageError("a moved count made a file that would take seconds to read")
        return data

    def _changed_bytes(self, parent: Parent, donor: Parent) -> Draft:
        draft, data = parent.draft, parent.draft.data or b""
        valid = (parent.intact or parent).draft.data
        if b"\0" in (valid or data):
            changed = parent.fields.changed(data, parent.damaged_fields, self._random)
        else:
            changed = changed_text(data, donor.draft.data or b"", self._random)
        return replace(draft, data=changed, original=valid)

    def _shortened(self, parent: Parent, donor: Parent) -> Draft:
        """Only a stretch of each list, and of the lines of a text. That needs no further part."""
        draft = parent.draft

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


@lru_cache(maxsize=256)
def _file_in_base64(target: Target, encoded: str) -> Parent:
    return Parent(target, Draft(base64.b64decode(encoded)))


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
