"""The runner's side of the protocol: greet, ask, and start afresh after a breakdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import msgspec

from profspec import protocol
from profspec.errors import UsageError
from profspec.scalars import Json, brief
from profspec_conformance.process import AdapterError, Process
from profspec_conformance.results import Failure, Fault

_REPLY: msgspec.json.Decoder[protocol.Reply] = msgspec.json.Decoder(protocol.Reply)
_LOG_HINT = "standard output is for replies alone, one to a line; send logs to standard error"


@dataclass(frozen=True)
class Question:
    """All that an implementation is told about a case."""

    op: str
    format: str
    variant: str | None
    input: dict[str, Json]

    def request(self, number: int) -> protocol.Request:
        request = protocol.Request(id=number, op=self.op, input=self.input)
        if self.op == "identify":
            return request
        return msgspec.structs.replace(request, format=self.format, variant=self.variant)


@dataclass(frozen=True)
class Answer:
    """A reply, or the failure that took its place."""

    reply: protocol.Reply | Failure
    stderr: str = ""


class Implementation(Protocol):
    """Whatever can be judged, however it is reached."""

    greeting: protocol.Greeting

    def ask(self, question: Question) -> Answer: ...

    def finish(self) -> Failure | None: ...


class Session:
    """An adapter that speaks JSON lines. One that cannot even greet is a UsageError."""

    greeting: protocol.Greeting

    def __init__(self, command: Sequence[str], timeout: float, start_timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._start_timeout = start_timeout
        self._process: Process | None = None
        self._last_id = 0

    def __enter__(self) -> Self:
        try:
            self.greeting = self._start()
        except AdapterError as error:
            log = self._stop().rstrip()
            log = log and f"\nIts standard error ended with:\n{log}"
            raise UsageError(f"the adapter did not answer hello: {error}{log}") from None
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def ask(self, question: Question) -> Answer:
        """A breakdown is charged to this question, which is never asked again."""
        self._last_id += 1
        try:
            if self._process is None:
                self._restart()
            reply = self._exchange(question.request(self._last_id), self._timeout)
        except AdapterError as error:
            return Answer(Failure(error.fault, str(error)), self._stop())
        assert self._process
        return Answer(reply, self._process.stderr)

    def finish(self) -> Failure | None:
        """Let the adapter exit. Output that no request asked for is a failure even now."""
        if self._process is None:
            return None
        self._process.finish()
        noise = self._process.unread
        log = self._stop()
        if not noise:
            return None
        message = f"after its last reply it printed {_quote(noise)}; {_LOG_HINT}"
        return Failure(Fault.VIOLATION, message, stderr=log)

    def _start(self) -> protocol.Greeting:
        self._process = Process(self._command)
        hello = protocol.Hello(id=0, op="hello", protocol=protocol.VERSION)
        return _read_greeting(self._exchange(hello, self._start_timeout))

    def _restart(self) -> None:
        try:
            self._start()
        except AdapterError as error:
            raise AdapterError(
                error.fault, f"restarted, it did not answer hello: {error}"
            ) from None
        except UsageError as error:
            raise AdapterError(Fault.CRASH, str(error)) from None

    def _stop(self) -> str:
        """Kill the process, and return the end of its standard error."""
        process, self._process = self._process, None
        if process is None:
            return ""
        process.kill()
        return process.stderr

    def _exchange(
        self, request: protocol.Request | protocol.Hello, timeout: float
    ) -> protocol.Reply:
        assert self._process
        line = self._process.exchange(msgspec.json.encode(request), timeout)
        try:
            reply = _REPLY.decode(line)
        except msgspec.ValidationError as error:
            raise _violation(f"{_quote(line)} is not a reply: {error}") from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise _violation(f"it printed {_quote(line)} ({error}); {_LOG_HINT}") from None
        if reply.id != request.id:
            raise _violation(f"it replied with id {reply.id} to the request with id {request.id}")
        if noise := self._process.unread:
            raise _violation(f"after its reply it printed {_quote(noise)}; {_LOG_HINT}")
        return reply


def _read_greeting(reply: protocol.Reply) -> protocol.Greeting:
    if not isinstance(reply, protocol.Ok):
        raise _violation(f"it replied {_quote(msgspec.json.encode(reply))}")
    match reply.value:
        case {"protocol": int(version)} if version != protocol.VERSION:
            raise _violation(f"it speaks protocol {version}, and this runner {protocol.VERSION}")
    try:
        return msgspec.convert(reply.value, protocol.Greeting)
    except msgspec.ValidationError as error:
        raise _violation(f"its `value` is not a greeting: {error}") from None


def _violation(message: str) -> AdapterError:
    return AdapterError(Fault.VIOLATION, message)


def _quote(output: bytes) -> str:
    return brief(output[:400].decode(errors="replace"), 120)
