"""The runner's side of the protocol: greet, ask, and start afresh after a breakdown."""

from collections.abc import Sequence
from typing import Self

import msgspec

from profspec import protocol
from profspec.errors import UsageError
from profspec_conformance.results import Failure, Fault, clip
from profspec_conformance.transport import hints
from profspec_conformance.transport.implementation import Answer, Implementation, Question
from profspec_conformance.transport.process import MEMORY_LIMIT, AdapterError, Process
from profspec_conformance.transport.repeated_keys import refuse_repeated_keys

_REPLY: msgspec.json.Decoder[protocol.Reply] = msgspec.json.Decoder(protocol.Reply)


class Conversation(Implementation):
    """An adapter that speaks JSON lines. Entering raises UsageError if it cannot even greet."""

    def __init__(
        self,
        command: Sequence[str],
        timeout: float,
        start_timeout: float,
        memory_limit: int = MEMORY_LIMIT,
    ) -> None:
        super().__init__(command, timeout, memory_limit)
        self._start_timeout = start_timeout
        self._process: Process | None = None
        self._last_id = 0
        self._replies = 0
        self._is_fresh = True

    def __enter__(self) -> Self:
        try:
            try:
                self.greeting = self._start()
            except AdapterError as error:
                raise UsageError(self._why_no_greeting(error)) from None
        except BaseException:
            self._stop()
            raise
        return self

    def ask(self, question: Question) -> Answer:
        """If the adapter crashes, hangs or breaks the protocol, the next question restarts it."""
        self._last_id += 1
        is_fresh = self._is_fresh
        try:
            if self._process is None:
                self._restart()
            self._is_fresh = False
            reply = self._exchange(question.request(self._last_id), self._timeout)
        except AdapterError as error:
            hint = f"; {hints.no_reply(self._replies)}" if error.fault is Fault.TIMEOUT else ""
            return Answer(Failure(error.fault, clip(f"{error}{hint}")), self._stop(), is_fresh)
        assert self._process
        self._replies += 1
        return Answer(reply, self._process.stderr, is_fresh)

    def use_new_process(self) -> None:
        if not self._is_fresh:
            self._stop()

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def finish(self) -> str | None:
        """Standard output is for replies alone, so anything after the last one fails the run."""
        if self._process is None:
            return None
        self._process.finish()
        noise = self._process.unread
        self._stop()
        if not noise:
            return None
        return f"after its last reply the adapter printed {hints.quote(noise)}; {hints.LOGS}"

    def _start(self) -> protocol.Greeting:
        self._process = Process(self._command, self._memory_limit, self.aborted)
        hello = protocol.Hello(id=0, op="hello", protocol=protocol.VERSION)
        return _read_greeting(self._exchange(hello, self._start_timeout))

    def _why_no_greeting(self, error: AdapterError) -> str:
        assert self._process
        lines = [f"the adapter did not answer hello: {error}"]
        if error.fault is Fault.TIMEOUT and not self._process.unread:
            # It may be slow to start, or may not flush. In that case its reply comes out at exit.
            self._process.finish()
            if self._process.unread:
                lines.append(
                    f"It answered only once its input was closed: {hints.FLUSH}, "
                    "and answer each line without waiting for the next."
                )
            else:
                lines.append(f"If it starts slowly, raise --start-timeout; else {hints.FLUSH}.")
        elif error.fault is Fault.CRASH:
            lines.append(f"An adapter answers line after line; {hints.ONE_SHOT}.")
        if log := self._process.stderr.rstrip():
            lines += ["Its standard error ended with:", *(f"  {x}" for x in log.split("\n")[-20:])]
        return "\n".join(lines)

    def _restart(self) -> None:
        try:
            self._start()
        except AdapterError as error:
            message = f"restarted, it did not answer hello: {error}"
            raise AdapterError(error.fault, message) from None
        except UsageError as error:
            raise AdapterError(Fault.CRASH, str(error)) from None

    def _stop(self) -> str:
        """Kill the process, and return the end of its standard error."""
        process, self._process, self._is_fresh = self._process, None, True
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
            refuse_repeated_keys(line, reply)
        except msgspec.ValidationError as error:
            shape = f'{{"id": {request.id}, "status": "ok", "value": …}}'
            problem = clip(str(error), 200)
            raise _violation(
                f"{hints.quote(line)} is not a reply such as {shape}: {problem}"
            ) from None
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise _violation(hints.not_json(line, error)) from None
        if reply.id != request.id:
            raise _violation(
                f"it replied with id {reply.id} to the request with id {request.id}; "
                "copy each request's `id` into its one reply"
            )
        if noise := self._process.unread:
            raise _violation(f"after its reply it printed {hints.quote(noise)}; {hints.LOGS}")
        return reply


def _read_greeting(reply: protocol.Reply) -> protocol.Greeting:
    if not isinstance(reply, protocol.Ok):
        raise _violation(f"it replied {hints.quote(msgspec.json.encode(reply))}")
    match reply.value:
        case {"protocol": int(version)} if version != protocol.VERSION:
            raise _violation(f"it speaks protocol {version}, and this runner {protocol.VERSION}")
    try:
        greeting = msgspec.convert(reply.value, protocol.Greeting)
    except msgspec.ValidationError as error:
        raise _violation(f"its `value` is not a greeting: {clip(str(error), 200)}") from None
    name, release = clip(greeting.name, 100), clip(greeting.version, 100)
    return msgspec.structs.replace(greeting, name=name, version=release)


def _violation(message: str) -> AdapterError:
    return AdapterError(Fault.VIOLATION, message)
