"""The places at which a tool may guess while a file is taken apart. The plain reader never does."""

from collections.abc import Callable, Sequence
from typing import Protocol

from profspec.hotspot.model.names import MethodName


class Guesses(Protocol):
    def with_likelier_holder(self, method: MethodName) -> MethodName:
        """The method, perhaps with the first words of its name moved to its holder."""

    def is_index(self, number: int, cells: list[int]) -> bool:
        """Whether a number is an index, in a list that has more numbers than entries."""

    def fault_in_skipped(self, line: bytes) -> str | None:
        """Why a line of no known kind should not be skipped, if there is a reason."""


Guesser = Callable[[Sequence[bytes]], Guesses]
"""From a file's trimmed lines to the guesses for that file."""
