"""One adapter process, and its output, in bounded time and memory."""

import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO

from profspec.errors import UsageError
from profspec_conformance.results import Fault
from profspec_conformance.transport import descendants, hints

LONGEST_LINE = 64 << 20
MEMORY_LIMIT = 4096
"""In MiB, unless the user says otherwise."""
_STDERR_KEPT = 4096
_CHUNK = 1 << 16
_POLL_SECONDS = 0.1
_EXIT_SECONDS = 1.0


class AdapterError(Exception):
    """The adapter broke off the conversation, so its process is of no further use."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class Process:
    """Runs in the caller's folder and environment. Its own POSIX session marks what it starts."""

    def __init__(
        self,
        command: Sequence[str],
        memory_limit: int,
        aborted: threading.Event,
        stdin: IO[bytes] | int = subprocess.PIPE,
    ) -> None:
        try:
            self._child = descendants.start(command, stdin)
        except OSError as error:
            raise UsageError(hints.cannot_start(command[0], error)) from None
        assert self._child.stdout
        assert self._child.stderr
        self._stdin, self._stdout = self._child.stdin, self._child.stdout
        self._memory_limit, self._aborted = memory_limit, aborted
        self._next_memory_check = time.monotonic() + _POLL_SECONDS
        self._unsent = memoryview(b"")
        self._output = bytearray()
        self._has_line = False
        self._log = b""
        self._to_adapter = self._stdin.fileno() if self._stdin else -1
        self._from_adapter = self._stdout.fileno()
        self._pipes = select.poll()
        self._pipes.register(self._stdout, select.POLLIN)
        self._pipes.register(self._child.stderr, select.POLLIN)
        self._is_stdout_open = True
        if self._stdin:
            os.set_blocking(self._to_adapter, False)

    @property
    def stderr(self) -> str:
        """The end of what was written to standard error since the last line was sent."""
        return self._log.decode(errors="replace")

    @property
    def unread(self) -> bytes:
        """Output that has arrived beyond the lines returned."""
        return bytes(self._output)

    def exchange(self, line: bytes, timeout: float) -> bytes:
        """Send one line and return the next that comes back."""
        assert self._stdin
        deadline = time.monotonic() + timeout
        self._log = b""
        self._unsent = memoryview(line + b"\n")
        self._send()
        if self._unsent:
            self._pipes.register(self._stdin, select.POLLOUT)
        while self._unsent or not self._has_line:
            remaining = self._enforce_limits(deadline, lambda: self._timeout_message(timeout))
            was_busy = self._transfer(min(_POLL_SECONDS, remaining))
            # A child may hold the pipes open after the adapter has died, so check its exit too.
            has_ended = not was_busy and self._child.poll() is not None and not self._transfer(0)
            if has_ended or not (self._has_line or self._is_stdout_open):
                raise AdapterError(Fault.CRASH, self._exit_message())
        reply, _, self._output = self._output.partition(b"\n")
        self._has_line = b"\n" in self._output
        return bytes(reply)

    def wait(self, timeout: float) -> int:
        """Collect the output until the process exits, and return its status."""
        deadline = time.monotonic() + timeout
        pause = 0.0001
        while True:
            self._enforce_limits(deadline, lambda: f"it was still running after {timeout:g} s")
            status = self._child.poll()
            if not self._transfer(0 if status is not None else pause):
                if status is not None:
                    return status
                pause = min(pause * 2, 0.02)

    def finish(self) -> None:
        """End the input, and give the adapter a moment to exit by itself."""
        assert self._stdin
        if self._unsent:
            self._pipes.unregister(self._stdin)
        self._stdin.close()
        self._await_exit()

    def kill(self) -> None:
        """End the adapter and whatever it started."""
        descendants.end(self._child)
        for stream in (self._stdin, self._stdout, self._child.stderr):
            if stream:
                stream.close()

    def _enforce_limits(self, deadline: float, timeout_message: Callable[[], str]) -> float:
        """Raise if the adapter has passed a limit; otherwise, the seconds that it has left."""
        now = time.monotonic()
        if self._aborted.is_set():
            raise AdapterError(Fault.CRASH, "the run was interrupted")
        if len(self._output) > LONGEST_LINE:
            raise AdapterError(Fault.VIOLATION, f"it sent over {LONGEST_LINE >> 20} MiB at once")
        if now >= deadline:
            raise AdapterError(Fault.TIMEOUT, timeout_message())
        if now >= self._next_memory_check:
            self._next_memory_check = now + _POLL_SECONDS
            if descendants.resident_bytes(self._child.pid) // 2**20 > self._memory_limit:
                message = f"it held over {self._memory_limit} MiB; see --memory-limit"
                raise AdapterError(Fault.MEMORY, message)
        return deadline - now

    def _transfer(self, seconds: float) -> bool:
        """Write and read whatever the three pipes are ready for. False if none was ready."""
        events = self._pipes.poll(seconds * 1000)
        for pipe, _ in events:
            if pipe == self._to_adapter:
                self._send()
                if not self._unsent:
                    self._pipes.unregister(pipe)
            elif not (chunk := os.read(pipe, _CHUNK)):
                self._pipes.unregister(pipe)
                self._is_stdout_open &= pipe != self._from_adapter
            elif pipe == self._from_adapter:
                self._output += chunk
                self._has_line |= b"\n" in chunk
            else:
                self._log = (self._log + chunk)[-_STDERR_KEPT:]
        return bool(events)

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._to_adapter, self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._unsent = memoryview(b"")

    def _await_exit(self) -> None:
        deadline = time.monotonic() + _EXIT_SECONDS
        while time.monotonic() < deadline and len(self._output) <= LONGEST_LINE:
            if (
                not self._transfer(0.002)
                and self._child.poll() is not None
                and not self._transfer(0)
            ):
                return

    def _exit_message(self) -> str:
        self._await_exit()
        status = self._child.poll()
        if status is None:
            return "it closed its standard output without a reply"
        unfinished = f", after {hints.quote(self.unread)} with no line end" if self._output else ""
        return f"{describe_exit(status)} without a reply{unfinished}"

    def _timeout_message(self, timeout: float) -> str:
        if self._unsent:
            return f"it did not read the request within {timeout:g} s"
        if self._output:
            return f"it sent {hints.quote(self.unread)} but no line end within {timeout:g} s"
        return f"it sent no reply within {timeout:g} s and was still running"


def describe_exit(status: int) -> str:
    if status < 0:
        return f"it died of signal {-status} ({signal.strsignal(-status)})"
    return f"it exited with status {status}"
