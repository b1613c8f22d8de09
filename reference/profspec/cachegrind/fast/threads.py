"""Running the C loops side by side. They let go of the interpreter, so threads are enough.

A short trace is done before threads would pay, so it starts none.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, NoReturn, TypeVar

from profspec.errors import InvalidInputError

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

T = TypeVar("T")
CORES = (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()) or 1
# One thread reads and simulates, and it can keep up with only so many that decode.
_DECODERS = min(CORES, 4)
IN_FLIGHT = _DECODERS + 2
"""The most jobs that `ahead` has taken and its caller is not yet done with."""
FEW_RECORDS = 2**14
_FEW_JOBS = 3


class Threads(ExitStack):
    """Threads that start when they are first needed, and end with the `with` block."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count

    @cached_property
    def pool(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor

        return self.enter_context(ThreadPoolExecutor(self.count))

    def share(self, work: Callable[[int], None], num_records: int) -> None:
        """Call `work` on every thread with its number, or for few records only on the caller's."""
        helpers = range(1, self.count if num_records >= FEW_RECORDS else 0)
        others = [self.pool.submit(work, thread) for thread in helpers]
        work(0)
        for other in others:
            other.result()


def ahead(jobs: Iterator[Callable[[], T]]) -> Iterator[T]:
    """The result of each job, in order. While the caller uses one, the next few are under way."""
    _keep_freed_memory()
    for job in islice(jobs, _FEW_JOBS):
        yield job()
    running: deque[Future[T]] = deque()
    with Threads(_DECODERS) as threads:
        for job in _with_error_as_job(jobs):
            running.append(threads.pool.submit(job))
            if len(running) == IN_FLIGHT:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _with_error_as_job(jobs: Iterator[Callable[[], T]]) -> Iterator[Callable[[], T]]:
    """An error met in reading ahead has to wait its turn, as an earlier job may have one too."""
    try:
        yield from jobs
    except InvalidInputError as error:
        yield partial(_fail, error)


@cache
def _keep_freed_memory() -> None:
    """Once it has freed a block this large, glibc stops handing smaller ones back to the system."""
    bytes(2**24)


def _fail(error: InvalidInputError) -> NoReturn:
    raise error
