"""How every command reports and exits: 0 fine, 1 invalid input, 2 wrong usage or set-up."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from profspec.documents import to_text
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.files import display_name
from profspec.terminal import printable, printable_json


def say(line: str) -> None:
    """Print one line of a result."""
    print(printable(line))


def say_json(value: object) -> None:
    """Print a result as JSON."""
    sys.stdout.buffer.write(printable_json(to_text(value, indent=2)))
    sys.stdout.buffer.write(b"\n")


def warn(line: str) -> None:
    """Print one line of a message."""
    print(printable(line), file=sys.stderr)


def describe(path: Path, finding: Finding) -> str:
    return f"{display_name(path)}: {finding}"


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report a broken rule as this file's, and exit."""
    try:
        yield
    except InvalidInputError as error:
        warn(describe(path, error.finding))
        raise SystemExit(1) from None


def run(app: Callable[[], object], program: str) -> None:
    """Run a command so that no failure of the user's making ends in a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name must not end a command just because the locale cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except InvalidInputError as error:
        warn(f"{program}: {error.finding}")
        raise SystemExit(1) from None
    except UsageError as error:
        warn(f"{program}: {error}")
        raise SystemExit(2) from None
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None
    except OSError as error:
        # Python flushes standard output again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(1) from None
        warn(": ".join(map(str, filter(None, [program, error.filename, error.strerror or error]))))
        raise SystemExit(2) from None
