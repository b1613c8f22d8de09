"""What the general commands and the runner see of this area.

Every command loads this module, so each function here imports what it needs when it is called.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from profspec.formats import (
    Area,
    Codec,
    D,
    Fixture,
    Fixtures,
    Format,
    Identifier,
    LeftOpen,
    Loader,
    Operation,
    Option,
    Options,
    Reading,
    RequestStrategy,
    Views,
    first_error,
)
from profspec.near_misses import starts_like_json_object
from profspec.rules import RuleId

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.documents import Document
    from profspec.ghc.variants import Target
    from profspec.schema.spans import Span
    from profspec.values.seeded import Seeded

_VARIANTS = ("x86_64", "i386", "armhf", "s390x")
_IMAGE_RULES: tuple[RuleId, ...] = (
    "GHC-IMAGE-HEADER",
    "GHC-IMAGE-BOUNDS",
    "GHC-IMAGE-RANGES",
    "GHC-POINTER",
    "GHC-LIMIT",
)


def _object_identifier() -> Identifier:
    from profspec.ghc.codec.identify import bytes_to_identify, identify_object

    return Identifier(identify_object, bytes_to_identify)


def _image_identifier(name: str) -> Identifier:
    from profspec.ghc.codec.image import identify_image

    return Identifier(partial(identify_image, name))


def _codec(type: type[D], decode: Reading[D], write: "Callable[[D, Target], bytes]") -> Codec[D]:
    from profspec.ghc.variants import DEFAULT, target_named

    def encode(document: D, variant: str | None) -> bytes:
        return write(document, target_named(variant or document.variant or DEFAULT))

    return Codec(document_type=type, decode=decode, check=first_error(decode), encode=encode)


def _object_codec() -> Codec[Any]:
    from profspec.ghc.codec.engine import PLAIN

    return _reading_objects(engine=PLAIN)


def _fast_object_codec() -> Codec[Any]:
    from profspec.ghc.fast.engine import FAST
    from profspec.ghc.tools.object_names import seems_other_code

    return _reading_objects(engine=FAST, may_hold_records=seems_other_code)


def _reading_objects(**how: Any) -> Codec[Any]:
    from profspec.ghc.codec.object import reader
    from profspec.ghc.document import Object, notes

    decode = partial(reader.decode, **how)
    return Codec(
        document_type=Object,
        decode=decode,
        check=first_error(decode),
        restrict=reader.restrict,
        notes=notes,
    )


def _memory_codec() -> Codec[Any]:
    from profspec.ghc.codec.engine import PLAIN
    from profspec.ghc.codec.memory.reader import decode
    from profspec.ghc.codec.memory.writer import encode
    from profspec.ghc.document import Snapshot

    return _codec(Snapshot, partial(decode, engine=PLAIN), partial(encode, engine=PLAIN))


def _fast_memory_codec() -> Codec[Any]:
    from profspec.ghc.document import Snapshot
    from profspec.ghc.fast.memory_reader import decode
    from profspec.ghc.fast.memory_writer import encode

    return _codec(Snapshot, decode, encode)


def _ipe_codec() -> Codec[Any]:
    from profspec.ghc.codec.ipe_reader import decode
    from profspec.ghc.document import Ipe
    from profspec.ghc.ipe import encode

    return _codec(Ipe, decode, encode)


def _fast_ipe_codec() -> Codec[Any]:
    from profspec.ghc.document import Ipe
    from profspec.ghc.fast.ipe import decode, encode

    return _codec(Ipe, decode, encode)


def _record_codec(name: str) -> Codec[Any]:
    from profspec.ghc.codec.single_records import BY_FORMAT

    return _codec(*BY_FORMAT[name])


def _views(name: str, codec: Loader[Codec[Any]], **for_diff_keys: Any) -> Loader[Views[Any]]:
    """Each view is imported only when it is used, as a command needs just one or two."""

    def show(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        return show_document(codec().decode(data, variant, options), options)

    def show_document(document: "Document", options: Options) -> Iterator[str]:
        from profspec.ghc.views.show import show

        return show(document, options)

    def complete(document: "Document", variant: str | None, options: Options) -> "Document":
        from profspec.ghc.views.completion import complete

        return complete(document, variant, options, codec())

    def explain(data: bytes, variant: str | None, options: Options) -> "Iterator[Span]":
        from profspec.ghc.views.explain.table import BY_FORMAT

        return BY_FORMAT[name](data, variant)

    def for_diff(document: "Document") -> object:
        from profspec.ghc.views.for_diff import for_diff

        return for_diff(document)

    return lambda: Views(
        show=show,
        show_document=show_document,
        complete=complete,
        explain=explain,
        for_diff=for_diff,
        **for_diff_keys,
    )


def _fixtures(name: str, codec: Loader[Codec[Any]], *breakable: RuleId) -> Loader[Fixtures]:
    def generate(
        random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        from profspec.ghc.testing.generate import BY_FORMAT
        from profspec.ghc.variants import DEFAULT, target_named

        document = BY_FORMAT[name](random, target_named(variant or DEFAULT), size, options)
        return Fixture(codec().encode(document, None), document)

    def damage(
        rule: RuleId, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> bytes:
        from profspec.ghc.testing.damage import damage

        return damage(rule, generate(random, variant, size, options), random)

    return lambda: Fixtures(generate, damage, breakable)


def _strategy(name: str) -> "Callable[[str | None], SearchStrategy[Any]]":
    from profspec.ghc.testing.strategies import BY_FORMAT

    return BY_FORMAT[name]


def _profile_identifier() -> Identifier:
    from profspec.ghc.tools.pj.identify import bytes_to_identify, identify

    return Identifier(identify, bytes_to_identify)


def _profile_codec() -> Codec[Any]:
    from profspec.ghc.model.profile import Profile
    from profspec.ghc.tools.pj.reader import decode

    return Codec(document_type=Profile, decode=decode, check=first_error(decode))


def _profile_views() -> Views[Any]:
    from profspec.ghc.model.profile import require_tree
    from profspec.ghc.tools.pj.reader import decode
    from profspec.ghc.views.profile.difference import aligned, headline
    from profspec.ghc.views.profile.show import show

    return Views(
        show=lambda data, variant, options: show(decode(data, variant, options), options),
        show_document=show,
        complete=lambda document, variant, options: require_tree(document),
        before_diff=aligned,
        headline=headline,
        is_headline_alone=True,
        layout_keys=["run"],
    )


def _operations() -> Sequence[Operation]:
    from profspec.ghc.operations.table import OPERATIONS

    return OPERATIONS


def _request_strategies() -> Mapping[str, RequestStrategy]:
    from profspec.ghc.operations.strategies import BY_OPERATION

    return BY_OPERATION


def _left_open() -> LeftOpen:
    from profspec.ghc.operations.left_open import LEFT_OPEN

    return LEFT_OPEN


def _key_rules() -> Mapping[str, RuleId]:
    from profspec.ghc.operations.key_rules import KEY_RULES

    return KEY_RULES


def _is_image(head: bytes) -> bool:
    return head.startswith(b"GHCIMG\r\n")


def _single_record(
    name: str, title: str, *options: Option, layout_keys: Sequence[str] = ()
) -> Format[Any]:
    """Nothing in one record's bytes says what it is, and there is too little to speed up."""
    codec = partial(_record_codec, name)
    return Format(
        name=name,
        title=title,
        variants=_VARIANTS,
        options=options,
        codec=codec,
        views=_views(name, codec, layout_keys=layout_keys),
        fixtures=_fixtures(name, codec, "GHC-RECORD-SIZE"),
        strategy=partial(_strategy, name),
    )


_OBJECT = Format(
    name="ghc-object",
    title="GHC cost centres in an ELF object, executable or archive",
    variants=_VARIANTS,
    parts=("static_closures", "linked", "archives"),
    may_start_with=lambda head: head.startswith((b"\x7fELF", b"!<arch>\n", b"!<thin>\n")),
    identifier=_object_identifier,
    codec=_object_codec,
    fast_codec=_fast_object_codec,
    views=_views(
        "ghc-object",
        _fast_object_codec,
        layout_keys=["passed_over", "provenance_nodes"],
        identity_keys={key: ["symbol"] for key in ("cost_centres", "stacks", "static_closures")},
    ),
    strategy=partial(_strategy, "ghc-object"),
)
_MEMORY = Format(
    name="ghc-memory",
    title="GHC cost-centre stacks in a memory image",
    variants=_VARIANTS,
    may_start_with=_is_image,
    identifier=partial(_image_identifier, "ghc-memory"),
    codec=_memory_codec,
    fast_codec=_fast_memory_codec,
    views=_views(
        "ghc-memory",
        _fast_memory_codec,
        identity_keys={"cost_centres": ["name"], "stacks": ["name"]},
    ),
    fixtures=_fixtures(
        "ghc-memory",
        _fast_memory_codec,
        *_IMAGE_RULES,
        "GHC-STRING",
        "GHC-NOT-STARTED",
        "GHC-CYCLE",
        "GHC-PARENT",
        "GHC-CELL-KEY",
        "GHC-BACK-EDGE",
        "GHC-ID",
    ),
    strategy=partial(_strategy, "ghc-memory"),
)
_COST_CENTRE = _single_record(
    "ghc-cost-centre", "One GHC CostCentre", layout_keys=["runtime_sees_caf"]
)
_STACK = _single_record("ghc-stack", "One GHC CostCentreStack")
_HEADER = _single_record(
    "ghc-header",
    "One GHC closure header or update frame",
    Option("heap_profile", str, "GHC: read a header's word as biography, retainer or era."),
)
_IPE = Format(
    name="ghc-ipe",
    title="GHC info-table provenance in a memory image",
    variants=_VARIANTS,
    parts=("compression", "inline"),
    may_start_with=_is_image,
    identifier=partial(_image_identifier, "ghc-ipe"),
    codec=_ipe_codec,
    fast_codec=_fast_ipe_codec,
    views=_views("ghc-ipe", _fast_ipe_codec, identity_keys={"entries": ["table_name"]}),
    fixtures=_fixtures(
        "ghc-ipe",
        _fast_ipe_codec,
        *_IMAGE_RULES,
        "GHC-IPE-FLAG",
        "GHC-IPE-SIZE",
        "GHC-IPE-STRING",
        "GHC-IPE-CLOSURE-TYPE",
        "GHC-IPE-FRAME",
    ),
    strategy=partial(_strategy, "ghc-ipe"),
)
_PROFILE = Format(
    name="ghc-profile",
    title="GHC time and allocation profile, as +RTS -pj writes it",
    may_start_with=starts_like_json_object,
    identifier=_profile_identifier,
    codec=_profile_codec,
    views=_profile_views,
)
AREA = Area(
    "ghc",
    [_OBJECT, _MEMORY, _COST_CENTRE, _STACK, _HEADER, _IPE],
    _operations,
    _request_strategies,
    key_rules=_key_rules,
    tool_formats=[_PROFILE],
    left_open=_left_open,
)
