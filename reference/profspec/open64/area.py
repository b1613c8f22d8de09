"""What the general commands and the runner see of this area."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from profspec.errors import Finding, UsageError
from profspec.formats import Area, Fixture, Identity, Operation, Option, Options
from profspec.legacy import Format
from profspec.rules import RuleId
from profspec.values.scalars import Json
from profspec.values.wording import brief

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.open64.document import Family, Feedback
    from profspec.schema.spans import Span
    from profspec.values.seeded import Seeded


class FeedbackFormat(Format["Feedback"]):
    name = "open64"
    title = "Open64 feedback file"
    variants = ("key", "nokey", "sl", "loongson", "key-be", "nokey-be", "sl-be", "loongson-be")
    parts = (
        *("invoke", "branch", "switch", "compgoto", "loop", "short_circuit", "call", "icall"),
        *("value", "value_fp_bin", "edge", "cg_value", "stride", "cache"),
    )
    options = (Option("family", str, "Open64: whirl (the default) or cg.", "generate"),)
    breakable = (
        *("O64-HEADER-SIZE", "O64-MAGIC", "O64-VERSION", "O64-PU-HEADER-SIZE", "O64-PHASE"),
        *("O64-PU-BOUNDS", "O64-STRING-BOUNDS", "O64-TABLE-BOUNDS", "O64-OVERLAP"),
        *("O64-NAME-BOUNDS", "O64-NAME-OVERLAP", "O64-SWITCH-LENGTH", "O64-FREQ-TYPE"),
        *("O64-FREQ-VALUE", "O64-VALUE-COUNT", "O64-CG-END", "O64-STRIDE-BASE"),
    )
    identity_keys = (("units", ("name",)),)

    def document_type(self) -> "type[Feedback]":
        from profspec.open64.document import Feedback

        return Feedback

    def bytes_to_identify(self, head: bytes) -> int:
        from profspec.open64.identify import bytes_to_identify

        return bytes_to_identify(head)

    def identify(self, data: bytes) -> Identity | None:
        from profspec.open64.identify import identify

        return identify(data)

    def decode(self, data: bytes, variant: str | None, options: Options) -> "Feedback":
        from profspec.open64.reader import decode

        return decode(data, variant)

    def check(self, data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        from profspec.open64.check import check

        return check(data, variant)

    def for_diff(self, document: "Feedback") -> object:
        from profspec.open64.for_diff import for_diff

        return for_diff(document)

    def encode(self, document: "Feedback", variant: str | None) -> bytes:
        from profspec.open64.writer import encode

        return encode(document, variant)

    def check_written(self, data: bytes, variant: str | None) -> Iterator[Finding]:
        from profspec.open64.check_written import check_written

        return check_written(data, variant)

    def restrict(self, document: Json, parts: Collection[str]) -> Json:
        def restrict_unit(unit: Json) -> Json:
            match unit:
                case {"tables": dict(tables)}:
                    return unit | {"tables": {k: v for k, v in tables.items() if k in parts}}
            return unit

        match document:
            case {"units": list(units)}:
                return document | {"units": [restrict_unit(unit) for unit in units]}
        return document

    def show(self, data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        from profspec.open64.check import read_arrays
        from profspec.open64.show import show

        return show(read_arrays(data, variant))

    def explain(self, data: bytes, variant: str | None, options: Options) -> "Iterator[Span]":
        from profspec.open64.explain import explain

        return explain(data, variant)

    def generate(
        self, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        from profspec.open64.generate import generate
        from profspec.open64.variants import all_variants

        return generate(random, all_variants()[variant or "key"], _family(options) or "whirl", size)

    def damage(
        self,
        rule: RuleId,
        random: "Seeded",
        variant: str | None,
        size: int | None,
        options: Options,
    ) -> bytes:
        from profspec.open64.damage import damage
        from profspec.open64.variants import all_variants

        return damage(rule, random, all_variants()[variant or "key"], _family(options), size)

    def strategy(self, variant: str | None) -> "SearchStrategy[Feedback]":
        from profspec.open64.strategies import documents

        return documents(variant)


def _family(options: Options) -> "Family | None":
    family: Family | None = options.get("family")
    if family not in (None, "whirl", "cg"):
        raise UsageError(f"--family is {brief(family)}; choose whirl or cg")
    return family


def _operations() -> Sequence[Operation]:
    from profspec.open64.operations import OPERATIONS

    return OPERATIONS


AREA = Area(
    "open64",
    [each.as_format() for each in (FeedbackFormat(),)],
    _operations,
    lambda: {op.name: op.strategy for op in _operations() if op.strategy},
)
