"""The *sources* of a target's inputs, each a hypothesis strategy."""

import base64
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from hypothesis import strategies as st

from profspec import registry
from profspec.documents import from_json, to_json
from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Fixtures
from profspec.rules import RuleId
from profspec.values.scalars import Json
from profspec.values.seeded import Seeded
from profspec_conformance.fuzz.targets import GENERAL_OPERATIONS, Target
from profspec_conformance.suite.cases import Case

_SEEDS = st.integers(0, 2**32 - 1)
_FILE_SIZE = 2000
_EDGES = [b"\0", b"\1", b"\x7f", b"\x80", b"\xff", b"\0" * 4, b"\xff" * 4, b"\xff" * 8]
_TEXT = [b"0", b"9", b" ", b"\n", b"-", b",", b"x"]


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


@dataclass(frozen=True)
class Source:
    """One way of making inputs. A draw is None where the reference could not make one."""

    kind: str
    strategy: st.SearchStrategy[Draft | None]
    shrinks_well: bool = False
    """Its inputs are built from drawn values, which hypothesis can simplify, not from a seed."""


def sources(target: Target) -> Iterator[Source]:
    """Every way that the target's format or operation offers."""
    if target.op not in GENERAL_OPERATIONS:
        yield from _operation_sources(target)
    elif target.op == "identify":
        yield from _identify_sources(target)
    else:
        yield from _format_sources(target)


def _identify_sources(target: Target) -> Iterator[Source]:
    if not target.suite.of("identify"):
        # A format with no `identify` case has no signature, so no answer could be demanded.
        return
    yield from _format_sources(target)
    # The reference cannot write this format, so the only valid files are the `decode` cases.
    reader = replace(target, op="decode")
    if not target.format.writable and reader.samples:
        files = _cases(reader).map(lambda draft: Draft(draft.data))
        yield Source("mutated cases", files | _mutated(files))


def _format_sources(target: Target) -> Iterator[Source]:
    format, variant = target.format, target.variant
    documents = None
    if format.writable and target.takes_generated_input:
        documents = format.strategy()(variant)
    if target.op == "encode":
        if documents is not None:
            yield Source("documents", documents.map(_to_write), shrinks_well=True)
        return
    if documents is not None:
        yield Source("documents", documents.map(_or_none(_to_read, target)), shrinks_well=True)
    fixtures = format.fixtures() if format.fixtures and target.reads_any_input else None
    if fixtures:
        yield Source("realistic files", _SEEDS.map(_or_none(partial(_generated, fixtures), target)))
    if target.op == "decode":
        if documents is not None:
            cut = documents.map(_or_none(_to_read_claimed_parts, target))
            yield Source("mutated documents", _mutated(cut), shrinks_well=True)
        if fixtures and target.takes_invalid_input:
            choices = st.tuples(st.sampled_from(fixtures.breakable), _SEEDS)
            damaged = _or_none(partial(_damaged, fixtures), target)
            yield Source("damaged files", choices.map(damaged))
    if target.op == "decode" and target.samples:
        yield Source("mutated cases", _mutated(_cases(target)))


def _operation_sources(target: Target) -> Iterator[Source]:
    strategy = registry.area_of(target.format).request_strategies().get(target.op)
    if strategy and target.takes_generated_input:
        inputs = strategy(target.format.name, target.variant)
        yield Source("generated inputs", inputs.map(_from_input), shrinks_well=True)
    if target.samples:
        yield Source("shortened cases", _cases(target).flatmap(_shortened))


def _cases(target: Target) -> st.SearchStrategy[Draft]:
    return st.sampled_from(target.samples).map(_from_case)


def _or_none(make: Callable[[Target, Any], Draft], target: Target) -> Callable[[Any], Draft | None]:
    def attempt(drawn: Any) -> Draft | None:
        try:
            return make(target, drawn)
        except (InvalidInputError, UsageError):
            return None

    return attempt


def _to_write(document: Any) -> Draft:
    return Draft(given={"document": to_json(document)})


def _to_read(target: Target, document: Any) -> Draft:
    return Draft(target.format.codec().encode(document, target.variant))


def _to_read_claimed_parts(target: Target, document: Any) -> Draft:
    if target.is_partial:
        cut = target.format.codec().restrict(to_json(document), target.parts)
        document = from_json(cut, target.format.codec().document_type)
    return replace(_to_read(target, document), has_only_claimed_parts=True)


def _generated(fixtures: Fixtures, target: Target, seed: int) -> Draft:
    return Draft(fixtures.generate(Seeded(seed), target.variant, _FILE_SIZE, {}).data)


def _damaged(fixtures: Fixtures, target: Target, choice: tuple[RuleId, int]) -> Draft:
    rule, seed = choice
    data = fixtures.damage(rule, Seeded(seed), target.variant, _FILE_SIZE, {})
    return Draft(data, original=_generated(fixtures, target, seed).data)


def _from_case(case: Case) -> Draft:
    return Draft(case.data(), case.resolve(case.stored.input))


def _from_input(value: object) -> Draft:
    given = to_json(value)
    data = given.pop("data", None)
    return Draft(None if data is None else base64.b64decode(data), given)


def _mutated(valid: st.SearchStrategy[Draft | None]) -> st.SearchStrategy[Draft | None]:
    """A few bytes overwritten, inserted or removed, or the end cut off."""
    new = st.sampled_from(_EDGES) | st.sampled_from(_TEXT) | st.binary(min_size=1, max_size=4)
    action = st.sampled_from(["overwrite"] * 5 + ["insert", "remove", "cut"])
    # An offset bounded by the file's size would be drawn anew whenever the file shrinks.
    # So any offset is drawn, and `_edit` wraps it around.
    edits = st.lists(st.tuples(action, st.integers(0, 0xFFFF), new), min_size=1, max_size=3)
    return st.builds(_edit, valid, edits)


def _edit(draft: Draft | None, edits: list[tuple[str, int, bytes]]) -> Draft | None:
    if draft is None or not draft.data:
        return None
    data = bytearray(draft.data)
    for action, place, new in edits:
        at = place % max(len(data), 1)
        end = {"insert": at, "cut": len(data)}.get(action, at + len(new))
        data[at:end] = new if action in ("overwrite", "insert") else b""
    return replace(draft, data=bytes(data), original=draft.data)


def _shortened(draft: Draft) -> st.SearchStrategy[Draft]:
    """The input with only a stretch of each of its lists, and of the lines of a text."""
    given = st.fixed_dictionaries(
        {
            key: _stretch(value)
            if isinstance(value, list) and is_shortenable(value)
            else st.just(value)
            for key, value in draft.given.items()
        }
    )
    data: st.SearchStrategy[bytes | None] = st.just(draft.data)
    if draft.data and b"\0" not in draft.data:
        data = _stretch(draft.data.splitlines(keepends=True)).map(b"".join)
    return st.builds(Draft, data, given, st.just(draft.data))


def is_shortenable(items: list[Json]) -> bool:
    """Whether items can be left out. A list of bare numbers, such as a geometry, needs them all."""
    return any(not isinstance(item, int) for item in items)


def _stretch(items: list[Any]) -> st.SearchStrategy[list[Any]]:
    places = st.integers(0, len(items))
    return st.builds(lambda length, start: items[start : start + length], places, places)
