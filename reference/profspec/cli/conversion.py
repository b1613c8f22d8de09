"""The commands that turn bytes into documents and back: identify, dump, check and build."""

from pathlib import Path
from typing import Annotated

import profspec
from profspec.cli.console import blaming, describe, say, say_json
from profspec.cli.memory import kept
from profspec.cli.options import (
    FormatName,
    InputFile,
    InputFiles,
    OutputFile,
    VariantName,
    with_format_options,
)
from profspec.cli.parameters import Argument, Option
from profspec.cli.reading import (
    DOCUMENT,
    content_of,
    decode_file,
    for_each,
    identify_file,
    naming_other_kind,
    read_file,
    streams_for,
    with_neighbours,
)
from profspec.errors import InvalidInputError
from profspec.files import display_name, open_head, write_output
from profspec.formats import Options
from profspec.recognition import choose_format
from profspec.rules import is_must
from profspec.values.wording import counted


def identify(
    file: InputFile,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Say what format and variant a file is, and why.

    Example: profspec identify run.fb
    """
    with blaming(file):
        identity = identify_file(file)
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
    say_json(kept(decode_file(file, format, variant, options)))


@with_format_options()
def check(
    files: InputFiles, format: FormatName = None, variant: VariantName = None, *, options: Options
) -> None:
    """List every rule that each file breaks. A broken SHOULD is only a warning.

    Example: profspec check run.fb
    """
    for_each(files, lambda file: _check(file, format, variant, options))


def _check(file: Path, format: str | None, variant: str | None, options: Options) -> None:
    try:
        with open_head(file) as opened:
            if streams := streams_for(opened, format, variant, options):
                data, findings = opened.head, iter(list(streams.check(opened.stream())))
            else:
                data = read_file(opened, format, variant)
                chosen = choose_format(data, format, variant, options)
                options = with_neighbours(file, data, chosen, variant, options)
                findings = profspec.check(data, chosen.name, variant, **options)
    except InvalidInputError as error:
        say(describe(file, error.finding))
        raise SystemExit(1) from None
    errors = warnings = 0
    for finding in findings:
        if is_must(finding.rule):
            errors += 1
            say(describe(file, finding if errors > 1 else naming_other_kind(finding, data, format)))
        else:
            warnings += 1
            say(f"{describe(file, finding)} (warning)")
    if errors:
        raise SystemExit(1)
    verdict = f"no errors, but {counted(warnings, 'warning')}" if warnings else "valid"
    say(f"{display_name(file)}: {verdict}")


def build(
    document: Annotated[
        Path, Argument(metavar="DOCUMENT.json", help="The document, or - for standard input.")
    ],
    output: OutputFile,
    variant: Annotated[
        str | None, Option(metavar="V", help="Convert to this variant, if nothing is lost.")
    ] = None,
) -> None:
    """Write the file that a JSON document describes, filling in what it leaves out.

    Example: profspec build run.json -o run.fb
    """
    with content_of(document, DOCUMENT) as text:
        parsed = kept(profspec.read_document(text))
    del text  # It is the largest thing in memory.
    with blaming(document):
        data = profspec.encode(parsed, variant)
    write_output(output, data)
