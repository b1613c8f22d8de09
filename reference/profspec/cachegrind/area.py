"""What the general commands and the runner see of this area."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from profspec.errors import Finding
from profspec.formats import Area, Fixture, Identity, Operation, Option, Options
from profspec.legacy import Format
from profspec.rules import RuleId

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.cachegrind.document import Profile, Trace
    from profspec.values.seeded import Seeded

PATTERNS = ("sequential", "strided", "random", "matrix", "pointer-chase", "straddling")
_ANY_TRACE = ("CG-TRACE-EMPTY", "CG-TRACE-RANGE", "CG-TRACE-LIMIT")
_DINERO = ("CG-DINERO-SYNTAX", "CG-DINERO-CONTROL")
_LACKEY = ("CG-LACKEY-DAMAGED", "CG-LACKEY-CUT", "CG-LACKEY-SYNTAX", "CG-LACKEY-PROCESS")


def _identify(data: bytes, name: str) -> Identity | None:
    from profspec.cachegrind.identify import identify

    identity = identify(data)
    return identity if identity and identity.format == name else None


class TraceFormat(Format["Trace"]):
    sequence_keys = ("records",)
    options = (
        Option("pattern", str, f"Traces: one of {', '.join(PATTERNS)}.", "generate"),
        *(
            Option(
                level, str, f"Traces: the {level} of the expected counters, as S,A,L.", "generate"
            )
            for level in ("I1", "D1", "LL")
        ),
    )

    def __init__(
        self, name: str, title: str, breakable: tuple[str, ...], parts: tuple[str, ...] = ()
    ) -> None:
        self.name, self.title, self.breakable, self.parts = name, title, breakable, parts

    def document_type(self) -> "type[Trace]":
        from profspec.cachegrind.document import TRACE_TYPES

        return TRACE_TYPES[self.name]

    def identify(self, data: bytes) -> Identity | None:
        return _identify(data, self.name)

    def decode(self, data: bytes, variant: str | None, options: Options) -> "Trace":
        from profspec.cachegrind.reader import decode

        return decode(data, self.name)

    def decode_what_is_whole(self, data: bytes, variant: str | None, options: Options) -> "Trace":
        from profspec.cachegrind.reader import decode

        return decode(data, self.name, allows_cut=True)

    def check(self, data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        from profspec.cachegrind.check import check

        return check(data, self.name)

    def notes(self, document: "Trace") -> Iterable[str]:
        from profspec.cachegrind.reader import notes

        return notes(document)

    def for_diff(self, document: "Trace") -> object:
        return {"records": document.records}

    def encode(self, document: "Trace", variant: str | None) -> bytes:
        from profspec.cachegrind.writer import encode

        return encode(document)

    def check_written(self, data: bytes, variant: str | None) -> Iterator[Finding]:
        from profspec.cachegrind.writer import check_written

        return check_written(data, self.name)

    def show(self, data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        from profspec.cachegrind.show import show_trace

        return show_trace(data, self.name)

    def generate(
        self, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        from profspec.cachegrind.generate import generate_trace

        return generate_trace(self.name, random, size, options)

    def damage(
        self,
        rule: RuleId,
        random: "Seeded",
        variant: str | None,
        size: int | None,
        options: Options,
    ) -> bytes:
        from profspec.cachegrind.damage import damage_trace

        return damage_trace(
            self.generate(random, variant, size, options).data, self.name, rule, random
        )

    def strategy(self, variant: str | None) -> "SearchStrategy[Trace]":
        from profspec.cachegrind.strategies import traces

        return traces(self.name)


class ProfileFormat(Format["Profile"]):
    name = "cachegrind-out"
    title = "Cachegrind output file"
    breakable = ("CG-OUT-HEADER", "CG-OUT-LINE", "CG-OUT-COUNTS", "CG-OUT-SUMMARY", "CG-OUT-TOTALS")
    identity_keys = (("lines", ("file", "function", "line")),)

    def document_type(self) -> "type[Profile]":
        from profspec.cachegrind.document import Profile

        return Profile

    def identify(self, data: bytes) -> Identity | None:
        return _identify(data, self.name)

    def decode(self, data: bytes, variant: str | None, options: Options) -> "Profile":
        from profspec.cachegrind.out_reader import decode

        return decode(data)

    def check(self, data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        from profspec.cachegrind.out_reader import check

        return check(data)

    def encode(self, document: "Profile", variant: str | None) -> bytes:
        from profspec.cachegrind.out_writer import encode

        return encode(document)

    def check_written(self, data: bytes, variant: str | None) -> Iterator[Finding]:
        from profspec.cachegrind.out_writer import check_written

        return check_written(data)

    def show(self, data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        from profspec.cachegrind.out_reader import read
        from profspec.cachegrind.show import show_profile

        return show_profile(read(data))

    def generate(
        self, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        from profspec.cachegrind.generate import generate_profile

        return generate_profile(random, size)

    def damage(
        self,
        rule: RuleId,
        random: "Seeded",
        variant: str | None,
        size: int | None,
        options: Options,
    ) -> bytes:
        from profspec.cachegrind.damage import damage_profile

        return damage_profile(self.generate(random, variant, size, options).data, rule)

    def strategy(self, variant: str | None) -> "SearchStrategy[Profile]":
        from profspec.cachegrind.strategies import profiles

        return profiles()


def _operations() -> Sequence[Operation]:
    from profspec.cachegrind.operations import OPERATIONS

    return OPERATIONS


AREA = Area(
    "cachegrind",
    [
        each.as_format()
        for each in (
            TraceFormat(
                "lackey",
                "Lackey memory trace",
                (*_ANY_TRACE, "CG-TRACE-SIZE", *_LACKEY),
                parts=("program-output", "typed"),
            ),
            TraceFormat("din", "Dinero din trace", (*_ANY_TRACE, *_DINERO)),
            TraceFormat(
                "xdin", "Dinero extended din trace", (*_ANY_TRACE, "CG-TRACE-SIZE", *_DINERO)
            ),
            ProfileFormat(),
        )
    ],
    _operations,
    lambda: {op.name: op.strategy for op in _operations() if op.strategy},
)
