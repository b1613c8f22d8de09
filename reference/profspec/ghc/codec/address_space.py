"""Following pointers through memory, with GHC's errors for those that lead nowhere."""

from typing import NamedTuple

from profspec.errors import InvalidInputError
from profspec.ghc.codec.limits import LONGEST_STRING, TextBudget, refuse_bytes
from profspec.ghc.variants import Target
from profspec.native.memory import Memory
from profspec.rules import RuleId


class Pointer(NamedTuple):
    """An address to follow, with what a message needs to say where it came from."""

    value: int
    name: str
    stored_at: int | None = None


class AddressSpace:
    """`absence` words a wild pointer's message, as in "the image lacks the address 0x8"."""

    def __init__(self, target: Target, memory: Memory, absence: str = "the image lacks") -> None:
        self.target, self.input_size = target, memory.input_size
        self.peek, self.locate = memory.peek, memory.locate
        self._absence = absence
        self._budget = TextBudget(self.input_size)

    def read(self, pointer: Pointer, size: int) -> bytes:
        data = self.peek(pointer.value, size) if pointer.value else b""
        if len(data) < size:
            raise self._refuse_wild(pointer, pointer.value + len(data))
        return data

    def word(self, pointer: Pointer) -> int:
        return self.target.number(self.read(pointer, self.target.word_size))

    def string(self, pointer: Pointer) -> bytes:
        """A C string. Its length is not known, so ever larger reads look for its end."""
        self.read(pointer, 1)
        size = 64
        while b"\0" not in (data := self.peek(pointer.value, size)) and size <= LONGEST_STRING:
            if len(data) < size:
                reason = f"the string there has no terminator in the {len(data)} bytes that follow"
                raise self.refuse("GHC-STRING", pointer, reason)
            size *= 4
        text = data.partition(b"\0")[0]
        return self._budget.spend(text, self.locate(pointer.value))

    def refuse(self, rule: RuleId, pointer: Pointer, reason: str) -> InvalidInputError:
        """The error for a pointer that leads to the wrong thing."""
        where = "" if pointer.stored_at is None else f" at address {pointer.stored_at:#x}"
        message = f"{pointer.name}{where} is {pointer.value:#x}, but {reason}"
        return refuse_bytes(rule, message, self.locate(pointer.stored_at))

    def _refuse_wild(self, pointer: Pointer, missing: int) -> InvalidInputError:
        reason = (
            f"{self._absence} the address {missing:#x}" if pointer.value else "it may not be null"
        )
        return self.refuse("GHC-POINTER", pointer, reason)
