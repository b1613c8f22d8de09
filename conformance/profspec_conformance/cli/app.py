"""The commands put together, and how the program ends."""

import signal
import sys

import typer

from profspec.cli import console
from profspec.cli.options import VersionFlag
from profspec.errors import UsageError
from profspec_conformance.cli import browse, fuzz, run
from profspec_conformance.cli.options import PROGRAM
from profspec_conformance.cli.output import show
from profspec_conformance.transport.descendants import adopting_orphans

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

app = typer.Typer(name=PROGRAM, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def _top(version: VersionFlag = False) -> None:
    """Judge an implementation against the profspec specification.

    Example: profspec-conformance run ./my-adapter
    """


for _command in (run.run, fuzz.fuzz):
    app.command(context_settings={"allow_interspersed_args": False})(_command)
app.command("list")(browse.list_cases)
app.command("export")(browse.export_cases)
app.command()(browse.compare)


def _unwind(received: int, frame: object) -> None:
    """Turn a signal into an exception.

    An adapter has its own session, so Ctrl-C does not reach it. It is ended by `finally` blocks as
    the exception passes, and further signals are ignored so that those blocks finish.
    """
    for number in _ENDING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise _Ended(received)


class _Ended(BaseException):
    """A signal came. Hypothesis would take a SystemExit for a failed example, and shrink it."""


def _run_app() -> None:
    try:
        with adopting_orphans():
            app(prog_name=PROGRAM)
    except UsageError as error:
        # The runner's errors may have several lines, which the shared handler would join.
        show(f"{PROGRAM}: {error}".split("\n"), sys.stderr)
        raise SystemExit(2) from None
    except _Ended as ended:
        raise SystemExit(128 + ended.args[0]) from None


def main() -> None:
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _unwind)
    console.run(_run_app, PROGRAM)
