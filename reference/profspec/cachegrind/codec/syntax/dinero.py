"""What a line of a din or extended din trace means (spec/cachegrind/traces.md)."""

import re

from profspec.cachegrind.codec.syntax.lines import LineReader, quote
from profspec.cachegrind.document import Kind
from profspec.cachegrind.model.simulator import Access
from profspec.errors import NO_RULE, Finding

# Read, write, fetch and "miscellaneous", which is a read and never a modify.
_KINDS: tuple[Kind, ...] = ("L", "S", "I", "L")
_CONTROLS = {4: "a copy-back", 5: "an invalidation"}
_NUMBER = rb"[ \t]++(?:0[xX])?([0-9a-fA-F]++)"
DIN_SIZE = 4
HEXADECIMAL_SIZES = "sizes were taken as hexadecimal, as xdin has them, so 10 is 16 bytes"


class DineroReader(LineReader):
    """What din and xdin share: a label, an address, and then any text."""

    pattern: re.Pattern[bytes]
    fields: str
    """What a record holds, in words."""

    def interpret(self, text: bytes, is_ended: bool) -> Access | None:
        found = self.pattern.match(text)
        if not found:
            if not text.strip(b" \t"):
                return None
            reason = f"found {quote(text)}, expected {self.fields}, as in {self.example!r}"
            raise self.refuse("CG-DINERO-SYNTAX", reason)
        label, address, size = self.values(found)
        if label in _CONTROLS:
            reason = f"{quote(text)} is {_CONTROLS[label]}, which Cachegrind's model does not have"
            raise self.refuse("CG-DINERO-CONTROL", f"{reason}; expected a read, write or fetch")
        return self.checked(_KINDS[label], address, size)

    def values(self, found: re.Match[bytes]) -> tuple[int, int, int]:
        """The label as a number, the address and the size."""
        raise NotImplementedError


class DinReader(DineroReader):
    format = "din"
    example = "0 407000"
    fields = "a label from 0 to 5 and a hexadecimal address"
    pattern = re.compile(rb"[ \t]*+(?:0[xX])?0*([0-5])%b(?:[ \t]|$)" % _NUMBER)

    def values(self, found: re.Match[bytes]) -> tuple[int, int, int]:
        return int(found[1]), int(found[2], 16) // DIN_SIZE * DIN_SIZE, DIN_SIZE


class XdinReader(DineroReader):
    format = "xdin"
    example = "r 407000 8"
    fields = "one of the letters r, w, i and m, then an address and a size in hexadecimal"
    pattern = re.compile(rb"[ \t]*+([rwimcvRWIMCV])%b%b(?:[ \t]|$)" % (_NUMBER, _NUMBER))

    def values(self, found: re.Match[bytes]) -> tuple[int, int, int]:
        size = int(found[3], 16)
        self.is_ordinary_so_far &= size <= 0xF
        return b"rwimcv".index(found[1].lower()), int(found[2], 16), size

    def remarks(self) -> list[Finding]:
        # Some tools write sizes in decimal. That matters only once a size has two digits.
        return [] if self.is_ordinary_so_far else [Finding(NO_RULE, HEXADECIMAL_SIZES)]
