"""Starting an adapter, and measuring and ending it together with every process that it starts.

An adapter is the *leader* of a new POSIX session. Its descendants are the members of that session,
and their children. A daemon escapes both tests, since it starts another session and its parent
exits. On Linux the runner can ask to become the parent of such *orphans*, and so ends them too.
"""

import os
import signal
import sys
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from subprocess import PIPE, Popen
from typing import IO

import psutil

_PR_SET_CHILD_SUBREAPER = 36
_GONE_OR_NOT_OURS = (psutil.Error, OSError)
_lock = threading.RLock()
_leaders: dict[int, set[int]] = {}
"""Each with the sessions that are older than it, and so hold none of its descendants."""
_inherited: set[int] | None = None
"""While orphans are adopted: the children that this process already had, and must leave alone."""


def start(command: Sequence[str], stdin: IO[bytes] | int) -> Popen[bytes]:
    older = set(_sessions().values())
    # Until it is listed, another thread that ends orphans would take the new leader for one.
    with _lock:
        leader = Popen(command, 0, stdin=stdin, stdout=PIPE, stderr=PIPE, start_new_session=True)
        _leaders[leader.pid] = older
    return leader


def end(leader: Popen[bytes]) -> None:
    """Kill the leader and whatever it started."""
    family = _family(leader.pid) if leader.poll() is None else ()
    with suppress(*_GONE_OR_NOT_OURS):
        os.killpg(leader.pid, signal.SIGKILL)
    for member in family:
        with suppress(*_GONE_OR_NOT_OURS):
            member.kill()
    leader.wait()
    with _lock:
        _leaders.pop(leader.pid, None)
        _end_orphans()


def resident_bytes(leader: int) -> int:
    """The memory that the leader and its descendants hold."""
    total = 0
    for member in _family(leader, _leaders.get(leader, ())):
        with suppress(*_GONE_OR_NOT_OURS):
            total += member.memory_info().rss
    return total


@contextmanager
def adopting_orphans() -> Iterator[None]:
    """Adopt and end the daemons that adapters leave.

    Any new child in another session is taken for one, so the program must start only adapters.
    """
    global _inherited
    if sys.platform == "linux":
        import ctypes

        _inherited = {child.pid for child in _children()}
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    try:
        yield
    finally:
        with _lock:
            _leaders.clear()
            _end_orphans()
            _inherited = None


def _end_orphans() -> None:
    # Ending an orphan makes orphans of its children, so repeat until none is ended.
    while _inherited is not None:
        spared = _inherited | _leaders.keys()
        if not sum(_end_orphan(child) for child in _children() if child.pid not in spared):
            return


def _end_orphan(child: psutil.Process) -> bool:
    with suppress(*_GONE_OR_NOT_OURS):
        # While another adapter runs, a living orphan may be a server that it relies on.
        is_needed = _leaders and child.status() != psutil.STATUS_ZOMBIE
        if not is_needed and os.getsid(child.pid) != os.getsid(0):
            child.kill()
            os.waitpid(child.pid, 0)
            return True
    return False


def _children() -> list[psutil.Process]:
    try:
        # Listing children reads the whole process table. Asking if there are any is one call.
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return []
    return psutil.Process().children()


def _sessions() -> dict[int, int]:
    """The session of each process."""
    sessions = {}
    for pid in psutil.pids():
        with suppress(OSError):
            sessions[pid] = os.getsid(pid)
    return sessions


def _family(leader: int, older: Collection[int] = ()) -> set[psutil.Process]:
    sessions = _sessions()
    # Listing children is slow, and adds to the session's members only if there is a newer session.
    has_newer = set(sessions.values()).difference(older, _leaders.copy())
    family: set[psutil.Process] = set()
    for pid in (each for each, session in sessions.items() if session == leader):
        with suppress(*_GONE_OR_NOT_OURS):
            if (member := psutil.Process(pid)) not in family:
                family |= {member, *(member.children(recursive=True) if has_newer else ())}
    return family
