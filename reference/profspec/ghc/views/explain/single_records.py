"""The spans of the formats of one record."""

from collections.abc import Iterator

from profspec.ghc.variants import RecordType, target_named
from profspec.ghc.views.explain import fields
from profspec.schema.spans import Span


def cost_centres(data: bytes, variant: str | None) -> Iterator[Span]:
    target = target_named(variant)
    size = target.cost_centre.size
    yield from _single(target.cost_centre, data)
    if len(data) > size and len(data) in target.cost_centre_sizes:
        yield Span(size, len(data) - size, "padding", role="padding")


def stacks(data: bytes, variant: str | None) -> Iterator[Span]:
    return _single(target_named(variant).stack, data)


def headers(data: bytes, variant: str | None) -> Iterator[Span]:
    target = target_named(variant)
    return _single(target.update_frame if len(data) > target.header.size else target.header, data)


def _single(type: RecordType, data: bytes) -> Iterator[Span]:
    return fields.of_record(type, data[: type.size], lambda offset: offset, "", "$", {})
