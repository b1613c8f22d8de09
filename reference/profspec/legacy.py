"""The areas' former base class. Delete this once no area imports it."""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic

from profspec import formats
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import D, Fixture, Identity, Option, Options
from profspec.values.scalars import Json

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from profspec.schema.spans import Span
    from profspec.values.seeded import Seeded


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
        self, rule: Any, random: "Seeded", variant: str | None, size: int | None, options: Options
    ) -> bytes:
        """A file like `generate`'s that breaks one rule of `breakable`, and no other."""
        raise NotImplementedError

    def strategy(self, variant: str | None) -> "SearchStrategy[D]":
        """A hypothesis strategy for complete documents: each equals the dump of its bytes."""
        raise UsageError(f"{self.name} has no strategy")

    def as_format(self) -> "formats.Format[Any]":
        explains = type(self).explain is not Format.explain
        breakable: Any = self.breakable
        return formats.Format(
            name=self.name,
            title=self.title,
            variants=self.variants,
            parts=self.parts,
            options=self.options,
            has_signature=self.has_signature,
            identifier=lambda: formats.Identifier(
                lambda data: self.identify(
                    data
                    if isinstance(data, bytes)
                    else data[: max(65536, self.bytes_to_identify(data[:65536]))]
                ),
                self.bytes_to_identify,
            ),
            codec=lambda: formats.Codec(
                document_type=self.document_type(),
                decode=self.decode,
                decode_cut_file=self.decode_what_is_whole,
                check=self.check,
                encode=self.encode,
                check_written=self.check_written,
                restrict=self.restrict,
                notes=self.notes,
            ),
            views=lambda: formats.Views(
                show=self.show,
                explain=self.explain if explains else None,
                identity_keys=dict(self.identity_keys),
                layout_keys=self.layout_keys,
                sequence_keys=self.sequence_keys,
                for_diff=self.for_diff,
            ),
            fixtures=(lambda: formats.Fixtures(self.generate, self.damage, breakable))
            if self.writable
            else None,
            strategy=lambda: self.strategy,
        )
