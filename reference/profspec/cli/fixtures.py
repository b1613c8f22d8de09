"""`profspec generate`"""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

from profspec import api, registry
from profspec.cli.guard import guarded
from profspec.cli.memory import kept
from profspec.cli.options import OutputFile, with_format_options
from profspec.cli.parameters import Argument, Option
from profspec.documents import to_text
from profspec.files import is_stream, open_output
from profspec.formats import Options

_WRITABLE = ", ".join(name for name, each in registry.formats().items() if each.writable)
_INDENT_BELOW = 1_000_000


def files_written(output: Path) -> list[Path]:
    """The fixture and, unless it goes to a stream, the file with its answer."""
    return [output] if is_stream(output) else [output, Path(f"{output}.expected.json")]


@partial(guarded, outputs=files_written)
@with_format_options("generate")
def generate(
    format: Annotated[str, Argument(metavar="FORMAT", help=f"One of {_WRITABLE}.")],
    output: OutputFile,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same bytes.")] = 0,
    size: Annotated[
        int | None, Option(metavar="BYTES", help="About how large. By default, small.")
    ] = None,
    variant: Annotated[str | None, Option(metavar="V", help="By default, the usual one.")] = None,
    rule: Annotated[
        str | None, Option("--break", metavar="RULE", help="Break this rule, and no other.")
    ] = None,
    *,
    options: Options,
) -> None:
    """Write a realistic file, and what it must be read as in FILE.expected.json.

    Example: profspec generate open64 --seed 1 -o run.fb
    """
    fixture = kept(api.generate(format, seed, variant, size, rule, **options))
    indent = 2 if len(fixture.data) < _INDENT_BELOW else 0
    # Both files stay open to the end, so that a failure leaves neither changed.
    with ExitStack() as open_files:
        sink, *beside = (open_files.enter_context(open_output(p)) for p in files_written(output))
        sink.write(fixture.data)
        sink.flush()
        for answer in beside:
            answer.writelines([to_text(fixture.expected, indent), b"\n"])
