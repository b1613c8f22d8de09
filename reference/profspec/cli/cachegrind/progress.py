"""A progress bar for reading a trace, shown only at a terminal and only once a run is long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from profspec.compression import Source, unpacking
from profspec.files import open_stored

_QUIET_SECONDS = 0.7


@contextmanager
def open_with_progress(path: Path) -> Iterator[Source]:
    """A file's content. The bar counts stored bytes, as only their total is known beforehand."""
    with open_stored(path) as stored, ExitStack() as cleanup:
        yield unpacking(_Watched(stored, path, cleanup) if sys.stderr.isatty() else stored, path)


class _Watched:
    def __init__(self, source: Source, path: Path, cleanup: ExitStack) -> None:
        self._source, self._path, self._cleanup = source, path, cleanup
        self._start, self._done = time.monotonic(), 0
        self._show: Callable[[int], None] | None = None

    def read(self, size: int, /) -> bytes:
        chunk = self._source.read(size)
        self._done += len(chunk)
        if time.monotonic() - self._start > _QUIET_SECONDS:
            self._show = self._show or self._cleanup.enter_context(_bar(self._path))
            self._show(self._done)
        return chunk


@contextmanager
def _bar(path: Path) -> Iterator[Callable[[int], None]]:
    from rich import progress
    from rich.console import Console

    total = path.stat().st_size if str(path) != "-" and path.is_file() else None
    columns = (
        progress.BarColumn(),
        progress.DownloadColumn(),
        progress.TransferSpeedColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)
