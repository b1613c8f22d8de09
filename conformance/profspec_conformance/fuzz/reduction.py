"""Smaller inputs, made by leaving out items of a list or lines of a text."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from profspec.documents import from_json, to_json
from profspec.errors import InvalidInputError, UsageError
from profspec.values.scalars import Json
from profspec_conformance.fuzz.parents import Draft
from profspec_conformance.fuzz.sources import is_shortenable
from profspec_conformance.fuzz.targets import GENERAL_OPERATIONS, Target

T = TypeVar("T")


def smaller_drafts(target: Target, draft: Draft) -> Iterator[Draft]:
    """The largest cuts come first. A cut may make a draft invalid, so the oracle judges each."""
    is_reading = target.op in GENERAL_OPERATIONS
    if draft.data is not None and is_reading and target.format.writable:
        yield from _rewritten(target, draft, draft.data)
    is_text = draft.data is not None and b"\0" not in draft.data
    if draft.data and is_text and (target.reads_any_input or not is_reading):
        for lines in _without_a_stretch(draft.data.splitlines(keepends=True)):
            yield replace(draft, data=b"".join(lines))
    if draft.data is None or not is_reading:
        yield from (replace(draft, given=given) for given in _thinned(draft.given))


def _rewritten(target: Target, draft: Draft, data: bytes) -> Iterator[Draft]:
    """Valid bytes, written again from their document with something left out."""
    codec, variant = target.format.codec(), target.variant
    try:
        document = to_json(codec.decode(data, variant, draft.given.get("options", {})))
    except (InvalidInputError, UsageError):
        return
    for thinner in _thinned(document) if target.takes_generated_input else ():
        with suppress(InvalidInputError, UsageError):
            written = codec.encode(from_json(thinner, codec.document_type), variant)
            if len(written) < len(data):
                yield Draft(written, draft.given)


def _thinned(value: Json) -> Iterator[Json]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: thinner} for thinner in _thinned(item))
    elif is_shortenable(value):
        yield from _without_a_stretch(value)
        for at, item in enumerate(value):
            yield from ([*value[:at], thinner, *value[at + 1 :]] for thinner in _thinned(item))


def _without_a_stretch(items: list[T]) -> Iterator[list[T]]:
    length = len(items)
    while length:
        for start in range(0, len(items), length):
            yield items[:start] + items[start + length :]
        length //= 2
