"""`profspec open64 …`"""

from pathlib import Path
from typing import Annotated

import typer

from profspec import registry
from profspec.cli.options import OutputFile, VariantName, add_commands
from profspec.cli.reading import content_of
from profspec.files import write_output


def merge(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The runs, in order.")],
    output: OutputFile,
    variant: VariantName = None,
) -> None:
    """Combine the feedback files of several runs into one, as the compiler would.

    `opencc -fb-opt merged` reads the files whose names start with `merged.instr`.

    Example: profspec open64 merge prog.instr0.* -o merged.instr0.fb
    """
    from profspec.open64.merge import Merger

    registry.find_format("open64", variant)
    merger = Merger(variant)
    for file in files:
        with content_of(file, "open64") as data:
            merger.add(data)
    write_output(output, merger.result())


def register(app: typer.Typer) -> None:
    example = "profspec open64 merge prog.instr0.* -o merged.instr0.fb"
    group = typer.Typer(no_args_is_help=True, help=f"Work on feedback files.\n\nExample: {example}")
    add_commands(group, merge)
    app.add_typer(group, name="open64")
