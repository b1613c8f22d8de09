"""The part of a failed case's input, or of a writer's output, in which the fault lies."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from profspec import registry
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Format, Options
from profspec.schema.spans import Span
from profspec.values.compare import describe
from profspec.views.explain import explain, span_line
from profspec_conformance.results import Failure, clip
from profspec_conformance.suite.cases import Case

_CONTEXT = 2
_MOST_MARKED = 4
_SHORT_TEXT = 12
"""A text of up to this many lines is shown whole."""
_LARGEST_EXPLAINED = 1 << 20


Line = tuple[str, bool]
"""A line to show, and whether it is at fault."""


def excerpt(case: Case, failure: Failure) -> tuple[Line, ...]:
    stored = case.stored
    given = {key: value for key, value in case.input().items() if key != "data"}
    data = case.data() if failure.written is None else failure.written
    shown = [(describe(given, 300), False)] if given and failure.written is None else []
    if data and len(data) <= _LARGEST_EXPLAINED:
        format = registry.find_format(stored.format)
        shown += _around_fault(case, failure, format, data, given.get("options", {}))
    return tuple((clip(text, 318), is_at_fault) for text, is_at_fault in shown)


def _around_fault(
    case: Case, failure: Failure, format: Format[Any], data: bytes, options: Options
) -> list[Line]:
    offset = _offset_at_fault(case, failure, format, data, options)
    try:
        spans = list(explain(format, data, case.stored.variant, options)[0])
    except (UsageError, InvalidInputError):
        return _text_lines(data, offset) if b"\0" not in data else _raw_bytes(data, offset)
    if offset is not None:
        marked = [max(bisect_right([span.offset for span in spans], offset) - 1, 0)]
    elif failure.differences and case.stored.op in ("decode", "encode"):
        marked = _spans_meaning(spans, failure.differences[0].path)
    else:
        marked = []
    near = {i for at in marked for i in range(at - _CONTEXT, at + _CONTEXT + 1)}
    is_past_end = offset is not None and offset >= len(data)
    lines = [
        (span_line(spans[index], data), index in marked and not is_past_end)
        for index in sorted(near)
        if 0 <= index < len(spans)
    ]
    return [*lines, (f"the file ends at {len(data):#x}", True)] if is_past_end else lines


def _offset_at_fault(
    case: Case, failure: Failure, format: Format[Any], data: bytes, options: Options
) -> int | None:
    if failure.findings:
        return _offset_of(failure.findings[0], data)
    if failure.written is not None:
        return None
    original = case.parent.data() if case.parent else None
    if original is not None and original != data:
        pairs = enumerate(zip(original, data, strict=False))
        return next((at for at, (old, new) in pairs if old != new), min(len(original), len(data)))
    if case.stored.rejected and case.stored.op == "decode":
        for finding in format.codec().check(data, case.stored.variant, options):
            if finding.rule == case.stored.rejected:
                return _offset_of(finding, data)
    return None


def _offset_of(finding: Finding, data: bytes) -> int | None:
    if finding.line is None:
        return finding.offset
    return sum(len(line) + 1 for line in data.split(b"\n")[: finding.line - 1])


def _spans_meaning(spans: Sequence[Span], path: str) -> list[int]:
    """The spans behind a document's path: its own, else its members', else its container's."""
    meanings = [(index, span.meaning) for index, span in enumerate(spans) if span.meaning]
    exact = [index for index, meaning in meanings if meaning == path]
    inside = [index for index, meaning in meanings if _is_within(meaning, path)]
    around = [(index, meaning) for index, meaning in meanings if _is_within(path, meaning)]
    longest = max((len(meaning) for _, meaning in around), default=0)
    nearest = [index for index, meaning in around if len(meaning) == longest]
    return (exact or inside or nearest)[:_MOST_MARKED]


def _is_within(path: str, outer: str) -> bool:
    return path.startswith((f"{outer}.", f"{outer}["))


def _text_lines(data: bytes, offset: int | None) -> list[Line]:
    lines = data.removesuffix(b"\n").split(b"\n")
    at = None if offset is None else min(data.count(b"\n", 0, offset), len(lines) - 1)
    if len(lines) <= _SHORT_TEXT:
        shown = range(len(lines))
    elif at is None:
        return []
    else:
        shown = range(max(at - _CONTEXT, 0), min(at + _CONTEXT + 1, len(lines)))
    return [
        (f"{i + 1:4}  {lines[i][:200].decode(errors='backslashreplace')}", i == at) for i in shown
    ]


def _raw_bytes(data: bytes, offset: int | None) -> list[Line]:
    if offset is None:
        return []
    row = min(offset, len(data) - 1) // 16 * 16
    return [
        (f"{at:08x}  {data[at : at + 16].hex(' ')}", at == row)
        for at in range(max(row - 16, 0), min(row + 32, len(data)), 16)
    ]
