"""How every command reports and exits: 0 fine, 1 invalid input, 2 wrong usage or set-up."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.files import display_name
from profspec.views.terminal import printable, printable_json

_LINES_AT_ONCE = 256

_INTERRUPTED = 130
"""The status that a shell gives a command which SIGINT ends."""


def say(line: str) -> None:
    """Print one line of a result."""
    print(printable(line))


def say_all(lines: Iterable[str]) -> int:
    """Print the lines of a long result, and give their number."""
    count, waiting = 0, []
    try:
        for count, line in enumerate(lines, 1):
            waiting.append(line if line.isprintable() else printable(line))
            if count % _LINES_AT_ONCE == 0:
                print("\n".join(waiting))
                waiting.clear()
    finally:
        # The lines before a fault in the input are still part of the result.
        if waiting:
            print("\n".join(waiting))
    return count


def say_json(value: object, sink: BinaryIO | None = None) -> None:
    """Print a result as JSON, or write it to `sink`."""
    from profspec.documents import to_text_in_parts

    sink = sink or sys.stdout.buffer
    sink.writelines(map(printable_json, to_text_in_parts(value)))
    sink.write(b"\n")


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
    _replace_closed_streams()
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
    except MemoryError:
        warn(f"{program}: there is not enough memory for this input")
        raise SystemExit(2) from None
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
    except OSError as error:
        # Python flushes standard output again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(1) from None
        reason = "a standard stream is closed" if error.errno == errno.EBADF else error.strerror
        warn(": ".join(map(str, filter(None, [program, error.filename, reason or error]))))
        raise SystemExit(2) from None


def _replace_closed_streams() -> None:
    """Python sets a closed stream to None, and the next file opened would get its descriptor.

    Input and output are opened the wrong way round, so that using them is still an error.
    """
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
