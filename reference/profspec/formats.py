"""What an area gives the general commands and the runner: formats and operations.

Every command loads every `Format`, so that record holds only a few facts. What does the work is
behind *loaders*: functions that import a part of the area and return it. A command thus imports
the one part that it needs, of the one format that it reads. For the same reason most records here
are named tuples, which are quicker to define than dataclasses.

A function that takes a variant is given None if the user named none. It then works the variant
out from the bytes, or raises UsageError.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, NoReturn, TypeVar

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.files import HEAD as HEAD
from profspec.files import Sliceable as Sliceable
from profspec.rules import RuleId

if TYPE_CHECKING:
    from pathlib import Path

    from hypothesis.strategies import SearchStrategy

    from profspec.compression import Source
    from profspec.documents import Document
    from profspec.schema.spans import Span
    from profspec.values.scalars import Json
    from profspec.values.seeded import Seeded

WHOLE_FILE = 2**63
D = TypeVar("D", bound="Document")
T = TypeVar("T")
Loader = Callable[[], T]
Options = Mapping[str, "Json"]
"""Values for a format's `options`, by name. Those not given are absent.

`show` and `diff` add `top`, which `views.tables.top` reads.
"""
Use = Literal["read", "show", "diff", "explain", "generate"]
Reading = Callable[[bytes, str | None, Options], T]
"""Takes a file's bytes, their variant and the options."""
Ask = Callable[[Any], Any]
"""Puts an operation's `input_type` to an adapter. Returns a `result_type`, or None on failure."""
RequestStrategy = Callable[[str, str | None], "SearchStrategy[Any]"]
"""From a format and a variant to a hypothesis strategy for an operation's `input_type`."""


class Option(NamedTuple):
    """A command-line option of one format, such as a fact that its bytes do not hold."""

    name: str
    """As in `type_profile_width`; the command line spells it `--type-profile-width`."""
    kind: type
    """`int`, `str` or `bool`; or `dict`, which the command line reads from a JSON file."""
    help: str
    use: Use | tuple[Use, ...] = "read"
    """`read` options go to every command that reads or generates a file. An `explain` option
    chooses a part of a file, and that command omits the rest."""

    @property
    def uses(self) -> tuple[Use, ...]:
        return (self.use,) if isinstance(self.use, str) else self.use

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


class Beside(NamedTuple):
    """What a file next to the input says of it, such as a crash report that names the producer."""

    note: str
    """For the user: which file was used, or why it was not."""
    options: Options | None = None
    """To read the input with, as if the user had given them."""
    identity: Identity | None = None
    """What the input is, given those options."""


LookBeside = Callable[["Path", bytes, str | None, Options], Beside | None]
"""Takes the input's path and bytes, and what the user gave, which it never overrules."""


class Identifier(NamedTuple):
    """Tells whether some bytes are of a format."""

    identify: Callable[[Sliceable], Identity | None]
    """None if they are not. Raises InvalidInputError if they are, but too damaged to say more."""
    bytes_needed: Callable[[bytes], int] = lambda head: 0
    """How far `identify` has to see, if beyond this head. Of a stream, no more is read."""


def _never_written(document: "Document", variant: str | None) -> bytes:
    raise UsageError(f"{document.format} is only read, never written")


def _never_drawn() -> NoReturn:
    raise UsageError("a format that only the tools know has no strategy")


@dataclass(frozen=True, kw_only=True)
class Codec(Generic[D]):
    """From bytes to a document and back."""

    document_type: type[D]
    decode: Reading[D]
    """Raises InvalidInputError at the first broken MUST."""
    decode_cut_file: Reading[D] | None = None
    """For `dump` and `diff`: `decode`, but a last line that was cut is left to `notes`."""
    check: Reading[Iterable[Finding]]
    """Every finding, of either level. See `first_error` for a reader that stops at one."""
    encode: Callable[[D, str | None], bytes] = _never_written
    """Writes the variant given, or else the document's own."""
    check_written: Callable[[bytes, str | None], Iterable[Finding]] = lambda data, variant: ()
    """Findings in valid bytes under the rules that bind only a writer."""
    restrict: "Callable[[Json, Collection[str]], Json]" = lambda document, parts: document
    """A copy of a document, as plain JSON of any shape, with only these optional parts."""
    notes: Callable[[D], Iterable[str]] = lambda document: ()
    """What a user must be told beside the document, such as that its file was cut short."""


def first_error(decode: Reading[object]) -> Reading[Iterator[Finding]]:
    """The `check` of a format whose only finding is the one at which `decode` stops."""

    def check(data: bytes, variant: str | None, options: Options) -> Iterator[Finding]:
        try:
            decode(data, variant, options)
        except InvalidInputError as error:
            yield error.finding

    return check


class Overview(NamedTuple):
    """What `show` prints before several files."""

    lines: Sequence[str]
    """A title first, and a blank line last."""
    idle: Collection[str]
    """The names of the files that hold nothing of what the options ask for. They are not shown."""


@dataclass(frozen=True, kw_only=True)
class Views(Generic[D]):
    """What `show`, `explain` and `diff` need."""

    show: Reading[Iterable[str]]
    """The short human view, line by line. It may raise InvalidInputError after some lines."""
    show_document: Callable[[D, Options], Iterable[str]] | None = None
    """The same view of a completed document. By default, `show` of the file that it builds."""
    overview: Callable[[Iterable[tuple[str, D]], Options], Overview] | None = None
    """Sums up several files, given each one's name and document in turn."""
    complete: Callable[[D, str | None, Options], D] | None = None
    """A user's document with what it omits filled in, for `show` and `diff`.

    The variant is the document's own, or else the user's. By default the file is built and read
    back, which loses whatever no file holds; a format that is only read keeps the document as is.
    """
    explain: "Reading[Iterable[Span]] | None" = None
    """Every field of a binary format that can be read, in any order, even from a damaged file."""
    before_diff: Callable[[D, D, Options], tuple[D, D]] = lambda left, right, options: (left, right)
    """The two documents as they are to be compared, as when an option narrows them to one part."""
    headline: Callable[[D, D, Options], Iterable[str]] = lambda left, right, options: ()
    """What matters most in how `before_diff`'s documents differ. `diff` prints it before the paths.

    It is asked only if they do differ. It cuts each ranking at `views.tables.top(options, N)`.
    """
    diff_notes: Callable[[D], Iterable[str]] | None = None
    """The codec's `notes`, if some of them do not bear on what `diff` compares."""
    is_headline_alone: bool = False
    """Whether `diff` leaves out the paths, unless the headline is empty."""
    for_diff: Callable[[D], object] = lambda document: document
    """The document, with whatever differs between two runs of one program put in one form."""
    layout_keys: Collection[str] = ()
    """Keys, at any depth, that `diff` ignores because they follow from the variant."""
    identity_keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Lists whose order means nothing, each with the keys by which `diff` matches its items."""
    sequence_keys: Collection[str] = ()
    """Lists of hashable items that `diff` aligns, as one missing item shifts all the rest."""


class Streams(NamedTuple):
    """`show` and `check` in constant memory, for a format with a firm signature and no options."""

    show: "Callable[[Source], Iterable[str]]"
    check: "Callable[[Source], Iterable[Finding]]"


class Fixtures(NamedTuple):
    """Seeded files. Each function takes a generator, a variant, a size in bytes and the options."""

    generate: "Callable[[Seeded, str | None, int | None, Options], Fixture]"
    """A realistic valid file of about that size (by default, small), in linear time."""
    damage: "Callable[[RuleId, Seeded, str | None, int | None, Options], bytes]"
    """A file like `generate`'s that breaks one rule of `breakable`, and no other."""
    breakable: Sequence[RuleId]
    """Every rule that a file of the format can break."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Format(Generic[D]):
    """One format: a few facts, and a loader for each thing that can be done with it."""

    name: str
    title: str
    variants: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """Optional parts, which an implementation may leave unclaimed."""
    options: tuple[Option, ...] = ()
    has_signature: bool = True
    """If not, `--variant` alone chooses this format for bytes that no format recognises."""
    may_start_with: Callable[[bytes], bool] = lambda head: True
    """A cheap look at a file's head. If it fails, the identifier is not even loaded."""

    identifier: Loader[Identifier] | None = None
    codec: Loader[Codec[D]]
    """The plain engine. It is normative, and the adapter and the runner use it."""
    fast_codec: Loader[Codec[D]] | None = None
    """What the commands and the library use, if not the plain engine: the same answers, sooner.

    It may also read input on which the specification is silent, and the plain engine has no answer.
    """
    guessing_codec: Loader[Codec[D]] | None = None
    """What they use if the tools guess what the plain engine has to be told."""
    look_beside: Loader[LookBeside] | None = None
    """Asked by each command that reads a file. The library takes bytes, and never asks."""
    views: Loader[Views[D]]
    streams: Loader[Streams] | None = None
    fixtures: Loader[Fixtures] | None = None
    """None for a format that is only read."""
    strategy: "Loader[Callable[[str | None], SearchStrategy[D]]]" = _never_drawn
    """From a variant to a hypothesis strategy for documents that equal the dump of their bytes."""

    @property
    def writable(self) -> bool:
        return self.fixtures is not None

    def tools_codec(self) -> Codec[D]:
        """The engine of the commands and the library."""
        return (self.guessing_codec or self.fast_codec or self.codec)()

    def refuse_other_options(self, options: Options) -> None:
        for stray in options.keys() - {option.name for option in self.options}:
            raise UsageError(f"--{stray.replace('_', '-')} does not apply to {self.name}")


class Operation(NamedTuple):
    """A question of the adapter protocol beyond identify, decode and encode."""

    name: str
    formats: tuple[str, ...]
    input_type: type[Any]
    """A Record. Its field `data`, if it has one, holds the case's bytes."""
    result_type: type[Any]
    perform: Callable[[Any, str, str | None], object]
    """From an `input_type`, a format and a variant to a `result_type`, or InvalidInputError."""
    diagnose: Callable[[Any, str, str | None, Ask], Iterable[str]] | None = None
    """Lines that trace a wrong answer to its cause, found by asking about smaller inputs."""


class Exchange(NamedTuple):
    """An input that the fuzzer made, and what the reference made of it."""

    format: Format[Any]
    op: str
    variant: str | None
    data: bytes
    original: bytes
    """The bytes that `data` was made from."""
    given: Mapping[str, Any]
    """The other keys of the input."""
    answer: Any
    rejected: str | None
    is_in_some_case: Callable[[str], bool]
    """Whether a case of the suite gives the same value for this key of the input."""


LeftOpen = Mapping[str, Sequence[Callable[[Exchange], bool]]]
"""By `FORMAT OPERATION`, tests for an answer that is left open. One may take in more than that."""


class Area(NamedTuple):
    """One toolchain's formats and operations."""

    name: str
    formats: Sequence[Format[Any]]
    operations: Loader[Sequence[Operation]] = tuple
    request_strategies: Loader[Mapping[str, RequestStrategy]] = dict
    """For the fuzzer, by operation. They load apart because hypothesis is slow to import."""
    key_rules: Loader[Mapping[str, RuleId]] = dict
    """The rule of each key, by patterns such as `open64 * *.branch[]*`. The first to match wins.

    A pattern stands for `FORMAT OPERATION PLACE`, and `*` for any text.
    """
    left_open: "Loader[LeftOpen]" = dict
    """For the fuzzer: where the plain engine answers, though the specification does not."""
    tool_formats: Sequence[Format[Any]] = ()
    """Formats outside the specification, which only the commands and the library see.

    One needs an identifier, a codec and views, and its findings have the rule `errors.NO_RULE`.
    It is asked about bytes before the specified formats, so it needs a firm signature.

    A JSON format is told from a document by its keys. A document has `format` at its top level,
    and `show` and `diff` look for that first. The format's identifier must ask for top-level keys
    of its own, and pass over its own `dump`, which `identify` has to call a document.
    """
