"""What the runner needs of an implementation, through whichever door it is reached."""

import threading
from dataclasses import dataclass
from typing import Self

import msgspec

from profspec import protocol
from profspec.scalars import Json
from profspec_conformance.results import Failure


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
    is_fresh: bool = True
    """No earlier question can have swayed it."""


class Implementation:
    """Whatever can be judged. Its greeting is known once it is entered."""

    greeting: protocol.Greeting

    def __init__(self) -> None:
        self.aborted = threading.Event()
        """Set from any thread to give up the question in hand."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.refresh()

    def ask(self, question: Question) -> Answer:
        raise NotImplementedError

    def refresh(self) -> None:
        """Put the next question to a process that has had none."""

    def finish(self) -> str | None:
        """Let the implementation exit, and say what it did wrong after its last reply."""
        return None
