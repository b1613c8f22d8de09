"""A progress bar for reading a trace, shown only at a terminal and only once a run is long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

_QUIET_SECONDS = 0.7


@contextmanager
def reading(path: Path, is_wanted: bool) -> Iterator[Callable[[int], None] | None]:
    """Yields what to call with the size of each read, or None if nothing will be shown."""
    if not (is_wanted and sys.stderr.isatty()):
        yield None
        return
    start, done = time.monotonic(), 0
    update: Callable[[int], None] | None = None

    def watch(count: int) -> None:
        nonlocal done, update
        done += count
        if update is None and time.monotonic() - start > _QUIET_SECONDS:
            total = path.stat().st_size if str(path) != "-" and path.is_file() else None
            update = stack.enter_context(_bar(total))
        if update:
            update(done)

    with ExitStack() as stack:
        yield watch


@contextmanager
def _bar(total: int | None) -> Iterator[Callable[[int], None]]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TransferSpeedColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)
