"""`profspec cachesim --curve`."""

from importlib.util import find_spec
from pathlib import Path

from profspec.cachegrind.document import Caches, Level
from profspec.cachegrind.tools import curves
from profspec.cachegrind.views.curves import as_csv, as_table
from profspec.cachegrind.views.summary import describe_caches
from profspec.cli.cachegrind.request import (
    Request,
    reading,
    say_as_json,
    say_heading,
    warn_of_notes,
)
from profspec.cli.console import say_all
from profspec.errors import UsageError
from profspec.files import display_name, write_output
from profspec.views.terminal import printable

_PICTURES = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    """Before the trace is read, since one from a pipe cannot be read again."""
    if path.suffix.lower() not in _PICTURES:
        raise UsageError(f"--plot {path}: expected a name that ends in {', '.join(_PICTURES)}")
    if not find_spec("matplotlib"):
        raise UsageError("--plot needs matplotlib; install it, or profspec with its extra `plot`")


def perform(request: Request, level: Level, caches: Caches) -> None:
    with reading(request) as (source, reader):
        curve = curves.of_trace(source, reader, level, caches, request.engine)
    if request.as_json or request.as_csv:
        warn_of_notes(request, reader)
    if request.as_json:
        given = {"caches": caches, "level": level}
        say_as_json(request, reader, {**given, "accesses": curve.accesses, "curve": curve.points})
    elif request.as_csv:
        say_all(as_csv(curve))
    else:
        say_heading(request, reader)
        say_all([*describe_caches(caches), "", *as_table(curve)])
    if request.plot:
        from profspec.cachegrind.views.plot import plot

        name = printable(Path(display_name(request.trace)).name)
        write_output(request.plot, plot(curve, name, request.plot.suffix.lower()[1:]))
