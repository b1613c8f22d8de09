"""The `profspec` command."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from profspec import registry
from profspec.cli import codec, fixtures, inspection, manners

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"profspec {version('profspec')}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Read, check and make the profiling data of Open64, GHC, HotSpot and Cachegrind.

    Example: profspec dump run.fb
    """


def adapter() -> None:
    """Answer the conformance runner on the standard streams, as the reference implementation.

    Example: profspec-conformance run -- profspec adapter
    """
    from profspec.adapter import serve

    serve(sys.stdin.buffer, sys.stdout.buffer)


for command in (
    *(
        codec.identify,
        inspection.show,
        codec.dump,
        codec.check,
        inspection.explain,
        inspection.diff,
    ),
    *(codec.build, fixtures.generate, adapter),
):
    app.command()(command)

# An area's own commands are in the module of its name, whose `register` adds them.
for area in registry.AREA_NAMES:
    if find_spec(f"profspec.cli.{area}"):
        import_module(f"profspec.cli.{area}").register(app)


def main() -> None:
    # Nothing here multiplies matrices, and starting numpy's threads slows every small command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    manners.run(lambda: app(prog_name="profspec"), "profspec")
