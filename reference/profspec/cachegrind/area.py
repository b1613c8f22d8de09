"""What the general commands and the runner see of this area."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from io import BytesIO
from typing import TYPE_CHECKING, Any

from profspec.formats import (
    HEAD,
    Area,
    Codec,
    Fixtures,
    Format,
    Identifier,
    Identity,
    LeftOpen,
    Operation,
    Option,
    RequestStrategy,
    Sliceable,
    Streams,
    Views,
    first_error,
)

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.cachegrind.document import Profile, Trace
    from profspec.rules import RuleId

PATTERNS = ("sequential", "strided", "random", "matrix", "pointer-chase", "straddling")
_TRACE_OPTIONS = (
    Option("pattern", str, f"Traces: one of {', '.join(PATTERNS)}.", "generate"),
    Option("I1", str, "Traces: the I1 of the expected counters, as S,A,L.", "generate"),
    Option("D1", str, "Traces: the D1 of the expected counters, as S,A,L.", "generate"),
    Option("LL", str, "Traces: the LL of the expected counters, as S,A,L.", "generate"),
)
_PROFILE_OPTIONS = (
    Option("sort", str, "Cachegrind: rank by this counter, as in D1mr+D1mw.", ("show", "diff")),
    Option("lines", bool, "Cachegrind: rank lines, not functions.", ("show", "diff")),
)
_LINE_OF_OURS = rb"(?i)[\r\n][ \t]*(?:desc:|cmd:|(?:[ilsmrwcv]|[0x]*[0-5])[ \t]+[0-9a-f])"


@lru_cache(maxsize=1)  # Each of the four formats asks in turn.
def _may_start_with(head: bytes) -> bool:
    """These formats have no signature, but a head needs a banner, a header or a record's start."""
    lines = b"\n" + head.replace(BOM_UTF8, b"")
    return b"Lackey, " in head or bool(re.search(_LINE_OF_OURS, lines))


def _identifier(name: str) -> Identifier:
    from profspec.cachegrind.tools.identify import extent, guess

    def identify_as_named(data: Sliceable) -> Identity | None:
        head = bytes(data[:HEAD])
        if (found := guess(head)) is None or found.format != name:
            return None
        return Identity(name, None, (found.reason, *extent(name, head)))

    return Identifier(identify_as_named)


def _trace_codec(name: str) -> "Codec[Trace]":
    from profspec.cachegrind.codec.syntax.open_lines import unless_left_open
    from profspec.cachegrind.codec.trace import check, reader, writer
    from profspec.cachegrind.document import TRACE_TYPES

    def decode(data: bytes, *_: object) -> "Trace":
        with unless_left_open(data, name):
            return reader.decode(data, reader.reader_for(name))

    return Codec(
        document_type=TRACE_TYPES[name],
        decode=decode,
        check=lambda data, *_: check.check(data, reader.reader_for(name)),
        encode=lambda trace, _: writer.encode(trace),
        check_written=lambda data, _: writer.check_written(data, name),
        notes=reader.notes,
    )


def _tools_trace_codec(name: str) -> "Codec[Trace]":
    from profspec.cachegrind.tools import traces

    return replace(
        _trace_codec(name),
        decode=lambda data, *_: traces.decode(data, name),
        decode_cut_file=lambda data, *_: traces.decode(data, name, allows_cut=True),
        check=lambda data, *_: traces.check(data, name),
    )


def _trace_views(name: str) -> "Views[Trace]":
    from profspec.cachegrind.views.trace import show_trace, show_trace_document

    return Views(
        show=lambda data, *_: show_trace(BytesIO(data), name),
        show_document=lambda trace, _: show_trace_document(trace),
        complete=lambda trace, *_: trace,
        for_diff=lambda trace: {"records": trace.records},
        sequence_keys=["records"],
    )


def _trace_fixtures(name: str) -> Fixtures:
    from profspec.cachegrind.testing.generate import trace_fixtures

    return trace_fixtures(name)


def _trace_strategy(name: str) -> "Callable[[str | None], SearchStrategy[Trace]]":
    from profspec.cachegrind.testing.strategies import traces

    return lambda _: traces(name)


def _trace_format(name: str, title: str, parts: tuple[str, ...] = ()) -> "Format[Trace]":
    return Format(
        name=name,
        title=title,
        parts=parts,
        options=_TRACE_OPTIONS,
        may_start_with=_may_start_with,
        identifier=partial(_identifier, name),
        codec=partial(_trace_codec, name),
        fast_codec=partial(_tools_trace_codec, name),
        views=partial(_trace_views, name),
        fixtures=partial(_trace_fixtures, name),
        strategy=partial(_trace_strategy, name),
    )


def _packed_identifier() -> Identifier:
    from profspec.cachegrind.tools.packed_traces import identify

    return Identifier(identify)


def _packed_codec() -> "Codec[Trace]":
    from profspec.cachegrind.codec.trace.reader import notes
    from profspec.cachegrind.document import LackeyTrace
    from profspec.cachegrind.tools.packed_traces import check, decode

    return Codec(
        document_type=LackeyTrace,
        decode=lambda data, *_: decode(data),
        check=lambda data, *_: check(BytesIO(data)),
        notes=notes,
    )


def _packed_streams() -> Streams:
    from profspec.cachegrind.tools.packed_traces import check
    from profspec.cachegrind.views.trace import show_trace

    return Streams(show=lambda source: show_trace(source, "packed"), check=check)


def _profile_codec() -> "Codec[Profile]":
    from profspec.cachegrind.codec.out import reader, writer
    from profspec.cachegrind.document import Profile

    return Codec(
        document_type=Profile,
        decode=lambda data, *_: reader.decode(data),
        check=first_error(lambda data, *_: reader.read(data)),
        encode=lambda profile, _: writer.encode(profile),
        check_written=lambda data, _: writer.check_written(data),
    )


def _profile_views() -> "Views[Profile]":
    from profspec.cachegrind.codec.out.reader import read
    from profspec.cachegrind.views.completion import complete
    from profspec.cachegrind.views.difference import headline
    from profspec.cachegrind.views.show import show_profile

    return Views(
        show=lambda data, _, options: show_profile(read(data), options),
        show_document=show_profile,
        complete=lambda profile, *_: complete(profile),
        headline=headline,
        is_headline_alone=True,
        identity_keys={"lines": ("file", "function", "line")},
    )


def _profile_fixtures() -> Fixtures:
    from profspec.cachegrind.testing.generate import profile_fixtures

    return profile_fixtures()


def _profile_strategy() -> "Callable[[str | None], SearchStrategy[Profile]]":
    from profspec.cachegrind.testing.strategies import profiles

    return lambda _: profiles()


def _operations() -> Sequence[Operation]:
    from profspec.cachegrind.operations.handlers import OPERATIONS

    return OPERATIONS


def _request_strategies() -> Mapping[str, RequestStrategy]:
    from profspec.cachegrind.operations.strategies import STRATEGIES

    return STRATEGIES


def _left_open() -> LeftOpen:
    from profspec.cachegrind.operations.left_open import LEFT_OPEN

    return LEFT_OPEN


def _key_rules() -> "Mapping[str, RuleId]":
    from profspec.cachegrind.operations.key_rules import KEY_RULES

    return KEY_RULES


_FORMATS: list[Format[Any]] = [
    _trace_format("lackey", "Lackey memory trace", parts=("program-output", "typed")),
    _trace_format("din", "Dinero din trace"),
    _trace_format("xdin", "Dinero extended din trace"),
    Format(
        name="cachegrind-out",
        title="Cachegrind output file",
        options=_PROFILE_OPTIONS,
        may_start_with=_may_start_with,
        identifier=partial(_identifier, "cachegrind-out"),
        codec=_profile_codec,
        views=_profile_views,
        fixtures=_profile_fixtures,
        strategy=_profile_strategy,
    ),
]
_PACKED: "Format[Trace]" = Format(
    name="packed",
    title="Packed memory trace",
    may_start_with=lambda head: head.startswith(b"\x89PTRACE"),
    identifier=_packed_identifier,
    codec=_packed_codec,
    views=partial(_trace_views, "packed"),
    streams=_packed_streams,
)
AREA = Area(
    "cachegrind",
    _FORMATS,
    _operations,
    _request_strategies,
    _key_rules,
    _left_open,
    tool_formats=[_PACKED],
)
