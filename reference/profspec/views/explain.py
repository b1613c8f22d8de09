"""Accounting for every byte of a binary file, and marking its faults."""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from profspec.errors import Finding, UsageError
from profspec.formats import Format, Options
from profspec.schema.spans import Role, Span
from profspec.values.wording import counted
from profspec.views.terminal import printable

MOST_SPANS = 2_000_000
MOST_SPANS_IN_A_PAGE = 200_000
MOST_FINDINGS = 1000
_BYTES_SHOWN = 8


class Explanation(NamedTuple):
    spans: list[Span]
    """By offset. Together they cover the file."""
    findings: list[Finding]


def explain(
    format: Format[Any], data: bytes, variant: str | None, options: Options, most: int = MOST_SPANS
) -> Explanation:
    if (fields_of := format.views().explain) is None:
        why = "is compressed" if format.streams else "is text"
        raise UsageError(f"{format.name} {why}, so there are no bytes to explain; try `show`")
    narrowing = [option for option in format.options if "explain" in option.uses]
    is_narrowed = any(option.name in options for option in narrowing)
    known = sorted(islice(fields_of(data, variant, options), most + 1), key=attrgetter("offset"))
    if len(known) > most:
        what = "that part of the file" if is_narrowed else "the file"
        advice = "" if is_narrowed else "".join(f"`{option.flag}`, " for option in narrowing)
        raise UsageError(
            f"{what} has over {most:,} fields, too many to list; try {advice}`show` or `check`"
        )
    between: Role = "omitted" if is_narrowed else "gap"
    spans, covered = [], 0
    for span in known:
        if (offset := span.offset) > covered:
            spans.append(Span(covered, offset - covered, "", role=between))
        spans.append(span)
        if (end := offset + span.size) > covered:
            covered = end
    if covered < len(data):
        spans.append(Span(covered, len(data) - covered, "", role=between))
    findings = format.tools_codec().check(data, variant, options)
    return Explanation(spans, list(islice(findings, MOST_FINDINGS)))


def with_findings(explanation: Explanation) -> Iterator[Span | Finding]:
    """The spans, each followed by the findings in its bytes; then those that lie in none."""
    waiting = sorted(explanation.findings, key=lambda f: (f.offset is None, f.offset), reverse=True)
    for span in explanation.spans:
        yield span
        while waiting and (at := waiting[-1].offset) is not None and at < span.offset + span.size:
            yield waiting.pop()
    yield from reversed(waiting)


def describe(span: Span) -> str:
    """What the bytes are: the field and its value, or why they mean nothing."""
    if span.role == "field":
        value = span.value if len(span.value) <= 200 else span.value[:199] + "…"
        return printable(f"{span.path} = {value}" if value else span.path)
    return printable(f"{span.path} ({span.role}, {counted(span.size, 'byte')})".lstrip())


def span_line(span: Span, data: bytes) -> str:
    """Offset, first bytes and description."""
    offset, size = span.offset, span.size
    if size > _BYTES_SHOWN:
        shown = data[offset : offset + _BYTES_SHOWN].hex(" ") + " …"
    else:
        shown = data[offset : offset + size].hex(" ")
    return f"{offset:08x}  {shown.ljust(25)}  {describe(span)}"


def lines(explanation: Explanation, data: bytes) -> Iterator[str]:
    for item in with_findings(explanation):
        yield f"^^^^^^^^  {item}" if isinstance(item, Finding) else span_line(item, data)
