"""`profspec open64 …`"""

from pathlib import Path
from typing import Annotated

from profspec import registry
from profspec.cli.memory import SELDOM, collecting
from profspec.cli.options import OutputFile, VariantName
from profspec.cli.parameters import Argument
from profspec.cli.reading import content_of
from profspec.files import write_output


def merge(
    files: Annotated[list[Path], Argument(metavar="FILE", help="The runs, in order.")],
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
    # Any number of files may pass through, so what each leaves behind has to be collected.
    with collecting(SELDOM):
        for file in files:
            with content_of(file, "open64") as data:
                merger.add(data)
    write_output(output, merger.result())
