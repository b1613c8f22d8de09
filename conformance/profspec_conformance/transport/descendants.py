"""The processes that an adapter starts: finding, weighing and ending them.

Everywhere, an adapter's process group is ended. On Linux, so is a process that left the group,
and /proc gives the memory in use.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from typing import NamedTuple

_PR_SET_CHILD_SUBREAPER = 36
_lock = threading.RLock()
_running: set[int] = set()
_inherited: set[int] | None = None
"""While orphans are adopted: the children that this process had before, which are not its own."""


class _Entry(NamedTuple):
    is_zombie: bool
    parent: int
    session: int
    resident_pages: int


def start(launch: "Callable[[], subprocess.Popen[bytes]]") -> "subprocess.Popen[bytes]":
    """Launch the leader of a new session, which must not be taken for an orphan meanwhile."""
    with _lock:
        leader = launch()
        _running.add(leader.pid)
    return leader


def end(leader: "subprocess.Popen[bytes]") -> None:
    """Kill the leader and whatever it started."""
    family = _family(leader.pid) if leader.poll() is None else {}
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader.pid, signal.SIGKILL)
    for pid in family:
        _kill(pid)
    leader.wait()
    with _lock:
        _running.discard(leader.pid)
        _end_orphans()


def resident_bytes(leader: int) -> int:
    """The memory that the leader and its descendants hold, or 0 where that cannot be told."""
    return sum(each.resident_pages for each in _family(leader).values()) * os.sysconf("SC_PAGESIZE")


@contextmanager
def adopting_orphans() -> Iterator[None]:
    """Become the parent of each daemon that an adapter leaves, so as to end it too.

    For a program that starts nothing but adapters.
    """
    global _inherited
    if sys.platform == "linux":
        import ctypes

        _inherited = {pid for pid, each in _table().items() if each.parent == os.getpid()}
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    try:
        yield
    finally:
        with _lock:
            _running.clear()
            _end_orphans()
            _inherited = None


def _end_orphans() -> None:
    while _inherited is not None and _has_children():
        orphans = [
            pid
            for pid, each in _table().items()
            if each.parent == os.getpid()
            and each.session != os.getsid(0)
            and pid not in _inherited | _running
            # While another adapter runs, a living orphan may be a server that it relies on.
            and (each.is_zombie or not _running)
        ]
        killed = [pid for pid in orphans if _kill(pid)]
        if not killed:
            return
        for pid in killed:
            with suppress(ChildProcessError):
                os.waitpid(pid, 0)


def _has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def _kill(pid: int) -> bool:
    try:
        os.kill(pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        return False
    return True


def _family(leader: int) -> dict[int, _Entry]:
    table = _table()
    family: dict[int, _Entry] = {}
    while newcomers := {
        pid: each
        for pid, each in table.items()
        if pid not in family and (each.session == leader or each.parent in family)
    }:
        family |= newcomers
    return family


def _table() -> dict[int, _Entry]:
    """Every process, from fields 3, 4, 6 and 24 of proc_pid_stat(5)."""
    table = {}
    # This runs ten times a second, and pathlib would take most of its time.
    names = os.listdir("/proc") if sys.platform == "linux" else ()  # noqa: PTH208
    for name in filter(str.isdigit, names):
        with suppress(OSError, IndexError), FileIO(f"/proc/{name}/stat") as stat:
            fields = stat.read(4096).rpartition(b")")[2].split()
            table[int(name)] = _Entry(
                fields[0] == b"Z", int(fields[1]), int(fields[3]), int(fields[21])
            )
    return table
