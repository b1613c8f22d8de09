"""One adapter process, as an exchange of lines in bounded time and memory."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

from profspec.errors import UsageError
from profspec.scalars import brief
from profspec_conformance.results import Fault

LONGEST_LINE = 64 << 20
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
    """Runs in the caller's folder and environment, and in a process group of its own."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except OSError as error:
            hint = "; give the program and each argument as separate words" * (" " in command[0])
            message = f"cannot start {brief(command[0], 200)}: {error.strerror}{hint}"
            raise UsageError(message) from None
        assert child.stdin
        assert child.stdout
        assert child.stderr
        self._child = child
        self._stdin, self._stdout, self._stderr = child.stdin, child.stdout, child.stderr
        self._unsent = memoryview(b"")
        self._output = bytearray()
        self._has_line = False
        self._log = b""
        os.set_blocking(self._stdin.fileno(), False)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._stdout, selectors.EVENT_READ)
        self._selector.register(self._stderr, selectors.EVENT_READ)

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
        deadline = time.monotonic() + timeout
        self._log = b""
        self._unsent = memoryview(line + b"\n")
        self._selector.register(self._stdin, selectors.EVENT_WRITE)
        while self._unsent or not self._has_line:
            remaining = deadline - time.monotonic()
            if len(self._output) > LONGEST_LINE:
                raise AdapterError(
                    Fault.VIOLATION, f"it sent over {LONGEST_LINE >> 20} MiB at once"
                )
            if remaining <= 0:
                raise AdapterError(Fault.TIMEOUT, self._timeout_message(timeout))
            was_busy = self._pump(min(remaining, _POLL_SECONDS))
            # A child of the adapter may hold the pipes open after the adapter has died.
            has_ended = not was_busy and self._child.poll() is not None and not self._pump(0)
            if has_ended or (not self._has_line and not self._is_open(self._stdout)):
                raise AdapterError(Fault.CRASH, self._exit_message())
        reply, _, self._output = self._output.partition(b"\n")
        self._has_line = b"\n" in self._output
        return bytes(reply)

    def finish(self) -> None:
        """End the input, and give the adapter a moment to exit by itself."""
        self._stdin.close()
        self._drain()

    def kill(self) -> None:
        """End the adapter and whatever it started."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._selector.close()
        for stream in (self._stdin, self._stdout, self._stderr):
            stream.close()

    def _is_open(self, stream: object) -> bool:
        return any(key.fileobj is stream for key in self._selector.get_map().values())

    def _pump(self, seconds: float) -> bool:
        """Move what can be moved on the three streams; False if nothing could."""
        events = self._selector.select(seconds)
        for key, _ in events:
            if key.fileobj is self._stdin:
                self._send()
            elif not (chunk := os.read(key.fd, _CHUNK)):
                self._selector.unregister(key.fileobj)
            elif key.fileobj is self._stdout:
                self._output += chunk
                self._has_line |= b"\n" in chunk
            else:
                self._log = (self._log + chunk)[-_STDERR_KEPT:]
        return bool(events)

    def _send(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            return
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        if not self._unsent:
            self._selector.unregister(self._stdin)

    def _drain(self) -> None:
        deadline = time.monotonic() + _EXIT_SECONDS
        while time.monotonic() < deadline and len(self._output) <= LONGEST_LINE:
            if not self._pump(0.005) and self._child.poll() is not None and not self._pump(0):
                return

    def _exit_message(self) -> str:
        self._drain()
        status = self._child.poll()
        if status is None:
            return "it closed its standard output without a reply"
        if status < 0:
            return f"it died of signal {-status} ({signal.strsignal(-status)}) without a reply"
        return f"it exited with status {status} without a reply"

    def _timeout_message(self, timeout: float) -> str:
        if self._unsent:
            return f"it did not read the request within {timeout:g} s"
        if self._output:
            return (
                f"it sent {brief(bytes(self._output[:200]))} but no line end within {timeout:g} s"
            )
        return (
            f"it sent no reply within {timeout:g} s and was still running; flush standard output "
            "after each line, or raise --timeout"
        )
