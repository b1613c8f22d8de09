"""What the general commands and the runner see of this area."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from profspec.documents import Document
from profspec.errors import Finding
from profspec.formats import WHOLE_FILE, Area, Fixture, Identity, Operation, Option, Options
from profspec.legacy import Format
from profspec.rules import RuleId
from profspec.values.scalars import Json

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.hotspot.document import MethodData, Replay
    from profspec.schema.spans import Span
    from profspec.values.seeded import Seeded

D = TypeVar("D", bound=Document)
_LAYOUT_OPTIONS = (
    Option("type_profile_width", int, "HotSpot: the JVM's -XX:TypeProfileWidth, 0 to 8."),
    Option("bci_profile_width", int, "HotSpot: rows in a ret record, if not 2."),
    Option("method_profile_width", int, "HotSpot: method rows in a virtual call, if not 0."),
    Option("cell_size", int, "HotSpot: the size of a pointer, 4 or 8, if not the variant's."),
    Option("byte_order", str, "HotSpot: little or big."),
    Option("nonprofiled_cells", int, "HotSpot: 1 in a JVMCI build of JDK 9 to 21, otherwise 0."),
)
_RECORD_RULES = (
    *("HS-TAG", "HS-BOUNDS", "HS-LENGTH", "HS-LENGTH-SHAPE", "HS-RANGE", "HS-DISPLACEMENT"),
    *("HS-ORDER", "HS-BCI-ORDER", "HS-BLANK", "HS-FLAGS-KNOWN"),
)
_SITE_IDENTITIES = (
    *(("records", ("bci",)), ("traps", ("bci",)), ("returns", ("bci",))),
    ("receivers", ("name",)),
)
_REPLAY_LINE = (
    rb"(?:\A|[\r\n])(?:\xef\xbb\xbf)?[ \t]*+"
    rb"(?:ciMethodData[ \t]|JvmtiExport \w+ \d|ciInstanceKlass \S|# \d+ ciObject found)"
)
UTF_16 = rb"\xff\xfe|\xfe\xff|\0?(?:[ -~]\0){8}"
_BARE_VERSION = rb"version \d\r?\n"


def _starts_like_replay(head: bytes) -> bool:
    if re.match(UTF_16, head):  # So that the reader can name the cause.
        head = head.lstrip(b"\xff\xfe").replace(b"\0", b"")
    return b"\0" not in head[:256] and bool(
        re.search(_REPLAY_LINE, head) or re.fullmatch(_BARE_VERSION, head)
    )


class _HotSpotFormat(Format[D]):
    variants = ("jdk8", "jdk11", "jdk17", "jdk21", "jdk25", "jdk17-32bit", "jdk8-graal")
    parts = ("profile", "text", "opaque")
    layout_keys = ("layout", "position", "size", "free_slots", "opaque")

    def restrict(self, document: Json, parts: Collection[str]) -> Json:
        cut = set(self.parts) - set(parts)

        def keep(value: Json, depth: int) -> Json:
            if depth and isinstance(value, dict):
                return {key: keep(item, depth - 1) for key, item in value.items() if key not in cut}
            if depth and isinstance(value, list):
                return [keep(item, depth - 1) for item in value]
            return value

        # As deep as `$.methods[0].records[0].profile.text`.
        return keep(document, 6)


class ObjectFormat(_HotSpotFormat["MethodData"]):
    name = "hotspot-mdo"
    identity_keys = (*_SITE_IDENTITIES, ("methods", ("name",)))
    title = "HotSpot MethodData object"
    has_signature = False
    options = (
        *_LAYOUT_OPTIONS,
        Option("names", dict, 'HotSpot: a JSON file such as {"0x7f0010": "java/lang/String"}.'),
    )
    breakable = (*_RECORD_RULES, "HS-OBJECT-SIZE", "HS-MAIN-SIZE", "HS-AREA-OFFSETS")

    def document_type(self) -> "type[MethodData]":
        from profspec.hotspot.document import MethodData

        return MethodData

    def bytes_to_identify(self, head: bytes) -> int:
        # Which variants fit depends on every record.
        return WHOLE_FILE if self.identify(head) else 0

    def identify(self, data: bytes) -> Identity | None:
        # The top byte of the object's size is 0, with cells of either size.
        if len(data) < 200 or (data[11] and data[19]):
            return None
        from profspec.hotspot.identify import identify_object

        return identify_object(data, self.variants)

    def decode(self, data: bytes, variant: str | None, options: Options) -> "MethodData":
        from profspec.hotspot import hints, reader

        variant = self._required(data, variant, options)
        with hints.adding(hints.for_object(data, variant, options, self.variants)):
            return reader.decode(data, variant, options)

    def check(self, data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        from profspec.hotspot import hints, reader

        variant = self._required(data, variant, options)
        hint = hints.for_object(data, variant, options, self.variants)
        return hints.added(reader.check(data, variant, options), hint)

    def for_diff(self, document: "MethodData") -> object:
        from profspec.hotspot.comparable import of_object

        return of_object(document)

    def encode(self, document: "MethodData", variant: str | None) -> bytes:
        from profspec.hotspot.writer import encode

        return encode(document, variant)

    def show(self, data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        from profspec.hotspot.show import show_object

        return show_object(self.decode(data, variant, options))

    def explain(self, data: bytes, variant: str | None, options: Options) -> "Iterator[Span]":
        from profspec.hotspot.explain import explain

        return explain(data, self._required(data, variant, options), options)

    def generate(
        self, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        from profspec.hotspot.generate import generate_object

        return generate_object(random, variant, size, options)

    def damage(
        self,
        rule: RuleId,
        random: "Seeded",
        variant: str | None,
        size: int | None,
        options: Options,
    ) -> bytes:
        from profspec.hotspot.damage import damage_object

        return damage_object(rule, random, variant, size, options)

    def strategy(self, variant: str | None) -> "SearchStrategy[MethodData]":
        from profspec.hotspot.strategies import objects

        return objects(variant)

    def _required(self, data: bytes, variant: str | None, options: Options) -> str:
        if variant is None:
            from profspec.hotspot.identify import ask_for_variant

            raise ask_for_variant(data, self.variants, options)
        return variant


class ReplayFormat(_HotSpotFormat["Replay"]):
    name = "hotspot-replay"
    identity_keys = (
        *_SITE_IDENTITIES,
        ("methods", ("holder", "name", "descriptor")),
        *(("other_lines", ("subject",)), ("undecided_counters", ("subject",))),
    )
    sequence_keys = ("words",)
    title = "HotSpot compiler replay file"
    options = (
        *_LAYOUT_OPTIONS,
        Option("method", str, "HotSpot: only this method, as in String.hashCode.", use="show"),
    )
    breakable = (
        *_RECORD_RULES,
        *("HS-REPLAY-LINES", "HS-REPLAY-SYNTAX", "HS-REPLAY-CUT", "HS-REPLAY-END"),
        *("HS-REPLAY-ONE-JVM", "HS-REPLAY-INDEX", "HS-REPLAY-NAMED"),
        *("HS-REPLAY-WHOLE", "HS-REPLAY-VERSION"),
    )

    def document_type(self) -> "type[Replay]":
        from profspec.hotspot.document import Replay

        return Replay

    def bytes_to_identify(self, head: bytes) -> int:
        # The layout is worked out from all the profiles.
        return WHOLE_FILE if _starts_like_replay(head) else 0

    def identify(self, data: bytes) -> Identity | None:
        if not _starts_like_replay(data[:65536]):
            return None
        from profspec.hotspot.identify import identify_replay

        return identify_replay(data)

    def decode(self, data: bytes, variant: str | None, options: Options) -> "Replay":
        from profspec.hotspot import hints, replay_reader

        with hints.adding(hints.for_replay(data, variant, options)):
            return replay_reader.decode(data, variant, options)

    def decode_what_is_whole(self, data: bytes, variant: str | None, options: Options) -> "Replay":
        from profspec.hotspot import hints, replay_reader

        with hints.adding(hints.for_replay(data, variant, options)):
            return replay_reader.decode(data, variant, options, may_be_cut=True)

    def notes(self, document: "Replay") -> Iterator[str]:
        from profspec.hotspot.notes import about_document

        return about_document(document)

    def for_diff(self, document: "Replay") -> object:
        from profspec.hotspot.comparable import of_replay

        return of_replay(document)

    def check(self, data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        from profspec.hotspot import hints, replay_reader

        findings = replay_reader.check(data, variant, options)
        return hints.added(findings, hints.for_replay(data, variant, options))

    def encode(self, document: "Replay", variant: str | None) -> bytes:
        from profspec.hotspot.replay_writer import encode

        return encode(document, variant)

    def show(self, data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        from profspec.hotspot import hints
        from profspec.hotspot.show import show_replay

        with hints.adding(hints.for_replay(data, variant, options)):
            yield from show_replay(data, variant, options)

    def generate(
        self, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        from profspec.hotspot.generate import generate_replay

        return generate_replay(random, variant, size, options)

    def damage(
        self,
        rule: RuleId,
        random: "Seeded",
        variant: str | None,
        size: int | None,
        options: Options,
    ) -> bytes:
        from profspec.hotspot.damage import damage_replay

        return damage_replay(rule, random, variant, size, options)

    def strategy(self, variant: str | None) -> "SearchStrategy[Replay]":
        from profspec.hotspot.strategies import replays

        return replays(variant)


def _operations() -> Sequence[Operation]:
    from profspec.hotspot.operations import OPERATIONS

    return OPERATIONS


AREA = Area(
    "hotspot",
    [
        each.as_format()
        for each in (
            ReplayFormat(),
            ObjectFormat(),
        )
    ],
    _operations,
    lambda: {op.name: op.strategy for op in _operations() if op.strategy},
)
