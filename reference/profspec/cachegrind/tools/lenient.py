"""The readers behind the commands and the library, for traces as people really type them.

They differ from the plain readers only on lines that the specification leaves open. They take
comments and loosely spelt records, and refuse what seems to be the remains of a record in a log.
docs/guides/match-cachegrind.md describes this to users.
"""

import re

from profspec.cachegrind.codec.syntax.dinero import DineroReader, DinReader, XdinReader
from profspec.cachegrind.codec.syntax.lackey import (
    EXACT,
    FIELDS,
    USE_LOG_FILE,
    LackeyReader,
    pattern,
)
from profspec.cachegrind.codec.syntax.lines import quote
from profspec.cachegrind.codec.syntax.open_lines import COMMENT, LOOSE, is_padded
from profspec.cachegrind.model.simulator import Access
from profspec.cachegrind.tools.verbose import VerboseLog
from profspec.errors import InvalidInputError

_DAMAGED = pattern(rb"PREFIX(?:HEX*+(?:,|$)|0HEX{2}|HEX{8})")
_BLANK_OR_SUPERBLOCK = pattern(rb"(?:BLANK*+|SBBLANK++(?:0[xX])?HEX{1,16})$")
_MOST_LINES_BEFORE_A_TRACE = 2**16


class _SkipsComments(DineroReader):
    def interpret(self, text: bytes, is_ended: bool) -> Access | None:
        return None if text.lstrip(b" \t").startswith(b"#") else super().interpret(text, is_ended)


class LenientDinReader(_SkipsComments, DinReader):
    pass


class LenientXdinReader(_SkipsComments, XdinReader):
    pass


class LenientLackeyReader(LackeyReader):
    def __init__(self) -> None:
        super().__init__()
        self._verbose = VerboseLog(self)

    def _read_message(self, message: re.Match[bytes], is_ended: bool) -> None:
        super()._read_message(message, is_ended)
        if is_ended:
            self._verbose.read(message)

    def _find_record(self, text: bytes) -> re.Match[bytes] | None:
        if self._verbose.is_unwinding_data(text):
            return None
        return self._loose_record(text) or self._record_after_output(text)

    def _loose_record(self, text: bytes) -> re.Match[bytes] | None:
        """A record that fills the line. In a log, one that is far from Lackey's form is output."""
        found = LOOSE.match(text)
        if found and (found["remark"] or not is_padded(found)):
            if self._log:
                return None
            self._assume_no_log(text)
        return found

    def _record_after_output(self, text: bytes) -> re.Match[bytes] | None:
        if _BLANK_OR_SUPERBLOCK.match(text):
            return None
        found = EXACT.search(text)
        if COMMENT.match(text) and not self._log:
            if found:
                self._assume_no_log(text)
            return None
        output = text[: found.start()] if found else text
        if _DAMAGED.match(output):
            expected = f"expected {FIELDS}, its address padded to 8 digits; {USE_LOG_FILE}"
            self._refuse_if_log(f"{quote(text)} is a damaged or cut-off record, {expected}")
        self._skip(output, text)
        # Some other tool's trace may be endless, so do not wait for its end to refuse it.
        if self._num_skipped > _MOST_LINES_BEFORE_A_TRACE and not (self.num_records or self._log):
            raise InvalidInputError(next(self.errors_at_end()))
        return found
