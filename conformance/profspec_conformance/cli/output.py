"""Printing: results on standard output, and progress on standard error if it is a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from profspec.views.terminal import printable


def show(lines: Iterable[str], stream: TextIO | None = None) -> None:
    for line in map(printable, lines):
        print(line, file=stream)


@contextmanager
def progress_bar(total: float) -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call with how much is done, and a note. The bar is gone afterwards."""
    if not sys.stderr.isatty():
        yield lambda done, note: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, note: bar.update(task, completed=done, description=note)
