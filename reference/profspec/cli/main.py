"""The `profspec` command."""

import os
import sys

import typer

from profspec.cli import console, conversion, fixtures, ghc, inspection, open64
from profspec.cli.cachegrind import arguments as cachegrind
from profspec.cli.options import VersionFlag, add_commands

app = typer.Typer(name="profspec", no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def _top(version: VersionFlag = False) -> None:
    """Read, check and make the profiling data of Open64, GHC, HotSpot and Cachegrind.

    Example: profspec dump run.fb
    """


def adapter() -> None:
    """Answer the conformance runner on the standard streams, as the reference implementation.

    Example: profspec-conformance run -- profspec adapter
    """
    from profspec.adapter import serve

    serve(sys.stdin.buffer, sys.stdout.buffer)


add_commands(app, conversion.identify, inspection.show, conversion.dump, conversion.check)
add_commands(app, inspection.explain, inspection.diff, conversion.build)
add_commands(app, fixtures.generate, outputs=fixtures.files_written)
add_commands(app, adapter)
open64.register(app)
ghc.register(app)
cachegrind.register(app)


def main() -> None:
    # Nothing here multiplies matrices, and starting numpy's threads slows every small command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    console.run(lambda: app(prog_name="profspec"), "profspec")
