"""What an area gives the general commands and the runner: formats and operations.

An area's `area` module is imported by every command, so it imports the rest of its area inside
the methods that need it.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from profspec.documents import Document
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.scalars import Json

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.seeded import Seeded
    from profspec.spans import Span

WHOLE_FILE = 2**63
D = TypeVar("D", bound=Document)
Options = Mapping[str, Json]
"""Values for a format's `options`, by name. Those not given are absent."""
Ask = Callable[[Any], Any]
"""Puts an operation's `input_type` to an adapter. Returns a `result_type`, or None on failure."""


@dataclass(frozen=True)
class Option:
    """A command-line option of one format, such as a fact that its bytes do not hold."""

    name: str
    """As in `type_profile_width`; the command line spells it `--type-profile-width`."""
    kind: type
    """`int`, `str` or `bool`; or `dict`, which the command line reads from a JSON file."""
    help: str
    use: Literal["read", "show", "generate"] = "read"
    """`read` options go to every command that reads or generates a file."""

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"


@dataclass(frozen=True)
class Identity:
    """What some bytes are, and why."""

    format: str
    variant: str | None
    reasons: tuple[str, ...]
    alternatives: tuple[str, ...] = ()
    """Other variants that fit the bytes as well."""


@dataclass(frozen=True)
class Fixture:
    """A generated file."""

    data: bytes
    expected: object
    """What it was made from, as a value for `documents.to_text`: usually its document."""


class Format(Generic[D]):
    """One format. A method given `variant=None` works it out, or raises UsageError."""

    name: str
    title: str
    variants: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """Optional parts, which an implementation may leave unclaimed."""
    options: tuple[Option, ...] = ()
    writable = True
    has_signature = True
    """If not, `--variant` alone chooses this format for bytes that no format recognises."""
    breakable: tuple[str, ...] = ()
    """Every rule that a file of this format can break."""
    identity_keys: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """For `diff`: lists whose order means nothing, each with the keys that identify an item."""
    layout_keys: tuple[str, ...] = ()
    """For `diff`: keys, at any depth, that follow from the variant and are not meaning."""
    sequence_keys: tuple[str, ...] = ()
    """For `diff`: lists of hashable items, in which one that is missing shifts all the rest."""

    def document_type(self) -> type[D]:
        raise NotImplementedError

    def bytes_to_identify(self, head: bytes) -> int:
        """How much of a file `identify` needs, if more than this head of 64 KiB; or WHOLE_FILE."""
        return 0

    def identify(self, data: bytes) -> Identity | None:
        """None if the bytes are not of this format; InvalidInputError if so but too damaged."""
        return None

    def decode(self, data: bytes, variant: str | None, options: Options) -> D:
        """The document that the bytes mean. Raises InvalidInputError at the first broken MUST."""
        raise NotImplementedError

    def decode_what_is_whole(self, data: bytes, variant: str | None, options: Options) -> D:
        """For `dump` and `diff`: `decode`, but a last line that was cut is left to `notes`."""
        return self.decode(data, variant, options)

    def check(self, data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        """Every finding, of either level."""
        try:
            self.decode(data, variant, options)
        except InvalidInputError as error:
            yield error.finding

    def notes(self, document: D) -> Iterable[str]:
        """What a user must be told beside the document, such as that its file was cut short."""
        return ()

    def for_diff(self, document: D) -> object:
        """The document, with whatever differs between two runs of one program put in one form."""
        return document

    def encode(self, document: D, variant: str | None) -> bytes:
        """Bytes that mean the document, in `variant` if given and otherwise in its own."""
        raise UsageError(f"{self.name} is only read, never written")

    def check_written(self, data: bytes, variant: str | None) -> Iterator[Finding]:
        """Findings in valid bytes under the rules that bind only a writer."""
        return iter(())

    def restrict(self, document: Json, parts: Collection[str]) -> Json:
        """A copy of a document, as plain JSON of any shape, with only these optional parts."""
        return document

    def show(self, data: bytes, variant: str | None, options: Options) -> Iterator[str]:
        """The short human view, line by line. It may raise InvalidInputError after some lines."""
        raise NotImplementedError

    def explain(self, data: bytes, variant: str | None, options: Options) -> "Iterator[Span]":
        """Every field that can be read, in any order, even from a damaged file.

        The caller marks the bytes left over as gaps, and the faults that `check` finds.
        """
        raise UsageError(f"{self.name} is text, so there are no bytes to explain; try `show`")

    def generate(
        self, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> Fixture:
        """A realistic valid file of about `size` bytes (by default, small), in linear time."""
        raise UsageError(f"{self.name} is only read, never written")

    def damage(
        self, rule: str, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> bytes:
        """A file like `generate`'s that breaks one rule of `breakable`, and no other."""
        raise NotImplementedError

    def strategy(self, variant: str | None) -> "SearchStrategy[D]":
        """A hypothesis strategy for complete documents: each equals the dump of its bytes."""
        raise UsageError(f"{self.name} has no strategy")


@dataclass(frozen=True)
class Operation:
    """A question of the adapter protocol beyond identify, decode and encode."""

    name: str
    formats: tuple[str, ...]
    input_type: type[Any]
    """A Record. Its field `data`, if it has one, holds the case's bytes."""
    result_type: type[Any]
    perform: Callable[[Any, str, str | None], object]
    """From an `input_type`, a format and a variant to a `result_type`, or InvalidInputError."""
    strategy: "Callable[[str, str | None], SearchStrategy[Any]] | None" = None
    """From a format and a variant to a hypothesis strategy for `input_type`."""
    diagnose: Callable[[Any, str, str | None, Ask], Iterable[str]] | None = None
    """Lines that trace a wrong answer to its cause, found by asking about smaller inputs."""


@dataclass(frozen=True)
class Area:
    """One toolchain's formats and operations."""

    name: str
    formats: Sequence[Format[Any]]
    operations: Callable[[], Sequence[Operation]] = tuple
