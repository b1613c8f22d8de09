"""What the runner needs of an implementation, be it an adapter or a one-shot command."""

import threading
from collections.abc import Sequence
from typing import Self

import msgspec

from profspec import protocol
from profspec.values.scalars import Json
from profspec_conformance.results import Failure


class Question(msgspec.Struct, frozen=True):
    """All that an implementation is told about a case."""

    op: str
    format: str
    variant: str | None
    input: dict[str, Json]

    def request(self, number: int) -> protocol.Request:
        if self.op == "identify":
            return protocol.Request(id=number, op=self.op, input=self.input)
        return protocol.Request(
            id=number, op=self.op, format=self.format, variant=self.variant, input=self.input
        )


class Answer(msgspec.Struct, frozen=True):
    """A reply, or the failure that took its place."""

    reply: protocol.Reply | Failure
    stderr: str = ""
    is_fresh: bool = True
    """The process had answered no other question, so it cannot have carried state over."""


class Implementation:
    """Whatever can be judged. Its greeting is known once it is entered."""

    greeting: protocol.Greeting

    def __init__(self, command: Sequence[str], timeout: float, memory_limit: int) -> None:
        self._command, self._timeout, self._memory_limit = command, timeout, memory_limit
        self.aborted = threading.Event()
        """Set from any thread to give up the question in hand."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.use_new_process()

    def ask(self, question: Question) -> Answer:
        raise NotImplementedError

    def use_new_process(self) -> None:
        """See that the next question goes to a process that has answered no other."""

    def finish(self) -> str | None:
        """Let the implementation exit, and say what it did wrong after its last reply."""
        return None
