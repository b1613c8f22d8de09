"""What the general commands and the runner see of this area. Each loader imports one part of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from profspec import formats
from profspec.formats import Area, Codec, Fixtures, Format, Identifier, Option, Options, Views
from profspec.open64 import MAGIC, VariantName

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.open64.document import Feedback
    from profspec.rules import RuleId
    from profspec.schema.spans import Span


def _may_start_with(head: bytes) -> bool:
    """A file whose magic is damaged is still recognised by its version, in either byte order."""
    has_magic = any(magic.startswith(head[:4]) for magic in MAGIC.values())
    return has_magic or head[16:20].strip(b"\0") == b"\2"


def _identifier() -> Identifier:
    from profspec.open64.codec.identify import bytes_to_identify, identify

    return Identifier(identify, bytes_to_identify)


def _codec() -> "Codec[Feedback]":
    from profspec.open64.codec import check, check_written, reader, writer
    from profspec.open64.document import Feedback, restrict

    return Codec(
        document_type=Feedback,
        decode=lambda data, variant, _: reader.decode(data, variant),
        check=lambda data, variant, _: check.check(data, variant),
        encode=writer.encode,
        check_written=check_written.check_written,
        restrict=restrict,
    )


def _fast_codec() -> "Codec[Feedback]":
    from profspec.open64.check import check, read_arrays
    from profspec.open64.fast import reader, writer

    return replace(
        _codec(),
        decode=lambda data, variant, _: reader.to_document(read_arrays(data, variant)),
        check=lambda data, variant, _: check(data, variant),
        encode=writer.encode,
    )


def _views() -> "Views[Feedback]":
    from profspec.open64.views.for_diff import for_diff
    from profspec.open64.views.show import show

    return Views(show=show, explain=_explain, for_diff=for_diff, identity_keys={"units": ["name"]})


def _explain(data: bytes, variant: str | None, options: Options) -> "Iterable[Span]":
    # It needs a second generated reader, which `show` and `diff` should not wait for.
    from profspec.open64.views.explain import explain

    return explain(data, variant, str(options["pu"]) if "pu" in options else None)


def _fixtures() -> Fixtures:
    from profspec.open64.testing.damage import BREAKABLE, damage
    from profspec.open64.testing.generate import generate

    return Fixtures(generate, damage, BREAKABLE)


def _strategy() -> "Callable[[str | None], SearchStrategy[Feedback]]":
    from profspec.open64.testing.strategies import documents

    return documents


def _operations() -> Sequence[formats.Operation]:
    from profspec.open64.operations.handlers import OPERATIONS

    return OPERATIONS


def _request_strategies() -> Mapping[str, formats.RequestStrategy]:
    from profspec.open64.operations.strategies import REQUEST_STRATEGIES

    return REQUEST_STRATEGIES


def _key_rules() -> "Mapping[str, RuleId]":
    from profspec.open64.operations.key_rules import KEY_RULES

    return KEY_RULES


_WHIRL_TABLES = ("invoke", "branch", "switch", "compgoto", "loop", "short_circuit", "call", "icall")
_WHIRL_VALUE_TABLES = ("value", "value_fp_bin")
_CG_TABLES = ("edge", "cg_value", "stride", "cache")
_FEEDBACK = Format(
    name="open64",
    title="Open64 feedback file",
    variants=get_args(VariantName),
    parts=_WHIRL_TABLES + _WHIRL_VALUE_TABLES + _CG_TABLES,
    options=(
        Option("family", str, "Open64: whirl (the default) or cg.", "generate"),
        Option("pu", str, "Open64: only the PU with this name or index.", "explain"),
    ),
    may_start_with=_may_start_with,
    identifier=_identifier,
    codec=_codec,
    fast_codec=_fast_codec,
    views=_views,
    fixtures=_fixtures,
    strategy=_strategy,
)
AREA = Area("open64", [_FEEDBACK], _operations, _request_strategies, _key_rules)
