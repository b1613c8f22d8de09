"""Reading the file that a general command is given."""

from pathlib import Path

from profspec import api, registry
from profspec.cli.manners import blaming, warn
from profspec.documents import Document
from profspec.files import display_name, read_input
from profspec.formats import WHOLE_FILE, Options


def read_file(file: Path, format: str | None, variant: str | None) -> bytes:
    """The whole content, unless its head already shows that nothing here reads it."""

    def wanted(head: bytes) -> int:
        if format is None and variant is None:
            api.refuse_unknown(head)
        return WHOLE_FILE

    return read_input(file, wanted)


def decode_file(file: Path, format: str | None, variant: str | None, options: Options) -> Document:
    """The file's document. What the user must know beside it goes to standard error."""
    with blaming(file):
        document = api.decode(read_file(file, format, variant), format, variant, **options)
    for note in registry.find_format(document.format).notes(document):
        warn(f"{display_name(file)}: note: {note}")
    return document
