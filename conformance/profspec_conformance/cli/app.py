"""The commands put together, and how the program ends."""

import signal
import sys

from profspec.cli import console, memory
from profspec.cli.parameters import Command
from profspec.cli.program import Group, Program
from profspec.errors import UsageError
from profspec_conformance.cli import PROGRAM
from profspec_conformance.cli.output import show

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

_TOP = Group(
    """Judge an implementation against the profspec specification.

    Example: profspec-conformance run ./my-adapter
    """,
    {
        "run": "profspec_conformance.cli.run:run",
        "fuzz": "profspec_conformance.cli.fuzz:fuzz",
        "list": "profspec_conformance.cli.browse:list_cases",
        "export": "profspec_conformance.cli.browse:export_cases",
        "compare": "profspec_conformance.cli.browse:compare",
    },
)
app = Program(PROGRAM, _TOP)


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


def _ending_orphans(command: Command) -> Command:
    from profspec_conformance.transport.descendants import adopting_orphans

    return adopting_orphans()(command)


def _run_app() -> None:
    try:
        app._replace(wrap=_ending_orphans)(sys.argv[1:])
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
    memory.skip_last_collection()
    with memory.collecting(memory.SELDOM):
        console.run(_run_app, PROGRAM)
