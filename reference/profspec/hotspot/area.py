"""What the general commands and the runner see of this area."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from profspec.formats import (
    WHOLE_FILE,
    Area,
    Codec,
    Fixtures,
    Format,
    Identifier,
    LeftOpen,
    LookBeside,
    Operation,
    Option,
    Options,
    RequestStrategy,
    Views,
)
from profspec.hotspot.signatures import starts_like_object, starts_like_replay

if TYPE_CHECKING:
    from profspec.hotspot.codec.records.engine import Engine
    from profspec.rules import RuleId
    from profspec.values.scalars import Json

_VARIANTS = ("jdk8", "jdk11", "jdk17", "jdk21", "jdk25", "jdk17-32bit", "jdk8-graal")
_PARTS = ("profile", "text", "opaque")
_LAYOUT_OPTIONS = (
    Option("type_profile_width", int, "HotSpot: the JVM's -XX:TypeProfileWidth, 0 to 8."),
    Option("bci_profile_width", int, "HotSpot: rows in a ret record, if not 2."),
    Option("method_profile_width", int, "HotSpot: method rows in a virtual call, if not 0."),
    Option("cell_size", int, "HotSpot: the size of a pointer, 4 or 8, if not the variant's."),
    Option("byte_order", str, "HotSpot: little or big."),
    Option("nonprofiled_cells", int, "HotSpot: 1 in a JVMCI build of JDK 9 to 21, otherwise 0."),
)
_JDK = Option("jdk", int, "HotSpot: the JDK that wrote a replay file, such as 23.")
_NAMES = Option("names", dict, 'HotSpot: a JSON file such as {"0x7f0010": "java/lang/String"}.')
_METHOD = Option(
    "method", str, "HotSpot: only this method, as in String.hashCode.", use=("show", "diff")
)


def _restrict(value: "Json", parts: Collection[str], depth: int = 6) -> "Json":
    """Each part is a key of that name. The deepest is `$.methods[0].records[0].profile.text`."""
    if depth and isinstance(value, dict):
        kept = (key for key in value if key in parts or key not in _PARTS)
        return {key: _restrict(value[key], parts, depth - 1) for key in kept}
    if depth and isinstance(value, list):
        return [_restrict(item, parts, depth - 1) for item in value]
    return value


def _replay_identifier() -> Identifier:
    from profspec.hotspot.tools.identify import identify_replay

    # The variant is worked out from all the profiles together.
    return Identifier(identify_replay, bytes_needed=lambda head: WHOLE_FILE)


def _engine(is_fast: bool) -> "Engine":
    from profspec.hotspot.codec.records.engine import PLAIN
    from profspec.hotspot.fast.engine import FAST

    return FAST if is_fast else PLAIN


def _replay_codec(is_fast: bool = False) -> Codec[Any]:
    from profspec.hotspot.codec.replay.reader import check, decode
    from profspec.hotspot.codec.replay.writer import encode
    from profspec.hotspot.document import Replay

    return _codec(Replay, _engine(is_fast), decode, check, encode)


def _codec(document_type: type[Any], engine: "Engine", *steps: Callable[..., Any]) -> Codec[Any]:
    decode, check, encode = (partial(step, engine=engine) for step in steps)
    return Codec(
        document_type=document_type, decode=decode, check=check, encode=encode, restrict=_restrict
    )


def _guessing_replay_codec() -> Codec[Any]:
    from profspec.hotspot.tools import notes
    from profspec.hotspot.tools.replay_files import check, decode, encode

    return replace(
        _replay_codec(),
        decode=decode,
        decode_cut_file=partial(decode, may_be_cut=True),
        check=check,
        encode=encode,
        notes=notes.about_document,
    )


def _crash_report() -> LookBeside:
    from profspec.hotspot.tools.crash_report import look_beside

    return look_beside


def _replay_views() -> Views[Any]:
    from profspec.hotspot.tools import notes
    from profspec.hotspot.views import completion, for_diff, headline, overview, selection, show

    def before_diff(left: Any, right: Any, options: Options) -> tuple[Any, Any]:
        both = completion.sharing_jvm(left, right)
        return selection.only_method(*both, str(options["method"])) if "method" in options else both

    return Views(
        show=show.show_replay,
        show_document=show.show_replay_document,
        overview=overview.of_replays,
        complete=completion.of_replay,
        before_diff=before_diff,
        headline=headline.of_replays,
        diff_notes=lambda document: notes.about_document(show.without_idle_widths(document, {})),
        for_diff=for_diff.of_replay,
        layout_keys=for_diff.LAYOUT_KEYS,
        identity_keys=for_diff.REPLAY_IDENTITIES,
        sequence_keys=("words",),
    )


def _replay_fixtures() -> Fixtures:
    from profspec.hotspot.testing import damage, generate

    return Fixtures(generate.generate_replay, damage.damage_replay, damage.REPLAY_RULES)


def _replay_strategy() -> Callable[[str | None], Any]:
    from profspec.hotspot.testing.strategies import replays

    return replays


def _object_identifier() -> Identifier:
    from profspec.hotspot.tools.identify import identify_object, is_likely_object

    # Which variants fit depends on every record.
    return Identifier(identify_object, lambda head: WHOLE_FILE if is_likely_object(head) else 0)


def _object_codec(is_fast: bool = False) -> Codec[Any]:
    from profspec.hotspot.codec.mdo.reader import check, decode
    from profspec.hotspot.codec.mdo.writer import encode
    from profspec.hotspot.document import MethodData

    return _codec(MethodData, _engine(is_fast), decode, check, encode)


@cache  # A program may decode small objects by the thousand.
def _guessing_object_codec() -> Codec[Any]:
    from profspec.hotspot.tools.objects import check, decode

    return replace(_object_codec(is_fast=True), decode=decode, check=check)


def _object_views() -> Views[Any]:
    from profspec.hotspot.views import completion, explain, for_diff, headline, show

    return Views(
        show=show.show_object,
        show_document=show.show_object_document,
        complete=completion.of_object,
        before_diff=lambda left, right, _: completion.sharing_names(left, right),
        headline=headline.of_objects,
        explain=explain.explain,
        for_diff=for_diff.of_object,
        layout_keys=for_diff.LAYOUT_KEYS,
        identity_keys=for_diff.OBJECT_IDENTITIES,
    )


def _object_fixtures() -> Fixtures:
    from profspec.hotspot.testing import damage, generate

    return Fixtures(generate.generate_object, damage.damage_object, damage.OBJECT_RULES)


def _object_strategy() -> Callable[[str | None], Any]:
    from profspec.hotspot.testing.strategies import objects

    return objects


def _operations() -> list[Operation]:
    from profspec.hotspot.operations.diagnose import diagnose
    from profspec.hotspot.operations.handlers import answer
    from profspec.hotspot.operations.messages import Answers, Cells

    return [Operation("accessors", ("hotspot-mdo",), Cells, Answers, answer, diagnose=diagnose)]


def _request_strategies() -> dict[str, RequestStrategy]:
    from profspec.hotspot.operations.strategies import requests

    return {"accessors": lambda format, variant: requests(variant or "jdk17")}


def _left_open() -> LeftOpen:
    from profspec.hotspot.operations.left_open import LEFT_OPEN

    return LEFT_OPEN


def _key_rules() -> "dict[str, RuleId]":
    from profspec.hotspot.operations.key_rules import KEY_RULES

    return KEY_RULES


_REPLAY = Format(
    name="hotspot-replay",
    title="HotSpot compiler replay file",
    variants=_VARIANTS,
    parts=_PARTS,
    options=(*_LAYOUT_OPTIONS, _JDK, _METHOD),
    may_start_with=starts_like_replay,
    identifier=_replay_identifier,
    codec=_replay_codec,
    fast_codec=partial(_replay_codec, is_fast=True),
    guessing_codec=_guessing_replay_codec,
    look_beside=_crash_report,
    views=_replay_views,
    fixtures=_replay_fixtures,
    strategy=_replay_strategy,
)
_OBJECT = Format(
    name="hotspot-mdo",
    title="HotSpot MethodData object",
    variants=(*_VARIANTS, "jdk26", "jdk27"),
    parts=_PARTS,
    options=(*_LAYOUT_OPTIONS, _NAMES),
    has_signature=False,
    may_start_with=starts_like_object,
    identifier=_object_identifier,
    codec=_object_codec,
    fast_codec=partial(_object_codec, is_fast=True),
    guessing_codec=_guessing_object_codec,
    views=_object_views,
    fixtures=_object_fixtures,
    strategy=_object_strategy,
)
AREA = Area("hotspot", (_REPLAY, _OBJECT), _operations, _request_strategies, _key_rules, _left_open)
