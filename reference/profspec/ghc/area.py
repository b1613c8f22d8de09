"""What the general commands and the runner see of this area."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

from profspec.formats import Area, Fixture, Identity, Operation, Option, Options
from profspec.legacy import Format
from profspec.rules import RuleId
from profspec.values.scalars import Json

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.ghc.variants import Target
    from profspec.schema.spans import Span
    from profspec.values.seeded import Seeded

_OBJECT_MAGIC = (b"\x7fELF", b"!<arch>\n", b"!<thin>\n")
_IMAGE_RULES = (
    "GHC-IMAGE-HEADER",
    "GHC-IMAGE-BOUNDS",
    "GHC-IMAGE-RANGES",
    "GHC-POINTER",
    "GHC-LIMIT",
)


def _module(name: str) -> Any:
    return import_module(f"profspec.ghc.{name}")


def _target(variant: str | None) -> "Target":
    from profspec.ghc.variants import target_named

    return target_named(variant)


class _GhcFormat(Format[Any]):
    """`key` names the format's function in `show`, `explain`, `generate` and their like."""

    variants = ("x86_64", "i386", "armhf", "s390x")
    key: str
    document_name: str

    def document_type(self) -> type[Any]:
        kind: type[Any] = getattr(_module("document"), self.document_name)
        return kind

    def show(self, data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        yield from getattr(_module("show"), self.key)(self.decode(data, variant, options))

    def explain(self, data: bytes, variant: str | None, options: Options) -> "Iterator[Span]":
        yield from getattr(_module("explain"), self.key)(data, variant)

    def for_diff(self, document: Any) -> object:
        simplify = getattr(_module("comparable"), self.key, None)
        return simplify(document) if simplify else document

    def strategy(self, variant: str | None) -> "SearchStrategy[Any]":
        documents: SearchStrategy[Any] = getattr(_module("strategies"), self.key)(variant)
        return documents


class _WritableFormat(_GhcFormat):
    def write(self, document: Any, target: "Target") -> bytes:
        raise NotImplementedError

    def encode(self, document: Any, variant: str | None) -> bytes:
        return self.write(document, _target(variant or document.variant or self.variants[0]))

    def generate(
        self, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        target = _target(variant or self.variants[0])
        document = getattr(_module("generate"), self.key)(random, target, size, options)
        return Fixture(self.write(document, target), document)

    def damage(
        self,
        rule: RuleId,
        random: "Seeded",
        variant: str | None,
        size: int | None,
        options: Options,
    ) -> bytes:
        from profspec.ghc.damage import damage

        return damage(rule, self.generate(random, variant, size, options), random)


class ObjectFormat(_GhcFormat):
    name = "ghc-object"
    title = "GHC cost centres in an ELF object, executable or archive"
    key, document_name = "objects", "Object"
    parts = ("static_closures", "linked", "archives")
    writable = False
    layout_keys = ("passed_over",)
    identity_keys = tuple(
        (key, ("symbol",)) for key in ("cost_centres", "stacks", "static_closures")
    )

    def bytes_to_identify(self, head: bytes) -> int:
        if not head.startswith(_OBJECT_MAGIC):
            return 0
        from profspec.ghc.identify import bytes_to_identify

        return bytes_to_identify(head)

    def identify(self, data: bytes) -> Identity | None:
        if not data.startswith(_OBJECT_MAGIC):
            return None
        from profspec.ghc.identify import identify_object

        return identify_object(data)

    def decode(self, data: bytes, variant: str | None, options: Options) -> Any:
        from profspec.ghc.objects import decode

        return decode(data, variant)

    def notes(self, document: Any) -> Iterable[str]:
        from profspec.ghc.show import passed_over

        return passed_over(document)

    def restrict(self, document: Json, parts: Collection[str]) -> Json:
        if not isinstance(document, dict) or "static_closures" in parts:
            return document
        return {key: value for key, value in document.items() if key != "static_closures"}


class _ImageFormat(_WritableFormat):
    def identify(self, data: bytes) -> Identity | None:
        if not data.startswith(b"GHCIMG\r\n"):
            return None
        from profspec.ghc.identify import identify_image

        identity = identify_image(data)
        return identity if identity.format == self.name else None


class MemoryFormat(_ImageFormat):
    name = "ghc-memory"
    title = "GHC cost-centre stacks in a memory image"
    key, document_name = "snapshots", "Snapshot"
    identity_keys = (("cost_centres", ("name",)), ("stacks", ("name",)))
    breakable = (
        *_IMAGE_RULES,
        *("GHC-STRING", "GHC-NOT-STARTED", "GHC-CYCLE", "GHC-PARENT", "GHC-CELL-KEY"),
        *("GHC-BACK-EDGE", "GHC-ID"),
    )

    def decode(self, data: bytes, variant: str | None, options: Options) -> Any:
        from profspec.ghc.reader import decode

        return decode(data, variant)

    def write(self, document: Any, target: "Target") -> bytes:
        from profspec.ghc.writer import encode

        return encode(document, target)


class IpeFormat(_ImageFormat):
    name = "ghc-ipe"
    title = "GHC info-table provenance in a memory image"
    key, document_name = "ipe_nodes", "Ipe"
    parts = ("compression",)
    identity_keys = (("entries", ("table_name",)),)
    breakable = (
        *_IMAGE_RULES,
        *(
            "GHC-IPE-FLAG",
            "GHC-IPE-SIZE",
            "GHC-IPE-STRING",
            "GHC-IPE-CLOSURE-TYPE",
            "GHC-IPE-FRAME",
        ),
    )

    def decode(self, data: bytes, variant: str | None, options: Options) -> Any:
        from profspec.ghc.ipe import decode

        return decode(data, variant)

    def write(self, document: Any, target: "Target") -> bytes:
        from profspec.ghc.ipe import encode

        return encode(document, target)


class _RecordFormat(_WritableFormat):
    breakable = ("GHC-RECORD-SIZE",)
    record: str

    def decode(self, data: bytes, variant: str | None, options: Options) -> Any:
        return getattr(_module("records"), f"decode_{self.record}")(data, _target(variant))

    def write(self, document: Any, target: "Target") -> bytes:
        data: bytes = getattr(_module("records"), f"encode_{self.record}")(document, target)
        return data


class CostCentreFormat(_RecordFormat):
    name = "ghc-cost-centre"
    title = "One GHC CostCentre"
    key, document_name, record = "cost_centres", "CostCentreRecord", "cost_centre"
    layout_keys = ("runtime_sees_caf",)


class StackFormat(_RecordFormat):
    name = "ghc-stack"
    title = "One GHC CostCentreStack"
    key, document_name, record = "stacks", "StackRecord", "stack"


class HeaderFormat(_RecordFormat):
    name = "ghc-header"
    title = "One GHC closure header or update frame"
    key, document_name, record = "headers", "Header", "header"
    options = (
        Option("heap_profile", str, "GHC: read a header's word as biography, retainer or era."),
    )

    def decode(self, data: bytes, variant: str | None, options: Options) -> Any:
        from profspec.ghc.records import decode_header

        return decode_header(data, _target(variant), options.get("heap_profile"))


def _operations() -> Sequence[Operation]:
    from profspec.ghc.operations import OPERATIONS

    return OPERATIONS


AREA = Area(
    "ghc",
    [
        each.as_format()
        for each in (
            ObjectFormat(),
            MemoryFormat(),
            CostCentreFormat(),
            StackFormat(),
            HeaderFormat(),
            IpeFormat(),
        )
    ],
    _operations,
    lambda: {op.name: op.strategy for op in _operations() if op.strategy},
)
