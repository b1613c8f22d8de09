"""What the general commands and the runner see of this area."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from profspec.errors import Finding
from profspec.formats import Area, Format, Identity, Operation, Options
from profspec.scalars import Json

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.open64.document import Feedback


class FeedbackFormat(Format["Feedback"]):
    name = "open64"
    title = "Open64 feedback file"
    variants = ("key", "nokey", "sl", "loongson", "key-be", "nokey-be", "sl-be", "loongson-be")
    parts = (
        *("invoke", "branch", "switch", "compgoto", "loop", "short_circuit", "call", "icall"),
        *("value", "value_fp_bin", "edge", "cg_value", "stride", "cache"),
    )

    def document_type(self) -> "type[Feedback]":
        from profspec.open64.document import Feedback

        return Feedback

    def identify(self, data: bytes) -> Identity | None:
        from profspec.open64.identify import identify

        return identify(data)

    def decode(self, data: bytes, variant: str | None, options: Options) -> "Feedback":
        from profspec.open64.reader import decode

        return decode(data, variant)

    def check(self, data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        from profspec.open64.check import check

        return check(data, variant)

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

    def strategy(self, variant: str | None) -> "SearchStrategy[Feedback]":
        from profspec.open64.strategies import documents

        return documents(variant)


def _operations() -> Sequence[Operation]:
    from profspec.open64.operations import OPERATIONS

    return OPERATIONS


AREA = Area("open64", [FeedbackFormat()], _operations)
