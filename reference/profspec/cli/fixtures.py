"""`profspec generate`"""

from pathlib import Path
from typing import Annotated

import typer

from profspec import api, registry
from profspec.cli.options import OutputFile, with_format_options
from profspec.documents import to_text
from profspec.files import is_stream, open_output, write_output
from profspec.formats import Options

_WRITABLE = ", ".join(name for name, each in registry.formats().items() if each.writable)
_INDENT_BELOW = 1_000_000


@with_format_options("generate")
def generate(
    format: Annotated[str, typer.Argument(metavar="FORMAT", help=f"One of {_WRITABLE}.")],
    output: OutputFile,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same bytes.")] = 0,
    size: Annotated[
        int | None, typer.Option(metavar="BYTES", help="About how large. By default, small.")
    ] = None,
    variant: Annotated[
        str | None, typer.Option(metavar="V", help="By default, the usual one.")
    ] = None,
    rule: Annotated[
        str | None, typer.Option("--break", metavar="RULE", help="Break this rule, and no other.")
    ] = None,
    *,
    options: Options,
) -> None:
    """Write a realistic file, and what it must be read as in FILE.expected.json.

    Example: profspec generate open64 --seed 1 -o run.fb
    """
    fixture = api.generate(format, seed, variant, size, rule, **options)
    if is_stream(output):
        write_output(output, fixture.data)
        return
    indent = 2 if len(fixture.data) < _INDENT_BELOW else 0
    # One inside the other, so that a failure leaves neither file changed.
    with open_output(output) as sink, open_output(Path(f"{output}.expected.json")) as beside:
        sink.write(fixture.data)
        sink.flush()
        beside.write(to_text(fixture.expected, indent))
        beside.write(b"\n")
