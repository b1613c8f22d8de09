"""A user's document, made as whole as a dump for `show` and `diff`."""

from msgspec.structs import replace

from profspec.documents import Document
from profspec.formats import Codec, Options
from profspec.ghc.document import Object
from profspec.ghc.variants import DEFAULT


def complete(
    document: Document, variant: str | None, options: Options, codec: Codec[Document]
) -> Document:
    if isinstance(document, Object):
        return _as_emitted(document, variant)
    variant = variant or DEFAULT
    return codec.decode(codec.encode(document, variant), variant, options)


def _as_emitted(document: Object, variant: str | None) -> Object:
    """A real file's symbols need not be ones that `ghc emit` accepts, so a dump is not checked."""
    symbols = [each.symbol for each in document.cost_centres]
    if None in symbols or any(each.symbol is None for each in document.stacks):
        from profspec.ghc import assembly

        document = assembly.complete(document)
    has_records = document.cost_centres or document.static_closures
    return replace(document, variant=variant or (DEFAULT if has_records else None))
