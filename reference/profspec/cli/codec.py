"""The commands that turn bytes into documents and back: identify, dump, check and build."""

from pathlib import Path
from typing import Annotated

import typer

from profspec import api
from profspec.cli.manners import blaming, describe, say, say_json
from profspec.cli.options import (
    FormatName,
    InputFile,
    OutputFile,
    VariantName,
    with_format_options,
)
from profspec.files import display_name, read_input, refuse_to_overwrite, write_output
from profspec.formats import Options
from profspec.rules import is_must


def identify(
    file: InputFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say what format and variant a file is, and why.

    Example: profspec identify run.fb
    """
    with blaming(file):
        identity = api.identify(read_input(file))
    if as_json:
        say_json(identity)
        return
    say(" ".join(filter(None, [identity.format, identity.variant])))
    for reason in identity.reasons:
        say(f"  {reason}")
    if identity.alternatives:
        fits = filter(None, [identity.variant, *identity.alternatives])
        say(f"  ambiguous: it fits {', '.join(fits)}")


@with_format_options()
def dump(
    file: InputFile, format: FormatName = None, variant: VariantName = None, *, options: Options
) -> None:
    """Print what a file means, as a JSON document.

    Example: profspec dump run.fb > run.json
    """
    with blaming(file):
        document = api.decode(read_input(file), format, variant, **options)
    say_json(document)


@with_format_options()
def check(
    file: InputFile, format: FormatName = None, variant: VariantName = None, *, options: Options
) -> None:
    """List every rule that a file breaks. A broken SHOULD is only a warning.

    Example: profspec check run.fb
    """
    is_valid = True
    with blaming(file):
        data = read_input(file)
    for finding in api.check(data, format, variant, **options):
        is_error = is_must(finding.rule)
        is_valid = is_valid and not is_error
        say(describe(file, finding) + ("" if is_error else " (warning)"))
    if not is_valid:
        raise typer.Exit(1)
    say(f"{display_name(file)}: valid")


def build(
    document: Annotated[
        Path, typer.Argument(metavar="DOCUMENT.json", help="The document, or - for standard input.")
    ],
    output: OutputFile,
    variant: Annotated[
        str | None, typer.Option(metavar="V", help="Convert to this variant, if nothing is lost.")
    ] = None,
) -> None:
    """Write the file that a JSON document describes, filling in what it leaves out.

    Example: profspec build run.json -o run.fb
    """
    refuse_to_overwrite(output, document)
    with blaming(document):
        data = api.encode(api.read_document(read_input(document)), variant)
    write_output(output, data)
